use super::*;
use engine::graphics::{PlacedCharacter, RichText, SpanStyle, TextStyles};
use std::{cell::RefCell, rc::Rc};

fn wide(draw: impl FnMut(&mut Canvas) + 'static) -> TestGame<Sketch> {
    let mut test = sketch(Options::new().size((200, 100)), draw);
    test.step();
    test
}

fn markup(text: &str) -> RichText {
    let styles = TextStyles::new().icon("box", &quarters(8)).style("red", SpanStyle::new().color(Color::RED));
    RichText::from_markup(text, &styles).unwrap()
}

fn characters(text: RichText, wrap: f32) -> Vec<PlacedCharacter> {
    let found = Rc::new(RefCell::default());
    let out = found.clone();
    wide(move |canvas| _ = out.replace(canvas.rich_text(&text, vec2(10.0, 5.0)).wrap(wrap).characters()));
    found.take()
}

fn ink(image: &Image, matches: impl Fn([u8; 4]) -> bool) -> Rect {
    let all = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let inked = all.filter(|&(x, y)| matches(pixel(image, x, y))).map(|(x, y)| Rect::new(x as f32, y as f32, 1.0, 1.0));
    inked.reduce(Rect::union).expect("nothing has that colour")
}

#[test]
fn colour_changes_nothing_else_even_inside_a_word_whose_letters_join() {
    for (plain, tagged) in [("AVATAR", "A[color=#fff]VA[/]TAR"), ("مرحبا", "مر[color=#ffffff]حب[/color]ا")] {
        let text = markup(tagged);
        let rich = wide(move |canvas| _ = canvas.rich_text(&text, Vec2::ZERO).size(40.0));
        assert_eq!(rich.screenshot(), wide(move |canvas| _ = canvas.text(plain, Vec2::ZERO).size(40.0)).screenshot());
    }
}

#[test]
fn spans_and_icons_are_drawn_where_their_characters_are_and_a_large_one_makes_room() {
    let text = markup("a [red][scale=2]█[/][/][icon=box]\nb");
    let (placed, drawn) = (
        characters(text.clone(), 190.0),
        wide(move |canvas| _ = canvas.rich_text(&text, vec2(10.0, 5.0))).screenshot(),
    );
    let [block, icon, below] = [2, 3, 5].map(|index| placed[index].bounds);
    assert!(
        (ink(&drawn, |it| it == RED).left() - block.left()).abs() < 1.1 && (block.w - 30.8).abs() < 0.1,
        "{block:?}"
    );
    assert!((ink(&drawn, |it| it == GREEN).right() - icon.right()).abs() < 1.1 && icon.w.round() == 20.0);
    assert_eq!((below.y - 5.0).round(), Font::default().line_height(40.0).round());
}

#[test]
fn each_character_has_a_place_in_reading_order() {
    let text = "fine e\u{301} שלום";
    let placed = characters(RichText::new().text(text), 70.0);
    assert_eq!(
        Vec::from_iter(placed.iter().map(|it| &text[it.bytes.clone()])),
        ["f", "i", "n", "e", " ", "e\u{301}", " ", "ש", "ל", "ו", "ם"]
    );
    assert!(
        placed[..7]
            .windows(2)
            .all(|pair| (pair[0].bounds.right() - pair[1].bounds.left()).abs() < 1e-3 && pair[0].bounds.w > 3.0)
    );
    assert!(
        placed[7..]
            .windows(2)
            .all(|pair| pair[0].line == 1 && (pair[0].bounds.left() - pair[1].bounds.right()).abs() < 1e-3)
    );
}

#[test]
fn a_reveal_only_ever_adds_to_the_picture() {
    let shown = |count: f32| {
        wide(move |canvas| _ = canvas.text("A long word", Vec2::ZERO).wrap(80.0).align(Align::Center).reveal(count))
            .screenshot()
    };
    let pictures = [0.0, 1.0, 3.5, 4.0, 8.0, 11.0].map(shown);
    for pair in pictures.windows(2) {
        assert!(pair[0] != pair[1] && pair[0].rgba().iter().zip(pair[1].rgba()).all(|(before, after)| before <= after));
    }
    assert_eq!((count_pixels(&pictures[0], |it| it != BLACK), &pictures[5]), (0, &shown(f32::INFINITY)));
}

#[test]
fn an_outline_and_a_shadow_lie_round_and_under_the_text() {
    let drawn = wide(|canvas| {
        _ = canvas.text("H", Vec2::splat(20.0)).size(50.0).outline(3.0, Color::RED).shadow(vec2(10.0, 6.0), Color::BLUE)
    })
    .screenshot();
    let [text, outline, shadow] = [WHITE, RED, BLUE].map(|color| ink(&drawn, |it| it == color));
    assert_eq!((outline, shadow.bottom_right()), (text.grown(3.0), outline.bottom_right() + vec2(10.0, 6.0)));
}

#[test]
fn effects_follow_the_games_clock() {
    for effect in ["wave", "shake", "pulse", "rainbow"] {
        let after = |steps| {
            let text = markup(&format!("[{effect}]Moving"));
            wide(move |canvas| _ = canvas.rich_text(&text, Vec2::splat(20.0))).steps(steps).screenshot()
        };
        assert!(after(10) == after(10) && after(10) != after(20), "{effect}");
    }
}

#[test]
fn wrong_markup_is_explained_and_escaped_text_comes_back_as_it_was() {
    let cases = [
        ("é [bold]x", "`[bold]` at character 3"),
        ("[wave", "has no `]`"),
        ("[/]", "ends nothing"),
        ("[wave][shake][/wave]", "while `[shake]` is open"),
        ("[color=red]", "#ffcc00"),
        ("[icon=gem]", "names no icon"),
        (&"[wave]".repeat(100_000), "inside 16 others"),
    ];
    cases.iter().for_each(|(text, part)| {
        assert_mentions(RichText::from_markup(text, &TextStyles::new()).unwrap_err(), &[part])
    });
    let random = Random::with_seed(3);
    for _ in 0..2000 {
        let text: String = (0..8).map(|_| ["[", "]", "{", "}", "/", "wave", "é", "="][random.range(0..8)]).collect();
        assert_eq!(markup(&RichText::escape(&text)).fill("wave", "!").as_str(), text);
        let _ = RichText::from_markup(&text, &TextStyles::new());
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's fonts")]
fn emoji_keep_their_colours_and_their_parts_join() {
    let emoji = Font::decode(std::fs::read("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf").unwrap()).unwrap();
    let font = Font::default().with_fallback(&emoji);
    let width = |text: &str| font.measure(text, 40.0).x;
    assert_eq!(["👩\u{200d}🚀", "👍🏽", "🇯🇵", "1\u{fe0f}\u{20e3}", "❤\u{fe0f}"].map(width), [width("😀"); 5]);
    assert_eq!(width("12 #"), Font::default().measure("12 #", 40.0).x);
    let drawn =
        wide(move |canvas| _ = canvas.text("😀", Vec2::ZERO).font(&font).size(60.0).color(Color::BLUE)).screenshot();
    let face = ink(&drawn, |[red, green, blue, _]| red > 220 && green > 160 && blue < 90);
    assert!(face.size().min_element() > 55.0 && face.bottom() < 75.0, "{face:?}");
}

#[test]
fn glyphs_of_layers_and_gradients_are_painted() {
    let font = Font::decode(font_test_data::COLRV0V1).unwrap();
    let drawn = |character: char| {
        let font = font.clone();
        wide(move |canvas| _ = canvas.text(character, Vec2::ZERO).font(&font).size(80.0)).screenshot()
    };
    // A gradient from red to blue, and rings in the colours of the rainbow.
    let gradient = drawn('\u{f0100}');
    assert!(
        ink(&gradient, |it| it[0] > 220 && it[2] < 40).right() < ink(&gradient, |it| it[2] > 220 && it[0] < 40).left()
    );
    let rings = drawn('\u{f0e00}');
    assert!(ink(&rings, |it| it == RED).w > ink(&rings, |it| it == [255, 255, 0, 255]).w + 8.0);
}

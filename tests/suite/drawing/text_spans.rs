//! Bold, underlines, links and tooltips.

use super::*;
use engine::graphics::{RichText, SpanStyle, TextFormat, TextStyles};

const CORNER: Vec2 = vec2(10.0, 10.0);

fn markup(text: &str) -> RichText {
    RichText::from_markup(text, &TextStyles::new()).unwrap()
}

fn drawn(text: &str, format: &TextFormat) -> Image {
    let text = markup(text);
    let format = format.clone();
    let draw = move |canvas: &mut Canvas| _ = canvas.rich_text(&text, CORNER).format(&format);
    sketch(Options::new().size((240, 120)), draw).step().screenshot()
}

/// Each glyph is a stroke one pixel wide, and a later one is higher.
fn strokes(characters: &str) -> Font {
    let ink =
        |x: u32, y: u32| if x.is_multiple_of(4) && y < 7 && y + x / 4 >= 5 { Color::WHITE } else { Color::TRANSPARENT };
    let image = Image::from_fn((4 * characters.chars().count() as u32, 10), ink).unwrap();
    Font::from_grid(&image, (4, 10), characters).unwrap()
}

#[test]
fn bold_text_takes_the_bold_face_if_the_font_has_one() {
    let serif = Font::decode(dejavu::serif::regular()).unwrap();
    let bold = Font::decode(dejavu::serif::bold()).unwrap();
    let family = TextFormat::new().font(&serif.with_bold(&bold).with_fallback(&strokes("a")));
    let expected = drawn("Bold words", &TextFormat::new().font(&bold));
    assert_same_picture(&drawn("Bold words", &family.clone().bold()), &expected, 0);
    let width = |text: &str, format: &TextFormat| format.rich_text(&markup(text), CORNER).bounds().w;
    assert_eq!(width("[b]Bold words", &family), width("Bold words", &TextFormat::new().font(&bold)));
    assert_eq!(width("Plain", &family), width("Plain", &TextFormat::new().font(&serif)));
}

#[test]
fn a_font_with_no_bold_face_is_thickened_and_gets_the_room_for_that() {
    let format = TextFormat::new().size(40.0);
    let plain = drawn("lll", &format);
    let bold = drawn("[b]lll", &format);
    assert!((coverage(&bold) - coverage(&plain) - 3.0 * 2.0 * 30.4).abs() < 5.0);
    assert!((ink(&bold).w - ink(&plain).w - 6.0).abs() <= 1.0);
    assert_eq!(ink(&bold).h, ink(&plain).h);
    assert_same_picture(&drawn("[b]A[color=#fff]VA[/]TAR", &format), &drawn("AVATAR", &format.bold()), 0);
}

#[test]
fn a_bitmap_font_is_thickened_and_underlined_in_its_own_whole_pixels() {
    let format = TextFormat::new().font(&strokes("ab")).size(30.0);
    let plain = coverage(&drawn("ab", &format));
    let bold = drawn("[b]ab", &format);
    assert_eq!(coverage(&bold), 2.0 * plain);
    assert_eq!(count_pixels(&bold, |it| it != BLACK && it != WHITE), 0);
    assert_eq!(format.rich_text(&markup("[b]ab"), CORNER).bounds().w.round(), 30.0);
    assert_eq!(coverage(&drawn("[u]ab", &format)), plain + 24.0 * 3.0);
}

#[test]
fn an_underline_has_its_spans_colour_crosses_spaces_and_stops_at_the_end_of_each_line() {
    let format = TextFormat::new().wrap(120.0);
    let text = "no [color=#f00][link=x]one a man[/][/] no";
    let picture = drawn(text, &format);
    let placed = format.rich_text(&markup(text), CORNER);
    assert_eq!(placed.links().len(), 2);
    for (_, area) in placed.links() {
        let row = (area.y + Font::default().ascent(20.0) + 2.0).round() as u32;
        let red = Vec::from_iter((0..240).filter(|&x| pixel(&picture, x, row) == RED));
        assert_eq!(red, Vec::from_iter(area.left().round() as u32..area.right().round() as u32));
    }
}

#[test]
fn an_underline_is_revealed_with_its_text() {
    let text = markup("[u]mmm");
    let shown = picture(move |canvas| _ = canvas.rich_text(&text, Vec2::ZERO).reveal(1.0));
    assert_eq!(ink(&shown).right(), Font::default().measure("m", 20.0).x.round());
}

#[test]
fn links_and_tooltips_are_found_under_their_characters_in_either_direction() {
    let text = markup("a [link=shop]go [b]in[/][/] [tooltip=A greeting]שלום[/] עולם [link=far]on and on[/]");
    let placed = TextFormat::new().wrap(90.0).anchor(vec2(0.5, 1.0)).rich_text(&text, vec2(100.0, 200.0));
    let mut found = [String::new(), String::new(), String::new()];
    for character in placed.characters() {
        let middle = character.bounds.center();
        let index = match (placed.link_at(middle), placed.tooltip_at(middle)) {
            (Some("shop"), None) => 0,
            (None, Some("A greeting")) => 1,
            (Some("far"), None) => 2,
            (None, None) => continue,
            other => panic!("{other:?}"),
        };
        found[index].push_str(text.as_str()[character.bytes].trim());
    }
    assert_eq!(found, ["goin", "שלום", "onandon"]);
    assert_eq!(placed.links().iter().filter(|link| link.0 == "shop").count(), 1);
    assert_eq!(placed.link_at(Vec2::ZERO), None);
}

#[test]
fn a_link_or_tooltip_takes_values_as_they_are() {
    let text = markup("[link=item/{id}][tooltip=From {name}, {id}]it").fill("name", "a]b {id}").fill("id", "[7]");
    let placed = TextFormat::new().rich_text(&text, CORNER);
    assert_eq!(text.as_str(), "it");
    assert_eq!(placed.links()[0].0, "item/[7]");
    assert_eq!(placed.tooltips()[0].0, "From a]b {id}, [7]");
    let built = RichText::new().span("it", &SpanStyle::new().link("{id}")).fill("id", 7);
    assert_eq!(TextFormat::new().rich_text(&built, CORNER).links()[0].0, "{id}");
    assert_mentions(RichText::from_markup("[link]it", &TextStyles::new()).unwrap_err(), &["[link=the shop]"]);
}

#[test]
fn a_format_measures_what_the_canvas_draws() {
    let format = TextFormat::new().size(24.0).wrap(150.0).align(Align::Center).line_spacing(1.2).anchor(Vec2::X);
    let text = markup("One [scale=2]two[/] [b]three[/] אחת four");
    let placed = format.rich_text(&text, CORNER);
    picture(move |canvas| {
        assert_eq!(canvas.rich_text(&text, CORNER).format(&format).measure(), placed.bounds());
        assert_eq!(canvas.rich_text(&text, CORNER).format(&format).characters(), placed.characters());
        let plain = TextFormat::new().text("To AVATAR, 12", CORNER).bounds();
        assert!(canvas.text("To AVATAR, 12", CORNER).measure().size().abs_diff_eq(plain.size(), 1e-3));
    });
}

#[test]
fn text_shrinks_to_the_largest_size_that_fits() {
    let random = Random::with_seed(5);
    for _ in 0..100 {
        let words = (0..random.range(1..12)).map(|_| ["a ", "long ", "sword ", "אחת "][random.range(0..4)]);
        let text = String::from_iter(words);
        let room = vec2(random.range(90.0..300.0), random.range(10.0..100.0));
        let format = if random.range(0..2) == 0 { TextFormat::new().wrap(room.x) } else { TextFormat::new() };
        let fits = |size: Vec2| size.cmple(room + 0.01).all();
        let placed = format.clone().size(24.0).shrink_to_fit(room).text(&text, CORNER);
        assert!(fits(placed.bounds().size()), "{text} in {room}");
        let larger = format.size(placed.size() + 0.25).text(&text, CORNER);
        assert!(placed.size() == 24.0 || !fits(larger.bounds().size()), "{text} in {room}");
    }
}

#[test]
fn shrinking_keeps_a_word_whole_and_a_bitmap_font_sharp() {
    let room = vec2(100.0, 200.0);
    let word = TextFormat::new().wrap(100.0).shrink_to_fit(room).text("Einstellungen", CORNER);
    assert!(word.characters().iter().all(|character| character.line == 0));
    let pixels = TextFormat::new().font(&strokes("a")).size(40.0).shrink_to_fit(room);
    assert_eq!(pixels.text("a".repeat(9), CORNER).size(), 20.0);
    for room in [Vec2::ZERO, Vec2::NAN, Vec2::NEG_ONE] {
        assert_eq!(TextFormat::new().wrap(9.0).shrink_to_fit(room).text("ab", CORNER).size(), 0.25);
    }
}

#[test]
fn a_letter_and_its_marks_are_drawn_as_the_composed_letter_in_a_bitmap_font() {
    let format = TextFormat::new().font(&strokes("eéệ한n"));
    let cases = [
        ("e\u{301}e", "ée"),
        ("e\u{302}\u{323}", "ệ"),
        ("ê\u{323}", "ệ"),
        ("\u{1112}\u{1161}\u{11ab}", "한"),
        // The font has "n", but neither "ñ" nor the tilde.
        ("n\u{303}", "ñ"),
    ];
    for (parts, composed) in cases {
        assert_same_picture(&drawn(parts, &format), &drawn(composed, &format), 0);
    }
    assert_ne!(drawn("e\u{301}", &format), drawn("e", &format));
}

#[game(id = "notice")]
#[derive(Default)]
struct Notice {
    text: RichText,
    format: TextFormat,
}

#[test]
fn bold_faces_links_and_formats_come_back_from_a_snapshot_file() {
    let folder = tempdir().unwrap();
    let assets = tempdir().unwrap();
    for (name, bytes) in [
        ("Serif", dejavu::serif::regular()),
        ("Serif-Bold", dejavu::serif::bold()),
        ("SansMono", dejavu::sans_mono::regular()),
    ] {
        std::fs::write(assets.path().join(format!("DejaVu{name}.ttf")), bytes).unwrap();
    }
    let open = || {
        let fonts = |services: &mut Services| _ = services.add(Content::in_folder(assets.path()));
        setup(Notice::default()).options(Options::new().data_folder(folder.path())).services(fonts).start()
    };
    let describe = |test: &TestGame<Notice>| {
        let notice = test.game();
        let placed = notice.format.rich_text(&notice.text.clone().fill("id", 7), CORNER);
        format!("{:?} {:?} {:?}", placed.bounds(), placed.links(), placed.tooltips())
    };
    let mut first = open();
    let load = |name: &str| first.service::<Content>().load::<Font>(format!("DejaVu{name}.ttf")).unwrap();
    let font = load("Serif").with_bold(&load("Serif-Bold")).with_fallback(&load("SansMono"));
    first.game_mut().format = TextFormat::new().font(&font).shrink_to_fit(vec2(f32::INFINITY, 15.0));
    first.game_mut().text = markup("a [b][link=to/{id}]bold[/] [tooltip=Tip]one");
    first.service::<engine::snapshots::Timeline>().save("notice");
    first.step();
    let mut second = open();
    second.service::<engine::snapshots::Timeline>().load("notice");
    assert_eq!(describe(second.steps(2)), describe(&first));
    assert_mentions(describe(&second), &["to/7", "Tip"]);
}

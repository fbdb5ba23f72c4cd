//! A value never changes the text around it.

use super::*;
use engine::graphics::{PlacedText, RichText, TextFormat, TextStyles};

const AWKWARD: [&str; 24] = [
    "דן",
    "علي",
    "Ada",
    "12",
    "١٢",
    " ",
    "(",
    "[",
    "]",
    "[color=#f00]",
    "[/]",
    "{x}",
    "\n",
    "\r",
    "\u{2029}",
    "\u{85}",
    "\u{202e}",
    "\u{202b}",
    "\u{202c}",
    "\u{2067}",
    "\u{2069}",
    "\u{200f}",
    "\u{301}",
    "\u{fdd2}",
];

fn styles() -> TextStyles {
    let texture = Texture::new(Image::new((4, 4), Color::RED).unwrap());
    TextStyles::new().icon("south", &texture).icon("rank1000", &texture)
}

/// The marked characters of a template as they lie from left to right, each with its direction.
fn arrangement(text: &str, placed: &PlacedText) -> Vec<(String, bool)> {
    let mut own = placed.characters();
    own.retain(|character| text[character.bytes.clone()].contains(['Q', 'ש', '!', '7', '«', ':']));
    own.sort_by(|a, b| a.bounds.x.total_cmp(&b.bounds.x));
    // A line break in the value moves what follows it, but the two halves keep their order.
    let (before, after): (Vec<_>, Vec<_>) = own.iter().partition(|it| it.bytes.start <= text.find('«').unwrap());
    before.iter().chain(&after).map(|it| (text[it.bytes.clone()].to_owned(), it.right_to_left)).collect()
}

#[test]
fn no_value_moves_turns_or_styles_the_text_around_it() {
    let random = Random::with_seed(9);
    let format = TextFormat::new();
    for (language, template) in [("en", "«@: 7 Q!"), ("en", "Q: «@ 7!"), ("he", "«@: 7 ש!"), ("he", "ש: «@ 7!")] {
        let test = start(offering(&[language], &format!("it = {}", template.replace('@', "{ $x }"))));
        let texts = test.service::<Translations>();
        let neutral = template.replace('@', "*");
        let expected = arrangement(&neutral, &format.text(&neutral, Vec2::ZERO));
        for _ in 0..150 {
            let value = String::from_iter((0..random.range(0..6)).map(|_| AWKWARD[random.range(0..AWKWARD.len())]));
            let message = texts.get("it").arg("x", &value);
            let filled = RichText::from_markup(&template.replace('@', "{x}"), &styles()).unwrap().fill("x", &value);
            for text in [RichText::new().text(&message), message.to_rich_text(&TextStyles::new()).unwrap(), filled] {
                assert_eq!(arrangement(text.as_str(), &format.rich_text(&text, Vec2::ZERO)), expected, "{text:?}");
                assert_eq!(text.as_str().matches(['[', ']', '{']).count(), value.matches(['[', ']', '{']).count());
            }
        }
    }
}

#[test]
fn marks_are_added_only_where_they_matter_and_take_no_room_or_time() {
    let test = start(offering(&["en"], "hello = Hello, { $x }!\nall = { $x }"));
    let texts = test.service::<Translations>();
    assert_eq!(texts.get("hello").arg("x", "Zoë").to_string(), "Hello, Zoë!");
    assert_eq!(texts.get("all").arg("x", "שלום!").to_string(), "שלום!");
    let text = texts.get("hello").arg("x", "דן").to_rich_text(&styles()).unwrap();
    assert_eq!(text.as_str(), "Hello, \u{2068}דן\u{2069}!");
    assert_eq!(text.character_count(), 10);
    let width = |text: &str| Font::default().measure(text, 20.0).x;
    assert!((width(text.as_str()) - width("Hello, דן!")).abs() < 0.01);
}

#[test]
fn a_value_works_inside_a_tag_in_every_language() {
    let messages = "press = ש [icon={ $button }] [icon=rank{ $rank }] [scale={ $scale }]x
link = ש [link=to/{ $name }/{ $rank }][tooltip=ש { $name }: { $rank }]x[/][/]!";
    for (language, thousand) in [("en", "1,000"), ("de", "1.000"), ("he", "1,000"), ("ar-EG", "١٬٠٠٠")] {
        let test = start(offering(&[language], messages));
        let texts = test.service::<Translations>();
        let press = texts.get("press").arg("button", "south").arg("rank", 1000).arg("scale", 1.5);
        assert_eq!(press.to_rich_text(&styles()).unwrap().as_str(), "ש \u{fffc} \u{fffc} x");

        let link = texts.get("link").arg("name", "a]b[/]\u{202e}").arg("rank", 1000).to_rich_text(&styles()).unwrap();
        let placed = TextFormat::new().rich_text(&link, Vec2::ZERO);
        assert_eq!(link.as_str(), "ש x!");
        assert_eq!(placed.links()[0].0, "to/a]b[/]\u{202e}/1000");
        assert_eq!(placed.tooltips()[0].0, format!("ש \u{2068}a]b[/]\u{202e}\u{2069}: \u{2068}{thousand}\u{2069}"));
    }
}

#[test]
fn a_value_cannot_complete_the_markup_beside_it() {
    let test = start(offering(&["en"], "blank = {\"{\"}{ $x }{\"}\"}\ntag = [{ $x }]text\nicon = [icon={ $x }]"));
    let texts = test.service::<Translations>();
    let read = |id: &str, value: &str| texts.get(id).arg("x", value).to_rich_text(&styles());
    assert_eq!(read("blank", "name").unwrap().fill("name", "!").as_str(), "{name}");
    assert_eq!(read("tag", "wave").unwrap().as_str(), "text");
    assert_eq!(read("tag", "color=#f00").unwrap().as_str(), "text");
    assert_eq!(read("icon", "south][wave").unwrap().as_str(), "");
    assert_mentions(texts.problems().concat(), &["`tag`", "`[color=#f00]`", "is not a tag", "names no icon"]);
}

#[game]
struct Sign;

#[hooks]
impl Sign {
    fn update(&self, ui: &Ui, texts: &Translations) {
        ui.markup(texts.get("it").arg("x", "[u]odd"));
        ui.markup(("keyed", texts.get("it").arg("x", "[u]odd")));
    }
}

#[test]
fn a_value_that_makes_a_tag_wrong_costs_only_that_tag() {
    let message = "it = A[icon={ $x }] [color={ $x }]B[/] [scale={ $x }]C[/] [b]D[/{ $x }] [link=e]E[/] { $x }";
    let services = |services: &mut Services| _ = services.add(offering(&["en"], message));
    let mut test = setup(Sign).services(services).without_drawing().start();
    assert_eq!(["it", "keyed"].map(|key| test.step().widget(key).text), ["A B C D E [u]odd"; 2]);
    assert_eq!(test.widget("keyed/E").value, "e");
    let log = notes();
    assert_mentions(&log, &["`[icon=[u]odd]`", "names no icon"]);
    assert!(!log.contains(['\u{fdd0}', '\u{fdd1}', '\u{fdd2}']), "{log}");
}

#[test]
fn no_value_joins_the_character_before_or_after_it() {
    let cases = [
        ("i", "\u{338}x", "y"),
        ("1", "\u{20e3}", "2"),
        ("❤", "\u{fe0f}", "!"),
        ("👍", "🏽", "!"),
        ("👩", "\u{200d}💻", "!"),
        ("!", "👩\u{200d}", "💻"),
        ("🇩", "🇪", "!"),
        ("!", "🇩", "🇪"),
        ("가", "\u{11a8}", "!"),
        ("!", "\u{1100}", "가"),
        ("क", "\u{93e}", "!"),
        ("!", "क्", "ष"),
        ("!", "\u{d4e}", "ക"),
    ];
    let count = |text: &str| RichText::new().text(text).character_count();
    for (before, value, after) in cases {
        let text = RichText::from_markup(&format!("{before}{{x}}{after}"), &styles()).unwrap().fill("x", value);
        assert_eq!(text.character_count(), count(value) + 2, "{text:?}");
    }
    for word in ["Zoë", "Zoe\u{308}", "한국", "ที่", "👍🏽"] {
        let text = RichText::from_markup("<{x}>", &styles()).unwrap().fill("x", word);
        assert_eq!(text.as_str(), format!("<{word}>"));
    }
}

#[test]
fn a_mark_with_no_letter_gets_room_of_its_own() {
    for value in ["\u{338}", "\u{200b}\u{338}", "\u{200e}\u{336}", " \u{338}", "\u{fe0f}\u{338}"] {
        let text = RichText::from_markup("Hi{x}", &styles()).unwrap().fill("x", value);
        let mark = value.chars().last().unwrap();
        assert!(text.as_str().contains(&format!("\u{25cc}{mark}")), "{text:?}");
    }
}

//! The game's own types, from JSON, TOML and RON.

use super::*;
use engine::content::Data;

#[stored]
#[derive(Debug, PartialEq)]
#[serde(tag = "kind")]
enum Effect {
    Burn { seconds: f32 },
}

#[stored]
#[derive(Debug, PartialEq)]
struct Weapon {
    #[was("power")]
    damage: u8,
    reach: Vec2,
    effect: Option<Effect>,
}

#[stored]
#[derive(Debug)]
struct Shop {
    name: String,
    sign: Texture,
    weapons: Vec<Weapon>,
}

const JSON: &str = r#"{
  "name": "Zoë's", // who keeps it
  "sign": "t.png",
  "weapons": [
    { "power": 1, "reach": [0, 0] },
    { "damage": 7, "reach": [1.5, 2], "effect": { "kind": "Burn", "seconds": 1.50 } },
  ]
}"#;
const TOML: &str = r#"name = "Zoë's"
sign = "t.png"
[[weapons]]
power = 1
reach = [0, 0]
[[weapons]]
damage = 7
reach = [1.5, 2]
effect = { kind = "Burn", seconds = 1.50 }"#;
const RON: &str = r#"Shop(
  name: "Zoë's", sign: "t.png",
  weapons: [
    (power: 1, reach: (0, 0)),
    Weapon(damage: 7, reach: (1.5, 2), effect: (kind: "Burn", seconds: 1.50)),
  ],
)"#;
/// Each with the line of the second weapon's damage.
const FORMATS: [(&str, &str, u8); 3] = [("json", JSON, 6), ("toml", TOML, 7), ("ron", RON, 5)];

#[test]
fn each_format_gives_the_same_value_however_it_is_saved() {
    let project = Project::new();
    for (ending, text, _) in FORMATS {
        for (number, bytes) in ways_to_save(text).into_iter().enumerate() {
            let shop = project.open::<Data<Shop>>(&format!("{number}.{}", ending.to_uppercase()), bytes).unwrap().get();
            let second = Weapon { damage: 7, reach: vec2(1.5, 2.0), effect: Some(Effect::Burn { seconds: 1.5 }) };
            assert_eq!((&*shop.name, shop.weapons[0].damage, &shop.weapons[1]), ("Zoë's", 1, &second));
            assert_eq!(shop.sign, project.load("t.png").unwrap());
        }
    }
    assert_eq!(notes(), "");
}

#[test]
fn an_error_names_the_line_and_the_field_and_a_field_that_is_not_used_is_a_warning() {
    let project = Project::new();
    for (ending, text, line) in FORMATS {
        let open =
            |name: &str, old, new| project.open::<Data<Shop>>(&format!("{name}.{ending}"), text.replace(old, new));
        assert_mentions(
            open("large", "7", "700").unwrap_err(),
            &[&format!("large.{ending}: line {line}, in `weapons[1].damage`")],
        );
        assert_mentions(open("comma", "7", "7,5").unwrap_err(), &[&format!("line {line}")]);
        assert_mentions(open("missing", "damage", "harm").unwrap_err(), &["weapons[1]", "`damage`"]);
        assert_mentions(
            open("blind", "t.png", "gone.png").unwrap_err(),
            &["`sign`", "gone.png: there is no such file"],
        );
        assert!(open("slip", "effect", "efect").unwrap().get().weapons[1].effect.is_none());
        assert_mentions(notes(), &[&format!("slip.{ending}"), "`weapons[1].efect`"]);
    }
    assert_mentions(project.open::<Data<Shop>>("shop.yaml", "").unwrap_err(), &[".json, .toml or .ron"]);
}

#[test]
fn all_formats_take_the_spellings_of_a_save_and_have_the_present_version_of_each_type() {
    #[stored(version = 2, migrate = never)]
    #[derive(Debug, PartialEq)]
    struct Price(u32);
    fn never(_: &engine::storage::OldValue) -> engine::Result<Price> {
        panic!("a data file is edited along with the code")
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Foe {
        loot: Option<String>,
        #[serde(default)]
        hit_points: u32,
        price: Price,
    }
    let project = Project::new();
    for (name, text) in [
        ("rat.json", r#"{ "Loot": "gem", "Hit Points": 1200.0, "price": 5, }"#),
        ("rat.toml", "Loot = 'gem'\nhitPoints = 1200.0\nprice = 5"),
        ("rat.ron", r#"(Loot: "gem", hitPoints: 1200.0, price: (5.0),)"#),
    ] {
        let foe = project.open::<Data<Foe>>(name, text).unwrap().get();
        assert_eq!(*foe, Foe { loot: Some("gem".into()), hit_points: 1200, price: Price(5) }, "{name}");
    }
    assert_eq!(notes(), "");
}

#[stored]
#[derive(Debug)]
struct Chain {
    next: Option<Data<Chain>>,
    #[serde(default)]
    inner: Vec<Chain>,
}

#[test]
fn files_past_a_limit_of_size_or_nesting_are_refused() {
    let project = Project::new();
    for (name, text, cause) in [
        ("loop.json", r#"{ "next": "loop.json" }"#.into(), "in a circle"),
        ("deep.json", r#"{ "inner": ["#.repeat(100_000), "recursion limit"),
        ("deep.toml", "inner = [{ ".repeat(100_000), "recurs"),
        ("deep.ron", "(inner: [".repeat(100_000), "recursion limit"),
        ("large.json", " ".repeat(17 << 20), "16 MiB"),
    ] {
        assert_mentions(project.open::<Data<Chain>>(name, text).unwrap_err(), &[name, cause]);
    }
}

#[stored]
#[derive(Default)]
struct Visit {
    shop: Option<Data<Shop>>,
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only debug builds watch files")]
fn a_value_reloads_and_is_saved_as_its_path() {
    let mut project = Project::new();
    let shop: Data<Shop> = project.open("shop.toml", TOML).unwrap();
    project.test.service::<Storage>().save("visit", &Visit { shop: Some(shop.clone()) }).unwrap();
    project.write("shop.toml", TOML.replace("Zoë's", "Closed"));
    project.wait_for(|_| shop.get().name == "Closed");
    assert_eq!(project.test.service::<Storage>().load_or_default::<Visit>("visit").shop.unwrap().get().name, "Closed");
}

#[test]
fn a_colour_is_text_or_its_parts() {
    #[stored]
    #[derive(Debug)]
    struct Paints {
        all: Vec<Color>,
    }

    let project = Project::new();
    let load = |name: &str, text: &str| {
        fs::write(project.path().join(name), text).unwrap();
        project.load::<engine::content::Data<Paints>>(name).map(|paints| paints.get().all.clone())
    };
    for (name, text) in [
        ("a.json", r##"{"all": ["#f00", [1, 0, 0], {"r": 1, "g": 0, "b": 0}, {"r": 1, "g": 0, "b": 0, "a": 1}]}"##),
        ("a.toml", r##"all = ["#FF0000", [1, 0, 0, 1], {r = 1, g = 0, b = 0}, " #ff0000ff"]"##),
        ("a.ron", r##"(all: ["#f00f", (1, 0, 0, 1), (r: 1, g: 0, b: 0), Color(r: 1.0, g: 0.0, b: 0.0, a: 1.0)])"##),
    ] {
        assert_eq!(load(name, text).unwrap(), [Color::RED; 4], "{name}");
    }
    assert_mentions(load("b.json", r#"{"all": ["red"]}"#).unwrap_err(), &["b.json", "\"red\"", "#ff8000"]);
}

#[stored]
#[derive(Debug, Default)]
struct Paint {
    tint: Color,
}

#[test]
fn a_colour_that_counts_to_255_is_refused_with_its_right_spelling() {
    let project = Project::new();
    for (name, text) in [
        ("a.json", r#"{ "tint": [255, 128, 0] }"#),
        ("b.json", r#"{ "tint": { "r": 255.0, "g": 128.0, "b": 0.0, "a": 1.0 } }"#),
        ("c.toml", "tint = { R = 255, G = 127.5, B = 0, A = 255 }"),
        ("d.ron", "(tint: Color(r: 255.0, g: 128.0, b: 0.0, a: 255.0))"),
    ] {
        assert_mentions(project.open::<Data<Paint>>(name, text).unwrap_err(), &[name, "`tint`", "\"#ff8000\""]);
    }
    assert_mentions(project.open::<Data<Paint>>("dark.json", r#"{ "tint": [2, 0, 3] }"#).unwrap_err(), &["#020003"]);
    let glow = project.open::<Data<Paint>>("glow.json", r#"{ "tint": [2, 1.5, 0] }"#).unwrap();
    assert_eq!(glow.get().tint, Color::rgb(2.0, 1.5, 0.0));
}

#[test]
fn a_save_keeps_any_colour_that_the_game_had_and_refuses_one_that_was_typed_to_255() {
    let project = Project::new();
    let storage = project.test.service::<Storage>();
    for tint in [Color::rgba(f32::INFINITY, 0.1, -1.0, 2.0), Color::rgb(2.0, 1.0, 0.0), Color::rgb(255.0, 128.0, 0.0)] {
        storage.save("paint", &Paint { tint }).unwrap();
        assert_eq!(storage.load::<Paint>("paint").unwrap().unwrap().tint, tint);
    }
    let path = storage.folder().join("paint.json");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(".0", "")).unwrap();
    assert_mentions(storage.load::<Paint>("paint").unwrap_err(), &["tint", "#ff8000"]);
}

#[test]
fn names_and_numbers_may_be_spelt_otherwise_at_any_depth() {
    #[stored]
    #[derive(Debug, PartialEq)]
    enum Prize {
        GoldCoins { how_many: u64 },
    }
    #[stored]
    #[derive(Debug)]
    struct Chest {
        prizes: std::collections::BTreeMap<String, Vec<Prize>>,
    }
    let project = Project::new();
    for (name, text) in [
        ("a.json", "{ \"Prizes\": { \"Top\": [{ \"gold_coins\": { \"HowMany\": 1.2e3, }, },], }, // all\r}"),
        ("a.toml", "[PRIZES]\nTop = [{ gold_coins = { how-many = 1200.0, }, },] # all"),
        ("a.ron", "(Prizes: { \"Top\": [gold_coins(HowMany: 1200.0,),], }, // all\r)"),
    ] {
        let chest = project.open::<Data<Chest>>(name, text).unwrap().get();
        assert_eq!(chest.prizes["Top"], [Prize::GoldCoins { how_many: 1200 }], "{name}");
        let latin = format!("latin-{name}");
        assert_mentions(project.open::<Data<Chest>>(&latin, b"Zo\xeb").unwrap_err(), &[&latin, "Windows-1252"]);
    }
}

#[test]
fn a_theme_takes_the_spellings_of_a_save() {
    let text = r##"Extends = "Pixel"
        pixelArt = true
        [Colors]
        Mine = { Color = "#102030", ALPHA = 0.5 }
        [Key-Cap]
        textOutline = { Width = 1.0, Color = "Mine" }
        Hovered = { BorderWidth = 2, image = "None" }
        [Span.loud]
        Effect = "Shake""##;
    let project = Project::new();
    assert_eq!(project.open::<engine::ui::Theme>("a.toml", text).unwrap().problems(), [""; 0]);
    let misnamed = project.open::<engine::ui::Theme>("b.toml", text.replace("\"Mine", "\"mine")).unwrap();
    assert_mentions(misnamed.problems().concat(), &["line 6", "must be a colour"]);
}

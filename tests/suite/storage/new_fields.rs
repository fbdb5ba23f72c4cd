//! A type has gained a field since the file was written.

use super::*;
use std::collections::HashMap;

#[stored]
#[derive(Clone, Debug, PartialEq)]
struct Item {
    id: u8,
    charges: Option<u8>,
    weight: f32,
}

impl Default for Item {
    fn default() -> Self {
        Self { id: 0, charges: Some(5), weight: 1.5 }
    }
}

const OLD_ITEM: &str = r#"{"id": 7}"#;
const ITEM: Item = Item { id: 7, charges: Some(5), weight: 1.5 };

#[stored]
#[derive(Debug, Default, PartialEq)]
struct Holder<T> {
    held: Option<T>,
}

/// `@` stands for the old item.
#[track_caller]
fn assert_loads_as<T: std::fmt::Debug + PartialEq>(data: &str, expected: T)
where
    Holder<Option<T>>: Stored,
{
    let holder: Holder<Option<T>> = loaded(&format!(r#"{{"held": {}}}"#, data.replace('@', OLD_ITEM))).unwrap();
    assert_eq!(holder.held.flatten(), Some(expected));
    let said = notes();
    assert!(said.is_empty() || (said.contains("no default but zero") && !said.contains(", WARN")), "{said}");
}

#[test]
fn it_gets_its_default_in_every_container() {
    assert_loads_as("@", ITEM);
    assert_loads_as("@", Box::new(ITEM));
    assert_loads_as("[@, null]", vec![Some(ITEM), None]);
    assert_loads_as("[[@], [@]]", [[ITEM], [ITEM]]);
    assert_loads_as("[1, @]", (1, ITEM));
    assert_loads_as(r#"{"3": [@]}"#, HashMap::from([(3, vec![ITEM])]));
    assert_loads_as("[[[1, 2], @]]", HashMap::from([(ivec2(1, 2), ITEM)]));
    assert_loads_as(r#"{"Err": @}"#, Err::<u8, _>(ITEM));
    assert_eq!(loaded::<Item>(OLD_ITEM).unwrap(), ITEM);
}

#[test]
fn one_warning_names_the_new_fields_that_have_no_default_but_zero() {
    #[stored]
    #[derive(Default)]
    struct Hero {
        lives: u8,
        #[serde(default)]
        deaths: u8,
        pet: Option<String>,
        spells: Vec<u8>,
        bag: Vec<Item>,
        friends: Vec<Friend>,
    }
    #[stored]
    struct Friend {
        trust: f32,
    }
    loaded::<Hero>(r#"{"bag": [{"id": 1}], "friends": [{}, {}, {}]}"#).unwrap();
    let said = notes();
    assert_mentions(&said, &["a.json", r#"["lives", "friends[0].trust"]"#, "#[serde(default"]);
    assert_eq!(said.matches("WARN").count(), 1);
}

#[test]
fn what_the_file_says_wins_even_where_that_is_null() {
    assert_loads_as(r#"{"id": 7, "charges": null}"#, Item { charges: None, ..ITEM });
}

#[test]
fn variants_and_tuples_gain_fields_and_need_no_default_of_their_own() {
    #[stored]
    #[derive(Debug, PartialEq)]
    enum Loot {
        Gold { amount: u32, cursed: bool },
        Pair(Item, u8),
        Key { door: String },
        Gem(Item),
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Score(u32, bool);
    let expected = vec![
        Loot::Gold { amount: 3, cursed: false },
        Loot::Pair(ITEM, 0),
        Loot::Key { door: String::new() },
        Loot::Gem(ITEM),
    ];
    assert_loads_as(r#"[{"Gold": {"amount": 3}}, {"Pair": [@]}, "Key", {"Gem": @}]"#, expected);
    assert_loads_as("[9, [8]]", [Score(9, false), Score(8, false)]);
}

#[test]
fn serdes_attributes_keep_their_meaning() {
    fn nine() -> u8 {
        9
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    #[serde(rename_all = "camelCase")]
    struct Hero {
        #[serde(alias = "hp")]
        hit_points: u8,
        max_mana: u8,
        #[serde(default = "nine")]
        lives: u8,
        #[serde(flatten)]
        item: Item,
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    #[serde(tag = "kind", rename_all = "snake_case")]
    enum Inner {
        BigChest { content: Vec<Item>, locked: bool },
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    #[serde(tag = "kind", content = "with")]
    enum Adjacent {
        Chest { content: Item, locked: bool },
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    #[serde(untagged)]
    enum Shape {
        Box { w: u8, h: u8 },
        Disc { r: u8 },
    }
    assert_loads_as(r#"[{"hp": 3, "id": 7}]"#, [Hero { hit_points: 3, max_mana: 0, lives: 9, item: ITEM }]);
    assert_loads_as(r#"{"kind": "big_chest", "content": [@]}"#, Inner::BigChest { content: vec![ITEM], locked: false });
    assert_loads_as(r#"{"kind": "Chest", "with": {"content": @}}"#, Adjacent::Chest { content: ITEM, locked: false });
    assert_loads_as(r#"{"r": 2}"#, Shape::Disc { r: 2 });
}

#[test]
fn a_lone_field_that_is_written_as_a_list_stays_the_first() {
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Spot(Vec2, f32);
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Bag(Vec<Item>, u8);
    assert_loads_as("[[1, 2], [[1, 2]], [[1, 2], 3]]", [0.0, 0.0, 3.0].map(|last| Spot(vec2(1.0, 2.0), last)));
    assert_loads_as("[[], [@], [@, @], [@, @, @]]", [0, 1, 2, 3].map(|count| Bag(vec![ITEM; count], 0)));
}

#[test]
fn flattened_and_tagged_types_gain_fields_at_any_depth() {
    #[stored]
    #[derive(Debug, PartialEq)]
    enum Hand {
        Left(Item),
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Flat<const N: usize> {
        name: String,
        #[serde(flatten)]
        items: HashMap<String, Item>,
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Armed {
        hp: u8,
        #[serde(flatten)]
        hand: Hand,
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    #[serde(tag = "t", content = "c")]
    enum Order {
        Move(u8, bool),
        Wait { steps: u8 },
        Use(Item),
        Give(Item, u8),
    }
    assert_loads_as(r#"{"name": "a", "b": @}"#, Flat::<0> { name: "a".into(), items: [("b".into(), ITEM)].into() });
    assert_loads_as(r#"{"hp": 3.0, "Left": @}"#, Armed { hp: 3, hand: Hand::Left(ITEM) });
    assert_loads_as(
        r#"[{"t": "Move", "c": 4}, {"c": [4], "t": "Move"}, {"t": "Wait"}, {"t": "Use"}, {"c": [@], "t": "Give"}]"#,
        [
            Order::Move(4, false),
            Order::Move(4, false),
            Order::Wait { steps: 0 },
            Order::Use(Item::default()),
            Order::Give(ITEM, 0),
        ],
    );
}

#[test]
fn an_alias_from_cfg_attr_is_not_filled_in_twice() {
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Hero {
        #[cfg_attr(test, serde(alias = "hp"))]
        health: u8,
    }
    assert_loads_as(r#"{"hp": 3}"#, Hero { health: 3 });
}

#[test]
fn the_default_of_the_outer_value_comes_first() {
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Hero {
        sword: Item,
    }
    impl Default for Hero {
        fn default() -> Self {
            Self { sword: Item { weight: 8.0, ..Item::default() } }
        }
    }
    assert_eq!(loaded::<Hero>(r#"{"sword": {"id": 7}}"#).unwrap().sword, Item { weight: 8.0, ..ITEM });
}

#[test]
fn an_item_of_a_list_takes_nothing_from_the_default_lists_item() {
    #[stored]
    struct Bag(Vec<Item>);
    impl Default for Bag {
        fn default() -> Self {
            Self(vec![Item { weight: 8.0, ..Item::default() }])
        }
    }
    assert_eq!(loaded::<Bag>(r#"[{"id": 7}, {"id": 7}]"#).unwrap().0, [ITEM; 2]);
}

#[test]
fn a_list_that_could_be_a_tuple_or_its_first_field_is_reported() {
    #[stored]
    #[derive(Default)]
    struct Paths(Vec<Vec<u32>>, Vec<u32>);
    loaded::<Paths>("[[[1]], [7, 8]]").unwrap();
    assert_eq!(notes(), "");
    loaded::<Paths>("[[], [7, 8]]").unwrap();
    assert_mentions(notes(), &["a.json", "could be its first field alone"]);
}

#[test]
fn a_field_with_no_default_anywhere_is_named_with_the_fix() {
    #[stored]
    #[derive(Debug)]
    struct Door {
        number: std::num::NonZeroU8,
    }
    let error = loaded::<Holder<Vec<Door>>>(r#"{"held": [{"number": 1}, {}]}"#).unwrap_err();
    assert_mentions(error, &["a.json", "held[1]", "`number`", "default"]);
}

#[test]
fn a_migration_reads_a_type_that_has_gained_a_field_and_can_tell_one_that_does_not_fit() {
    #[stored(version = 2, migrate = from_first)]
    #[derive(Debug, Default, PartialEq)]
    struct Bag(Vec<Item>);
    fn from_first(old: &OldValue) -> engine::Result<Bag> {
        assert_mentions(old.read::<Place>().unwrap_err(), &["has `id` and no `at`", "`Place`"]);
        #[stored]
        struct Peek {
            nickname: Option<String>,
        }
        assert_eq!(old.read::<Peek>()?.nickname, None);
        Ok(Bag(vec![old.read()?]))
    }
    assert_eq!(loaded::<Bag>(OLD_ITEM).unwrap(), Bag(vec![ITEM]));
}

#[test]
fn the_length_of_a_list_sets_no_limit() {
    assert_loads_as(&format!("[{}]", r#"{"id": 7.0},"#.repeat(20_000)), vec![ITEM; 20_000]);
}

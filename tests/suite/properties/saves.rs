use super::*;
use std::collections::{BTreeMap, HashMap};

/// The same types twice: as an old game had them, and with `$new` fields in every struct.
macro_rules! generation {
    ($name:ident { $($new:ident: $type:ty = $default:expr),* }) => {
        mod $name {
            use super::*;

            #[stored]
            #[derive(Debug, PartialEq)]
            pub struct Node {
                pub number: i64,
                pub child: Option<Box<Value>>,
                $(pub $new: $type,)*
            }

            impl Default for Node {
                fn default() -> Self {
                    Self { number: 0, child: None, $($new: $default,)* }
                }
            }

            #[stored]
            #[derive(Debug, Default, PartialEq)]
            pub enum Value {
                #[default]
                Nothing,
                Wide(u128, i128),
                Float(f32, f64),
                Text(String, char),
                Maybe(Option<Option<Box<Value>>>),
                List(Vec<Node>),
                Named(BTreeMap<String, Node>),
                Numbered(BTreeMap<i16, Option<Node>>),
                Grid(HashMap<IVec2, Value>),
                Fields { node: Box<Node> },
            }

            fn node(random: &Random, depth: u32) -> Node {
                let (number, child) = (random.u64() as i64, random.chance(0.5).then(|| value(random, depth).into()));
                Node { number, child, $($new: $default,)* }
            }

            pub fn value(random: &Random, depth: u32) -> Value {
                let some = || 0..random.range(0..4);
                let (node, value) = (|| node(random, depth - 1), || value(random, depth - 1));
                match random.range(0..if depth == 0 { 4 } else { 10 }) {
                    0 => Value::Nothing,
                    1 => Value::Wide(wide(random), !(wide(random) as i128)),
                    2 => Value::Float(float(random) as f32, float(random)),
                    3 => Value::Text(text(random), text(random).chars().next().unwrap_or('\0')),
                    4 => Value::Maybe(random.chance(0.8).then(|| random.chance(0.6).then(|| value().into()))),
                    5 => Value::List(some().map(|_| node()).collect()),
                    6 => Value::Named(some().map(|_| (text(random), node())).collect()),
                    7 => Value::Numbered(some().map(|_| (random.u64() as i16, random.chance(0.7).then(node))).collect()),
                    8 => Value::Grid(some().map(|x| (ivec2(x, random.u64() as i32), value())).collect()),
                    _ => Value::Fields { node: node().into() },
                }
            }
        }
    };
}

generation!(old {});
generation!(new { charges: Option<u8> = Some(5), tags: Vec<String> = vec!["new".into()], reach: f32 = f32::INFINITY });

fn wide(random: &Random) -> u128 {
    (u128::from(random.u64()) << 64 | u128::from(random.u64())) >> random.range(0..128)
}

fn float(random: &Random) -> f64 {
    let all = [f64::from_bits(random.u64()), f32::from_bits(random.u64() as u32).into(), f64::NEG_INFINITY, -0.0, 3.0];
    Some(all[random.range(0..all.len())]).filter(|number| !number.is_nan()).unwrap_or(1e300)
}

/// Words that could be taken for the file's own.
fn text(random: &Random) -> String {
    let words =
        ["", "$some", "Infinity", "null", "number", "Number", "3", "\"", "\\", "\n", "// é", "/*", "🦀", "\u{feff}"];
    (0..random.range(1..3)).map(|_| words[random.range(0..words.len())]).collect()
}

#[test]
fn any_value_comes_back_also_after_its_types_gain_or_lose_fields() {
    let test = setup(Empty).without_drawing().start();
    let storage = test.service::<Storage>();
    for_seeds(300, |random| {
        let seed = random.u64();
        let (old, new) = (old::value(&Random::with_seed(seed), 4), new::value(&Random::with_seed(seed), 4));
        let check = || {
            assert_eq!(storage.load("a").unwrap().as_ref(), Some(&old));
            assert_eq!(storage.load("a").unwrap().as_ref(), Some(&new));
        };
        storage.save("a", &old).unwrap();
        check();
        storage.save("a", &new).unwrap();
        check();
    });
}

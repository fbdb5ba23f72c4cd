//! Values that JSON has no word for.

use super::*;
use std::collections::HashMap;

#[stored]
#[derive(Debug, Default, PartialEq)]
struct Holder<T> {
    held: T,
}

fn round_trip<T>(held: T) -> engine::Result<(T, String)>
where
    Holder<T>: Stored + Default,
{
    let test = setup(Empty).without_drawing().start();
    let storage = test.service::<Storage>();
    let saved = storage.save("a", &Holder { held });
    assert_eq!(files(&storage).len(), usize::from(saved.is_ok()));
    saved.map(|()| (storage.load::<Holder<T>>("a").unwrap().unwrap().held, files(&storage).remove(0).1))
}

#[track_caller]
fn assert_comes_back<T: Clone + PartialEq + std::fmt::Debug>(value: T, format: u32)
where
    Holder<T>: Stored + Default,
{
    let (loaded, text) = round_trip(value.clone()).unwrap();
    assert_eq!(loaded, value);
    assert_mentions(text, &[&format!("\"format\": {format}")]);
}

#[test]
fn each_comes_back_and_only_they_need_the_second_format() {
    assert_comes_back((u128::MAX, i128::MIN), 2);
    assert_comes_back((Some(f32::INFINITY), Vec2::NEG_INFINITY, f64::INFINITY), 2);
    assert_comes_back(HashMap::from([(ivec2(-1, 2), 3_u8), (IVec2::ZERO, 4)]), 2);
    assert_comes_back(BTreeMap::from([(None, 1), (Some((1, 'x')), 2)]), 2);
    assert_comes_back(vec![Some(None), Some(Some(1)), None], 2);
    assert_comes_back(Some(()), 2);
    assert_comes_back((7_u128, u64::MAX, f64::MIN_POSITIVE, f32::MAX, String::from("Infinity")), 1);
    assert_comes_back(BTreeMap::from([(u128::from(u64::MAX), true)]), 1);
    assert_comes_back(HashMap::<IVec2, u8>::new(), 1);
}

#[test]
fn a_nan_is_refused_by_its_place_even_in_an_option() {
    assert_mentions(round_trip(vec![None, Some(f32::NAN)]).unwrap_err(), &["a.json", "held[1]", "NaN"]);
}

#[test]
fn a_chain_comes_back_or_is_refused_for_its_depth() {
    #[stored]
    #[derive(Clone, Debug, Default, PartialEq)]
    struct Link {
        next: Option<Box<Link>>,
    }
    let chain = |length| (1..length).fold(Link::default(), |next, _| Link { next: Some(Box::new(next)) });
    assert_comes_back(chain(125), 1);
    for length in [126, 130, 1000] {
        assert_mentions(round_trip(chain(length)).unwrap_err(), &["held.next", "126 levels deep", "in a list"]);
    }
}

#[stored]
#[derive(Clone, Debug, Default, PartialEq)]
struct Odd {
    reach: f32,
    grid: HashMap<IVec2, u8>,
    answer: Option<Option<u8>>,
}

#[stored]
#[derive(Clone, Debug, Default, PartialEq)]
struct Branch {
    #[serde(flatten)]
    odd: Option<Odd>,
    children: Vec<Branch>,
}

#[test]
fn each_comes_back_under_flatten_and_tag_and_a_flattened_none_stays_none() {
    #[stored]
    #[derive(Clone, Debug, PartialEq)]
    #[serde(tag = "kind")]
    enum Tagged {
        Wrapped(Odd),
        Fields { odd: Odd },
    }
    let odd = Odd { reach: f32::INFINITY, grid: [(ivec2(1, 2), 3)].into(), answer: Some(None) };
    assert_comes_back(vec![Tagged::Wrapped(odd.clone()), Tagged::Fields { odd: odd.clone() }], 2);
    assert_comes_back(Branch { odd: Some(odd), children: vec![Branch::default()] }, 2);
}

/// It would not end if each level doubled the work.
#[test]
fn a_deep_tree_with_flattened_fields_comes_back() {
    assert_comes_back((0..60).fold(Branch::default(), |child, _| Branch { odd: None, children: vec![child] }), 1);
}

#[test]
fn what_untagged_would_take_for_another_variant_is_refused() {
    #[stored]
    #[derive(Debug)]
    #[serde(untagged)]
    enum Either {
        Number(f32),
        Text(String),
    }
    assert_mentions(round_trip((f32::INFINITY, Some(Either::Number(f32::INFINITY)))).unwrap_err(), &["untagged"]);
}

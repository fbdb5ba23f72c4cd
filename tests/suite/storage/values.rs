//! Values that JSON has no word for.

use super::*;
use std::collections::HashMap;

#[stored]
#[derive(Debug, Default, PartialEq)]
struct Holder<T> {
    held: T,
}

fn round_trip<T>(held: T) -> engine::Result<T>
where
    Holder<T>: Stored + Default,
{
    let test = setup(Empty).without_drawing().start();
    let storage = test.service::<Storage>();
    let saved = storage.save("a", &Holder { held });
    assert_eq!(files(&storage).len(), usize::from(saved.is_ok()));
    saved?;
    let loaded: Holder<T> = storage.load("a").unwrap().unwrap();
    storage.save("a", &Holder::<T>::default()).unwrap();
    assert_eq!(storage.backups("a"), [], "the file was not wholly understood");
    Ok(loaded.held)
}

#[track_caller]
fn assert_comes_back<T: Clone + PartialEq + std::fmt::Debug>(value: T)
where
    Holder<T>: Stored + Default,
{
    assert_eq!(round_trip(value.clone()).unwrap(), value);
}

#[test]
fn each_comes_back() {
    assert_comes_back((u128::MAX, i128::MIN));
    assert_comes_back((Some(f32::INFINITY), Vec2::NEG_INFINITY, f64::INFINITY));
    assert_comes_back(HashMap::from([(ivec2(-1, 2), 3_u8), (IVec2::ZERO, 4)]));
    assert_comes_back(BTreeMap::from([(None, 1), (Some((1, 'x')), 2)]));
    assert_comes_back(vec![Some(None), Some(Some(1)), None]);
    assert_comes_back(Some(()));
    assert_comes_back((7_u128, u64::MAX, f64::MIN_POSITIVE, f32::MAX, String::from("Infinity")));
    assert_comes_back(BTreeMap::from([(u128::from(u64::MAX), true)]));
    assert_comes_back(HashMap::<IVec2, u8>::new());
    assert_comes_back(BTreeMap::from(
        [(Some(1), 'a'), (Some(2), 'b'), (None, 'c')].map(|(key, value)| (std::cmp::Reverse(key), value)),
    ));
    assert_comes_back(std::collections::HashSet::<(u32, u32)>::from_iter((0..200).map(|number| (number, number % 7))));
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
    assert_comes_back(chain(125));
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
    assert_comes_back(vec![Tagged::Wrapped(odd.clone()), Tagged::Fields { odd: odd.clone() }]);
    assert_comes_back(Branch { odd: Some(odd), children: vec![Branch::default()] });
}

/// It would not end if each level doubled the work.
#[test]
fn a_deep_tree_with_flattened_fields_comes_back() {
    assert_comes_back((0..60).fold(Branch::default(), |child, _| Branch { odd: None, children: vec![child] }));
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

//! Compares a column with a plain model. It needs only the standard library, so `tests/miri` can run it alone.

use super::*;
use std::{mem::offset_of, panic::AssertUnwindSafe, rc::Rc};

/// The `Rc` counts the values that are alive.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(32))]
struct Value {
    small: u8,
    name: String,
    alive: Rc<()>,
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

fn column() -> RawColumn {
    // SAFETY: these are its fields.
    let fields = unsafe {
        [
            FieldPlace::new::<Value, u8>(offset_of!(Value, small)),
            FieldPlace::new::<Value, String>(offset_of!(Value, name)),
        ]
    };
    RawColumn::new(ValueType::of::<Value>(), fields.into())
}

#[derive(Clone, Default)]
struct ModelSlot {
    value: Option<Value>,
    flags: u8,
}

struct Pair {
    column: RawColumn,
    model: Vec<ModelSlot>,
    alive: Rc<()>,
    dice: Dice,
}

impl Pair {
    fn new_value(&mut self) -> Value {
        Value { small: self.dice.below(256) as u8, name: self.dice.below(1000).to_string(), alive: self.alive.clone() }
    }

    fn change_at_random(&mut self) {
        let [index, other] = [(); 2].map(|()| self.dice.below(self.model.len().max(1)));
        let is_filled = |index: usize| self.model.get(index).map(|slot| slot.value.is_some());
        match (self.dice.below(9), is_filled(index), is_filled(other)) {
            (0, Some(was_filled), _) => {
                assert_eq!(self.column.try_drop(index), was_filled);
                self.model[index].value = None;
            }
            (1, Some(false), _) => {
                let value = self.new_value();
                self.column.put(index, value.clone());
                self.model[index].value = Some(value);
            }
            (2, Some(true), Some(false)) => {
                self.column.move_value(index, None, other);
                self.model[other] = self.model[index].clone();
                self.model[index].value = None;
            }
            (3, ..) => {
                let len = (self.model.len() + self.dice.below(5)).saturating_sub(2);
                self.column.settle(len);
                self.model.resize(len, ModelSlot::default());
                for (index, slot) in self.model.iter().enumerate() {
                    self.column.slot(index).flags.set(slot.flags);
                }
                self.change_by_runs();
            }
            (4 | 5, Some(true), Some(true)) => self.walk_beside_a_borrow(index, other),
            _ => self.push_beside_a_borrow(index),
        }
    }

    fn change_by_runs(&mut self) {
        let mut left = 0..self.model.len();
        while let Some(mut run) = self.column.next_run(&mut left, 1) {
            let first = run.indices().start;
            let values = run.values::<Value>();
            assert!(self.column.borrow_any(first).is_none());
            assert!(!self.column.try_drop(first));
            for value in values {
                value.small ^= 5;
            }
        }
        for value in self.model.iter_mut().filter(|slot| slot.flags & 1 == 0).flat_map(|slot| &mut slot.value) {
            value.small ^= 5;
        }
    }

    /// A reference must outlast the column's growth.
    fn push_beside_a_borrow(&mut self, index: usize) {
        let value = self.new_value();
        let flags = u8::from(self.dice.below(40) == 0);
        let mut held = self.column.member::<Value>().unwrap().borrow_mut(index);
        let reference = held.as_deref_mut();
        self.column.push(7, flags, value.clone());
        if let Some(held) = reference {
            held.name.push('!');
            self.model[index].value.as_mut().unwrap().name.push('!');
        }
        self.model.push(ModelSlot { value: Some(value), flags });
    }

    fn walk_beside_a_borrow(&mut self, index: usize, other: usize) {
        let column = &self.column;
        let is_apart = index != other;
        let visit = |small: Option<&mut u8>| {
            assert_eq!(column.member::<u8>().unwrap().copy(other).is_some(), is_apart);
            assert_eq!(column.borrow_any(other).is_some(), is_apart);
            assert_eq!(column.walk::<Reads<Value>>().unwrap().visit(other, |_| ()), is_apart);
            assert!(!column.try_drop(index));
            let inner = column.walk::<(Writes<String>, Reads<f32>)>().unwrap();
            assert!(inner.visit(other, |(name, missing)| {
                assert!(missing.is_none());
                assert!(column.member::<String>().unwrap().borrow(other).is_none());
                name.unwrap().push('?');
                *small.unwrap() = 9;
            }));
        };
        let outer = column.walk::<Writes<u8>>().unwrap();
        if index < column.headers().0.len() {
            let before = self.model[index].value.as_ref().map(|value| value.small);
            let end = outer.visit_range::<u8>(index..index + 1, 0, |_, copy, small| {
                assert_eq!(copy, before);
                visit(small);
            });
            assert_eq!(end, index + 1);
        } else {
            assert!(outer.visit(index, visit));
        }

        let readers = [(); 2].map(|()| column.member::<String>().unwrap().borrow(other).unwrap());
        assert!(!column.walk::<Writes<String>>().unwrap().visit(other, |_| ()));
        assert_eq!(*readers[0], *readers[1]);
        self.model[index].value.as_mut().unwrap().small = 9;
        self.model[other].value.as_mut().unwrap().name.push('?');
    }

    fn assert_alike(&self) {
        assert_eq!(self.column.len(), self.model.len());
        for (index, slot) in self.model.iter().enumerate() {
            let value = self.column.borrow_any(index);
            assert_eq!(value.as_ref().and_then(|value| value.downcast_ref()), slot.value.as_ref());
            assert_eq!(self.column.slot(index).flags.get(), slot.flags);
        }
        let filled = self.model.iter().filter(|slot| slot.value.is_some()).count();
        assert_eq!(Rc::strong_count(&self.alive), 1 + 2 * filled);
    }
}

#[test]
fn it_behaves_as_a_list_of_options_and_drops_each_value_once() {
    for seed in 0..if cfg!(miri) { 2 } else { 40 } {
        let mut pair = Pair { column: column(), model: Vec::new(), alive: Rc::default(), dice: Dice(seed) };
        for round in 0..400 {
            pair.change_at_random();
            if round % 20 == 19 {
                pair.assert_alike();
            }
        }
        let alive = pair.alive.clone();
        drop(pair);
        assert_eq!(Rc::strong_count(&alive), 1);
    }
}

#[test]
fn claims_that_overlap_are_refused() {
    let column = column();
    assert!(column.walk::<(Writes<u8>, Reads<u8>)>().is_none());
    assert!(column.walk::<(Reads<Value>, Writes<String>)>().is_none());
    assert!(column.walk::<((Reads<Value>, Reads<u8>), Reads<u8>)>().is_some());
}

#[test]
fn values_of_no_size_move_between_columns_and_form_long_runs() {
    let mut column = RawColumn::new(ValueType::of::<()>(), Vec::new());
    for entry in 0..200 {
        column.push(entry, u8::from(entry == 150), ());
    }
    column.settle(200);
    let mut spare = column.empty_twin();
    spare.settle(1);
    column.move_value(3, Some(&mut spare), 0);
    assert_eq!(spare.slot(0).entry.get(), 3);
    let mut left = 0..200;
    let runs = std::iter::from_fn(|| column.next_run(&mut left, 1).map(|run| run.indices()));
    assert_eq!(Vec::from_iter(runs), [0..3, 4..150, 151..200]);
}

#[test]
fn a_drop_that_panics_is_not_repeated() {
    struct Bomb(#[expect(dead_code, reason = "it would be freed twice")] Box<u8>);
    impl Drop for Bomb {
        fn drop(&mut self) {
            std::panic::resume_unwind(Box::new(()));
        }
    }
    let column = RawColumn::new(ValueType::of::<Bomb>(), Vec::new());
    column.push(0, 0, Bomb(Box::new(1)));
    assert!(std::panic::catch_unwind(AssertUnwindSafe(|| column.try_drop(0))).is_err());
    assert!(column.slot(0).is_empty());
}

#[test]
fn slots_are_filled_from_a_slice_and_a_panic_meanwhile_drops_nothing_twice() {
    let mut column = RawColumn::new(ValueType::of::<String>(), Vec::new());
    column.settle(6);
    column.fill(1, &["a", "b", "c"], |source, index| format!("{source}{index}"));
    let mut run = column.next_run(&mut (0..6), 0).unwrap();
    assert_eq!((run.indices(), &*run.values_at::<String>(2, 2).concat()), (1..4, "b2c3"));
    assert!(std::panic::catch_unwind(AssertUnwindSafe(|| run.values_at::<String>(2, 3).len())).is_err());
    drop(run);
    let fill = || column.fill(4, &[true, false], |&is_fine, _| is_fine.then(String::new).unwrap());
    assert!(std::panic::catch_unwind(AssertUnwindSafe(fill)).is_err());
    assert!(column.slot(4).is_empty() && column.slot(5).is_empty());
}

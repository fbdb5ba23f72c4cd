//! Tells whether the game is somewhere that the monkey has not seen it.
//!
//! It goes by what the game asks about, its widgets, how many components of each type there are, and the rough values of
//! the fields of the game, its services and its rare components.

use super::hands::Screen;
#[cfg(feature = "ui")]
use engine::plugin::Stepping;
use engine::{
    Context,
    plugin::{FieldView, Survey, input::Questions, type_name::TypeName},
    scene::Transform,
};
use glam::{IVec2, Vec2};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::{
    any::Any,
    hash::{BuildHasher, Hash},
};

/// After this many values, a source has nothing new to show.
const MOST_VALUES: usize = 200;
/// Positions count as the same within a square of this side.
const CELL: f32 = 64.0;

#[derive(Default)]
pub(super) struct Novelty {
    sources: FxHashMap<u64, Source>,
    has_found: bool,
}

/// One thing that is watched, such as a field.
#[derive(Default)]
struct Source {
    seen: FxHashSet<u64>,
    last: u64,
    looks: u32,
    changes: u32,
}

/// What a look at the game has found.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum News {
    None,
    Value,
    /// Another kind of component or another screen.
    Place,
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// Small numbers count one by one, and larger ones by their size.
fn rough(number: f64) -> i64 {
    const EXACT: f64 = 24.0;
    if number.abs() <= EXACT { number as i64 } else { ((EXACT + number.abs().log2() * 2.0) * number.signum()) as i64 }
}

fn as_number(value: &dyn Any) -> Option<f64> {
    macro_rules! try_types {
        ($($number:ty),*) => {$(
            if let Some(&number) = value.downcast_ref::<$number>() {
                return Some(number as f64);
            }
        )*};
    }
    try_types!(f32, u32, i32, usize, u8, u64, i64, u16, i16, i8);
    value.downcast_ref().copied()
}

fn as_cell(value: &dyn Any) -> Option<IVec2> {
    let position = value.downcast_ref::<Vec2>().copied().or_else(|| Some(value.downcast_ref::<Transform>()?.position));
    position.map(|position| (position / CELL).floor().as_ivec2()).or_else(|| value.downcast_ref().copied())
}

impl Novelty {
    pub fn look(&mut self, cx: &Context, asked: Questions, screen: &mut Screen) -> News {
        self.has_found = false;
        screen.look(cx);
        #[cfg(feature = "ui")]
        self.look_at_widgets(cx, screen);
        for kind in cx.reflect().component_types().filter(|kind| kind.count() > 0) {
            self.see("kinds", kind.type_name());
        }
        let is_new_place = self.has_found;
        self.see("questions", asked);
        for kind in cx.reflect().component_types() {
            self.see(kind.type_name(), usize::BITS - kind.count().leading_zeros());
        }
        cx.survey_services(false, &mut |owner, name, field| self.look_at_field(0, owner, name, field));
        cx.survey_rare_components(&mut |number, owner, name, field| self.look_at_field(number, owner, name, field));
        match (is_new_place, self.has_found) {
            (true, _) => News::Place,
            (false, true) => News::Value,
            (false, false) => News::None,
        }
    }

    #[cfg(feature = "ui")]
    fn look_at_widgets(&mut self, cx: &Context, screen: &mut Screen) {
        screen.widgets.clear();
        screen.is_typing = false;
        let Some(ui) = cx.built_service::<engine_ui::ui::Ui>() else { return };
        screen.is_typing = ui.is_typing();
        for widget in ui.widgets().into_iter().filter(|widget| widget.active && widget.focusable) {
            self.see("widgets", widget.id);
            if let Some(point) = widget.click_point {
                screen.widgets.push(point.round());
            }
        }
    }

    /// `instance` tells components of one type apart.
    fn look_at_field(&mut self, instance: usize, owner: TypeName, name: &'static str, field: FieldView<'_>) {
        let key = (owner.0, name);
        if let Some(number) = as_number(field.value) {
            let source = self.sources.entry(hash((key, instance))).or_default();
            source.looks += 1;
            source.changes += u32::from(std::mem::replace(&mut source.last, number.to_bits()) != number.to_bits());
            // A clock is always new, and leads nowhere.
            let is_restless = source.looks > 3 && source.changes > source.looks / 8 * 7;
            if !is_restless {
                self.see(key, rough(number));
            }
        } else if let Some(cell) = as_cell(field.value) {
            self.see(key, cell);
        } else if let Some(text) = field.value.downcast_ref::<String>() {
            self.see(key, rough(text.len() as f64));
        } else if size_of_val(field.value) <= 2 {
            // Flags and plain enums.
            self.see(key, field.text());
        }
    }

    fn see(&mut self, source: impl Hash, value: impl Hash) {
        let seen = &mut self.sources.entry(hash(source)).or_default().seen;
        self.has_found |= seen.len() < MOST_VALUES && seen.insert(hash(value));
    }
}

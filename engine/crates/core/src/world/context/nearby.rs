//! Finding components by where they are.

use super::Context;
use crate::{
    graphics::Rect,
    world::{
        AnyHandle,
        components::flag,
        parts::nearby::{PointIndex, Search},
    },
};
use glam::Vec2;
use std::any::{Any, TypeId};

/// One index for each type that has been asked for. They are derived from the world, and in no snapshot.
#[derive(Default)]
pub(super) struct Indexes {
    by_type: Vec<(TypeId, PointIndex)>,
    moved: Vec<u32>,
    /// Those whose transform was being changed when it was last read.
    on_loan: Vec<u32>,
}

/// Its bounds are a little wide, so that rounding cannot hide a point at the very edge.
fn square_around(centre: Vec2, squared_radius: f32) -> [Vec2; 2] {
    let reach = squared_radius.sqrt() * 1.001 + centre.abs() * 1e-6 + 1e-18;
    [centre - reach, centre + reach]
}

struct Nearest<F> {
    centre: Vec2,
    counts: F,
    /// With its squared distance.
    best: Option<(f32, AnyHandle)>,
    bounds: [Vec2; 2],
}

impl<F: Fn(AnyHandle) -> bool> Search for Nearest<F> {
    #[inline]
    fn look_at(&mut self, owner: AnyHandle, position: Vec2) {
        let distance = position.distance_squared(self.centre);
        if self.best.is_none_or(|best| (distance, owner) < best) && (self.counts)(owner) {
            self.best = Some((distance, owner));
            self.bounds = square_around(self.centre, distance);
        }
    }

    fn bounds(&self) -> [Vec2; 2] {
        self.bounds
    }
}

struct Gathering<F> {
    bounds: [Vec2; 2],
    take: F,
}

impl<F: FnMut(AnyHandle, Vec2)> Search for Gathering<F> {
    #[inline]
    fn look_at(&mut self, owner: AnyHandle, position: Vec2) {
        (self.take)(owner, position);
    }

    fn bounds(&self) -> [Vec2; 2] {
        self.bounds
    }
}

/// These search among the components that have a part `P`, or are a `P`. Each counts as a point: its place in the world,
/// as it is now. One that is being changed counts as where it was when that began. They leave out disabled components,
/// those with no transform of their own or of a parent, and the one whose hook is running.
///
/// ```
/// # use engine::prelude::*;
/// # struct Health(f32);
/// fn explode(at: Vec2, cx: &Context) {
///     for victim in cx.within::<Health>(at, 80.0) {
///         if let Some(mut health) = cx.part_mut::<Health>(victim) {
///             health.0 -= 10.0;
///         }
///     }
/// }
/// ```
impl Context {
    /// The one that is nearest to a point. Of two at one distance, it is the older.
    pub fn nearest<P: Any>(&self, point: Vec2) -> Option<AnyHandle> {
        self.nearest_but(TypeId::of::<P>(), point, AnyHandle::default())
    }

    /// The one that is nearest to a component, other than that component itself.
    pub fn nearest_to<P: Any>(&self, handle: impl Into<AnyHandle>) -> Option<AnyHandle> {
        let handle = handle.into();
        let point = self.exists(handle).then(|| self.world.components.world_transform(handle.entry).position())?;
        self.nearest_but(TypeId::of::<P>(), point, handle)
    }

    /// All that are at most `radius` from a point, nearest first.
    pub fn within<P: Any>(&self, point: Vec2, radius: f32) -> Vec<AnyHandle> {
        self.within_circle(TypeId::of::<P>(), point, radius)
    }

    /// All that the rectangle [contains](Rect::contains), in the order added.
    pub fn inside<P: Any>(&self, area: Rect) -> Vec<AnyHandle> {
        self.inside_area(TypeId::of::<P>(), area)
    }

    fn nearest_but(&self, part: TypeId, centre: Vec2, left_out: AnyHandle) -> Option<AnyHandle> {
        if !centre.is_finite() {
            return None;
        }
        let counts = |owner| owner != left_out && self.can_be_found(owner);
        let mut nearest = Nearest { centre, counts, best: None, bounds: [Vec2::NEG_INFINITY, Vec2::INFINITY] };
        self.search(part, centre, &mut nearest);
        nearest.best.map(|(_, owner)| owner)
    }

    fn within_circle(&self, part: TypeId, centre: Vec2, radius: f32) -> Vec<AnyHandle> {
        let mut found = Vec::new();
        let take = |owner, position: Vec2| {
            let distance = position.distance_squared(centre);
            if distance <= radius * radius && self.can_be_found(owner) {
                // The bits of such numbers are in the numbers' order.
                found.push((distance.to_bits(), owner));
            }
        };
        if radius >= 0.0 && centre.is_finite() {
            self.search(part, centre, &mut Gathering { bounds: square_around(centre, radius * radius), take });
        }
        found.sort_unstable();
        found.into_iter().map(|(_, owner)| owner).collect()
    }

    fn inside_area(&self, part: TypeId, area: Rect) -> Vec<AnyHandle> {
        let mut found = Vec::new();
        let take = |owner, position| {
            if area.contains(position) && self.can_be_found(owner) {
                found.push(owner);
            }
        };
        self.search(part, area.center(), &mut Gathering { bounds: [area.top_left(), area.bottom_right()], take });
        found.sort_unstable();
        found
    }

    fn can_be_found(&self, owner: AnyHandle) -> bool {
        !self.is_running(owner.entry)
            && self.world.components.has_none_of(owner, flag::NOT_ATTACHED | flag::NOT_UPDATED)
    }

    fn search(&self, part: TypeId, centre: Vec2, search: &mut impl Search) {
        let mut indexes = self.indexes.borrow_mut();
        self.catch_up(&mut indexes);
        let known = indexes.by_type.iter().position(|(id, _)| *id == part);
        let place = known.unwrap_or_else(|| {
            let index = self.new_index(part, &mut indexes.on_loan);
            indexes.by_type.push((part, index));
            indexes.by_type.len() - 1
        });
        indexes.by_type[place].1.search(centre, search);
    }

    fn new_index(&self, part: TypeId, on_loan: &mut Vec<u32>) -> PointIndex {
        let store = &self.world.components;
        let mut index = PointIndex::default();
        for handle in store.handles().filter(|&handle| store.find(handle).is_some()) {
            self.refresh(part, &mut index, handle.entry);
            if self.is_being_moved(handle.entry) {
                on_loan.push(handle.entry);
            }
        }
        index
    }

    fn catch_up(&self, Indexes { by_type, moved, on_loan }: &mut Indexes) {
        let store = &self.world.components;
        if !store.moves.take_into(moved, 4 * store.entry_count() + 1024) {
            on_loan.clear();
            return by_type.clear();
        }
        moved.extend(on_loan.extract_if(.., |entry| !self.is_being_moved(*entry)));
        moved.sort_unstable();
        moved.dedup();
        for &entry in &*moved {
            for (part, index) in &mut *by_type {
                self.refresh(*part, index, entry);
                store.for_each_descendant(entry, |child| self.refresh(*part, index, child));
            }
            if self.is_being_moved(entry) {
                on_loan.push(entry);
            }
        }
    }

    fn is_being_moved(&self, entry: u32) -> bool {
        let store = &self.world.components;
        let slot = store.any_slot(store.handle(entry));
        slot.is_some_and(|slot| slot.column.has_transform() && slot.column.transform(slot.index).is_none())
    }

    fn refresh(&self, part: TypeId, index: &mut PointIndex, entry: u32) {
        let store = &self.world.components;
        let owner = store.handle(entry);
        if self.slot_of_part(owner, part).is_some() && store.has_place(entry) {
            index.set(owner, store.world_transform(entry).position());
        } else {
            index.remove(entry);
        }
    }
}

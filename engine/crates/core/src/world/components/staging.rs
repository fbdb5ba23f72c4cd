//! Gets the store ready for a frame: the order of drawing, and each component's place between two steps.

use super::{AnyHandle, Column, DrawItem, LayerPlan, Run, Store, anchors::Anchors, entry::Entry, flag, motion::Track};
use crate::{
    graphics::{Canvas, CanvasState},
    world::Transform,
};
use glam::Vec2;
use std::mem::take;

/// Notes where in the world each settled component is drawn, by its entry.
fn note_drawn_places(column: &Column, tracks: &[Track], anchors: &Anchors, step_fraction: f32, places: &mut [Vec2]) {
    let Some(transforms) = column.transforms() else { return };
    let (flags, entries) = column.headers();
    for index in column.walk() {
        let entry = entries[index].get() as usize;
        if let (Some(transform), Some(track)) = (transforms.copy(index), tracks.get(entry)) {
            let fraction = if flags[index].get() & flag::NOT_UPDATED == 0 { step_fraction } else { 1.0 };
            places[entry] = anchors.to_world(track.anchor, track.drawn_position(&transform, fraction));
        }
    }
}

impl Store {
    pub fn draw_list(&self) -> &[DrawItem] {
        self.stacking.arranged().unwrap_or(if self.is_layered { &self.layering.sorted } else { self.draw_list.items() })
    }

    /// After `apply_changes`.
    pub fn prepare_frame(&mut self, plan: &LayerPlan, step_fraction: f32, pointer_lead: Vec2) {
        self.draw_list.update(self.entries.get_mut());
        self.update_anchors(step_fraction, pointer_lead);
        self.is_layered = plan.is_needed;
        if self.is_layered {
            self.sort_into_layers(plan, step_fraction);
        }
        let columns = &self.columns;
        let is_drawn = |item: &DrawItem| {
            columns[item.column as usize].flags(item.index as usize).get() & (flag::NOT_ATTACHED | flag::NOT_DRAWN) == 0
        };
        let items = if self.is_layered { &self.layering.sorted } else { self.draw_list.items() };
        self.stacking.arrange(items, self.entries.get_mut(), self.tree.get_mut(), is_drawn);
        self.find_runs(plan.default_layer);
    }

    fn transform_of(&self, handle: AnyHandle) -> Option<Transform> {
        self.find(handle).and_then(|_| self.transform(handle.entry))
    }

    fn drawn_transform(&self, handle: AnyHandle, step_fraction: f32) -> Option<Transform> {
        let fraction = if self.has_none_of(handle, flag::NOT_UPDATED) { step_fraction } else { 1.0 };
        let current = self.transform_of(handle)?;
        Some(self.motion.track(handle.entry).drawn(current, fraction))
    }

    fn update_anchors(&mut self, step_fraction: f32, pointer_lead: Vec2) {
        let mut anchors = take(&mut self.anchors);
        let is_idle = |handle| self.drawn_transform(handle, step_fraction) == Some(Transform::default());
        let is_stale = self.motion.are_anchors_stale.take() || !anchors.idle.iter().copied().all(is_idle);
        if is_stale && !self.motion.tracks.borrow().is_empty() {
            let groups = self.handles().filter(|&it| self.find(it).is_some() && !self.has_none_of(it, flag::GROUP));
            let idle = Vec::from_iter(groups.filter(|&it| is_idle(it)));
            let placed =
                |entry| Some(self.handle(entry)).filter(|&it| self.transform_of(it).is_some() && !idle.contains(&it));
            anchors.rebuild(&self.motion, &self.tree.borrow(), self.entries.borrow().len() as u32, placed);
            anchors.idle = idle;
        }
        anchors.update(|handle| self.drawn_transform(handle, step_fraction));
        anchors.pointer_lead = pointer_lead;
        self.anchors = anchors;
    }

    fn sort_into_layers(&mut self, plan: &LayerPlan, step_fraction: f32) {
        let layering = &mut self.layering;
        if !(self.is_grouped.replace(true) && layering.follows(plan)) {
            let columns = &self.columns;
            let is_group = |it: Entry| columns[it.column as usize].flags(it.index as usize).get() & flag::GROUP != 0;
            layering.regroup(plan, self.draw_list.items(), self.entries.get_mut(), self.tree.get_mut(), is_group);
        }
        let (tracks, anchors) = (&*self.motion.tracks.get_mut(), &self.anchors);
        for (column, _) in self.columns.iter().zip(&layering.needs_places).filter(|(_, is_needed)| **is_needed) {
            note_drawn_places(column, tracks, anchors, step_fraction, &mut layering.places);
        }
        layering.sort_by_y();
    }

    /// Whether anything in a layer is sorted by y in this frame.
    pub fn sorts_by_y(&self, layer: u16) -> bool {
        self.is_layered && self.layering.sorts_by_y(layer)
    }

    /// The items of a run of such a layer. Unless scenes have been stacked, they are in the order that memory has them in.
    pub fn before_sorting(&self, run: &Run) -> &[DrawItem] {
        &self.stacking.arranged().unwrap_or(&self.layering.level)[run.items.clone()]
    }

    /// The items of a run in their order under a turned camera, where `down` is the world's direction down the screen.
    pub fn sorted_along(&self, items: &[DrawItem], down: Vec2) -> Option<Vec<DrawItem>> {
        if self.is_layered { self.layering.sorted_along(items, down) } else { None }
    }

    fn find_runs(&mut self, default_layer: u16) {
        let (mut runs, items) = (take(&mut self.runs), self.draw_list());
        runs.clear();
        if self.stacking.arranged().is_some() {
            // What has no level counts as the one that it is drawn among.
            let mut rank = 0;
            for (place, item) in items.iter().enumerate() {
                let layer = if self.is_layered { self.layering.layer_of(item) } else { default_layer };
                rank = rank.max(self.rank_of(AnyHandle { serial: item.serial, entry: item.entry }).unwrap_or(0));
                match runs.last_mut().filter(|run| (run.layer, run.rank) == (layer, rank)) {
                    Some(run) => run.items.end += 1,
                    None => runs.push(Run { items: place..place + 1, layer, rank }),
                }
            }
        } else if self.is_layered {
            runs.extend_from_slice(&self.layering.runs);
        } else {
            runs.push(Run { items: 0..items.len(), layer: default_layer, rank: 0 });
        }
        self.runs = runs;
    }

    /// How many draw levels lie below a component's own in this frame. `None` if it has none, or there is only one.
    pub fn rank_of(&self, handle: AnyHandle) -> Option<u32> {
        self.find(handle).and_then(|_| self.stacking.rank_of(handle.entry))
    }

    /// Moves the canvas from `base` to where the component is drawn.
    #[inline]
    pub fn place(&self, canvas: &mut Canvas, base: &CanvasState, entry: u32, current: &Transform, step_fraction: f32) {
        let tracks = self.motion.tracks.borrow();
        let track = tracks.get(entry as usize);
        match track.and_then(|track| track.plain_position(current, step_fraction)) {
            Some(position) => canvas.shift_from(base, position),
            None => self.place_in_any_way(canvas, base, track, current, step_fraction),
        }
    }

    #[inline(never)]
    fn place_in_any_way(
        &self,
        canvas: &mut Canvas,
        base: &CanvasState,
        track: Option<&Track>,
        current: &Transform,
        step_fraction: f32,
    ) {
        let track = track.copied().unwrap_or_default();
        self.anchors.place(canvas, base, track.anchor, track.drawn(*current, step_fraction));
    }
}

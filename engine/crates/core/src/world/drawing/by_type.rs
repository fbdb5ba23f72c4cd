//! Draws a crowd that is sorted by y one type at a time, into a recording, and then plays that in the crowd's order.
//!
//! Sorting mixes the types, and going from one type's `draw` to another's costs more than drawing a sprite. Only a hook
//! that can change nothing is called out of turn. The others are called at their places, while the recording plays.

use crate::{
    graphics::{Canvas, CanvasState, Texture},
    world::{Context, components::DrawItem, hooks::HookKind},
};

/// Fewer would not repay the draw call that a recording ends.
const SMALLEST_CROWD: usize = 1024;
/// So many neighbours tell whether the types are mixed.
const SAMPLES: usize = 32;

#[derive(Default)]
pub(crate) struct ByType {
    /// By column.
    types: Vec<OfType>,
    /// Whether one of a crowd has ever changed a texture, which makes the looks of all depend on the order of the calls.
    changes_textures: bool,
}

#[derive(Default)]
struct OfType {
    items: Vec<DrawItem>,
    is_recorded: bool,
    /// Whether it has ever drawn what a recording cannot hold.
    has_spoilt: bool,
}

fn has_mixed_types(items: &[DrawItem]) -> bool {
    let pairs = items.array_windows().step_by(items.len() / SAMPLES);
    pairs.filter(|[one, next]| one.column != next.column).count() >= SAMPLES / 4
}

impl Context {
    /// Gives the items that are still to be drawn in their order. `unsorted` has the same ones as `items`.
    pub(super) fn draw_by_type<'a>(
        &self,
        canvas: &mut Canvas,
        state: &CanvasState,
        items: &'a [DrawItem],
        unsorted: &[DrawItem],
    ) -> &'a [DrawItem] {
        if items.len() < SMALLEST_CROWD || !has_mixed_types(items) {
            return items;
        }
        let ByType { mut types, changes_textures } = self.frame_plan.by_type.take();
        let changes = Texture::changes_so_far();
        let is_tried = !changes_textures && self.choose_types(&mut types, unsorted);
        let mut left = items;
        if is_tried && self.record(canvas, state, &mut types) {
            let was_recorded = |item: &DrawItem| types[item.column as usize].is_recorded;
            let stretches = items.chunk_by(|one, next| was_recorded(one) == was_recorded(next));
            for stretch in stretches.take_while(|_| Texture::changes_so_far() == changes) {
                if was_recorded(&stretch[0]) {
                    canvas.play(stretch.iter().map(|item| item.entry));
                } else {
                    self.draw_items(canvas, state, stretch);
                }
                left = &left[stretch.len()..];
            }
        }
        canvas.forget_recording();
        let changes_textures = changes_textures || Texture::changes_so_far() != changes;
        self.frame_plan.by_type.set(ByType { types, changes_textures });
        left
    }

    /// Gives each type its items. False if too few of those can be recorded.
    fn choose_types(&self, types: &mut Vec<OfType>, items: &[DrawItem]) -> bool {
        types.resize_with(self.world.component_types.len(), OfType::default);
        for (column, of_type) in types.iter_mut().enumerate() {
            let hook = self.world.component_types[column].hooks.get(HookKind::Draw);
            of_type.is_recorded = !of_type.has_spoilt && hook.is_some_and(|hook| hook.only_reads());
            of_type.items.clear();
        }
        let samples = items.iter().step_by((items.len() / SAMPLES) | 1);
        let is_worth_it = samples.filter(|item| types[item.column as usize].is_recorded).count() > SAMPLES / 2;
        if is_worth_it {
            items.iter().for_each(|&item| types[item.column as usize].items.push(item));
        }
        is_worth_it
    }

    fn record(&self, canvas: &mut Canvas, state: &CanvasState, types: &mut [OfType]) -> bool {
        if !canvas.start_recording(self.world.components.entry_count()) {
            return false;
        }
        for of_type in types.iter_mut().filter(|of_type| of_type.is_recorded) {
            self.draw_items(canvas, state, &of_type.items);
            if canvas.has_spoilt_recording() {
                of_type.has_spoilt = true;
                break;
            }
        }
        canvas.stop_recording()
    }
}

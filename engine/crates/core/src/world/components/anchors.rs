//! Where the components whose transforms hold for others are drawn in this frame.

use super::{
    AnyHandle,
    motion::{Motion, NO_ANCHOR, Track},
    tree::Tree,
};
use crate::{
    graphics::{Canvas, CanvasState},
    world::Transform,
};
use glam::{Affine2, Vec2};

struct Anchor {
    /// The parent whose transform it applies, or `None` for the pointer, which carries what is dragged.
    parent: Option<AnyHandle>,
    outer: u32,
    matrix: Affine2,
    is_dragged: bool,
}

#[derive(Default)]
pub(crate) struct Anchors {
    /// Each comes after the one that it lies in.
    all: Vec<Anchor>,
    /// By entry: the anchor of its children.
    passed_down: Vec<u32>,
    /// The scenes whose transforms change nothing. They are no anchors, since that would slow down all that they own.
    pub(super) idle: Vec<AnyHandle>,
    /// How far the pointer has moved since the last step, in the window's units.
    pub pointer_lead: Vec2,
}

impl Anchors {
    /// `placed` gives an entry's handle if its component has a transform.
    pub(super) fn rebuild(
        &mut self,
        motion: &Motion,
        tree: &Tree,
        count: u32,
        placed: impl Fn(u32) -> Option<AnyHandle>,
    ) {
        let (mut tracks, dragged) = (motion.tracks.borrow_mut(), motion.dragged.borrow());
        tracks.resize(count as usize, Track::default());
        self.passed_down.resize(count as usize, NO_ANCHOR);
        self.all.clear();
        let mut add = |parent, outer| {
            self.all.push(Anchor { parent, outer, matrix: Affine2::IDENTITY, is_dragged: false });
            self.all.len() as u32 - 1
        };
        for entry in tree.top_down(count) {
            let mut anchor = tree.parent(entry).map_or(NO_ANCHOR, |parent| self.passed_down[parent as usize]);
            if dragged.iter().any(|&it| it.entry == entry && placed(entry) == Some(it)) {
                anchor = add(None, anchor);
            }
            tracks[entry as usize].anchor = anchor;
            let parent = tree.has_children(entry).then(|| placed(entry)).flatten();
            self.passed_down[entry as usize] = if parent.is_some() { add(parent, anchor) } else { anchor };
        }
    }

    pub(super) fn update(&mut self, drawn: impl Fn(AnyHandle) -> Option<Transform>) {
        for index in 0..self.all.len() {
            let Anchor { parent, outer, .. } = self.all[index];
            let (matrix, is_dragged) =
                self.all.get(outer as usize).map_or((Affine2::IDENTITY, false), |it| (it.matrix, it.is_dragged));
            self.all[index].matrix = parent.and_then(&drawn).map_or(matrix, |own| matrix * own.matrix());
            self.all[index].is_dragged = is_dragged || parent.is_none();
        }
    }

    #[inline]
    pub(super) fn to_world(&self, anchor: u32, point: Vec2) -> Vec2 {
        self.all.get(anchor as usize).map_or(point, |it| it.matrix.transform_point2(point))
    }

    /// Moves the canvas from `base` to where a component is drawn.
    #[inline]
    pub(super) fn place(&self, canvas: &mut Canvas, base: &CanvasState, anchor: u32, drawn: Transform) {
        if anchor == NO_ANCHOR && drawn.rotation == 0.0 && drawn.scale == Vec2::ONE && drawn.position.is_finite() {
            return canvas.shift_from(base, drawn.position);
        }
        match self.all.get(anchor as usize) {
            Some(it) => canvas.place_in(base, it.matrix * drawn.matrix(), self.pointer_lead * f32::from(it.is_dragged)),
            None => canvas.place_in(base, drawn.matrix(), Vec2::ZERO),
        }
    }
}

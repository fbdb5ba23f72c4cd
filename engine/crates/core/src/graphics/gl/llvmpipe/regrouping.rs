//! Each change of texture is dear, so quads that do not overlap change places to be beside others of their texture.

use crate::graphics::{
    gl::Needs,
    quad::{Extra, Quad, SLOTS, mode},
};
use glam::Vec2;

/// With no more changes of texture than this, a batch is left as it is.
const FEW_CHANGES: usize = 64;
/// The clip is cut into so many cells each way. Quads that touch the same cell keep their order.
const CELLS: usize = 128;

#[derive(Default)]
pub(in super::super) struct Regrouping {
    /// By cell: the latest turn of a quad that touches it. The slots take turns, round and round.
    turns: Vec<u32>,
    /// Each quad's turn and index.
    order: Vec<(u32, u32)>,
    quads: Vec<Quad>,
    extras: Vec<Extra>,
}

impl Regrouping {
    /// The same quads and extras, in an order that gives the same picture.
    pub fn of<'a>(&'a mut self, quads: &'a [Quad], needs: Needs<'a>) -> (&'a [Quad], &'a [Extra]) {
        let mut changes = quads.array_windows().filter(|[one, next]| mode::has_several_slots(one.mode | next.mode));
        // A change of clip is as dear, and regrouping would make more of those.
        let has_many_changes = mode::has_several_slots(needs.modes) && changes.nth(FEW_CHANGES).is_some();
        let ([clip], true) = (needs.clips, has_many_changes) else { return (quads, needs.extras) };
        let (corner, cells_per_pixel) =
            (clip.min.as_vec2(), CELLS as f32 / (clip.max - clip.min).as_vec2().max(Vec2::ONE));
        let cell_at =
            |point: Vec2| ((point - corner) * cells_per_pixel).to_array().map(|at| (at as usize).min(CELLS - 1));

        self.turns.clear();
        self.turns.resize(CELLS * CELLS, 0);
        self.order.clear();
        for (quad, index) in quads.iter().zip(0..) {
            let [[left, top], [right, bottom]] = quad.bounds().map(cell_at);
            let rows = (top..=bottom).map(|y| y * CELLS + left..y * CELLS + right.max(left) + 1);
            let mut turn = rows.clone().flat_map(|row| &self.turns[row]).copied().max().unwrap_or(0);
            if quad.mode & mode::TEXTURED != 0 {
                turn += (mode::slot(quad.mode) as u32).wrapping_sub(turn) % SLOTS as u32;
            }
            rows.for_each(|row| self.turns[row].fill(turn));
            self.order.push((turn, index));
        }
        self.order.sort_unstable();
        self.quads.clear();
        self.quads.extend(self.order.iter().map(|&(_, index)| quads[index as usize]));
        self.extras.clear();
        self.extras.extend(self.order.iter().map_while(|&(_, index)| needs.extras.get(index as usize)));
        (&self.quads, &self.extras)
    }
}

//! Draws several things as one picture, without a change of surface for each group.
//!
//! While a group is open, what waited before it is kept aside, and its own quads go into a [`Drawing`]. That gets a slot
//! in one of a few [pages](pages), and a quad that shows the slot joins the waiting ones. The pages are drawn only when
//! those are, so any number of groups share their draw calls.
//!
//! A drawing cannot hold a mesh or a game's own shader. A group with one of those goes [live](live).

mod drawing;
mod filters;
mod live;
mod pages;
mod picture;
mod sheet;
mod shelves;

pub(in crate::graphics) use drawing::Drawing;
pub(in crate::graphics) use filters::{blur_reach, grid_of_blur};
pub(in crate::graphics) use picture::Picture;

use super::Batch;
use crate::{
    Error, Result,
    graphics::{
        Shader,
        gl::{DrawState, Surface},
        target_pool::TargetPool,
        view::PixelRect,
    },
};
use live::Live;
use pages::Pages;
use sheet::Sheet;
use std::any::Any;

pub(crate) const MAX_GROUP_DEPTH: usize = 64;

/// What a batch has to tell its groups. A game that has none does not link what is behind it.
pub(super) trait Grouping: Any {
    /// The waiting quads are about to be drawn. True if they have gone into a drawing instead.
    fn take_waiting(&mut self, batch: &mut Batch) -> bool;

    /// Gives the innermost group a surface, for drawing anything inside the clip.
    fn expose(&mut self, batch: &mut Batch);

    /// Draws all that any group keeps, and all that waits around them.
    fn draw_all(&mut self, batch: &mut Batch);

    fn end_pass(&mut self, batch: &mut Batch);

    fn end_frame(&mut self);
}

#[derive(Default)]
pub(in crate::graphics) struct Groups {
    /// From the outermost in.
    open: Vec<Open>,
    /// How many groups have begun and have not been laid on what is around them. Their pictures must be kept.
    unfinished: usize,
    pages: Pages,
    /// Apart from that of the game's targets, which wipes what it hands out.
    pool: TargetPool,
    filters: Option<Shader>,
    #[expect(clippy::vec_box, reason = "a sheet is large, and changes hands for each group")]
    spare_sheets: Vec<Box<Sheet>>,
    spare_drawings: Vec<Drawing>,
}

struct Open {
    /// What waited when it was opened.
    outer: Box<Sheet>,
    drawing: Drawing,
    live: Option<Live>,
}

pub(crate) fn nested_too_deeply() -> Error {
    Error::invalid(format!("groups are nested more than {MAX_GROUP_DEPTH} deep; look for one that contains itself"))
}

impl Batch {
    /// While `work` runs, the batch draws as if there were no groups.
    pub fn with_groups<R>(&mut self, work: impl FnOnce(&mut Groups, &mut Self) -> R) -> R {
        let mut grouping = self.grouping.take().unwrap_or_else(|| Box::new(Groups::default()));
        let groups = (&mut *grouping as &mut dyn Any).downcast_mut().expect("nothing else does the grouping");
        let result = work(groups, self);
        self.grouping = Some(grouping);
        result
    }

    pub(super) fn tell_groups<R: Default>(&mut self, tell: impl FnOnce(&mut dyn Grouping, &mut Self) -> R) -> R {
        let Some(mut grouping) = self.grouping.take() else { return R::default() };
        let result = tell(&mut *grouping, self);
        self.grouping = Some(grouping);
        result
    }

    /// Pictures that are made from here on last until [`finish_group`](Self::finish_group).
    pub fn begin_group(&mut self) -> Result {
        self.with_groups(|groups, _| {
            if groups.unfinished == MAX_GROUP_DEPTH {
                return Err(nested_too_deeply());
            }
            groups.unfinished += 1;
            Ok(())
        })
    }

    pub fn finish_group(&mut self) {
        let holds_too_much = self.with_groups(|groups, _| {
            groups.unfinished -= 1;
            groups.pages.is_over_budget()
        });
        if holds_too_much {
            self.flush_for_surface();
            self.slots.clear();
            self.with_groups(Groups::release_pages);
        }
    }

    /// What follows goes into a drawing, until [`close_drawing`](Self::close_drawing) is given the number from here.
    pub fn open_drawing(&mut self, clip: PixelRect) -> usize {
        self.with_groups(|groups, batch| {
            let surface = batch.planes.ground().unwrap_or(&batch.state.surface).clone();
            let outer = groups.start_sheet(batch, DrawState { clip, ..DrawState::new(surface, batch.state.viewport) });
            let drawing = groups.new_drawing();
            groups.open.push(Open { outer, drawing, live: None });
            groups.open.len() - 1
        })
    }

    /// Of the innermost that is open, so far.
    pub fn bounds_of_drawing(&mut self) -> PixelRect {
        self.flush();
        self.with_groups(|groups, _| {
            let open = groups.open.last().expect("one was opened");
            open.live.as_ref().map_or(open.drawing.bounds, |live| live.used)
        })
    }

    pub fn close_drawing(&mut self, depth: usize) -> Result<Drawing> {
        self.flush();
        self.with_groups(|groups, batch| {
            // A panic that the game caught has left others open.
            groups.abandon_from(batch, depth + 1);
            let Open { outer, drawing, live } = groups.open.pop().expect("it was opened");
            groups.end_sheet(batch, outer);
            match live {
                Some(live) => groups.copy_of(batch, live, drawing),
                None => Ok(drawing),
            }
        })
    }
}

impl Groups {
    pub fn new_drawing(&mut self) -> Drawing {
        self.spare_drawings.pop().unwrap_or_default()
    }

    /// Keeps its memory for the next one.
    pub fn recycle(&mut self, mut drawing: Drawing) {
        drawing.clear();
        self.spare_drawings.push(drawing);
    }

    /// Empties the batch without drawing it, and gives what waited.
    fn start_sheet(&mut self, batch: &mut Batch, state: DrawState) -> Box<Sheet> {
        let mut sheet = self.spare_sheets.pop().unwrap_or_else(|| Box::new(Sheet::new()));
        sheet.start(state);
        sheet.swap_with(batch);
        sheet
    }

    fn end_sheet(&mut self, batch: &mut Batch, mut outer: Box<Sheet>) {
        outer.swap_with(batch);
        outer.let_go();
        self.spare_sheets.push(outer);
    }

    /// Draws on another surface, and leaves what waits as it is.
    fn draw_on(&mut self, batch: &mut Batch, surface: Surface, draw: impl FnOnce(&mut Batch)) {
        let whole = PixelRect::whole(surface.size());
        let outer = self.start_sheet(batch, DrawState::new(surface, whole));
        draw(batch);
        batch.flush();
        self.end_sheet(batch, outer);
    }

    fn abandon_from(&mut self, batch: &mut Batch, depth: usize) {
        while let Some(open) = (self.open.len() > depth).then(|| self.open.pop()).flatten() {
            self.end_sheet(batch, open.outer);
            self.unfinished -= 1;
        }
    }

    fn release_pages(&mut self, batch: &mut Batch) {
        self.draw_pages(batch);
        self.pages.release();
    }
}

impl Grouping for Groups {
    fn take_waiting(&mut self, batch: &mut Batch) -> bool {
        if let Some(open) = self.open.last_mut().filter(|open| open.live.is_none() && batch.effect.is_none()) {
            open.drawing.take_waiting(batch);
            return true;
        }
        self.draw_pages(batch);
        match self.open.len().checked_sub(1) {
            Some(innermost) => self.make_live(batch, innermost, batch.waiting_bounds()),
            None if self.unfinished == 0 => self.pages.start_over(),
            None => {}
        }
        false
    }

    fn expose(&mut self, batch: &mut Batch) {
        self.draw_pages(batch);
        if let Some(innermost) = self.open.len().checked_sub(1) {
            self.make_live(batch, innermost, batch.state.clip);
        }
    }

    fn draw_all(&mut self, batch: &mut Batch) {
        self.draw_pages(batch);
        // Each sheet belongs to the group before the one that keeps it, and the batch's own to the innermost.
        for keeper in 0..=self.open.len() {
            self.swap_outer_sheet(batch, keeper);
            if let Some(owner) = keeper.checked_sub(1)
                && !(batch.quads.is_empty() && self.open[owner].drawing.is_empty())
            {
                self.make_live(batch, owner, batch.waiting_bounds());
            }
            batch.finish_reading();
            self.swap_outer_sheet(batch, keeper);
        }
    }

    fn end_pass(&mut self, batch: &mut Batch) {
        self.abandon_from(batch, 0);
        self.unfinished = 0;
        self.release_pages(batch);
    }

    fn end_frame(&mut self) {
        self.pages.end_frame();
        self.pool.end_frame();
    }
}

impl Groups {
    fn swap_outer_sheet(&mut self, batch: &mut Batch, keeper: usize) {
        if let Some(open) = self.open.get_mut(keeper) {
            open.outer.swap_with(batch);
        }
    }
}

//! Keeps something that was made for the surroundings of each view, until the view leaves them.

use super::{Canvas, Rect};

/// One for each camera of a split screen.
const MAX_REGIONS: usize = 4;
/// A region reaches past its view on each side by this share of the view's shorter side.
const MARGIN: f32 = 0.25;
/// A view that has zoomed in gets a new region once the old one is this many times as large.
const MAX_EXCESS: f32 = 6.0;

/// What has been prepared for drawing one part of the world.
pub struct Region<T> {
    /// The part that it covers.
    pub area: Rect,
    /// What has been prepared.
    pub content: T,
    /// The last frame that drew it.
    frame: u64,
}

/// The regions that the views have needed lately.
pub struct Regions<T>(Vec<Region<T>>);

impl<T> Default for Regions<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Default> Regions<T> {
    /// A region that holds `view`, and whether its area is new, so that it has to be filled.
    pub fn around(&mut self, view: Rect, canvas: &Canvas) -> (&mut Region<T>, bool) {
        let (frame, regions) = (canvas.frame_number(), &mut self.0);
        let fits = |Region { area, .. }: &Region<T>| {
            let holds = area.top_left().cmple(view.top_left()) & area.bottom_right().cmpge(view.bottom_right());
            holds.all() && area.w * area.h <= MAX_EXCESS * view.w * view.h
        };
        // What the last frame did not draw belongs to a camera that has gone. Its memory serves one that has jumped.
        let is_abandoned = |region: &Region<T>| region.frame.abs_diff(frame) > 1;
        let fitting = regions.iter().position(fits);
        let outgrown = || {
            regions
                .iter()
                .position(|region| region.frame != frame && (region.area.overlaps(view) || region.area.w == 0.0))
        };
        let spare = || regions.iter().position(is_abandoned).or((regions.len() == MAX_REGIONS).then_some(0));
        let place = fitting.or_else(outgrown).or_else(spare).unwrap_or_else(|| {
            regions.push(Region { area: view, content: T::default(), frame });
            regions.len() - 1
        });
        regions[place].frame = frame;
        regions.swap(0, place);
        regions.retain(|region| !is_abandoned(region));
        if fitting.is_none() {
            regions[0].area = view.grown(view.size().min_element() * MARGIN);
        }
        (&mut regions[0], fitting.is_none())
    }

    /// Whether neither this frame nor the last has drawn any.
    pub fn are_abandoned(&self, canvas: &Canvas) -> bool {
        self.0.iter().all(|region| region.frame.abs_diff(canvas.frame_number()) > 1)
    }

    /// Keeps only their memory.
    pub fn forget(&mut self) {
        self.iter_mut().for_each(|region| region.area = Rect::default());
    }

    /// Each region, to change.
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Region<T>> {
        self.0.iter_mut()
    }
}

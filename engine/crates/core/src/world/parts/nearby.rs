//! Finds points near a place, while they move. Its answers never depend on what it was asked before.

use crate::world::components::AnyHandle;
use glam::Vec2;

const NONE: u32 = u32::MAX;
/// So few are quicker to go through than to split.
const LEAF: usize = 8;
/// A point that has moved further than this from where it was sorted is listed apart.
const MOST_DRIFT: f32 = 128.0;
/// Sorting costs about as much as looking at each point this many times.
const LOOKS_TO_A_SORT: usize = 24;

#[derive(Clone, Copy)]
struct Point {
    /// The default one, once it is gone.
    owner: AnyHandle,
    sorted_at: Vec2,
    now: Vec2,
}

/// A k-d tree of where the points were at some time, and after it those that have come or jumped since.
#[derive(Default)]
pub(crate) struct PointIndex {
    points: Vec<Point>,
    sorted: usize,
    /// By the owner's entry.
    places: Vec<u32>,
    /// How far any sorted point has moved along an axis.
    drift: f32,
    /// How many points have been looked at while the tree was out of date.
    looks: usize,
}

/// Is shown points, and says where it still wants some.
pub(crate) trait Search {
    fn look_at(&mut self, owner: AnyHandle, position: Vec2);
    /// The lowest and the highest coordinates that are of interest. They may narrow as it goes.
    fn bounds(&self) -> [Vec2; 2];
}

impl PointIndex {
    pub fn remove(&mut self, entry: u32) {
        let Some(place) = self.places.get_mut(entry as usize) else { return };
        if let Some(point) = self.points.get_mut(std::mem::replace(place, NONE) as usize) {
            point.owner = AnyHandle::default();
        }
    }

    pub fn set(&mut self, owner: AnyHandle, position: Vec2) {
        let place = self.places.get(owner.entry as usize).map_or(NONE, |&place| place) as usize;
        if let Some(point) = self.points.get_mut(place) {
            let drift = if place < self.sorted { (position - point.sorted_at).abs().max_element() } else { 0.0 };
            if drift <= MOST_DRIFT && position.is_finite() {
                point.owner = owner;
                point.now = position;
                self.drift = self.drift.max(drift);
                return;
            }
        }
        self.remove(owner.entry);
        if position.is_finite() {
            self.places.resize(self.places.len().max(owner.entry as usize + 1), NONE);
            self.places[owner.entry as usize] = self.points.len() as u32;
            self.points.push(Point { owner, sorted_at: position, now: position });
            // An index that nobody asks must not grow with each jump.
            self.looks += LOOKS_TO_A_SORT * usize::from(self.sorted > 0);
            if self.points.len() > 2 * self.places.len() + LEAF {
                self.sort();
            }
        }
    }

    /// `centre` is where the search would best begin.
    pub fn search(&mut self, centre: Vec2, search: &mut impl Search) {
        if self.looks > LOOKS_TO_A_SORT * self.points.len() {
            self.sort();
        }
        let (tree, rest) = self.points.split_at(self.sorted);
        // A little more than the drift, which was rounded.
        let looks = descend(tree, 0, centre, self.drift * 1.001, search);
        show(rest, search);
        self.looks += rest.len() + if self.drift > 0.0 { looks } else { 0 };
    }

    fn sort(&mut self) {
        self.points.retain(|point| point.owner != AnyHandle::default());
        for point in &mut self.points {
            point.sorted_at = point.now;
        }
        split(&mut self.points, 0);
        for (place, point) in self.points.iter().enumerate() {
            self.places[point.owner.entry as usize] = place as u32;
        }
        self.sorted = self.points.len();
        self.drift = 0.0;
        self.looks = 0;
    }
}

/// Puts the median along the axis in the middle, and does the same to each half along the other.
fn split(points: &mut [Point], axis: usize) {
    if points.len() > LEAF {
        let by_axis = |one: &Point, other: &Point| one.sorted_at[axis].total_cmp(&other.sorted_at[axis]);
        let (low, _, high) = points.select_nth_unstable_by(points.len() / 2, by_axis);
        split(low, 1 - axis);
        split(high, 1 - axis);
    }
}

fn show(points: &[Point], search: &mut impl Search) {
    for point in points.iter().filter(|point| point.owner.serial != 0) {
        search.look_at(point.owner, point.now);
    }
}

/// Gives how many points it looked at.
fn descend(points: &[Point], axis: usize, centre: Vec2, drift: f32, search: &mut impl Search) -> usize {
    if points.len() <= LEAF {
        show(points, search);
        return points.len();
    }
    let middle = points.len() / 2;
    let border = points[middle].sorted_at[axis];
    let mut looks = 1;
    show(&points[middle..=middle], search);
    let starts_low = centre[axis] < border;
    for is_low in [starts_low, !starts_low] {
        let [lowest, highest] = search.bounds();
        if is_low && lowest[axis] <= border + drift {
            looks += descend(&points[..middle], 1 - axis, centre, drift, search);
        } else if !is_low && highest[axis] >= border - drift {
            looks += descend(&points[middle + 1..], 1 - axis, centre, drift, search);
        }
    }
    looks
}

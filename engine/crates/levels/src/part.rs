//! The sets of levels that a `TileMap` can stand for.

use super::{data::Level, grid::Grid};
use engine::graphics::Rect;
use engine_kit::collision::SpatialHash;
use std::{collections::BTreeMap, ops::Range, sync::Arc};

/// Some levels, and the grid by which a game names their cells.
#[derive(Clone)]
pub(super) struct Part {
    pub all: Range<usize>,
    /// Those that are drawn and collide: all but the ones over or under another.
    pub shown: Arc<[usize]>,
    pub grid: Grid,
    pub bounds: Rect,
}

impl Part {
    /// `shown` must not be empty.
    fn new(levels: &[Arc<Level>], all: Range<usize>, shown: Vec<usize>) -> Self {
        let first = &levels[shown[0]];
        let bounds = shown.iter().map(|&level| levels[level].bounds).fold(first.bounds, Rect::union);
        let grid = if shown.len() == 1 { first.grid } else { first.grid.spread_over(bounds) };
        Self { all, shown: shown.into(), grid, bounds }
    }

    fn whole(levels: &[Arc<Level>], all: Range<usize>) -> Self {
        Self::new(levels, all.clone(), all.collect())
    }
}

/// The whole map, and its parts by name. `worlds` names runs of the levels, each in the order of their depths.
pub(super) fn divide(levels: &[Arc<Level>], worlds: &[(String, Range<usize>)]) -> (Part, BTreeMap<String, Part>) {
    let mut parts = BTreeMap::new();
    let mut shown = Vec::new();
    for (name, world) in worlds.iter().filter(|(_, world)| !world.is_empty()) {
        let floors = floors_of(levels, world.clone());
        let ground = ground_of(levels, &floors);
        shown.extend(&ground);
        parts.insert(name.clone(), Part::new(levels, world.clone(), ground));
        if floors.len() > 1 {
            let slash = if name.is_empty() { "" } else { "/" };
            for floor in floors {
                parts.insert(format!("{name}{slash}depth {}", levels[floor.start].depth), Part::whole(levels, floor));
            }
        }
    }
    for (index, level) in levels.iter().enumerate() {
        parts.insert(level.name.clone(), Part::whole(levels, index..index + 1));
    }
    parts.remove("");
    let all = 0..levels.len();
    let whole = if shown.is_empty() { Part::whole(levels, all) } else { Part::new(levels, all, shown) };
    (whole, parts)
}

/// The levels of each depth, those nearest to depth 0 first.
fn floors_of(levels: &[Arc<Level>], world: Range<usize>) -> Vec<Range<usize>> {
    let mut floors = Vec::new();
    let mut start = world.start;
    for floor in levels[world].chunk_by(|one, other| one.depth == other.depth) {
        floors.push(start..start + floor.len());
        start += floor.len();
    }
    floors.sort_by_key(|floor| levels[floor.start].depth.unsigned_abs());
    floors
}

/// The first floor, and those levels of the others that have a place to themselves.
fn ground_of(levels: &[Arc<Level>], floors: &[Range<usize>]) -> Vec<usize> {
    let mut ground = Vec::new();
    let mut sides = Vec::from_iter(floors[0].clone().map(|level| levels[level].bounds.size().max_element()));
    sides.sort_unstable_by(f32::total_cmp);
    let mut taken = SpatialHash::new(2.0 * sides[sides.len() / 2].max(1.0));
    for floor in floors {
        let free = Vec::from_iter(floor.clone().filter(|&level| taken.query(levels[level].bounds).next().is_none()));
        for level in free {
            taken.insert(levels[level].bounds, ());
            ground.push(level);
        }
    }
    ground.sort_unstable();
    ground
}

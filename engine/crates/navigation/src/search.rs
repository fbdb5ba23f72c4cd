//! A* and Dijkstra's search, which differ only in their guess. Costs are integers, so every machine finds the same way.

use super::NavGrid;
use glam::{IVec2, ivec2};
use std::{cmp::Reverse, collections::BinaryHeap};

/// Opposite directions lie four apart.
pub(super) const DIRECTIONS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(-1, -1), ivec2(1, -1)];
/// A step costs this times the sum of its two cells' costs.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;

const UNREACHED: u8 = 0;
const GOAL: u8 = 9;
/// So many cells in a row get room for their notes together.
const STRETCH: usize = 64;

/// For each cell, which way leads to the goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Signposts(Vec<u8>);

impl Signposts {
    /// Zero at the goal.
    #[inline]
    pub fn at(&self, grid: &NavGrid, cell: IVec2) -> Option<IVec2> {
        step_of(*self.0.get(grid.index_of(cell)?)?)
    }

    /// Over all that can reach the goal.
    pub fn toward(goal: IVec2, grid: &NavGrid) -> Self {
        if grid.cost(goal).is_none() {
            return Self::default();
        }
        let mut notes = AllCells { posts: vec![UNREACHED; grid.costs.len()], spent: vec![0; grid.costs.len()] };
        spread(goal, None, grid, &mut notes);
        Self(notes.posts)
    }
}

/// The cells from the start to the goal.
pub(super) fn cheapest_cells(start: IVec2, goal: IVec2, grid: &NavGrid) -> Option<Vec<IVec2>> {
    let mut notes = ReachedCells::new(grid.costs.len());
    spread(goal, Some(start), grid, &mut notes);
    let (mut cells, mut cell) = (vec![start], start);
    loop {
        match step_of(notes.get(grid.index_of(cell)?).0)? {
            IVec2::ZERO => return Some(cells),
            step => cell += step,
        }
        cells.push(cell);
    }
}

#[inline]
fn step_of(post: u8) -> Option<IVec2> {
    match post {
        UNREACHED => None,
        GOAL => Some(IVec2::ZERO),
        direction => Some(DIRECTIONS[usize::from(direction - 1)]),
    }
}

/// By the index of a cell: its signpost, and what the way from there costs.
trait Notes {
    fn get(&self, index: usize) -> (u8, u64);
    fn set(&mut self, index: usize, note: (u8, u64));
}

struct AllCells {
    posts: Vec<u8>,
    spent: Vec<u64>,
}

impl Notes for AllCells {
    fn get(&self, index: usize) -> (u8, u64) {
        (self.posts[index], self.spent[index])
    }

    fn set(&mut self, index: usize, note: (u8, u64)) {
        (self.posts[index], self.spent[index]) = note;
    }
}

/// It has room only for the stretches of cells that a search reaches, so a short one costs little on a large grid.
struct ReachedCells {
    /// By stretch: its place in `notes`. The first place there is for all that have not been reached.
    places: Vec<u32>,
    notes: Vec<[(u8, u64); STRETCH]>,
}

impl ReachedCells {
    fn new(cells: usize) -> Self {
        Self { places: vec![0; cells.div_ceil(STRETCH)], notes: vec![[(UNREACHED, 0); STRETCH]] }
    }
}

impl Notes for ReachedCells {
    fn get(&self, index: usize) -> (u8, u64) {
        self.notes[self.places[index / STRETCH] as usize][index % STRETCH]
    }

    fn set(&mut self, index: usize, note: (u8, u64)) {
        let place = &mut self.places[index / STRETCH];
        if *place == 0 {
            *place = self.notes.len() as u32;
            self.notes.push(self.notes[0]);
        }
        self.notes[*place as usize][index % STRETCH] = note;
    }
}

/// Spreads from the goal until it reaches `start`, or over all that it can reach. No step cuts a corner.
fn spread(goal: IVec2, start: Option<IVec2>, grid: &NavGrid, notes: &mut impl Notes) {
    let Some(first) = grid.index_of(goal).filter(|_| grid.cost(goal).is_some()) else { return };
    let guess = |cell: IVec2| {
        let away = start.map_or(IVec2::ZERO, |start| (start - cell).abs()).as_uvec2();
        2 * (u64::from(away.max_element()) * STRAIGHT + u64::from(away.min_element()) * (DIAGONAL - STRAIGHT))
    };
    notes.set(first, (GOAL, 0));
    // Of two that promise the same, the one that has come further goes first.
    let mut open = BinaryHeap::from([(Reverse(guess(goal)), 0, first)]);
    while let Some((_, so_far, index)) = open.pop() {
        let cell = grid.cell_of_index(index);
        if Some(cell) == start {
            break;
        }
        if so_far > notes.get(index).1 {
            continue;
        }
        for (direction, step) in (0..).zip(DIRECTIONS) {
            let (Some(next), Some(cost)) = (grid.index_of(cell + step), grid.cost(cell + step)) else { continue };
            let is_diagonal = step.x != 0 && step.y != 0;
            if is_diagonal && [step.with_x(0), step.with_y(0)].iter().any(|side| grid.cost(cell + side).is_none()) {
                continue;
            }
            let length = if is_diagonal { DIAGONAL } else { STRAIGHT };
            let total = so_far + length * (u64::from(grid.costs[index]) + u64::from(cost));
            let (post, spent) = notes.get(next);
            if post == UNREACHED || total < spent {
                notes.set(next, ((direction + 4) % 8 + 1, total));
                open.push((Reverse(total + guess(cell + step)), total, next));
            }
        }
    }
}

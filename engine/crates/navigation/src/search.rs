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

/// For each cell, which way leads to the goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Signposts(Vec<u8>);

impl Signposts {
    /// Zero at the goal.
    #[inline]
    pub fn at(&self, grid: &NavGrid, cell: IVec2) -> Option<IVec2> {
        match *self.0.get(grid.index_of(cell)?)? {
            UNREACHED => None,
            GOAL => Some(IVec2::ZERO),
            direction => Some(DIRECTIONS[usize::from(direction - 1)]),
        }
    }

    /// Spreads from the goal until it reaches `start`, or over all that it can reach. No step cuts a corner.
    pub fn toward(goal: IVec2, start: Option<IVec2>, grid: &NavGrid) -> Self {
        let Some(first) = grid.index_of(goal).filter(|_| grid.cost(goal).is_some()) else { return Self::default() };
        let guess = |cell: IVec2| {
            let away = start.map_or(IVec2::ZERO, |start| (start - cell).abs()).as_uvec2();
            2 * (u64::from(away.max_element()) * STRAIGHT + u64::from(away.min_element()) * (DIAGONAL - STRAIGHT))
        };
        // Both start as zeros, so a short search on a large grid touches little memory.
        let (mut posts, mut spent) = (vec![UNREACHED; grid.costs.len()], vec![0_u64; grid.costs.len()]);
        posts[first] = GOAL;
        // Of two that promise the same, the one that has come further goes first.
        let mut open = BinaryHeap::from([(Reverse(guess(goal)), 0, first)]);
        while let Some((_, so_far, index)) = open.pop() {
            let cell = grid.cell_of_index(index);
            if Some(cell) == start {
                break;
            }
            if so_far > spent[index] {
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
                if posts[next] == UNREACHED || total < spent[next] {
                    (posts[next], spent[next]) = ((direction + 4) % 8 + 1, total);
                    open.push((Reverse(total + guess(cell + step)), total, next));
                }
            }
        }
        Self(posts)
    }
}

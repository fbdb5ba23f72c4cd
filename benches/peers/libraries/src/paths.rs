//! A path on a grid where a fifth of the cells are walls.

use crate::beside;
use engine::{navigation::NavGrid, prelude::*};

const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

pub fn time() {
    for (side, distance) in [(40, 30), (1000, 5), (1000, 400)] {
        let (mut grid, random) =
            (NavGrid::new(Rect::new(0.0, 0.0, side as f32, side as f32), 1.0).unwrap(), Random::with_seed(2));
        let (start, goal) = (IVec2::splat(4), IVec2::new(4 + distance, 4 + distance / 2));
        for cell in (0..side * side).map(|at| IVec2::new(at % side, at / side)) {
            let is_by_an_end = cell.distance_squared(start).min(cell.distance_squared(goal)) <= 4;
            grid.set_cost(cell, (is_by_an_end || random.unit() > 0.2).then_some(1));
        }
        let neighbours = |&cell: &IVec2| {
            let is_open = |x, y| grid.cost(cell + IVec2::new(x, y)).is_some();
            let open = STEPS.map(|(x, y)| (is_open(x, y) && is_open(x, 0) && is_open(0, y)).then_some((x, y)));
            open.into_iter().flatten().map(move |(x, y)| (cell + IVec2::new(x, y), if x * y == 0 { 10 } else { 14 }))
        };
        let estimate = |&cell: &IVec2| 10 * (cell - goal).abs().max_element() + 4 * (cell - goal).abs().min_element();
        let theirs = || pathfinding::prelude::astar(&start, neighbours, estimate, |&cell| cell == goal).unwrap();
        let ours = || grid.find_path(grid.cell_center(start), grid.cell_center(goal)).unwrap();
        beside(&format!("a path of {distance} cells on a grid of {side} a side"), "pathfinding", theirs, ours);
    }
}

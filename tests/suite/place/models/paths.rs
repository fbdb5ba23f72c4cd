use super::super::*;
use engine::navigation::*;

const CELL: f32 = 16.0;

struct Maze {
    grid: NavGrid,
    open: Vec<IVec2>,
}

fn maze(random: &Random, costs: &[u8]) -> Maze {
    let mut grid = NavGrid::new(Rect::new(-200.0, 3000.0, 64.0 * CELL, 48.0 * CELL), CELL).unwrap();
    let density = random.range(0.03..0.33);
    let mut open = Vec::new();
    for cell in (0..64 * 48).map(|index| ivec2(index % 64, index / 64)) {
        if random.chance(density) {
            grid.set_cost(cell, None);
        } else {
            grid.set_cost(cell, random.pick(costs).copied());
            open.push(cell);
        }
    }
    Maze { grid, open }
}

impl Maze {
    fn anywhere(&self, random: &Random) -> Vec2 {
        let middle = self.grid.cell_center(*random.pick(&self.open).unwrap());
        random.point_in(Rect::from_center(middle, Vec2::splat(CELL - 0.01)))
    }

    /// The radius of the largest circle that fits at a point, and half the side of the largest square.
    fn room(&self, point: Vec2) -> Vec2 {
        let mut room = Vec2::splat(CELL / 2.0);
        for cell in (0..9).map(|index| self.grid.cell_at(point) + ivec2(index % 3, index / 3) - 1) {
            if self.grid.cost(cell).is_none() {
                let gap = ((point - self.grid.cell_center(cell)).abs() - CELL / 2.0).max(Vec2::ZERO);
                room = room.min(vec2(gap.length(), gap.max_element()));
            }
        }
        room
    }

    /// What the way from a cell to each other costs, by improving every cell until none improves.
    fn costs_from(&self, start: IVec2) -> impl Fn(IVec2) -> f32 {
        let index = |cell: IVec2| (cell.y * 64 + cell.x) as usize;
        let mut best = vec![f32::INFINITY; 64 * 48];
        best[index(start)] = 0.0;
        let mut improved = std::collections::VecDeque::from([start]);
        while let Some(cell) = improved.pop_front() {
            for step in (0..9).map(|index| ivec2(index % 3, index / 3) - 1) {
                let costs = [IVec2::ZERO, step, step.with_x(0), step.with_y(0)].map(|it| self.grid.cost(cell + it));
                let [Some(here), Some(there), Some(_), Some(_)] = costs else { continue };
                let total = best[index(cell)] + step.as_vec2().length() * CELL * f32::from(here + there) / 2.0;
                if total < best[index(cell + step)] - 0.01 {
                    best[index(cell + step)] = total;
                    improved.push_back(cell + step);
                }
            }
        }
        move |cell| best[index(cell)]
    }
}

#[test]
fn a_walker_that_fits_at_both_ends_never_touches_a_wall() {
    let mut walked = 0;
    for seed in 0..20 {
        let random = Random::with_seed(seed);
        let maze = maze(&random, if seed % 2 == 0 { &[1] } else { &[1, 1, 1, 4] });
        for trip in 0..12 {
            let from = maze.anywhere(&random);
            let nearby = from + random.direction() * random.range(0.0..40.0);
            let to = if trip % 2 == 0 { nearby } else { maze.anywhere(&random) };
            let Some(mut path) = maze.grid.find_path(from, to) else { continue };
            let size = maze.room(from).min(maze.room(to));
            let mut walker = from;
            while !path.is_finished() {
                walker = path.advance(walker, 1.0);
                let is_near_an_end = walker.distance(from).min(walker.distance(to)) < 3.0 * CELL;
                let needed = if is_near_an_end { size } else { Vec2::splat(CELL / 2.0) };
                assert!(maze.room(walker).cmpge(needed - 0.05).all(), "{seed}: at {walker}, from {from} to {to}");
                assert!(!random.chance(0.05) || path.is_clear(&maze.grid, walker), "{seed}: at {walker}");
            }
            assert_eq!(walker, to);
            walked += 1;
        }
    }
    assert!(walked > 150, "{walked}");
}

#[test]
fn a_path_exists_when_a_search_finds_one_and_is_no_dearer() {
    for seed in 0..8 {
        let random = Random::with_seed(seed);
        let maze = maze(&random, &[1, 1, 1, 1, 1, 3, 9]);
        let start = *random.pick(&maze.open).unwrap();
        let cost_to = maze.costs_from(start);
        for _ in 0..8 {
            let goal = *random.pick(&maze.open).unwrap();
            let mut walker = maze.grid.cell_center(start);
            let path = maze.grid.find_path(walker, maze.grid.cell_center(goal));
            assert_eq!(path.is_some(), cost_to(goal).is_finite(), "{seed}: {goal}");
            let Some(mut path) = path else { continue };
            let mut cost = 0.0;
            while !path.is_finished() {
                walker = path.advance(walker, 0.3);
                cost += 0.3 * f32::from(maze.grid.cost(maze.grid.cell_at(walker)).unwrap());
            }
            assert!(cost <= cost_to(goal) * 1.02 + 3.0, "{seed}: {cost} where {} is enough", cost_to(goal));
        }
    }
}

#[test]
fn a_walker_that_searches_again_in_each_step_arrives() {
    for seed in 0..60 {
        let random = Random::with_seed(seed);
        let maze = maze(&random, &[1]);
        let mut walker = maze.anywhere(&random);
        let goal = walker + random.direction() * random.range(0.0..70.0);
        if maze.grid.find_path(walker, goal).is_none_or(|path| path.points().len() > 8) {
            continue;
        }
        for _ in 0..400 {
            if walker != goal {
                walker = maze.grid.find_path(walker, goal).unwrap().advance(walker, 2.0);
            }
        }
        assert_eq!(walker, goal, "{seed}");
    }
}

#[test]
fn a_round_follower_of_a_field_keeps_off_the_walls() {
    for seed in 0..10 {
        let random = Random::with_seed(seed);
        let maze = maze(&random, &[1, 1, 1, 4]);
        let [start, goal] = [(); 2].map(|()| maze.grid.cell_center(*random.pick(&maze.open).unwrap()));
        let mut field = FlowField::new();
        field.set_goal(&maze.grid, goal);
        let mut follower = start;
        for _ in 0..4000 {
            follower += field.direction(follower) * 0.5;
            assert!(maze.room(follower).x > 7.0, "{seed}: {follower}");
        }
        assert_eq!(follower.distance(goal) < 1.0, field.reaches(start), "{seed}");
    }
}

#[test]
fn a_new_wall_that_the_walker_would_graze_blocks_its_path() {
    let mut grid = NavGrid::new(Rect::new(0.0, 0.0, 320.0, 160.0), CELL).unwrap();
    let from = vec2(24.0, 44.0);
    let path = grid.find_path(from, vec2(300.0, 44.0)).unwrap();
    grid.set_cost(ivec2(9, 1), None);
    assert!(path.is_clear(&grid, from));
    grid.set_cost(ivec2(9, 3), None);
    assert!(!path.is_clear(&grid, from));
}

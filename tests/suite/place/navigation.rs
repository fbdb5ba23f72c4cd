use super::*;
use engine::navigation::*;

/// `#` is a wall, and a digit is a cost. Cells are 10 wide.
fn grid(rows: &[&str]) -> NavGrid {
    let mut grid =
        NavGrid::new(Rect::new(0.0, 0.0, rows[0].len() as f32 * 10.0, rows.len() as f32 * 10.0), 10.0).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, cell) in (0..).zip(row.chars()) {
            grid.set_cost(ivec2(x, y), (cell != '#').then(|| cell.to_digit(10).unwrap_or(1) as u8));
        }
    }
    grid
}

#[test]
fn a_path_is_straight_where_it_can_be_and_goes_round_what_is_dear() {
    let (from, to) = (vec2(2.0, 3.0), vec2(68.0, 27.0));
    assert_eq!(grid(&["......."; 3]).find_path(from, to).unwrap().points(), [to]);
    assert_eq!(grid(&["."]).find_path(from, from * 2.0).unwrap().points(), [from * 2.0]);
    let crosses = |mud: &str| {
        let path = grid(&[&format!("..{mud}.."), "..#..", "..#..", "....."]).find_path(vec2(5.0, 5.0), vec2(45.0, 5.0));
        path.unwrap().points().iter().all(|point| point.y < 10.0)
    };
    assert_eq!(["2", "9"].map(crosses), [true, false]);
}

#[test]
fn a_goal_that_cannot_be_reached_gives_no_path_and_no_direction() {
    let (grid, mut field, from) = (grid(&["..#.", ".#..", "#..."]), FlowField::default(), vec2(5.0, 5.0));
    assert_eq!(field.direction(from), Vec2::ZERO);
    for goal in [vec2(35.0, 25.0), vec2(15.0, 15.0), vec2(-1.0, 5.0), Vec2::NAN, Vec2::INFINITY, Vec2::MIN] {
        assert_eq!((grid.find_path(from, goal), grid.find_path(goal, from)), (None, None), "{goal}");
        field.set_goal(&grid, goal);
        assert_eq!((field.direction(from), field.reaches(from), grid.is_clear(from, goal)), (Vec2::ZERO, false, false));
        assert!(field.direction(goal).is_finite() && grid.cost(grid.cell_at(grid.slide(from, goal - from))).is_some());
    }
    for (side, cell) in [(0.0, 1.0), (9.0, 0.0), (f32::NAN, 1.0), (1e5, 1.0), (5000.0, 1.0), (9.0, -1.0), (-9.0, -1.0)]
    {
        assert_mentions(NavGrid::new(Rect::new(0.0, 0.0, side, side), cell).unwrap_err(), &["16,777,216"]);
    }
}

#[test]
fn paths_and_fields_agree_with_a_flood_and_never_touch_a_wall() {
    for seed in 0..150 {
        let random = Random::with_seed(seed);
        let rows = [(); 12].map(|()| {
            String::from_iter([(); 12].map(|()| *random.pick(&['#', '#', '.', '.', '.', '.', '.', '3']).unwrap()))
        });
        let mut grid = grid(&rows.each_ref().map(String::as_str));
        let [from, to] = [(); 2].map(|()| ivec2(random.range(0..12), random.range(0..12)));
        [from, to].into_iter().for_each(|cell| grid.set_cost(cell, Some(1)));
        let (mut flooded, mut next) = (vec![from], 0);
        while let Some(&cell) = flooded.get(next) {
            let open =
                IVec2::AXES.into_iter().flat_map(|it| [cell + it, cell - it]).filter(|it| grid.cost(*it).is_some());
            flooded.extend(Vec::from_iter(open.filter(|it| !flooded.contains(it))));
            next += 1;
        }
        let (start, goal, mut field) = (grid.cell_center(from), grid.cell_center(to), FlowField::default());
        field.set_goal(&grid, goal);
        let path = grid.find_path(start, goal);
        assert_eq!([path.is_some(), field.reaches(start)], [flooded.contains(&to); 2], "{seed}");
        let Some(mut path) = path else { continue };
        let (mut walker, mut follower) = (start, start);
        for _ in 0..900 {
            walker = path.advance(walker, 0.7);
            follower += field.direction(follower) * 0.7;
            let corners = [vec2(4.7, 4.7), vec2(-4.7, 4.7)].into_iter().flat_map(|it| [walker + it, walker - it]);
            assert!(
                corners.chain([follower]).all(|it| grid.cost(grid.cell_at(it)).is_some()),
                "{seed}: {walker} {follower}"
            );
        }
        assert!(path.is_finished() && walker == goal && follower.distance(goal) < 1.0, "{seed}");

        let [from, to] = [start, goal].map(|it| it + random.direction() * 4.9);
        assert!(grid.find_path(from, to).unwrap().is_clear(&grid, from), "{seed}");
    }
}

#[test]
fn a_change_to_the_grid_blocks_a_path_and_turns_a_field() {
    let (mut grid, mut field) = (grid(&["...", ".#.", "..."]), FlowField::default());
    let (from, to) = (vec2(5.0, 5.0), vec2(25.0, 5.0));
    let path = grid.find_path(from, to).unwrap();
    field.set_goal(&grid, to);
    assert_eq!((path.is_clear(&grid, from), field.direction(from)), (true, Vec2::X));
    grid.fill(Rect::new(9.0, -99.0, 12.0, 108.0), None);
    field.set_goal(&grid, to);
    assert_eq!((path.is_clear(&grid, from), field.direction(from)), (false, Vec2::Y));
    assert_close(grid.slide(from, vec2(20.0, 3.0)), vec2(9.8, 8.0), 0.2);
}

#[test]
fn a_margin_closes_gaps_that_are_too_narrow() {
    let passes = |wall: &str| {
        let grid = grid(&[".......", ".......", ".......", wall, ".......", ".......", "......."]).with_margin();
        grid.find_path(vec2(15.0, 15.0), vec2(15.0, 55.0)).is_some()
    };
    assert_eq!(["###...#", "####..#"].map(passes), [true, false]);
}

#[component]
pub struct Rat(#[transform] pub Transform);

#[hooks]
impl Rat {
    fn update(&mut self, crowd: &mut Crowd, this: &This) {
        self.0.position += crowd.separation(this.handle(), self.0.position, 4.0) * 2.0;
    }
}

#[test]
fn a_crowd_that_starts_on_one_spot_spreads_until_none_overlap() {
    let mut test = setup(Empty).without_drawing().start();
    let rats = [(); 60].map(|()| test.cx().add_component(Rat(vec2(-3.0, 1000.0).into())));
    let loner = test.cx().add_component(Rat(vec2(200.0, 0.0).into()));
    test.cx().add_component(Rat(Vec2::NAN.into()));
    let cx = test.steps(300).cx();
    let places = rats.map(|rat| cx.transform(rat).unwrap().position);
    let nearest =
        (1..60).flat_map(|one| (0..one).map(move |other| places[one].distance(places[other]))).fold(f32::MAX, f32::min);
    assert!(nearest > 7.5 && places.iter().all(|it| it.distance(vec2(-3.0, 1000.0)) < 70.0), "{nearest}");
    assert_eq!(cx.transform(loner).unwrap().position, vec2(200.0, 0.0));
}

#[test]
fn a_point_slides_up_to_a_wall_at_any_speed_and_never_through_one_that_it_is_in() {
    let walls = grid(&["......#......"; 9]);
    for speed in [1.0, 12.0, 61.0, 1e6] {
        let push = |grid: &NavGrid, x| (0..60).fold(vec2(x, 45.0), |at, _| grid.slide(at, Vec2::X * speed));
        assert_close(push(&walls, 25.0), vec2(59.8, 45.0), 0.2);
        assert_close(push(&walls, 61.0), vec2(61.0, 45.0), 0.01);
        assert_close(push(&walls.with_margin(), 53.0), vec2(53.0, 45.0), 0.01);
        assert!(push(&walls, 69.0).x > 120.0);
    }
}

#[test]
fn a_large_walker_can_start_and_end_in_the_margin_but_not_in_a_wall() {
    let mut rows = ["......#......"; 9];
    rows[5..].fill(".............");
    let wide = grid(&rows).with_margin();
    let (mut walker, goal) = (vec2(52.0, 25.0), vec2(78.0, 25.0));
    let mut path = wide.find_path(walker, goal).unwrap();
    while !path.is_finished() {
        assert!(path.is_clear(&wide, walker), "{walker}");
        walker = path.advance(walker, 1.0);
        assert!(!Rect::from_center(walker, Vec2::splat(15.9)).overlaps(Rect::new(60.0, 0.0, 10.0, 50.0)), "{walker}");
    }
    assert_eq!((walker, wide.find_path(walker, vec2(65.0, 25.0))), (goal, None));

    let mut field = FlowField::new();
    field.set_goal(&wide, goal);
    let chaser = (0..300).fold(vec2(25.0, 25.0), |at, _| wide.slide(at, field.direction(at)));
    assert_close(chaser, vec2(80.0, 25.0), 1.0);
}

#[component(game = Yard)]
struct Passer {
    at: Vec2,
    goal: Vec2,
}

#[hooks]
impl Passer {
    fn update(&mut self, crowd: &mut Crowd, this: &This) {
        let heading = (self.goal - self.at).clamp_length_max(1.0) + 2.0 * crowd.separation(this.handle(), self.at, 6.0);
        self.at += heading.clamp_length_max(1.0);
    }
}

#[test]
fn two_that_meet_head_on_pass_each_other() {
    for way in [vec2(100.0, 0.0), vec2(0.0, 100.0), vec2(70.0, -70.0), vec2(90.0, 30.0)] {
        let mut test = yard(0.0);
        for goal in [way, -way] {
            test.cx().add_component(Passer { at: -goal, goal });
        }
        assert!(test.steps(400).cx().components::<Passer>().all(|it| it.at.distance(it.goal) < 1.0), "{way}");
    }
}

use super::*;

/// Each has its feet at its origin.
fn figures() -> [Shape; 3] {
    let tall = [Shape::rect, Shape::capsule].map(|shape| shape(vec2(10.0, 20.0)).with_offset(vec2(0.0, -10.0)));
    let [rect, capsule] = tall;
    [rect, capsule, Shape::circle(6.0).with_offset(vec2(0.0, -6.0))]
}

struct Walk {
    test: TestGame<Yard>,
    hero: Handle<Thing>,
}

impl Walk {
    fn from(x: f32, y: f32, figure: Shape) -> Self {
        let test = yard(900.0);
        Self { hero: test.put(x, y - 0.1, Body::character(figure)), test }
    }

    fn over(figure: Shape, ground: &[(f32, f32)]) -> Self {
        let mut walk = Self::from(0.0, 0.0, figure);
        let corners =
            ground.iter().copied().map(Vec2::from).chain([vec2(900.0, 300.0), vec2(-100.0, 300.0), vec2(-100.0, 0.0)]);
        walk.test.put(0.0, 0.0, Body::fixed(Shape::outlines(vec![corners.collect()])));
        walk.go(0.0, 5);
        walk
    }

    /// Gives the number of steps in which it was off the ground.
    fn go(&mut self, speed: f32, steps: u32) -> usize {
        let step = |_: &u32| {
            self.test.thing(self.hero).body.velocity.x = speed;
            self.test.step().thing(self.hero).body.ground().is_none()
        };
        (0..steps).filter(step).count()
    }

    fn at(&self) -> Vec2 {
        self.test.at(self.hero)
    }

    fn body(&self, change: impl FnOnce(&mut Body)) {
        change(&mut self.test.thing(self.hero).body);
    }
}

#[test]
fn it_keeps_its_speed_and_its_footing_over_hills_and_does_not_slide() {
    for figure in figures() {
        let mut walk = Walk::over(figure, &[(30.0, 0.0), (70.0, -40.0), (90.0, -40.0), (150.0, 0.0), (900.0, 0.0)]);
        assert_eq!(walk.go(120.0, 25), 0);
        let on_the_slope = walk.at();
        assert_eq!(walk.go(0.0, 60), 0);
        assert_close(walk.at(), on_the_slope, 0.1);
        assert_eq!(walk.go(120.0, 75), 0);
        assert_close(walk.at(), vec2(200.0, 0.0), 0.6);
    }
}

#[test]
fn a_steep_slope_is_a_wall_and_it_slides_down_one() {
    for figure in figures() {
        let mut walk = Walk::over(figure, &[(30.0, 0.0), (70.0, -80.0), (900.0, -80.0)]);
        walk.go(120.0, 60);
        assert!(walk.at().x < 28.0 && walk.at().y > -0.5, "{}", walk.at());
        walk.body(|body| assert!(body.wall().unwrap().x < -0.8 && body.velocity.length() < 1e-3, "{body:?}"));
        walk.test.cx().set_transform(walk.hero, vec2(50.0, -70.0).into());
        walk.go(0.0, 90);
        assert!(walk.at().y > -0.5, "{}", walk.at());
    }
}

#[test]
fn it_climbs_and_descends_low_steps_at_any_speed_but_not_high_ones() {
    let stairs = [(20.0, 0.0), (20.0, -4.0), (40.0, -4.0), (40.0, -8.0), (60.0, -8.0), (60.0, -13.0), (900.0, -13.0)];
    for (figure, speed) in figures().into_iter().flat_map(|it| [15.0, 60.0, 300.0].map(|speed| (it.clone(), speed))) {
        let (mut walk, steps) = (Walk::over(figure.clone(), &stairs), (4800.0 / speed) as u32);
        assert_eq!(walk.go(speed, steps), 0, "{figure:?} at {speed}");
        assert_close(walk.at(), vec2(54.5, -8.0), 0.7);
        assert_eq!(walk.go(-speed, steps), 0, "{figure:?} at {speed}");
        assert_close(walk.at(), vec2(-25.5, 0.0), 1.0);
    }
}

#[test]
fn it_jumps_through_a_one_way_platform_lands_on_it_and_drops_off() {
    let plank = [vec2(-30.0, -2.0), vec2(30.0, -2.0), vec2(30.0, 14.0), vec2(-30.0, 14.0)];
    for (figure, plank) in figures().into_iter().zip([
        Shape::outlines(vec![plank.into()]),
        Shape::polygon(plank),
        Shape::polyline(plank[..2].to_vec()),
    ]) {
        let mut walk = Walk::over(figure, &[(900.0, 0.0)]);
        let platform = walk.test.put(0.0, -38.0, Body::fixed(plank).one_way());
        walk.test.wall(-30.0, -90.0, 60.0, 10.0);
        walk.body(|body| body.velocity.y = -600.0);
        assert!(walk.go(0.0, 40) < 25, "the ceiling ends the jump");
        assert_close(walk.at(), vec2(0.0, -40.0), 0.1);
        walk.body(|body| assert_eq!(body.ground(), Some(platform.into())));
        for _ in 0..2 {
            walk.body(Body::drop_through);
            walk.go(0.0, 40);
            assert_close(walk.at(), Vec2::ZERO, 0.1);
        }
    }
}

#[test]
fn it_rides_a_moving_platform_with_no_lag() {
    for (figure, is_one_way) in figures().into_iter().flat_map(|it| [(it.clone(), false), (it, true)]) {
        let mut walk = Walk::from(0.0, -20.0, figure);
        let mut body = Body::kinematic(Shape::rect(vec2(60.0, 4.0))).with_velocity(vec2(0.0, -90.0));
        body.is_one_way = is_one_way;
        let platform = walk.test.put(0.0, 2.0, body);
        walk.go(0.0, 20);
        for velocity in [vec2(80.0, -90.0), vec2(-200.0, 0.0), vec2(30.0, 400.0), vec2(0.0, -300.0)] {
            walk.test.thing(platform).body.velocity = velocity;
            for _ in 0..10 {
                assert_eq!(walk.go(0.0, 1), 0, "{velocity}");
                assert_close(walk.at() - walk.test.at(platform), vec2(0.0, -2.0), 0.15);
            }
        }
    }
}

#[test]
fn it_pushes_a_light_crate_but_not_a_heavy_one() {
    for (figure, mass) in figures().into_iter().flat_map(|it| [(it.clone(), 1.0), (it, 500.0)]) {
        let mut walk = Walk::over(figure, &[(900.0, 0.0)]);
        let cargo = walk.test.put(30.0, -8.0, Body::dynamic(Shape::rect(vec2(24.0, 16.0))).with_mass(mass));
        walk.go(60.0, 120);
        let (moved, gap) = (walk.test.at(cargo).x - 30.0, walk.test.at(cargo).x - walk.at().x);
        assert!(if mass == 1.0 { moved > 70.0 } else { moved < 1.0 }, "{moved}");
        assert!((16.5..19.5).contains(&gap), "{gap}");
    }
}

#[test]
fn seen_from_above_it_slides_along_walls_and_reports_what_it_touches() {
    let mut test = yard(0.0);
    let (hero, wall) = (test.put(0.0, 0.0, Body::character(Shape::circle(5.0))), test.wall(20.0, -500.0, 9.0, 1000.0));
    let coin = test.put(14.0, 40.0, Body::sensor(Shape::circle(2.0)));
    for _ in 0..60 {
        test.thing(hero).body.velocity = vec2(60.0, 60.0);
        test.step();
    }
    assert_close(test.at(hero), vec2(14.95, 60.0), 0.05);
    let touched = Vec::from_iter(test.game().started.iter().filter_map(|it| it.other(hero)));
    assert_eq!(touched, [wall.into(), coin.into()]);
}

#[test]
fn no_speed_gets_it_out_of_a_closed_room_or_into_a_wall() {
    let room = [
        (-60.0, -60.0),
        (-60.0, 0.0),
        (-20.0, 20.0),
        (0.0, 50.0),
        (10.0, 20.0),
        (40.0, 20.0),
        (70.0, 0.0),
        (20.0, -60.0),
    ];
    for (seed, figure) in (0..6).zip(figures().into_iter().cycle()) {
        let (random, origin) = (Random::with_seed(seed), Vec2::splat(seed as f32 * 1000.0));
        let mut walk = Walk::from(origin.x, origin.y, figure.clone());
        walk.test.service::<Physics>().set_gravity(Vec2::Y * if seed < 3 { 0.0 } else { 900.0 });
        walk.test.put(origin.x, origin.y, Body::fixed(Shape::outlines(vec![room.map(Vec2::from).into()])));
        for _ in 0..150 {
            walk.body(|body| body.velocity = random.direction() * 10_f32.powf(random.range(1.0..4.5)));
            let feet = walk.test.steps(3).at(walk.hero);
            assert!(
                engine::kit::collision::polygon_contains(&room.map(Vec2::from), feet - origin - Vec2::Y),
                "{seed}: {feet}"
            );
            let overlaps = walk.test.service::<Physics>().query().except(walk.hero).overlapping(&figure, feet);
            assert!(overlaps.is_empty(), "{seed}: {feet}");
        }
    }
}

#[test]
fn it_lands_anywhere_on_a_floor_of_any_length_and_far_from_the_origin() {
    for (length, origin) in [(960.0, 0.0), (4800.0, 0.0), (100_000.0, 0.0), (4800.0, 900_000.0)] {
        let mut test = yard(900.0);
        let corners = vec![Vec2::ZERO, vec2(length, 0.0), vec2(length, 16.0), vec2(0.0, 16.0)];
        test.put(origin, origin, Body::fixed(Shape::outlines(vec![corners])));
        let shapes = figures().into_iter().cycle();
        let drop = |(place, shape): (u8, Shape)| {
            let x = origin + length * (f32::from(place) + 0.37) / 60.0;
            test.put(x, origin - 20.0 - f32::from(place) * 3.1, Body::character(shape))
        };
        for hero in Vec::from_iter((0..60).zip(shapes).map(drop)) {
            test.step();
            while test.thing(hero).body.velocity.y > 0.0 && test.at(hero).y < origin + 50.0 {
                test.step();
            }
            assert!(test.thing(hero).body.ground().is_some());
            assert!((test.at(hero).y - origin).abs() < 0.07, "{}", test.at(hero));
        }
    }
}

#[test]
fn a_slow_walk_far_from_the_origin_covers_its_distance() {
    let mut walk = Walk::from(900_000.0, 0.0, figures()[0].clone());
    walk.test.wall(899_000.0, 0.0, 2000.0, 10.0);
    assert_eq!(walk.go(1.0, 600), 0);
    assert_close(walk.at(), vec2(900_010.0, 0.0), 0.07);
}

#[test]
fn it_stays_on_a_long_one_way_plank_and_on_a_long_hill() {
    for (figure, degrees) in figures().into_iter().flat_map(|it| [14.0_f32, -45.0].map(|degrees| (it.clone(), degrees)))
    {
        let along = Vec2::from_angle(-degrees.to_radians());
        let mut walk = Walk::from(0.0, -8.0, figure);
        let mut slope = Body::fixed(Shape::polyline([along * -50.0, along * 800.0]));
        slope.is_one_way = degrees > 0.0;
        walk.test.put(0.0, 0.0, slope);
        walk.go(0.0, 20);
        assert_eq!(walk.go(120.0, 150), 0);
        assert!((walk.at().x - 300.0).abs() < 0.01, "{}", walk.at());
    }
}

#[test]
fn it_neither_walks_nor_hops_up_a_cliff() {
    for (figure, degrees) in
        figures().into_iter().flat_map(|it| [51.0_f32, 65.0, 80.0, 89.0].map(|at| (it.clone(), at)))
    {
        let mut walk = Walk::over(figure, &[(900.0, 0.0)]);
        let top = Vec2::from_angle(-degrees.to_radians()) * 600.0;
        walk.test.put(20.0, 0.0, Body::fixed(Shape::polygon([Vec2::ZERO, top, vec2(900.0, top.y), vec2(900.0, 0.0)])));
        assert_eq!(walk.go(240.0, 120), 0);
        assert!(walk.at().y > -0.1, "{}", walk.at());
        for _ in 0..120 {
            walk.body(|body| body.velocity.y = if body.ground().is_some() { -150.0 } else { body.velocity.y });
            walk.go(240.0, 1);
            assert!(walk.at().y > -13.0, "a jump is 12.5 high: {}", walk.at());
        }
    }
}

#[test]
fn in_a_steep_gap_it_has_footing_and_can_jump() {
    for (figure, left) in figures().into_iter().flat_map(|it| [(it.clone(), -40.0), (it, 0.0)]) {
        let mut walk = Walk::from(12.0, -100.0, figure);
        walk.test.put(0.0, 0.0, Body::fixed(Shape::polyline([vec2(left, -200.0), Vec2::ZERO, vec2(60.0, -200.0)])));
        walk.go(0.0, 90);
        let rest = walk.at();
        assert_eq!(walk.go(0.0, 30) + walk.go(60.0, 30) + walk.go(-60.0, 30), 0);
        assert_close(walk.at(), rest, 0.2);
        walk.body(|body| body.velocity.y -= 200.0);
        walk.go(0.0, 10);
        assert!(walk.at().y < rest.y - 15.0);
    }
}

#[test]
fn it_slides_over_the_seams_of_separate_blocks() {
    for figure in figures() {
        let mut walk = Walk::from(0.0, 0.0, figure);
        for block in -1..20_i8 {
            walk.test.wall(f32::from(block) * 16.0, 0.0, 16.0, 16.0);
            walk.test.wall(336.0, f32::from(block) * 16.0, 16.0, 16.0);
        }
        walk.body(|body| body.step_height = 0.0);
        assert_eq!(walk.go(90.0, 200), 0);
        assert_close(walk.at(), vec2(300.0, -0.05), 0.01);
        walk.go(90.0, 25);
        assert_eq!(walk.go(90.0, 30), 30, "it falls along the wall");
    }
}

#[test]
fn it_drops_through_a_lift_that_is_sinking_or_rising() {
    for (figure, speed) in figures().into_iter().flat_map(|it| [-100.0, 100.0, 500.0].map(|speed| (it.clone(), speed)))
    {
        let mut walk = Walk::from(0.0, 0.0, figure);
        let lift = walk.test.put(0.0, 2.0, Body::kinematic(Shape::rect(vec2(60.0, 4.0))).one_way());
        walk.go(0.0, 3);
        walk.test.thing(lift).body.velocity.y = speed;
        assert_eq!(walk.go(0.0, 10), 0);
        walk.body(Body::drop_through);
        assert_eq!(walk.go(0.0, 30), 30);
        assert!(walk.at().y > walk.test.at(lift).y + 50.0);
    }
}

#[test]
fn a_thin_wall_of_any_speed_pushes_it_and_against_a_fixed_one_crushes_it() {
    for (figure, speed) in figures().into_iter().flat_map(|it| [60.0, 6000.0].map(|speed| (it.clone(), speed))) {
        let mut walk = Walk::over(figure, &[(200.0, 0.0), (200.0, -90.0), (900.0, -90.0)]);
        let blade = Body::kinematic(Shape::polyline([vec2(0.0, -40.0), Vec2::ZERO])).with_velocity(Vec2::X * speed);
        let blade = walk.test.put(-103.0, 0.0, blade);
        while walk.test.at(blade).x + speed / 60.0 < 187.0 {
            walk.go(0.0, 1);
            assert!(walk.at().x > walk.test.at(blade).x + 4.9);
            walk.body(|body| assert!(!body.is_crushed()));
        }
        let was_crushed = (0..10).any(|_| walk.test.step().thing(walk.hero).body.is_crushed());
        assert!(was_crushed && walk.at().x < 195.0, "{}", walk.at());
    }
}

#[test]
fn it_rides_a_platform_that_turns_and_a_stack_of_them_rides_a_lift() {
    for figure in figures() {
        let mut walk = Walk::from(40.0, -2.0, figure);
        let seesaw = walk.test.put(0.0, 0.0, Body::kinematic(Shape::rect(vec2(200.0, 4.0))).one_way());
        walk.go(0.0, 3);
        for turn in [0.8, -0.8, -0.8, 0.8] {
            walk.test.thing(seesaw).body.angular_velocity = turn;
            assert_eq!(walk.go(0.0, 40), 0);
        }
        assert_close(walk.at(), vec2(40.0, -2.0), 2.0);
    }
    let mut test = yard(900.0);
    let stack = [-50.0, -25.0, 0.0].map(|y| test.put(0.0, y - 0.1, Body::character(figures()[0].clone())));
    let lift = test.put(0.0, 2.0, Body::kinematic(Shape::rect(vec2(60.0, 4.0))));
    test.steps(30).thing(lift).body.velocity = vec2(120.0, -240.0);
    test.steps(30);
    for (hero, height) in stack.into_iter().zip([42.0, 22.0, 2.0]) {
        assert_close(test.at(lift) - test.at(hero), vec2(0.0, height), 0.2);
    }
}

#[test]
fn mirrored_against_a_thin_wall_it_stays_on_its_side_and_grown_it_stays_on_the_floor() {
    let mut walk = Walk::over(Shape::rect(vec2(10.0, 20.0)).with_offset(vec2(-8.0, -10.0)), &[(900.0, 0.0)]);
    walk.test.put(30.0, 0.0, Body::fixed(Shape::polyline([vec2(0.0, -90.0), Vec2::ZERO])));
    walk.go(120.0, 30);
    walk.test.thing(walk.hero).at.scale.x = -1.0;
    assert_eq!(walk.go(0.0, 1), 0);
    assert_close(walk.at(), vec2(30.0 - 13.0, 0.0), 0.1);
    walk.test.thing(walk.hero).at.scale = vec2(-2.0, 3.0);
    assert_eq!(walk.go(0.0, 1), 0);
    assert_close(walk.at(), vec2(30.0 - 26.0, 0.0), 0.1);
}

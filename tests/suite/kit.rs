use crate::{drawing::*, support::*};
use engine::kit::collision::*;

#[test]
fn timers_go_off_on_the_step_that_they_should_without_drifting() {
    let (step, mut once, mut repeating) = (Duration::from_secs(1) / 60, Timer::once(1.0), Timer::repeating(0.1));
    assert_eq!(Vec::from_iter((1..200).filter(|_| once.advance_by(step) > 0)), [60]);
    assert!((1..=600).filter(|_| repeating.advance_by(step) > 0).eq((6..=600).step_by(6)));
    assert_eq!(repeating.advance_by(ms(350)), 3);
    let mut cooldown = Timer::finished(0.1);
    assert!(cooldown.is_finished() && cooldown.advance_by(ms(200)) == 0);
    cooldown.restart();
    assert_eq!([cooldown.advance_by(ms(90)), cooldown.advance_by(ms(10))], [0, 1]);
}

#[test]
fn a_tween_follows_its_easing_from_end_to_end() {
    let time = start(Empty).step().call(|time: &GameTime| *time);
    for &ease in Ease::ALL {
        let mut tween = Tween::new(10.0, 20.0, 1.0).ease(ease);
        let values = Vec::from_iter((0..60).map(|_| tween.advance(&time)));
        assert!((values[0] - 10.0).abs() < 2.0 && values[59] == 20.0 && tween.is_finished(), "{ease:?}");
    }
    assert_eq!([Ease::Linear, Ease::QuadIn, Ease::CubicOut].map(|ease| ease.apply(0.5)), [0.5, 0.25, 0.875]);
}

#[test]
fn particles_fly_as_told_and_die() {
    let mut particles =
        Particles::new().lifetime(1.0..=1.0).speed(60.0..60.001).direction(0.0, 0.0).color(Color::RED, Color::RED);
    particles.burst(vec2(2.0, 10.0), 5, &Random::with_seed(0));
    let mut test = start(Empty);
    let handle = test.cx().add_component(particles);
    // As with a transform, a frame that falls on a step shows the step before.
    assert_eq!(ink(&test.steps(30).screenshot()).center(), vec2(31.0, 10.0));
    assert!(test.steps(31).cx().get(handle).unwrap().is_empty());
    let (mut fountain, time) = (Particles::new(), test.step().cx().time());
    (0..61).for_each(|_| fountain.stream(Vec2::ZERO, 25.0, &time, &Random::with_seed(0)));
    assert_eq!(fountain.len(), 25);
}

#[test]
fn shapes_overlap_and_rays_hit_where_geometry_says() {
    let (circle, rect, ray) =
        (Circle::new(vec2(10.0, 0.0), 5.0), Rect::new(13.0, 4.0, 9.0, 9.0), Ray::new(vec2(0.0, 3.0), vec2(20.0, 3.0)));
    assert!(
        !circle.overlaps_rect(rect)
            && circle.overlaps_rect(rect.grown(0.1))
            && !circle.overlaps(Circle::new(vec2(20.0, 0.0), 5.0))
    );
    let arrow = [Vec2::ZERO, vec2(10.0, 5.0), vec2(0.0, 10.0), vec2(4.0, 5.0)];
    assert!(polygon_contains(&arrow, vec2(6.0, 5.0)) && !polygon_contains(&arrow, vec2(2.0, 5.0)));
    let facts = |hit: Option<RayHit>| hit.map(|hit| (hit.distance, hit.normal));
    assert_eq!(facts(ray.cast_circle(circle)), Some((6.0, vec2(-0.8, 0.6))));
    assert_eq!(
        [rect, rect.grown(2.0), rect.grown(20.0)].map(|it| facts(ray.cast_rect(it))),
        [None, Some((11.0, Vec2::NEG_X)), Some((0.0, Vec2::ZERO))]
    );
    assert_eq!(
        [(0.0, 9.0), (9.0, 0.0), (4.0, 9.0)].map(|(a, b)| facts(ray.cast_segment(vec2(7.0, a), vec2(7.0, b)))),
        [Some((7.0, Vec2::NEG_X)), Some((7.0, Vec2::NEG_X)), None]
    );
}

fn cell_box(cell: IVec2) -> Rect {
    Rect::from_top_left(cell.as_vec2() * 8.0, Vec2::splat(8.0))
}

fn walls(random: &Random) -> Vec<IVec2> {
    (0..60).map(|_| ivec2(random.range(-12..12), random.range(-12..12))).collect()
}

#[test]
fn a_ray_through_a_grid_and_a_spatial_hash_agree_with_looking_at_everything() {
    let (random, field) = (Random::with_seed(2), Rect::new(-100.0, -100.0, 200.0, 200.0));
    let (walls, mut hash) = (walls(&random), SpatialHash::new(3.0));
    let boxes: Vec<_> = (0..80)
        .map(|_| Rect::from_center(random.point_in(field), Vec2::splat(random.unit().powi(4) * 200.0)))
        .collect();
    boxes.iter().enumerate().for_each(|(index, &bounds)| hash.insert(bounds, index));
    for _ in 0..300 {
        let (from, to) = (random.point_in(field), random.point_in(field));
        let nearest = walls
            .iter()
            .filter_map(|&cell| Ray::new(from, to).cast_rect(cell_box(cell)))
            .map(|hit| hit.distance)
            .reduce(f32::min);
        let found =
            Ray::new(from, to).cast_grid(Vec2::splat(8.0), |cell| walls.contains(&cell)).map(|(_, hit)| hit.distance);
        assert!((found.unwrap_or(-1.0) - nearest.unwrap_or(-1.0)).abs() < 1e-3);
        let mut near: Vec<_> = hash.query(Rect::from_corners(from, to)).copied().collect();
        near.sort();
        assert!(near.into_iter().eq((0..80).filter(|&index| boxes[index].overlaps(Rect::from_corners(from, to)))));
    }
}

#[test]
fn a_box_at_any_speed_never_enters_or_crosses_a_wall() {
    let random = Random::with_seed(4);
    let (walls, mut body) = (walls(&random), Rect::new(0.5, 0.5, 6.3, 7.0));
    let is_solid = |cell: IVec2| cell != IVec2::ZERO && (walls.contains(&cell) || cell.abs().max_element() == 13);
    for _ in 0..3000 {
        let moved =
            move_and_slide(body, random.direction() * random.unit().powi(3) * 5000.0, Vec2::splat(8.0), is_solid)
                .bounds;
        let corner = Rect { x: moved.x, ..body };
        for swept in [body.union(corner), corner.union(moved)] {
            assert!(walls.iter().all(|&cell| !is_solid(cell) || !cell_box(cell).overlaps(swept.grown(-0.05))));
        }
        body = moved;
        assert!(body.center().abs().max_element() < 104.0);
    }
    let platform = |cell: IVec2| if cell.y == 0 { Solidity::Platform } else { Solidity::Empty };
    let [down, up] = [(-20.0, 50.0), (20.0, -50.0)]
        .map(|(y, by)| move_and_slide(Rect::new(0.0, y, 4.0, 4.0), vec2(0.0, by), Vec2::splat(8.0), platform));
    assert_eq!((down.bounds.y, down.hit_floor, up.bounds.y, up.hit_ceiling), (-4.0, true, -30.0, false));
}

#[game]
struct Settings(Menu<char>);

#[hooks]
impl Settings {
    fn update(&mut self, input: &MenuInput) {
        self.0.update(input).iter().for_each(|event| note(format_args!("{event:?}")));
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }
}

fn settings() -> TestGame<Settings> {
    let mut style = MenuStyle::default();
    style.accent = Color::GREEN;
    let menu = Menu::new(vec2(200.0, 100.0))
        .style(style)
        .label("Title")
        .button('b', "Go")
        .slider('s', "Loud", 0.5)
        .toggle('t', "Fast", false);
    setup(Settings(menu)).options(Options::new().size((400, 200))).start()
}

#[test]
fn a_menu_works_by_keyboard_and_by_gamepad() {
    const EXPECTED: &str = "Pressed('b'), Toggled('t', true), Changed('s', 0.6), Back";
    let mut test = settings();
    [Key::Enter, Key::Up, Key::Space, Key::W, Key::Right, Key::Escape]
        .into_iter()
        .for_each(|key| _ = test.tap(key).step());
    assert_eq!(notes(), EXPECTED);
    let mut test = settings();
    use GamepadButton::*;
    [South, Up, South, Up, Right, East].into_iter().for_each(|button| _ = test.tap(button).step());
    assert_eq!(notes(), EXPECTED);
    test.move_stick(Stick::Left, Vec2::X).steps(60);
    assert_eq!(notes().matches("Changed").count(), 4);
}

#[test]
fn a_menu_works_by_mouse_and_takes_the_games_look() {
    let mut test = settings();
    let rows: Vec<_> = test.game().0.rows().map(|row| (row.bounds.center(), row.track)).collect();
    [rows[0].0, rows[1].0, rows[3].0, Vec2::ZERO].into_iter().for_each(|at| _ = test.click(at).step());
    test.drag(rows[2].1.top_left(), vec2(399.0, 0.0));
    assert_eq!(notes(), "Pressed('b'), Toggled('t', true), Changed('s', 0.0), Changed('s', 1.0)");
    assert_eq!(pixel(&test.screenshot(), rows[2].1.center().x as u32, rows[2].1.center().y as u32), GREEN);
}

#[test]
fn a_pointer_that_rests_on_a_row_selects_it_only_once_it_moves() {
    let mut test = settings();
    let last = test.game().0.rows().last().unwrap().bounds.center();
    test.move_mouse(last).steps(2).tap(Key::Enter).step();
    test.move_mouse(last + 1.0).step().tap(Key::Enter).step();
    assert_eq!(notes(), "Pressed('b'), Toggled('t', true)");
}

#[test]
fn a_move_with_impossible_sizes_looks_at_no_cell() {
    let body = Rect::new(1.0, 1.0, 4.0, 4.0);
    let cells = [0.0, -8.0, 1e-30, f32::NAN, f32::INFINITY].map(|side| (body, Vec2::splat(side)));
    let boxes = [Rect { w: f32::INFINITY, ..body }, Rect { h: 1e30, ..body }, Rect { y: f32::NEG_INFINITY, ..body }];
    for (body, cell) in cells.into_iter().chain(boxes.map(|body| (body, Vec2::splat(8.0)))) {
        assert_eq!(move_and_slide(body, Vec2::ONE, cell, |_| -> bool { panic!("{body:?} {cell}") }).bounds, body);
    }
}

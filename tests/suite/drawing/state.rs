use super::*;

const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

#[test]
fn transforms_nest_and_end_with_their_scope() {
    let image = picture(|canvas| {
        canvas.translate(vec2(10.0, 20.0));
        canvas.scope(|canvas| {
            canvas.scale(4.0);
            canvas.scope(|canvas| canvas.rotate(1.0));
            canvas.rect(UNIT.translated(Vec2::X), Color::RED);
        });
        canvas.rect(UNIT, Color::GREEN);
    });
    assert_eq!(
        (ink(&image), pixel(&image, 10, 20), count_pixels(&image, |it| it == RED)),
        (Rect::new(10.0, 20.0, 8.0, 4.0), GREEN, 16)
    );
}

#[test]
fn a_camera_draws_where_its_conversions_say() {
    let (camera, screen) = (Camera::new(vec2(500.0, -300.0)).with_zoom(3.0).with_rotation(0.7), vec2(64.0, 64.0));
    let world = camera.screen_to_world(vec2(50.5, 12.5), screen);
    assert!(camera.world_to_screen(world, screen).abs_diff_eq(vec2(50.5, 12.5), 1e-2));
    let image = picture(move |canvas| {
        canvas.set_camera(&camera);
        assert!(canvas.visible_area().contains(world) && !canvas.visible_area().contains(Vec2::ZERO));
        canvas.circle(world, 1.0, Color::WHITE);
    });
    assert_eq!(ink(&image).center(), vec2(50.5, 12.5));
}

#[test]
fn clips_intersect_and_end_with_their_scope() {
    let image = picture(|canvas| {
        canvas.clip(Rect::new(10.0, 10.0, 20.0, 20.0));
        canvas.scope(|canvas| {
            canvas.clip(Rect::new(25.0, 0.0, 99.0, 15.0));
            canvas.clear(Color::RED);
        });
        canvas.rect(Rect::new(0.0, 20.0, 64.0, 64.0), Color::GREEN);
    });
    assert_eq!((ink(&image), count_pixels(&image, |it| it == RED)), (Rect::new(10.0, 10.0, 20.0, 20.0), 25));
}

#[test]
fn blend_modes_do_their_sums() {
    for (blend, red) in [
        (Blend::Alpha, 128),
        (Blend::Add, 204),
        (Blend::Subtract, 102),
        (Blend::Multiply, 107),
        (Blend::Screen, 173),
        (Blend::Replace, 51),
    ] {
        let image = picture(move |canvas| {
            canvas.clear(Color::rgb(0.6, 0.0, 0.0));
            canvas.set_blend(blend);
            canvas.rect(UNIT.grown(9.0), Color::rgba(0.4, 0.0, 0.0, 0.5));
        });
        assert_near(pixel(&image, 2, 2), [red, 0, 0, 255]);
    }
}

#[component]
struct Careless(Color);

#[hooks]
impl Careless {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(UNIT, self.0);
        canvas.translate(vec2(5.0, 5.0));
        canvas.clip(Rect::default());
    }
}

#[test]
fn the_games_state_holds_for_components_and_theirs_ends_with_their_draw() {
    let mut test = sketch(small(), |canvas| canvas.translate(vec2(20.0, 0.0)));
    [Color::RED, Color::GREEN].into_iter().for_each(|color| _ = test.cx().add_component(Careless(color)));
    let image = test.steps(2).screenshot();
    assert_eq!((ink(&image), pixel(&image, 20, 0)), (UNIT.translated(vec2(20.0, 0.0)), GREEN));
}

#[test]
fn a_virtual_resolution_is_letterboxed_or_scaled_by_whole_numbers() {
    for (scaling, area) in
        [(Scaling::Letterbox, Rect::new(15.0, 0.0, 70.0, 35.0)), (Scaling::Integer, Rect::new(20.0, 2.0, 60.0, 30.0))]
    {
        let options = Options::new().size((100, 35)).resolution((20, 10)).scaling(scaling).clear_color(Color::BLUE);
        let mut test = sketch(options, |canvas| _ = canvas.rect(Rect::new(10.0, -50.0, 99.0, 99.0), Color::RED));
        let image = test.step().screenshot();
        assert_eq!((ink(&image), pixel(&image, 49, 9), pixel(&image, 50, 9)), (area, BLUE, RED));
    }
}

#[test]
fn on_a_hidpi_screen_a_unit_is_several_pixels() {
    let mut test =
        sketch(small(), |canvas| _ = canvas.rect(Rect::from_top_left(canvas.size() / 2.0, Vec2::ONE), Color::RED));
    assert_eq!(ink(&test.resize((64, 64), 2.0).step().screenshot()), Rect::new(32.0, 32.0, 2.0, 2.0));
}

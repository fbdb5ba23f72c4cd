//! Particles and tile layers that stay on the GPU look as those that do not.

use super::*;
use std::{cell::RefCell, rc::Rc};

fn fountain(texture: Option<Texture>) -> Particles {
    let particles =
        Particles::new().speed(5.0..=40.0).lifetime(0.3..=0.6).gravity(vec2(9.0, 60.0)).drag(1.5).size(4.0, 0.5);
    let particles = particles.color(Color::YELLOW.with_alpha(0.3), Color::BLUE.with_alpha(0.1));
    texture.into_iter().fold(particles, Particles::texture)
}

#[test]
fn a_large_system_looks_like_many_small_ones_and_uploads_only_the_newborn() {
    let smooth = Texture::new(Image::from_fn((8, 4), |x, _| Color::WHITE.with_alpha(x as f32 / 8.0)).unwrap());
    // With three texels, no pixel's middle lies on the edge between two, where a driver may take either.
    for (texture, angle) in [(None, 0.0), (None, 0.3), (Some(quarters(3)), 0.0), (Some(smooth), 0.3)] {
        let systems = [(); 2].map(|()| Rc::new(RefCell::new(vec![fountain(texture.clone())])));
        let mut tests = systems.clone().map(|systems| {
            sketch(small(), move |canvas| {
                canvas.set_camera(&Camera::new(vec2(1.3, 4.0)).with_rotation(angle).with_zoom(1.5));
                systems.borrow().iter().for_each(|particles| particles.draw(canvas));
            })
        });
        let ([large, small], randoms, mut uploads) = (&systems, [3, 3].map(Random::with_seed), Vec::new());
        for step in 0..70 {
            small.borrow_mut().push(fountain(texture.clone()));
            for (systems, random) in systems.iter().zip(&randoms) {
                systems.borrow_mut().iter_mut().for_each(|particles| particles.advance_by(ms(20)));
                systems.borrow_mut().last_mut().unwrap().burst(vec2(step as f32 / 9.0, 0.0), 70, random);
            }
            let count = small.borrow().iter().map(Particles::len).sum::<usize>();
            assert!(large.borrow()[0].len().abs_diff(count) <= 1, "{step}");
            if step > 60 {
                uploads.push(stats(tests[0].step()).uploaded_quads);
            }
        }
        assert_nearly_same_picture(&tests[0].screenshot(), &tests[1].step().screenshot());
        uploads.sort_unstable();
        assert!(if keeps_sprites_on_the_gpu(&tests[0]) { uploads[5] == 70 } else { uploads[0] > 1024 }, "{uploads:?}");

        large.borrow_mut()[0].advance_by(ms(601));
        assert!(large.borrow()[0].is_empty());
        assert_eq!(ink(&tests[0].step().screenshot()), Rect::default());
    }
}

#[test]
fn a_large_system_keeps_its_course_for_long_and_under_any_drag() {
    for drag in [0.0, 0.1, 9.0, 1e9, -0.05] {
        let [large, single] = [2000, 1].map(|count| {
            let mut particles = Particles::new().speed(8.0..=8.0).direction(-0.5, 0.0).lifetime(60.0..=60.0);
            particles = particles.gravity(vec2(-0.3, 0.8)).drag(drag).color(Color::WHITE, Color::WHITE).size(9.0, 9.0);
            for step in 0..700 {
                particles.burst(vec2(8.0, 30.0), if step % 350 == 0 { count } else { 0 }, &Random::with_seed(0));
                particles.advance_by(ms(10));
            }
            ink(&picture(move |canvas| particles.draw(canvas)))
        });
        let error = (large.top_left() - single.top_left()).abs().max((large.size() - single.size()).abs());
        assert!(error.max_element() <= 1.0 && single.w >= 9.0, "{drag}: {large:?}, {single:?}");
    }
}

#[game]
struct Maps {
    map: TileMap,
    cameras: Vec<Camera>,
    effect: Option<Shader>,
}

#[hooks]
impl Maps {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        // Under an effect, nothing is drawn from the GPU's memory.
        self.effect.iter().for_each(|effect| _ = canvas.set_shader(effect));
        for (place, camera) in self.cameras.iter().enumerate() {
            canvas.scope(|canvas| {
                canvas.clip(Rect::new(0.0, place as f32 * 12.0, 128.0, 128.0));
                canvas.set_camera(camera);
                self.map.draw(canvas, time);
            });
        }
    }
}

/// Of 4-pixel tiles that are flipped in every way. One is animated, and one comes from a large texture.
fn load_map(orientation: &str, filter: Filter) -> TestGame<Maps> {
    let folder = engine_tests::tempdir().unwrap();
    for (name, side) in [("small.png", 8), ("large.png", 516)] {
        let color = |x, y| Color::rgb((x % 8) as f32 / 8.0, (y % 8) as f32 / 8.0, side as f32 / 516.0);
        Image::from_fn((side, 8), color).unwrap().save_png(folder.path().join(name)).unwrap();
    }
    let random = Random::with_seed(1);
    let cells: String =
        (0..200 * 200).map(|_| format!("{},", random.range(0..7_u32) | random.range(0..8_u32) << 29)).collect();
    let map = format!(
        r##"<map orientation="{orientation}" width="200" height="200" tilewidth="4" tileheight="4">
        <tileset firstgid="1" name="small" tilewidth="4" tileheight="4"><image source="small.png"/>
        <tile id="2"><animation><frame tileid="2" duration="200"/><frame tileid="0" duration="200"/></animation></tile></tileset>
        <tileset firstgid="5" name="large" tilewidth="4" tileheight="4"><image source="large.png"/></tileset>
        <layer name="ground" width="200" height="200" offsetx="3" tintcolor="#ffc0ff"><data encoding="csv">{cells}</data></layer></map>"##
    );
    std::fs::write(folder.path().join("map.tmx"), map).unwrap();
    let map = with_assets(folder.path()).service::<Content>().load("map.tmx").unwrap();
    let game = Maps { map, cameras: vec![Camera::new(Vec2::splat(400.0))], effect: None };
    setup(game).options(Options::new().size((128, 128)).filter(filter)).start()
}

#[test]
fn a_tile_layer_on_the_gpu_looks_the_same_as_cameras_move_and_tiles_change() {
    for (orientation, filter) in
        [("orthogonal", Filter::Nearest), ("orthogonal", Filter::Linear), ("isometric", Filter::Nearest)]
    {
        let mut tests = [(); 2].map(|()| load_map(orientation, filter));
        tests[1].game_mut().effect = Some(Shader::new("vec4 effect(vec2 uv, vec4 tint) { return source(uv) * tint; }"));
        // At half size each pixel's middle lies between two texels, and the nearest could be either.
        let zoom = if filter == Filter::Linear { 0.5 } else { 1.0 };
        let changes: [&dyn Fn(&mut Maps); 6] = [
            &|_| {},
            &|game| game.cameras[0].position += vec2(29.3, -31.6),
            &|game| game.cameras[0].position.x += 9.0,
            &|game| game.cameras.push(Camera::new(vec2(300.0, 500.0)).with_zoom(zoom)),
            &|game| (60..120).for_each(|x| game.map.set_tile("ground", ivec2(x, 122), None).unwrap()),
            &|game| game.cameras[1].rotation = 0.4,
        ];
        for change in changes {
            let [kept, streamed] = tests.each_mut().map(|test| {
                change(&mut test.game_mut());
                test.steps(1).frame(ms(130)).screenshot()
            });
            assert_nearly_same_picture(&kept, &streamed);
        }
    }
}

#[test]
fn a_camera_that_glides_over_a_tile_layer_uploads_only_its_animation() {
    let mut test = load_map("orthogonal", Filter::Nearest);
    test.step();
    let frames = Vec::from_iter((0..20).map(|_| {
        test.game_mut().cameras[0].position.x += 1.0;
        stats(test.step())
    }));
    let uploading = frames.iter().filter(|frame| frame.uploaded_quads > 0).count();
    assert_eq!(uploading, if keeps_sprites_on_the_gpu(&test) { 1 } else { 20 });
    assert!(frames.iter().all(|frame| frame.draw_calls == 1 && frame.quads < 2500), "{frames:?}");
}

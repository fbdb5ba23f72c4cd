//! What a phone's GPU pays for in a frame: uploads, and changes of surface.

use super::*;
use engine::{
    graphics::FrameStats,
    sheets::{LayerSprite, SpriteLayer},
};
use std::{cell::RefCell, rc::Rc};

#[test]
fn a_plain_frame_has_one_surface_and_one_upload() {
    let texture = quarters(8);
    let mut test = sketch(small(), move |canvas| {
        canvas.sprite(&texture, Vec2::ZERO);
        canvas.circle(Vec2::ZERO, 9.0, Color::RED);
        canvas.text("Score", Vec2::ZERO);
    });
    let FrameStats { uploads, surface_changes, .. } = stats(test.steps(2));
    assert_eq!((uploads, surface_changes), (1, 1));
}

fn with_relief(color: u32) -> Texture {
    let texture = Texture::new(Image::new((8, 8), Color::GRAY).unwrap());
    texture.set_normal_map(Some(&Texture::new(Image::new((8, 8), Color::hex(color)).unwrap())));
    texture
}

#[test]
fn normal_maps_change_the_surface_as_often_for_many_batches_as_for_two() {
    let [few, many] = [2, 60].map(|batches| {
        let textures = [0x2880d8, 0x80d8d8].map(with_relief);
        let mut test = sketch(small(), move |canvas| {
            (0..batches).for_each(|batch| _ = canvas.sprite(&textures[batch % 2], Vec2::splat(batch as f32)));
            canvas.light(Vec2::ZERO, 99.0, Color::WHITE);
        });
        stats(test.steps(2)).surface_changes
    });
    assert_eq!((few, many), (6, 6));
}

#[test]
fn normals_that_wait_keep_the_pixels_and_the_order_that_they_were_drawn_with() {
    let [changed, separate] = [true, false].map(|is_changed| {
        let [left, up, right] =
            [0x2880d8, 0x80d8d8, 0xd880d8].map(|color| Image::new((8, 8), Color::hex(color)).unwrap());
        let (normals, texture) = (Texture::new(left), Texture::new(Image::new((8, 8), Color::GRAY).unwrap()));
        let flat = Texture::new(Image::new((8, 8), Color::GRAY).unwrap());
        texture.set_normal_map(Some(&normals));
        picture(move |canvas| {
            canvas.ambient_light(Color::BLACK);
            canvas.sprite(&texture, vec2(8.0, 8.0)).flash(Color::WHITE, 0.2);
            canvas.sprite(&flat, vec2(12.0, 12.0));
            for (image, x) in [(&up, 20.0), (&right, 40.0)] {
                if is_changed {
                    normals.update(|old| *old = image.clone()).unwrap();
                    texture.set_normal_map(Some(&normals));
                } else {
                    texture.set_normal_map(Some(&Texture::new(image.clone())));
                }
                canvas.sprite(&texture, vec2(x, 8.0));
            }
            canvas.light(vec2(-90.0, 12.0), 999.0, Color::WHITE).height(60.0);
        })
    });
    assert_same_picture(&changed, &separate, 0);
    let [left, flat, right] = [(9, 9), (14, 14), (44, 12)].map(|(x, y)| pixel(&changed, x, y)[0]);
    assert!(left > flat + 20 && flat > right + 20, "{left} {flat} {right}");
}

#[test]
fn scattered_changes_to_a_layer_take_three_uploads_at_most() {
    let mut layer = SpriteLayer::new(SpriteSheet::from_grid(quarters(2), (1, 1)).unwrap());
    let place = |index: usize| vec2((index % 64) as f32, (index / 64) as f32);
    let ids = Vec::from_iter((0..4096).map(|index| layer.add(LayerSprite::new(0, place(index)))));
    let layer = Rc::new(RefCell::new(layer));
    let drawn = layer.clone();
    let mut test = sketch(small(), move |canvas| drawn.borrow().draw(canvas));
    test.step();
    let changed = Vec::from_iter((0..60).map(|number| number * number + 7));
    changed.iter().for_each(|&index| layer.borrow_mut().set_frame(ids[index], 1));
    assert_eq!(stats(test.step()).uploads, if keeps_sprites_on_the_gpu(&test) { 3 } else { 1 });
    let image = test.screenshot();
    for index in 0..4096 {
        let expected = if changed.contains(&index) { GREEN } else { RED };
        assert_eq!(pixel(&image, index as u32 % 64, index as u32 / 64), expected, "{index}");
    }
}

#[test]
fn replacing_pixels_under_several_clips_spares_those_outside() {
    let image = picture(|canvas| {
        canvas.clear(Color::BLUE);
        canvas.set_blend(Blend::Replace);
        for x in [0.0, 40.0] {
            canvas.scope(|canvas| {
                canvas.clip(Rect::new(x, 0.0, 20.0, 64.0));
                canvas.rect(Rect::new(-50.0, -50.0, 160.0, 160.0), Color::RED).rotation(0.3);
            });
        }
    });
    assert_eq!([10, 30, 50].map(|x| pixel(&image, x, 30)), [RED, BLUE, RED]);
}

/// It grows for 200 frames, and then stays as it is.
#[game(id = "pulse")]
struct Pulse(Rc<RefCell<Vec<(usize, Image)>>>);

fn draw_pulse(canvas: &mut Canvas, frame: usize) {
    canvas.scale(1.0 + frame.min(200) as f32 * 0.00493);
    canvas.text("88", vec2(2.0, 2.0)).outline(1.5, Color::RED);
}

#[hooks]
impl Pulse {
    fn draw(&self, canvas: &mut Canvas) {
        draw_pulse(canvas, self.0.borrow().len());
    }

    fn end_frame(&self, graphics: &Graphics) -> engine::Result {
        self.0.borrow_mut().push((graphics.stats().uploads, graphics.read_screen()?));
        Ok(())
    }
}

#[test]
fn growing_text_is_seldom_rasterised_and_is_exact_again_once_it_stops() {
    let frames = Rc::<RefCell<Vec<_>>>::default();
    Pulse(frames.clone()).run_with(small().offscreen(true).frames(215)).unwrap();
    let frames = frames.take();
    let rasterising = frames[..200].iter().filter(|(uploads, _)| *uploads > 1).count();
    assert!(rasterising <= 8, "{rasterising} frames");
    for frame in [0, 50, 120, 199, 214] {
        let (exact, shown) = (picture(move |canvas| draw_pulse(canvas, frame)), &frames[frame].1);
        if matches!(frame, 0 | 214) {
            assert_same_picture(shown, &exact, 0);
        }
        assert!((coverage(shown) / coverage(&exact) - 1.0).abs() < 0.08, "{frame}");
        assert!(ink(shown).center().abs_diff_eq(ink(&exact).center(), 1.0), "{frame}");
    }
}

/// It paints growing text into a target for 30 frames, and then keeps that.
#[game(id = "sign")]
struct Sign {
    target: RenderTarget,
    frames: usize,
    painted: Rc<RefCell<Option<Image>>>,
}

#[hooks]
impl Sign {
    fn end_frame(&mut self, graphics: &Graphics) -> engine::Result {
        self.frames += 1;
        graphics.draw_into(&self.target, |canvas| {
            canvas.clear(Color::BLACK);
            draw_pulse(canvas, self.frames);
        })?;
        self.painted.replace(Some(graphics.read(&self.target)?));
        Ok(())
    }
}

#[test]
fn growing_text_is_exact_in_a_target_that_the_game_may_keep() {
    let exact = picture(|canvas| draw_pulse(canvas, 30));
    let painted = Rc::<RefCell<_>>::default();
    let sign = Sign { target: RenderTarget::new(exact.size()), frames: 0, painted: painted.clone() };
    sign.run_with(small().offscreen(true).frames(30)).unwrap();
    assert_same_picture(&painted.take().unwrap(), &exact, 0);
}

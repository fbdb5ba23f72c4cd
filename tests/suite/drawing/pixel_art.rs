use super::*;
use std::{cell::Cell, rc::Rc};

fn pixel_art(scale: u32) -> Options {
    Options::new().size((64 * scale, 64 * scale)).resolution((64, 64)).filter(Filter::Nearest)
}

#[test]
fn a_pixel_font_has_no_grey_wherever_it_is_put() {
    let font = Font::decode(&include_bytes!("pixels.ttf")[..]).unwrap();
    for (scale, align) in [(1, Align::Center), (2, Align::Left), (3, Align::Right), (3, Align::Center)] {
        let font = font.clone();
        let mut test = sketch(pixel_art(scale), move |canvas| {
            canvas.text("HIT\nT I H", vec2(32.0, 16.0)).font(&font).size(8.0).align(align).centered();
            canvas.set_camera(&Camera::new(vec2(0.37, -8.81)));
            canvas.text("HI TH", vec2(0.2, 0.5)).font(&font).size(8.0).centered();
        });
        let image = test.step().screenshot();
        assert!(count_pixels(&image, |it| it == WHITE) > 30);
        assert_eq!(count_pixels(&image, |it| it != WHITE && it != BLACK), 0, "at the scale {scale}");
    }
}

#[test]
fn still_sprites_keep_their_distance_under_a_gliding_view_and_a_followed_one_stays_put() {
    let views: [fn(&mut Canvas, Vec2); 2] =
        [|canvas, at| canvas.set_camera(&Camera::new(at)), |canvas, at| canvas.translate(32.0 - at)];
    for (scale, look_at) in [1, 3].into_iter().flat_map(|scale| views.map(|view| (scale, view))) {
        let (dot, at) = (Texture::new(Image::new((3, 3), Color::WHITE).unwrap()), Rc::new(Cell::new(Vec2::ZERO)));
        let mut test = sketch(pixel_art(scale), {
            let at = at.clone();
            move |canvas| {
                look_at(canvas, at.get());
                canvas.sprite(&dot, vec2(0.0, -20.0)).tint(Color::RED);
                canvas.sprite(&dot, vec2(20.4, -12.7)).tint(Color::GREEN);
                canvas.sprite(&dot, at.get()).tint(Color::BLUE).centered();
            }
        });
        let mut seen = Vec::from_iter((0..60).map(|step| {
            at.set(vec2(0.13, 0.05) * step as f32);
            let image = test.step().screenshot();
            let place = |color| image.rgba().as_chunks().0.iter().position(|it| *it == color).unwrap();
            (place(GREEN) - place(RED), place(BLUE))
        }));
        seen.dedup();
        assert_eq!(seen.len(), 1, "{seen:?} at the scale {scale}");
    }
}

#[test]
fn a_nine_slice_whose_centre_has_no_size_is_a_whole_panel() {
    for centre in [Rect::new(2.0, 2.0, 0.0, 0.0), Rect::new(2.0, 1.0, 0.0, 2.0), Rect::new(4.0, 4.0, 0.0, 0.0)] {
        let texture = Texture::new(Image::new((4, 4), Color::WHITE).unwrap());
        let image = picture(move |canvas| _ = canvas.nine_slice(&texture, centre, Rect::new(3.0, 3.0, 44.0, 24.0)));
        assert_eq!(count_pixels(&image, |it| it == WHITE), 44 * 24, "{centre:?}");
    }
}

//! A camera over a world. The arrows move it, the wheel zooms, and a click leaves a mark.

use engine::prelude::*;

#[game(size = (640, 360))]
struct World {
    camera: Camera,
    marks: Vec<Vec2>,
}

#[hooks]
impl World {
    fn update(&mut self, keys: &Keyboard, mouse: &Mouse, window: &Window, time: &GameTime) {
        let axis = |less, more| f32::from(keys.is_down(more)) - f32::from(keys.is_down(less));
        self.camera.position +=
            vec2(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down)) * 300.0 * time.delta_seconds();
        self.camera.zoom = (self.camera.zoom * 1.1_f32.powf(mouse.wheel().y)).clamp(0.2, 8.0);
        if mouse.was_pressed(MouseButton::Left) {
            self.marks.push(self.camera.screen_to_world(mouse.position(), window.size()));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.set_camera(&self.camera);
        for cell in (-8..8).flat_map(|y| (-8..8).map(move |x| ivec2(x, y))) {
            let color = Color::hsv(cell.element_sum() as f32 / 24.0, 0.6, 0.45);
            canvas.rect(Rect::from_center(cell.as_vec2() * 100.0, Vec2::splat(92.0)), color).rounded(8.0);
            canvas.text(cell, cell.as_vec2() * 100.0).centered();
        }
        self.marks.iter().for_each(|&mark| _ = canvas.circle(mark, 6.0, Color::WHITE));
        canvas.reset_camera();
        canvas.text(format_args!("Zoom {:.1}", self.camera.zoom), vec2(10.0, 8.0));
    }
}

fn main() -> engine::Result {
    World { camera: Camera::default(), marks: Vec::new() }.run()
}

//! Two cameras, each following a player: one by WASD, and one by the arrows. Space shakes them, and the wheel zooms.

use engine::prelude::*;

const FIELD: Rect = Rect::new(-400.0, -400.0, 800.0, 800.0);

#[game(size = (640, 360))]
struct Field;

#[hooks]
impl Field {
    fn initialize(&self, cx: &Context) {
        let players = [
            (0.0, Color::ORANGE, [Key::A, Key::D, Key::W, Key::S]),
            (0.505, Color::WHITE, [Key::Left, Key::Right, Key::Up, Key::Down]),
        ];
        for (left, color, keys) in players {
            let player = cx.add_component(Player { at: Vec2::splat(left * 200.0).into(), color, keys });
            let camera = CameraRig::following(player).with_area(Rect::new(left, 0.0, 0.495, 1.0));
            cx.add_component(camera.with_dead_zone(Vec2::splat(60.0)).with_smoothing(0.2).with_limits(FIELD));
        }
    }

    fn update(&self, keys: &Keyboard, mouse: &Mouse, cx: &Context) {
        for mut camera in cx.components_mut::<CameraRig>() {
            camera.zoom = (camera.zoom * 1.2_f32.powf(mouse.wheel().y)).clamp(0.5, 4.0);
            if keys.was_pressed(Key::Space) {
                camera.shake(10.0, 0.5);
            }
        }
    }

    /// It runs once for each camera.
    fn draw(&self, canvas: &mut Canvas) {
        for cell in (0..10).flat_map(|y| (0..10).map(move |x| vec2(x as f32, y as f32))) {
            let tile = Rect::from_top_left(FIELD.top_left() + cell * 80.0, Vec2::splat(78.0));
            canvas.rect(tile, Color::hsv(cell.element_sum() / 18.0, 0.5, 0.45));
        }
    }
}

#[component]
struct Player {
    #[transform]
    at: Transform,
    color: Color,
    keys: [Key; 4],
}

#[hooks]
impl Player {
    fn update(&mut self, keys: &Keyboard, time: &GameTime) {
        let [left, right, up, down] = self.keys.map(|key| f32::from(keys.is_down(key)));
        let moved = self.at.position + vec2(right - left, down - up) * 240.0 * time.delta_seconds();
        self.at.position = moved.clamp(FIELD.top_left(), FIELD.bottom_right());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, 14.0, self.color);
    }
}

fn main() -> engine::Result {
    Field.run()
}

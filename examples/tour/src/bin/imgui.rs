//! Dear ImGui windows over a game. It needs `--features imgui`. Drag the ball where no window is.

use engine::{
    imgui::{Condition, ImGui, Ui},
    prelude::*,
};

#[game(size = (640, 360))]
struct Tuning {
    position: Vec2,
    radius: f32,
    rainbow: Texture,
}

#[hooks]
impl Tuning {
    fn update(&mut self, mouse: &Mouse, imgui: &ImGui) {
        if mouse.is_down(MouseButton::Left) && !imgui.wants_mouse() {
            self.position = mouse.position();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.position, self.radius, Color::ORANGE);
    }

    fn end_frame(&mut self, ui: &Ui, imgui: &ImGui) -> engine::Result {
        let shown = ui.window("Tuning").size([280.0, 130.0], Condition::FirstUseEver).build(|| {
            ui.slider("Radius", 5.0, 150.0, &mut self.radius);
            imgui.image(&self.rainbow, vec2(250.0, 50.0))
        });
        shown.unwrap_or(Ok(()))
    }
}

fn main() -> engine::Result {
    let rainbow = Image::from_fn((64, 1), |x, _| Color::hsv(x as f32 / 64.0, 0.8, 1.0))?.into();
    Tuning { position: vec2(380.0, 200.0), radius: 90.0, rainbow }.run()
}

//! A pass that draws a small map into a target, which the default pass then shows.

use engine::prelude::*;

#[game(size = (640, 360), clear_color = Color::hex(0x181c28))]
struct Mirror {
    map: RenderTarget,
}

#[hooks]
impl Mirror {
    fn configure_render_graph(&self, graph: &mut FrameGraph) {
        // Added first, but it runs second, because it waits for its input.
        graph.add_default_pass().input(&self.map);
        let draw_map = |_: &mut Self, canvas: &mut Canvas, cx: &Context| {
            canvas.scale(0.25);
            draw_world(canvas, &cx.time());
        };
        graph.add_pass("map", draw_map).target(&self.map).clear(Color::hex(0x304060));
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        draw_world(canvas, time);
        canvas.sprite(&self.map, vec2(470.0, 10.0));
    }
}

fn draw_world(canvas: &mut Canvas, time: &GameTime) {
    for planet in 1..6 {
        let way = Vec2::from_angle(time.total_seconds() * 3.0 / planet as f32 + planet as f32) * 30.0 * planet as f32;
        canvas.circle(vec2(320.0, 180.0) + way, 12.0, Color::hsv(planet as f32 / 6.0, 0.7, 1.0));
    }
}

fn main() -> engine::Result {
    Mirror { map: RenderTarget::new((160, 90)) }.run()
}

//! Far hills, a wood that is sorted by y, and a line of text on the screen. The arrows walk among the trees.

use engine::{prelude::*, scene::*};

#[game(size = (640, 360), clear_color = Color::hex(0xa8d8f0))]
struct Wood;

#[hooks]
impl Wood {
    fn initialize(&self, layers: &mut Layers, random: &Random, cx: &Context) -> engine::Result {
        for _ in 0..60 {
            cx.add_component(Tree(vec2(random.range(-900.0..900.0), random.range(-30.0..170.0)).into()));
        }
        cx.add_component(CameraRig::following(cx.add_component(Walker::default())).with_dead_zone(vec2(0.0, 400.0)));
        let hills = Layer::world("hills").with_parallax(vec2(0.3, 1.0));
        layers.set([hills, Layer::world("world").y_sorted(), Layer::screen("hud")])
    }
}

#[component(auto, layer = "hills")]
#[derive(Default)]
struct Hills;

#[hooks]
impl Hills {
    fn draw(&self, canvas: &mut Canvas) {
        (-9..9).for_each(|hill| _ = canvas.circle(vec2(hill as f32 * 190.0, 30.0), 150.0, Color::hex(0x7fb0a8)));
        canvas.rect(Rect::new(-2000.0, -40.0, 4000.0, 900.0), Color::hex(0x6aa84f));
    }
}

#[component]
struct Tree(#[transform] Transform);

#[hooks]
impl Tree {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(-5.0, -30.0, 10.0, 30.0), Color::hex(0x6b4a35));
        canvas.circle(vec2(0.0, -48.0), 26.0, Color::hsv(0.36, 0.65, 0.4 + self.0.position.y / 900.0));
    }
}

#[component]
#[derive(Default)]
struct Walker(#[transform] Transform);

#[hooks]
impl Walker {
    fn update(&mut self, keys: &Keyboard, time: &GameTime) {
        let axis = |less, more| f32::from(keys.is_down(more)) - f32::from(keys.is_down(less));
        self.0.position += vec2(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down)) * 150.0 * time.delta_seconds();
        self.0.position.y = self.0.position.y.clamp(-30.0, 170.0);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(-10.0, -36.0, 20.0, 36.0), Color::ORANGE).rounded(9.0);
    }
}

#[component(auto, layer = "hud")]
#[derive(Default)]
struct Hint;

#[hooks]
impl Hint {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.text("Walk with the arrows", vec2(12.0, 10.0)).color(Color::BLACK);
    }
}

fn main() -> engine::Result {
    Wood.run()
}

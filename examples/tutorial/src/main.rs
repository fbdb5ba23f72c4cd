//! Star Catcher, the game that the tutorial builds. The arrows or a finger move the basket.

use engine::prelude::*;

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind((Key::Left, Key::Right), (Key::A, Key::D), Binding::horizontal(Stick::Left))]
    Move,
    #[bind(Key::Enter, GamepadButton::Start, MouseButton::Left)]
    Restart,
}

#[component(auto)]
struct Basket {
    area: Rect,
}

#[hooks]
impl Basket {
    fn new() -> Self {
        Self { area: Rect::new(340.0, 550.0, 120.0, 24.0) }
    }

    fn update(&mut self, input: &Bindings<Action>, mouse: &Mouse, time: &GameTime) {
        let reach = 700.0 * time.delta_seconds();
        self.area.x += input.axis(Action::Move) * reach;
        if mouse.is_down(MouseButton::Left) {
            self.area.x += (mouse.position().x - self.area.center().x).clamp(-reach, reach);
        }
        self.area.x = self.area.x.clamp(0.0, 800.0 - self.area.w);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(self.area, Color::CYAN).rounded(10.0);
    }
}

#[service]
#[derive(Default)]
struct Score {
    caught: u32,
    missed: u32,
}

impl Score {
    fn is_over(&self) -> bool {
        self.missed >= 3
    }
}

#[component]
struct Star {
    position: Vec2,
}

#[hooks]
impl Star {
    fn update(&mut self, time: &GameTime, score: &mut Score, cx: &Context, this: &This) {
        self.position.y += (200.0 + 8.0 * score.caught as f32) * time.delta_seconds();
        if cx.components::<Basket>().any(|basket| basket.area.grown(12.0).contains(self.position)) {
            score.caught += 1;
            cx.emit(Caught(self.position));
            this.remove();
        } else if self.position.y > 620.0 {
            score.missed += 1;
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let corners: [Vec2; 10] = std::array::from_fn(|corner| {
            let angle = corner as f32 * std::f32::consts::TAU / 10.0 + self.position.y / 80.0;
            self.position + Vec2::from_angle(angle) * if corner % 2 == 0 { 18.0 } else { 8.0 }
        });
        canvas.polygon(&corners, Color::YELLOW);
    }
}

struct Caught(Vec2);

#[stored]
#[derive(Default)]
struct Best(u32);

#[game(id = "tutorial", title = "Star Catcher", size = (800, 600), resolution = (800, 600), clear_color = Color::hex(0x141a33))]
struct Catcher {
    next_star: Timer,
    best: Best,
}

#[hooks]
impl Catcher {
    fn initialize(&mut self, storage: &Storage) {
        self.best = storage.load_or_default("best");
    }

    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, score: &mut Score, random: &Random, cx: &Context) {
        self.best.0 = self.best.0.max(score.caught);
        if score.is_over() {
            cx.remove_components::<Star>();
            if input.was_pressed(Action::Restart) {
                *score = Score::default();
            }
        } else if self.next_star.advance(time) {
            cx.add_component(Star { position: vec2(random.range(30.0..770.0), -20.0) });
        }
    }

    fn draw(&self, canvas: &mut Canvas, score: &Score) {
        let Score { caught, missed } = score;
        canvas.text(format_args!("Caught {caught}    Missed {missed} of 3    Best {}", self.best.0), vec2(16.0, 12.0));
        if score.is_over() {
            canvas.text("Game over\nEnter or a tap plays again", vec2(400.0, 280.0)).size(40.0).centered();
        }
    }

    fn unload_content(&self, storage: &Storage) -> engine::Result {
        storage.save("best", &self.best)
    }
}

impl Default for Catcher {
    fn default() -> Self {
        Self { next_star: Timer::repeating(1.0), best: Best(0) }
    }
}

fn main() -> engine::Result {
    Catcher::default().run()
}

#[component(auto, draw_order = 1)]
struct Cheer {
    sparks: Particles,
    chime: Sound,
}

#[hooks]
impl Cheer {
    fn new() -> engine::Result<Self> {
        let wave = (0..9600).map(|at| [(at as f32 * 0.115).sin() * 0.3 * (1.0 - at as f32 / 9600.0); 2]);
        let sparks = Particles::new().speed(80.0..=260.0).color(Color::YELLOW, Color::RED.with_alpha(0.0));
        Ok(Self { sparks, chime: Sound::from_samples(48_000, wave)? })
    }

    #[event]
    fn caught(&mut self, star: &Caught, random: &Random, audio: &Audio) {
        self.sparks.burst(star.0, 30, random);
        audio.play(&self.chime).pitch(random.range(0.9..1.2));
    }

    fn update(&mut self, time: &GameTime) {
        self.sparks.advance(time);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.sparks.draw(canvas);
    }
}

#[cfg(test)]
mod tests;

//! What gives light.

use super::foot;
use crate::{
    area::Ways,
    art::{Art, Prop, Sounds},
    combat::Struck,
    progress::Progress,
};
use engine::{physics::*, prelude::*};

/// Flames, with their light and their crackle.
#[stored]
#[derive(Clone)]
struct Fire {
    at: Vec2,
    size: f32,
    flames: Particles,
}

impl Fire {
    fn new(at: Vec2, size: f32) -> Self {
        let flames = Particles::new().lifetime(0.3..=0.55).speed(3.0 * size..=8.0 * size).size(6.0 * size, 1.0);
        let flames = flames.gravity(vec2(0.0, -70.0 * size)).color(Color::hex(0xffc04a), Color::hex(0xc0301a));
        Self { at, size, flames }
    }

    fn burn(&mut self, time: &GameTime, random: &Random) {
        self.flames.stream(self.at, 30.0 * self.size, time, random);
        self.flames.advance(time);
    }

    /// `lamp` is where the light comes from, and `phase` keeps two fires from flickering alike.
    fn draw(&self, canvas: &mut Canvas, lamp: Vec2, phase: f32, time: &GameTime) {
        let phase = time.total_seconds() * 7.0 + phase;
        let flicker = 1.0 + 0.05 * (phase.sin() + (phase * 2.3).sin());
        self.flames.draw(canvas);
        canvas.light(lamp, 60.0 + 44.0 * self.size, Color::hex(0xff9848)).intensity(0.85 * flicker).softness(2.0);
    }
}

/// One with a signal is cold until the cinder blade strikes it. The signal is given when all such are alight.
#[component]
pub struct Brazier {
    /// Its foot.
    #[transform]
    pub at: Transform,
    /// Whether it burns.
    pub is_lit: bool,
    name: String,
    signal: String,
    #[body]
    body: Body,
    fire: Fire,
    #[transient]
    crackle: Voice,
}

#[hooks]
impl Brazier {
    fn new() -> Self {
        Self {
            at: Transform::default(),
            is_lit: false,
            name: String::new(),
            signal: String::new(),
            body: foot(),
            fire: Fire::new(vec2(0.0, -10.0), 1.0),
            crackle: Voice::default(),
        }
    }

    fn initialize(&mut self, progress: &Progress, ways: &mut Ways) {
        self.is_lit = self.signal.is_empty() || progress.has(&self.name);
        ways.set_blocked(self.at.position, true);
    }

    fn update(&mut self, audio: &Audio, sounds: &Sounds, time: &GameTime, random: &Random, this: &This) {
        if self.is_lit {
            self.fire.burn(time, random);
            // Here, so that it also starts after a load.
            if !self.crackle.is_playing() {
                self.crackle = audio.play(&sounds.fire).follow(this.handle()).range(140.0).looped().start();
            }
        }
    }

    #[event]
    fn catch_fire(&mut self, blow: &Struck, progress: &mut Progress, this: &This, cx: &Context) -> engine::Result {
        if blow.target != this.handle() || !blow.is_burning || self.is_lit {
            return Ok(());
        }
        self.is_lit = true;
        progress.mark(&self.name);
        if cx.components::<Self>().all(|other| other.is_lit) {
            progress.mark(&self.signal);
        }
        cx.call(|audio: &Audio, sounds: &Sounds| _ = audio.play(&sounds.kindle))
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art, time: &GameTime) {
        art.prop(canvas, Prop::Brazier);
        match self.is_lit {
            true => self.fire.draw(canvas, vec2(0.0, -2.0), self.at.position.x, time),
            false => _ = canvas.light(vec2(0.0, -6.0), 24.0, Color::hex(0x90b0ff)).intensity(0.8).no_shadows(),
        }
    }
}

/// It hangs on a wall.
#[component]
struct Torch {
    #[transform]
    at: Transform,
    fire: Fire,
}

#[hooks]
impl Torch {
    fn new() -> Self {
        Self { at: Transform::default(), fire: Fire::new(vec2(0.0, -4.0), 0.8) }
    }

    fn update(&mut self, time: &GameTime, random: &Random) {
        self.fire.burn(time, random);
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art, time: &GameTime) {
        art.prop(canvas, Prop::Torch);
        self.fire.draw(canvas, vec2(0.0, 11.0), self.at.position.x, time);
    }
}

/// The village's great fire, which is cold without the ember.
#[component]
pub struct Hearth {
    /// Its middle.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
    fire: Fire,
}

#[hooks]
impl Hearth {
    fn new() -> Self {
        let body = Body::fixed(Shape::rect(vec2(28.0, 14.0)));
        Self { at: Transform::default(), body, fire: Fire::new(vec2(0.0, -10.0), 2.4) }
    }

    fn initialize(&self, ways: &mut Ways) {
        ways.grid.fill(Rect::from_center(self.at.position, vec2(40.0, 8.0)), None);
    }

    fn update(&mut self, progress: &Progress, time: &GameTime, random: &Random) {
        if progress.has("hearth") {
            self.fire.burn(time, random);
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art, time: &GameTime) {
        art.prop(canvas, Prop::Hearth);
        if !self.fire.flames.is_empty() {
            self.fire.draw(canvas, Vec2::ZERO, 0.0, time);
        }
    }
}

#[component]
struct Crystal {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
}

#[hooks]
impl Crystal {
    fn new() -> Self {
        Self { at: Transform::default(), body: foot() }
    }

    fn initialize(&self, ways: &mut Ways) {
        ways.set_blocked(self.at.position, true);
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, Prop::Crystal);
        canvas.light(Vec2::ZERO, 64.0, Color::hex(0x4ab8ff)).intensity(0.9).softness(2.0);
    }
}

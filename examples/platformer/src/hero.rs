//! The fox.

use crate::{
    controls::Action,
    effects::{Sounds, puff},
    level::Level,
};
use engine::prelude::*;

const SIZE: Vec2 = vec2(10.0, 14.0);
const RUN_SPEED: f32 = 115.0;
const ACCELERATION: f32 = 900.0;
const GRAVITY: f32 = 900.0;
const JUMP_SPEED: f32 = 322.0;
const FALL_SPEED: f32 = 380.0;
/// A jump still works this long after leaving a ledge, and this long before landing.
const GRACE_SECONDS: f32 = 0.1;

/// The player's fox.
#[component(draw_order = 2)]
pub struct Hero {
    /// Its middle.
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// 1 for right, -1 for left.
    pub facing: f32,
    /// How often it has been sent back.
    pub falls: u32,
    pub(crate) checkpoint: Vec2,
    pub(crate) hurt: bool,
    previous: Vec2,
    since_ground: f32,
    since_jump_pressed: f32,
    /// It is gone while this runs.
    respawn: Option<Timer>,
    animator: Animator,
}

impl Hero {
    /// Its box, unless it is waiting to come back.
    pub fn bounds(&self) -> Option<Rect> {
        self.respawn.is_none().then(|| Rect::from_center(self.position, SIZE))
    }

    /// Whether it stands on something.
    pub fn is_on_ground(&self) -> bool {
        self.since_ground == 0.0
    }

    pub(crate) fn bounce(&mut self) {
        self.velocity.y = -JUMP_SPEED * 0.9;
    }

    /// True if it jumps.
    fn steer(&mut self, input: &Bindings<Action>, seconds: f32) -> bool {
        let push = (input.axis(Action::Right) - input.axis(Action::Left) + input.axis(Action::Steer)).clamp(-1.0, 1.0);
        self.facing = if push == 0.0 { self.facing } else { push.signum() };
        self.velocity.x += (push * RUN_SPEED - self.velocity.x).clamp(-ACCELERATION * seconds, ACCELERATION * seconds);
        let cut_short = self.velocity.y < 0.0 && !input.is_down(Action::Jump);
        self.velocity.y = (self.velocity.y + GRAVITY * seconds * if cut_short { 2.2 } else { 1.0 }).min(FALL_SPEED);
        self.since_jump_pressed = if input.was_pressed(Action::Jump) { 0.0 } else { self.since_jump_pressed + seconds };
        let jumps = self.since_jump_pressed.max(self.since_ground) < GRACE_SECONDS;
        if jumps {
            (self.velocity.y, self.since_ground, self.since_jump_pressed) = (-JUMP_SPEED, GRACE_SECONDS, GRACE_SECONDS);
        }
        jumps
    }
}

#[hooks]
impl Hero {
    fn new(content: &Content) -> engine::Result<Self> {
        Ok(Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            facing: 1.0,
            falls: 0,
            checkpoint: Vec2::ZERO,
            hurt: false,
            previous: Vec2::ZERO,
            since_ground: 0.0,
            since_jump_pressed: GRACE_SECONDS,
            respawn: None,
            animator: Animator::new(content.load("hero.aseprite")?),
        })
    }

    fn initialize(&mut self) {
        (self.checkpoint, self.previous) = (self.position, self.position);
    }

    fn update(
        &mut self,
        input: &Bindings<Action>,
        time: &GameTime,
        audio: &Audio,
        sounds: &Sounds,
        random: &Random,
        cx: &Context,
    ) -> engine::Result {
        if self.respawn.take_if(|timer| timer.advance(time)).is_some() {
            (self.position, self.velocity) = (self.checkpoint, Vec2::ZERO);
        }
        self.previous = self.position;
        let (Some(level), Some(bounds)) = (cx.get_component::<Level>(), self.bounds()) else { return Ok(()) };
        let seconds = time.delta_seconds();
        if self.steer(input, seconds) {
            audio.play(&sounds.jump);
        }
        let moved = level.slide(bounds, self.velocity * seconds);
        self.position = moved.bounds.center();
        if moved.hit_floor && self.velocity.y > 150.0 {
            puff(cx, vec2(self.position.x, moved.bounds.bottom()), 5, Color::WHITE, random);
        }
        self.velocity *= vec2(f32::from(!moved.hit_wall), f32::from(!moved.hit_floor && !moved.hit_ceiling));
        self.since_ground = if moved.hit_floor { 0.0 } else { self.since_ground + seconds };
        if std::mem::take(&mut self.hurt) || level.is_deadly(self.position) {
            audio.play(&sounds.hurt);
            puff(cx, self.position, 28, Color::hex(0xf08a3c), random);
            (self.respawn, self.falls) = (Some(Timer::once(0.8)), self.falls + 1);
        }
        self.animator.advance(time);
        self.animator.play(if !self.is_on_ground() {
            "jump"
        } else if self.velocity.x.abs() > 10.0 {
            "run"
        } else {
            "idle"
        })
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime, this: &This) {
        let position =
            if this.is_enabled() { self.previous.lerp(self.position, time.step_fraction()) } else { self.position };
        if self.respawn.is_none() {
            self.animator
                .draw(canvas, position + vec2(0.0, SIZE.y / 2.0))
                .anchor(vec2(0.5, 1.0))
                .flip_x(self.facing < 0.0);
        }
    }
}

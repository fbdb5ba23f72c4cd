//! Crates, the plates that they weigh down, and the lever that puts them back.

use super::foot;
use crate::{
    area::Ways,
    art::{Art, Prop, Sounds},
    combat::Used,
    progress::Progress,
};
use engine::{physics::*, prelude::*};

/// Something to push.
#[component]
pub struct Crate {
    /// Its middle.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
    home: Vec2,
    /// Where it was when it last blocked a cell.
    blocked: Vec2,
}

#[hooks]
impl Crate {
    fn new() -> Self {
        let body = Body::dynamic(Shape::rect(Vec2::splat(13.0))).with_mass(1.5).with_damping(14.0).upright();
        Self { at: Transform::default(), body, home: Vec2::ZERO, blocked: Vec2::ZERO }
    }

    fn initialize(&mut self) {
        (self.home, self.blocked) = (self.at.position, self.at.position);
    }

    fn update(&mut self, Ways { grid, .. }: &mut Ways) {
        let [old, new] = [self.blocked, self.at.position].map(|point| grid.cell_at(point));
        // It keeps to the rows and columns of the floor, so that it is easy to aim.
        let (velocity, to_middle) = (&mut self.body.velocity, grid.cell_center(new) - self.at.position);
        let across = usize::from(velocity.x.abs() > velocity.y.abs());
        if velocity.length() > 10.0 {
            velocity[across] = 8.0 * to_middle[across];
        }
        // Its cell gets dear and not blocked, since it can be pushed aside.
        if old != new {
            grid.set_cost(old, grid.cost(old).and(Some(1)));
        }
        grid.set_cost(new, grid.cost(new).and(Some(20)));
        self.blocked = self.at.position;
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, Prop::Crate);
        canvas.shadow_rect(Rect::new(-7.0, -12.0, 14.0, 19.0));
    }
}

/// Its signal is given when there is a crate on each plate.
#[component(draw_order = -1)]
#[derive(Default)]
pub struct Plate {
    /// Its middle.
    #[transform]
    pub at: Transform,
    /// Whether a crate is on it.
    pub is_pressed: bool,
    signal: String,
}

#[hooks]
impl Plate {
    fn update(&mut self, progress: &mut Progress, audio: &Audio, sounds: &Sounds, cx: &Context) {
        let is_pressed = cx.components::<Crate>().any(|it| it.at.position.distance(self.at.position) < 7.0);
        if !std::mem::replace(&mut self.is_pressed, is_pressed) && is_pressed {
            audio.play(&sounds.thud).volume(0.5).pitch(1.6);
            if cx.components::<Self>().all(|other| other.is_pressed) {
                progress.mark(&self.signal);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, Prop::Plate);
        let glow = Color::hex(if self.is_pressed { 0x70ff90 } else { 0xffe080 });
        canvas.light(Vec2::ZERO, 28.0, glow).intensity(0.45).no_shadows();
    }
}

/// It puts the crates back, so that one in a corner is not the end.
#[component]
pub struct Lever {
    /// Its foot.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
    is_pulled: bool,
}

#[hooks]
impl Lever {
    fn new() -> Self {
        Self { at: Transform::default(), body: foot(), is_pulled: false }
    }

    fn initialize(&self, ways: &mut Ways) {
        ways.set_blocked(self.at.position, true);
    }

    #[event]
    fn pull(&mut self, Used(thing): &Used, audio: &Audio, sounds: &Sounds, this: &This, cx: &Context) {
        if *thing == this.handle() {
            self.is_pulled = !self.is_pulled;
            audio.play(&sounds.gate).pitch(1.8);
            cx.for_each_mut(|it: &mut Crate, handle| {
                it.at.position = it.home;
                cx.teleport(handle);
            });
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, Prop::Lever).flip_x(self.is_pulled);
    }
}

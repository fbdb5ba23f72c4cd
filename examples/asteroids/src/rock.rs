//! The asteroids themselves.

use crate::{
    debris,
    score::Score,
    space::{self, Body},
};
use engine::prelude::*;
use std::f32::consts::TAU;

const CORNERS: usize = 12;

/// How large a rock is. Smaller ones are faster, and worth more.
#[stored]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Splits into two medium ones.
    Large,
    /// Splits into two small ones.
    Medium,
    /// Turns to dust.
    Small,
}

struct Traits {
    radius: f32,
    speed: f32,
    points: u32,
    color: Color,
    pieces: Option<Size>,
}

impl Size {
    fn traits(self) -> Traits {
        match self {
            Self::Large => Traits {
                radius: 54.0,
                speed: 45.0,
                points: 20,
                color: Color::hex(0xb9a7ff),
                pieces: Some(Self::Medium),
            },
            Self::Medium => {
                Traits { radius: 29.0, speed: 80.0, points: 50, color: Color::hex(0xf2a0e0), pieces: Some(Self::Small) }
            }
            Self::Small => {
                Traits { radius: 15.0, speed: 120.0, points: 100, color: Color::hex(0xffc48c), pieces: None }
            }
        }
    }
}

/// A rock.
#[component]
pub struct Rock {
    /// Where it is.
    pub body: Body,
    /// How large it is.
    pub size: Size,
    /// Set by whatever hits it. It breaks at the end of the step.
    pub struck: bool,
    pace: f32,
    angle: f32,
    spin: f32,
    outline: [Vec2; CORNERS],
}

impl Rock {
    /// With a shape and a heading of its own. `pace` multiplies the speed that its size has.
    pub fn new(size: Size, position: Vec2, pace: f32, random: &Random) -> Self {
        let Traits { radius, speed, .. } = size.traits();
        let velocity = random.direction() * speed * pace * random.range(0.7..1.3);
        let corner = |index| Vec2::from_angle(index as f32 * TAU / CORNERS as f32) * radius * random.range(0.76..1.14);
        let (outline, spin) = (std::array::from_fn(corner), random.range(-1.0..1.0));
        Self { body: Body { position, velocity, radius }, size, struck: false, pace, angle: 0.0, spin, outline }
    }
}

#[hooks]
impl Rock {
    fn update(&mut self, time: &GameTime) {
        self.body.drift(time);
        self.angle += self.spin * time.delta_seconds();
    }

    fn late_update(&self, cx: &Context, this: &This, score: &mut Score, random: &Random) {
        if !self.struck {
            return;
        }
        let traits = self.size.traits();
        score.add(traits.points);
        debris::explode(cx, &self.body, 8 + traits.radius as u32 / 2, traits.color, random);
        for size in traits.pieces.into_iter().flat_map(|size| [size; 2]) {
            cx.add_component(Rock::new(size, self.body.position, self.pace, random));
        }
        this.remove();
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let Traits { color, radius, .. } = self.size.traits();
        self.body.draw(canvas, time, |canvas| {
            canvas.rotate(self.angle);
            space::draw_hull(canvas, &self.outline, color);
            for (corner, size) in [(0, 0.17), (4, 0.11), (7, 0.2)] {
                canvas.circle(self.outline[corner] * 0.45, radius * size, color.with_alpha(0.3)).outline(1.5);
            }
        });
    }
}

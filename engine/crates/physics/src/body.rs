use super::{Shape, convert::LARGEST};
use engine::{
    AnyHandle, Error, Result,
    plugin::{math, storage::Failures},
};
use glam::Vec2;

/// How a [`Body`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyKind {
    /// Moved by gravity, joints and collisions.
    Dynamic,
    /// Not moved by the simulation. It is for walls and floors.
    Fixed,
    /// Moved only by the game, through its velocity or its transform. Nothing stops it, and it carries and pushes other
    /// bodies.
    Kinematic,
    /// Moved by its velocity and gravity. It slides along walls, walks up slopes and steps, and pushes dynamic bodies.
    Character,
}

/// A rigid body. Mark a component's field `#[body]`, and [`Physics`](super::Physics) moves the component's transform.
///
/// Any field can be changed at any time. A velocity or a transform that is not a number is ignored; in any other field
/// that is an error. While its component is disabled, a body is out of the world.
///
/// ```
/// # use engine::{physics::*, prelude::*};
/// fn run_and_jump(body: &mut Body, keys: &Keyboard) {
///     body.velocity.x = 120.0 * (f32::from(keys.is_down(Key::D)) - f32::from(keys.is_down(Key::A)));
///     if keys.was_pressed(Key::Space) && body.ground().is_some() {
///         body.velocity.y = -300.0;
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Body {
    /// How it moves.
    pub kind: BodyKind,
    /// Its collision shape.
    pub shape: Shape,
    /// In pixels a second, along the world's axes.
    pub velocity: Vec2,
    /// In radians a second, clockwise.
    pub angular_velocity: f32,
    /// 1 unless changed, whatever its size. Only the ratios between masses matter.
    pub mass: f32,
    /// 0 is ice, and 1 is rubber. The default is 0.5, and two bodies use their mean.
    pub friction: f32,
    /// Its restitution: the fraction of its speed that it keeps in a collision. Two bodies use the larger one.
    pub bounce: f32,
    /// How quickly a dynamic body slows by itself: at 2, it loses about two thirds of its speed in half a second.
    pub damping: f32,
    /// As [`damping`](Self::damping), for its rotation.
    pub angular_damping: f32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// The collision groups that it is in, one for each bit. The default is the first.
    pub groups: u32,
    /// The groups that it collides with. Two bodies collide if each is in a group of the other's mask. The default is
    /// all.
    pub mask: u32,
    /// Whether things pass through it. It still has contacts.
    pub is_sensor: bool,
    /// Whether it has continuous collision detection against moving bodies, so that it cannot pass through them at any
    /// speed. Fixed bodies stop every body anyway.
    pub is_bullet: bool,
    /// Whether its rotation is locked against collisions.
    pub is_upright: bool,
    /// Whether it is a one-way platform, which stops only what lands on its top.
    pub is_one_way: bool,
    /// The highest step that a character walks up and down. The default is 4.
    pub step_height: f32,
    /// The steepest slope that a character stands on, in radians. The default is 50 degrees.
    pub steepest_slope: f32,
    pub(super) footing: Footing,
}

/// What a character met in its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Footing {
    pub ground: Option<AnyHandle>,
    pub wall: Option<Vec2>,
    pub drops_through: bool,
    pub is_crushed: bool,
}

impl Default for Body {
    /// A dynamic square of 16 pixels.
    fn default() -> Self {
        Self::dynamic(Shape::rect(Vec2::splat(16.0)))
    }
}

macro_rules! builders {
    ($($method:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("The same with another [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(self, $field: $type) -> Self {
            Self { $field, ..self }
        }
    )*};
    ($($method:ident = $field:ident;)*) => {$(
        #[doc = concat!("The same with [`", stringify!($field), "`](Self::", stringify!($field), ") set.")]
        #[must_use]
        pub fn $method(self) -> Self {
            Self { $field: true, ..self }
        }
    )*};
}

impl Body {
    /// A [dynamic](BodyKind::Dynamic) body.
    pub fn dynamic(shape: Shape) -> Self {
        Self {
            kind: BodyKind::Dynamic,
            shape,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            mass: 1.0,
            friction: 0.5,
            bounce: 0.0,
            damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            groups: 1,
            mask: u32::MAX,
            is_sensor: false,
            is_bullet: false,
            is_upright: false,
            is_one_way: false,
            step_height: 4.0,
            steepest_slope: 50_f32.to_radians(),
            footing: Footing::default(),
        }
    }

    /// A [fixed](BodyKind::Fixed) body.
    pub fn fixed(shape: Shape) -> Self {
        Self { kind: BodyKind::Fixed, ..Self::dynamic(shape) }
    }

    /// A [kinematic](BodyKind::Kinematic) body.
    pub fn kinematic(shape: Shape) -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::dynamic(shape) }
    }

    /// A [character](BodyKind::Character). With no gravity it is seen from above, and everything is a wall to it.
    pub fn character(shape: Shape) -> Self {
        Self { kind: BodyKind::Character, ..Self::dynamic(shape) }
    }

    /// A kinematic body that things pass through: a trigger, a coin, or the reach of a sword.
    pub fn sensor(shape: Shape) -> Self {
        Self { is_sensor: true, ..Self::kinematic(shape) }
    }

    builders! {
        with_velocity(velocity: Vec2);
        with_mass(mass: f32);
        with_friction(friction: f32);
        with_bounce(bounce: f32);
        with_damping(damping: f32);
        with_gravity_scale(gravity_scale: f32);
        with_groups(groups: u32);
        with_mask(mask: u32);
        with_step_height(step_height: f32);
    }

    builders! {
        bullet = is_bullet;
        upright = is_upright;
        one_way = is_one_way;
    }

    /// Changes its velocity by the impulse over its mass. For a steady force, multiply that by the step's seconds.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.velocity += impulse / self.mass;
    }

    /// The component that a character stands on, if any.
    pub fn ground(&self) -> Option<AnyHandle> {
        self.footing.ground
    }

    /// If a character walked into a wall in the last step, the direction that the wall faces.
    pub fn wall(&self) -> Option<Vec2> {
        self.footing.wall
    }

    /// Whether a character is squeezed between solids with no way out, as under a lift that comes down on it. It is
    /// never pushed into a fixed body, so the kinematic one passes through it.
    pub fn is_crushed(&self) -> bool {
        self.footing.is_crushed
    }

    /// Lets a character fall through the one-way platform that it stands on.
    pub fn drop_through(&mut self) {
        self.footing.drops_through = true;
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.groups & other.mask != 0 && other.groups & self.mask != 0
    }

    fn amounts(&self) -> [(&'static str, f32); 7] {
        [
            ("mass", self.mass),
            ("friction", self.friction),
            ("bounce", self.bounce),
            ("damping", self.damping),
            ("angular_damping", self.angular_damping),
            ("step_height", self.step_height),
            ("steepest_slope", self.steepest_slope),
        ]
    }

    /// The cosine of the steepest slope that a character stands on.
    pub(super) fn least_upward(&self) -> f32 {
        math::cos(self.steepest_slope.min(1.5))
    }

    /// Whether all is the same but its shape and its motion.
    #[inline]
    pub(super) fn has_settings_of(&self, other: &Self) -> bool {
        let switches =
            |it: &Self| (it.kind, it.groups, it.mask, [it.is_sensor, it.is_bullet, it.is_upright, it.is_one_way]);
        let amounts = |it: &Self| (it.amounts().map(|(_, amount)| amount), it.gravity_scale);
        switches(self) == switches(other) && amounts(self) == amounts(other)
    }

    pub(super) fn check(&self) -> Result {
        let least = |name| match name {
            "mass" => 1.0 / LARGEST,
            "gravity_scale" => -LARGEST,
            _ => 0.0,
        };
        let mut amounts = self.amounts().into_iter().chain([("gravity_scale", self.gravity_scale)]);
        if let Some((name, amount)) = amounts.find(|(name, amount)| !(least(name)..=LARGEST).contains(amount)) {
            return Err(Error::invalid(format!("its `{name}` is {amount}; make it {} to {LARGEST}", least(name))));
        }
        if matches!(self.kind, BodyKind::Dynamic | BodyKind::Character) && !self.shape.has_inside() {
            return Err(Error::invalid("its shape is only lines; make it fixed or kinematic, or give it a polygon"));
        }
        Ok(())
    }
}

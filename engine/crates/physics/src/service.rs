use super::{
    Contact, Joint, JointId, Query,
    convert::{from_rapier, is_in_range, to_rapier},
    phase::PhysicsStepper,
    simulation::Simulation,
};
use engine::{AnyHandle, Result, graphics::Canvas, hooks, service};
use glam::Vec2;
use std::cell::RefCell;

/// The service that moves every [`Body`](super::Body), once a step, between the updates and the late updates.
///
/// ```
/// # use engine::{physics::*, prelude::*};
/// fn can_see(guard: AnyHandle, eye: Vec2, thief: AnyHandle, thief_at: Vec2, physics: &Physics) -> bool {
///     physics.query().except(guard).ray(eye, thief_at).is_some_and(|hit| hit.body == thief)
/// }
/// ```
#[service(plugin = "engine")]
#[derive(Debug)]
pub struct Physics {
    pub(super) simulation: RefCell<Simulation>,
}

#[hooks]
impl Physics {
    fn new(_: &PhysicsStepper) -> Self {
        Self { simulation: RefCell::default() }
    }
}

impl Physics {
    /// The gravity, in pixels a second squared. The default is zero, which suits a top-down game.
    pub fn gravity(&self) -> Vec2 {
        from_rapier(self.simulation.borrow().world.gravity)
    }

    /// Changes the gravity, unless it is not a number.
    pub fn set_gravity(&self, gravity: Vec2) {
        if is_in_range(gravity) && gravity != self.gravity() {
            let world = &mut self.simulation.borrow_mut().world;
            world.gravity = to_rapier(gravity);
            world.wake_up_all(true);
        }
    }

    /// Starts a search with a ray or a shape.
    pub fn query(&self) -> Query<'_> {
        Query::new(&self.simulation)
    }

    /// What a body touched in the last step, in the order in which those components were added.
    pub fn contacts(&self, body: impl Into<AnyHandle>) -> Vec<Contact> {
        self.simulation.borrow().contacts_of(body.into())
    }

    /// Joins two bodies until either is removed. They no longer collide with each other, unless by a rope or a spring.
    ///
    /// If either still has no body when the next step moves them, the joint is dropped with a warning.
    ///
    /// # Errors
    ///
    /// If both are the same, or one of the joint's numbers is out of range.
    pub fn join(&self, one: impl Into<AnyHandle>, other: impl Into<AnyHandle>, joint: Joint) -> Result<JointId> {
        self.simulation.borrow_mut().join([one.into(), other.into()], joint)
    }

    /// Removes a joint. False if it was gone already.
    pub fn unjoin(&self, joint: JointId) -> bool {
        self.simulation.borrow_mut().unjoin(joint)
    }

    /// Changes a joint's [motor](Joint::with_motor), unless the joint is gone or a number is out of range.
    pub fn set_motor(&self, joint: JointId, speed: f32, strength: f32) {
        self.simulation.borrow_mut().set_motor(joint, speed, strength);
    }

    /// Draws the outline of every body, with the joints and the contacts, in the world's coordinates.
    ///
    /// Dynamic bodies are green, or grey while they rest. Fixed ones are blue, kinematic ones violet, characters orange
    /// and sensors yellow.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.simulation.borrow().draw(canvas);
    }
}

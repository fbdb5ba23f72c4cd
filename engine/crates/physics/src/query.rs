use super::{
    Shape,
    convert::{from_rapier, is_in_range, pose, to_rapier},
    simulation::Simulation,
};
use engine::{AnyHandle, scene::Transform};
use glam::{Mat2, Vec2};
use rapier2d::{parry::query::ShapeCastOptions, prelude::*};
use std::cell::RefCell;

/// Where a ray or a moving shape first meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hit {
    /// The body's component.
    pub body: AnyHandle,
    /// The point on the body.
    pub point: Vec2,
    /// The direction out of the body there. It is zero for a ray that starts inside.
    pub normal: Vec2,
    /// How far the ray or the shape got.
    pub distance: f32,
}

/// A search among the bodies, which [`Physics::query`](super::Physics::query) starts.
///
/// It sees them where the last step left them, and new ones at once. With a number out of range it finds nothing.
#[derive(Clone, Copy)]
#[must_use]
pub struct Query<'a> {
    simulation: &'a RefCell<Simulation>,
    mask: u32,
    except: AnyHandle,
    finds_sensors: bool,
}

impl<'a> Query<'a> {
    pub(super) fn new(simulation: &'a RefCell<Simulation>) -> Self {
        Self { simulation, mask: u32::MAX, except: AnyHandle::default(), finds_sensors: false }
    }

    /// Finds only bodies that are in one of these groups.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Leaves one body out, such as that of whoever is looking.
    pub fn except(self, body: impl Into<AnyHandle>) -> Self {
        Self { except: body.into(), ..self }
    }

    /// Finds sensors as well as solid bodies.
    pub fn include_sensors(self) -> Self {
        Self { finds_sensors: true, ..self }
    }

    /// Casts a ray from one point to another, and returns the first body that it hits.
    pub fn ray(self, from: Vec2, to: Vec2) -> Option<Hit> {
        let direction = (to - from).try_normalize().filter(|_| is_in_range(from) && is_in_range(to))?;
        self.run(|pipeline, owner| {
            let ray = Ray::new(to_rapier(from), to_rapier(direction));
            let (collider, hit) = pipeline.cast_ray_and_get_normal(&ray, from.distance(to), true)?;
            let (distance, normal) = (hit.time_of_impact, from_rapier(hit.normal));
            Some(Hit { body: owner(collider), point: from + direction * distance, normal, distance })
        })
    }

    /// Moves a shape from `from` by `motion`, and returns the first body that it hits.
    pub fn sweep(self, shape: &Shape, from: impl Into<Transform>, motion: Vec2) -> Option<Hit> {
        let (shape, pose) = placed(shape, from.into())?;
        let direction = motion.try_normalize().filter(|_| is_in_range(motion))?;
        self.run(|pipeline, owner| {
            let options = ShapeCastOptions::with_max_time_of_impact(motion.length());
            let (collider, hit) = pipeline.cast_shape(&pose, to_rapier(direction), &*shape, options)?;
            let (point, normal) = (from_rapier(hit.witness1), from_rapier(hit.normal1));
            Some(Hit { body: owner(collider), point, normal, distance: hit.time_of_impact })
        })
    }

    /// The bodies that a shape overlaps, in the order in which they were added.
    pub fn overlapping(self, shape: &Shape, at: impl Into<Transform>) -> Vec<AnyHandle> {
        let Some((shape, pose)) = placed(shape, at.into()) else { return Vec::new() };
        sorted(self.run(|pipeline, owner| pipeline.intersect_shape(pose, &*shape).map(|(it, _)| owner(it)).collect()))
    }

    /// The bodies that a point lies in, in the order in which they were added.
    pub fn at(self, point: Vec2) -> Vec<AnyHandle> {
        if !is_in_range(point) {
            return Vec::new();
        }
        sorted(
            self.run(|pipeline, owner| pipeline.intersect_point(to_rapier(point)).map(|(it, _)| owner(it)).collect()),
        )
    }

    fn run<R>(self, search: impl FnOnce(&QueryPipeline<'_>, &dyn Fn(ColliderHandle) -> AnyHandle) -> R) -> R {
        let simulation = self.simulation.borrow();
        let is_wanted = |collider, _: &Collider| {
            let member = simulation.owner_of(collider).filter(|it| it.owner != self.except && it.is_enabled);
            member.is_some_and(|it| it.body.groups & self.mask != 0 && (self.finds_sensors || !it.body.is_sensor))
        };
        let owner = |collider| simulation.owner_of(collider).map(|it| it.owner).unwrap_or_default();
        search(&simulation.world.query_pipeline_with_filter(QueryFilter::new().predicate(&is_wanted)), &owner)
    }
}

fn placed(shape: &Shape, at: Transform) -> Option<(SharedShape, Pose)> {
    let (shape, offset) = shape.stretched(Mat2::from_diagonal(at.scale)).build().ok()??;
    Some((shape, pose(at.position, at.rotation)? * offset))
}

fn sorted(mut bodies: Vec<AnyHandle>) -> Vec<AnyHandle> {
    bodies.sort_unstable();
    bodies
}

engine::plugin::opaque_debug!(Query<'a>);

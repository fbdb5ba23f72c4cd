//! The pilot of the demo.

use crate::{
    bullet,
    rock::Rock,
    saucer::Saucer,
    ship::{Ship, Steering},
    space::Body,
};
use engine::prelude::*;

/// Aims at where the nearest thing will be, and closes in on it when it is far.
pub fn steer(ship: &Ship, cx: &Context) -> Steering {
    let gap = |body: &Body| ship.body.way_to(body.position).length() - body.radius;
    let targets =
        cx.components::<Rock>().map(|rock| rock.body).chain(cx.components::<Saucer>().map(|saucer| saucer.body));
    let Some(target) = targets.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return Steering::default() };
    let flight_seconds = gap(&target) / bullet::SPEED;
    let aim = ship.body.way_to(target.position) + (target.velocity - ship.body.velocity) * flight_seconds;
    let error = Vec2::from_angle(ship.angle).angle_to(aim);
    Steering {
        turn: (error * 12.0).clamp(-1.0, 1.0),
        thrust: error.abs() < 0.4 && gap(&target) > 200.0 && ship.body.velocity.length() < 130.0,
        fire: error.abs() < 0.2 && gap(&target) < 420.0,
    }
}

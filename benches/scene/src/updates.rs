//! The work of `updates`: four kinds of value, each changed a little with the help of something shared.

/// What every update reads.
#[derive(Clone, Copy)]
pub struct World {
    seconds: f32,
    gravity: f32,
}

impl Default for World {
    fn default() -> Self {
        std::hint::black_box(Self { seconds: 1.0 / 60.0, gravity: 9.8 })
    }
}

/// One of the four kinds.
pub trait Work: Send + Sync + 'static {
    /// One step.
    fn work(&mut self, world: &World);
}

/// It falls and bounces.
#[derive(Default)]
pub struct Faller {
    position: [f32; 2],
    velocity: [f32; 2],
}

impl Work for Faller {
    #[inline]
    fn work(&mut self, world: &World) {
        self.velocity[1] += world.gravity * world.seconds;
        self.position = [0, 1].map(|axis| self.position[axis] + self.velocity[axis] * world.seconds);
        if self.position[1] > 100.0 {
            self.velocity[1] = -self.velocity[1].abs();
        }
    }
}

/// It turns.
#[derive(Default)]
pub struct Spinner {
    angle: f32,
    turns: u32,
}

impl Work for Spinner {
    #[inline]
    fn work(&mut self, world: &World) {
        self.angle += 3.0 * world.seconds;
        if self.angle > std::f32::consts::TAU {
            (self.angle, self.turns) = (0.0, self.turns + 1);
        }
    }
}

/// It eases towards a point that drifts.
#[derive(Default)]
pub struct Follower {
    position: [f32; 2],
    target: [f32; 2],
}

impl Work for Follower {
    #[inline]
    fn work(&mut self, world: &World) {
        self.target = self.target.map(|part| part + world.seconds);
        self.position =
            [0, 1].map(|axis| self.position[axis] + (self.target[axis] - self.position[axis]) * world.seconds);
    }
}

/// It heals, and wears out.
#[derive(Default)]
pub struct Healer {
    health: f32,
    age: f32,
}

impl Work for Healer {
    #[inline]
    fn work(&mut self, world: &World) {
        self.age += world.seconds;
        self.health = (self.health + world.seconds).min(100.0 - self.age);
    }
}

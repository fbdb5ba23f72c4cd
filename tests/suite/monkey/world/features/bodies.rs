//! Crates, joints, a lift and a plate, with their contacts and queries.

use super::common::*;
use engine::physics::*;

const MOST_CRATES: usize = 5;

pub fn add(cx: &Context) -> Result {
    cx.get_service::<Physics>()?.set_gravity(vec2(0.0, 300.0));
    let lift = cx.add_component(Solid::new(vec2(140.0, 80.0), Body::kinematic(Shape::rect(vec2(24.0, 4.0))).one_way()));
    let plate = cx.add_component(Solid::new(vec2(96.0, 108.0), Body::sensor(Shape::rect(vec2(120.0, 8.0)))));
    cx.add_component(Yardman { lift, plate, joints: Vec::new(), started: 0, ended: 0, on_plate: 0, seen: None, last_answers: None });
    Ok(())
}

#[component]
pub struct Solid {
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
}

impl Solid {
    fn new(position: Vec2, body: Body) -> Self {
        Self { at: Transform::at(position), body }
    }
}

#[hooks]
impl Solid {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(-4.0, -2.0, 8.0, 4.0), Color::ORANGE);
    }
}

#[component]
struct Yardman {
    lift: Handle<Solid>,
    plate: Handle<Solid>,
    joints: Vec<JointId>,
    started: u32,
    ended: u32,
    on_plate: usize,
    seen: Option<AnyHandle>,
    /// What `answers` gave as the last step ended.
    last_answers: Option<(usize, Option<AnyHandle>)>,
}

#[hooks]
impl Yardman {
    fn update(&mut self, random: &Random, physics: &Physics, cx: &Context) {
        (self.on_plate, self.seen) = self.answers(physics);
        if let Some(mut lift) = cx.get_mut(self.lift) {
            lift.body.velocity.y = if cx.time().total().as_secs().is_multiple_of(2) { -20.0 } else { 20.0 };
        }
        if let Some(change) = next_change(random, 6, 15) {
            self.change(change, random, physics, cx);
        }
    }

    fn late_update(&mut self, physics: &Physics) {
        self.last_answers = Some(self.answers(physics));
    }

    /// Saving treats the solver as loading does, so two runs would agree on a wrong answer.
    #[event]
    fn check_answers(&mut self, _: &engine::BeforeStep, physics: &Physics, cx: &Context) {
        if let Some(last) = self.last_answers.take_if(|_| !cx.is_paused()) {
            assert_eq!(self.answers(physics), last, "the contacts or a ray have changed between two steps");
        }
    }

    #[event]
    fn count_start(&mut self, _: &ContactStarted) {
        self.started += 1;
    }

    #[event]
    fn count_end(&mut self, _: &ContactEnded) {
        self.ended += 1;
    }
}

impl Yardman {
    fn answers(&self, physics: &Physics) -> (usize, Option<AnyHandle>) {
        let hit = physics.query().ray(vec2(20.0, 106.0), vec2(172.0, 100.0));
        (physics.contacts(self.plate).len(), hit.map(|hit| hit.body))
    }

    fn change(&mut self, change: u32, random: &Random, physics: &Physics, cx: &Context) {
        let crates = Vec::from_iter(cx.handles::<Solid>().filter(|&it| it != self.lift && it != self.plate));
        let point = anywhere(random);
        match (change, random.pick(&crates).copied(), random.pick(&crates).copied()) {
            (0..3, ..) if crates.len() < MOST_CRATES => {
                let shapes = [Shape::circle(5.0), Shape::rect(vec2(10.0, 8.0)), Shape::capsule(vec2(6.0, 12.0))];
                let body = Body::dynamic(shapes[change as usize].clone());
                cx.add_component(Solid::new(point, if random.chance(0.2) { body.bullet() } else { body }));
            }
            (0 | 1, Some(one), _) => _ = cx.remove_component(one),
            (2 | 3, Some(one), _) => cx.get_mut(one).unwrap().body.apply_impulse(random.direction() * 150.0),
            (4, Some(one), _) => cx.set_transform(one, Transform::at(point)),
            (5, Some(one), _) => cx.set_enabled(one, !cx.is_enabled_itself(one)),
            (6, Some(one), Some(other)) if one != other && self.joints.len() < 3 => {
                let [from, to] = [one, other].map(|it| cx.world_transform(it).unwrap().position());
                let joint = match random.range(0..5) {
                    0 => Joint::weld(from),
                    1 => Joint::hinge(from).with_motor(1.0, 500.0),
                    2 => Joint::slider(from, Vec2::X).with_limits(-10.0, 10.0),
                    3 => Joint::rope(from, to, 40.0),
                    _ => Joint::spring(from, to, 20.0, 1.0),
                };
                self.joints.push(physics.join(one, other, joint).unwrap());
            }
            (7, ..) if !self.joints.is_empty() => _ = physics.unjoin(self.joints.remove(0)),
            (8, ..) => cx.set_enabled(self.plate, random.chance(0.7)),
            (9, ..) if let Some(&joint) = self.joints.last() => physics.set_motor(joint, random.range(-3.0..3.0), 500.0),
            (10, Some(one), _) => {
                let kinds = [BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Fixed, BodyKind::Kinematic];
                cx.get_mut(one).unwrap().body.kind = *random.pick(&kinds).unwrap();
            }
            (11, Some(one), _) => cx.get_mut(one).unwrap().at.scale = vec2(random.range(0.6..1.5), 1.0),
            (12, Some(one), _) => cx.get_mut(one).unwrap().body.shape = Shape::circle(random.range(3.0..7.0)),
            (13, Some(one), _) => {
                let body = Body::kinematic(Shape::rect(vec2(6.0, 3.0)));
                if crates.len() < MOST_CRATES {
                    cx.add_child(one, Solid::new(vec2(0.0, -12.0), body));
                }
            }
            (14, ..) => physics.set_gravity(vec2(random.range(-40.0..40.0), 300.0)),
            _ => {}
        }
    }
}

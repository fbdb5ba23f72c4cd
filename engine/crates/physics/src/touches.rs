//! The contacts that the engine finds for itself, at the end of a step: those of characters, sensors and kinematic
//! bodies. rapier looks before it moves anything, so it would find them a step late, and with no speed left.

use super::{
    BodyKind, Contact,
    character::SKIN,
    contacts::{Pair, pair},
    geometry::{Barrier, Bounds, Geometry, Nearest},
    member::Member,
    one_way,
    simulation::Simulation,
};
use engine::AnyHandle;
use glam::{DVec2, Vec2};
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};

/// Solid bodies begin to touch within the first distance, and cease to beyond the second, so that nothing flickers.
const TOUCHING: f64 = 2.0 * SKIN;
const PARTED: f64 = 1.0;
/// A body that has gone further in a step is looked for along its whole way.
const SLOW: f64 = 4.0;
/// A sweep needs some thickness.
const HAIR: f64 = 1e-6;

/// The ways that the characters went in a step, and what stopped them.
#[derive(Default)]
pub(super) struct Trail {
    /// In the world.
    points: Vec<DVec2>,
    /// Each character, and where its points start.
    starts: Vec<(AnyHandle, usize)>,
    met: Vec<(AnyHandle, Contact)>,
}

impl Trail {
    pub fn begin(&mut self, character: AnyHandle, position: DVec2) {
        self.starts.push((character, self.points.len()));
        self.points.push(position);
    }

    pub fn pass(&mut self, position: DVec2) {
        if self.points.last() != Some(&position) {
            self.points.push(position);
        }
    }

    pub fn meet(&mut self, contact: Contact) {
        self.met.extend(self.starts.last().map(|&(character, _)| (character, contact)));
    }

    /// Sorted by character.
    fn ways(&self) -> Vec<(AnyHandle, &[DVec2])> {
        let ends = self.starts.iter().skip(1).map(|&(_, start)| start).chain([self.points.len()]);
        let mut ways =
            Vec::from_iter(self.starts.iter().zip(ends).map(|(&(it, start), end)| (it, &self.points[start..end])));
        ways.sort_unstable_by_key(|&(character, _)| character);
        ways
    }
}

#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub pair: Pair,
    /// As the first sees it.
    pub contact: Contact,
    /// The fraction of the step at which it began, or 1.
    pub time: f32,
    /// False if they only met on the way.
    pub lasts: bool,
}

impl Touch {
    fn new(own: AnyHandle, contact: Contact, time: f64, lasts: bool) -> Self {
        let pair = pair(own, contact.other);
        Self { pair, contact: if pair[0] == own { contact } else { contact.reversed(own) }, time: time as f32, lasts }
    }
}

/// rapier has the pairs in which it makes a dynamic body bounce. It does not know what a character has pushed.
fn is_own_pair(one: &Member, other: &Member) -> bool {
    let either_is = |kind| one.body.kind == kind || other.body.kind == kind;
    let has_sensor = one.body.is_sensor || other.body.is_sensor;
    let are_both_fixed = one.body.kind == BodyKind::Fixed && other.body.kind == BodyKind::Fixed;
    !are_both_fixed && (has_sensor || !either_is(BodyKind::Dynamic) || either_is(BodyKind::Character))
}

fn is_stirred(member: &Member) -> bool {
    member.is_changed || member.has_moved()
}

/// Finds the bodies that may have met in a step.
pub(super) struct Encounters<'a> {
    simulation: &'a Simulation,
    fast: Vec<&'a Member>,
    ways_of_the_fast: Bvh,
}

impl<'a> Encounters<'a> {
    /// Only the bodies `among` these are looked for along their ways.
    pub fn new(simulation: &'a Simulation, among: impl IntoIterator<Item = &'a Member>) -> Self {
        let is_fast = |it: &&Member| it.place.position.distance_squared(it.before.position) > SLOW * SLOW;
        let fast = Vec::from_iter(among.into_iter().filter(|it| it.collider.is_some()).filter(is_fast));
        let ways = Vec::from_iter(fast.iter().filter_map(|it| Some(simulation.swept_bounds(it)?.to_rapier())));
        Self { simulation, ways_of_the_fast: Bvh::from_leaves(BvhBuildStrategy::Binned, &ways), fast }
    }

    /// It may visit one twice.
    pub fn for_each_near(&self, bounds: Bounds, mut visit: impl FnMut(&'a Member)) {
        self.simulation.for_each_near(bounds.grown(SLOW), |member, _| visit(member));
        if !self.fast.is_empty() {
            self.ways_of_the_fast
                .intersect_aabb(&bounds.to_rapier())
                .for_each(|place| visit(self.fast[place as usize]));
        }
    }
}

/// Looks at pairs of bodies, one at a time.
pub(super) struct PairTester<'a> {
    simulation: &'a Simulation,
    geometry: Geometry,
    barriers: Vec<Barrier>,
}

/// Where two bodies first met in a step.
pub(super) struct Meeting {
    pub time: f64,
    pub point: DVec2,
    pub normal: DVec2,
}

impl<'a> PairTester<'a> {
    pub fn new(simulation: &'a Simulation) -> Self {
        Self { simulation, geometry: Geometry::default(), barriers: Vec::new() }
    }

    fn find_barriers(&mut self, own: &Member, other: &Member, shifts: Bounds) {
        self.geometry.clear();
        self.barriers.clear();
        if let Some((own_shape, other_shape)) = self.simulation.placed(own).zip(self.simulation.placed(other)) {
            self.geometry
                .find_barriers(own_shape, other_shape, own.place.position, shifts, |it| self.barriers.push(it));
        }
    }

    /// A one-way platform is touched only from above, but by a sensor.
    fn can_touch_so(own: &Member, other: &Member, Nearest { distance, normal }: Nearest) -> bool {
        let allows = |member: &Member, normal| {
            !member.body.is_one_way || (distance >= -SKIN && one_way::is_top(member.top(), normal))
        };
        own.body.is_sensor || other.body.is_sensor || (allows(other, normal) && allows(own, -normal))
    }

    /// Where they touch now, if they are within `gap`.
    fn nearest(&mut self, own: &Member, other: &Member, gap: f64) -> Option<Meeting> {
        self.find_barriers(own, other, Bounds::between(DVec2::ZERO, DVec2::ZERO).grown(gap));
        let each = self.barriers.iter().map(|barrier| (barrier, self.geometry.nearest(barrier, DVec2::ZERO)));
        let touching = each.filter(|&(_, nearest)| nearest.distance <= gap && Self::can_touch_so(own, other, nearest));
        let (barrier, Nearest { normal, .. }) =
            touching.min_by(|one, other| one.1.distance.total_cmp(&other.1.distance))?;
        let point = own.place.position + self.geometry.contact_point(barrier, DVec2::ZERO, normal);
        Some(Meeting { time: 1.0, point, normal })
    }

    /// Where they first came within `gap`, as `own` went between two shifts from where it is. A piece that was that close
    /// at the start does not count.
    pub fn sweep(&mut self, own: &Member, other: &Member, [from, to]: [DVec2; 2], gap: f64) -> Option<Meeting> {
        self.find_barriers(own, other, Bounds::between(from, to).grown(gap));
        let hits = self.barriers.iter().filter_map(|barrier| {
            let is_apart = self.geometry.nearest(barrier, from).distance > gap;
            let (time, normal) = is_apart.then(|| self.geometry.sweep(barrier, from, to - from, gap))??;
            Self::can_touch_so(own, other, Nearest { distance: gap, normal }).then_some((time, normal, barrier))
        });
        let (time, normal, barrier) = hits.min_by(|one, other| one.0.total_cmp(&other.0))?;
        let point = own.place.position + self.geometry.contact_point(barrier, from.lerp(to, time), normal);
        Some(Meeting { time, point, normal })
    }

    /// `way` is that of `own`, if it is a character.
    fn crossing(&mut self, own: &Member, other: &Member, way: &[DVec2]) -> Option<Meeting> {
        if way.len() > 2 && !other.has_moved() {
            let legs = way.windows(2).map(|leg| [leg[0] - own.place.position, leg[1] - own.place.position]);
            return legs.into_iter().find_map(|leg| self.sweep(own, other, leg, HAIR));
        }
        self.sweep(own, other, [start_as_seen_by(own, other), DVec2::ZERO], HAIR)
    }

    fn touch(&mut self, own: &Member, other: &Member, was_touching: bool, way: &[DVec2]) -> Option<Touch> {
        let has_sensor = own.body.is_sensor || other.body.is_sensor;
        let gap = match (has_sensor, was_touching) {
            (true, _) => 0.0,
            (false, true) => PARTED,
            (false, false) => TOUCHING,
        };
        let now = self.nearest(own, other, gap);
        // A character reports the solids that it has met, and passes through none.
        let is_stopped = !has_sensor && own.body.kind == BodyKind::Character;
        let on_the_way = if was_touching || is_stopped { None } else { self.crossing(own, other, way) };
        let time = on_the_way.as_ref().map_or(1.0, |meeting| meeting.time);
        let lasts = now.is_some();
        let Meeting { point, normal, .. } = now.or(on_the_way)?;
        let contact = match has_sensor {
            true => Contact {
                other: other.owner,
                point: own.place.position.midpoint(other.place.position).as_vec2(),
                normal: Vec2::ZERO,
            },
            false => Contact { other: other.owner, point: point.as_vec2(), normal: normal.as_vec2() },
        };
        Some(Touch::new(own.owner, contact, time, lasts))
    }
}

/// The shift from where `own` is to where it was, if `other` had been where it is all along.
pub(super) fn start_as_seen_by(own: &Member, other: &Member) -> DVec2 {
    (other.place.position - other.before.position) - (own.place.position - own.before.position)
}

impl Simulation {
    /// All that a body has covered in this step, if it went straight.
    pub fn swept_bounds(&self, member: &Member) -> Option<Bounds> {
        let back = member.before.position - member.place.position;
        Some(self.placed(member)?.bounds().swept(Bounds::between(back, DVec2::ZERO)))
    }

    /// The pairs to look at: each that touched, and each near a body that has moved or changed.
    fn candidates(&self, ways: &[(AnyHandle, &[DVec2])]) -> Vec<Pair> {
        let mut pairs = Vec::from_iter(self.contacts.own.iter().map(|touch| touch.pair));
        let is_plain_dynamic = |it: &Member| it.body.kind == BodyKind::Dynamic && !it.body.is_sensor;
        let sensors = self.unusual_members().filter(|it| it.body.is_sensor && it.is_moving()).count();
        let dynamics =
            if sensors == 0 { 0 } else { self.members().filter(|it| is_plain_dynamic(it) && is_stirred(it)).count() };
        // Whichever are fewer look for the others.
        let looks = |member: &Member| match member {
            _ if is_plain_dynamic(member) => dynamics <= sensors && dynamics > 0 && is_stirred(member),
            _ => is_stirred(member) || (member.body.is_sensor && dynamics > sensors),
        };
        let concerned: Vec<_> = if sensors > 0 { self.members().collect() } else { self.unusual_members().collect() };
        let mut encounters = None;
        for member in concerned.iter().filter(|member| member.is_moving() && looks(member)) {
            let Some(mut bounds) = self.swept_bounds(member) else { continue };
            if let Some((shape, way)) = self.placed(member).zip(Some(way_of(member, ways)).filter(|way| way.len() > 2))
            {
                let each = way.iter().map(|point| Bounds::between(point - member.place.position, DVec2::ZERO));
                bounds = shape.bounds().swept(each.reduce(Bounds::merged).unwrap_or(bounds));
            }
            let encounters = encounters.get_or_insert_with(|| Encounters::new(self, concerned.iter().copied()));
            encounters.for_each_near(bounds, |other| {
                if other.has_joined && member.can_touch(other) && is_own_pair(member, other) {
                    pairs.push(pair(member.owner, other.owner));
                }
            });
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Sorted by pair.
    pub fn find_touches(&self, trail: &Trail) -> Vec<Touch> {
        let ways = trail.ways();
        let mut tester = PairTester::new(self);
        let mut earlier = self.contacts.own.iter().peekable();
        let mut touches = Vec::with_capacity(self.contacts.own.len());
        for pair in self.candidates(&ways) {
            let before = earlier.next_if(|touch| touch.pair == pair).filter(|touch| touch.lasts);
            let [Some(one), Some(other)] = pair.map(|body| self.member(body)) else { continue };
            let are_both_frozen = !one.is_enabled && !other.is_enabled;
            if are_both_frozen || (before.is_some() && !is_stirred(one) && !is_stirred(other)) {
                touches.extend(before);
            } else if one.can_touch(other) && is_own_pair(one, other) {
                let [own, other] = if other.body.kind == BodyKind::Character { [other, one] } else { [one, other] };
                let was_touching = before.is_some() || self.contacts.is_from_a_file(pair);
                touches.extend(tester.touch(own, other, was_touching, way_of(own, &ways)));
            }
        }
        let found = touches.len();
        for &(character, contact) in &trail.met {
            let touch = Touch::new(character, contact, 1.0, false);
            let has_joined = self.member(contact.other).is_some_and(|other| other.has_joined);
            if has_joined && touches[..found].binary_search_by_key(&touch.pair, |it| it.pair).is_err() {
                touches.push(touch);
            }
        }
        if touches.len() > found {
            touches.sort_by_key(|touch| touch.pair);
            touches.dedup_by_key(|touch| touch.pair);
        }
        touches
    }
}

fn way_of<'a>(member: &Member, ways: &[(AnyHandle, &'a [DVec2])]) -> &'a [DVec2] {
    ways.binary_search_by_key(&member.owner, |&(character, _)| character).map_or(&[], |place| ways[place].1)
}

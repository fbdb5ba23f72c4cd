//! Keeps track of which bodies touch, so that each touch has exactly one start and one end.

use super::{
    Contact, ContactEnded, ContactStarted,
    contacts::{Pair, pair},
    convert::from_rapier,
    member::Member,
    simulation::Simulation,
    touches::Touch,
};
use engine::AnyHandle;
use glam::Vec2;
use rapier2d::prelude::*;
use std::{
    collections::BTreeSet,
    mem::take,
    sync::{Mutex, PoisonError},
};

#[derive(Clone, Default)]
pub(super) struct Ledger {
    /// Each has had its start, and not yet its end.
    pub touching: BTreeSet<Pair>,
    /// Those that the engine has found, sorted. The rest are rapier's.
    pub own: Vec<Touch>,
    /// The places in `own`, sorted by the second of each pair.
    by_second: Vec<usize>,
    /// Whether any may have ended without a word, as a body was changed or removed.
    pub are_all_in_doubt: bool,
    /// Until the first step after a load, `own` is empty.
    pub is_newly_loaded: bool,
    started: Vec<ContactStarted>,
    ended: Vec<ContactEnded>,
}

impl Ledger {
    pub fn take_news(&mut self) -> (Vec<ContactEnded>, Vec<ContactStarted>) {
        (take(&mut self.ended), take(&mut self.started))
    }

    pub fn is_from_a_file(&self, pair: Pair) -> bool {
        self.is_newly_loaded && self.touching.contains(&pair)
    }

    fn has_own(&self, pair: Pair) -> bool {
        self.own.binary_search_by_key(&pair, |touch| touch.pair).is_ok()
    }

    fn own_contacts_of(&self, body: AnyHandle) -> impl Iterator<Item = Contact> {
        let as_first = &self.own[self.own.partition_point(|touch| touch.pair[0] < body)..];
        let as_second = &self.by_second[self.by_second.partition_point(|&place| self.own[place].pair[1] < body)..];
        let as_second = as_second.iter().map(|&place| &self.own[place]).take_while(move |touch| touch.pair[1] == body);
        let as_first = as_first.iter().take_while(move |touch| touch.pair[0] == body);
        as_first.map(|touch| touch.contact).chain(as_second.map(|touch| touch.contact.reversed(touch.pair[0])))
    }
}

/// What rapier says during a step. A start comes with its point and normal, which may be gone by the end.
#[derive(Default)]
pub(super) struct Reports(Mutex<Vec<(CollisionEvent, Option<Spot>)>>);

/// A point, and the normal out of the pair's second collider.
type Spot = (Vec2, Vec2);

fn spot_of(pair: &ContactPair, bodies: &RigidBodySet) -> Option<Spot> {
    let mut manifolds = pair.solver_manifolds().iter().map(|manifold| &manifold.data);
    let data = manifolds.find(|data| !data.solver_contacts.is_empty())?;
    let points = data.solver_contacts.iter().map(|contact| data.solver_contact_world_points(contact, bodies));
    let sum: Vec2 = points.map(|(one, other)| from_rapier(one + other)).sum();
    Some((sum / (2 * data.solver_contacts.len()) as f32, -from_rapier(data.normal)))
}

impl EventHandler for Reports {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let spot = pair.filter(|_| event.started()).and_then(|pair| {
            let (point, normal) = spot_of(pair, bodies)?;
            Some((point, if pair.collider1 == event.collider1() { normal } else { -normal }))
        });
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((event, spot));
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

impl Simulation {
    pub fn contacts_of(&self, body: AnyHandle) -> Vec<Contact> {
        let Some(member) = self.member(body) else { return Vec::new() };
        let pairs =
            member.collider.into_iter().flat_map(|collider| self.world.narrow_phase.contact_pairs_with(collider));
        let solved = pairs.filter_map(|pair| {
            let (point, normal) = spot_of(pair, &self.world.bodies)?;
            let is_first = Some(pair.collider1) == member.collider;
            let other = self.owner_of(if is_first { pair.collider2 } else { pair.collider1 })?.owner;
            Some(Contact { other, point, normal: if is_first { normal } else { -normal } })
        });
        let mut contacts = Vec::from_iter(self.contacts.own_contacts_of(body).chain(solved));
        #[cfg(feature = "storage")]
        contacts.extend(self.from_file.get(&body).into_iter().flat_map(|stored| &stored.contacts));
        contacts.retain(|contact| self.member(contact.other).is_some());
        contacts.sort_by_key(|contact| contact.other);
        contacts.dedup_by_key(|contact| contact.other);
        contacts
    }

    pub fn is_in_solved_contact(&self, one: &Member, other: &Member) -> bool {
        let Some((one, other)) = one.collider.zip(other.collider) else { return false };
        self.world.narrow_phase.contact_pair(one, other).is_some_and(|pair| spot_of(pair, &self.world.bodies).is_some())
    }

    /// Two bodies that are both disabled, as under a menu, stay as they were.
    fn is_touching(&self, pair: Pair) -> bool {
        let [Some(one), Some(other)] = pair.map(|body| self.member(body)) else { return false };
        match (one.is_enabled, other.is_enabled) {
            (true, true) => self.contacts.has_own(pair) || self.is_in_solved_contact(one, other),
            (false, false) => true,
            _ => false,
        }
    }

    /// `contact` is as the first of the pair sees it.
    fn start(&mut self, pair: Pair, contact: Contact) {
        if let [Some(one), Some(other)] = pair.map(|body| self.member(body)) {
            let closing = other.approach - one.approach;
            let speed =
                if contact.normal == Vec2::ZERO { closing.length() } else { closing.dot(contact.normal).max(0.0) };
            if self.contacts.touching.insert(pair) {
                self.contacts.started.push(ContactStarted::new(pair, contact, speed));
            }
        }
    }

    pub fn note_contacts(&mut self, reports: Reports, touches: Vec<Touch>) {
        let earlier = std::mem::replace(&mut self.contacts.own, touches);
        let ledger = &mut self.contacts;
        let mut doubted = Vec::new();
        let mut new = Vec::new();
        if !earlier.iter().map(|touch| touch.pair).eq(ledger.own.iter().map(|touch| touch.pair)) {
            doubted.extend(earlier.iter().map(|touch| touch.pair).filter(|&pair| !ledger.has_own(pair)));
            new.extend(
                ledger.own.iter().filter(|touch| earlier.binary_search_by_key(&touch.pair, |it| it.pair).is_err()),
            );
            // A bullet hits the nearest first.
            new.sort_by(|one: &Touch, other| one.time.total_cmp(&other.time));
            ledger.by_second = Vec::from_iter(0..ledger.own.len());
            ledger.by_second.sort_by_key(|&place| ledger.own[place].pair[1]);
        }
        if take(&mut ledger.are_all_in_doubt) | take(&mut ledger.is_newly_loaded) {
            doubted = Vec::from_iter(ledger.touching.iter().copied());
        }
        for (event, spot) in reports.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let [Some(one), Some(other)] = [event.collider1(), event.collider2()].map(|it| self.owner_of(it)) else {
                continue;
            };
            let pair = pair(one.owner, other.owner);
            match spot {
                Some((point, normal)) => {
                    let contact = Contact { other: other.owner, point, normal };
                    self.start(pair, if pair[0] == one.owner { contact } else { contact.reversed(one.owner) });
                }
                None => doubted.push(pair),
            }
        }
        for touch in new {
            self.start(touch.pair, touch.contact);
        }
        for pair in doubted {
            if !self.is_touching(pair) && self.contacts.touching.remove(&pair) {
                self.contacts.ended.push(ContactEnded::new(pair));
            }
        }
    }
}

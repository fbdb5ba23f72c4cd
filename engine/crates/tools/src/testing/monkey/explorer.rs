//! Decides where to play: on from here, or again from a moment at which something was new.

use super::{
    Disturbance, MonkeyReport, Rig,
    finding::Failure,
    hands::{Hands, Screen, Senses, pick_weighted},
    interests::Interests,
    novelty::{News, Novelty},
    script::Frame,
    session::{Mark, Session, Stop},
    trial::{self, Verdict},
};
use engine::{
    Game,
    input::InputEvent,
    plugin::{Stepping, input::Questions},
};
use engine_kit::Random;
use std::rc::Rc;

/// The most moments that are kept to come back to.
const MOST_PLACES: usize = 48;
/// A longer script would take too long to shrink.
const LONGEST_SCRIPT: u32 = 100_000;
/// A visit to the newest place is over after fewer steps than this without news.
const SHORT_VISIT: u64 = 30;
/// Starting a game takes about as long as this many steps.
const START_COST: u64 = 150;
/// The steps between two cheap disturbances, and the least and the most between two costly ones.
const CHEAP_INTERVAL: u64 = 500;
const COSTLY_INTERVALS: (u64, u64) = (150, 10_000);

/// A moment that the monkey can play on from.
#[derive(Clone)]
struct Place {
    mark: Rc<Mark>,
    hands: Hands,
    screen: Screen,
    asked: Questions,
    visits: u32,
}

/// When the next of some disturbances is due.
#[derive(Default)]
struct Schedule {
    due: u64,
    turn: usize,
}

pub(super) struct Explorer<'a, G> {
    rig: &'a Rig<G>,
    steps: u64,
    random: Random,
    hands: Hands,
    interests: Interests,
    novelty: Novelty,
    screen: Screen,
    /// Oldest first.
    places: Vec<Place>,
    /// The end of the longest script, for faults that take time.
    farthest: Option<Place>,
    /// For how many steps to play on after the last news.
    patience: u64,
    last_news: u64,
    /// What getting somewhere by playing a fresh game has cost, in steps.
    replay_cost: u64,
    cheap: Schedule,
    costly: Schedule,
    /// It waits for a shorter script, or for steps to spare.
    postponed: Option<Disturbance>,
    has_snapshots: bool,
    has_exited: bool,
    report: MonkeyReport,
}

impl<'a, G: Game> Explorer<'a, G> {
    pub fn new(rig: &'a Rig<G>, steps: u64) -> Self {
        Self {
            rig,
            steps,
            // The game's own numbers come from the same seed, and must not be these.
            random: Random::with_seed(!rig.monkey.seed),
            hands: Hands::new(),
            interests: Interests::new(),
            novelty: Novelty::default(),
            screen: Screen::default(),
            places: Vec::new(),
            farthest: None,
            patience: 200,
            last_news: 0,
            replay_cost: 0,
            cheap: Schedule { due: 40, turn: 0 },
            costly: Schedule { due: COSTLY_INTERVALS.0, turn: 0 },
            postponed: None,
            has_snapshots: true,
            has_exited: false,
            report: MonkeyReport::default(),
        }
    }

    pub fn run(mut self) -> Result<MonkeyReport, Failure> {
        match self.explore() {
            Ok(()) => {}
            Err(Stop::Exited) => {
                self.rig.note_skipped("start", || "all play, because the game exits as it starts".into());
            }
            Err(Stop::Found(finding)) => return Err(self.rig.failure(finding)),
        }
        self.report.steps = self.played();
        self.report.skipped = self.rig.skipped.take().into_values().collect();
        for skipped in &self.report.skipped {
            log::warn!("the monkey skipped {skipped}");
        }
        Ok(self.report)
    }

    fn played(&self) -> u64 {
        self.rig.steps.get()
    }

    fn steps_left(&self) -> u64 {
        self.steps.saturating_sub(self.played())
    }

    fn explore(&mut self) -> Result<(), Stop> {
        let mut session = Session::start(self.rig)?;
        self.look(&mut session)?;
        while self.steps_left() > 0 {
            session = match self.play_a_while(&mut session) {
                Ok(()) => self.move_on(session)?,
                Err(Stop::Exited) => self.go_on_after_exit(session)?,
                Err(found) => return Err(found),
            };
        }
        Ok(session.finish()?)
    }

    /// Plays until nothing has been new for too long.
    fn play_a_while(&mut self, session: &mut Session<'a, G>) -> Result<(), Stop> {
        let mut events = Frame::new();
        self.last_news = self.played();
        while self.steps_left() > 0 && self.played() < self.last_news + self.patience {
            // Looking costs more than a step, so it gets rarer while nothing comes of it.
            let between_looks = (6 + (self.played() - self.last_news) / 4).min(48);
            for _ in 0..between_looks.min(self.steps_left()) {
                events.clear();
                let senses = Senses { random: &self.random, interests: &self.interests, screen: &self.screen };
                self.hands.next_frame(&senses, true, &mut events);
                session.play(&events)?;
                // On a short visit, the next press could undo what this one has reached.
                if self.patience < SHORT_VISIT && !events.is_empty() {
                    break;
                }
            }
            self.look(session)?;
            if self.hands.leave_window_alone() {
                self.disturb_if_due(session)?;
            }
        }
        Ok(())
    }

    fn look(&mut self, session: &mut Session<'a, G>) -> Result<(), Stop> {
        let asked = self.interests.listen();
        let news = self.novelty.look(session.peek(), asked, &mut self.screen);
        if news == News::None {
            self.hands.used_lately.clear();
            return Ok(());
        }
        self.last_news = self.played();
        self.interests.handles_events = session.peek().has_handler::<InputEvent>();
        for question in self.hands.used_lately.drain(..) {
            self.interests.note_fruitful(question);
        }
        if news == News::Place {
            self.costly.due = self.costly.due.min(self.played() + COSTLY_INTERVALS.0);
        }
        if self.places.len() == MOST_PLACES {
            // The start stays, and of the others the oldest of those that were tried most goes.
            let worn = (1..MOST_PLACES).rev().max_by_key(|&place| self.places[place].visits);
            self.places.remove(worn.unwrap_or(1));
        }
        let place = self.here(session)?;
        self.places.push(place);
        Ok(())
    }

    fn here(&mut self, session: &mut Session<'a, G>) -> Result<Place, Stop> {
        let mark = session.mark()?;
        self.has_snapshots = mark.snapshot.is_some();
        Ok(Place {
            mark: Rc::new(mark),
            hands: self.hands.clone(),
            screen: self.screen.clone(),
            asked: self.interests.lately(),
            visits: 0,
        })
    }

    fn disturb_if_due(&mut self, session: &mut Session<'a, G>) -> Result<(), Stop> {
        let Some(disturbance) = self.next_disturbance().or_else(|| self.postponed.take()) else { return Ok(()) };
        let length = self.random.range(8..48);
        let frames = u64::from(self.rig.progress().script.frames);
        if 2 * length > self.steps_left() {
            return Ok(());
        }
        if trial::needs_replay(disturbance, self.has_snapshots) && !self.pay_for_replay(frames + 2 * length) {
            self.postponed = Some(disturbance);
            return Ok(());
        }
        let senses = Senses { random: &self.random, interests: &self.interests, screen: &self.screen };
        let mut segment = vec![Frame::new(); length as usize];
        for events in &mut segment {
            self.hands.next_frame(&senses, false, events);
        }
        let before = self.played();
        if trial::run(session, disturbance, segment.into())? == Verdict::Same {
            self.report.comparisons.push(disturbance);
        }
        self.last_news += self.played() - before;
        Ok(())
    }

    fn next_disturbance(&mut self) -> Option<Disturbance> {
        let played = self.played();
        let is_cheap = match () {
            () if played >= self.costly.due => false,
            () if played >= self.cheap.due => true,
            () => return None,
        };
        let (least, most) = COSTLY_INTERVALS;
        let (schedule, interval) = if is_cheap {
            (&mut self.cheap, CHEAP_INTERVAL)
        } else {
            (&mut self.costly, (least + played / 6).min(most))
        };
        schedule.due = played + self.rig.monkey.disturbance_interval.map_or(interval, |steps| steps.saturating_mul(2));
        let allowed = Vec::from_iter(self.rig.monkey.disturbances.iter().filter(|it| it.is_cheap() == is_cheap));
        let disturbance = allowed.get(schedule.turn.checked_rem(allowed.len())?);
        schedule.turn += 1;
        disturbance.map(|&&disturbance| disturbance)
    }

    /// Whether there are steps to spare for a fresh game that plays this many. Most must go to new play.
    fn pay_for_replay(&mut self, frames: u64) -> bool {
        let cost = self.replay_cost + START_COST + frames;
        let can_pay = frames < self.steps_left() && cost <= self.played() / 3 + 2 * START_COST;
        if can_pay {
            self.replay_cost = cost;
        }
        can_pay
    }

    /// Stays, or goes to a place that promises more.
    fn move_on(&mut self, mut session: Session<'a, G>) -> Result<Session<'a, G>, Stop> {
        let frames = self.rig.progress().script.frames;
        let is_farthest = self.farthest.as_ref().is_none_or(|place| frames >= place.mark.script.frames);
        if frames > LONGEST_SCRIPT {
            self.farthest = None;
        } else if is_farthest {
            self.farthest = Some(self.here(&mut session)?);
        }
        if self.steps_left() == 0 {
            return Ok(session);
        }
        let place = self.pick_place();
        let mark = &place.mark;
        if is_farthest && mark.script.frames == frames {
            return Ok(session);
        }
        if session.can_return_faithfully(mark) {
            session.is_faithful = true;
            return self.restore(session, place);
        }
        if self.pay_for_replay(mark.script.frames.into()) {
            return self.replay(session, place);
        }
        Ok(session)
    }

    fn go_on_after_exit(&mut self, mut session: Session<'a, G>) -> Result<Session<'a, G>, Stop> {
        self.rig.progress().trial = None;
        if let Some(question) = self.hands.last_used {
            self.interests.note_fatal(question);
        }
        // It may lie just before an end that nothing can prevent.
        if self.random.chance(0.2) {
            self.farthest = None;
        }
        let place = self.pick_place();
        // The first exit is carried out, so that the hooks which run then are tried too.
        if std::mem::replace(&mut self.has_exited, true) && session.can_return_faithfully(&place.mark) {
            session.is_faithful = true;
            return self.restore(session, place);
        }
        if self.pay_for_replay(place.mark.script.frames.into()) {
            return self.replay(session, place);
        }
        session.finish()?;
        self.start_anew()
    }

    fn pick_place(&mut self) -> Place {
        let newest = self.places.len() - 1;
        let share_of_newest = match self.places[newest].visits {
            0..12 => 0.85,
            12..40 => 0.5,
            _ => 0.0,
        };
        let (place, patience) = match &mut self.farthest {
            _ if self.random.chance(share_of_newest) => (&mut self.places[newest], 10..SHORT_VISIT),
            Some(farthest) if self.random.chance(0.6) => (farthest, 200..600),
            _ => {
                let weights = Vec::from_iter(self.places.iter().map(|place| ((1 + place.visits) as f32).powi(-2)));
                (&mut self.places[pick_weighted(&weights, &self.random)], SHORT_VISIT..300)
            }
        };
        place.visits += 1;
        self.patience = self.random.range(patience);
        let mut place = place.clone();
        if self.random.chance(0.6) {
            place.hands.finish_gestures();
        }
        place
    }

    /// What the game has asked on the way says nothing of this place.
    fn arrive(&mut self, place: Place) {
        self.interests.listen();
        self.interests.expect(place.asked);
        (self.hands, self.screen) = (place.hands, place.screen);
    }

    fn restore(&mut self, mut session: Session<'a, G>, place: Place) -> Result<Session<'a, G>, Stop> {
        session.return_to(&place.mark)?;
        self.arrive(place);
        Ok(session)
    }

    /// Gets to a place in a fresh game, whose snapshot then stands for it.
    fn replay(&mut self, old: Session<'a, G>, place: Place) -> Result<Session<'a, G>, Stop> {
        old.finish()?;
        let mut session = match Session::replay(self.rig, &place.mark.script.to_frames()) {
            Err(Stop::Exited) => return self.start_anew(),
            session => session?,
        };
        self.renew(&place.mark, &mut session)?;
        self.arrive(place);
        Ok(session)
    }

    fn start_anew(&mut self) -> Result<Session<'a, G>, Stop> {
        let mut session = Session::start(self.rig)?;
        self.hands = Hands::new();
        self.renew(&self.places[0].mark.clone(), &mut session)?;
        Ok(session)
    }

    fn renew(&mut self, old: &Rc<Mark>, session: &mut Session<'a, G>) -> Result<(), Stop> {
        let new = Rc::new(session.mark()?);
        for place in self.places.iter_mut().chain(&mut self.farthest).filter(|place| Rc::ptr_eq(&place.mark, old)) {
            place.mark = new.clone();
        }
        Ok(())
    }
}

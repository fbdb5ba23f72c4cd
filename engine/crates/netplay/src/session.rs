//! One turn of netplay: the local step, the network, and then the shared steps.

use super::{
    checksum::{UncheckedFields, write_fields},
    director::{Director, Moment},
    link::AnyLink,
    players::Seats,
    report::{NetEvent, NetStats, NetStatus, Report},
};
use engine::{
    Context, Error, Result,
    plugin::{Driving, SavedWorld, Side, Stepper, Stepping, TimeTravel, storage::Failures},
    replay::Recording,
};
use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::VecDeque,
    rc::Rc,
    time::Duration,
};

/// A player who sends no checksum must not make the snapshots pile up.
const MAX_UNCOMPARED_WORLDS: usize = 64;

pub(super) struct Session {
    pub seats: Rc<dyn Seats>,
    pub recording: OnceCell<Recording>,
    pub origin: OnceCell<Origin>,
    /// There is none in a replay.
    pub link: RefCell<Option<Box<dyn AnyLink>>>,
    pub status: Cell<NetStatus>,
    pub stats: Cell<NetStats>,
    pub is_leaving: Cell<bool>,
    pub spectators_allowed: Cell<usize>,
    /// A hook may ask while the director is busy.
    is_in_match: Cell<bool>,
    unchecked_fields: RefCell<UncheckedFields>,
    director: RefCell<Option<Director>>,
    uncompared: RefCell<VecDeque<(u32, Rc<Moment>)>>,
}

pub(super) struct Origin {
    /// As it was before the game's `initialize`, or why no match can start from there.
    pub world: Result<SavedWorld>,
    pub step_length: Duration,
}

impl Session {
    pub fn new(seats: Rc<dyn Seats>) -> Self {
        Self {
            seats,
            recording: OnceCell::new(),
            origin: OnceCell::new(),
            link: RefCell::default(),
            status: Cell::default(),
            stats: Cell::default(),
            is_leaving: Cell::default(),
            spectators_allowed: Cell::new(0),
            is_in_match: Cell::default(),
            unchecked_fields: RefCell::default(),
            director: RefCell::default(),
            uncompared: RefCell::default(),
        }
    }

    pub fn origin(&self) -> Result<(&SavedWorld, Duration)> {
        let too_early = || Error::msg("the game has not started; host or join in its `initialize` or later");
        let Origin { world, step_length } = self.origin.get().ok_or_else(too_early)?;
        let world = world
            .as_ref()
            .map_err(|error| Error::new(error.kind(), error).context("the game cannot play over a network"))?;
        Ok((world, *step_length))
    }

    fn take_turn(&self, cx: &mut Context) -> Result {
        if self.is_in_match.get() {
            cx.on_side(Side::Local, Context::step);
        }
        if self.is_leaving.get() || cx.is_exiting() {
            return Ok(());
        }
        let (recording, mut fault) = (self.recording.get_or_init(Recording::default), Ok(()));
        let report =
            recording.capture("engine/netplay", || self.exchange(cx).map_err(|error| fault = Err(error)).ok()?);
        fault?;
        // The viewer has taken over from a replay.
        self.is_leaving.set(self.link.borrow().is_none() && !recording.is_replaying());
        report.map_or(Ok(()), |report| self.follow(report, cx))
    }

    fn exchange(&self, cx: &Context) -> Result<Option<Report>> {
        let Some(link) = &mut *self.link.borrow_mut() else { return Ok(None) };
        link.allow_spectators(self.spectators_allowed.get());
        let mut report =
            link.turn(if self.is_in_match.get() { self.seats.read_local(cx)? } else { Default::default() })?;
        let (mut uncompared, director) = (self.uncompared.borrow_mut(), self.director.borrow());
        let Some(terms) = director.as_ref().map(|director| director.terms) else {
            return Ok(Some(report).filter(|report| *report != Report::default()));
        };
        for event in &mut report.events {
            if let NetEvent::Desync { step, file, .. } = event
                && let Some((_, moment)) = uncompared.iter().find(|(kept, _)| kept == step)
            {
                *file = write_fields(&moment.world, *step, terms.seat, cx).map_err(|error| log::error!("{error}")).ok();
            }
        }
        let excess = uncompared.len().saturating_sub(MAX_UNCOMPARED_WORLDS);
        uncompared.drain(..excess);
        uncompared.retain(|(step, _)| step / terms.check_interval >= link.checks_compared());
        Ok(Some(report).filter(|report| *report != Report::default()))
    }

    fn follow(&self, report: Report, cx: &mut Context) -> Result {
        let ((origin, step_length), mut director) = (self.origin()?, self.director.borrow_mut());
        report.status.into_iter().for_each(|status| self.status.set(status));
        if let Some(terms) = report.start {
            self.is_in_match.set(true);
            self.stats.take();
            *director = Some(Director::start(terms, origin, self.seats.clone(), cx)?);
        }
        if let Some(director) = &mut *director {
            let due = report.advance.map(|advance| director.advance(advance, cx)).transpose()?;
            if let Some((link, due)) = self.link.borrow_mut().as_mut().zip(due) {
                for (_, moment) in &due {
                    link.add_checksum(moment.checksum);
                }
                self.uncompared.borrow_mut().extend(due);
            }
            let ping = report.ping.map_or(self.stats.get().ping, |steps| step_length.saturating_mul(steps));
            self.stats.set(NetStats { ping, ..director.stats });
        }
        for event in report.events {
            match &event {
                NetEvent::Refused { reason } => log::warn!("{reason}"),
                NetEvent::Desync { player, step, file } => log::error!(
                    "the game differs from player {player}'s after {step} steps{}",
                    file.as_ref().map(|file| format!("; compare {} with theirs", file.display())).unwrap_or_default()
                ),
                _ => {}
            }
            cx.emit(event);
        }
        Ok(())
    }

    fn end(&self, cx: &mut Context) -> Result {
        self.link.take();
        self.uncompared.take();
        self.status.take();
        self.is_in_match.set(false);
        let ended = self.director.take().map_or(Ok(()), |director| director.end(cx));
        self.is_leaving.set(false);
        cx.emit(NetEvent::Ended);
        ended
    }
}

impl Stepper for Session {
    fn keep_origin(&self, cx: &mut Context) {
        let (is_variable, step_length) = (cx.clock().is_variable(), cx.clock().step_length());
        let world = match self.seats.action_names().len() {
            _ if is_variable => Err(Error::invalid("steps must have one length; remove `variable_timestep`")),
            count @ 33.. => Err(Error::invalid(format!(
                "it has {count} actions; keep 32 at most, and move the local ones to another enum"
            ))),
            _ => cx.snapshot(),
        };
        self.origin.get_or_init(|| Origin { world, step_length });
    }

    fn step(&self, cx: &mut Context) -> bool {
        if self.status.get() == NetStatus::Offline {
            return false;
        }
        self.unchecked_fields.borrow_mut().warn_of_new(cx);
        let outcome = self.take_turn(cx);
        let has_stepped = self.is_in_match.get();
        let is_over = self.is_leaving.get() || self.status.get() == NetStatus::Offline;
        if let Err(error) = outcome.and_then(|()| if is_over { self.end(cx) } else { Ok(()) }) {
            cx.fail(error);
        }
        has_stepped
    }

    fn is_in_match(&self) -> bool {
        self.is_in_match.get()
    }
}

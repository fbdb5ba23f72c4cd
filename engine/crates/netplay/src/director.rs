//! Runs the shared steps of a match, and runs them again when a guess was wrong.
//!
//! Each run starts from a snapshot, so nothing that happens between steps can reach the shared side: not drawing, not a local
//! menu, not the window. A correction keeps only the snapshots that the next one can need, since each costs about as much as a step.

use super::{
    input::Input,
    players::Seats,
    report::{Advance, NetStats, Terms},
};
use engine::{
    Context, Error, GameInfo, Result,
    plugin::{
        Driving, SavedWorld, Side, Stepping, TimeTravel,
        host::{Checksums, Rehearsal, RunInfo, StepMode},
        journal::{Deferred, Journal},
        storage::Failures,
    },
};
use engine_kit::Random;
#[cfg(feature = "ui")]
use engine_ui::plugin::UiState;
use std::{collections::VecDeque, rc::Rc};

/// So many new steps at once are a spectator catching up, and are not heard.
const HURRIED_STEPS: u32 = 3;

/// The shared side between two steps.
pub(super) struct Moment {
    pub world: SavedWorld,
    /// 0 unless one is due there.
    pub checksum: u64,
}

impl Moment {
    fn after(steps: u32, terms: &Terms, cx: &mut Context) -> Result<Rc<Self>> {
        let checksum = if steps.is_multiple_of(terms.check_interval) { cx.checksum()?.total(false) } else { 0 };
        Ok(Rc::new(Self { world: cx.snapshot()?, checksum }))
    }
}

#[derive(Default)]
struct Step {
    inputs: Vec<Input>,
    before: Option<Rc<Moment>>,
    deferred: Vec<Deferred>,
    exits: bool,
}

pub(super) struct Director {
    pub terms: Terms,
    pub stats: NetStats,
    seats: Rc<dyn Seats>,
    rehearsal: Rehearsal,
    journal: Journal,
    /// Up to the present. The first has a snapshot.
    steps: VecDeque<Step>,
    present: Rc<Moment>,
    /// The next step before which the world is summed up.
    next_check: u32,
}

impl Director {
    /// Starts the game again from its `initialize`, as every other machine does.
    pub fn start(terms: Terms, origin: &SavedWorld, seats: Rc<dyn Seats>, cx: &mut Context) -> Result<Self> {
        if !terms.is_possible() {
            return Err(damaged());
        }
        let (local, inputs) = (cx.save_local_side()?, vec![Input::default(); terms.players]);
        let settings = cx.player_fields()?;
        cx.return_to_origin(origin)?;
        *cx.get_service_mut::<Random>()? = Random::with_seed(terms.seed);
        seats.seat(&inputs, terms.seat, cx)?;
        // The journal shows the game's calls to `host` and `join` that they have been made already.
        let mut journal = Journal::default();
        let deferred = journal.record(0, || cx.on_side(Side::Shared, Context::start_game));
        // `initialize` has set what a game starts with, over what the player has chosen since.
        cx.set_player_fields(&settings)?;
        let present = Moment::after(0, &terms, cx)?;
        show_shared_ui(true, cx);
        cx.restore_local_side(&local)?;
        seats.seat(&inputs, terms.seat, cx)?;
        perform(deferred);
        let rehearsal = cx.get_service::<GameInfo>()?.rehearsal().clone();
        let (stats, journal) = (NetStats::default(), Journal::default());
        Ok(Self { terms, stats, seats, rehearsal, journal, steps: VecDeque::new(), present, next_check: 0 })
    }

    fn first_kept(&self) -> u32 {
        self.stats.steps - self.steps.len() as u32
    }

    /// Gives the worlds that have become certain and are due for a checksum, each with its number of steps.
    pub fn advance(&mut self, advance: Advance, cx: &mut Context) -> Result<Vec<(u32, Rc<Moment>)>> {
        let Advance { first, inputs, confirmed } = advance;
        let (played, end) = (self.stats.steps, first.saturating_add(inputs.len() as u32));
        if !(self.stats.confirmed_steps..=played).contains(&first)
            || !(self.stats.confirmed_steps..=end).contains(&confirmed)
            || end < played
            || inputs.iter().any(|step| step.len() != self.terms.players)
        {
            return Err(damaged());
        }
        let first_kept = self.first_kept();
        if end > played {
            self.steps.push_back(Step { before: Some(self.present.clone()), ..Step::default() });
            self.steps.resize_with((end - first_kept) as usize, Step::default);
        }
        self.stats.steps = end;
        if !inputs.is_empty() {
            let changed = (first - first_kept) as usize;
            self.steps.iter_mut().skip(changed).zip(inputs).for_each(|(step, inputs)| step.inputs = inputs);
            let start = self.steps.iter().take(changed + 1).rposition(|step| step.before.is_some()).unwrap_or(0);
            self.run(first_kept + start as u32, played, confirmed, cx)?;
        }
        Ok(self.confirm(confirmed, cx))
    }

    /// The steps before `played` have run before.
    fn run(&mut self, start: u32, played: u32, confirmed: u32, cx: &mut Context) -> Result {
        let (first_kept, end, local) = (self.first_kept(), self.stats.steps, cx.save_local_side()?);
        let mut rumbles = Vec::new();
        if start < played {
            self.stats.rollbacks += 1;
            self.stats.repeated_steps += u64::from(played - start);
            self.journal.begin_correction(start);
        }
        for (number, step) in (start..).zip(self.steps.iter_mut().skip((start - first_kept) as usize)) {
            match &step.before {
                Some(before) if number == start => cx.restore_quietly(&before.world)?,
                _ if number == confirmed || number.is_multiple_of(self.terms.check_interval) => {
                    step.before = Some(Moment::after(number, &self.terms, cx)?)
                }
                _ => step.before = None,
            }
            let mode = match () {
                _ if number < played => StepMode::Corrected,
                _ if end - played >= HURRIED_STEPS => StepMode::Hurried,
                _ => StepMode::Real,
            };
            self.seats.seat(&step.inputs, self.terms.seat, cx)?;
            let run = |cx: &mut Context| {
                if number == start && start < played {
                    cx.run_restored_hooks();
                }
                cx.step();
            };
            step.deferred =
                self.journal.record(number, || self.rehearsal.during(mode, || cx.on_side(Side::Shared, run)));
            step.exits = cx.is_exiting();
            cx.cancel_exit();
            rumbles.extend(self.seats.swap_rumbles(Vec::new(), cx)?);
            if number + 1 == played {
                self.journal.end_correction();
            }
        }
        self.present = Moment::after(end, &self.terms, cx)?;
        show_shared_ui(true, cx);
        cx.restore_local_side(&local)?;
        self.seats.swap_rumbles(rumbles, cx)?;
        self.steps.back().map_or(Ok(()), |last| self.seats.seat(&last.inputs, self.terms.seat, cx))
    }

    fn confirm(&mut self, confirmed: u32, cx: &Context) -> Vec<(u32, Rc<Moment>)> {
        let first_kept = self.first_kept();
        for number in self.stats.confirmed_steps..confirmed {
            let step = &mut self.steps[(number - first_kept) as usize];
            perform(std::mem::take(&mut step.deferred));
            if step.exits {
                cx.exit();
                break;
            }
        }
        self.stats.confirmed_steps = confirmed;
        let mut due = Vec::new();
        while self.next_check <= confirmed {
            let step = self.steps.get((self.next_check - first_kept) as usize);
            due.extend(
                step.map_or(Some(&self.present), |step| step.before.as_ref()).map(|it| (self.next_check, it.clone())),
            );
            self.next_check = self.next_check.saturating_add(self.terms.check_interval);
        }
        let certain = (confirmed - first_kept) as usize;
        let newest_base = self.steps.iter().take(certain + 1).rposition(|step| step.before.is_some());
        self.steps.drain(..if certain == self.steps.len() { certain } else { newest_base.unwrap_or(0) });
        self.journal.forget_before(self.first_kept());
        due
    }

    /// The game goes on from the present, so the steps that led there count.
    pub fn end(mut self, cx: &mut Context) -> Result {
        if !cx.is_exiting() {
            self.confirm(self.stats.steps, cx);
        }
        cx.join_sides(&self.present.world);
        show_shared_ui(false, cx);
        self.seats.unseat(cx)
    }
}

fn perform(deferred: Vec<Deferred>) {
    deferred.into_iter().filter_map(|work| work().err()).for_each(|error| log::error!("{error}"));
}

/// The link never asks for this, so it comes from a file.
fn damaged() -> Error {
    Error::invalid("the replay's record of a match is damaged; record it again")
}

#[cfg_attr(not(feature = "ui"), expect(unused_variables))]
fn show_shared_ui(is_in_match: bool, cx: &Context) {
    #[cfg(feature = "ui")]
    cx.get_service_mut::<engine_ui::ui::Ui>().iter_mut().for_each(|ui| ui.show_as_shared(is_in_match));
}

//! The input of each player, wherever they sit.

use super::input::{Input, Presence};
use engine::{
    Context, InputAdvanced, Result, Service,
    bindings::{Actions, Bindings},
    hooks::ServiceHooks,
    input::{Gamepads, Keyboard, Mouse},
    plugin::{input::BindingsState, journal},
};
use glam::Vec2;
use std::{cell::RefCell, fmt, marker::PhantomData, ops::Index};

/// The service that says what each player does in this step. Read it where a game for one would read [`Bindings`].
///
/// Outside a match there is one player, who uses the `Bindings` service, and any that [`add_local`](Self::add_local) has
/// added. In a match there is one for each machine, and the host is the first. `players[1]` gives one by number.
#[derive(Clone)]
pub struct Players<A> {
    all: Vec<Player<A>>,
    /// Of the second and later players at this machine.
    others: Vec<Bindings<A>>,
    /// The values that the game has chosen for the first player at this machine, by action.
    chosen: RefCell<Vec<(usize, Vec2)>>,
    is_in_match: bool,
    rumbles: RefCell<Vec<Rumble>>,
}

/// One player's input in this step. Its methods are those of [`Bindings`], with values rounded to 1/256.
#[derive(Clone)]
pub struct Player<A> {
    input: Input,
    is_local: bool,
    actions: PhantomData<A>,
}

/// A player's number, the strengths of the two motors, and the seconds.
pub(super) type Rumble = (usize, [f32; 3]);

impl<A: Actions> Player<A> {
    fn new(input: Input, is_local: bool) -> Self {
        Self { input, is_local, actions: PhantomData }
    }

    fn has(bits: u32, action: A) -> bool {
        bits.checked_shr(action.index() as u32).is_some_and(|rest| rest & 1 == 1)
    }

    /// Whether any of its controls is held.
    pub fn is_down(&self, action: A) -> bool {
        Self::has(self.input.down, action)
    }

    /// Whether the player pressed one of its controls in this step.
    pub fn was_pressed(&self, action: A) -> bool {
        Self::has(self.input.pressed, action)
    }

    /// Whether the last of its controls came up in this step.
    pub fn was_released(&self, action: A) -> bool {
        Self::has(self.input.released, action)
    }

    /// An action's value: from -1 to 1 for an axis, and from 0 to 1 for a button or trigger.
    pub fn axis(&self, action: A) -> f32 {
        self.vector(action).x
    }

    /// An action's value as a direction, with y down.
    pub fn vector(&self, action: A) -> Vec2 {
        self.input.vector(action.index())
    }

    /// False once they have left the match or timed out. Every machine sees that in the same step.
    pub fn is_present(&self) -> bool {
        self.input.presence == Presence::Here
    }

    /// Whether they sit at this machine. Machines differ in this, so use it only for drawing, sound and the camera.
    pub fn is_local(&self) -> bool {
        self.is_local
    }
}

impl<A: Actions> Service for Players<A> {
    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.plugin("engine");
        hooks.on_event(Self::on_input).device();
    }
}

impl<A: Actions> Players<A> {
    pub(super) fn new() -> Self {
        let (all, chosen, rumbles) =
            (vec![Player::new(Input::default(), true)], RefCell::default(), RefCell::default());
        Self { all, others: Vec::new(), chosen, is_in_match: false, rumbles }
    }

    /// The number of players, including those who have left a match.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// A player, counted from 0.
    pub fn get(&self, number: usize) -> Option<&Player<A>> {
        self.all.get(number)
    }

    /// All players, in order.
    pub fn iter(&self) -> impl Iterator<Item = &Player<A>> {
        self.all.iter()
    }

    /// Adds a player at this machine, with controls of their own. They take no part in a match.
    pub fn add_local(&mut self, bindings: Bindings<A>) {
        self.others.push(bindings);
        self.all.extend((!self.is_in_match).then(|| Player::new(Input::default(), true)));
    }

    /// Removes the players that [`add_local`](Self::add_local) has added.
    pub fn clear_local(&mut self) {
        self.others.clear();
        self.all.truncate(if self.is_in_match { usize::MAX } else { 1 });
    }

    /// Gives an action of this machine's first player a value of your own from the next step on, such as the point that the
    /// mouse aims at. Call it in a transient service, which sees the real devices. `None` ends that.
    pub fn set_local_vector(&self, action: A, value: Option<Vec2>) {
        let chosen = &mut *self.chosen.borrow_mut();
        chosen.retain(|(index, _)| *index != action.index());
        chosen.extend(value.map(|value| (action.index(), value)));
    }

    /// Shakes a player's gamepad, if they sit at this machine. See [`Gamepad::rumble`](engine::input::Gamepad::rumble).
    pub fn rumble(&self, number: usize, low: f32, high: f32, seconds: f32) {
        if self.get(number).is_some_and(Player::is_local) {
            // In a match the one local player has the `Bindings` service.
            let rumble = (if self.is_in_match { 0 } else { number }, [low, high, seconds]);
            journal::once(("rumble", number), || self.rumbles.borrow_mut().push(rumble));
        }
    }

    fn on_input(
        &mut self,
        _: &InputAdvanced,
        first: &Bindings<A>,
        keyboard: &Keyboard,
        mouse: &Mouse,
        pads: &Gamepads,
    ) {
        for (number, [low, high, seconds]) in self.rumbles.take() {
            let Some(bindings) = [first].into_iter().chain(&self.others).nth(number) else { continue };
            let own = pads.iter().filter(|pad| bindings.sole_gamepad().is_none_or(|only| only == pad.id()));
            own.for_each(|pad| pad.rumble(low, high, seconds));
        }
        if !self.is_in_match {
            self.others.iter_mut().for_each(|bindings| bindings.advance(keyboard, mouse, pads));
            let inputs = [Input::read(first, self.chosen.get_mut())].into_iter();
            self.all.clear();
            self.all.extend(
                inputs.chain(self.others.iter().map(|it| Input::read(it, &[]))).map(|it| Player::new(it, true)),
            );
        }
    }
}

impl<A> Index<usize> for Players<A> {
    type Output = Player<A>;

    /// Panics if there is no such player.
    fn index(&self, number: usize) -> &Player<A> {
        &self.all[number]
    }
}

impl<A> fmt::Debug for Players<A> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(&self.all).finish()
    }
}

impl<A> fmt::Debug for Player<A> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.input.fmt(f)
    }
}

/// The game's [`Players`], with the type of its actions erased.
pub(super) trait Seats {
    fn action_names(&self) -> Vec<&'static str>;
    fn read_local(&self, cx: &Context) -> Result<Input>;
    /// `local` is the number of this machine's player.
    fn seat(&self, inputs: &[Input], local: Option<usize>, cx: &Context) -> Result;
    fn unseat(&self, cx: &Context) -> Result;
    /// Swaps the rumbles that wait, which must get from the shared side to the local one.
    fn swap_rumbles(&self, rumbles: Vec<Rumble>, cx: &Context) -> Result<Vec<Rumble>>;
}

impl<A: Actions> Seats for PhantomData<A> {
    fn action_names(&self) -> Vec<&'static str> {
        A::ALL.iter().map(|action| action.name()).collect()
    }

    fn read_local(&self, cx: &Context) -> Result<Input> {
        cx.call(|players: &Players<A>, bindings: &Bindings<A>| Input::read(bindings, &players.chosen.borrow()))
    }

    fn seat(&self, inputs: &[Input], local: Option<usize>, cx: &Context) -> Result {
        let mut players = cx.get_service_mut::<Players<A>>()?;
        players.all =
            inputs.iter().enumerate().map(|(number, it)| Player::new(it.clone(), local == Some(number))).collect();
        players.is_in_match = true;
        Ok(())
    }

    fn unseat(&self, cx: &Context) -> Result {
        cx.get_service_mut::<Players<A>>().map(|mut players| players.is_in_match = false)
    }

    fn swap_rumbles(&self, rumbles: Vec<Rumble>, cx: &Context) -> Result<Vec<Rumble>> {
        cx.get_service::<Players<A>>().map(|players| players.rumbles.replace(rumbles))
    }
}

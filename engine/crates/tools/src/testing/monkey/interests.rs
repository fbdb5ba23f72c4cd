//! What the monkey has learned about the controls of a game.

use engine::{
    input::{Key, MouseButton},
    plugin::input::{Listener, Question, Questions},
};
use engine_kit::Random;

/// The weight of a device that the game shows no interest in.
pub(super) const LITTLE_USED: f32 = 0.5;

/// A way to play. A player keeps to one for a while.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Device {
    KeysAndMouse,
    Gamepad,
    Fingers,
}

impl Device {
    pub const ALL: [Self; 3] = [Self::KeysAndMouse, Self::Gamepad, Self::Fingers];

    fn of(question: Question) -> Self {
        match question {
            Question::Gamepads | Question::GamepadButton(_) | Question::Stick(_) => Self::Gamepad,
            Question::Touches => Self::Fingers,
            _ => Self::KeysAndMouse,
        }
    }
}

/// Questions, by the device that answers them.
#[derive(Default)]
struct Choices([Vec<Question>; 3]);

impl Choices {
    fn of(questions: impl Iterator<Item = Question>) -> Self {
        let mut choices = Self::default();
        // That key opens the inspector, which is no part of the game.
        for question in questions.filter(|&it| !cfg!(feature = "inspector") || it != Question::Key(Key::F12)) {
            choices.0[Device::of(question) as usize].push(question);
        }
        choices
    }

    fn pick(&self, device: Device, random: &Random) -> Option<Question> {
        random.pick(&self.0[device as usize]).copied()
    }
}

pub(super) struct Interests {
    listener: Listener,
    lately: Questions,
    ever: Questions,
    asked_lately: Choices,
    asked_ever: Choices,
    everything: Choices,
    /// What led to something new though the game never asked about it, as in a game that handles events.
    fruitful: Vec<Question>,
    /// What was pressed last before the game exited.
    fatal: Vec<Question>,
    /// Whether the game sees input without asking for it by name.
    pub handles_events: bool,
}

impl Interests {
    pub fn new() -> Self {
        Self {
            listener: Listener::start(),
            lately: Questions::default(),
            ever: Questions::default(),
            asked_lately: Choices::default(),
            asked_ever: Choices::default(),
            everything: Choices::of(Question::all()),
            fruitful: Vec::new(),
            fatal: Vec::new(),
            handles_events: false,
        }
    }

    /// Takes in what the game has asked since the last call, and gives that.
    pub fn listen(&mut self) -> Questions {
        let asked = self.listener.take();
        self.expect(asked);
        asked
    }

    /// What the game asks about where it is now.
    pub fn lately(&self) -> Questions {
        self.lately
    }

    pub fn expect(&mut self, asked: Questions) {
        if asked != self.lately && asked != Questions::default() {
            self.lately = asked;
            self.asked_lately = Choices::of(Question::all().filter(|&question| asked.contains(question)));
            let ever = self.ever.union(asked);
            if ever != self.ever {
                self.ever = ever;
                self.asked_ever = Choices::of(Question::all().filter(|&question| ever.contains(question)));
            }
        }
    }

    pub fn note_fruitful(&mut self, question: Question) {
        if self.takes_anything() && !self.ever.contains(question) && !self.fruitful.contains(&question) {
            self.fruitful.push(question);
        }
    }

    pub fn note_fatal(&mut self, question: Question) {
        if !self.fatal.contains(&question) {
            self.fatal.push(question);
        }
    }

    fn takes_anything(&self) -> bool {
        self.handles_events || self.ever.contains(Question::AnyKey)
    }

    pub fn wants_pointer(&self) -> bool {
        self.ever.contains(Question::Pointer)
    }

    /// How likely the game is to be played with a device, relative to the others.
    pub fn weight(&self, device: Device, has_widgets: bool) -> f32 {
        // `Bindings` looks for gamepads even if no action has a button.
        let is_in = |choices: &Choices| choices.0[device as usize].iter().any(|&it| it != Question::Gamepads);
        let is_asked = is_in(&self.asked_lately);
        match device {
            Device::KeysAndMouse if is_asked || has_widgets || self.handles_events => 10.0,
            Device::KeysAndMouse => 2.0,
            _ if is_asked => 4.0,
            _ if has_widgets || self.handles_events => 2.0,
            Device::Fingers if self.wants_pointer() => 1.5,
            _ if is_in(&self.asked_ever) => 1.0,
            _ => LITTLE_USED,
        }
    }

    /// Something to do on a device: mostly what the game is asking about.
    pub fn pick(&self, device: Device, random: &Random) -> Question {
        let first = self.pick_any(device, random);
        if self.fatal.contains(&first) && random.chance(0.8) { self.pick_any(device, random) } else { first }
    }

    fn pick_any(&self, device: Device, random: &Random) -> Question {
        let blind_share = if self.takes_anything() { 0.4 } else { 0.04 };
        let known = if random.chance(blind_share) {
            None
        } else if random.chance(0.75) {
            self.asked_lately.pick(device, random)
        } else {
            self.asked_ever.pick(device, random)
        };
        match known {
            None | Some(Question::AnyKey | Question::Gamepads) => self.guess(device, random),
            Some(question) => question,
        }
    }

    fn guess(&self, device: Device, random: &Random) -> Question {
        const COMMON: [Question; 5] = [
            Question::Pointer,
            Question::Text,
            Question::Wheel,
            Question::MouseButton(MouseButton::Left),
            Question::MouseButton(MouseButton::Right),
        ];
        let guess = match random.range(0..5) {
            0 | 1 => random.pick(&self.fruitful).copied(),
            2 => random.pick(&COMMON).copied(),
            _ => None,
        };
        let guess = guess.filter(|&question| Device::of(question) == device);
        guess.or_else(|| self.everything.pick(device, random)).unwrap_or(Question::Pointer)
    }
}

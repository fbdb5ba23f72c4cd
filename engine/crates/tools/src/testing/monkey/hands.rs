//! Makes up input as a player gives it: taps, holds, drags and typing, which overlap and take time.

use super::{
    interests::{Device, Interests, LITTLE_USED},
    script::Frame,
};
use engine::{
    Context, Window,
    input::{GamepadButton, GamepadEvent, GamepadId, InputEvent, Key, MouseButton, Stick, TouchId, TouchPhase},
    plugin::{
        Stepping,
        input::Question,
        platform::{PlatformEvent, WindowState},
    },
};
use engine_kit::Random;
use glam::{UVec2, Vec2, uvec2, vec2};
use std::collections::VecDeque;

const WORDS: [&str; 10] = ["a", "Ada", "42", "-1", "0", " ", "naïve café", "日本語", "🙂", "[b]<&>{x}%\\\""];
const EDITING_KEYS: [Key; 8] =
    [Key::Backspace, Key::Backspace, Key::Delete, Key::Left, Key::Right, Key::Home, Key::End, Key::Enter];
const MENU_KEYS: [Key; 9] =
    [Key::Up, Key::Down, Key::Down, Key::Left, Key::Right, Key::Tab, Key::Enter, Key::Enter, Key::Escape];
const MENU_BUTTONS: [GamepadButton; 8] = {
    use GamepadButton::*;
    [Up, Down, Down, Left, Right, South, South, East]
};
pub(super) const WINDOW_SIZES: [(UVec2, f32); 6] = [
    (uvec2(640, 360), 1.0),
    (uvec2(801, 599), 1.25),
    (uvec2(360, 780), 2.0),
    (uvec2(1280, 200), 1.0),
    (uvec2(97, 61), 1.0),
    (uvec2(1, 1), 1.0),
];

/// What the hands go by.
pub(super) struct Senses<'a> {
    pub random: &'a Random,
    pub interests: &'a Interests,
    pub screen: &'a Screen,
}

/// What is on the screen.
#[derive(Clone, Default)]
pub(super) struct Screen {
    size: Vec2,
    /// Where the widgets that take input are.
    pub widgets: Vec<Vec2>,
    pub is_typing: bool,
    window: (UVec2, f32),
    /// The smallest size of the window, unless the player cannot change it.
    least_window: Option<UVec2>,
}

impl Screen {
    pub fn look(&mut self, cx: &Context) {
        let window = cx.built_in::<Window>();
        self.size = window.size();
        self.window = (window.pixel_size(), window.scale_factor());
        self.least_window = least_size(&window);
    }
}

pub(super) fn least_size(window: &Window) -> Option<UVec2> {
    window.settings().resizable.then(|| window.settings().min_size.unwrap_or(UVec2::ONE))
}

/// One of the sizes that the player could give the window.
pub(super) fn resize_event(choice: usize, least: UVec2) -> PlatformEvent {
    let (pixels, scale) = WINDOW_SIZES[choice % WINDOW_SIZES.len()];
    PlatformEvent::Resized(pixels.max((least.as_vec2() * scale).ceil().as_uvec2()), scale)
}

#[derive(Clone)]
pub(super) struct Hands {
    frame: u32,
    next_gesture: u32,
    /// The rest of the gestures under way, by the frame that each event is due in.
    planned: VecDeque<(u32, PlatformEvent)>,
    /// What is in use, on which gamepad or finger, and until which frame.
    busy: Vec<(Question, u8, u32)>,
    device: Device,
    plugged_pads: [bool; 4],
    pointer: Vec2,
    /// The frame in which the window is itself again.
    window_is_odd_until: u32,
    pub last_used: Option<Question>,
    /// What has been used since the explorer last looked at the game.
    pub used_lately: Vec<Question>,
}

impl Hands {
    pub fn new() -> Self {
        Self {
            frame: 0,
            next_gesture: 1,
            planned: VecDeque::new(),
            busy: Vec::new(),
            device: Device::KeysAndMouse,
            plugged_pads: [false; 4],
            pointer: Vec2::ZERO,
            window_is_odd_until: 0,
            last_used: None,
            used_lately: Vec::new(),
        }
    }

    /// Whether the window has its own size and the focus, and no change to that is planned.
    pub fn leave_window_alone(&self) -> bool {
        self.frame > self.window_is_odd_until
    }

    /// Makes the next frame end all that is under way, so that every control is free.
    pub fn finish_gestures(&mut self) {
        for (due, _) in &mut self.planned {
            *due = self.frame;
        }
        self.busy.clear();
        self.next_gesture = self.frame + 1;
    }

    /// Adds the events of the next frame.
    pub fn next_frame(&mut self, senses: &Senses<'_>, may_use_window: bool, events: &mut Frame) {
        if self.frame >= self.next_gesture {
            self.begin_gesture(senses, may_use_window);
        }
        while let Some((_, event)) = self.planned.pop_front_if(|(due, _)| *due <= self.frame) {
            events.push(event);
        }
        self.frame += 1;
    }

    fn begin_gesture(&mut self, senses: &Senses<'_>, may_use_window: bool) {
        let Senses { random, interests, screen } = *senses;
        let wait = if random.chance(0.015) { random.range(30..150) } else { random.range(1..10) };
        self.next_gesture = self.frame + wait;
        self.busy.retain(|&(.., until)| until >= self.frame);
        let is_little_used = interests.weight(self.device, !screen.widgets.is_empty()) <= LITTLE_USED;
        if random.chance(if is_little_used { 0.3 } else { 0.04 }) {
            self.change_device(senses);
        }
        if may_use_window && self.leave_window_alone() && random.chance(0.012) {
            self.use_window(senses);
        } else if screen.is_typing && random.chance(0.5) {
            self.edit_text(random);
        } else if !screen.widgets.is_empty() && random.chance(0.35) {
            self.use_widget(senses);
        } else {
            self.answer(interests.pick(self.device, random), senses);
        }
    }

    fn change_device(&mut self, senses: &Senses<'_>) {
        let weights = Device::ALL.map(|device| senses.interests.weight(device, !senses.screen.widgets.is_empty()));
        self.device = Device::ALL[pick_weighted(&weights, senses.random)];
    }

    fn answer(&mut self, question: Question, senses: &Senses<'_>) {
        let random = senses.random;
        self.last_used = Some(question);
        self.used_lately.push(question);
        match question {
            Question::Key(key) => self.hold_key(key, hold_time(random)),
            Question::GamepadButton(button) => self.hold_pad_button(button, hold_time(random), random),
            Question::Stick(stick) => self.push_stick(stick, random),
            Question::MouseButton(button) => {
                let from = if random.chance(0.8) { self.pick_point(senses) } else { self.pointer };
                self.click(button, from, senses);
            }
            Question::Pointer => {
                let to = self.pick_point(senses);
                self.move_pointer(to, 0, random.range(1..6));
            }
            Question::Motion => self.plan(0, InputEvent::MouseMotion(random.direction() * random.range(1.0..80.0))),
            Question::Wheel => {
                let axis = if random.chance(0.85) { Vec2::Y } else { Vec2::X };
                self.plan(0, InputEvent::Wheel(axis * random.range(-3..=3) as f32));
            }
            Question::Text => self.edit_text(random),
            Question::Touches => self.touch(self.pick_point(senses), senses),
            Question::Gamepads => self.replug_pad(random),
            Question::AnyKey => self.hold_key(Key::Space, 0),
        }
    }

    fn use_widget(&mut self, senses: &Senses<'_>) {
        let random = senses.random;
        let widget = pick(&senses.screen.widgets, random);
        self.last_used = None;
        match self.device {
            Device::KeysAndMouse if random.chance(0.6) => self.click(MouseButton::Left, widget, senses),
            Device::KeysAndMouse => self.hold_key(pick(&MENU_KEYS, random), random.range(0..4)),
            Device::Gamepad => self.hold_pad_button(pick(&MENU_BUTTONS, random), random.range(0..4), random),
            Device::Fingers => self.touch(widget, senses),
        }
    }

    fn plan(&mut self, delay: u32, event: InputEvent) {
        self.plan_for_window(delay, PlatformEvent::Input(event));
    }

    fn plan_for_window(&mut self, delay: u32, event: PlatformEvent) {
        let due = self.frame + delay;
        let place = self.planned.partition_point(|(other, _)| *other <= due);
        self.planned.insert(place, (due, event));
    }

    /// False if an earlier gesture still uses the control.
    fn claim(&mut self, control: Question, number: u8, frames: u32) -> bool {
        let is_free = !self.busy.iter().any(|&(other, other_number, _)| other == control && other_number == number);
        if is_free {
            self.busy.push((control, number, self.frame + frames));
        }
        is_free
    }

    fn hold_key(&mut self, key: Key, frames: u32) {
        const FIRST_REPEAT: u32 = 30;
        if self.claim(Question::Key(key), 0, frames) {
            self.plan(0, InputEvent::KeyPressed(key));
            for delay in (FIRST_REPEAT..frames).step_by(4).take(5) {
                self.plan(delay, InputEvent::KeyRepeated(key));
            }
            self.plan(frames, InputEvent::KeyReleased(key));
        }
    }

    fn edit_text(&mut self, random: &Random) {
        if random.chance(0.4) {
            return self.hold_key(pick(&EDITING_KEYS, random), 0);
        }
        if random.chance(0.4) {
            return self.plan(0, InputEvent::Text(random.range(b' '..=b'~').into()));
        }
        let gap = random.range(0..3);
        for (place, character) in (0..).zip(pick(&WORDS, random).chars()) {
            self.plan(place * gap, InputEvent::Text(character));
        }
    }

    /// Anywhere on the canvas, and at times on its edge or beyond.
    fn pick_point(&self, senses: &Senses<'_>) -> Vec2 {
        let random = senses.random;
        let size = senses.screen.size;
        let share = || match random.range(0..40) {
            0 => 0.0,
            1 => 1.0,
            2 => random.range(-0.2..1.2),
            _ => random.unit(),
        };
        (vec2(share(), share()) * size).round()
    }

    fn move_pointer(&mut self, to: Vec2, delay: u32, frames: u32) {
        for part in 1..=frames {
            let point = self.pointer.lerp(to, part as f32 / frames as f32).round();
            self.plan(delay + part - 1, InputEvent::MouseMoved(point));
        }
        self.pointer = to;
    }

    /// Where a drag ends.
    fn pick_target(&self, from: Vec2, senses: &Senses<'_>) -> Vec2 {
        let random = senses.random;
        match random.pick(&senses.screen.widgets) {
            Some(&widget) if random.chance(0.4) => widget,
            _ if random.chance(0.5) => (from + random.direction() * random.range(5.0..120.0)).round(),
            _ => self.pick_point(senses),
        }
    }

    fn click(&mut self, button: MouseButton, at: Vec2, senses: &Senses<'_>) {
        let random = senses.random;
        let drags = random.chance(0.2);
        let frames = if drags { random.range(5..30) } else { hold_time(random).min(hold_time(random)) };
        if !self.claim(Question::MouseButton(button), 0, frames) {
            return;
        }
        self.move_pointer(at, 0, 1);
        self.plan(0, InputEvent::MousePressed(button));
        if drags {
            self.move_pointer(self.pick_target(at, senses), 1, 3);
        }
        self.plan(frames, InputEvent::MouseReleased(button));
    }

    fn touch(&mut self, at: Vec2, senses: &Senses<'_>) {
        let random = senses.random;
        let frames = hold_time(random);
        let Some(finger) = (0..3).find(|&finger| self.claim(Question::Touches, finger, frames)) else { return };
        let id = TouchId(finger.into());
        self.plan(0, InputEvent::Touch(id, TouchPhase::Pressed, at));
        let mut end = at;
        if frames > 3 && random.chance(0.6) {
            end = self.pick_target(at, senses);
            for part in 1..=3 {
                self.plan(part, InputEvent::Touch(id, TouchPhase::Moved, at.lerp(end, part as f32 / 3.0).round()));
            }
        }
        let phase = if random.chance(0.05) { TouchPhase::Cancelled } else { TouchPhase::Released };
        self.plan(frames, InputEvent::Touch(id, phase, end));
    }

    /// Mostly the first. It is plugged in if need be.
    fn pick_pad(&mut self, random: &Random) -> GamepadId {
        let pad = GamepadId(if random.chance(0.75) { 0 } else { random.range(1..4) });
        if !std::mem::replace(&mut self.plugged_pads[usize::from(pad.0)], true) {
            self.plan(0, InputEvent::Gamepad(pad, GamepadEvent::Connected("Test gamepad".into())));
        }
        pad
    }

    fn replug_pad(&mut self, random: &Random) {
        let pad = self.pick_pad(random);
        if random.chance(0.3) {
            self.plugged_pads[usize::from(pad.0)] = false;
            self.plan(0, InputEvent::Gamepad(pad, GamepadEvent::Disconnected));
        }
    }

    fn hold_pad_button(&mut self, button: GamepadButton, frames: u32, random: &Random) {
        let pad = self.pick_pad(random);
        let is_trigger = matches!(button, GamepadButton::LeftTrigger | GamepadButton::RightTrigger);
        let pressure = if is_trigger && random.chance(0.3) { random.range(1..10) as f32 / 10.0 } else { 1.0 };
        if self.claim(Question::GamepadButton(button), pad.0, frames) {
            self.plan(0, InputEvent::Gamepad(pad, GamepadEvent::Button(button, pressure)));
            self.plan(frames, InputEvent::Gamepad(pad, GamepadEvent::Button(button, 0.0)));
        }
    }

    fn push_stick(&mut self, stick: Stick, random: &Random) {
        let pad = self.pick_pad(random);
        let frames = hold_time(random).max(hold_time(random)) + 1;
        let push = if random.chance(0.5) {
            pick(&[Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y], random)
        } else {
            (random.direction() * random.range(20.0..=100.0)).trunc() / 100.0
        };
        if self.claim(Question::Stick(stick), pad.0, frames) {
            self.plan(0, InputEvent::Gamepad(pad, GamepadEvent::Stick(stick, push)));
            self.plan(frames, InputEvent::Gamepad(pad, GamepadEvent::Stick(stick, Vec2::ZERO)));
        }
    }

    /// Resizes the window or leaves it for a while, and then undoes that.
    fn use_window(&mut self, senses: &Senses<'_>) {
        let Senses { random, screen, .. } = *senses;
        let frames = random.range(2..30);
        self.window_is_odd_until = self.frame + frames;
        match screen.least_window {
            Some(least) if random.chance(0.7) => {
                self.plan_for_window(0, resize_event(random.range(0..WINDOW_SIZES.len()), least));
                self.plan_for_window(frames, PlatformEvent::Resized(screen.window.0, screen.window.1));
            }
            _ => {
                self.plan_for_window(0, PlatformEvent::Focused(false));
                self.plan_for_window(frames, PlatformEvent::Focused(true));
            }
        }
    }
}

/// For how many frames a control stays down. At 0 it is up again within the step.
fn hold_time(random: &Random) -> u32 {
    match random.range(0..20) {
        0..11 => random.range(0..5),
        11..18 => random.range(5..40),
        _ => random.range(40..240),
    }
}

fn pick<T: Copy>(items: &[T], random: &Random) -> T {
    items[random.range(0..items.len())]
}

/// The place of one of the weights, of which there is at least one.
pub(super) fn pick_weighted(weights: &[f32], random: &Random) -> usize {
    let mut rest = random.unit() * weights.iter().sum::<f32>();
    for (place, weight) in weights.iter().enumerate() {
        rest -= weight;
        if rest < 0.0 {
            return place;
        }
    }
    weights.len() - 1
}

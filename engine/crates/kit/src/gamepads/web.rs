//! Gamepads through the browser, which shows one to a page once a button has been pressed on it.

use super::Driver;
use engine::{
    input::{GamepadButton, GamepadEvent, GamepadId, Rumble, Stick},
    plugin::platform::{attempt, window},
};
use glam::{Vec2, vec2};
use js_sys::{Object, Reflect};
use wasm_bindgen::JsCast;

/// The standard mapping, by the browser's numbers.
const BUTTONS: [GamepadButton; 17] = {
    use GamepadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
        Guide,
    ]
};

/// By the browser's index, what was last reported.
#[derive(Default)]
pub(super) struct BrowserDriver(Vec<Option<Reading>>);

#[derive(Default)]
struct Reading {
    pressures: [f32; BUTTONS.len()],
    sticks: [Vec2; 2],
}

/// A page in a frame may be forbidden to ask.
fn all_gamepads() -> Vec<Option<web_sys::Gamepad>> {
    let all = window().navigator().get_gamepads().into_iter().flatten();
    all.map(|pad| Some(pad).filter(|pad| pad.is_object()).map(JsCast::unchecked_into)).collect()
}

fn read(pad: &web_sys::Gamepad) -> Reading {
    let mut buttons = pad.buttons();
    let mut axes = pad.axes();
    // With no mapping, only the first stick and the face buttons are where they seem. The next axes may be triggers, which
    // rest at -1, and would hold the right stick in a corner.
    if Reflect::get(pad, &"mapping".into()).is_ok_and(|mapping| mapping != "standard") {
        buttons = buttons.slice(0, 4);
        axes = axes.slice(0, 2);
    }
    let pressure = |place: usize| {
        Some(buttons.get(place as u32))
            .filter(|it| it.is_object())
            .map(|it| it.unchecked_into::<web_sys::GamepadButton>().value())
    };
    let axis = |place| axes.get(place).as_f64().unwrap_or(0.0) as f32;
    Reading {
        pressures: std::array::from_fn(|place| pressure(place).unwrap_or(0.0) as f32),
        sticks: [0, 2].map(|first| vec2(axis(first), axis(first + 1))),
    }
}

impl Driver for BrowserDriver {
    fn poll(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent)) {
        let pads = all_gamepads();
        self.0.resize_with(self.0.len().max(pads.len()), || None);
        for (index, known) in self.0.iter_mut().enumerate() {
            let mut emit = |event| emit(GamepadId(index as u8), event);
            let Some(Some(pad)) = pads.get(index) else {
                known.take().into_iter().for_each(|_| emit(GamepadEvent::Disconnected));
                continue;
            };
            let old = known.take().unwrap_or_else(|| {
                emit(GamepadEvent::Connected(pad.id()));
                Reading::default()
            });
            let new = known.insert(read(pad));
            for place in (0..BUTTONS.len()).filter(|&place| new.pressures[place] != old.pressures[place]) {
                emit(GamepadEvent::Button(BUTTONS[place], new.pressures[place]));
            }
            for stick in
                [Stick::Left, Stick::Right].into_iter().filter(|&it| new.sticks[it as usize] != old.sticks[it as usize])
            {
                emit(GamepadEvent::Stick(stick, new.sticks[stick as usize]));
            }
        }
    }

    fn rumble(&mut self, id: GamepadId, Rumble { low, high, duration, .. }: Rumble) {
        /// The longest that a browser takes.
        const MAX_MILLISECONDS: f32 = 5000.0;
        let Some(Some(pad)) = all_gamepads().into_iter().nth(id.0.into()) else { return };
        let (effect, milliseconds) = (Object::new(), (duration.as_secs_f32() * 1000.0).min(MAX_MILLISECONDS));
        for (name, value) in [("strongMagnitude", low), ("weakMagnitude", high), ("duration", milliseconds)] {
            let _ = Reflect::set(&effect, &name.into(), &value.into());
        }
        if let Ok(actuator) = Reflect::get(&pad, &"vibrationActuator".into()) {
            attempt(&actuator, "playEffect", &["dual-rumble".into(), effect.into()]);
        }
    }
}

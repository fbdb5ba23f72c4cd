//! Gamepads through gilrs.

use super::{Driver, database::Database};
use engine::input::{GamepadButton, GamepadEvent, GamepadId, Rumble, Stick};
use gilrs::{
    Axis, Button, EventType, Filter, Gilrs, GilrsBuilder,
    ev::filter::axis_dpad_to_button,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};
use glam::vec2;

pub(super) struct GilrsDriver {
    gilrs: Option<Gilrs>,
    database: Database,
    /// By [`GamepadId`], each with the rumble that would stop if it were dropped.
    pads: Vec<Option<(gilrs::GamepadId, Option<Effect>)>>,
}

impl GilrsDriver {
    pub fn new(database: Database) -> Self {
        // Its default filters have a dead zone of their own, which would add to the engine's.
        let built = GilrsBuilder::new().with_default_filters(false).add_mappings(&database.mappings).build();
        Self {
            gilrs: built.map_err(|cause| log::warn!("gamepads are not available: {cause}")).ok(),
            database,
            pads: Vec::new(),
        }
    }
}

impl Driver for GilrsDriver {
    fn poll(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent)) {
        let Self { gilrs: Some(gilrs), database, pads } = self else { return };
        let place_of = |pads: &[Option<(gilrs::GamepadId, _)>], id| {
            pads.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.0 == id))
        };
        for (id, pad) in gilrs.gamepads() {
            if place_of(pads, id).is_none()
                && !database.ignores(pad.vendor_id().unwrap_or(0), pad.product_id().unwrap_or(0))
            {
                let place = pads.iter().position(Option::is_none).unwrap_or(pads.len());
                pads.resize_with(pads.len().max(place + 1), || None);
                pads[place] = Some((id, None));
                emit(GamepadId(place as u8), GamepadEvent::Connected(pad.name().into()));
            }
        }
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            let (Some(place), pad) = (place_of(pads, event.id), gilrs.gamepad(event.id)) else { continue };
            let stick = |stick, x, y| Some(GamepadEvent::Stick(stick, vec2(pad.value(x), -pad.value(y))));
            let translated = match event.event {
                EventType::ButtonChanged(button, pressure, _) => {
                    standard(button).map(|button| GamepadEvent::Button(button, pressure))
                }
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    stick(Stick::Left, Axis::LeftStickX, Axis::LeftStickY)
                }
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                    stick(Stick::Right, Axis::RightStickX, Axis::RightStickY)
                }
                EventType::Disconnected => pads[place].take().map(|_| GamepadEvent::Disconnected),
                _ => None,
            };
            translated.into_iter().for_each(|event| emit(GamepadId(place as u8), event));
        }
    }

    fn rumble(&mut self, id: GamepadId, rumble: Rumble) {
        let (Some(gilrs), Some(Some((pad, effect)))) = (&mut self.gilrs, self.pads.get_mut(usize::from(id.0))) else {
            return;
        };
        let length = Ticks::from_ms(rumble.duration.as_millis().clamp(1, 0x7fff) as u32);
        let motor = |kind| BaseEffect {
            kind,
            scheduling: Replay { play_for: length, ..Default::default() },
            ..Default::default()
        };
        let [low, high] = [rumble.low, rumble.high].map(|strength| (strength * f32::from(u16::MAX)) as u16);
        let mut builder = EffectBuilder::new();
        builder
            .add_effect(motor(BaseEffectType::Strong { magnitude: low }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: high }));
        *effect = builder
            .repeat(Repeat::For(length))
            .gamepads(&[*pad])
            .finish(gilrs)
            .ok()
            .filter(|effect| effect.play().is_ok());
    }
}

fn standard(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::DPadUp => GamepadButton::Up,
        Button::DPadDown => GamepadButton::Down,
        Button::DPadLeft => GamepadButton::Left,
        Button::DPadRight => GamepadButton::Right,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        Button::RightTrigger => GamepadButton::RightBumper,
        Button::LeftTrigger2 => GamepadButton::LeftTrigger,
        Button::RightTrigger2 => GamepadButton::RightTrigger,
        Button::LeftThumb => GamepadButton::LeftStick,
        Button::RightThumb => GamepadButton::RightStick,
        Button::Start => GamepadButton::Start,
        Button::Select => GamepadButton::Select,
        Button::Mode => GamepadButton::Guide,
        _ => return None,
    })
}

//! From a Linux device's codes to the standard layout.

use engine::input::{GamepadButton as Button, GamepadEvent, Stick};
use evdev::{AbsoluteAxisCode as Axis, KeyCode};
use glam::Vec2;

/// Their drivers name the face buttons by place. Others follow the Xbox driver, whose X has the code of north.
const BY_PLACE: [u16; 2] = [0x054c, 0x057e];

/// What the kernel says of a device.
#[derive(Clone, Default)]
pub(super) struct DeviceInfo {
    pub name: String,
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
    /// In rising order, as are the axes.
    pub keys: Vec<KeyCode>,
    pub axes: Vec<AxisInfo>,
}

#[derive(Clone, Copy)]
pub(super) struct AxisInfo {
    pub code: Axis,
    pub least: i32,
    pub greatest: i32,
    /// Whether it has a fuzz, a flat or a resolution, which only an analogue one needs.
    pub is_filtered: bool,
}

impl DeviceInfo {
    pub fn axis(&self, code: Axis) -> Option<&AxisInfo> {
        self.axes.iter().find(|axis| axis.code == code)
    }

    /// The x axis of each hat that is a directional pad. Valve's trackpads and triggers have the codes of hats too.
    pub fn digital_hats(&self) -> impl Iterator<Item = Axis> {
        (Axis::ABS_HAT0X.0..=Axis::ABS_HAT3X.0).step_by(2).map(Axis).filter(|x| {
            let axes = || [x.0, x.0 + 1].into_iter().filter_map(|code| self.axis(Axis(code)));
            axes().next().is_some()
                && (axes().all(|axis| (axis.least, axis.greatest) == (-1, 1)) || axes().all(|axis| !axis.is_filtered))
        })
    }
}

/// Something on the device, read as an amount from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    Key(KeyCode),
    /// The amount is 0 at the first of these positions and 1 at the second. An axis runs from -1 to 1.
    Axis(Axis, [f32; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Button(Button),
    /// A stick, which of its axes, and where the amounts 0 and 1 put that.
    Stick(Stick, usize, [f32; 2]),
}

pub(super) type Rule = (Source, Target);

pub(super) const WHOLE: [f32; 2] = [-1.0, 1.0];
pub(super) const NEGATIVE: [f32; 2] = [0.0, -1.0];
pub(super) const POSITIVE: [f32; 2] = [0.0, 1.0];

/// For a device with no mapping: after the kernel's Documentation/input/gamepad.rst, or a plain joystick in its own order.
pub(super) fn standard_rules(device: &DeviceInfo) -> Vec<Rule> {
    use Button::*;
    let has = |axis| device.axis(axis).is_some();
    let hats = Vec::from_iter(device.digital_hats());
    let is_gamepad = device.keys.contains(&KeyCode::BTN_SOUTH);
    // Pads that follow Android's layout have the right stick where the others have their triggers.
    let right_stick = if has(Axis::ABS_RX) { [Axis::ABS_RX, Axis::ABS_RY] } else { [Axis::ABS_Z, Axis::ABS_RZ] };
    let triggers = [[Axis::ABS_BRAKE, Axis::ABS_GAS], [Axis::ABS_Z, Axis::ABS_RZ], [Axis::ABS_HAT2Y, Axis::ABS_HAT2X]];
    let triggers = triggers
        .into_iter()
        .find(|&[left, right]| is_gamepad && has(left) && left != right_stick[0] && !hats.contains(&right));

    let mut rules = Vec::new();
    for (stick, axes) in [(Stick::Left, [Axis::ABS_X, Axis::ABS_Y]), (Stick::Right, right_stick)] {
        rules.extend([0, 1].map(|part| (Source::Axis(axes[part], WHOLE), Target::Stick(stick, part, WHOLE))));
    }
    let pressures = triggers.into_iter().flatten().zip([LeftTrigger, RightTrigger]);
    rules.extend(pressures.map(|(axis, button)| (Source::Axis(axis, WHOLE), Target::Button(button))));
    if let Some(&x) = hats.first() {
        let y = Axis(x.0 + 1);
        let ways = [(x, NEGATIVE, Left), (x, POSITIVE, Right), (y, NEGATIVE, Up), (y, POSITIVE, Down)];
        rules.extend(ways.map(|(axis, half, button)| (Source::Axis(axis, half), Target::Button(button))));
    }

    let [north, west] = if BY_PLACE.contains(&device.vendor) { [North, West] } else { [West, North] };
    let named = [
        (KeyCode::BTN_SOUTH, South),
        (KeyCode::BTN_EAST, East),
        (KeyCode::BTN_NORTH, north),
        (KeyCode::BTN_WEST, west),
        (KeyCode::BTN_TL, LeftBumper),
        (KeyCode::BTN_TR, RightBumper),
        (KeyCode::BTN_TL2, LeftTrigger),
        (KeyCode::BTN_TR2, RightTrigger),
        (KeyCode::BTN_SELECT, Select),
        (KeyCode::BTN_START, Start),
        (KeyCode::BTN_MODE, Guide),
        (KeyCode::BTN_THUMBL, LeftStick),
        (KeyCode::BTN_THUMBR, RightStick),
        (KeyCode::BTN_DPAD_UP, Up),
        (KeyCode::BTN_DPAD_DOWN, Down),
        (KeyCode::BTN_DPAD_LEFT, Left),
        (KeyCode::BTN_DPAD_RIGHT, Right),
    ];
    let in_order = [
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
    ];
    let buttons = match is_gamepad {
        true => named.to_vec(),
        false => device.keys.iter().copied().filter(|key| *key >= KeyCode::BTN_TRIGGER).zip(in_order).collect(),
    };
    let is_wanted =
        |(_, button): &(KeyCode, Button)| triggers.is_none() || !matches!(button, LeftTrigger | RightTrigger);
    rules.extend(buttons.into_iter().filter(is_wanted).map(|(key, button)| (Source::Key(key), Target::Button(button))));
    rules
}

/// Follows one device.
pub(super) struct Layout {
    axes: Vec<AxisInfo>,
    /// Each with its amount, once its source has reported one.
    rules: Vec<(Rule, Option<f32>)>,
}

impl Layout {
    pub fn new(device: &DeviceInfo, rules: Vec<Rule>) -> Self {
        Self { axes: device.axes.clone(), rules: rules.into_iter().map(|rule| (rule, None)).collect() }
    }

    pub fn key(&mut self, code: KeyCode, value: i32, emit: &mut dyn FnMut(GamepadEvent)) {
        self.apply(|source| (source == Source::Key(code)).then_some((value != 0).into()), emit);
    }

    pub fn axis(&mut self, code: Axis, value: i32, emit: &mut dyn FnMut(GamepadEvent)) {
        let Some(axis) = self.axes.iter().find(|axis| axis.code == code && axis.least < axis.greatest) else { return };
        let [value, least, greatest] = [value, axis.least, axis.greatest].map(f64::from);
        let position = (value - least) / (greatest - least) * 2.0 - 1.0;
        let amount = |source| match source {
            Source::Axis(axis, [zero, one]) if axis == code => {
                Some(((position - f64::from(zero)) / f64::from(one - zero)).clamp(0.0, 1.0) as f32)
            }
            _ => None,
        };
        self.apply(amount, emit);
    }

    fn apply(&mut self, amount_of: impl Fn(Source) -> Option<f32>, emit: &mut dyn FnMut(GamepadEvent)) {
        self.rules.iter_mut().for_each(|((source, _), amount)| *amount = amount_of(*source).or(*amount));
        for ((_, target), _) in self.rules.iter().filter(|((source, _), _)| amount_of(*source).is_some()) {
            let amounts = self.rules.iter().filter_map(|((_, other), amount)| Some((*other, (*amount)?)));
            emit(match *target {
                Target::Button(button) => {
                    let pressure =
                        amounts.filter(|(other, _)| other == target).map(|(_, amount)| amount).fold(0.0, f32::max);
                    let is_trigger = matches!(button, Button::LeftTrigger | Button::RightTrigger);
                    GamepadEvent::Button(button, if is_trigger { pressure } else { (pressure > 0.5).into() })
                }
                Target::Stick(stick, ..) => {
                    let pushes = amounts.filter_map(|(other, amount)| match other {
                        Target::Stick(it, part, [zero, one]) if it == stick => {
                            Some(Vec2::AXES[part] * (zero + (one - zero) * amount))
                        }
                        _ => None,
                    });
                    GamepadEvent::Stick(stick, pushes.sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE))
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pad(vendor: u16, keys: &[KeyCode], axes: &[(Axis, i32, i32)]) -> Layout {
        let axes = axes
            .iter()
            .map(|&(code, least, greatest)| AxisInfo { code, least, greatest, is_filtered: greatest > 1 })
            .collect();
        let device = DeviceInfo { vendor, keys: keys.into(), axes, ..DeviceInfo::default() };
        Layout::new(&device, standard_rules(&device))
    }

    fn moved(layout: &mut Layout, axis: Axis, value: i32) -> Vec<GamepadEvent> {
        let mut events = Vec::new();
        layout.axis(axis, value, &mut |event| events.push(event));
        events
    }

    fn pressed(layout: &mut Layout, key: KeyCode) -> Option<GamepadEvent> {
        let mut last = None;
        layout.key(key, 1, &mut |event| last = Some(event));
        last
    }

    #[test]
    fn the_top_button_is_north_on_either_kind_of_pad() {
        let north = Some(GamepadEvent::Button(Button::North, 1.0));
        assert_eq!(pressed(&mut pad(0x054c, &[KeyCode::BTN_SOUTH], &[]), KeyCode::BTN_NORTH), north);
        assert_eq!(pressed(&mut pad(0x045e, &[KeyCode::BTN_SOUTH], &[]), KeyCode::BTN_WEST), north);
    }

    #[test]
    fn axes_become_sticks_triggers_and_the_directional_pad() {
        let mut xbox = pad(
            0,
            &[KeyCode::BTN_SOUTH],
            &[(Axis::ABS_RX, -32768, 32767), (Axis::ABS_Z, 0, 255), (Axis::ABS_HAT0Y, -1, 1)],
        );
        assert_eq!(moved(&mut xbox, Axis::ABS_RX, -32768), [GamepadEvent::Stick(Stick::Right, Vec2::NEG_X)]);
        assert_eq!(moved(&mut xbox, Axis::ABS_Z, 51), [GamepadEvent::Button(Button::LeftTrigger, 0.2)]);
        assert_eq!(
            moved(&mut xbox, Axis::ABS_HAT0Y, -1),
            [GamepadEvent::Button(Button::Up, 1.0), GamepadEvent::Button(Button::Down, 0.0)]
        );
        assert_eq!(pressed(&mut xbox, KeyCode::BTN_TL2), None);
        let mut android = pad(0, &[KeyCode::BTN_SOUTH], &[(Axis::ABS_Z, 0, 255)]);
        assert_eq!(moved(&mut android, Axis::ABS_Z, 255), [GamepadEvent::Stick(Stick::Right, Vec2::X)]);
    }

    /// As the kernel's hid-steam.c registers it.
    #[test]
    fn the_steam_decks_trackpad_is_no_directional_pad_and_its_triggers_work() {
        let sticks_and_pads = [
            Axis::ABS_X,
            Axis::ABS_Y,
            Axis::ABS_RX,
            Axis::ABS_RY,
            Axis::ABS_HAT0X,
            Axis::ABS_HAT0Y,
            Axis::ABS_HAT1X,
            Axis::ABS_HAT1Y,
        ];
        let axes = [
            &sticks_and_pads.map(|axis| (axis, -32767, 32767))[..],
            &[(Axis::ABS_HAT2X, 0, 32767), (Axis::ABS_HAT2Y, 0, 32767)],
        ]
        .concat();
        let mut deck = pad(0x28de, &[KeyCode::BTN_SOUTH], &axes);
        assert_eq!(moved(&mut deck, Axis::ABS_HAT0X, 30_000), []);
        assert_eq!(pressed(&mut deck, KeyCode::BTN_DPAD_UP), Some(GamepadEvent::Button(Button::Up, 1.0)));
        assert_eq!(moved(&mut deck, Axis::ABS_HAT2Y, 32767), [GamepadEvent::Button(Button::LeftTrigger, 1.0)]);
        assert_eq!(moved(&mut deck, Axis::ABS_HAT2X, 0), [GamepadEvent::Button(Button::RightTrigger, 0.0)]);
    }

    #[test]
    fn a_plain_joystick_has_its_buttons_in_order() {
        let mut stick =
            pad(0, &[KeyCode::BTN_TRIGGER, KeyCode::BTN_THUMB], &[(Axis::ABS_X, 0, 255), (Axis::ABS_Y, 0, 255)]);
        assert_eq!(pressed(&mut stick, KeyCode::BTN_THUMB), Some(GamepadEvent::Button(Button::East, 1.0)));
        assert_eq!(moved(&mut stick, Axis::ABS_Y, 0), [GamepadEvent::Stick(Stick::Left, Vec2::NEG_Y)]);
    }
}

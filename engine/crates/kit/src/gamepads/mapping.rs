//! SDL's mappings, applied to a Linux device. A line is `GUID,name,a:b0,leftx:a0,dpup:h0.1,...`.

use super::layout::{DeviceInfo, NEGATIVE, POSITIVE, Rule, Source, Target, WHOLE};
use engine::input::{GamepadButton as Button, Stick};
use evdev::{AbsoluteAxisCode as Axis, KeyCode};

/// As eight little-endian words: bus, the name's checksum, vendor, 0, product, 0, version, 0.
type Guid = [u16; 8];

const CHECKSUM: usize = 1;
const VERSION: usize = 6;

/// By the last mapping for exactly this device, or else for another version of it.
pub(super) fn rules_for(device: &DeviceInfo, mappings: &str) -> Option<Vec<Rule>> {
    let wanted = guid_of(device);
    let find = |any_version: bool| {
        mappings.lines().rev().map(str::trim).find(|line| {
            let Some(mut guid) = parse_guid(line) else { return false };
            guid[CHECKSUM] = 0;
            guid[VERSION] = if any_version && wanted[3] == 0 { wanted[VERSION] } else { guid[VERSION] };
            guid == wanted && fields(line).all(|field| applies(field, device))
        })
    };
    let line = find(false).or_else(|| find(true))?;
    Some(
        fields(line)
            .filter_map(|(target, source)| Some((parse_source(source, device)?, parse_target(target)?)))
            .collect(),
    )
}

fn fields(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.split(',').skip(2).filter_map(|field| field.split_once(':')).map(|(key, value)| (key.trim(), value.trim()))
}

fn applies(field: (&str, &str), device: &DeviceInfo) -> bool {
    match field {
        ("platform", platform) => platform.eq_ignore_ascii_case("Linux"),
        ("crc", checksum) => u16::from_str_radix(checksum, 16) == Ok(crc16(&device.name)),
        // Such mappings come in pairs. The one with `!` names the buttons by their places, as the engine does.
        ("hint", condition) => condition.starts_with('!'),
        _ => true,
    }
}

/// CRC-16/ARC, by which SDL tells apart devices that share their numbers.
fn crc16(name: &str) -> u16 {
    name.bytes().fold(0, |sum, byte| (0..8).fold(sum ^ u16::from(byte), |sum, _| (sum >> 1) ^ ((sum & 1) * 0xa001)))
}

/// A device with no vendor has the start of its name in place of the numbers.
fn guid_of(device: &DeviceInfo) -> Guid {
    let mut guid = [device.bus, 0, device.vendor, 0, device.product, 0, device.version, 0];
    if device.vendor == 0 {
        let letter = |index: usize| device.name.as_bytes().get(index).copied().filter(|_| index < 11).unwrap_or(0);
        (0..6).for_each(|word| guid[2 + word] = u16::from_le_bytes([letter(2 * word), letter(2 * word + 1)]));
    }
    guid
}

fn parse_guid(line: &str) -> Option<Guid> {
    let text = line.split(',').next().filter(|text| text.len() == 32)?;
    let bytes = u128::from_str_radix(text, 16).ok()?.to_be_bytes();
    Some(std::array::from_fn(|word| u16::from_le_bytes([bytes[2 * word], bytes[2 * word + 1]])))
}

/// Splits a leading `+` or `-`, which means half of an axis, from the rest.
fn half_of(text: &str) -> ([f32; 2], &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (POSITIVE, rest),
        Some(("-", rest)) => (NEGATIVE, rest),
        _ => (WHOLE, text),
    }
}

/// SDL counts buttons from the first joystick code up and then those below it, and counts hats apart from other axes.
fn parse_source(text: &str, device: &DeviceInfo) -> Option<Source> {
    let ([zero, one], text) = half_of(text);
    match text.split_at_checked(1)? {
        ("b", number) => {
            let keys = |is_high: bool| device.keys.iter().filter(move |&&key| (key >= KeyCode::BTN_TRIGGER) == is_high);
            keys(true).chain(keys(false)).nth(number.parse().ok()?).copied().map(Source::Key)
        }
        ("a", number) => {
            let mut axes = device
                .axes
                .iter()
                .map(|axis| axis.code)
                .filter(|code| device.digital_hats().all(|x| x.0 != code.0 & !1));
            let axis = axes.nth(number.trim_end_matches('~').parse().ok()?)?;
            Some(Source::Axis(axis, if number.ends_with('~') { [one, zero] } else { [zero, one] }))
        }
        ("h", numbers) => {
            let (hat, way) = numbers.split_once('.')?;
            let x = device.digital_hats().nth(hat.parse().ok()?)?;
            let y = Axis(x.0 + 1);
            let ways = [("1", y, NEGATIVE), ("2", x, POSITIVE), ("4", y, POSITIVE), ("8", x, NEGATIVE)];
            ways.into_iter().find(|it| it.0 == way).map(|(_, axis, half)| Source::Axis(axis, half))
        }
        _ => None,
    }
}

/// `None` for paddles and other buttons that the standard layout lacks.
fn parse_target(text: &str) -> Option<Target> {
    let (range, name) = half_of(text);
    Some(Target::Button(match name {
        "leftx" => return Some(Target::Stick(Stick::Left, 0, range)),
        "lefty" => return Some(Target::Stick(Stick::Left, 1, range)),
        "rightx" => return Some(Target::Stick(Stick::Right, 0, range)),
        "righty" => return Some(Target::Stick(Stick::Right, 1, range)),
        "a" => Button::South,
        "b" => Button::East,
        "x" => Button::West,
        "y" => Button::North,
        "dpup" => Button::Up,
        "dpdown" => Button::Down,
        "dpleft" => Button::Left,
        "dpright" => Button::Right,
        "leftshoulder" => Button::LeftBumper,
        "rightshoulder" => Button::RightBumper,
        "lefttrigger" => Button::LeftTrigger,
        "righttrigger" => Button::RightTrigger,
        "leftstick" => Button::LeftStick,
        "rightstick" => Button::RightStick,
        "start" => Button::Start,
        "back" => Button::Select,
        "guide" => Button::Guide,
        _ => return None,
    }))
}

#[cfg(test)]
#[path = "mapping_tests.rs"]
mod tests;

//! The line of each event. Floats are written with the digits that give the same bits back.

use super::words::{Escaped, Words};
use crate::{
    input::{
        GamepadButton, GamepadEvent, GamepadId, InputEvent, Key, MouseButton, Stick, TouchId, TouchPhase, WidgetAction,
        WidgetId,
    },
    platform::{Monitor, PlatformEvent, VideoMode},
};
use glam::{IVec2, Vec2};
use std::fmt::{self, Write};

/// Writes an event as a replay holds it.
///
/// # Errors
///
/// If `out` fails.
pub fn write_event(out: &mut impl Write, event: &PlatformEvent) -> fmt::Result {
    match event {
        PlatformEvent::Input(event) => write_input(out, event),
        PlatformEvent::PointerMoved(to) => writeln!(out, "pointer {} {}", to.x, to.y),
        PlatformEvent::Touched(TouchId(id), phase, at) => writeln!(out, "finger {id} {phase:?} {} {}", at.x, at.y),
        PlatformEvent::FullscreenEnded => writeln!(out, "windowed"),
        PlatformEvent::Resized(pixels, scale) => writeln!(out, "resize {} {} {scale}", pixels.x, pixels.y),
        PlatformEvent::Monitors(monitors) => write_monitors(out, monitors),
        PlatformEvent::Focused(focused) => writeln!(out, "focus {focused}"),
        PlatformEvent::Hidden(hidden) => writeln!(out, "hide {hidden}"),
        PlatformEvent::FileDropped(path) => writeln!(out, "drop {}", Escaped(&path.to_string_lossy())),
        PlatformEvent::CloseRequested => writeln!(out, "close"),
    }
}

fn write_input(out: &mut impl Write, event: &InputEvent) -> fmt::Result {
    match event {
        InputEvent::KeyPressed(key) => writeln!(out, "down {key}"),
        InputEvent::KeyRepeated(key) => writeln!(out, "repeat {key}"),
        InputEvent::KeyReleased(key) => writeln!(out, "up {key}"),
        InputEvent::KeyMeaning(key, Some(meaning)) => writeln!(out, "means {key} {meaning}"),
        InputEvent::KeyMeaning(key, None) => writeln!(out, "means {key}"),
        InputEvent::Text(character) => writeln!(out, "type {}", Escaped(character.encode_utf8(&mut [0; 4]))),
        InputEvent::MouseMoved(to) => writeln!(out, "mouse {} {}", to.x, to.y),
        InputEvent::MouseMotion(by) => writeln!(out, "motion {} {}", by.x, by.y),
        InputEvent::MousePressed(button) => writeln!(out, "mouse-down {button:?}"),
        InputEvent::MouseReleased(button) => writeln!(out, "mouse-up {button:?}"),
        InputEvent::Wheel(by) => writeln!(out, "wheel {} {}", by.x, by.y),
        InputEvent::Touch(TouchId(id), phase, at) => writeln!(out, "touch {id} {phase:?} {} {}", at.x, at.y),
        InputEvent::Composition(text) => writeln!(out, "compose {}", Escaped(text)),
        InputEvent::Widget(WidgetId(id), action) => writeln!(out, "widget {id} {action:?}"),
        InputEvent::Gamepad(GamepadId(id), event) => match event {
            GamepadEvent::Connected(name) => writeln!(out, "pad {id} in {}", Escaped(name)),
            GamepadEvent::Disconnected => writeln!(out, "pad {id} out"),
            GamepadEvent::Button(button, pressure) => writeln!(out, "pad {id} button {button:?} {pressure}"),
            GamepadEvent::Stick(stick, at) => writeln!(out, "pad {id} stick {stick:?} {} {}", at.x, at.y),
        },
    }
}

pub(super) fn write_monitors(out: &mut impl Write, monitors: &[Monitor]) -> fmt::Result {
    out.write_str("monitors")?;
    for Monitor { name, position, size, scale_factor, modes } in monitors {
        write!(out, " {} {} {} {} {}", Escaped(name), position.x, position.y, size.x, size.y)?;
        write!(out, " {scale_factor} {}", modes.len())?;
        modes
            .iter()
            .try_for_each(|mode| write!(out, " {} {} {}", mode.size.x, mode.size.y, mode.refresh_millihertz))?;
    }
    out.write_char('\n')
}

/// `verb` is the line's first word.
pub(super) fn read_event(verb: &str, words: &mut Words) -> Option<PlatformEvent> {
    Some(match verb {
        "pointer" => PlatformEvent::PointerMoved(words.vector()?),
        "finger" => read_touch(words).map(|(id, phase, at)| PlatformEvent::Touched(id, phase, at))?,
        "windowed" => PlatformEvent::FullscreenEnded,
        "resize" => words.surface().map(|(pixels, scale)| PlatformEvent::Resized(pixels, scale))?,
        "monitors" => PlatformEvent::Monitors(read_monitors(words)?),
        "focus" => PlatformEvent::Focused(words.parse()?),
        "hide" => PlatformEvent::Hidden(words.parse()?),
        "drop" => PlatformEvent::FileDropped(words.text()?.into()),
        "close" => PlatformEvent::CloseRequested,
        _ => PlatformEvent::Input(read_input(verb, words)?),
    })
}

fn read_input(verb: &str, words: &mut Words) -> Option<InputEvent> {
    Some(match verb {
        "down" => InputEvent::KeyPressed(words.variant(Key::ALL)?),
        "repeat" => InputEvent::KeyRepeated(words.variant(Key::ALL)?),
        "up" => InputEvent::KeyReleased(words.variant(Key::ALL)?),
        "means" => {
            let key = words.variant(Key::ALL)?;
            let meaning = if words.is_empty() { None } else { Some(words.variant(Key::ALL)?) };
            InputEvent::KeyMeaning(key, meaning)
        }
        "type" => InputEvent::Text(words.text()?.parse().ok()?),
        "mouse" => InputEvent::MouseMoved(words.vector()?),
        "motion" => InputEvent::MouseMotion(words.vector()?),
        "mouse-down" => InputEvent::MousePressed(words.variant(MouseButton::ALL)?),
        "mouse-up" => InputEvent::MouseReleased(words.variant(MouseButton::ALL)?),
        "wheel" => InputEvent::Wheel(words.vector()?),
        "touch" => read_touch(words).map(|(id, phase, at)| InputEvent::Touch(id, phase, at))?,
        "compose" => InputEvent::Composition(words.text()?),
        "widget" => {
            use WidgetAction::*;
            InputEvent::Widget(WidgetId(words.parse()?), words.variant(&[Focus, Press, Increase, Decrease])?)
        }
        "pad" => InputEvent::Gamepad(GamepadId(words.parse()?), read_gamepad(words)?),
        _ => return None,
    })
}

fn read_touch(words: &mut Words) -> Option<(TouchId, TouchPhase, Vec2)> {
    use TouchPhase::*;
    Some((TouchId(words.parse()?), words.variant(&[Pressed, Moved, Released, Cancelled])?, words.vector()?))
}

fn read_gamepad(words: &mut Words) -> Option<GamepadEvent> {
    Some(match words.word()? {
        "in" => GamepadEvent::Connected(words.text()?),
        "out" => GamepadEvent::Disconnected,
        "button" => GamepadEvent::Button(words.variant(GamepadButton::ALL)?, words.number()?),
        "stick" => GamepadEvent::Stick(words.variant(&[Stick::Left, Stick::Right])?, words.vector()?),
        _ => return None,
    })
}

pub(super) fn read_monitors(words: &mut Words) -> Option<Vec<Monitor>> {
    let mut monitors = Vec::new();
    while !words.is_empty() {
        let (name, position) = (words.text()?, IVec2::new(words.parse()?, words.parse()?));
        let (size, scale_factor, count) = (words.size()?, words.number()?, words.parse::<u32>()?);
        let modes = (0..count).map(|_| Some(VideoMode { size: words.size()?, refresh_millihertz: words.parse()? }));
        monitors.push(Monitor { name, position, size, scale_factor, modes: modes.collect::<Option<_>>()? });
    }
    Some(monitors)
}

/// What the gamepads did in one step, as format 1 stored it.
pub(crate) struct InputEvents(pub Vec<InputEvent>);

impl fmt::Display for InputEvents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|event| write_input(f, event))
    }
}

impl std::str::FromStr for InputEvents {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let events = text.lines().map(Words::new).map(|mut words| read_input(words.word()?, &mut words));
        events.collect::<Option<_>>().map(Self).ok_or(())
    }
}

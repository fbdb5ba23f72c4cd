//! What a test does in the player's place. The next step sees it.

use super::TestGame;
use crate::{
    Game,
    input::{GamepadButton, GamepadEvent, GamepadId, InputEvent, Key, MouseButton, Stick},
    platform::PlatformEvent,
};
use glam::{UVec2, Vec2};
use std::path::PathBuf;

impl<G: Game> TestGame<G> {
    fn send(&mut self, event: PlatformEvent) -> &mut Self {
        self.platform.events.push(event);
        self
    }

    /// Gives the next step any input.
    pub fn input(&mut self, event: InputEvent) -> &mut Self {
        self.send(PlatformEvent::Input(event))
    }

    /// Holds a key down.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.input(InputEvent::KeyPressed(key))
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.input(InputEvent::KeyReleased(key))
    }

    /// Presses a key and lets it go.
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.press(key).release(key)
    }

    /// Types text, without pressing keys.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |test, character| test.input(InputEvent::Text(character)))
    }

    /// Moves the pointer to a position on the canvas.
    pub fn move_mouse(&mut self, position: Vec2) -> &mut Self {
        self.input(InputEvent::MouseMoved(position))
    }

    /// Holds a mouse button down.
    pub fn press_mouse(&mut self, button: MouseButton) -> &mut Self {
        self.input(InputEvent::MousePressed(button))
    }

    /// Lets a mouse button go.
    pub fn release_mouse(&mut self, button: MouseButton) -> &mut Self {
        self.input(InputEvent::MouseReleased(button))
    }

    /// Moves the pointer and clicks the left button.
    pub fn click(&mut self, position: Vec2) -> &mut Self {
        self.move_mouse(position).press_mouse(MouseButton::Left).release_mouse(MouseButton::Left)
    }

    /// Turns the wheel, away from the player if `notches` is positive.
    pub fn scroll(&mut self, notches: f32) -> &mut Self {
        self.input(InputEvent::Wheel(Vec2::Y * notches))
    }

    /// Plugs a gamepad in, unless it is already, and lets something happen to it.
    pub fn gamepad(&mut self, id: GamepadId, event: GamepadEvent) -> &mut Self {
        if !matches!(event, GamepadEvent::Connected(_) | GamepadEvent::Disconnected) {
            self.input(InputEvent::Gamepad(id, GamepadEvent::Connected("Test gamepad".into())));
        }
        self.input(InputEvent::Gamepad(id, event))
    }

    /// Holds a button of the first gamepad down.
    pub fn press_button(&mut self, button: GamepadButton) -> &mut Self {
        self.gamepad(GamepadId(0), GamepadEvent::Button(button, 1.0))
    }

    /// Lets a button of the first gamepad go.
    pub fn release_button(&mut self, button: GamepadButton) -> &mut Self {
        self.gamepad(GamepadId(0), GamepadEvent::Button(button, 0.0))
    }

    /// Moves a stick of the first gamepad.
    pub fn move_stick(&mut self, stick: Stick, position: Vec2) -> &mut Self {
        self.gamepad(GamepadId(0), GamepadEvent::Stick(stick, position))
    }

    /// Gives the window a size in pixels, and as many pixels to a unit as `scale_factor` says.
    pub fn resize(&mut self, width: u32, height: u32, scale_factor: f32) -> &mut Self {
        self.send(PlatformEvent::Resized(UVec2::new(width, height), scale_factor))
    }

    /// Gives the window the focus, or takes it away.
    pub fn set_focused(&mut self, focused: bool) -> &mut Self {
        self.send(PlatformEvent::Focused(focused))
    }

    /// Minimises the window, or restores it.
    pub fn set_hidden(&mut self, hidden: bool) -> &mut Self {
        self.send(PlatformEvent::Hidden(hidden))
    }

    /// Drops a file on the window.
    pub fn drop_file(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.send(PlatformEvent::FileDropped(path.into()))
    }

    /// Clicks the window's close button.
    pub fn close_window(&mut self) -> &mut Self {
        self.send(PlatformEvent::CloseRequested)
    }
}

#[cfg(feature = "links")]
impl<G: Game> TestGame<G> {
    /// Opens a link, as a browser would. Fails if the game has no scheme, or would refuse the link.
    pub fn open_link(&mut self, link: &str) -> crate::Result {
        let scheme = self.service::<crate::GameInfo>().scheme().map(String::from);
        let scheme =
            scheme.ok_or_else(|| crate::Error::msg("the game gets no links; give it `#[game(scheme = ...)]`"))?;
        self.cx().emit(crate::links::Link::parse(link, &scheme)?);
        Ok(())
    }
}

#[cfg(feature = "audio")]
impl<G: Game> TestGame<G> {
    /// The paths of the sounds and music that were started since the last call. One made in code has an empty path.
    pub fn sounds_played(&self) -> Vec<String> {
        self.service::<crate::audio::Audio>().take_played()
    }

    /// The left and right samples, at 48 kHz, that the steps since the last call have mixed: up to a minute of them.
    pub fn samples_mixed(&self) -> Vec<[f32; 2]> {
        self.service::<crate::audio::Audio>().take_mixed()
    }
}

//! What a test does in the player's place. The next step sees it.

use super::TestGame;
use engine::{
    Game,
    bindings::Control,
    input::{GamepadEvent, GamepadId, InputEvent, MouseButton, Stick, TouchId, TouchPhase},
    plugin::platform::PlatformEvent,
};
#[cfg(feature = "audio")]
use engine_audio::plugin::Monitoring;
#[cfg(feature = "links")]
use engine_kit::plugin::Opening;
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

    /// Holds a key, or a button of the mouse or the first gamepad, down. A stick is pushed all the way, and the wheel or
    /// the mouse moves by 1.
    pub fn press(&mut self, control: impl Into<Control>) -> &mut Self {
        match control.into() {
            Control::Key(key) => self.input(InputEvent::KeyPressed(key)),
            Control::Mouse(button) => self.input(InputEvent::MousePressed(button)),
            Control::Gamepad(button) => self.gamepad(GamepadId(0), GamepadEvent::Button(button, 1.0)),
            Control::Stick(stick, way) => self.move_stick(stick, way.vector()),
            Control::Wheel(way) => self.input(InputEvent::Wheel(-way.vector())),
            Control::Motion(way) => self.input(InputEvent::MouseMotion(way.vector())),
            other => unreachable!("a test can press any control, and so {other:?}"),
        }
    }

    /// Lets a key, a button or a stick go.
    pub fn release(&mut self, control: impl Into<Control>) -> &mut Self {
        match control.into() {
            Control::Key(key) => self.input(InputEvent::KeyReleased(key)),
            Control::Mouse(button) => self.input(InputEvent::MouseReleased(button)),
            Control::Gamepad(button) => self.gamepad(GamepadId(0), GamepadEvent::Button(button, 0.0)),
            Control::Stick(stick, _) => self.move_stick(stick, Vec2::ZERO),
            _ => self,
        }
    }

    /// Presses a key or a button, and lets it go.
    pub fn tap(&mut self, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        self.press(control).release(control)
    }

    /// Types text, without pressing keys.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |test, character| test.input(InputEvent::Text(character)))
    }

    /// Moves the pointer to a position on the canvas.
    pub fn move_mouse(&mut self, position: Vec2) -> &mut Self {
        self.input(InputEvent::MouseMoved(position))
    }

    /// Moves the pointer and clicks the left button.
    pub fn click(&mut self, position: Vec2) -> &mut Self {
        self.move_mouse(position).tap(MouseButton::Left)
    }

    /// Drags with the left button, and runs three steps for it: one after the press, the move and the release.
    #[track_caller]
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.move_mouse(from).press(MouseButton::Left).step().move_mouse(to).step().release(MouseButton::Left).step()
    }

    /// Puts a finger down at a position, or moves it there if it is down. Fingers have any numbers that the test likes.
    pub fn touch(&mut self, finger: u32, position: Vec2) -> &mut Self {
        let phase =
            if self.fingers.insert(finger, position).is_some() { TouchPhase::Moved } else { TouchPhase::Pressed };
        self.input(InputEvent::Touch(TouchId(finger), phase, position))
    }

    /// Lifts a finger, if it is down.
    pub fn lift(&mut self, finger: u32) -> &mut Self {
        let Some(position) = self.fingers.remove(&finger) else { return self };
        self.input(InputEvent::Touch(TouchId(finger), TouchPhase::Released, position))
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

    /// Moves a stick of the first gamepad.
    pub fn move_stick(&mut self, stick: Stick, position: Vec2) -> &mut Self {
        self.gamepad(GamepadId(0), GamepadEvent::Stick(stick, position))
    }

    /// Gives the window a size in pixels, and as many pixels to a unit as `scale_factor` says.
    pub fn resize(&mut self, size: impl Into<UVec2>, scale_factor: f32) -> &mut Self {
        self.send(PlatformEvent::Resized(size.into(), scale_factor))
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
    /// Opens a link, as a browser would.
    #[track_caller]
    pub fn open_link(&mut self, link: &str) -> &mut Self {
        super::test_game::expect(self.try_open_link(link));
        self
    }

    /// As [`open_link`](Self::open_link), but returns an error instead of failing the test.
    ///
    /// # Errors
    ///
    /// If the game has no scheme, or [`Link::parse`](engine_kit::links::Link::parse) refuses the link.
    pub fn try_open_link(&mut self, link: &str) -> engine::Result {
        if !self.cx().has_service::<engine_kit::links::Links>() {
            return Err(engine::Error::msg("the game gets no links; give it `#[game(scheme = ...)]`"));
        }
        self.service_mut::<engine_kit::links::Links>().open(link)
    }
}

#[cfg(feature = "audio")]
impl<G: Game> TestGame<G> {
    /// The sounds and music that were started since the last call.
    pub fn take_sounds_played(&self) -> Vec<engine_audio::PlayedSound> {
        self.service::<engine_audio::Audio>().take_played()
    }

    /// The left and right samples, at 48 kHz, that the steps since the last call have mixed: up to a minute of them.
    pub fn take_samples_mixed(&self) -> Vec<[f32; 2]> {
        self.service::<engine_audio::Audio>().take_mixed()
    }
}

use super::{Control, Direction};
use crate::{
    Error, Result,
    input::{GamepadButton, Key, Stick},
};
use std::{fmt, str::FromStr};

/// The controls that make up one way to do an action.
///
/// A key or button converts into a button, a pair of them into an axis, and a [`Stick`] into a vector. It is displayed
/// and parsed as its controls with `/` between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Binding {
    /// One control.
    Button(Control),
    /// The negative and the positive control.
    Axis([Control; 2]),
    /// The controls for up, down, left and right.
    Vector([Control; 4]),
}

impl Binding {
    /// W, S, A and D, wherever a layout has those places.
    pub const WASD: Self = Self::keys(Key::W, Key::S, Key::A, Key::D);
    /// The arrow keys.
    pub const ARROWS: Self = Self::keys(Key::Up, Key::Down, Key::Left, Key::Right);
    /// A gamepad's directional pad.
    pub const DPAD: Self = {
        use Control::Gamepad;
        use GamepadButton::*;
        Self::Vector([Gamepad(Up), Gamepad(Down), Gamepad(Left), Gamepad(Right)])
    };
    /// The mouse's movement, which unlike the others is not limited to a length of 1.
    pub const MOUSE_MOTION: Self = {
        use Control::Motion;
        use Direction::*;
        Self::Vector([Motion(Up), Motion(Down), Motion(Left), Motion(Right)])
    };
    /// The wheel as an axis, positive away from the player.
    pub const WHEEL: Self = Self::Axis([Control::Wheel(Direction::Down), Control::Wheel(Direction::Up)]);

    /// A vector from four keys.
    pub const fn keys(up: Key, down: Key, left: Key, right: Key) -> Self {
        Self::Vector([Control::Key(up), Control::Key(down), Control::Key(left), Control::Key(right)])
    }

    /// A stick as an axis, positive to the right.
    pub const fn horizontal(stick: Stick) -> Self {
        Self::Axis([Control::Stick(stick, Direction::Left), Control::Stick(stick, Direction::Right)])
    }

    /// A stick as an axis, positive downwards.
    pub const fn vertical(stick: Stick) -> Self {
        Self::Axis([Control::Stick(stick, Direction::Up), Control::Stick(stick, Direction::Down)])
    }

    /// Its one, two or four controls.
    pub fn controls(&self) -> &[Control] {
        match self {
            Self::Button(control) => std::slice::from_ref(control),
            Self::Axis(controls) => controls,
            Self::Vector(controls) => controls,
        }
    }

    pub(super) fn controls_mut(&mut self) -> &mut [Control] {
        match self {
            Self::Button(control) => std::slice::from_mut(control),
            Self::Axis(controls) => controls,
            Self::Vector(controls) => controls,
        }
    }

    /// Each control, with the way that it pushes the action's value.
    pub(super) fn pushes(&self) -> impl Iterator<Item = (Control, Direction)> {
        let controls = self.controls();
        controls.iter().copied().zip(Direction::ALL.into_iter().skip(4 - controls.len()))
    }
}

impl From<Control> for Binding {
    fn from(control: Control) -> Self {
        Self::Button(control)
    }
}

impl<A: Into<Control>, B: Into<Control>> From<(A, B)> for Binding {
    fn from((negative, positive): (A, B)) -> Self {
        Self::Axis([negative.into(), positive.into()])
    }
}

impl From<Stick> for Binding {
    fn from(stick: Stick) -> Self {
        Self::Vector(Direction::ALL.map(|way| Control::Stick(stick, way)))
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut controls = self.controls().iter().enumerate();
        controls.try_for_each(|(index, control)| write!(f, "{}{control}", if index > 0 { " / " } else { "" }))
    }
}

impl FromStr for Binding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split('/').take(5).map(str::parse).collect::<Result<Vec<Control>>>()?[..] {
            [one] => Ok(Self::Button(one)),
            [negative, positive] => Ok(Self::Axis([negative, positive])),
            [up, down, left, right] => Ok(Self::Vector([up, down, left, right])),
            _ => Err(Error::invalid(format!(
                "{text:?} is no binding; give one control, two (negative / positive) or four (up / down / left / right)"
            ))),
        }
    }
}

macro_rules! buttons {
    ($($(#[$meaning:meta])* $name:ident,)*) => {
        /// A button, by its place on a standard gamepad.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum GamepadButton {
            $($(#[$meaning])* $name,)*
        }

        impl GamepadButton {
            /// Every button.
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

buttons! {
    /// The lowest face button: A on an Xbox pad, the cross on a PlayStation one.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// Up on the directional pad.
    Up,
    /// Down on the directional pad.
    Down,
    /// Left on the directional pad.
    Left,
    /// Right on the directional pad.
    Right,
    /// The upper left shoulder button.
    LeftBumper,
    /// The upper right shoulder button.
    RightBumper,
    /// The lower left one, which has a pressure.
    LeftTrigger,
    /// The lower right one, which has a pressure.
    RightTrigger,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// Start, Menu or Options.
    Start,
    /// Select, Back or Share.
    Select,
    /// The maker's logo.
    Guide,
}

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stick {
    /// The left one.
    Left,
    /// The right one.
    Right,
}

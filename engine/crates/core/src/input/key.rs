/// Calls a macro with every key, as `OurName = winit's name`.
macro_rules! with_keys {
    ($receiver:ident) => {
        $receiver! {
            A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI, J = KeyJ,
            K = KeyK, L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR, S = KeyS, T = KeyT,
            U = KeyU, V = KeyV, W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ, Digit0 = Digit0, Digit1 = Digit1,
            Digit2 = Digit2, Digit3 = Digit3, Digit4 = Digit4, Digit5 = Digit5, Digit6 = Digit6, Digit7 = Digit7,
            Digit8 = Digit8, Digit9 = Digit9, F1 = F1, F2 = F2, F3 = F3, F4 = F4, F5 = F5, F6 = F6, F7 = F7, F8 = F8,
            F9 = F9, F10 = F10, F11 = F11, F12 = F12, F13 = F13, F14 = F14, F15 = F15, F16 = F16, F17 = F17,
            F18 = F18, F19 = F19, F20 = F20, F21 = F21, F22 = F22, F23 = F23, F24 = F24, Up = ArrowUp,
            Down = ArrowDown, Left = ArrowLeft, Right = ArrowRight, Space = Space, Enter = Enter, Escape = Escape,
            Tab = Tab, Backspace = Backspace, Insert = Insert, Delete = Delete, Home = Home, End = End,
            PageUp = PageUp, PageDown = PageDown, CapsLock = CapsLock, NumLock = NumLock, ScrollLock = ScrollLock,
            PrintScreen = PrintScreen, Pause = Pause, ContextMenu = ContextMenu, Backquote = Backquote, Minus = Minus,
            Equal = Equal, BracketLeft = BracketLeft, BracketRight = BracketRight, Backslash = Backslash,
            Semicolon = Semicolon, Quote = Quote, Comma = Comma, Period = Period, Slash = Slash,
            IntlBackslash = IntlBackslash, IntlRo = IntlRo, IntlYen = IntlYen, ShiftLeft = ShiftLeft,
            ShiftRight = ShiftRight, ControlLeft = ControlLeft, ControlRight = ControlRight, AltLeft = AltLeft,
            AltRight = AltRight, SuperLeft = SuperLeft, SuperRight = SuperRight, Numpad0 = Numpad0, Numpad1 = Numpad1,
            Numpad2 = Numpad2, Numpad3 = Numpad3, Numpad4 = Numpad4, Numpad5 = Numpad5, Numpad6 = Numpad6,
            Numpad7 = Numpad7, Numpad8 = Numpad8, Numpad9 = Numpad9, NumpadAdd = NumpadAdd,
            NumpadSubtract = NumpadSubtract, NumpadMultiply = NumpadMultiply, NumpadDivide = NumpadDivide,
            NumpadDecimal = NumpadDecimal, NumpadEnter = NumpadEnter, NumpadEqual = NumpadEqual,
            NumpadComma = NumpadComma,
        }
    };
}
pub(crate) use with_keys;

macro_rules! define_keys {
    ($($name:ident = $code:ident,)*) => {
        /// A key by its place on the keyboard, named for what a US layout prints on it.
        ///
        /// `Key::W` is above `Key::S` in every country. For the letters that someone types, see
        /// [`Keyboard::text`](super::Keyboard::text).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($name), " key.")] $name,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// Its name, as it is written in code.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}
with_keys!(define_keys);

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.name())
    }
}

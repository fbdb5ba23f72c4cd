//! The bits that say what state a component is in.

pub const REMOVED: u8 = 1;
/// Its `initialize` and `load_content` have not both returned.
pub const STARTING: u8 = 2;
/// The last of them has not been called, or was cut short, so it gets no `removed` either.
pub const WAITING: u8 = 4;
const DISABLED: u8 = 8;
const HIDDEN: u8 = 16;
const PARENT_DISABLED: u8 = 32;
const PARENT_HIDDEN: u8 = 64;
/// It holds its children loosely: a group, or a scene.
pub const GROUP: u8 = 128;

pub const NOT_ATTACHED: u8 = REMOVED | STARTING;
pub const NOT_UPDATED: u8 = DISABLED | PARENT_DISABLED;
pub const NOT_DRAWN: u8 = HIDDEN | PARENT_HIDDEN;

/// What a component can have turned off: by itself, or through a parent.
#[derive(Clone, Copy)]
pub enum Switch {
    Enabled,
    Visible,
}

impl Switch {
    pub const fn own_off(self) -> u8 {
        match self {
            Self::Enabled => DISABLED,
            Self::Visible => HIDDEN,
        }
    }

    pub const fn parent_off(self) -> u8 {
        match self {
            Self::Enabled => PARENT_DISABLED,
            Self::Visible => PARENT_HIDDEN,
        }
    }

    pub const fn any_off(self) -> u8 {
        self.own_off() | self.parent_off()
    }
}

use glam::{IVec2, UVec2};

/// A screen that is attached to the computer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Monitor {
    /// What the system calls it.
    pub name: String,
    /// Its top left corner on the desktop, in pixels.
    pub position: IVec2,
    /// Its size in pixels.
    pub size: UVec2,
    /// Its pixels to a unit: 2 on a typical HiDPI screen.
    pub scale_factor: f32,
    /// What it can be switched to by [`Fullscreen::Exclusive`](super::Fullscreen::Exclusive).
    pub modes: Vec<VideoMode>,
}

/// A resolution and refresh rate of a [`Monitor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VideoMode {
    /// In pixels.
    pub size: UVec2,
    /// In thousandths of a hertz.
    pub refresh_millihertz: u32,
}

impl VideoMode {
    /// A mode to ask for. A monitor takes the closest that it has.
    pub fn new(size: impl Into<UVec2>, refresh_hertz: u32) -> Self {
        Self { size: size.into(), refresh_millihertz: refresh_hertz.saturating_mul(1000) }
    }
}

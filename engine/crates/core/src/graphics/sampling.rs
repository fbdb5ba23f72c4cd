/// How a texture looks when it is drawn larger, smaller or between pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Filter {
    /// Smooth.
    #[default]
    Linear,
    /// Hard-edged, for pixel art.
    Nearest,
}

/// What lies beyond a texture's edge, where a source rectangle or a shader reaches past it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wrap {
    /// The edge's own pixels.
    #[default]
    Clamp,
    /// The texture again.
    Repeat,
    /// The texture again, mirrored each time.
    Mirror,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampling {
    pub(crate) filter: Filter,
    pub(crate) wrap: Wrap,
    pub(crate) mipmaps: bool,
}

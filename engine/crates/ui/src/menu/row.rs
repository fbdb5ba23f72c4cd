use engine::graphics::Rect;

/// What kind of row it is, with its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Widget {
    /// Text that cannot be chosen.
    Label,
    /// Something to press.
    Button,
    /// A value from 0 to 1.
    Slider(f32),
    /// On or off.
    Toggle(bool),
}

/// One row, for drawing a menu in your own way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MenuRow<'a, Id> {
    /// Which it is. A label has none.
    pub id: Option<Id>,
    /// What it says.
    pub text: &'a str,
    /// What it is.
    pub widget: &'a Widget,
    /// Where it is.
    pub bounds: Rect,
    /// Where a slider's track is.
    pub track: Rect,
    /// Whether Enter would act on it.
    pub focused: bool,
}

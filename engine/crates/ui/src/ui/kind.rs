//! Marker types for the kinds of [`Element`](super::Element), which decide the options that it has. Name one to
//! return an element from a function of your own.
//!
//! ```
//! use engine::ui::{Element, Ui, kind};
//!
//! fn wide_button<'ui>(ui: &'ui Ui, caption: &'static str) -> Element<'ui, kind::Container> {
//!     ui.button(caption).width(240.0)
//! }
//! ```

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident,)*) => {$($(#[$doc])* #[derive(Debug)] pub enum $name {})*};
}

kinds! {
    /// A widget with only the options that every widget has.
    Plain,
    /// A widget that can hold other widgets.
    Container,
    /// Text.
    Label,
    /// A picture.
    Image,
    /// An area that scrolls.
    List,
    /// A slider or a progress bar.
    Gauge,
    /// Text that the player edits.
    TextField,
}

/// The kinds that have children: [`Container`] and [`List`].
pub trait Parent: sealed::Sealed {}

impl Parent for Container {}
impl Parent for List {}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Container {}
    impl Sealed for super::List {}
}

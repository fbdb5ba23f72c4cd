/// What kind of widget it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    /// A row, a column, a grid or a space.
    #[default]
    Group,
    /// A box round other widgets.
    Panel,
    /// A panel that keeps the input to itself.
    Modal,
    /// Text.
    Label,
    /// A picture.
    Image,
    /// Something to press.
    Button,
    /// A row of a list, or an option of a drop-down.
    Item,
    /// A switch that is on or off.
    Toggle,
    /// A number in a range.
    Slider,
    /// One of several options, stepped through with left and right.
    Choice,
    /// One of several options, picked from a list.
    DropDown,
    /// A bar that shows progress.
    ProgressBar,
    /// A row of tabs.
    Tabs,
    /// One tab in a row of tabs.
    Tab,
    /// A line of text that the player edits.
    TextField,
    /// An area that scrolls.
    List,
    /// An area that the game paints.
    Custom,
    /// A hint beside another widget.
    Tooltip,
    /// Several lines of text that the player edits.
    TextArea,
    /// A text field that shows a star for each character.
    PasswordField,
    /// A span of a label that can be pressed.
    Link,
}

impl Role {
    pub(super) fn takes_input(self) -> bool {
        use Role::*;
        matches!(self, Button | Item | Toggle | Slider | Choice | DropDown | Tab | Link) || self.is_field()
    }

    pub(super) fn is_field(self) -> bool {
        matches!(self, Self::TextField | Self::TextArea | Self::PasswordField)
    }
}

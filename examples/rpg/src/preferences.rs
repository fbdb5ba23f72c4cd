use engine::{prelude::*, snapshots::TimelineEvent, translation::Translations};
#[service(manual, transient)]
#[derive(Default)]
pub struct Preferences;
impl Preferences {
    pub fn new() -> Self {
        Self
    }
    pub fn with_bindings<A>(self) -> Self {
        self
    }
}

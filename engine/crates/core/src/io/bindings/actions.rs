use super::Binding;

/// A game's enum of what the player can do. [Derive it](macro@super::Actions), and ask for [`Bindings`](super::Bindings) of it.
pub trait Actions: Copy + 'static {
    /// Every action.
    const ALL: &'static [Self];

    /// Its place in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// The name under which its bindings are stored.
    fn name(self) -> &'static str;

    /// The names under which earlier releases of the game stored them.
    fn old_names(self) -> &'static [&'static str] {
        &[]
    }

    /// The bindings that it starts with.
    fn default_bindings(self) -> Vec<Binding>;
}

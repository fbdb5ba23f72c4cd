/// Which buttons are down, and which changed in this step. Few are ever held at once, so these are short lists.
#[derive(Clone, Debug)]
pub(super) struct Buttons<B> {
    pub down: Vec<B>,
    pub pressed: Vec<B>,
    pub released: Vec<B>,
}

impl<B> Default for Buttons<B> {
    fn default() -> Self {
        Self { down: Vec::with_capacity(16), pressed: Vec::with_capacity(16), released: Vec::with_capacity(16) }
    }
}

impl<B: Copy + PartialEq> Buttons<B> {
    pub fn begin_step(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }

    /// False, with nothing changed, if this step has seen that edge already: the next one must see it then.
    pub fn set(&mut self, button: B, down: bool) -> bool {
        if self.down.contains(&button) == down {
            return true;
        }
        let edges = if down { &mut self.pressed } else { &mut self.released };
        if edges.contains(&button) {
            return false;
        }
        edges.push(button);
        self.down.retain(|&held| held != button);
        self.down.extend(down.then_some(button));
        true
    }
}

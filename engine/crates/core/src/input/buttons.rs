/// Which buttons are down, and which changed in this step. Few are ever held at once, so these are short lists.
#[derive(Clone, Debug)]
pub(super) struct Buttons<B> {
    pub down: Vec<B>,
    pub pressed: Vec<B>,
    pub released: Vec<B>,
    /// What the UI has taken, with whether it is still held. One that is let go stays for that step.
    hidden: Vec<(B, bool)>,
}

impl<B> Default for Buttons<B> {
    fn default() -> Self {
        let [down, pressed, released] = [(); 3].map(|()| Vec::with_capacity(16));
        Self { down, pressed, released, hidden: Vec::new() }
    }
}

impl<B: Copy + PartialEq> Buttons<B> {
    pub fn begin_step(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.hidden.retain(|hidden| hidden.1);
    }

    /// Makes it seem untouched until it is let go.
    pub fn hide(&mut self, button: B) {
        let is_down = self.is_really_down(button);
        self.down.retain(|&other| other != button);
        self.pressed.retain(|&other| other != button);
        self.released.retain(|&other| other != button || is_down);
        self.hidden.retain(|other| other.0 != button);
        self.hidden.push((button, is_down));
    }

    pub fn was_hidden(&self, button: B) -> bool {
        self.hidden.iter().any(|hidden| hidden.0 == button)
    }

    pub fn is_really_down(&self, button: B) -> bool {
        self.down.contains(&button) || self.hidden.contains(&(button, true))
    }

    pub fn really_down(&self) -> impl Iterator<Item = B> {
        let hidden = self.hidden.iter().filter(|hidden| hidden.1).map(|hidden| hidden.0);
        self.down.iter().copied().chain(hidden)
    }

    /// False, with nothing changed, if this step has seen that edge already: the next one must see it then.
    pub fn set(&mut self, button: B, down: bool) -> bool {
        if let Some(hidden) = self.hidden.iter_mut().find(|hidden| **hidden == (button, true)) {
            hidden.1 = down;
            return true;
        }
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

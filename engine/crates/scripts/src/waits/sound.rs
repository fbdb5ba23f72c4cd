//! Waiting for a sound to end.

use super::{Anyone, Polled, Wait, Waiting, waits_as_it_is};
use crate::machine::turn::Turn;
use engine_audio::{Play, Voice};

waits_as_it_is!([] Voice => (););

impl Wait for Play<'_> {
    type Output = ();
    type State = Voice;
    type Owners = Anyone;

    fn begin(self, _: &mut Turn<'_>) -> Voice {
        self.start()
    }
}

impl Waiting for Voice {
    type Output = ();
}

impl<Lent> Polled<Lent> for Voice {
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<()> {
        if turn.is_skipped() {
            self.stop();
        }
        if self.is_playing() || turn.waited.steps == 0 { turn.look_in_next_step() } else { Some(()) }
    }
}

//! Makes room in a full batch by dropping the quads that are off the surface, if there are many.

use super::Batch;
use crate::graphics::quad::{Quad, mode};
use glam::Vec2;

/// So many quads tell whether to look at the rest, so a scene that is all in view pays next to nothing.
const SAMPLES: usize = 16;

impl Batch {
    /// For one more quad.
    #[inline(always)]
    pub fn ensure_room(&mut self) {
        if !self.has_room() {
            self.make_room();
        }
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        if self.recording.is_on {
            return self.lengthen_recording();
        }
        // What a group draws off the surface may still be blurred into view.
        if !self.is_in_group {
            self.drop_hidden_quads();
        }
        if self.quads.len() > self.quads.capacity() / 8 * 7 {
            self.flush();
        }
    }

    fn drop_hidden_quads(&mut self) {
        let size = self.state.surface.size().as_vec2();
        let is_hidden = |quad: &Quad| {
            let [min, max] = quad.bounds();
            (max.cmplt(Vec2::ZERO) | min.cmpgt(size)).any()
        };
        let (first, count) = (self.known_to_show, self.quads.len());
        let samples = self.quads[first..].iter().step_by(((count - first) / SAMPLES) | 1);
        if samples.filter(|quad| is_hidden(quad)).count() < SAMPLES / 4 {
            return;
        }
        self.fade_waiting_quads();
        let mut kept = first;
        for index in first..count {
            let quad = self.quads[index];
            if quad.mode & mode::EXTRA != 0 {
                self.extras[kept] = self.extras[index];
            }
            self.quads[kept] = quad;
            kept += usize::from(!is_hidden(&quad));
        }
        self.quads.truncate(kept);
        self.clips.note_dropped(count, kept);
        (self.known_to_show, self.fade.1) = (kept, kept);
    }
}

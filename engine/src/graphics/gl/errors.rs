//! What the driver complains of.

use super::Device;
use glow::{DEBUG_SOURCE_API, DEBUG_TYPE_ERROR, DEBUG_TYPE_UNDEFINED_BEHAVIOR, DONT_CARE, HasContext};

/// A lost context can report errors without end.
const MOST: usize = 8;

impl Device {
    /// Makes the driver keep the words for each error, if it can. They are polled, as a callback could outlive this.
    pub fn enable_debug_output(&self) {
        if !self.gl.supports_debug() {
            return;
        }
        // SAFETY: see the module. The driver has these functions.
        unsafe {
            self.gl.enable(glow::DEBUG_OUTPUT);
            self.gl.debug_message_control(DONT_CARE, DONT_CARE, DONT_CARE, &[], false);
            for kind in [DEBUG_TYPE_ERROR, DEBUG_TYPE_UNDEFINED_BEHAVIOR] {
                self.gl.debug_message_control(DEBUG_SOURCE_API, kind, DONT_CARE, &[], true);
            }
        }
    }

    fn error_codes(&self) -> impl Iterator<Item = u32> {
        // SAFETY: see the module.
        std::iter::repeat_with(|| unsafe { self.gl.get_error() }).take_while(|&code| code != glow::NO_ERROR).take(MOST)
    }

    fn debug_messages(&self) -> Vec<String> {
        // SAFETY: see the module. The functions are called only where the driver has them.
        let entries = unsafe {
            let has_any = self.gl.supports_debug() && self.gl.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES) > 0;
            if has_any { self.gl.get_debug_message_log(MOST as u32) } else { Vec::new() }
        };
        // glow shows an entry's text in no other way.
        let text =
            |entry: String| entry.split_once("message: ").map_or(&*entry, |it| it.1).trim_end_matches(" }").into();
        entries.iter().map(|entry| text(format!("{entry:?}"))).collect()
    }

    /// Whether the calls since the last look found no memory. Any other error is kept for `take_complaints`.
    pub(super) fn ran_out_of_memory(&self) -> bool {
        let (full, other): (Vec<_>, Vec<_>) = self.error_codes().partition(|&code| code == glow::OUT_OF_MEMORY);
        self.kept_error.set(other.first().copied().or(self.kept_error.get()));
        if !full.is_empty() {
            // The caller reports this in better words.
            self.debug_messages();
        }
        !full.is_empty()
    }

    /// It may wait for the driver's thread, so a release build does not ask.
    pub fn take_complaints(&self) -> Option<String> {
        let codes =
            self.kept_error.take().into_iter().chain(self.error_codes()).map(|code| format!("error {code:#06x}"));
        let complaints = Vec::from_iter(codes.chain(self.debug_messages()));
        (!complaints.is_empty()).then(|| format!("OpenGL reported in this frame: {}", complaints.join(", ")))
    }
}

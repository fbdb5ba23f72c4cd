//! The errors that the driver reports.

use super::Device;
use crate::Result;
use glow::{DEBUG_SOURCE_API, DEBUG_TYPE_ERROR, DEBUG_TYPE_UNDEFINED_BEHAVIOR, DONT_CARE, HasContext};

/// A lost context can report errors without end.
const MOST: usize = 8;

impl Device {
    /// Makes the driver keep the words for each error, if it can. They are polled, as a callback could outlive this.
    pub(crate) fn enable_debug_output(&self) -> Result {
        let gl = self.gl()?;
        if gl.supports_debug() {
            // SAFETY: see the module. The driver has these functions.
            unsafe {
                gl.enable(glow::DEBUG_OUTPUT);
                gl.debug_message_control(DONT_CARE, DONT_CARE, DONT_CARE, &[], false);
                for kind in [DEBUG_TYPE_ERROR, DEBUG_TYPE_UNDEFINED_BEHAVIOR] {
                    gl.debug_message_control(DEBUG_SOURCE_API, kind, DONT_CARE, &[], true);
                }
            }
        }
        Ok(())
    }

    /// Whether the calls since the last look found no memory. Any other error is kept for `take_errors`.
    pub(super) fn ran_out_of_memory(&self) -> Result<bool> {
        let gl = self.gl()?;
        let (full, other): (Vec<_>, Vec<_>) = error_codes(gl).partition(|&code| code == glow::OUT_OF_MEMORY);
        self.kept_error.set(other.first().copied().or(self.kept_error.get()));
        if !full.is_empty() {
            // The caller reports this in better words.
            debug_messages(gl);
        }
        Ok(!full.is_empty())
    }

    /// It may wait for the driver's thread, so a release build does not ask.
    pub(crate) fn take_errors(&self) -> Result<Option<String>> {
        if self.is_lost() {
            return Ok(None);
        }
        let gl = self.gl()?;
        let codes = self.kept_error.take().into_iter().chain(error_codes(gl)).map(|code| format!("error {code:#06x}"));
        let errors = Vec::from_iter(codes.chain(debug_messages(gl)));
        Ok((!errors.is_empty()).then(|| format!("OpenGL reported in this frame: {}", errors.join(", "))))
    }
}

fn error_codes(gl: &glow::Context) -> impl Iterator<Item = u32> {
    // SAFETY: see the module.
    std::iter::repeat_with(|| unsafe { gl.get_error() }).take_while(|&code| code != glow::NO_ERROR).take(MOST)
}

fn debug_messages(gl: &glow::Context) -> Vec<String> {
    // SAFETY: see the module. The functions are called only where the driver has them.
    let entries = unsafe {
        let has_any = gl.supports_debug() && gl.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES) > 0;
        if has_any { gl.get_debug_message_log(MOST as u32) } else { Vec::new() }
    };
    // glow shows an entry's text in no other way.
    entries.iter().map(|entry| format!("{entry:?}")).collect()
}

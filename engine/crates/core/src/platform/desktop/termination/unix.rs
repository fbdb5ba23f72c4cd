//! SIGTERM, SIGHUP and SIGINT.

use super::{Verdict, request};
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};
use std::{ffi::c_int, io, thread};

pub(super) fn listen() -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT].into_iter().filter(|&signal| would_end_process(signal)))?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever() {
            thread::spawn(move || {
                if let Verdict::EndProcess = request(true) {
                    // It fails only for a signal that it does not know.
                    let _ = emulate_default_handler(signal);
                }
            });
        }
    })?;
    Ok(())
}

/// False for a signal that the program handles itself, or that is ignored, as SIGHUP is under `nohup`.
fn would_end_process(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills in the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_DFL
    }
}

//! How much memory the process has.

/// In bytes. On the desktop it is what is resident, and in a browser all that the page has given the game.
pub(crate) fn memory_in_use() -> Option<usize> {
    cfg_select! {
        target_family = "wasm" => Some(core::arch::wasm32::memory_size(0) << 16),
        _ => memory_stats::memory_stats().map(|stats| stats.physical_mem),
    }
}

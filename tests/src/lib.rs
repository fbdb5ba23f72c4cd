//! What the engine's tests and the games' tests share.

mod blocked_folder;
mod desktop;
#[cfg(doctest)]
mod manual;
mod notes;
mod pixels;
mod process;
mod released;
mod seeds;

pub use blocked_folder::BlockedFolder;
pub use desktop::Desktop;
pub use notes::{capture_log, note, notes};
pub use pixels::{assert_same_picture, count_pixels, pixel};
pub use process::{Process, command, this_test_again, wait_until};
pub use released::{Describe, assert_replays_as_released, copy_of_fixtures, fixture};
pub use seeds::monkey_seeds;
pub use tempfile::TempDir;

/// A temporary folder with a space and letters outside ASCII in its name, so that every test tries such a path.
pub fn tempdir() -> std::io::Result<TempDir> {
    TempDir::with_prefix("Zoë 本 ")
}

//! The menus, each of which is a scene, and the HUD.

mod hud;
mod inventory;
mod options;
mod outcomes;
mod pause;
mod title;

pub(crate) use hud::Hud;
pub use inventory::Inventory;
pub use options::OptionsScreen;
pub use outcomes::{Ending, Fainted};
pub use pause::Pause;
pub use title::Title;

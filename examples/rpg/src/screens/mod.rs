//! The menus, each of which is a scene, and the HUD.

mod hud;
mod inventory;
mod notice;
mod options;
mod outcomes;
mod pause;
mod question;
mod title;

pub(crate) use hud::Hud;
pub use inventory::Inventory;
pub(crate) use notice::Notice;
pub use options::OptionsScreen;
pub use outcomes::{Ending, Fainted};
pub use pause::Pause;
pub use question::Question;
pub use title::Title;

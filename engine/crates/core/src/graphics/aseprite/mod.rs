//! Aseprite's own files. No crate both caps what it unpacks and flattens a frame as the editor does.

mod blend;
pub(crate) mod chunks;
mod flatten;

pub(crate) use chunks::Aseprite;

fn damaged(cause: impl std::fmt::Display) -> crate::Error {
    crate::Error::invalid(format!("the Aseprite file is damaged or cut short ({cause}); save it again"))
}

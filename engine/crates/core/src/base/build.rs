//! What `cargo engine ship` and `web` say about the build. These are constants, so what they rule out is not linked.

/// Whether the build is for players.
pub const IS_FOR_PLAYERS: bool = option_env!("ENGINE_BUILD_HIDES_PATHS").is_some();

/// Whether an asset may be in this format. A page's assets are fixed when it is built, so the tool names the formats
/// that none of them has: `aseprite`, `flac`, `id3`, `jpeg`, `mp3` or `ogg`.
pub const fn assets_may_be(format: &str) -> bool {
    let Some(absent) = option_env!("ENGINE_BUILD_ABSENT_FORMATS") else { return true };
    let mut rest = absent.as_bytes();
    while let Some(start) = rest.split_at_checked(format.len()) {
        if start.0.eq_ignore_ascii_case(format.as_bytes()) {
            return false;
        }
        rest = rest.split_at(1).1;
    }
    true
}

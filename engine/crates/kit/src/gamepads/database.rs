//! What the game and Steam say about gamepads, in the ways that SDL has made the standard.

/// Among the game's assets.
pub(super) const FILE_NAME: &str = "gamecontrollerdb.txt";
/// The pad that Steam shows in place of a real one, which it tells games to ignore.
const STEAM_VIRTUAL_PAD: (u16, u16) = (0x28de, 0x11ff);

pub(super) struct Database {
    /// One mapping a line. Of two for one device, the later counts.
    pub mappings: String,
    ignored: Vec<(u16, u16)>,
    /// If it has any, all others are ignored.
    only: Vec<(u16, u16)>,
}

impl Database {
    pub fn new(shipped: Option<String>, variable: impl Fn(&str) -> Option<String>) -> Self {
        let devices = |name| parse_devices(&variable(name).unwrap_or_default());
        Self {
            mappings: [shipped, variable("SDL_GAMECONTROLLERCONFIG")].map(Option::unwrap_or_default).join("\n"),
            ignored: devices("SDL_GAMECONTROLLER_IGNORE_DEVICES"),
            only: devices("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT"),
        }
    }

    pub fn ignores(&self, vendor: u16, product: u16) -> bool {
        let device = (vendor, product);
        let is_listed_out =
            if self.only.is_empty() { self.ignored.contains(&device) } else { !self.only.contains(&device) };
        is_listed_out && device != STEAM_VIRTUAL_PAD
    }
}

/// From `0x045e/0x028e,0x054c/0x05c4`.
fn parse_devices(list: &str) -> Vec<(u16, u16)> {
    let number = |text: &str| u16::from_str_radix(text.trim().to_ascii_lowercase().trim_start_matches("0x"), 16).ok();
    let device = |entry: &str| entry.split_once('/').and_then(|(vendor, product)| number(vendor).zip(number(product)));
    list.split(',').filter_map(device).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_that_steam_stands_in_for_is_one_player() {
        let with = |set: &str| {
            Database::new(None, |name| (name == set).then(|| "0x054C/0x05c4, 0x28de/0x1205,0x28de/0x11ff,junk".into()))
        };
        let ignored = |database: Database| {
            [(0x054c, 0x05c4), (0x28de, 0x1205), STEAM_VIRTUAL_PAD, (0x045e, 0x028e)]
                .map(|(a, b)| database.ignores(a, b))
        };
        assert_eq!(ignored(with("SDL_GAMECONTROLLER_IGNORE_DEVICES")), [true, true, false, false]);
        assert_eq!(ignored(with("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT")), [false, false, false, true]);
        assert_eq!(ignored(with("")), [false; 4]);
    }
}

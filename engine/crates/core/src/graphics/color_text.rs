//! Colours as people write them: in code, in markup and in files.

use super::Color;
use crate::{Error, Result};

impl Color {
    pub(crate) fn from_hex_text(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        let doubled = |short: u32| [12, 8, 4, 0].map(|shift| (short >> shift & 15) as u8 * 17);
        let [r, g, b, a] = match digits.len() {
            3 => doubled(number << 4 | 0xf),
            4 => doubled(number),
            6 => (number << 8 | 0xff).to_be_bytes(),
            8 => number.to_be_bytes(),
            _ => return None,
        };
        Some(Self::rgba8(r, g, b, a))
    }
}

impl std::str::FromStr for Color {
    type Err = Error;

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    fn from_str(text: &str) -> Result<Self> {
        Self::from_hex_text(text.trim())
            .ok_or_else(|| Error::invalid(format!("{text:?} is not a colour; write one like \"#ff8000\"")))
    }
}

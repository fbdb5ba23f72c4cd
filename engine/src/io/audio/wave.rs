//! What the decoder needs done to a WAV file first.

use crate::{Error, Result};

/// PCM, Microsoft's ADPCM, floats, A-law, µ-law, IMA ADPCM, and the extensible form of these.
const CODINGS: [u16; 7] = [1, 2, 3, 6, 7, 0x11, 0xfffe];

/// Any other kind of file is left as it is.
pub(super) fn prepare(bytes: &mut [u8]) -> Result {
    let unsupported =
        |what: &str| Error::invalid(format!("this WAV file is {what}, which is not read; export it as 16-bit PCM"));
    let (length, mut chunks) = match bytes.split_at_mut_checked(12) {
        Some(([b'R', b'I', b'F', b'F', length @ .., b'W', b'A', b'V', b'E'], chunks)) => (length, chunks),
        Some(([b'R', b'I', b'F', b'X', ..], _)) => return Err(unsupported("big-endian")),
        _ => return Ok(()),
    };
    // Many programs get the length of the whole wrong, and only that of the samples matters. This value means "unknown".
    length.fill(0xff);
    while let Some(([name @ .., a, b, c, d], rest)) = chunks.split_first_chunk_mut::<8>() {
        let length = u32::from_le_bytes([*a, *b, *c, *d]);
        match (&*name, rest.first_chunk().copied().map(u16::from_le_bytes)) {
            (b"fmt ", Some(0x31)) => return Err(unsupported("coded as GSM")),
            (b"fmt ", Some(0x55)) => return Err(unsupported("coded as MP3")),
            (b"fmt ", Some(coding)) if !CODINGS.contains(&coding) => {
                return Err(unsupported(&format!("in the coding {coding:#06x}")));
            }
            (b"fmt ", _) if rest.get(3).is_some_and(|&high_byte| high_byte > 0) => {
                return Err(unsupported("of more than 255 channels"));
            }
            // One that was written to a pipe claims the most that it can.
            (b"data", _) if length > 1 << 30 => [*a, *b, *c, *d] = (rest.len() as u32).to_le_bytes(),
            _ => {}
        }
        chunks = rest.get_mut((length.saturating_add(1) & !1) as usize..).unwrap_or_default();
    }
    Ok(())
}

//! What the decoder needs done to a WAV file first.

use engine::{Error, Result, plugin::storage::Failures};

/// PCM, Microsoft's ADPCM, floats, A-law, µ-law, IMA ADPCM, and the extensible form of these.
const CODINGS: [u16; 7] = [1, 2, 3, 6, 7, 0x11, 0xfffe];

/// More headers than this in one file are not an accident.
const MOST_HEADERS: usize = 8;

fn unsupported(what: &str) -> Error {
    Error::invalid(format!("this WAV file is {what}, which is not read; export it as 16-bit PCM"))
}

/// Any other kind of file is left as it is.
pub(super) fn prepare(bytes: &mut [u8]) -> Result {
    let is_header = |start: &[u8]| matches!(start, [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..]);
    match bytes.first_chunk() {
        Some(b"RIFX") => Err(unsupported("big-endian")),
        Some(b"OggS" | b"fLaC") => Ok(()),
        _ if is_header(bytes) => prepare_chunks(bytes),
        // The decoder also finds a header that comes after a tag, or after anything else.
        _ => {
            let starts = memchr::memmem::find_iter(bytes, "RIFF").filter(|&start| is_header(&bytes[start..]));
            match Vec::from_iter(starts) {
                starts if starts.len() > MOST_HEADERS => Err(unsupported("several files in one")),
                starts => starts.into_iter().try_for_each(|start| prepare_chunks(&mut bytes[start..])),
            }
        }
    }
}

fn prepare_chunks(file: &mut [u8]) -> Result {
    let (header, mut chunks) = file.split_at_mut(12);
    // Many programs get the length of the whole wrong, and only that of the samples matters. This value means "unknown".
    header[4..8].fill(0xff);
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

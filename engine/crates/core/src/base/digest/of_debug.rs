//! The digest of a value that only `Debug` can look into.

use super::Digest;
use std::fmt::{self, Debug, Write};

impl Digest {
    /// Order counts, except among the entries of a map or a set, which the text does not tell from a hash collection.
    pub(crate) fn of_debug(value: &dyn Debug) -> u64 {
        let mut reader = TextReader::default();
        let _ = write!(reader, "{value:?}");
        while !reader.open.is_empty() {
            reader.close();
        }
        reader.current.finish()
    }
}

#[derive(Default)]
struct TextReader {
    current: Digest,
    open: Vec<Bracket>,
    /// The mark that ends the string or character that it is in.
    quote: Option<u8>,
    is_escaped: bool,
    /// The last byte that was not a space.
    last: u8,
}

enum Bracket {
    Ordered,
    /// With the digest of what came before it, and the sum of its entries so far.
    Unordered(Digest, u64),
}

impl TextReader {
    fn read(&mut self, byte: u8) {
        if let Some(quote) = self.quote {
            if byte == quote && !self.is_escaped {
                self.quote = None;
            }
            self.is_escaped = byte == b'\\' && !self.is_escaped;
            return self.current.add(byte.into());
        }
        match (byte, self.open.last_mut()) {
            (b' ', _) => return,
            (b',', Some(Bracket::Unordered(_, sum))) => {
                *sum = sum.wrapping_add(std::mem::take(&mut self.current).finish());
            }
            // The brace of a struct follows its name.
            (b'{', _) if !self.last.is_ascii_alphanumeric() => {
                self.open.push(Bracket::Unordered(std::mem::take(&mut self.current), 0));
            }
            (b'}' | b']' | b')', _) => self.close(),
            _ => {
                match byte {
                    b'{' | b'[' | b'(' => self.open.push(Bracket::Ordered),
                    b'"' | b'\'' => self.quote = Some(byte),
                    _ => {}
                }
                self.current.add(byte.into());
            }
        }
        self.last = byte;
    }

    fn close(&mut self) {
        if let Some(Bracket::Unordered(before, sum)) = self.open.pop() {
            let last_entry = std::mem::replace(&mut self.current, before);
            self.current.add(sum.wrapping_add(last_entry.finish()));
        }
        self.current.add(b')'.into());
    }
}

impl Write for TextReader {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.read(byte);
        }
        Ok(())
    }
}

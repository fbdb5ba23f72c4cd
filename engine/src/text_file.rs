//! Text files, as people and other systems save them.

/// Reads UTF-8 with or without a BOM, UTF-16 with one, and anything else as Latin-1, which old Windows editors write.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map_or_else(|_| rest.iter().copied().map(char::from).collect(), String::from)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_encoding_gives_the_same_text() {
        for bytes in
            [&b"Zo\xc3\xab"[..], b"\xef\xbb\xbfZo\xc3\xab", b"\xff\xfeZ\0o\0\xeb\0", b"\xfe\xff\0Z\0o\0\xeb", b"Zo\xeb"]
        {
            assert_eq!(super::decode(bytes), "Zoë");
        }
    }
}

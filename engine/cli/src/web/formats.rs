//! Finds the formats that none of a page's assets is in, so that their decoders can be left out.

use super::parts::{Asset, read_assets};
use anyhow::Result;
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use memchr::memmem;

/// The engine reads this while it is compiled.
pub const VARIABLE: &str = "ENGINE_BUILD_ABSENT_FORMATS";
const OPTIONAL: [&str; 6] = ["aseprite", "flac", "id3", "jpeg", "mp3", "ogg"];

/// The engine goes by what a file holds, whatever its name. In doubt, the answer is yes.
fn may_be(asset: &Asset, format: &str) -> bool {
    let bytes = &*asset.bytes;
    let has_early = |mark: &[u8]| memmem::find(&bytes[..bytes.len().min(4096)], mark).is_some();
    let is_tagged = bytes.starts_with(b"ID3");
    match format {
        "aseprite" => bytes.get(4..6) == Some(&[0xe0, 0xa5]),
        // A map or a data file may hold one in base64.
        "jpeg" => bytes.starts_with(&[0xff, 0xd8]) || (may_be_text(bytes) && has_base64_jpeg(bytes)),
        "ogg" => asset.has_ending("ogg") || has_early(b"OggS") || (is_tagged && memmem::find(bytes, b"OggS").is_some()),
        "flac" => {
            asset.has_ending("flac") || has_early(b"fLaC") || (is_tagged && memmem::find(bytes, b"fLaC").is_some())
        }
        "mp3" => asset.has_ending("mp3") || is_tagged || matches!(bytes, [0xff, 0xe0..=0xfd, ..]),
        _ => is_tagged || asset.has_ending("mp3"),
    }
}

fn may_be_text(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) || !bytes.contains(&0)
}

/// In UTF-8, in JSON that escapes its slashes, or in UTF-16.
fn has_base64_jpeg(text: &[u8]) -> bool {
    [&b"/9j/"[..], b"/9j\\/", b"/\x009\0j\0"].iter().any(|start| memmem::find(text, start).is_some())
}

/// The formats that no asset is in, of the packages that have been looked at. By default there are none.
#[derive(Default)]
pub struct AbsentFormats {
    pub names: Vec<&'static str>,
    manifests: Vec<Utf8PathBuf>,
}

impl AbsentFormats {
    pub fn all() -> Self {
        Self { names: OPTIONAL.into(), manifests: Vec::new() }
    }

    /// Takes out each format that one of the package's assets may be in.
    pub fn look_at(&mut self, manifest: &Utf8Path) -> Result<()> {
        if !self.names.is_empty() && !self.manifests.iter().any(|seen| seen == manifest) {
            let assets = read_assets(&manifest.with_file_name("assets"))?;
            self.names.retain(|format| !assets.iter().any(|asset| may_be(asset, format)));
            self.manifests.push(manifest.into());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_is_known_by_its_bytes_under_any_name() {
        let cases: [(&str, &[u8], &[&str]); 10] = [
            ("a.png", b"\x89PNG\0/9j/", &[]),
            ("a.wav", b"RIFF\0\0\0\0WAVE", &[]),
            ("a.png", b"\xff\xd8\xff\xe0", &["jpeg"]),
            ("a.tmx", b"<data>/9j/4AAQ</data>", &["jpeg"]),
            ("a.tmj", br#""\/9j\/4AAQ""#, &["jpeg"]),
            ("a.txt", b"\xff\xfeh\0i\0", &[]),
            ("hero", b"\0\0\0\0\xe0\xa5", &["aseprite"]),
            ("a.dat", b"OggS\0\x7fFLAC\0fLaC", &["flac", "ogg"]),
            ("a.dat", b"\xff\xfb\x90\0", &["mp3"]),
            ("a.wav", b"ID3\x04\0RIFF", &["id3", "mp3"]),
        ];
        for (path, bytes, expected) in cases {
            let asset = Asset { path: path.into(), bytes: bytes.into() };
            assert_eq!(Vec::from_iter(OPTIONAL.into_iter().filter(|it| may_be(&asset, it))), expected, "{bytes:?}");
        }
    }
}

use engine::{Error, Result, plugin::storage::Failures};
use std::fmt;
use url::Url;

/// The event that a link with the game's scheme was opened.
///
/// Any web page can make one, so treat what is in it as a stranger's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    url: Url,
    parts: Vec<String>,
    query: Vec<(String, String)>,
}

impl Link {
    /// The longest link that is accepted, in bytes, as it is given and once it is percent-encoded.
    pub const MAX_LEN: usize = 8 * 1024;

    /// Parses a URL that has this scheme.
    ///
    /// # Errors
    ///
    /// If the text is longer than [`MAX_LEN`](Self::MAX_LEN), is not a URL, or has another scheme.
    pub fn parse(text: &str, scheme: &str) -> Result<Self> {
        let check_length = |text: &str| match text.len() {
            ..=Self::MAX_LEN => Ok(()),
            _ => Err(Error::invalid(format!("a link was refused: it is longer than {} bytes", Self::MAX_LEN))),
        };
        check_length(text)?;
        let url = Url::parse(text).map_err(|cause| Error::invalid(format!("a link was refused: {cause}")))?;
        // It is handed on and recorded in this form, and must be accepted there too.
        check_length(url.as_str())?;
        if !url.scheme().eq_ignore_ascii_case(scheme) {
            return Err(Error::invalid(format!(
                "a link was refused: its scheme is `{}`, not `{scheme}`",
                url.scheme()
            )));
        }
        let host = &url[url::Position::BeforeHost..url::Position::AfterPort];
        let parts = [host].into_iter().chain(url.path().split('/')).filter(|part| !part.is_empty());
        let parts =
            parts.map(|part| percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned()).collect();
        Ok(Self { parts, query: url.query_pairs().into_owned().collect(), url })
    }

    /// The whole link, normalised and still percent-encoded.
    pub fn as_str(&self) -> &str {
        self.url.as_str()
    }

    /// What stands between the slashes, decoded: `["join", "abc"]` for `mygame://join/abc`.
    pub fn parts(&self) -> Vec<&str> {
        self.parts.iter().map(String::as_str).collect()
    }

    /// The decoded value of the first `?name=value` with this name.
    pub fn query(&self, name: &str) -> Option<&str> {
        self.query.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

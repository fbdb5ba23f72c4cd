//! One `.ftl` file.

use engine::{
    Result,
    content::{AssetFile, Decode},
};
use fluent_syntax::{
    ast::{Entry, Resource},
    parser::parse_runtime,
};
use self_cell::self_cell;

const MAX_BYTES: usize = 16 << 20;
/// Fluent's parser calls itself for each brace, so a deeper file could overflow the stack.
const MAX_DEPTH: usize = 100;
/// A file that is no translation at all would otherwise fill the log.
const MAX_PROBLEMS: usize = 20;

type Syntax<'a> = Resource<&'a str>;

self_cell! {
    struct Parsed {
        owner: String,
        #[covariant]
        dependent: Syntax,
    }
}

pub(super) struct FluentFile {
    pub name: String,
    parsed: Parsed,
    pub problems: Vec<String>,
}

impl FluentFile {
    /// A message with a mistake is left out, and the rest still count.
    pub fn parse(name: String, mut text: String) -> Self {
        let mut problems = Vec::new();
        if let Some(refusal) = refusal(&text) {
            problems.push(format!("{name}: {refusal}"));
            text.clear();
        }
        // Fluent knows no lone carriage return, nor the byte order mark that `include_str!` keeps, and
        // takes a tab for text where an editor meant an indent.
        let text =
            engine::plugin::text_file::with_line_feeds(text.trim_start_matches('\u{feff}')).replace("\n\t", "\n    ");
        let mut errors = Vec::new();
        let parsed = Parsed::new(with_short_escapes_defused(&text), |source| {
            parse_runtime(source.as_str()).unwrap_or_else(|(rest, found)| {
                errors = found;
                rest
            })
        });
        let mut file = Self { name, parsed, problems };
        for error in errors.iter().take(MAX_PROBLEMS) {
            let start = error.slice.as_ref().map_or(error.pos.start, |slice| slice.start);
            let id = file
                .parsed
                .borrow_owner()
                .get(start..)
                .and_then(|rest| rest.split(['=', '\n']).next())
                .unwrap_or_default()
                .trim();
            let id = &id[..id.floor_char_boundary(40)];
            file.problems.push(format!(
                "{}: {error}, so `{id}` is left out; write messages as `id = text`, with each {{ closed",
                file.place(start)
            ));
        }
        file
    }

    pub fn entries(&self) -> &[Entry<&str>] {
        &self.parsed.borrow_dependent().body
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries()
            .iter()
            .filter_map(|entry| if let Entry::Message(message) = entry { Some(message.id.name) } else { None })
    }

    /// `id` is one of those from `ids`, which lie in the source.
    pub fn place_of(&self, id: &str) -> String {
        self.place(id.as_ptr().addr().wrapping_sub(self.parsed.borrow_owner().as_ptr().addr()))
    }

    fn place(&self, byte: usize) -> String {
        let before = self.parsed.borrow_owner().bytes().take(byte);
        format!("{}, line {}", self.name, before.filter(|&byte| byte == b'\n').count() + 1)
    }
}

/// Fluent's parser panics on an escape that a letter outside ASCII cuts short, as in `{"\u00é"}`. With an empty
/// placeable before that letter it reports the mistake. Outside quotes, where `\u` is plain text, that shows as nothing.
fn with_short_escapes_defused(text: &str) -> String {
    let mut defused = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        defused.push(character);
        let escape = (character == '\\').then(|| characters.next()).flatten();
        defused.extend(escape);
        let length = match escape {
            Some('u') => 4,
            Some('U') => 6,
            _ => continue,
        };
        let rest = characters.as_str();
        let (digits, rest) = rest.split_at(rest.bytes().take(length).take_while(u8::is_ascii_hexdigit).count());
        if digits.len() < length && rest.starts_with(|letter: char| !letter.is_ascii()) {
            defused.extend([digits, r#"{""}"#]);
            characters = rest.chars();
        }
    }
    defused
}

fn refusal(text: &str) -> Option<&'static str> {
    if text.len() > MAX_BYTES {
        return Some("it is larger than 16 MiB; split it into several files");
    }
    let (mut depth, mut previous) = (0, b'\n');
    for byte in text.bytes() {
        match byte {
            b'{' | b'(' => depth += 1,
            b'}' | b')' => depth -= usize::from(depth > 0),
            _ if previous == b'\n' && byte.is_ascii_alphabetic() => depth = 0,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Some("a message has more than 100 brackets inside one another; close them");
        }
        previous = byte;
    }
    None
}

impl Decode for FluentFile {
    fn decode(file: &mut AssetFile) -> Result<Self> {
        Ok(Self::parse(file.path().display().to_string(), file.text()?))
    }
}

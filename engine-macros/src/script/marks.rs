//! The hashes by which a wait is found again after the script's code has changed. Files hold them, so they must not change.
//!
//! | A mark is the same if | So it survives |
//! |---|---|
//! | all the code up to the wait is | any edit after it |
//! | the wait and all the code after it are | any edit before it |
//! | the wait and the heads of the blocks around it are, and no other wait is like it | edits on both sides |
//! | the whole body is, but for its numbers | tuning |

use super::awaits::FoundWait;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Block;

/// The tokens as text. Commas are left out, since rustfmt adds and removes them.
pub fn words_of(tokens: TokenStream) -> Vec<String> {
    fn add(tokens: TokenStream, words: &mut Vec<String>) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => {
                    let brackets = match group.delimiter() {
                        Delimiter::Parenthesis => "()",
                        Delimiter::Brace => "{}",
                        Delimiter::Bracket => "[]",
                        Delimiter::None => "",
                    };
                    words.extend(brackets.get(..1).map(String::from));
                    add(group.stream(), words);
                    words.extend(brackets.get(1..).map(String::from));
                }
                TokenTree::Punct(mark) if mark.as_char() == ',' => {}
                other => words.push(other.to_string()),
            }
        }
    }
    let mut words = Vec::new();
    add(tokens, &mut words);
    words
}

/// FNV-1a, cut to what any reader of JSON keeps exactly. It is never 0.
fn hash<'a>(words: impl IntoIterator<Item = &'a str>) -> u64 {
    let bytes = words.into_iter().flat_map(|word| word.bytes().chain([0xff]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)) >> 12
        | 1
}

fn exactly(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().map(String::as_str)
}

/// A number after a dot is a tuple's field, and stays.
fn without_numbers(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().enumerate().map(|(index, word)| {
        let is_field = matches!(&words[..index], [.., before, dot] if dot == "." && before != ".");
        if word.starts_with(|first: char| first.is_ascii_digit()) && !is_field { "0" } else { word }
    })
}

/// What stands before each `{` that is still open at the end of the words, back to the start of its statement.
fn open_heads(words: &[String]) -> impl Iterator<Item = &str> {
    let (mut heads, mut start) = (Vec::new(), 0);
    for (index, word) in words.iter().enumerate() {
        match &**word {
            "{" => heads.push(start..index + 1),
            "}" => _ = heads.pop(),
            ";" => {}
            _ => continue,
        }
        start = index + 1;
    }
    heads.into_iter().flat_map(|head| without_numbers(&words[head]))
}

pub fn of(body: &Block, waits: &[FoundWait]) -> Vec<[u64; 4]> {
    let words = words_of(body.to_token_stream());
    let places = Vec::from_iter((0..words.len()).filter(|&index| words[index] == "await"));
    let shapes = Vec::from_iter(waits.iter().map(|wait| hash(without_numbers(&wait.words))));
    let whole = hash(without_numbers(&words));
    let marks = waits.iter().zip(&shapes).map(|(wait, shape)| {
        let (before, after) = words.split_at(places.get(wait.ordinal).copied().unwrap_or(words.len()));
        let is_unique = shapes.iter().filter(|other| *other == shape).count() == 1;
        [
            hash(exactly(before)),
            hash(exactly(&wait.words).chain(exactly(after))),
            if is_unique { hash(open_heads(before).chain(exactly(&wait.words))) } else { 0 },
            hash([&*whole.to_string(), &*wait.ordinal.to_string()]),
        ]
    });
    marks.collect()
}

//! The messages of one language, from all its files.

use super::{file::FluentFile, tag::Tag};
use engine::content::Shared;
use fluent_syntax::ast::{Entry, Pattern};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A file that was added twice would otherwise fill the log.
const MAX_REPEATS_REPORTED: usize = 20;

pub(super) struct Language {
    pub tag: Tag,
    /// Each with what it held when it was read.
    pub files: Vec<(Shared<FluentFile>, Rc<FluentFile>)>,
    /// The file and the entry in it, by id. That of a term starts with a hyphen.
    entries: FxHashMap<String, (usize, usize)>,
}

impl Language {
    pub fn new(tag: Tag, files: Vec<Shared<FluentFile>>, problems: &mut Vec<String>) -> Self {
        let files = Vec::from_iter(files.iter().map(|file| (file.clone(), file.get())));
        let mut entries = FxHashMap::default();
        for (file_number, (_, file)) in files.iter().enumerate() {
            problems.extend(file.problems.iter().cloned());
            let mut repeats = 0;
            for (number, entry) in file.entries().iter().enumerate() {
                match entry {
                    Entry::Message(message) => {
                        let id = message.id.name;
                        let is_repeat = entries.insert(id.to_owned(), (file_number, number)).is_some();
                        if is_repeat && repeats < MAX_REPEATS_REPORTED {
                            repeats += 1;
                            let place = file.place_of(id);
                            problems
                                .push(format!("{place}: `{id}` is there already, and this one counts; take one out"));
                        }
                    }
                    Entry::Term(term) => _ = entries.insert(format!("-{}", term.id.name), (file_number, number)),
                    _ => {}
                }
            }
        }
        Self { tag, files, entries }
    }

    pub fn has(&self, id: &str) -> bool {
        self.entries.contains_key(id)
    }

    /// The text of a message or term, or of one of its attributes.
    pub fn pattern(&self, id: &str, attribute: Option<&str>) -> Option<&Pattern<&str>> {
        let (value, attributes) = match self.entry(id)?.1 {
            Entry::Message(message) => (message.value.as_ref(), &message.attributes),
            Entry::Term(term) => (Some(&term.value), &term.attributes),
            _ => return None,
        };
        match attribute {
            Some(name) => attributes.iter().find(|it| it.id.name == name).map(|it| &it.value),
            None => value,
        }
    }

    /// The file and line of a message.
    pub fn place_of(&self, id: &str) -> Option<String> {
        let (file, Entry::Message(message)) = self.entry(id)? else { return None };
        Some(file.place_of(message.id.name))
    }

    fn entry(&self, id: &str) -> Option<(&FluentFile, &Entry<&str>)> {
        let &(file, number) = self.entries.get(id)?;
        let file = &*self.files[file].1;
        Some((file, &file.entries()[number]))
    }
}

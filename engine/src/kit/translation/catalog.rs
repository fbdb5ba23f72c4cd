//! The messages of every language, ready to be formatted.

use super::{file::FluentFile, message::Arguments};
use crate::content::Shared;
use fluent_bundle::{FluentBundle, FluentResource};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use std::{
    borrow::Borrow,
    cell::RefCell,
    collections::BTreeSet,
    hash::{Hash, Hasher},
    rc::Rc,
};
use unic_langid::{CharacterDirection, LanguageIdentifier};

/// Past this many formatted messages, all are forgotten.
const MAX_REMEMBERED: usize = 4096;

struct Source(Rc<FluentFile>);

impl Borrow<FluentResource> for Source {
    fn borrow(&self) -> &FluentResource {
        &self.0.resource
    }
}

pub(super) struct Language {
    pub id: LanguageIdentifier,
    pub tag: String,
    /// Each with what it held when the bundle was made.
    pub files: Vec<(Shared<FluentFile>, Rc<FluentFile>)>,
    bundle: FluentBundle<Source>,
}

impl Language {
    pub fn new(
        id: LanguageIdentifier,
        files: impl Iterator<Item = Shared<FluentFile>>,
        problems: &mut Vec<String>,
    ) -> Self {
        let files = Vec::from_iter(files.map(|file| (file.clone(), file.get())));
        // Plural rules are mostly known by the language alone.
        let mut bundle =
            FluentBundle::new(vec![LanguageIdentifier::from_parts(id.language, None, None, &[]), id.clone()]);
        // The marks that keep a name's direction from its sentence's would only be in the way in other languages.
        bundle.set_use_isolating(id.character_direction() == CharacterDirection::RTL);
        let _ = bundle.add_builtins();
        let mut seen = FxHashSet::default();
        for (_, file) in &files {
            problems.extend(file.problems.iter().cloned());
            let repeated = file.ids().filter(|id| !seen.insert(*id)).take(20);
            problems.extend(repeated.map(|id| {
                format!("{}: `{id}` is there already, and this one counts; take one out", file.place_of(id))
            }));
            bundle.add_resource_overriding(Source(file.clone()));
        }
        Self { tag: id.to_string(), id, files, bundle }
    }

    pub fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }
}

#[derive(Default)]
pub(super) struct Catalog {
    /// The first is the fallback.
    pub languages: Vec<Language>,
    pub problems: RefCell<Vec<String>>,
    /// What the game asked for and no language has.
    pub unknown: RefCell<BTreeSet<String>>,
    formatted: RefCell<FxHashMap<u64, Option<Rc<str>>>>,
}

impl Catalog {
    pub fn new(languages: Vec<Language>, problems: Vec<String>) -> Self {
        Self { languages, problems: problems.into(), ..Self::default() }
    }

    pub fn is_stale(&self) -> bool {
        self.languages.iter().flat_map(|language| &language.files).any(|(file, used)| !Rc::ptr_eq(&file.get(), used))
    }

    /// The language itself, then others like it, as "pt" is like "pt-BR", and then the first.
    pub fn chain(&self, language: usize) -> impl Iterator<Item = &Language> {
        let own = self.languages.get(language);
        let like =
            self.languages.iter().filter(move |other| own.is_some_and(|own| own.id.language == other.id.language));
        own.into_iter().chain(like).chain(self.languages.first())
    }

    /// `id` may name an attribute, as in "sword.description".
    pub fn format(&self, language: usize, id: &str, arguments: &Arguments, is_markup: bool) -> Option<Rc<str>> {
        let mut hasher = FxHasher::default();
        (language, id, arguments, is_markup).hash(&mut hasher);
        let formatted = &mut *self.formatted.borrow_mut();
        if formatted.len() > MAX_REMEMBERED {
            formatted.clear();
        }
        let format = || self.chain(language).find_map(|language| self.format_in(language, id, arguments, is_markup));
        formatted.entry(hasher.finish()).or_insert_with(format).clone()
    }

    fn format_in(&self, language: &Language, path: &str, arguments: &Arguments, is_markup: bool) -> Option<Rc<str>> {
        let (id, attribute) = path.split_once('.').map_or((path, None), |(id, attribute)| (id, Some(attribute)));
        let (message, mut errors) = (language.bundle.get_message(id)?, Vec::new());
        let pattern =
            attribute.map_or(message.value(), |name| message.get_attribute(name).map(|attribute| attribute.value()))?;
        let text = language.bundle.format_pattern(pattern, Some(&arguments.for_fluent(is_markup)), &mut errors).into();
        if let Some(error) = errors.first() {
            let place = language
                .files
                .iter()
                .rev()
                .find_map(|(_, file)| file.ids().filter(|&own| own == id).last().map(|id| file.place_of(id)));
            let problem = format!(
                "{}: `{path}` cannot be filled in ({error}); mend the name, or pass it with `.arg`",
                place.unwrap_or_default()
            );
            if !self.problems.borrow().contains(&problem) {
                log::error!("{problem}");
                self.problems.borrow_mut().push(problem);
            }
        }
        Some(text)
    }
}

/// The messages of one language, for the UI's own words.
#[cfg(feature = "ui")]
#[derive(Clone)]
pub(crate) struct Phrasebook(pub(super) Rc<Catalog>, pub(super) usize);

#[cfg(feature = "ui")]
impl Phrasebook {
    pub fn find(&self, id: &dyn std::fmt::Display) -> Option<Rc<str>> {
        self.0.find(self.1, id)
    }
}

impl Catalog {
    /// A message that a game need not have.
    pub fn find(&self, language: usize, id: &dyn std::fmt::Display) -> Option<Rc<str>> {
        use std::io::Write;
        let mut buffer = std::io::Cursor::new([0; 128]);
        write!(buffer, "{id}").ok()?;
        self.format(
            language,
            str::from_utf8(&buffer.get_ref()[..buffer.position() as usize]).ok()?,
            &Arguments::default(),
            false,
        )
    }
}

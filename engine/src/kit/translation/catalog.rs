//! The messages of every language, ready to be formatted.

use super::{
    language::Language,
    message::Arguments,
    parts,
    resolver::Resolver,
    tag::{Likeness, Tag},
};
use rustc_hash::{FxHashMap, FxHasher};
use std::{
    cell::RefCell,
    collections::BTreeSet,
    hash::{Hash, Hasher},
    rc::Rc,
};

/// Past this many formatted messages, all are forgotten.
const MAX_REMEMBERED: usize = 4096;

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

    /// The languages that are like the wanted one, the closest first.
    pub fn like(&self, wanted: &Tag) -> Vec<(Likeness, &Language)> {
        let rated = self.languages.iter().filter_map(|language| Some((wanted.likeness(&language.tag)?, language)));
        let mut like = Vec::from_iter(rated);
        like.sort_by_key(|(likeness, _)| *likeness);
        like
    }

    /// For the first of a player's languages that the game has. One in another script is the last resort.
    pub fn best_for(&self, wanted: &[String]) -> Option<&Language> {
        let closest = wanted.iter().filter_map(|tag| self.like(&Tag::parse(tag)?).first().copied());
        closest.min_by_key(|(likeness, _)| *likeness == Likeness::OtherScript).map(|(_, language)| language)
    }

    /// `id` may name an attribute, as in "sword.description".
    pub fn format(&self, language: usize, id: &str, arguments: &Arguments, is_markup: bool) -> Option<Rc<str>> {
        let mut hasher = FxHasher::default();
        (language, id, arguments, is_markup).hash(&mut hasher);
        let formatted = &mut *self.formatted.borrow_mut();
        if formatted.len() > MAX_REMEMBERED {
            formatted.clear();
        }
        let format = || self.format_anew(self.languages.get(language)?, id, arguments, is_markup);
        formatted.entry(hasher.finish()).or_insert_with(format).clone()
    }

    /// From the language itself, then from others like it, as "pt" is like "pt-BR", and then from the first.
    fn format_anew(&self, own: &Language, path: &str, arguments: &Arguments, is_markup: bool) -> Option<Rc<str>> {
        let (id, attribute) = path.split_once('.').map_or((path, None), |(id, attribute)| (id, Some(attribute)));
        let mut chain = self.like(&own.tag).into_iter().map(|(_, language)| language).chain(self.languages.first());
        let (language, pattern) = chain.find_map(|language| Some((language, language.pattern(id, attribute)?)))?;
        // A message that "de-CH" shares with "de" still has Swiss numbers.
        let tag = if own.tag.is_written_like(&language.tag) { &own.tag } else { &language.tag };
        let mut resolver = Resolver::new(language, &tag.locale, arguments);
        let parts = resolver.pattern(pattern);
        if let Some(problem) = resolver.problem {
            let problem =
                format!("{}: `{path}` cannot be filled in: {problem}", language.place_of(id).unwrap_or_default());
            if !self.problems.borrow().contains(&problem) {
                log::error!("{problem}");
                self.problems.borrow_mut().push(problem);
            }
        }
        Some(parts::join(&parts, tag.is_right_to_left(), is_markup).into())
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

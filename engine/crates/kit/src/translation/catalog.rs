//! The messages of every language, ready to be formatted.

use super::{
    arguments::Arguments,
    language::Language,
    parts,
    resolver::Resolver,
    tag::{DIGITS_OPTION, Likeness, Tag},
};
use icu_locale::subtags::Subtag;
use rustc_hash::{FxHashMap, FxHasher};
use std::{
    cell::RefCell,
    collections::BTreeSet,
    hash::{Hash, Hasher},
    rc::Rc,
};

/// Past this many formatted messages, all are forgotten.
const MAX_REMEMBERED: usize = 4096;
/// A player's values could otherwise make problems without end.
const MAX_PROBLEMS: usize = 1000;

/// One of the languages, as the player wants it.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Choice {
    pub index: usize,
    /// A numbering system such as "latn", in place of the language's own.
    pub digits: Option<Subtag>,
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

    /// The languages that are like the wanted one, the closest first.
    pub fn like(&self, wanted: &Tag) -> Vec<(Likeness, &Language)> {
        let rated = self.languages.iter().filter_map(|language| Some((wanted.likeness(&language.tag)?, language)));
        let mut like = Vec::from_iter(rated);
        like.sort_by_key(|(likeness, _)| *likeness);
        like
    }

    /// For the first of a player's languages that the game has. One in another script is the last resort.
    /// It gives a tag that [`choice`](Self::choice) understands.
    pub fn best_for(&self, wanted: &[String]) -> Option<String> {
        let closest = wanted.iter().filter_map(|tag| {
            let tag = Tag::parse(tag)?;
            let (likeness, language) = *self.like(&tag).first()?;
            Some((likeness, language.tag.text_with_digits_of(&tag)))
        });
        closest.min_by_key(|(likeness, _)| *likeness == Likeness::OtherScript).map(|(_, tag)| tag)
    }

    /// For the tag of a language, to which digits may have been added.
    pub fn choice(&self, tag: &str) -> Option<Choice> {
        if let Some(index) = self.languages.iter().position(|language| language.tag.text == tag) {
            return Some(Choice { index, digits: None });
        }
        let (plain, digits) = tag.split_once(DIGITS_OPTION)?;
        let index = self.languages.iter().position(|language| language.tag.without_options() == plain)?;
        Some(Choice { index, digits: digits.parse().ok() })
    }

    /// Logs a problem, once.
    pub fn report(&self, problem: String) {
        let problems = &mut *self.problems.borrow_mut();
        if problems.len() < MAX_PROBLEMS && !problems.contains(&problem) {
            log::error!("{problem}");
            problems.push(problem);
        }
    }

    /// `id` may name an attribute, as in "sword.description".
    pub fn format(&self, language: Choice, id: &str, arguments: &Arguments, is_markup: bool) -> Option<Rc<str>> {
        let mut hasher = FxHasher::default();
        (language, id, arguments, is_markup).hash(&mut hasher);
        let formatted = &mut *self.formatted.borrow_mut();
        if formatted.len() > MAX_REMEMBERED {
            formatted.clear();
        }
        let format = || self.format_anew(language, id, arguments, is_markup);
        formatted.entry(hasher.finish()).or_insert_with(format).clone()
    }

    /// From the language itself, then from others like it, as "pt" is like "pt-BR", and then from the first.
    fn format_anew(&self, choice: Choice, path: &str, arguments: &Arguments, is_markup: bool) -> Option<Rc<str>> {
        let own = self.languages.get(choice.index)?;
        let (id, attribute) = path.split_once('.').map_or((path, None), |(id, attribute)| (id, Some(attribute)));
        let mut chain = self.like(&own.tag).into_iter().map(|(_, language)| language).chain(self.languages.first());
        let (language, pattern) = chain.find_map(|language| Some((language, language.pattern(id, attribute)?)))?;
        // A message that "de-CH" shares with "de" still has Swiss numbers.
        let (tag, digits) =
            if own.tag.is_written_like(&language.tag) { (&own.tag, choice.digits) } else { (&language.tag, None) };
        let locale = tag.locale_with_digits(digits);
        let mut resolver = Resolver::new(language, &locale, arguments);
        let parts = resolver.pattern(pattern);
        if let Some(problem) = resolver.problem {
            let place = language.place_of(id).unwrap_or_default();
            self.report(format!("{place}: `{path}` cannot be filled in: {problem}"));
        }
        Some(parts::join(&parts, tag.is_right_to_left(), is_markup).into())
    }
}

/// The messages of one language, for the UI's own words.
#[derive(Clone)]
pub struct Phrasebook(pub(super) Rc<Catalog>, pub(super) Choice);

impl Phrasebook {
    /// The message with this id, if there is one.
    pub fn find(&self, id: &dyn std::fmt::Display) -> Option<Rc<str>> {
        self.0.find(self.1, id)
    }
}

impl Catalog {
    /// A message that a game need not have.
    pub fn find(&self, language: Choice, id: &dyn std::fmt::Display) -> Option<Rc<str>> {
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

//! The `Translations` service.

use super::{
    Message,
    catalog::{Catalog, Language},
    file::FluentFile,
};
use crate::{
    BeforeStep, Error, Result,
    bindings::Control,
    content::{Content, Shared},
    hooks,
    kit::control_names,
    order, service,
};
use std::{cell::RefCell, fmt, rc::Rc};
use unic_langid::{CharacterDirection, LanguageIdentifier};

/// The service that holds the game's messages in each language. Add it in `configure`: see [the module](super).
///
/// The first language is the one that the game starts in, and the one that a missing message comes from. A broken
/// file or message is logged with its line, and the game goes on. A file that changes is read again.
#[service(manual, order = order::EARLY + 1)]
#[derive(Default)]
pub struct Translations {
    /// Empty for the first.
    language: RefCell<String>,
    #[transient]
    sources: Vec<(String, Source)>,
    #[transient]
    catalog: Rc<Catalog>,
}

enum Source {
    Path(String),
    Read(Shared<FluentFile>),
    Failed(String),
}

/// A message that a language lacks. See [`Translations::missing_messages`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct MissingMessage {
    /// Its tag, such as "de".
    pub language: String,
    /// The message's id.
    pub id: String,
}

impl fmt::Display for MissingMessage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.language, self.id)
    }
}

impl Translations {
    /// Translations with no languages yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a `.ftl` file from the assets to a language such as "en" or "pt-BR". A language can have several.
    #[must_use]
    pub fn file(mut self, language: &str, path: &str) -> Self {
        self.sources.push((language.to_owned(), Source::Path(path.to_owned())));
        self
    }

    /// Adds messages in Fluent's syntax from a string.
    #[must_use]
    pub fn text(mut self, language: &str, messages: &str) -> Self {
        let file = FluentFile::parse(format!("the messages for {language}"), messages.to_owned());
        self.sources.push((language.to_owned(), Source::Read(Shared::new(file))));
        self
    }

    /// A message in the current language. "sword.description" is an attribute of one.
    pub fn get<'a>(&'a self, id: &'a str) -> Message<'a> {
        Message { catalog: &self.catalog, language: self.index(), id, arguments: Default::default() }
    }

    /// The name of a key or button: the message with an id such as `key-space`, `mouse-left` or `gamepad-south`, or
    /// else a short English name.
    pub fn control_name(&self, control: impl Into<Control>) -> String {
        let control = control.into();
        let translated = self.catalog.find(self.index(), &control_names::message_id(control));
        translated
            .map_or_else(|| control_names::english(control, Default::default()).to_string(), |name| name.to_string())
    }

    /// The tag of the current language.
    pub fn language(&self) -> &str {
        self.catalog.languages.get(self.index()).map_or("", |language| &language.tag)
    }

    /// The tags of all languages, in the order in which they were added.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.catalog.languages.iter().map(|language| language.tag.as_str())
    }

    /// Changes to this language, or to the closest one: "de-AT" finds "de".
    ///
    /// # Errors
    ///
    /// If no language matches the tag. The current language then stays.
    pub fn set_language(&self, tag: &str) -> Result {
        let (wanted, all) = (tag.parse::<LanguageIdentifier>().ok(), &self.catalog.languages);
        let like = |is_like: fn(&LanguageIdentifier, &LanguageIdentifier) -> bool| {
            all.iter().find(|language| wanted.as_ref().is_some_and(|wanted| is_like(wanted, &language.id)))
        };
        let found = like(|a, b| a == b)
            .or_else(|| like(|a, b| a.matches(b, true, true)))
            .or_else(|| like(|a, b| a.language == b.language));
        let known = || Vec::from_iter(self.languages()).join(", ");
        let found = found
            .ok_or_else(|| Error::invalid(format!("there is no translation for \"{tag}\"; use one of {}", known())))?;
        self.language.borrow_mut().clone_from(&found.tag);
        Ok(())
    }

    /// Whether the current language is read from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.catalog
            .languages
            .get(self.index())
            .is_some_and(|it| it.id.character_direction() == CharacterDirection::RTL)
    }

    /// For a test: what the first language has and another lacks, and what the game has asked for that none has. A
    /// language such as "en-GB" lacks nothing that "en" has.
    pub fn missing_messages(&self) -> Vec<MissingMessage> {
        let (all, unknown) = (&self.catalog.languages, self.catalog.unknown.borrow());
        let expected = all.first().into_iter().flat_map(|first| &first.files).flat_map(|(_, file)| file.ids());
        let is_lacking =
            |language: &Language, id: &str| !all.iter().any(|it| it.id.language == language.id.language && it.has(id));
        let lacking = expected.flat_map(|id| {
            all.iter().filter(move |language| is_lacking(language, id)).map(move |language| (language, id))
        });
        let asked = unknown.iter().flat_map(|id| all.iter().map(move |language| (language, id.as_str())));
        let mut missing = Vec::from_iter(
            lacking
                .chain(asked)
                .map(|(language, id)| MissingMessage { language: language.tag.clone(), id: id.to_owned() }),
        );
        missing.sort();
        missing.dedup();
        missing
    }

    /// For a test: what is wrong in the files, and in the messages that have been shown. Each was logged too.
    pub fn problems(&self) -> Vec<String> {
        self.catalog.problems.borrow().clone()
    }

    #[cfg(feature = "ui")]
    pub(crate) fn phrasebook(&self) -> super::Phrasebook {
        super::Phrasebook(self.catalog.clone(), self.index())
    }

    fn index(&self) -> usize {
        self.catalog.languages.iter().position(|language| language.tag == *self.language.borrow()).unwrap_or(0)
    }

    fn compile(&mut self) {
        let (mut languages, mut problems) = (Vec::<Language>::new(), Vec::new());
        for (tag, source) in &self.sources {
            if let Source::Failed(problem) = source {
                problems.push(problem.clone());
            }
            match tag.parse::<LanguageIdentifier>() {
                Ok(id) if languages.iter().all(|language| language.id != id) => {
                    let files = self.sources.iter().filter(|(other, _)| other.parse().as_ref() == Ok(&id));
                    let files =
                        files.filter_map(
                            |(_, source)| if let Source::Read(file) = source { Some(file.clone()) } else { None },
                        );
                    languages.push(Language::new(id.clone(), files, &mut problems));
                }
                Ok(_) => {}
                Err(_) => problems
                    .push(format!("\"{tag}\" is not the tag of a language; use one such as \"en\" or \"pt-BR\"")),
            }
        }
        problems.iter().for_each(|problem| log::error!("{problem}"));
        self.catalog = Rc::new(Catalog::new(languages, problems));
    }
}

#[hooks]
impl Translations {
    fn initialize(&mut self, content: &Content) {
        for (_, source) in &mut self.sources {
            if let Source::Path(path) = source {
                *source = content.load(&*path).map_or_else(|error| Source::Failed(error.to_string()), Source::Read);
            }
        }
        self.compile();
    }

    #[event]
    fn follow_files(&mut self, _: &BeforeStep) {
        if self.catalog.is_stale() {
            self.compile();
        }
    }
}

opaque_debug!(Translations);

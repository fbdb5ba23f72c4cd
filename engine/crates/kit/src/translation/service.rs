//! The `Translations` service.

use super::{
    Message,
    catalog::{Catalog, Choice},
    file::FluentFile,
    language::Language,
    tag::Tag,
};
use crate::{control_names, translation::system::system_languages};
use engine::{
    BeforeStep, Error, GameInfo, Result,
    bindings::Control,
    content::{Content, Shared},
    hooks, order,
    plugin::{host::RunInfo, storage::Failures},
    replay::Recording,
    service,
};
use std::{cell::RefCell, fmt, rc::Rc};

/// The service that holds the game's messages in each language. Add it in `configure`: see [the module](super).
///
/// The game starts in the system's language if it has that, and otherwise in the first, which is also the one that a
/// missing message comes from. A test starts in the first. The language is the player's, so a load or a rewind leaves it.
/// A broken file or message is logged with its line, and the game goes on. A file that changes is read again.
#[service(manual, order = order::EARLY + 1, plugin = "engine")]
#[derive(Default)]
pub struct Translations {
    /// Empty until one is chosen.
    #[player]
    language: RefCell<String>,
    /// What takes the place of the system's languages.
    #[transient]
    preferred: Option<Vec<String>>,
    /// The one that applies until then, or empty for the first.
    #[transient]
    starting_language: String,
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

    /// Starts in the first of these languages that the game has, and does not ask the system. Use it for the language
    /// of a launcher, or in a test. With none, the game starts in its first language.
    #[must_use]
    pub fn preferring(mut self, languages: &[&str]) -> Self {
        self.preferred = Some(languages.iter().map(|&tag| tag.to_owned()).collect());
        self
    }

    /// A message in the current language. "sword.description" is an attribute of one.
    pub fn get<'a>(&'a self, id: &'a str) -> Message<'a> {
        Message { catalog: &self.catalog, language: self.choice(), id, arguments: Default::default() }
    }

    /// The name of a key or button: the message with an id such as `key-space`, `mouse-left` or `gamepad-south`, or
    /// else a short English name.
    pub fn control_name(&self, control: impl Into<Control>) -> String {
        let control = control.into();
        let translated = self.catalog.find(self.choice(), &control_names::message_id(control));
        translated
            .map_or_else(|| control_names::english(control, Default::default()).to_string(), |name| name.to_string())
    }

    /// The tag of the current language.
    pub fn language(&self) -> &str {
        self.catalog.languages.get(self.choice().index).map_or("", |language| &language.tag.text)
    }

    /// The tags of all languages, in the order in which they were added.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.catalog.languages.iter().map(|language| language.tag.text.as_str())
    }

    /// Changes to this language, or to the closest one: "de-AT" finds "de", and "zh-TW" finds "zh-Hant". A tag can
    /// ask for other digits, as "ar-EG-u-nu-latn" does.
    ///
    /// # Errors
    ///
    /// If no language matches the tag. The current language then stays.
    pub fn set_language(&self, tag: &str) -> Result {
        let found = self.catalog.best_for(&[tag.to_owned()]);
        let known = || Vec::from_iter(self.languages()).join(", ");
        let found = found
            .ok_or_else(|| Error::invalid(format!("there is no translation for \"{tag}\"; use one of {}", known())))?;
        self.language.replace(found);
        Ok(())
    }

    /// Whether the current language is read from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.catalog.languages.get(self.choice().index).is_some_and(|language| language.tag.is_right_to_left())
    }

    /// For a test: what the first language has and another lacks, and what the game has asked for that none has. A
    /// language such as "en-GB" lacks nothing that "en" has.
    pub fn missing_messages(&self) -> Vec<MissingMessage> {
        let (all, unknown) = (&self.catalog.languages, self.catalog.unknown.borrow());
        let expected = all.first().into_iter().flat_map(|first| &first.files).flat_map(|(_, file)| file.ids());
        let is_lacking =
            |language: &Language, id: &str| !all.iter().any(|it| it.tag.is_written_like(&language.tag) && it.has(id));
        let lacking = expected.flat_map(|id| {
            all.iter().filter(move |language| is_lacking(language, id)).map(move |language| (language, id))
        });
        let asked = unknown.iter().flat_map(|id| all.iter().map(move |language| (language, id.as_str())));
        let mut missing = Vec::from_iter(
            lacking
                .chain(asked)
                .map(|(language, id)| MissingMessage { language: language.tag.text.clone(), id: id.to_owned() }),
        );
        missing.sort();
        missing.dedup();
        missing
    }

    /// For a test: what is wrong in the files, and in the messages that have been shown. Each was logged too.
    pub fn problems(&self) -> Vec<String> {
        self.catalog.problems.borrow().clone()
    }

    pub(crate) fn phrasebook(&self) -> super::catalog::Phrasebook {
        super::catalog::Phrasebook(self.catalog.clone(), self.choice())
    }

    /// The language that was set, as opposed to the one that the game started in.
    #[cfg(feature = "storage")]
    pub(crate) fn chosen_language(&self) -> Option<String> {
        Some(self.language.borrow().clone()).filter(|tag| !tag.is_empty())
    }

    fn choice(&self) -> Choice {
        let chosen = self.catalog.choice(&self.language.borrow());
        chosen.or_else(|| self.catalog.choice(&self.starting_language)).unwrap_or_default()
    }

    fn compile(&mut self) {
        let mut languages = Vec::<Language>::new();
        let mut problems = Vec::new();
        for (text, source) in &self.sources {
            if let Source::Failed(problem) = source {
                problems.push(problem.clone());
            }
            let Some(tag) = Tag::parse(text) else {
                problems.push(format!("\"{text}\" is not the tag of a language; use one such as \"en\" or \"pt-BR\""));
                continue;
            };
            if languages.iter().all(|language| language.tag.text != tag.text) {
                let files = self.files_of(&tag);
                languages.push(Language::new(tag, files, &mut problems));
            }
        }
        problems.iter().for_each(|problem| log::error!("{problem}"));
        self.catalog = Rc::new(Catalog::new(languages, problems));
    }

    fn files_of(&self, tag: &Tag) -> Vec<Shared<FluentFile>> {
        let own = self.sources.iter().filter(|(text, _)| Tag::parse(text).is_some_and(|other| other.text == tag.text));
        own.filter_map(|(_, source)| if let Source::Read(file) = source { Some(file.clone()) } else { None }).collect()
    }

    fn language_to_start_in(&self, info: &GameInfo) -> Option<String> {
        let wanted = match &self.preferred {
            Some(preferred) => preferred.clone(),
            None if info.is_test() || info.is_run_by_test() => Vec::new(),
            None => system_languages(),
        };
        self.catalog.best_for(&wanted)
    }
}

#[hooks]
impl Translations {
    fn initialize(&mut self, content: &Content, info: &GameInfo, recording: &Recording) {
        for (_, source) in &mut self.sources {
            if let Source::Path(path) = source {
                *source = content.load(&*path).map_or_else(|error| Source::Failed(error.to_string()), Source::Read);
            }
        }
        self.compile();
        self.starting_language =
            recording.capture("engine/language", || self.language_to_start_in(info)).unwrap_or_default();
    }

    #[event]
    fn follow_files(&mut self, _: &BeforeStep) {
        if self.catalog.is_stale() {
            self.compile();
        }
    }
}

engine::plugin::opaque_debug!(Translations);

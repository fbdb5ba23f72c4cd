//! One of Tiled's files as a tree. Its XML and its JSON both become this, in the shape of the XML.

use super::budget::{Budget, refuse_past};
use engine::{
    Error, Result,
    content::AssetFile,
    graphics::Color,
    plugin::{
        graphics::ColorFormats,
        spelling::{is_same_word, plain_letters},
        storage::{AssetFiles, Failures},
        text_file::line_at,
    },
};
use glam::{UVec2, Vec2};
use std::{collections::BTreeMap, fmt::Display, path::PathBuf, rc::Rc};

const MAX_DEPTH: usize = 64;
/// About what an attribute takes beside its text.
const ATTRIBUTE_BYTES: usize = 3 * size_of::<(String, String)>();

pub(super) struct Source {
    pub path: PathBuf,
    /// Its lines end in `\n`.
    pub text: String,
    /// The file that the game asked for, whose name is put before any error.
    pub is_main: bool,
}

/// A file, and the byte of it if that is known.
#[derive(Clone)]
pub(super) struct Place {
    pub source: Rc<Source>,
    pub offset: Option<usize>,
}

pub(super) struct Element {
    pub tag: String,
    pub place: Place,
    attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Source {
    pub fn is_json(&self) -> bool {
        self.text.trim_start().starts_with(['{', '/'])
    }

    /// Names the file in an error that has the line.
    pub fn blame(&self, error: Error) -> Error {
        if self.is_main { error } else { error.context(self.path.display()) }
    }

    pub fn place(self: &Rc<Self>, offset: usize) -> Place {
        Place { source: self.clone(), offset: Some(offset) }
    }

    /// `tag` is what the file must be.
    pub fn parse(self: &Rc<Self>, tag: &str, budget: &mut Budget) -> Result<Element> {
        let root = match self.text.trim_start().chars().next() {
            _ if self.is_json() => super::json::parse(self, tag, budget)?,
            Some('[') if tag == "objecttypes" => super::json::parse(self, tag, budget)?,
            Some('<') => super::xml::parse(self, budget)?,
            Some(_) => {
                return Err(self.blame(Error::invalid(format!("this is neither XML nor JSON; save the {tag} as one"))));
            }
            None => return Err(self.blame(Error::invalid("the file is empty; save it again"))),
        };
        if root.tag != tag {
            let found = &root.tag;
            return Err(
                self.blame(Error::invalid(format!("this holds a `{found:.40}`, where a {tag} of Tiled's is needed")))
            );
        }
        Ok(root)
    }
}

impl Place {
    pub fn locate(&self, error: Error) -> Error {
        self.source.blame(match self.offset {
            Some(offset) => error.context(format_args!("line {}", line_at(&self.source.text, offset))),
            None => error,
        })
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        self.locate(Error::invalid(cause))
    }

    /// A path that is written here.
    pub fn path_of(&self, name: &str) -> PathBuf {
        AssetFile::beside(&self.source.path, name)
    }
}

impl Element {
    pub fn new(tag: &str, place: Place, depth: usize, budget: &mut Budget) -> Result<Self> {
        refuse_past(depth as u64, MAX_DEPTH as u64, "levels of nesting")
            .and(budget.spend(4 * size_of::<Self>()))
            .map_err(|error| place.locate(error))?;
        Ok(Self { tag: tag.into(), place, attributes: BTreeMap::new(), children: Vec::new(), text: String::new() })
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>, budget: &mut Budget) -> Result {
        self.attributes.entry(name.into()).or_insert_with(|| value.into());
        budget.spend(ATTRIBUTE_BYTES).map_err(|error| self.place.locate(error))
    }

    /// About as many bytes as a copy of what it says takes.
    pub fn weight(&self) -> usize {
        let texts = self.attributes.values().map(String::len).sum::<usize>() + self.text.len();
        let own = size_of::<Self>() + self.attributes.len() * ATTRIBUTE_BYTES + 2 * texts;
        own + self.children.iter().map(Self::weight).sum::<usize>()
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn raw(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    /// An empty one counts as absent.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.raw(name).filter(|value| !value.is_empty())
    }

    /// Tiled 1.9 alone wrote `class`.
    pub fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class"))
    }

    /// One of the format's own words, such as a type, in small letters and without hyphens.
    pub fn word(&self, name: &str) -> Option<String> {
        self.get(name).map(|text| plain_letters(text).collect())
    }

    pub fn wrong(&self, name: &str, advice: impl Display) -> Error {
        let (tag, value) = (&self.tag, self.raw(name).unwrap_or_default());
        let own_name = self.get("name").map(|own| format!(" `{own:.40}`")).unwrap_or_default();
        self.place.fault(format_args!("the {tag:.40}{own_name} has {name}=\"{value:.40}\"; {advice}"))
    }

    pub fn precise(&self, name: &str) -> Result<Option<f64>> {
        let Some(text) = self.get(name).map(str::trim) else { return Ok(None) };
        let advice = if text.contains(',') { "write decimals with a point, as in 0.5" } else { "write a number" };
        text.parse()
            .ok()
            .filter(|&number| f32::is_finite(number as f32))
            .map(Some)
            .ok_or_else(|| self.wrong(name, advice))
    }

    pub fn number(&self, name: &str, default: f32) -> Result<f32> {
        Ok(self.precise(name)?.map_or(default, |number| number as f32))
    }

    pub fn pair(&self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    /// It is 0 if it is absent.
    pub fn whole(&self, name: &str) -> Result<u32> {
        match self.precise(name)?.unwrap_or_default() {
            number if number < 0.0 => Err(self.wrong(name, "write a number that is not negative")),
            number => Ok(number as u32),
        }
    }

    pub fn size(&self, width: &str, height: &str) -> Result<UVec2> {
        Ok(UVec2::new(self.whole(width)?, self.whole(height)?))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        match self.get(name).map(|text| text.trim().to_ascii_lowercase()).as_deref() {
            None => Ok(default),
            Some("1" | "true") => Ok(true),
            Some("0" | "false") => Ok(false),
            Some(_) => Err(self.wrong(name, "write 1 or 0, or true or false")),
        }
    }

    /// Tiled puts the alpha first.
    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        let Some(digits) = self.get(name).map(|text| text.trim().trim_start_matches('#')) else { return Ok(None) };
        let (alpha, rest) = digits.split_at_checked(2).filter(|_| digits.len() == 8).unwrap_or(("", digits));
        let color = Color::from_hex_text(&format!("#{rest}{alpha}"));
        color.map(Some).ok_or_else(|| self.wrong(name, "write a colour as #RRGGBB or #AARRGGBB"))
    }

    /// The value of the one of `choices` that it names. The first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let Some(text) = self.get(name) else { return Ok(choices[0].1) };
        choices.iter().find(|choice| is_same_word(choice.0, text)).map(|choice| choice.1).ok_or_else(|| {
            self.wrong(name, format_args!("use one of {:?}", Vec::from_iter(choices.iter().map(|choice| choice.0))))
        })
    }
}

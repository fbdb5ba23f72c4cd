//! A language's tag: how it is read, and how close two are, by the data of CLDR.

use icu_locale::{
    DataLocale, LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleDirectionality, LocaleExpander,
    LocaleFallbacker,
    extensions::unicode::{Value, key},
    langid,
    subtags::Subtag,
};

/// What comes before a numbering system in a tag, as in "ar-EG-u-nu-latn".
pub(super) const DIGITS_OPTION: &str = "-u-nu-";

pub(super) struct Tag {
    /// As it was given, with the usual case and hyphens.
    pub text: String,
    /// With today's codes, such as "he" for "iw".
    pub locale: Locale,
    /// With the script and region that it most likely means: "zh-Hant-TW" for "zh-TW".
    likely: LanguageIdentifier,
    /// Whose habits it inherits, the nearest first: "es-MX", "es-419", "es".
    ancestors: Vec<DataLocale>,
}

/// How well one language serves a player who wants another. The best is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    SameTag,
    SameButForOptions,
    /// With whether they differ in a variant, such as "ca-valencia".
    SameRegion(bool),
    /// The steps up from each to the ancestor that they share, and whether it is for another region than the main one.
    Related(usize, usize, bool),
    OtherScript,
}

impl Tag {
    pub fn parse(text: &str) -> Option<Self> {
        let mut locale: Locale = text.replace('_', "-").parse().ok()?;
        let text = locale.to_string();
        LocaleCanonicalizer::new_extended().canonicalize(&mut locale);
        let likely = likely(locale.id.clone());
        let plain = LanguageIdentifier::from((likely.language, likely.script, locale.id.region));
        let mut fallback = LocaleFallbacker::new().for_config(Default::default()).fallback_for(plain.into());
        let mut ancestors = Vec::new();
        while !fallback.get().language.is_unknown() {
            ancestors.push(*fallback.get());
            fallback.step();
        }
        // CLDR has these parents too, but ICU4X does not lead to them.
        if likely == langid!("zh-Hant-MO") {
            ancestors.insert(1, langid!("zh-HK").into());
        } else if matches!(likely.language.as_str(), "nb" | "nn") {
            ancestors.push(langid!("no").into());
        }
        Some(Self { text, locale, likely, ancestors })
    }

    /// "ar-EG" for "ar-EG-u-nu-latn".
    pub fn without_options(&self) -> &str {
        self.text.split_once("-u-").map_or(&self.text, |(plain, _)| plain)
    }

    fn digits(&self) -> Option<&Subtag> {
        self.locale.extensions.unicode.keywords.get(&key!("nu"))?.as_single_subtag()
    }

    /// Its text, with the numbering system that another tag asks for.
    pub fn text_with_digits_of(&self, other: &Self) -> String {
        match other.digits() {
            Some(digits) if Some(digits) != self.digits() => {
                format!("{}{DIGITS_OPTION}{digits}", self.without_options())
            }
            _ => self.text.clone(),
        }
    }

    pub fn locale_with_digits(&self, digits: Option<Subtag>) -> Locale {
        let mut locale = self.locale.clone();
        if digits.is_some() {
            locale.extensions.unicode.keywords.set(key!("nu"), Value::from_subtag(digits));
        }
        locale
    }

    pub fn is_right_to_left(&self) -> bool {
        LocaleDirectionality::new_extended().is_right_to_left(&self.likely)
    }

    /// Whether the two differ in no more than their region or variant.
    pub fn is_written_like(&self, other: &Self) -> bool {
        self.likely.language == other.likely.language && self.likely.script == other.likely.script
    }

    /// `None` if `offered` is a different language.
    pub fn likeness(&self, offered: &Self) -> Option<Likeness> {
        if self.text == offered.text {
            return Some(Likeness::SameTag);
        }
        if self.without_options() == offered.without_options() {
            return Some(Likeness::SameButForOptions);
        }
        if self.is_written_like(offered) && self.likely.region == offered.likely.region {
            return Some(Likeness::SameRegion(self.likely.variants != offered.likely.variants));
        }
        for (own_steps, ancestor) in self.ancestors.iter().enumerate() {
            if let Some(steps) = offered.ancestors.iter().position(|other| other == ancestor) {
                let main = likely((offered.likely.language, offered.likely.script, None).into());
                return Some(Likeness::Related(own_steps, steps, main.region != offered.likely.region));
            }
        }
        (self.likely.language == offered.likely.language).then_some(Likeness::OtherScript)
    }
}

fn likely(mut id: LanguageIdentifier) -> LanguageIdentifier {
    LocaleExpander::new_extended().maximize(&mut id);
    id
}

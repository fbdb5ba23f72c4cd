//! Which plural form a number takes.

use fixed_decimal::Decimal;
use icu_locale::Locale;
use icu_plurals::{PluralCategory, PluralRuleType, PluralRules};

/// The form's name, as a variant has it.
pub(super) fn form(digits: &Decimal, kind: PluralRuleType, locale: &Locale) -> Option<&'static str> {
    let rules = PluralRules::try_new(locale.into(), kind.into()).ok()?;
    if rules.categories().count() == 1 {
        return form_in_rarer_language(digits, kind, locale);
    }
    Some(match rules.category_for(digits) {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    })
}

/// ICU4X leaves out the languages that CLDR covers only in part, such as Yiddish and Manx, though their rules are known.
fn form_in_rarer_language(digits: &Decimal, kind: PluralRuleType, locale: &Locale) -> Option<&'static str> {
    let kind = match kind {
        PluralRuleType::Ordinal => intl_pluralrules::PluralRuleType::ORDINAL,
        _ => intl_pluralrules::PluralRuleType::CARDINAL,
    };
    let language: unic_langid::LanguageIdentifier = locale.id.language.as_str().parse().ok()?;
    let rules = intl_pluralrules::PluralRules::create(language, kind).ok()?;
    Some(match rules.select(digits.absolute.to_string().as_str()).ok()? {
        intl_pluralrules::PluralCategory::ZERO => "zero",
        intl_pluralrules::PluralCategory::ONE => "one",
        intl_pluralrules::PluralCategory::TWO => "two",
        intl_pluralrules::PluralCategory::FEW => "few",
        intl_pluralrules::PluralCategory::MANY => "many",
        intl_pluralrules::PluralCategory::OTHER => "other",
    })
}

//! A number in a message: the options of `NUMBER`, which are those of JavaScript's `Intl`, its text and its plural form.

use super::plural;
use fixed_decimal::{Decimal, Sign, SignDisplay, SignedRoundingMode, UnsignedRoundingMode};
use icu_decimal::{DecimalFormatter, options::GroupingStrategy};
use icu_experimental::dimension::percent::{formatter::PercentFormatter, options::Display};
use icu_locale::Locale;
use icu_plurals::PluralRuleType;
use std::ops::RangeInclusive;

const WHOLE_DIGITS: RangeInclusive<i16> = 1..=21;
const FRACTION_DIGITS: RangeInclusive<i16> = 0..=100;
const USUAL_FRACTION_DIGITS: i16 = 3;

/// ICU4X has only the sign that goes with Latin digits. Arabic and Persian digits have their own.
const OWN_PERCENT_SIGNS: [(RangeInclusive<char>, &str); 2] =
    [('\u{660}'..='\u{669}', "\u{66a}\u{61c}"), ('\u{6f0}'..='\u{6f9}', "\u{66a}")];

const STYLES: [(&str, bool); 2] = [("decimal", false), ("percent", true)];
const TYPES: [(&str, PluralRuleType); 2] =
    [("cardinal", PluralRuleType::Cardinal), ("ordinal", PluralRuleType::Ordinal)];
const GROUPINGS: [(&str, GroupingStrategy); 4] = [
    ("auto", GroupingStrategy::Auto),
    ("true", GroupingStrategy::Auto),
    ("false", GroupingStrategy::Never),
    ("min2", GroupingStrategy::Min2),
];
const SIGNS: [(&str, SignDisplay); 5] = [
    ("auto", SignDisplay::Auto),
    ("always", SignDisplay::Always),
    ("exceptZero", SignDisplay::ExceptZero),
    ("negative", SignDisplay::Negative),
    ("never", SignDisplay::Never),
];
const HALF_EXPAND: SignedRoundingMode = SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);
const ROUNDINGS: [(&str, SignedRoundingMode); 9] = [
    ("halfExpand", HALF_EXPAND),
    ("halfEven", SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfEven)),
    ("halfTrunc", SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfTrunc)),
    ("halfCeil", SignedRoundingMode::HalfCeil),
    ("halfFloor", SignedRoundingMode::HalfFloor),
    ("expand", SignedRoundingMode::Unsigned(UnsignedRoundingMode::Expand)),
    ("trunc", SignedRoundingMode::Unsigned(UnsignedRoundingMode::Trunc)),
    ("ceil", SignedRoundingMode::Ceil),
    ("floor", SignedRoundingMode::Floor),
];

pub(super) struct Number {
    /// As Rust writes it.
    pub plain: String,
    is_percent: bool,
    plural_type: PluralRuleType,
    grouping: GroupingStrategy,
    sign: SignDisplay,
    rounding: SignedRoundingMode,
    least_whole_digits: i16,
    least_fraction_digits: i16,
    most_fraction_digits: Option<i16>,
    least_significant_digits: Option<i16>,
    most_significant_digits: Option<i16>,
}

impl Number {
    pub fn new(plain: String) -> Self {
        Self {
            plain,
            is_percent: false,
            plural_type: PluralRuleType::Cardinal,
            grouping: GroupingStrategy::Auto,
            sign: SignDisplay::Auto,
            rounding: HALF_EXPAND,
            least_whole_digits: 1,
            least_fraction_digits: 0,
            most_fraction_digits: None,
            least_significant_digits: None,
            most_significant_digits: None,
        }
    }

    /// One that is written in the file keeps its digits: 1.50 has two.
    pub fn literal(text: &str) -> Self {
        let digits = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        Self { least_fraction_digits: digits.min(*FRACTION_DIGITS.end() as usize) as i16, ..Self::new(text.to_owned()) }
    }

    /// The error says what is wrong with the option.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "style" => self.is_percent = one_of(&STYLES, value)?,
            "type" => self.plural_type = one_of(&TYPES, value)?,
            "useGrouping" => self.grouping = one_of(&GROUPINGS, value)?,
            "signDisplay" => self.sign = one_of(&SIGNS, value)?,
            "roundingMode" => self.rounding = one_of(&ROUNDINGS, value)?,
            "minimumIntegerDigits" => self.least_whole_digits = within(WHOLE_DIGITS, value)?,
            "minimumFractionDigits" => self.least_fraction_digits = within(FRACTION_DIGITS, value)?,
            "maximumFractionDigits" => self.most_fraction_digits = Some(within(FRACTION_DIGITS, value)?),
            "minimumSignificantDigits" => self.least_significant_digits = Some(within(WHOLE_DIGITS, value)?),
            "maximumSignificantDigits" => self.most_significant_digits = Some(within(WHOLE_DIGITS, value)?),
            _ => return Err("is not supported; check its spelling, or take it out".to_owned()),
        }
        Ok(())
    }

    pub fn equals(&self, literal: &str) -> bool {
        self.plain.parse::<f64>().ok() == literal.parse().ok()
    }

    /// The name of the plural form for the digits that are shown, since "1" and "1.0" may differ in it.
    pub fn plural_form(&self, locale: &Locale) -> &'static str {
        self.digits().and_then(|digits| plural::form(&digits, self.plural_type, locale)).unwrap_or("other")
    }

    pub fn text(&self, locale: &Locale) -> String {
        self.finite_text(locale).unwrap_or_else(|| self.plain.replace("inf", "∞"))
    }

    fn finite_text(&self, locale: &Locale) -> Option<String> {
        let mut digits = self.digits()?;
        let formatter = DecimalFormatter::try_new(locale.into(), self.grouping.into()).ok()?;
        let text = formatter.format(&digits).to_string();
        if !self.is_percent {
            return Some(text);
        }
        if let Some((_, sign)) = OWN_PERCENT_SIGNS.iter().find(|(own, _)| text.contains(|digit| own.contains(&digit))) {
            return Some(text + sign);
        }
        // The pattern for percentages has its own place for a plus sign.
        let mut display = Display::Standard;
        if digits.sign() == Sign::Positive {
            digits.set_sign(Sign::None);
            display = Display::ExplicitSign;
        }
        let formatter = PercentFormatter::try_new_with_decimal_formatter(locale.into(), formatter, display.into());
        Some(formatter.ok()?.format(&digits).to_string())
    }

    /// Rounded and padded. `None` unless it is finite.
    fn digits(&self) -> Option<Decimal> {
        let mut digits: Decimal = self.plain.parse().ok()?;
        if self.is_percent {
            digits.multiply_pow10(2);
        }
        if self.least_significant_digits.or(self.most_significant_digits).is_some() {
            let most = self.most_significant_digits.unwrap_or(*WHOLE_DIGITS.end());
            let least = self.least_significant_digits.unwrap_or(1).min(most);
            digits.round_with_mode(digits.nonzero_magnitude_start().saturating_sub(most - 1), self.rounding);
            let last = digits.nonzero_magnitude_start().saturating_sub(least - 1);
            digits.pad_end(last.min(0));
        } else {
            let usual = if self.is_percent { 0 } else { USUAL_FRACTION_DIGITS };
            let most = self.most_fraction_digits.unwrap_or(usual.max(self.least_fraction_digits));
            digits.round_with_mode(-most, self.rounding);
            digits.pad_end(-self.least_fraction_digits.min(most));
        }
        digits.trim_start();
        digits.pad_start(self.least_whole_digits);
        Some(digits.with_sign_display(self.sign))
    }
}

fn one_of<T: Copy>(choices: &[(&str, T)], value: &str) -> Result<T, String> {
    choices.iter().find(|choice| choice.0 == value).map(|choice| choice.1).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|choice| choice.0)).join("\", \"");
        format!("cannot be \"{value}\"; use one of \"{names}\"")
    })
}

fn within(range: RangeInclusive<i16>, value: &str) -> Result<i16, String> {
    let count = value.parse().ok().filter(|count| range.contains(count));
    count.ok_or_else(|| format!("cannot be {value}; use a whole number from {} to {}", range.start(), range.end()))
}

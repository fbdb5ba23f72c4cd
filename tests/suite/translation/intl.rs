//! Numbers, plurals, directions and matching agree with JavaScript's `Intl`, as Node has it.

use super::*;
use std::fmt::Write;

const LANGUAGES: &str = "en en-GB en-IN de de-AT de-CH fr fr-CA es es-MX it pt pt-PT nl sv da nb fi is pl cs sk sl hr \
    sr ro hu bg ru uk lt lv el tr cy ga ca he ar-EG ar-MA fa ur hi bn mr ta th my vi id ms fil ja ko zh-Hans zh-Hant eo eu gd br mt yi";

/// A known difference from Node.
struct Difference {
    /// How the question starts, and something else that it has.
    question: (&'static str, &'static str),
    /// The last version of Node's CLDR that has it. The engine's is 49.
    until: u32,
    /// Makes the two answers the same, if they differ only in this way.
    mend: fn(&str) -> String,
}

const DIFFERENCES: &[Difference] = &[
    // These gained plural forms.
    Difference { question: ("plural|es", "ordinal"), until: 48, mend: |form| form.replace("one", "other") },
    Difference { question: ("plural|bg|", "ordinal"), until: 48, mend: |_| String::new() },
    Difference { question: ("plural|vi|", ""), until: 48, mend: |form| form.replace("one", "other") },
    // These changed a sign.
    Difference { question: ("number|ur|", "percent"), until: 48, mend: |text| text.replace('٪', "%") },
    Difference { question: ("number|de-CH|", ""), until: 47, mend: |text| text.replace('’', "'") },
    Difference { question: ("number|eo|", ""), until: 47, mend: |text| text.replace('\u{a0}', "\u{202f}") },
    // These stopped grouping numbers of four digits.
    Difference { question: ("number|it|", ""), until: 47, mend: without_only_separator },
    Difference { question: ("number|sl|", ""), until: 47, mend: without_only_separator },
    Difference { question: ("number|hu|", ""), until: 47, mend: without_only_separator },
    // From 100,000% up, CLDR groups these by thousands, and the engine as it does their other numbers.
    Difference { question: ("number|bn|", "percent"), until: u32::MAX, mend: |text| text.replace(',', "") },
    Difference { question: ("number|mr|", "percent"), until: u32::MAX, mend: |text| text.replace(',', "") },
];

/// "1.234,5" becomes "1234,5", and "12.345" stays.
fn without_only_separator(text: &str) -> String {
    let whole = text.split(',').next().unwrap_or_default();
    let has_four_digits = whole.matches(|character: char| character.is_ascii_digit()).count() == 4;
    if has_four_digits { text.replace(['.', '\u{a0}'], "") } else { text.to_owned() }
}

/// Gives the version of its CLDR, and an answer for each question.
fn ask_node(questions: &[String]) -> (u32, Vec<String>) {
    let folder = tempdir().unwrap();
    let script = folder.path().join("intl.js");
    let input = folder.path().join("questions");
    fs::write(&script, include_str!("intl.js")).unwrap();
    fs::write(&input, format!("version\n{}", questions.join("\n"))).unwrap();
    let output = command("node", folder.path()).args([script, input]).output().expect("tests/run installs Node");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut answers = Vec::from_iter(String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned));
    let version = answers.remove(0).parse().unwrap();
    assert_eq!(answers.len(), questions.len());
    (version, answers)
}

/// Each case is a question for Node and the engine's answer.
fn assert_node_agrees(cases: Vec<(String, String)>) {
    let (questions, own): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let (version, answers) = ask_node(&questions);
    let mut compared = 0;
    let mut differences = String::new();
    for ((question, own), answer) in questions.iter().zip(own).zip(answers) {
        if answer == "?" {
            continue;
        }
        compared += 1;
        let explains = |difference: &Difference| {
            let Difference { question: (start, part), until, mend } = *difference;
            question.starts_with(start) && question.contains(part) && version <= until && mend(&own) == mend(&answer)
        };
        if own != answer && !DIFFERENCES.iter().any(explains) {
            writeln!(differences, "{question}: {own:?}, not {answer:?}").unwrap();
        }
    }
    assert!(differences.is_empty(), "with CLDR {version}:\n{differences}");
    assert!(compared * 2 > questions.len());
}

/// Small and large, whole and not, and often at a half or next to a power of ten.
fn any_number(random: &Random) -> f64 {
    let digits = match random.range(0..4) {
        0 => random.range(0..30).to_string(),
        1 => format!("{}5", random.range(0..1000)),
        2 => "9".repeat(random.range(1..8)),
        _ => random.range(0..1_000_000_000).to_string(),
    };
    let sign = if random.chance(0.25) { "-" } else { "" };
    format!("{sign}{digits}e{}", [0, 0, 0, -1, -2, -3, -4, -6, 3, 6][random.range(0..10)]).parse().unwrap()
}

fn digit_options(random: &Random) -> Vec<String> {
    let (kind, least) = match random.range(0..3) {
        0 => return Vec::new(),
        1 => ("Fraction", random.range(0..4)),
        _ => ("Significant", random.range(1..5)),
    };
    let most = least + random.range(0..3);
    let both = [format!("minimum{kind}Digits: {least}"), format!("maximum{kind}Digits: {most}")];
    both.into_iter().filter(|_| random.chance(0.7)).collect()
}

fn number_options(random: &Random) -> String {
    let roundings =
        ["ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven"];
    let choices: [(&str, &[&str]); 4] = [
        ("style", &["percent"]),
        ("useGrouping", &["false", "min2"]),
        ("signDisplay", &["always", "exceptZero", "negative", "never"]),
        ("roundingMode", &roundings),
    ];
    let mut options = digit_options(random);
    for (name, values) in choices.into_iter().filter(|_| random.chance(0.2)) {
        options.push(format!("{name}: \"{}\"", values[random.range(0..values.len())]));
    }
    if random.chance(0.1) {
        options.push(format!("minimumIntegerDigits: {}", random.range(1..7)));
    }
    options.join(", ")
}

/// Asks about each number with its options in one language. `message` makes a message of a call of `NUMBER`.
fn cases_in(
    language: &str,
    question: &str,
    numbers: &[(f64, String)],
    message: fn(&str) -> String,
) -> Vec<(String, String)> {
    let mut messages = String::new();
    for (index, (_, options)) in numbers.iter().enumerate() {
        writeln!(messages, "m{index} = {}", message(&format!("NUMBER($x, {options})"))).unwrap();
    }
    let test = start(offering(&[language], &messages));
    let texts = test.service::<Translations>();
    let cases = numbers.iter().enumerate().map(|(index, (number, options))| {
        let own = texts.get(&format!("m{index}")).arg("x", *number).to_string();
        (format!("{question}|{language}|{number}|{options}"), own)
    });
    let cases = cases.collect();
    assert_eq!(texts.problems(), [""; 0]);
    cases
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's Node")]
fn numbers_agree() {
    let random = Random::with_seed(1);
    let mut cases = Vec::new();
    for language in LANGUAGES.split_whitespace() {
        let numbers = Vec::from_iter((0..150).map(|_| (any_number(&random), number_options(&random))));
        cases.extend(cases_in(language, "number", &numbers, |number| format!("{{ {number} }}")));
    }
    assert_node_agrees(cases);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's Node")]
fn plurals_and_ordinals_agree() {
    let random = Random::with_seed(2);
    let forms = |number: &str| {
        format!("{{ {number} ->\n[zero] zero\n[one] one\n[two] two\n[few] few\n[many] many\n*[other] other\n}}")
    };
    let mut cases = Vec::new();
    for language in LANGUAGES.split_whitespace().chain(["gv", "haw", "lb", "se"]) {
        let mut numbers = Vec::new();
        for whole in (0..25).chain((0..25).map(|_| random.range(25..1200))).chain([1_000_000]) {
            numbers.extend(["cardinal", "ordinal"].map(|kind| (f64::from(whole), format!("type: \"{kind}\""))));
        }
        numbers.extend((0..60).map(|_| (any_number(&random), digit_options(&random).join(", "))));
        cases.extend(cases_in(language, "plural", &numbers, forms));
    }
    assert_node_agrees(cases);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's Node")]
fn directions_agree() {
    let more = ["ps", "ckb", "ug", "sd", "ks", "ku", "ha", "az", "kk", "uz", "uz-AF", "pa", "pa-PK", "mn", "iw"];
    let cases = LANGUAGES.split_whitespace().chain(more).map(|language| {
        let is_right_to_left = start(offering(&[language], "")).service::<Translations>().is_right_to_left();
        (format!("direction|{language}|"), if is_right_to_left { "rtl" } else { "ltr" }.to_owned())
    });
    assert_node_agrees(cases.collect());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's Node")]
fn the_language_that_is_found_shares_the_most_of_the_likely_language_script_and_region() {
    let more = "zh zh-CN zh-TW zh-HK zh-SG zh-MO zh-Hans-HK sr-Latn sr-ME sr-RS uz uz-AF uz-Cyrl pa pa-PK pa-Arab az \
        az-IR iw in tl pt-BR pt-AO es-419 es-ES en-US fr-FR de-DE ar";
    let tags = Vec::from_iter(LANGUAGES.split_whitespace().chain(more.split_whitespace()));
    let (_, likely) = ask_node(&Vec::from_iter(tags.iter().map(|tag| format!("likely|{tag}"))));
    let subtags = |tag: &str| likely[tags.iter().position(|&it| it == tag).unwrap()].split(' ');
    let shared = |a: &str, b: &str| subtags(a).zip(subtags(b)).take_while(|(a, b)| a == b).count();
    let random = Random::with_seed(3);
    for _ in 0..12 {
        let offered = Vec::from_iter(tags.iter().copied().filter(|_| random.chance(0.3)));
        let test = start(offering(&offered, ""));
        let texts = test.service::<Translations>();
        for wanted in &tags {
            let found = texts.set_language(wanted).map_or(0, |()| shared(wanted, texts.language()));
            let best = offered.iter().map(|tag| shared(wanted, tag)).max().unwrap();
            assert_eq!(found, best, "{wanted} among {offered:?} is {}", texts.language());
            assert_eq!(texts.set_language(wanted).is_ok(), best > 0, "{wanted} among {offered:?}");
        }
    }
}

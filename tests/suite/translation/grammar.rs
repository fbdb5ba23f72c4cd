//! Fluent's variants, terms and references, and numbers.

use super::*;
use engine::translation::Argument;

/// The message `it`, and what was wrong with it.
fn say<'a>(language: &str, messages: &str, value: impl Into<Argument<'a>>) -> (String, String) {
    let test = start(offering(&[language], messages));
    let texts = test.service::<Translations>();
    let value: Argument = value.into();
    let text = texts.get("it").arg("x", value).to_string();
    (text, texts.problems().join("\n"))
}

#[track_caller]
fn assert_says<'a>(language: &str, messages: &str, value: impl Into<Argument<'a>>, expected: &str) {
    assert_eq!(say(language, messages, value), (expected.to_owned(), String::new()));
}

#[test]
fn a_plural_follows_the_region_and_the_digits_that_are_shown() {
    let coins = "it = { $x ->\n [one] moeda\n *[other] moedas\n}";
    assert_says("pt-PT", coins, 0, "moedas");
    assert_says("pt-BR", coins, 0, "moeda");
    let stars = |options: &str| format!("it = {{ NUMBER($x, {options}) ->\n [one] star\n *[other] stars\n}}");
    assert_says("en", &stars("minimumFractionDigits: 1"), 1, "stars");
    assert_says("en", &stars("maximumFractionDigits: 0"), 1.2, "star");
}

#[test]
fn an_exact_number_matches_whatever_its_options() {
    let exact = "it = { NUMBER($x, minimumFractionDigits: 2) ->\n [0] none\n [1.5] half\n *[other] some\n}";
    assert_says("en", exact, 0, "none");
    assert_says("en", exact, 1.5f32, "half");
    assert_says("en", exact, f64::NAN, "some");
}

#[test]
fn numbers_are_written_as_the_language_does() {
    assert_says("en", "it = { NUMBER($x, maximumFractionDigits: 2) }", 12.34567, "12.35");
    assert_says("de", "it = { NUMBER($x, maximumFractionDigits: 2) }", 12.34567, "12,35");
    assert_says("en", "it = { $x } { 1.50 }", u64::MAX, "18,446,744,073,709,551,615 1.50");
    assert_says("en", "it = { $x }", f64::NEG_INFINITY, "-∞");
    assert_says("ar-EG", "it = { $x }", 12, "١٢");
    assert_says("ar-EG-u-nu-latn", "it = { $x }", 12, "12");
}

#[test]
fn terms_take_arguments_and_have_attributes() {
    let messages = r#"
-sword = { $case ->
    [genitive] miecza { -maker } { $case }
   *[other] miecz
  }
    .gender = masculine
-maker = Ady
price = { $x } zł
    .short = {"\u007a"}ł
it = { -sword.gender ->
    [masculine] Ten { -sword }
   *[other] To
  }, { -sword(case: "genitive") }: { price } { { price.short } }
"#;
    assert_says("pl", messages, 5, "Ten miecz, miecza Ady genitive: 5 zł zł");
    assert_says("en", "it = { $x ->\n [cat] Meow\n [one] One\n *[other] Hm\n}", "cat", "Meow");
}

#[test]
fn a_mistake_in_a_message_is_named_and_the_rest_is_shown() {
    let cases = [
        ("it = a { gone.hint } b", "a {gone.hint} b", "`gone.hint` is not in this language"),
        ("it = a { -gone }", "a {-gone}", "`-gone`"),
        ("it = a { other }\nother = b { it }", "a b {it}", "refers to itself"),
        ("it = { DATETIME($x) }", "{DATETIME()}", "the only one is NUMBER"),
        ("it = { NUMBER(\"a\") }", "{NUMBER()}", "has no number"),
        ("it = { NUMBER($x, maximumFractionDigits: 999999999) }", "7", "from 0 to 100"),
        ("it = { NUMBER($x, style: \"currency\") }", "7", "\"decimal\", \"percent\""),
        ("it = { NUMBER($x, maxDigits: 2) }", "7", "`maxDigits` is not supported"),
    ];
    for (messages, expected, cause) in cases {
        let (text, problem) = say("en", messages, 7);
        assert_eq!(text, expected);
        assert_mentions(problem, &["line 1", "`it`", cause]);
    }
}

#[test]
fn references_that_multiply_or_go_on_and_on_are_cut_short() {
    for repeats in [1, 9] {
        let link = |number: usize| format!("m{number} = {}\n", format!("{{ m{} }}", number + 1).repeat(repeats));
        let (text, problem) = say("en", &format!("it = {{ m0 }}\n{}", String::from_iter((0..1000).map(link))), 0);
        assert!(text.len() < 50_000);
        assert_mentions(problem, &["split it"]);
    }
}

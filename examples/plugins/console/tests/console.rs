use console::{Console, ConsoleSettings, command};
use engine::{prelude::*, testing::TestGame};
use engine_tests::pixel;

#[game(size = (300, 200), clear_color = Color::RED)]
#[derive(Default)]
struct Field {
    rocks: u32,
    keys_seen: u32,
}

#[hooks]
impl Field {
    fn configure(&self, services: &mut Services) {
        services.add(ConsoleSettings { key: Key::F1, ..Default::default() });
    }

    fn update(&mut self, keys: &Keyboard) {
        self.keys_seen += (keys.pressed().len() + keys.text().len()) as u32;
    }
}

/// Adds some
/// rocks.
#[command(game = Field)]
fn spawn(count: u32, field: &mut Field, name: Option<String>, _: &Console) -> String {
    field.rocks += count;
    format!("{} of {}", field.rocks, name.as_deref().unwrap_or("stone"))
}

#[command(game = Field)]
fn spark() -> Result<(), &'static str> {
    Err("too wet")
}

fn open() -> TestGame<Field> {
    let mut test = TestGame::start(Field::default());
    test.tap(Key::F1).step();
    test
}

fn enter(test: &mut TestGame<Field>, line: &str) -> String {
    test.type_text(line).tap(Key::Enter).steps(2).service::<Console>().output().next_back().unwrap().into()
}

#[test]
fn a_line_calls_its_function_or_says_what_is_wrong_with_it() {
    let mut test = open();
    for (line, reply) in [
        ("spawn 2", "2 of stone"),
        (" SPAWN 1 'black ice' ", "3 of black ice"),
        ("help spawn", "spawn <count> [name]  –  Adds some rocks."),
        ("spawn", "`count` is missing. Usage: spawn <count> [name]"),
        ("spawn many", "`count` cannot be \"many\": invalid digit found in string. Usage: spawn <count> [name]"),
        ("spawn 1 a b", "\"b\" is one word too many. Usage: spawn <count> [name]"),
        ("spwan 1", "There is no command `spwan`. Did you mean `spawn`?"),
        ("spawn 1 \"a", "A quote is not closed."),
        ("spark", "too wet"),
    ] {
        assert_eq!(enter(&mut test, line), reply);
    }
    assert_eq!(test.game().rocks, 3);
}

#[test]
fn tab_completes_and_the_arrows_recall() {
    let mut test = open();
    ["spawn 1", "help"].into_iter().for_each(|line| _ = enter(&mut test, line));
    let mut after = |text, key| test.type_text(text).tap(key).step().service::<Console>().line().to_owned();
    assert_eq!([after("s", Key::Tab), after("w", Key::Tab), after("", Key::Backspace)], ["spa", "spawn ", "spawn"]);
    assert_eq!(
        [Key::Up, Key::Up, Key::Up, Key::Down, Key::Down].map(|key| after("", key)),
        ["help", "spawn 1", "spawn 1", "help", ""]
    );
}

#[test]
fn while_it_is_open_it_covers_the_top_and_the_game_gets_no_keys() {
    let mut test = open();
    let picture = test.type_text("abc").tap(Key::A).steps(15).screenshot();
    assert!(pixel(&picture, 290, 10)[0] < 50 && pixel(&picture, 290, 150)[0] == 255);
    assert_eq!(test.tap(Key::Escape).steps(15).game().keys_seen, 0);
    assert_eq!(test.tap(Key::A).step().game().keys_seen, 1);
    assert_eq!(pixel(&test.screenshot(), 290, 10)[0], 255);
}

#[game]
struct Clashing;

#[command(game = Clashing)]
fn help() {}

#[test]
fn two_commands_of_one_name_are_reported_with_both_places() {
    let error = TestGame::setup(Clashing).without_drawing().try_start().err().unwrap().to_string();
    assert!(["`help`", "src/commands.rs:", "tests/console.rs:"].iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn keys_that_arrive_in_one_step_count_in_their_order() {
    let mut test = TestGame::start(Field::default());
    test.tap(Key::F1).type_text("spawn 29").tap(Key::Backspace).type_text("1").tap(Key::Enter).type_text("he").steps(3);
    assert_eq!((test.game().rocks, test.game().keys_seen, test.service::<Console>().line()), (21, 0, "he"));
}

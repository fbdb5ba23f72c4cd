//! Lines and choices.

use super::*;
use crate::snapshots::{load, saved};

#[component]
#[derive(Default)]
struct Innkeeper;

#[hooks]
impl Innkeeper {
    #[script]
    async fn greet(&self) {
        say("Welcome.").by("Mara").await;
        let answer = choose("A room?", ["Yes", "No"]).await;
        say(format!("You chose {answer}.")).await;
    }

    #[script]
    async fn ask_nothing(&self) {
        choose("Well?", Vec::<String>::new()).await;
    }
}

fn line(test: &TestGame<Empty>) -> Line {
    Line::current(test.cx()).unwrap()
}

#[test]
fn a_talk_goes_on_only_by_a_fitting_answer_and_survives_a_file() {
    let (mut test, ..) = playing(Innkeeper::greet());
    let welcome = line(test.steps(31));
    assert_eq!((welcome.speaker(), welcome.text()), ("Mara", "Welcome."));
    assert!((welcome.seconds() - 0.5).abs() < 1e-4);
    assert!(welcome.proceed(test.cx()) && !welcome.proceed(test.cx()));

    let file = saved(test.step());
    let mut test = setup(Empty).without_drawing().start();
    load(&mut test, file);
    let question = line(&test);
    assert_eq!(question.options(), ["Yes", "No"]);
    assert!(!question.proceed(test.cx()) && !question.choose(2, test.cx()) && question.choose(1, test.cx()));
    assert_eq!(line(test.step()).text(), "You chose 1.");
    assert_eq!(notes(), "");
}

#[test]
fn a_skip_stops_at_a_choice_and_leaves_the_lines_after_it() {
    let (mut test, _, script) = playing(Innkeeper::greet());
    script.skip(test.step().cx());
    assert!(line(test.steps(3)).choose(0, test.cx()));
    assert_eq!(line(test.steps(3)).text(), "You chose 0.");
}

#[test]
fn a_line_goes_with_its_script() {
    let (mut test, owner, script) = playing(Innkeeper::greet());
    test.step().cx().set_enabled(owner, false);
    assert_eq!(Line::current(test.cx()), None);
    test.cx().set_enabled(owner, true);
    let welcome = line(&test);
    script.cancel(test.cx());
    assert!(Line::current(test.cx()).is_none() && !welcome.proceed(test.cx()));
}

#[test]
fn a_question_with_no_option_is_an_error() {
    assert_mentions(playing(Innkeeper::ask_nothing()).0.try_steps(2).unwrap_err(), &["Well?", "use `say`"]);
}

//! The state machine, on a sprite sheet.

use super::*;
use engine::scripts::*;

fn animator() -> Animator {
    let sheet = SpriteSheet::from_grid(Texture::new(Image::new((4, 1), Color::RED).unwrap()), (1, 1)).unwrap();
    let looping = ["idle", "run"].map(|name| Animation::new(name, 0..2, 10.0));
    let once = ["attack", "recover", "hurt"].map(|name| Animation::new(name, 0..2, 10.0).once());
    Animator::new(looping.into_iter().chain(once).fold(sheet, |sheet, it| sheet.with_animation(it).unwrap()))
}

/// The first letter of what plays, for each tenth of a second. An input is `r` to run, `a` to attack, or `h` for a hit.
fn played(inputs: &str) -> String {
    let mut animator = animator();
    let step = |input| {
        animator.advance_by(ms(100));
        let rules = [
            Rule::play("hurt").when(input == 'h').to_its_end(),
            Rule::play("attack").when(input == 'a').from(&["idle"]).to_its_end(),
            Rule::play("recover").after("attack").to_its_end(),
            Rule::play("run").when(input == 'r'),
            Rule::play("idle"),
        ];
        animator.follow(&rules).unwrap();
        if animator.playing() == Some("recover") { 'c' } else { animator.playing().unwrap().chars().next().unwrap() }
    };
    inputs.chars().map(step).collect()
}

#[test]
fn the_first_rule_that_applies_chooses() {
    assert_eq!(played(".rr."), "irri");
    assert_eq!(played(".arrrr"), "iaaccr");
    assert_eq!(played(".ah.."), "iahhi");
    assert_eq!(played(".aaa...."), "iaaaacci");
    assert_eq!(played("ra."), "rii");
}

#[test]
fn a_misspelt_name_is_an_error_before_its_rule_applies() {
    let error = animator().follow(&[Rule::play("idle"), Rule::play("jupm").when(false)]).unwrap_err();
    assert_mentions(error, &["\"jupm\"", "\"recover\""]);
}

#[component]
struct Fencer(Animator);

#[hooks]
impl Fencer {
    fn update(&mut self, time: &GameTime) {
        self.0.advance(time);
    }

    #[script]
    async fn lunge(&mut self, name: &'static str, time: &GameTime) {
        for _ in 0..2 {
            animation(&mut self.0, name).await;
            note((time.total_seconds() * 60.0).round());
        }
    }
}

#[test]
fn a_script_waits_for_an_animation_or_for_one_round_of_it() {
    let run = |name| {
        let mut test = setup(Empty).without_drawing().start();
        test.cx().start(Fencer::lunge(name).on(test.cx().add_component(Fencer(animator()))));
        test.try_steps(60).map(|()| notes())
    };
    assert_eq!([run("attack").unwrap(), run("run").unwrap()], ["13, 25"; 2]);
    assert_mentions(run("fly").unwrap_err(), &["lunge", "\"fly\""]);
}

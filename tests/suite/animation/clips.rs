//! Keyframes from a file.

use super::*;
use crate::snapshots::{load, saved};
use engine::scripts::*;

#[component]
struct Puppet {
    #[transform]
    at: Transform,
    glow: f32,
    color: Color,
    frame: usize,
    is_solid: bool,
    player: ClipPlayer,
}

#[hooks]
impl Puppet {
    fn update(&mut self, time: &GameTime, this: &This) {
        self.player.advance(time, this).into_iter().for_each(note);
    }

    #[script]
    async fn perform(&mut self) {
        animation(&mut self.player, "a").await;
        note(self.glow);
        animation(&mut self.player, "b").fade(0.5).await;
        note(self.frame);
    }
}

#[component]
#[derive(Default)]
struct PuppetLimb {
    #[transform]
    at: Transform,
}

struct Stage {
    test: TestGame<Empty>,
    folder: TempDir,
}

impl Stage {
    /// With a puppet that plays the clip `a`.
    fn of(name: &str, text: impl AsRef<[u8]>) -> engine::Result<Self> {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        let test = with_assets(folder.path());
        let mut player = ClipPlayer::new(test.service::<Content>().load(name)?);
        player.play("a")?;
        let at = Transform::default();
        test.cx().add_component(Puppet { at, glow: 0.0, color: Color::WHITE, frame: 0, is_solid: false, player });
        Ok(Self { test, folder })
    }

    fn new(json: &str) -> Self {
        Self::of("clips.json", json).unwrap()
    }

    fn glow_after(&mut self, steps: u64) -> f32 {
        self.test.steps(steps).component::<Puppet>().glow
    }

    fn edit(&self, json: &str) {
        fs::write(self.folder.path().join("clips.json"), json).unwrap();
        self.test.service::<Content>().__reload("clips.json", self.test.cx());
    }
}

#[test]
fn each_kind_of_field_follows_its_keys_and_is_let_go_at_the_end() {
    let mut stage = Stage::new(
        r##"{"a": {"tracks": {
            "at.position": [[0, [0, 0]], [1, [10, 20]]],
            "glow": [[0, 0], [1, 8, "QuadIn"]],
            "color": [[0, "#000000"], [1, "#ff0000"]],
            "frame": [[0, 0], [1, 4]],
            "is_solid": [[0, false], [0.5, true]]
        }}}"##,
    );
    assert_near(stage.glow_after(30), 2.0);
    {
        let puppet = stage.test.component::<Puppet>();
        assert!(puppet.at.position.abs_diff_eq(vec2(5.0, 10.0), 1e-3));
        assert_near(puppet.color.r, 0.5);
        assert_eq!((puppet.frame, puppet.is_solid), (2, true));
    }
    assert_eq!(stage.glow_after(30), 8.0);
    stage.test.component_mut::<Puppet>().glow = -1.0;
    assert_eq!(stage.glow_after(3), -1.0);
    assert!(stage.test.component::<Puppet>().player.is_finished());
}

#[test]
fn random_tracks_match_a_model_at_every_step() {
    let random = Random::with_seed(4);
    for _ in 0..10 {
        let mut step = 0;
        let keys = Vec::from_iter((0..20).map(|_| {
            step += random.range(1..5) * 3;
            (step, random.range(-50.0..50.0_f32), *random.pick(Ease::ALL).unwrap())
        }));
        let written = Vec::from_iter(
            keys.iter().map(|(step, value, ease)| format!("[{}, {value}, \"{ease:?}\"]", *step as f32 / 60.0)),
        );
        let mut stage =
            Stage::new(&format!(r#"{{"a": {{"loops": true, "tracks": {{"glow": [{}]}}}}}}"#, written.join(",")));
        for now in (1..3 * step).map(|now| now % step) {
            let expected = keys
                .array_windows()
                .find(|[from, to]| (from.0..to.0).contains(&now))
                .map_or(keys[0].1, |[from, to]| {
                    from.1 + (to.1 - from.1) * to.2.apply((now - from.0) as f32 / (to.0 - from.0) as f32)
                });
            assert!((stage.glow_after(1) - expected).abs() < 0.1, "at {now} of {keys:?}");
        }
    }
}

#[test]
fn a_path_reaches_children_by_type_and_place_and_passes_over_a_missing_one() {
    let mut stage = Stage::new(r#"{"a": {"tracks": {"PuppetLimb[1]/PuppetLimb/at.rotation": [[0, 0], [1, 2]]}}}"#);
    let cx = stage.test.steps(2).cx();
    let puppet = cx.handles::<Puppet>().next().unwrap();
    for _ in 0..2 {
        cx.add_child(cx.add_child(puppet, PuppetLimb::default()), PuppetLimb::default());
    }
    let turns = Vec::from_iter(stage.test.steps(60).cx().components::<PuppetLimb>().map(|limb| limb.at.rotation));
    assert_eq!(turns, [0.0, 0.0, 0.0, 2.0]);
}

#[test]
fn each_event_comes_once_in_each_round_even_if_a_round_is_shorter_than_a_step() {
    let events = r#""events": [[0, "start"], [0.004, "middle"], [0.01, "end"]]"#;
    Stage::new(&format!(r#"{{"a": {{"loops": true, {events}}}}}"#)).test.steps(60);
    assert_eq!(notes(), "start, middle, end, ".repeat(100) + "start");
    Stage::new(&format!(r#"{{"a": {{{events}}}}}"#)).test.steps(60);
    assert_eq!(notes(), "start, middle, end");
}

#[test]
fn a_script_that_is_skipped_still_gets_each_clips_events_and_last_values() {
    for is_skipped in [false, true] {
        let Stage { mut test, .. } = Stage::new(
            r#"{"a": {"tracks": {"glow": [[0, 0], [1, 8]]}, "events": [[0.5, "click"]]},
                "b": {"tracks": {"frame": [[0, 0], [1, 4]]}}}"#,
        );
        let script = test.cx().start(Puppet::perform().on(test.cx().handles().next().unwrap()));
        if is_skipped {
            script.skip(test.cx());
        }
        test.steps(if is_skipped { 3 } else { 121 });
        assert_eq!(notes(), "click, 8, 4");
    }
}

const POSES: &str = r#"{
    "a": {"loops": true, "seconds": 1, "tracks": {"glow": [[0, 10]]}},
    "b": {"tracks": {"glow": [[0, 20]], "at.position.x": [[0, 8]]}}
}"#;

#[test]
fn a_fade_is_even_also_for_a_field_that_the_old_clip_leaves_alone_and_survives_a_file() {
    let mut stage = Stage::new(POSES);
    stage.test.step().component_mut::<Puppet>().player.fade_to("b", 1.0).unwrap();
    assert_near(stage.glow_after(15), 12.5);
    let file = saved(&mut stage.test);
    load(stage.test.steps(100), file);
    assert_near(stage.glow_after(15), 15.0);
    assert_near(stage.test.component::<Puppet>().at.position.x, 4.0);
    assert_eq!(stage.test.assert_rewinds(40).component::<Puppet>().glow, 20.0);
}

#[test]
fn an_edit_shows_at_once_and_a_mistake_in_it_does_not_end_the_game() {
    let mut stage = Stage::new(POSES);
    stage.edit(&POSES.replace("10", "11"));
    assert_eq!(stage.glow_after(2), 11.0);
    stage.edit(&POSES.replace("glow", "gloom"));
    assert_eq!(stage.glow_after(20), 11.0);
    assert_eq!(notes().matches("no field `gloom`").count(), 1);
    stage.edit("{}");
    assert_eq!(stage.glow_after(2), 11.0);
}

#[test]
fn toml_and_ron_and_files_saved_on_windows_read_alike() {
    for (name, text) in [
        ("clips.toml", "[a.tracks]\r\nglow = [[0, 0], [1, 6, \"linear\"]]\r\n"),
        ("clips.ron", r#"{"a": (tracks: {"glow": [[0, 0], [1, 6]]})}"#),
        ("clips.json", "\u{feff}{\"a\": {\"tracks\": {\"glow\": [[0, 0], [1, 6],]}}} // a comment\r\n"),
    ] {
        assert_near(Stage::of(name, text).unwrap().glow_after(30), 3.0);
    }
}

#[test]
fn each_mistake_names_the_file_and_the_cause() {
    for (clip, cause) in [
        (r#""tracks": {"glow": []}"#, "no key"),
        (r#""tracks": {"glow": [[1, 0], [0, 1]]}"#, "in order"),
        (r#""tracks": {"glow": [[0, 0], [1, true]]}"#, "true or false"),
        (r#""tracks": {"glow": [[0, 0, "Wobble"]]}"#, "QuadIn"),
        (r#""tracks": {"glow": [[-1, 0]]}"#, "no time"),
        (r#""tracks": {"glow": [[0]]}"#, "[seconds, value]"),
        (r#""tracks": {"glow": [[0, [1, 2]]]}"#, "`f32`"),
        (r#""tracks": {"glwo": [[0, 1]]}"#, "\"glow\""),
        (r#""tracks": {"at.size": [[0, 1]]}"#, "`size`"),
        (r#""tracks": {"PuppetLeg/at": [[0, 1]]}"#, "`PuppetLeg`"),
        (r#""seconds": 1, "events": [[2, "late"]]"#, "longer"),
        (r#""loop": true"#, "`loops`"),
    ] {
        let outcome =
            Stage::of("clips.json", format!(r#"{{"a": {{{clip}}}}}"#)).and_then(|mut stage| stage.test.try_steps(2));
        assert_mentions(outcome.unwrap_err(), &["clips.json", cause]);
    }
}

//! Rigs that are edited, damaged, or use what is not supported.

use super::*;

fn original() -> String {
    fs::read_to_string(format!("{TOUR_ASSETS}/strider_ske.json")).unwrap()
}

fn copy_of_rig() -> TempDir {
    let folder = tempdir().unwrap();
    for name in ["strider_ske.json", "strider_tex.json", "strider_tex.png"] {
        fs::copy(Path::new(TOUR_ASSETS).join(name), folder.path().join(name)).unwrap();
    }
    folder
}

fn open(text: &str, folder: &TempDir) -> engine::Result<Skeleton> {
    fs::write(folder.path().join("strider_ske.json"), text).unwrap();
    Skeleton::new(Content::in_folder(folder.path()).load("strider_ske.json")?)
}

#[test]
fn what_is_wrong_or_not_supported_is_named_with_the_file() {
    let folder = copy_of_rig();
    for (from, to, cause) in [
        (r#""version": "5.5""#, r#""version": "2.3""#, "2.3"),
        (r#""version": "5.5""#, r#""skeleton": {"spine": "4.1"}"#, "Spine"),
        (r#""type": "mesh""#, r#""type": "path""#, "path"),
        (r#""type": "mesh""#, r#""type": "armature""#, "armature"),
        (r#"{"name": "root"}"#, r#"{"name": "root", "type": "surface"}"#, "surface"),
        (r#"{"name": "root"}"#, r#"{"name": "root", "parent": "beak"}"#, "circle"),
        (r#""parent": "root""#, r#""parent": "rot""#, "\"rot\""),
        (r#""target": "far_foot""#, r#""target": "far_fot""#, "\"far_fot\""),
        (r#"[{"name": "wing""#, r#"[{"name": "fin""#, "\"fin\""),
        ("[0, 2, 1,", "[0, 200, 1,", "\"neck\""),
        ("1, 2, 1, 1, 2, 1,", "1, 9, 1, 1, 2, 1,", "\"neck\""),
        (r#""y": -116"#, r#""y": 1e30"#, "limit"),
        (r#""y": -116"#, r#""y": "high""#, "line 7"),
    ] {
        assert!(original().contains(from), "{from}");
        assert_mentions(open(&original().replacen(from, to, 1), &folder).unwrap_err(), &["strider_ske.json", cause]);
    }
    fs::remove_file(folder.path().join("strider_tex.json")).unwrap();
    assert_mentions(open(&original(), &folder).unwrap_err(), &["strider_tex.json"]);
}

#[test]
fn no_number_in_the_file_can_cause_a_panic() {
    let (folder, original, random, test) = (copy_of_rig(), original(), Random::with_seed(7), start(Empty));
    let digits = Vec::from_iter(original.match_indices(|it: char| it.is_ascii_digit()).map(|(place, _)| place));
    let mut loaded = 0;
    for _ in 0..200 {
        let (mut text, place) = (original.clone(), *random.pick(&digits).unwrap());
        text.replace_range(place..=place, random.pick(&["0", "-1", "7", "65536", "99999999"]).unwrap());
        let Ok(mut skeleton) = open(&text, &folder) else { continue };
        loaded += 1;
        for name in skeleton.animations() {
            skeleton.fade_to(&name, 0.5).unwrap();
            skeleton.advance_by(ms(random.range(0..900)), test.cx());
            skeleton.pose().for_each_piece(|piece| assert!(piece.points.iter().all(|point| point.is_finite())));
        }
    }
    assert!(loaded > 50);
}

#[test]
fn a_skeleton_plays_on_in_a_rig_that_has_been_edited() {
    let folder = copy_of_rig();
    let test = with_assets(folder.path());
    let mut skeleton = strider(&test);
    skeleton.play("walk").unwrap();
    skeleton.advance_by(ms(250), test.cx());
    let height_after = |text: String| {
        fs::write(folder.path().join("strider_ske.json"), text).unwrap();
        test.service::<Content>().__reload("strider_ske.json", test.cx());
        skeleton.pose().bone("body").unwrap().translation.y
    };
    assert_near(height_after(original().replace("-116", "-100")), -100.0);
    assert_near(height_after("{".into()), -100.0);
    assert_near(height_after(original().replace("\"walk\"", "\"stroll\"")), -116.0);
}

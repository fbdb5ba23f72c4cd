//! Poses beside those of DragonBones' own runtime, which benches/animation/poses.js has written down.

use super::*;
use engine::glam::Affine2;
use std::collections::BTreeMap;

#[stored]
struct Reference {
    armature: String,
    animation: String,
    seconds: f64,
    bones: BTreeMap<String, [f32; 6]>,
    /// Each has its slot, its tint and its points.
    pieces: Vec<(String, [f32; 4], Vec<f32>)>,
}

/// The largest differences: of a bone's axes, of a point in pixels, and of a tint.
fn differences(rig: &Path, poses: &Path) -> [f32; 3] {
    let test = start(Empty);
    let rig: Rig = test.service::<Content>().load(rig).unwrap();
    let poses: engine::content::Data<Vec<Reference>> = test.service::<Content>().load(poses).unwrap();
    let mut worst = [0.0_f32; 3];
    for reference in poses.get().iter() {
        let Reference { armature, animation, seconds, bones, pieces } = reference;
        let mut skeleton = Skeleton::named(rig.clone(), armature).unwrap();
        skeleton.play(animation).unwrap();
        skeleton.advance_by(Duration::from_secs_f64(*seconds), test.cx());
        let mut widen = |kind: usize, difference: f32| {
            assert!(difference.is_finite());
            worst[kind] = worst[kind].max(difference);
        };
        let pose = skeleton.pose();
        assert_eq!(pose.bones().count(), bones.len());
        for (name, ours) in pose.bones() {
            let theirs = Affine2::from_cols_array(&bones[name]);
            widen(0, ours.x_axis.distance(theirs.x_axis).max(ours.y_axis.distance(theirs.y_axis)));
            widen(1, ours.translation.distance(theirs.translation));
        }
        let mut pieces = pieces.iter();
        pose.for_each_piece(|ours| {
            let (slot, [red, green, blue, alpha], points) = pieces.next().unwrap();
            assert_eq!((ours.slot, 2 * ours.points.len()), (&**slot, points.len()), "{armature} {animation} {seconds}");
            for (ours, &theirs) in ours.points.iter().zip(points.as_chunks().0) {
                widen(1, ours.distance(Vec2::from_array(theirs)));
            }
            for difference in [ours.color.r - red, ours.color.g - green, ours.color.b - blue, ours.color.a - alpha] {
                widen(2, difference.abs());
            }
        });
        assert!(pieces.next().is_none(), "{armature} {animation} {seconds}");
    }
    worst
}

#[test]
fn the_tours_rig_is_posed_as_by_the_reference() {
    let poses = Path::new(env!("CARGO_MANIFEST_DIR")).join("files/strider_poses.json");
    let [axes, points, tints] = differences(&Path::new(TOUR_ASSETS).join("strider_ske.json"), &poses);
    assert!(axes < 0.002 && points < 0.1 && tints < 0.001, "{axes} {points} {tints}");
}

#[test]
#[cfg_attr(not(has_sample_rigs), ignore = "the sample files have no folder `dragonbones`; see tests/README.md")]
fn the_references_own_samples_are_posed_as_by_it() {
    let mut compared = 0;
    for poses in crate::samples::samples("dragonbones", &["json"]) {
        let Some(stem) = poses.to_str().unwrap().strip_suffix("_poses.json") else { continue };
        let (folder, name) = (tempdir().unwrap(), Path::new(stem).file_name().unwrap().to_str().unwrap());
        for (from, to) in [("flat.json", "ske.json"), ("tex.json", "tex.json"), ("tex.png", "tex.png")] {
            fs::copy(format!("{stem}_{from}"), folder.path().join(format!("{name}_{to}"))).unwrap();
        }
        let [axes, points, tints] = differences(&folder.path().join(format!("{name}_ske.json")), &poses);
        println!("{name}: {axes} {points} {tints}");
        assert!(axes < 0.002 && points < 0.1 && tints < 0.001);
        compared += 1;
    }
    assert!(compared > 40);
}

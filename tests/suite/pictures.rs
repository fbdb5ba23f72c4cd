//! The comparison with a stored picture.

use crate::support::*;
use engine::testing::{Tolerance, compare_picture};

/// These tests need failures, so they have nothing to check in a run that accepts every picture.
fn accepts_all() -> bool {
    std::env::var("ENGINE_ACCEPT").is_ok_and(|value| value == "1")
}

fn gray(level: u8) -> Image {
    Image::new((4, 4), Color::rgba8(level, level, level, 255)).unwrap()
}

#[test]
fn a_picture_passes_within_its_tolerance_and_a_failure_writes_the_new_one_and_a_diff() {
    if accepts_all() {
        return;
    }
    let folder = tempdir().unwrap();
    let [path, new, diff] = ["a.png", "a.new.png", "a.diff.png"].map(|name| folder.path().join(name));
    let read = |path| Image::decode(&std::fs::read(path).unwrap()).unwrap();
    gray(100).save_png(&path).unwrap();
    let mut changed = gray(104);
    compare_picture(&changed, &path, Tolerance::default()).unwrap();
    assert_mentions(compare_picture(&changed, &path, Tolerance::level(3)).unwrap_err(), &["16 pixels"]);

    changed.set_pixel(1, 2, Color::BLUE);
    let error = compare_picture(&changed, &path, Tolerance::default()).unwrap_err();
    assert_mentions(error, &["a.png", "1 pixels", "a.new.png", "a.diff.png", "ENGINE_ACCEPT=1"]);
    assert_eq!((read(&path), read(&new)), (gray(100), changed.clone()));
    let is_red = |it| it == [255, 0, 0, 255];
    assert!(is_red(pixel(&read(&diff), 1, 2)) && count_pixels(&read(&diff), is_red) == 1);

    compare_picture(&changed, &path, Tolerance::default().pixels(1)).unwrap();
    assert!(!new.exists() && !diff.exists());
}

#[test]
fn a_missing_picture_or_one_of_another_size_fails() {
    if accepts_all() {
        return;
    }
    let folder = tempdir().unwrap();
    let path = folder.path().join("deep/a.png");
    assert_mentions(compare_picture(&gray(0), &path, Tolerance::EXACT).unwrap_err(), &["no such picture"]);
    Image::new((2, 8), Color::BLACK).unwrap().save_png(&path).unwrap();
    assert_mentions(compare_picture(&gray(0), &path, Tolerance::EXACT).unwrap_err(), &["[2, 8]", "[4, 4]"]);
}

#[test]
fn one_switch_accepts_the_new_picture() {
    let folder = tempdir().unwrap();
    let Some(mut again) = this_test_again("one_switch_accepts", folder.path()) else {
        return start(Empty).step().assert_picture("a.png");
    };
    gray(9).save_png(folder.path().join("a.png")).unwrap();
    assert!(!Process::start(again.current_dir(&folder)).finish().0.success());
    Process::start(again.env("ENGINE_ACCEPT", "1")).succeed();
    start(Empty).step().assert_picture_within(folder.path().join("a.png"), Tolerance::EXACT);
}

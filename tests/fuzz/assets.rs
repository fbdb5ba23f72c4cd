//! The parsers of assets. Most are named after the ending of their files.

use crate::PARSER;
use engine::{
    animation::*, content::Asset, prelude::*, skeletons::*, testing::TestGame, translation::Translations, ui::Theme,
};
use std::{fs, sync::LazyLock, time::Duration};

/// It has what the seeds name.
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    Image::new((32, 32), Color::RED).unwrap().save_png(folder.path().join("t.png")).unwrap();
    fs::write(folder.path().join("map-1-2.tmx"), include_str!("../files/rich.tmx")).unwrap();
    let atlas = include_str!("../../examples/tour/assets/strider_tex.json").replace("strider_tex.png", "t.png");
    fs::write(folder.path().join("input_tex.json"), atlas).unwrap();
    folder
});

fn write(bytes: &[u8]) -> String {
    let name = format!("input.{}", if *PARSER == "clips" { "json" } else { &PARSER });
    fs::write(FOLDER.path().join(&name), bytes).unwrap();
    name
}

fn load<T: Asset>(bytes: &[u8]) -> Option<T> {
    Content::in_folder(FOLDER.path()).load(write(bytes)).ok()
}

pub fn map(bytes: &[u8]) {
    let Some(mut map) = load::<TileMap>(bytes) else { return };
    let cell = map.cell_at(map.bounds().center());
    for layer in map.layer_names().iter().take(8) {
        let tile = map.tile(layer, IVec2::ZERO);
        let _ = (map.collision_shapes(layer, cell), map.set_tile(layer, cell, tile.as_ref()), map.objects());
    }
}

pub fn sheet(bytes: &[u8]) {
    // Pictures within the limits can take a gibibyte, which is no finding.
    let word = |at: usize| bytes.get(at..at + 2).map_or(1, |it| u64::from(it[0]) | u64::from(it[1]) << 8);
    if *PARSER == "aseprite" && (1 << 20..=1 << 28).contains(&(word(6).max(1) * word(8) * word(10))) {
        return;
    }
    let Some(sheet) = load::<SpriteSheet>(bytes) else { return };
    for animation in sheet.animations() {
        assert!(animation.frames.iter().all(|&(frame, _)| sheet.page(sheet.frame(frame).unwrap().page).is_some()));
    }
}

pub fn text(bytes: &[u8]) {
    match &**PARSER {
        "fnt" => drop(load::<Font>(bytes).map(|font| font.measure("AB?", 10.0))),
        "toml" => drop(load::<Theme>(bytes)),
        _ => {
            let text = String::from_utf8_lossy(bytes);
            let messages = Translations::new().text("en", &text);
            let _ = (messages.get("a").arg("n", 1).to_string(), messages.get("a").to_rich_text(&Default::default()));
        }
    }
}

thread_local! {
    static STAGE: TestGame<crate::Subject> = TestGame::setup(crate::Subject).without_drawing().start();
}

pub fn rig(bytes: &[u8]) {
    let Some(Ok(mut skeleton)) = load::<Rig>(bytes).map(Skeleton::new) else { return };
    let _ = (skeleton.set_skin("crested"), skeleton.place_bone("near_foot", Some(Vec2::ONE)));
    for name in skeleton.animations() {
        skeleton.fade_to(&name, 0.5).unwrap();
        for millis in [0, 300, 700, 1 << 40] {
            STAGE.with(|stage| skeleton.advance_by(Duration::from_millis(millis), stage.cx()));
            skeleton.pose().for_each_piece(|piece| {
                assert!(piece.corners.as_flattened().iter().all(|&corner| usize::from(corner) < piece.points.len()));
            });
        }
    }
}

#[component]
struct Robot {
    at: Transform,
    eyes: Color,
    player: ClipPlayer,
}

#[component]
struct Arm {
    at: Transform,
}

#[hooks]
impl Robot {
    fn update(&mut self, this: &This) {
        self.player.advance_by(Duration::from_millis(230), this);
    }
}

pub fn clips(bytes: &[u8]) {
    let Some(clips) = load::<Clips>(bytes) else { return };
    let (mut test, at) = (TestGame::setup(crate::Subject).without_drawing().start(), Transform::default());
    let robot = test.cx().add_component(Robot { at, eyes: Color::RED, player: ClipPlayer::new(clips.clone()) });
    test.cx().add_child(robot, Arm { at });
    for name in clips.names() {
        test.component_mut::<Robot>().player.fade_to(&name, 0.5).unwrap();
        if test.try_steps(3).is_err() {
            return;
        }
    }
}

//! Runs every example, and checks docs/tour.md against them. `ENGINE_ACCEPT=1` writes that page and its pictures.

use engine::prelude::*;
use engine_tests::{Desktop, Process, count_pixels, pixel, wait_until};
use std::{fs, path::Path};

/// From easy to hard.
const ORDER: &str = "spin shapes sprites text camera animation tilemap collision scenes audio bindings gamepads ui events \
    transforms layers split_screen physics lights groups curves particles navigation sequences scripts keyframes skeleton \
    sound_in_place music pause window storage snapshots content variable_timestep threads links shader passes cube raw_gl \
    imgui host_game host_loop";

const HEADING: &str = "# The tour

One short example for each topic, from easy to hard: `cargo run -p tour --bin NAME`. The tests write this page.

| | |
|---|---|
";

fn can_picture(name: &str) -> bool {
    match name {
        "imgui" => cfg!(feature = "imgui"),
        // These have windows of their own, whose pictures are taken through X11.
        "host_game" | "host_loop" => cfg!(target_os = "linux"),
        _ => true,
    }
}

fn picture_of(name: &str, desktop: &Desktop) -> Image {
    let is_drawn = |image: &Image| count_pixels(image, |it| it != pixel(image, 0, 0)) > 300;
    let mut example = desktop.command(Path::new(super::HOST_LOOP).with_file_name(name));
    if name.starts_with("host_") {
        let host = Process::start(&mut example);
        let window = desktop.focus(&host);
        return wait_until("it draws", || Some(desktop.screenshot(&window)).filter(is_drawn));
    }
    let shot = desktop.home().join("shot.png");
    example.envs([("ENGINE_OFFSCREEN", "1"), ("ENGINE_FRAMES", "30")]).env("ENGINE_SCREENSHOT", &shot);
    assert_eq!(Process::start(&mut example).succeed(), "", "{name}");
    Some(Image::decode(&fs::read(shot).unwrap()).unwrap()).filter(is_drawn).unwrap_or_else(|| panic!("{name} is blank"))
}

#[test]
fn every_example_draws_without_a_complaint_and_is_in_the_gallery() {
    let (desktop, root) = (Desktop::start(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let (docs, accepts) = (root.join("../../docs"), std::env::var("ENGINE_ACCEPT").is_ok_and(|value| value == "1"));
    assert_eq!(fs::read_dir(root.join("src/bin")).unwrap().count(), ORDER.split(' ').count());
    let mut page = String::from(HEADING);
    for name in ORDER.split(' ') {
        let source = fs::read_to_string(root.join(format!("src/bin/{name}.rs"))).unwrap();
        let about = Vec::from_iter(source.lines().map_while(|line| line.strip_prefix("//! "))).join(" ");
        page += &format!(
            "| ![{name}](images/tour/{name}.png) | [`{name}`](../examples/tour/src/bin/{name}.rs): {about} |\n"
        );
        let stored = docs.join(format!("images/tour/{name}.png"));
        let picture = can_picture(name).then(|| picture_of(name, &desktop));
        if let Some(picture) = picture.filter(|_| accepts) {
            picture.save_png(&stored).unwrap();
            let mut shrink = desktop.command("mogrify");
            Process::start(shrink.args(["-resize", "400x225", "-strip", "-colors", "255"]).arg(&stored)).succeed();
        }
        assert!(stored.exists(), "{name} has no picture; run with ENGINE_ACCEPT=1");
    }
    if accepts {
        fs::write(docs.join("tour.md"), &page).unwrap();
    }
    assert_eq!(fs::read_to_string(docs.join("tour.md")).unwrap(), page, "run with ENGINE_ACCEPT=1");
}

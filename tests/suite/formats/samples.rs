//! The public sample files of these formats.

use super::*;
use crate::samples::samples;

fn sample(kind: &str, name: &str) -> std::path::PathBuf {
    Path::new(env!("SAMPLE_FOLDER")).join(kind).join(name)
}

#[test]
#[cfg_attr(not(has_samples), ignore = "the sample files are not there; set SAMPLE_FILES")]
fn each_map_is_the_same_after_tiled_has_exported_it_to_its_other_format() {
    let mut project = Project::new();
    let (folder, mut compared) = (Path::new(env!("SAMPLE_FOLDER")), 0);
    project.run(&format!("cp -r '{0}/tiled' '{0}/tiled-json' . && chmod -R u+w .", folder.display()));
    let json = samples("tiled-json", &["json"])
        .into_iter()
        .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("map"));
    for path in samples("tiled", &["tmx"]).into_iter().chain(samples("tiled-json", &["tmx"])).chain(json) {
        let path = path.strip_prefix(folder).unwrap();
        // It names a tileset that is not among the samples.
        if path.ends_with("b64_zstd/map.tmx") {
            continue;
        }
        println!("{}", path.display());
        let (format, ending) =
            if path.extension().unwrap() == "tmx" { ("json", "tmj") } else { ("tmx", "exported.tmx") };
        let (exported, ours) = (path.with_extension(ending), project.summary(&project.load(path).unwrap()));
        // Debian's Tiled has no Zstandard.
        if !path.to_str().unwrap().contains("zstd") {
            tool(
                project.path(),
                "tiled",
                &["--export-map", format, path.to_str().unwrap(), exported.to_str().unwrap()],
            );
            let theirs = project.summary(&project.load(&exported).unwrap());
            assert_eq!(ours.0.lines().zip(theirs.0.lines()).find(|(ours, theirs)| ours != theirs), None);
            assert_same_picture(&ours.1, &theirs.1, 0);
            compared += 1;
        }
    }
    assert!(compared > 40);
}

#[test]
#[cfg_attr(not(has_samples), ignore = "the sample files are not there; set SAMPLE_FILES")]
fn worlds_match_tmxrasterizer() {
    samples("tiled-json", &["world"]).iter().for_each(|path| crate::tilemap::assert_drawn_as_tiled_draws(path, path));
}

#[test]
#[cfg_attr(not(has_samples), ignore = "the sample files are not there; set SAMPLE_FILES")]
fn ldtk_projects_load_with_no_warning() {
    let mut project = Project::new();
    for path in samples("ldtk", &["ldtk"]) {
        let map: TileMap = project.load(&path).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(map.objects().len(), text.matches("\"__pivot\"").count());
        assert_eq!(map.level_names().len(), text.matches("\"worldDepth\"").count());
        let picture = project.picture(&map);
        assert!(count_pixels(&picture, |it| it[3] == 255 && it != pixel(&picture, 0, 0)) > 1000);
    }
    assert_eq!(notes(), "");
}

#[test]
#[cfg_attr(not(has_samples), ignore = "the sample files are not there; set SAMPLE_FILES")]
fn atlases_that_were_packed_in_other_ways_have_the_same_frames() {
    let mut project = Project::new();
    let [trimmed, rotated, both, exported, source] =
        ["test-trim.json", "test-rotation.json", "test-trim-rotation.json", "player.json", "player.ase"]
            .map(|name| project.load::<SpriteSheet>(sample("atlases", name)).unwrap());
    assert_mentions(notes(), &["test-trim.json names test.png, which is not there"]);
    // The first picture of the one that is only rotated is another.
    for (one, other, first) in [(&trimmed, &rotated, 1), (&trimmed, &both, 0), (&exported, &source, 0)] {
        assert_eq!((one.frame_count(), one.animations()), (other.frame_count(), other.animations()));
        for frame in first..one.frame_count() {
            assert_same_picture(&project.frame(one, frame), &project.frame(other, frame), 0);
        }
    }
    let libgdx: SpriteSheet = project.load(sample("atlases", "libgdx/libgdx-packed.atlas")).unwrap();
    let strip = project.paint(Rect::new(0.0, 0.0, 600.0, 175.0), |canvas, _| {
        (0..libgdx.frame_count()).for_each(|frame| _ = libgdx.draw(canvas, frame, Vec2::X * 120.0 * frame as f32))
    });
    strip.save_png("/tmp/libgdx.png").unwrap();
    assert_eq!(libgdx.frame(libgdx.frame_named("0001").unwrap()).unwrap().size(), vec2(120.0, 175.0));
}

//! The public sample files of these formats.

use super::*;
use crate::samples::{sample_folder, samples};

fn sample(kind: &str, name: &str) -> std::path::PathBuf {
    sample_folder().join(kind).join(name)
}

/// Tiled writes six digits of a number into XML.
fn is_alike(line: &str, other: &str) -> bool {
    let number = |line: &str| line.rsplit(' ').next()?.trim_end_matches(',').parse::<f32>().ok();
    line == other || number(line).zip(number(other)).is_some_and(|(one, other)| (one - other).abs() < 0.01)
}

#[test]
#[cfg_attr(not(all(has_samples, target_os = "linux")), ignore = "it needs SAMPLE_FILES and Tiled")]
fn each_map_is_the_same_after_tiled_has_exported_it_to_its_other_format() {
    let mut project = Project::new();
    let (folder, mut compared) = (sample_folder(), 0);
    project.run(&format!("cp -r '{0}/tiled' '{0}/tiled-json' . && chmod -R u+w .", folder.display()));
    let json = samples("tiled-json", &["json"])
        .into_iter()
        .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("map"));
    for path in samples("tiled", &["tmx"]).into_iter().chain(samples("tiled-json", &["tmx"])).chain(json) {
        let path = path.strip_prefix(&folder).unwrap();
        // These name a tileset that is not among the samples.
        if path.parent().unwrap().ends_with("b64_zstd") {
            continue;
        }
        println!("{}", path.display());
        let (format, ending) =
            if path.extension().unwrap() == "tmx" { ("json", "tmj") } else { ("tmx", "exported.tmx") };
        let (exported, ours) = (path.with_extension(ending), project.summary(&project.load(path).unwrap()));
        // Debian's Tiled has no Zstandard.
        if !path.to_str().unwrap().contains("zstd") {
            let [from, to] = [path, &exported].map(|path| project.path().join(path).display().to_string());
            tool(project.path(), "tiled", &["--export-map", format, &from, &to]);
            let theirs = project.summary(&project.load(&exported).unwrap());
            assert_eq!(ours.0.lines().zip(theirs.0.lines()).find(|(ours, theirs)| !is_alike(ours, theirs)), None);
            // Debian's Tiled forgets that an image repeats when it reads JSON.
            if fs::read_to_string(from).unwrap().contains("repeatx")
                == fs::read_to_string(to).unwrap().contains("repeatx")
            {
                assert_same_picture(&ours.1, &theirs.1, 0);
            }
            compared += 1;
        }
    }
    assert!(compared > 40);
}

#[test]
#[cfg_attr(not(all(has_samples, target_os = "linux")), ignore = "it needs SAMPLE_FILES and Tiled")]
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
    assert_eq!((exported.frame_count(), exported.animations()), (source.frame_count(), source.animations()));
    for frame in 0..source.frame_count() {
        assert_same_picture(&project.frame(&exported, frame), &project.frame(&source, frame), 0);
    }
    // The packer has stamped its name in red on some frames of each file, which leaves their outlines alone.
    for (other, name) in [(&both, "100px-1,202,0,200-Scythescraper"), (&rotated, "stone_element_50px_1")] {
        let [one, other] = [&trimmed, other].map(|sheet| {
            let frame = project.frame(sheet, sheet.frame_named(name).unwrap());
            Vec::from_iter(frame.rgba().chunks(4).map(|pixel| pixel[3]))
        });
        assert!(one.contains(&255) && one == other, "{name}");
    }
    let libgdx: SpriteSheet = project.load(sample("atlases", "libgdx/libgdx-packed.atlas")).unwrap();
    assert_eq!(libgdx.frame(libgdx.frame_named("0001").unwrap()).unwrap().size(), vec2(120.0, 175.0));
}

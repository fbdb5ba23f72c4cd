//! Public sample files, each against an independent reference. They are not part of the project: these tests look for
//! them in the folder that `SAMPLE_FILES` names, or else in `shared/samples` beside the checkout.

use crate::{support::*, tilemap::assert_drawn_as_tiled_draws};
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// A build for Windows that was made on Linux has no drive in the folder's path, so this adds one.
pub fn sample_folder() -> PathBuf {
    std::path::absolute(env!("SAMPLE_FOLDER")).unwrap()
}

pub fn samples(kind: &str, endings: &[&str]) -> Vec<PathBuf> {
    let mut files = files_in(&sample_folder().join(kind));
    files.retain(|path| path.extension().is_some_and(|ending| endings.iter().any(|wanted| ending == *wanted)));
    assert!(!files.is_empty());
    files
}

/// The stored values, with no gamma applied.
fn by_imagemagick(path: &Path, ours: &Image) -> Image {
    let arguments = [path.to_str().unwrap(), "-auto-orient", "-set", "colorspace", "sRGB", "-depth", "8", "rgba:-"];
    Image::from_rgba(ours.size(), tool(&std::env::temp_dir(), "convert", &arguments)).unwrap()
}

fn image_at(path: &Path) -> Image {
    start(Empty).service::<Content>().load::<Texture>(path).unwrap().to_image().unwrap()
}

#[test]
#[cfg_attr(not(all(has_samples, target_os = "linux")), ignore = "it needs SAMPLE_FILES and ImageMagick")]
fn pngs_match_imagemagick() {
    for path in samples("png", &["png"]) {
        println!("{}", path.display());
        let ours = image_at(&path);
        assert_same_picture(&ours, &by_imagemagick(&path, &ours), 1);
    }
}

#[test]
#[cfg_attr(not(all(has_samples, target_os = "linux")), ignore = "it needs SAMPLE_FILES and ImageMagick")]
fn jpegs_are_upright_and_match_imagemagick() {
    for path in samples("jpeg", &["jpg"]) {
        let ours = image_at(&path);
        assert_eq!(ours.size(), uvec2(1200, 1800));
        let total: usize =
            ours.rgba().iter().zip(by_imagemagick(&path, &ours).rgba()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        assert!(total * 2 < ours.rgba().len(), "{} differs by half a level on average", path.display());
        let bytes = std::fs::read(&path).unwrap();
        assert_mentions(Image::decode(&bytes[..bytes.len() / 2]).unwrap_err(), &["cut short"]);
    }
}

#[test]
#[cfg_attr(not(has_samples), ignore = "the sample files are not there; set SAMPLE_FILES")]
fn aseprite_frames_match_the_exported_pictures() {
    for path in samples("aseprite", &["aseprite"]) {
        let (sheet, stem) = (
            start(Empty).service::<Content>().load::<SpriteSheet>(&path).unwrap(),
            path.file_stem().unwrap().to_str().unwrap(),
        );
        let (whole, mut compared) = (sheet.texture().to_image().unwrap(), 0);
        let names = (0..sheet.frame_count())
            .map(|frame| (frame, format!("{stem}_{:02}.png", frame + 1)))
            .chain([(0, format!("{stem}.png"))]);
        for (frame, picture) in
            names.map(|(frame, name)| (frame, path.with_file_name(name))).filter(|(_, picture)| picture.exists())
        {
            let Rect { x, y, w, h } = sheet.frame(frame).unwrap().source;
            let ours =
                Image::from_fn((w as u32, h as u32), |dx, dy| whole.pixel(x as u32 + dx, y as u32 + dy).unwrap())
                    .unwrap();
            assert_same_picture(&ours, &image_at(&picture), 0);
            compared += 1;
        }
        assert!(compared > 0 || ["slice", "user_data"].contains(&stem));
        if stem == "slice" {
            assert!(sheet.slice("Slice 1", 0).is_some_and(|slice| slice.bounds.w > 0.0));
        }
    }
}

/// tmxrasterizer 1.8 knows no tiles that are part of a picture, so ImageMagick cuts those out for it.
fn cut_out_tiles(tileset: &Path) {
    let (mut lines, mut area) = (Vec::new(), None);
    for line in std::fs::read_to_string(tileset).unwrap().lines() {
        let value = |name: &str| line.split_once(&format!(" {name}=\""))?.1.split('"').next();
        if let (Some(area), Some(picture)) = (area.take(), value("source")) {
            let (area, part): (String, _) = (area, format!("part-{}.png", lines.len()));
            tool(tileset.parent().unwrap(), "convert", &[picture, "-crop", &area, "+repage", &part]);
            lines.push(format!(r#"<image source="{part}"/>"#));
            continue;
        }
        if let (true, [Some(w), Some(h), Some(x), Some(y)]) =
            (line.contains("<tile "), ["width", "height", "x", "y"].map(value))
        {
            area = Some(format!("{w}x{h}+{x}+{y}"));
        }
        lines.push(line.into());
    }
    std::fs::write(tileset, lines.join("\n")).unwrap();
}

#[test]
#[cfg_attr(not(all(has_samples, target_os = "linux")), ignore = "it needs SAMPLE_FILES and Tiled")]
fn maps_match_tmxrasterizer() {
    // Objects that are shapes are drawn by Tiled, but are no part of a game's picture.
    let folder = tempdir().unwrap();
    for path in samples("tiled", &["tmx"]) {
        println!("{}", path.display());
        for beside in files_in(path.parent().unwrap()) {
            std::fs::write(folder.path().join(beside.file_name().unwrap()), std::fs::read(beside).unwrap()).unwrap();
        }
        for tileset in files_in(folder.path()).iter().filter(|file| file.extension().is_some_and(|it| it == "tsx")) {
            cut_out_tiles(tileset);
        }
        // tmxrasterizer reads no templates, so its copy gets the one template's tile written out.
        let text =
            std::fs::read_to_string(&path).unwrap().replace(r#"template="tiled_object_template.tx""#, r#"gid="45""#);
        let hide_shape = |line: &str| {
            if line.contains("gid=") { line.into() } else { line.replace("<object ", "<object visible=\"0\" ") }
        };
        let copy = folder.path().join(path.file_name().unwrap());
        std::fs::write(&copy, Vec::from_iter(text.lines().map(hide_shape)).join("\n")).unwrap();
        assert_drawn_as_tiled_draws(&path, &copy);
    }
}

#[test]
#[cfg_attr(not(all(has_samples, target_os = "linux")), ignore = "it needs SAMPLE_FILES and sox")]
fn sounds_match_sox() {
    for path in samples("audio", &["wav", "flac", "ogg", "mp3"]) {
        println!("{}", path.display());
        let test = start(Empty);
        let (sound, music): (Sound, Music) =
            (test.service::<Content>().load(&path).unwrap(), test.service::<Content>().load(&path).unwrap());
        assert!(sound.duration().abs_diff(music.duration()) < Duration::from_micros(5), "{sound:?} {music:?}");
        let arguments = ["-D", path.to_str().unwrap(), "-c", "2", "-t", "f32", "-L", "-"];
        let theirs: Vec<_> = tool(&std::env::temp_dir(), "sox", &arguments)
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| f32::from_le_bytes(bytes))
            .collect();
        let ours = sound.to_samples().into_flattened();
        // sox keeps an MP3 encoder's delay, which the engine trims so that a loop has no gap.
        let is_mp3 = path.extension().unwrap() == "mp3";
        let matches_at = |delay: usize| {
            ours.iter().zip(&theirs[delay * 2..]).take(400_000).all(|(a, b)| (a.clamp(-1.0, 1.0) - b).abs() < 1e-3)
        };
        assert!((0..if is_mp3 { 3000 } else { 1 }).any(matches_at));
        assert!(ours.len().abs_diff(theirs.len()) <= if is_mp3 { 10_000 } else { 0 });
    }
}

#[test]
#[cfg_attr(not(has_samples), ignore = "the sample files are not there; set SAMPLE_FILES")]
fn a_bitmap_fonts_glyph_is_the_part_of_its_page_that_its_file_names() {
    for path in samples("bitmap-fonts", &["fnt"]) {
        let text = std::fs::read_to_string(&path).unwrap().replace('"', "");
        let line = text.lines().find(|line| line.contains("char id=65 ")).unwrap();
        let [x, y, width, height, left, top] = ["x", "y", "width", "height", "xoffset", "yoffset"].map(|name| {
            line.split(' ').find_map(|word| word.strip_prefix(&format!("{name}="))?.parse::<f32>().ok()).unwrap()
        });
        let font: Font = start(Empty).service::<Content>().load(&path).unwrap();
        let (page, size) = (Texture::new(image_at(&path.with_extension("png"))), font.native_size().unwrap());
        let ours = crate::drawing::picture(move |canvas| _ = canvas.text("A", Vec2::splat(3.0)).font(&font).size(size));
        let cut = crate::drawing::picture(move |canvas| {
            _ = canvas.sprite(&page, vec2(left, top) + 3.0).source(Rect::new(x, y, width, height))
        });
        assert!(count_pixels(&ours, |it| it[0] > 0) > 50);
        assert_same_picture(&ours, &cut, 1);
    }
}

use super::*;

fn image(project: &Project, name: &str) -> Image {
    project.load::<Texture>(name).unwrap().to_image().unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs ImageMagick")]
fn each_format_and_its_variants_give_what_imagemagick_reads() {
    let project = Project::new();
    project.run("convert t.png -alpha set -channel A -fx 'i/31' +channel soft.png");
    let ways = [
        "soft.png -depth 16 -interlace PNG PNG64:a.png",
        "soft.png -colorspace Gray b.png",
        "t.png -colors 7 PNG8:c.png",
        "t.png -colorspace Gray a.jpg",
        "soft.png a.gif",
        "t.png -interlace GIF b.gif",
        "soft.png a.bmp",
        "t.png BMP3:b.bmp",
        "t.png BMP2:c.bmp",
        "t.png -colors 200 -compress RLE BMP3:d.bmp",
        "t.png -monochrome BMP3:e.bmp",
        "t.png -define bmp:subtype=RGB565 f.bmp",
        "soft.png -define webp:lossless=true a.webp",
        "soft.png b.webp",
        "soft.png a.tga",
        "t.png -compress RLE b.tga",
        "t.png -colors 200 -type Palette c.tga",
        "t.png -colorspace Gray d.tga",
    ];
    for way in ways {
        println!("{way}");
        let name = way.rsplit([' ', ':']).next().unwrap();
        let theirs = project.run(&format!("convert {way} && convert {name} -auto-orient -depth 8 rgba:-"));
        assert_same_picture(&image(&project, name), &Image::from_rgba((32, 32), theirs).unwrap(), 2);
        let whole = fs::read(project.path().join(name)).unwrap();
        assert_mentions(Image::decode(&whole[..whole.len() / 2]).unwrap_err(), &["cut short"]);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs ImageMagick")]
fn each_orientation_of_a_jpeg_is_turned_as_imagemagick_turns_it() {
    let project = Project::new();
    let plain = project.run("convert t.png -resize 24x16! -colorspace Gray jpg:-");
    for (orientation, is_little_endian) in (1..=8).flat_map(|it| [(it, false), (it, true)]) {
        let short = |number: u16| if is_little_endian { number.to_le_bytes() } else { number.to_be_bytes() };
        let long = |number: u32| if is_little_endian { number.to_le_bytes() } else { number.to_be_bytes() };
        let entry = |tag, value| [&short(tag)[..], &short(3), &long(1), &short(value), &[0, 0]].concat();
        let mark = if is_little_endian { b"II" } else { b"MM" };
        let exif = [
            &b"Exif\0\0"[..],
            mark,
            &short(42),
            &long(8),
            &short(2),
            &entry(0x106, 1),
            &entry(0x112, orientation),
            &long(0),
        ]
        .concat();
        let file = [&plain[..2], &[0xff, 0xe1, 0, exif.len() as u8 + 2], &exif, &plain[2..]].concat();
        fs::write(project.path().join("turned.jpg"), &file).unwrap();
        let theirs = project.run("convert turned.jpg -auto-orient -depth 8 rgba:-");
        let size = if orientation < 5 { (24, 16) } else { (16, 24) };
        assert_same_picture(&Image::decode(&file).unwrap(), &Image::from_rgba(size, theirs).unwrap(), 2);
    }
}

#[test]
fn qoi_is_read() {
    let qoi = [&b"qoif\0\0\0\x02\0\0\0\x01\x04\0"[..], &[0xff, 1, 2, 3, 4, 0xc0], &[0, 0, 0, 0, 0, 0, 0, 1]].concat();
    assert_eq!(Image::decode(&qoi).unwrap().rgba(), [1, 2, 3, 4, 1, 2, 3, 4]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs ImageMagick")]
fn a_format_that_is_not_read_is_named() {
    assert_mentions(
        Image::decode(&Project::new().run("convert t.png tiff:-")).unwrap_err(),
        &["TIFF", "export it as a PNG"],
    );
}

#[test]
fn a_size_past_the_limit_is_refused_before_any_pixel_is_made() {
    let tga = [&[0, 0, 10][..], &[0; 9], &[255, 255, 255, 255, 32, 0], &[0; 20]].concat();
    let gif = [&b"GIF89a\xff\xff\xff\xff\x80\0\0"[..], &[0; 6], b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;"].concat();
    for bytes in [tga, gif, b"qoif\0\0\x50\0\0\0\0\x01\x04\0".into()] {
        assert_mentions(Image::decode(&bytes).unwrap_err(), &["each side must be 1 to 16384"]);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs ImageMagick")]
fn a_jpeg_coded_as_rgb_or_padded_between_its_markers_is_whole() {
    let project = Project::new();
    let original = image(&project, "t.png");
    for options in ["", "-rgb", "-rgb -progressive", "-restart 1"] {
        println!("{options}");
        let bytes = project.run(&format!("convert t.png ppm:- | cjpeg -quality 100 -sample 1x1 {options}"));
        let table = bytes.windows(2).position(|marker| marker == [0xff, 0xdb]).unwrap();
        for padding in [&[][..], &[0xff; 3], &[0; 2]] {
            let (start, end) = bytes.split_at(table);
            let padded = [start, padding, &end[..end.len() - 2], padding, &[0xff, 0xd9]].concat();
            assert_same_picture(&Image::decode(&padded).unwrap(), &original, 4);
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs ImageMagick")]
fn an_animation_is_a_sheet_of_whole_frames_with_their_delays() {
    let mut project = Project::new();
    project.run("convert -size 8x8 xc:red a.png && convert a.png -fill blue -draw 'point 5,5' b.png");
    project.run("convert -delay 25 a.png -delay 0 b.png -layers optimize a.gif");
    project.run("img2webp -lossless -d 250 a.png -d 100 b.png -o a.webp");
    for name in ["a.gif", "a.webp"] {
        let sheet: SpriteSheet = project.load(name).unwrap();
        assert_eq!(
            [0, 1, 2].map(|frame| sheet.frame(frame).map(|it| it.duration)),
            [Some(ms(250)), Some(ms(100)), None]
        );
        assert_same_picture(&project.frame(&sheet, 1), &image(&project, "b.png"), 1);
        assert_same_picture(&image(&project, name), &image(&project, "a.png"), 1);
    }
}

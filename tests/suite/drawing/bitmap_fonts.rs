use super::*;
use std::fs;

const TEXT: &str = "info face=\"Two words\" size=-4
common lineHeight=6 base=5 pages=1 packed=0
page id=0 file=\"a page.png\"
char id=65 x=0 y=0 width=4 height=4 xoffset=1 yoffset=1 xadvance=6 page=0 chnl=15
char id=233 x=4 y=0 width=4 height=4 xoffset=0 yoffset=2 xadvance=4 page=0 chnl=15
kerning first=65 second=233 amount=-1
";

fn as_xml() -> String {
    let quoted = |line: &str| {
        line.replace("=\"", "=").replace('"', "").replace("Two words", "Two").replace("a page", "a&#32;page")
    };
    let tag = |line: &str| {
        quoted(line)
            .split(' ')
            .map(|word| word.split_once('=').map_or(word.into(), |(name, value)| format!("{name}=\"{value}\"")))
            .collect::<Vec<_>>()
            .join(" ")
    };
    format!(
        "<?xml version=\"1.0\"?>\n<font>\n{}</font>",
        TEXT.lines().map(|line| format!("<{}/>\n", tag(line))).collect::<String>()
    )
}

fn as_binary() -> Vec<u8> {
    let shorts = |numbers: &[i16]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    let blocks = [
        [shorts(&[-4, 0, 100, 1, 0, 0, 0]), b"Two\0".to_vec()].concat(),
        [shorts(&[6, 5, 8, 8, 1]), vec![0; 5]].concat(),
        b"a page.png\0".to_vec(),
        shorts(&[65, 0, 0, 0, 4, 4, 1, 1, 6, 15 << 8, 233, 0, 4, 0, 4, 4, 0, 2, 4, 15 << 8]),
        shorts(&[65, 0, 233, 0, -1]),
    ];
    let framed = (1..)
        .zip(blocks)
        .flat_map(|(kind, block)| [vec![kind], (block.len() as u32).to_le_bytes().to_vec(), block].concat());
    b"BMF\x03".iter().copied().chain(framed).collect()
}

fn page() -> Image {
    Image::from_fn((8, 8), |x, y| if y > 3 { Color::TRANSPARENT } else { [Color::WHITE, Color::RED][x as usize / 4] })
        .unwrap()
}

fn load(bytes: impl AsRef<[u8]>) -> engine::Result<Font> {
    let folder = tempdir().unwrap();
    page().save_png(folder.path().join("a page.png")).unwrap();
    fs::write(folder.path().join("font.FNT"), bytes).unwrap();
    with_assets(folder.path()).service::<Content>().load("font.FNT")
}

#[test]
fn each_form_of_a_bmfont_is_drawn_pixel_for_pixel() {
    let expected = picture(|canvas| {
        canvas.rect(Rect::new(13.0, 13.0, 12.0, 12.0), Color::WHITE);
        canvas.rect(Rect::new(25.0, 16.0, 12.0, 12.0), Color::RED);
    });
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    for bytes in [TEXT.into(), windows.into_bytes(), as_xml().into_bytes(), as_binary()] {
        let font = load(bytes).unwrap();
        assert_eq!((font.native_size(), font.measure("Aé", 4.0)), (Some(4.0), vec2(9.0, 6.0)));
        assert_eq!(picture(move |canvas| _ = canvas.text("Aé", Vec2::splat(10.3)).font(&font).size(12.0)), expected);
    }
}

#[test]
fn an_entry_can_have_very_many_attributes() {
    let many = String::from_iter((0..100_000).map(|number| format!("a{number}=\"1\" ")));
    for text in [TEXT.into(), as_xml()] {
        let font = load(text.replace("lineHeight", &format!("{many}lineHeight"))).unwrap();
        assert_eq!(font.measure("Aé", 4.0), vec2(9.0, 6.0));
    }
}

#[test]
fn a_broken_bmfont_is_explained_and_none_panics() {
    let cases = [
        (TEXT.replace("x=4", "x=four"), "line 5: `x` is `four`"),
        (TEXT.replace("x=4", "x=6"), "character 233 lies outside a page.png"),
        (TEXT.replace("a page", "gone"), "gone.png"),
        (TEXT.replace("page=0 chnl", "page=3 chnl"), "page 3"),
        ("Not a font".into(), "not a whole BMFont file"),
    ];
    cases.iter().for_each(|(text, part)| assert_mentions(load(text).unwrap_err(), &["font.FNT", part]));
    let random = Random::with_seed(1);
    for round in 0..3000 {
        let mut bytes = [TEXT.into(), as_xml().into_bytes(), as_binary()][round % 3].clone();
        let (place, length) = (random.range(0..bytes.len()), bytes.len());
        bytes[place] = random.range(0..=255);
        bytes.truncate(random.range(0..4 * length));
        assert!(Font::from_bmfont(&bytes, |_| Ok(page())).ok().is_none_or(|font| font.measure("Aé", 9.0).is_finite()));
    }
}

#[test]
fn a_grid_has_equal_or_fitted_widths_and_falls_back_for_what_it_lacks() {
    // Black on white, with no transparency: a bar that is one pixel wide, and one of three.
    let image =
        Image::from_fn((16, 8), |x, y| if y < 6 && [2, 9, 10, 11].contains(&x) { Color::BLACK } else { Color::WHITE })
            .unwrap();
    let (equal, fitted) = (
        Font::from_grid(&image, (8, 8), "ab").unwrap(),
        Font::from_proportional_grid(&image, (8, 8), "ab", 1).unwrap(),
    );
    assert_eq!(
        [&equal, &fitted].map(|font| (font.measure("a b", 8.0).x, font.ascent(8.0))),
        [(24.0, 6.0), (10.0, 6.0)]
    );
    assert_eq!(equal.measure("z", 8.0).x, Font::default().measure("z", 8.0).x);
    let drawn = picture(move |canvas| {
        _ = canvas.text("ab", Vec2::splat(4.0)).font(&fitted).size(16.0).outline(2.0, Color::RED)
    });
    assert_eq!([WHITE, RED].map(|color| count_pixels(&drawn, |it| it == color)), [4 * 24, 14 * 16 - 4 * 24]);
    assert_mentions(Font::from_grid(&image, (8, 8), "abc").unwrap_err(), &["2 cells", "3 characters"]);
}

#[test]
fn the_picture_of_a_skins_font_is_found_in_the_atlas_beside_it() {
    let drawn = |font: Font| picture(move |canvas| _ = canvas.text("Aé", vec2(4.0, 4.0)).font(&font).size(12.0));
    let expected = drawn(load(TEXT).unwrap());
    // The upper half of the page, turned anticlockwise.
    let packed = Image::from_fn((8, 12), |x, y| match (x, y) {
        (2..6, 3..11) => page().pixel(10 - y, x - 2).unwrap(),
        _ => Color::GREEN,
    });
    let folder = tempdir().unwrap();
    packed.unwrap().save_png(folder.path().join("skin.png")).unwrap();
    fs::write(folder.path().join("small.fnt"), TEXT).unwrap();
    let load_with = |region: &str| {
        let atlas = format!("skin.png\n{region}\nbounds: 2, 3, 8, 4\noffsets: 0, 4, 8, 8\nrotate: true");
        fs::write(folder.path().join("skin.atlas"), atlas).unwrap();
        with_assets(folder.path()).service::<Content>().load::<Font>("small.fnt")
    };
    for region in ["small", "fonts/a page"] {
        assert_same_picture(&drawn(load_with(region).unwrap()), &expected, 0);
    }
    fs::write(folder.path().join("a page.fnt"), TEXT).unwrap();
    assert_mentions(load_with("button").unwrap_err(), &["small.fnt", "a page.png: there is no such file; put it at"]);
}

#[test]
fn a_bmfont_may_number_its_characters_by_a_code_page_but_must_be_valid_text() {
    let russian = TEXT.replace("size=-4", "Size=-4 charset=\"RUSSIAN\" unicode=0").replace("lineHeight", "lineheight");
    assert_eq!(load(russian.replace("first=65", "first=233")).unwrap().measure("йй", 4.0), vec2(7.0, 6.0));
    let latin = [b"info face=\"Caf\xe9\"\n", TEXT.as_bytes()].concat();
    assert_mentions(load(latin).unwrap_err(), &["font.FNT", "line 1 is not valid UTF-8"]);
}

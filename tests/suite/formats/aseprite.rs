//! Files that are put together here by the format's description, a chunk at a time.

use super::*;

const VISIBLE: u16 = 1;
const COMPOSES_GROUPS: u32 = 2;

fn words<const N: usize>(words: [u16; N]) -> Vec<u8> {
    words.map(u16::to_le_bytes).concat()
}

fn with_length(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes(), &body[..]].concat()
}

fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    with_length(&[&kind.to_le_bytes(), &parts.concat()])
}

fn file(side: u16, depth: u16, flags: u32, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut header =
        [&words([0xa5e0, frames.len() as u16, side, side, depth])[..], &(flags | 1).to_le_bytes(), &words([70])]
            .concat();
    header.resize(124, 0);
    // Its pixels are twice as wide as high.
    header[30..32].copy_from_slice(&[2, 1]);
    let frames =
        frames.iter().map(|chunks| with_length(&[&words([0xf1fa, chunks.len() as u16, 0, 0, 0, 0]), &chunks.concat()]));
    with_length(&[&header, &Vec::from_iter(frames.flatten())])
}

/// The kinds are 0 for a picture, 1 for a group and 2 for a tilemap.
fn layer(flags: u16, kind: u16, depth: u16, blend: u16, opacity: u8) -> Vec<u8> {
    chunk(0x2004, &[&words([flags, kind, depth, 0, 0, blend]), &[opacity], &[0; 9]])
}

fn plain_layer() -> Vec<u8> {
    layer(VISIBLE, 0, 0, 0, 255)
}

fn cel_of(layer: u16, kind: u16, z_index: i16, content: &[&[u8]]) -> Vec<u8> {
    chunk(0x2005, &[&words([layer, 0, 0]), &[255], &words([kind, z_index as u16]), &[0; 5], &content.concat()])
}

fn cel(layer: u16, pixel: &[u8]) -> Vec<u8> {
    cel_of(layer, 0, 0, &[&words([1, 1]), pixel])
}

/// In one block that is not compressed.
fn zlib(bytes: &[u8]) -> Vec<u8> {
    let (low, high) =
        bytes.iter().fold((1, 0), |(low, high), &byte| (low + u32::from(byte), high + low + u32::from(byte)));
    let sum = ((high % 65_521) << 16) | (low % 65_521);
    [&[0x78, 1, 1][..], &words([bytes.len() as u16, !(bytes.len() as u16)]), bytes, &sum.to_be_bytes()].concat()
}

pub fn one_pixel(color: [u8; 4]) -> Vec<u8> {
    file(1, 32, 0, &[&[plain_layer(), cel(0, &color)]])
}

fn flattened(flags: u32, chunks: &[Vec<u8>]) -> [u8; 4] {
    pixel(&Image::decode(&file(1, 32, flags, &[chunks])).unwrap(), 0, 0)
}

#[test]
fn a_z_index_moves_a_cel_and_reference_layers_and_hidden_groups_do_not_show() {
    let raised = |z_index| cel_of(0, 0, z_index, &[&words([1, 1]), &RED]);
    assert_eq!(
        [0, 1].map(|z_index| flattened(0, &[plain_layer(), plain_layer(), raised(z_index), cel(1, &BLUE)])),
        [BLUE, RED]
    );
    assert_eq!(flattened(0, &[plain_layer(), layer(VISIBLE | 64, 0, 0, 0, 255), cel(0, &RED), cel(1, &BLUE)]), RED);
    let hidden = [plain_layer(), layer(0, 1, 0, 0, 255), layer(VISIBLE, 1, 1, 0, 255), layer(VISIBLE, 0, 2, 0, 255)];
    assert_eq!(flattened(0, &[&hidden[..], &[cel(0, &RED), cel(3, &BLUE)]].concat()), RED);
}

#[test]
fn a_group_is_blended_as_a_whole_only_if_the_header_says_so() {
    let inner = layer(VISIBLE, 0, 1, 0, 255);
    let chunks = [layer(VISIBLE, 1, 0, 0, 128), inner.clone(), inner, cel(1, &BLUE), cel(2, &RED)];
    assert_eq!([0, COMPOSES_GROUPS].map(|flags| flattened(flags, &chunks)), [RED, [255, 0, 0, 128]]);
}

#[test]
fn each_blend_mode_gives_what_its_formula_does() {
    let (under, over) = ([200, 100, 50, 255], [60, 180, 120, 255]);
    let expected: [[u8; 3]; 19] = [
        [60, 180, 120],
        [47, 71, 24],
        [213, 209, 146],
        [171, 141, 47],
        [60, 100, 50],
        [200, 180, 120],
        [255, 255, 94],
        [21, 35, 0],
        [94, 164, 47],
        [177, 125, 48],
        [140, 80, 70],
        [166, 138, 122],
        [27, 177, 102],
        [184, 104, 64],
        [47, 167, 107],
        [212, 112, 62],
        [255, 255, 170],
        [140, 0, 0],
        [255, 142, 106],
    ];
    for (mode, [red, green, blue]) in (0..).zip(expected) {
        println!("mode {mode}");
        let blended = flattened(0, &[plain_layer(), layer(VISIBLE, 0, 0, mode, 255), cel(0, &under), cel(1, &over)]);
        assert_near(blended, [red, green, blue, 255]);
    }
}

#[test]
fn indexed_pixels_follow_each_frames_palette_and_a_background_has_no_transparent_one() {
    let old = chunk(0x0011, &[&words([1]), &[0, 2, 0, 63, 0, 63, 0, 0]]);
    let new =
        chunk(0x2019, &[&[300_u32, 1, 299, 0, 0].map(u32::to_le_bytes).concat(), &[0, 0, 0, 0, 255, 255].repeat(299)]);
    let first = [old, layer(VISIBLE | 8, 0, 0, 0, 255), plain_layer(), cel(0, &[0]), cel(1, &[1])];
    let bytes = file(1, 8, 0, &[&first, &[new, cel_of(1, 1, 0, &[&words([0])])], &[cel(0, &[0])], &[cel(1, &[0])]]);
    let mut project = Project::new();
    let sheet: SpriteSheet = project.open("indexed.ase", bytes).unwrap();
    assert_eq!([0, 1, 2, 3].map(|frame| pixel(&project.frame(&sheet, frame), 0, 0)), [RED, BLUE, GREEN, [0; 4]]);
    assert_eq!(sheet.frame(0).unwrap().duration, ms(70));
}

#[test]
fn tilemaps_flip_and_link_and_chunks_that_change_no_pixel_are_passed_over() {
    let tiles = zlib(&[[0; 4], [0; 4], [0; 4], [0; 4], RED, GREEN, BLUE, WHITE].concat());
    let head = [0_u32, 2 | 4, 2].map(u32::to_le_bytes).concat();
    let tileset = chunk(0x2023, &[&head, &words([2, 2, 1]), &[0; 16], &(tiles.len() as u32).to_le_bytes(), &tiles]);
    let (user_data, profile) = (chunk(0x2020, &[&[0; 4]]), chunk(0x2007, &[&words([2, 1]), &[7; 20]]));
    let masks = [0x1fff_ffff_u32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
    let tilemap = |tile: u32| cel_of(0, 3, 0, &[&words([1, 1, 32]), &masks, &[0; 10], &zlib(&tile.to_le_bytes())]);
    let first = [
        profile,
        tileset,
        user_data.clone(),
        user_data.clone(),
        user_data,
        layer(VISIBLE, 2, 0, 0, 255),
        tilemap(1 | 1 << 31),
    ];
    let bytes =
        file(2, 32, 0, &[&first, &[cel_of(0, 1, 0, &[&words([0])])], &[tilemap(1 | 1 << 29)], &[tilemap(1 | 1 << 30)]]);
    let mut project = Project::new();
    let sheet: SpriteSheet = project.open("tiles.aseprite", bytes).unwrap();
    assert_eq!([0, 1, 2, 3].map(|frame| pixel(&project.frame(&sheet, frame), 1, 0)), [RED, RED, BLUE, WHITE]);
}

#[test]
fn a_file_that_is_cut_short_or_claims_too_much_is_refused() {
    let whole = one_pixel(RED);
    for length in 6..whole.len() {
        assert_mentions(Image::decode(&whole[..length]).unwrap_err(), &["cut short"]);
    }
    let vast = cel_of(0, 2, 0, &[&words([65_535, 65_535]), &zlib(&[0])]);
    assert_mentions(Image::decode(&file(1, 32, 0, &[&[plain_layer(), vast]])).unwrap_err(), &["past the limit"]);
    assert_mentions(
        Project::new().open::<SpriteSheet>("a.ase", file(16_000, 32, 0, &[&[], &[]])).unwrap_err(),
        &["with 2 frames", "16384"],
    );
}

#[test]
fn a_z_index_counts_within_a_composed_group_and_leaves_the_background_behind() {
    let moved = |layer, z_index, color: &[u8]| cel_of(layer, 0, z_index, &[&words([1, 1]), color]);
    let background = layer(VISIBLE | 8, 0, 0, 0, 255);
    assert_eq!(flattened(0, &[background, plain_layer(), moved(0, 5, &RED), moved(1, -5, &BLUE)]), BLUE);
    let inner = layer(VISIBLE, 0, 1, 0, 255);
    let chunks = [layer(VISIBLE, 1, 0, 0, 255), inner.clone(), inner, plain_layer(), cel(1, &RED), moved(3, -1, &BLUE)];
    assert_eq!([0, COMPOSES_GROUPS].map(|flags| flattened(flags, &chunks)), [BLUE, RED]);
}

#[test]
fn a_slice_can_lack_a_centre_or_be_hidden_in_some_frames_and_a_tag_can_lie_past_the_end() {
    let numbers = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    let keys = [[0, 1, 1, 4, 4, 1, 1, 2, 2], [1, 1, 1, 4, 4, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0, 0, 0, 0]];
    let slice = [numbers(&[3, 1, 0]), words([3]), b"hit".into(), numbers(keys.as_flattened())].concat();
    let tags = chunk(0x2018, &[&words([1, 0, 0, 0, 0, 7, 9]), &[0; 13], &words([1]), b"a"]);
    let project = Project::new();
    for (name, slices) in
        [("new.ase", chunk(0x2022, &[&slice])), ("beta.ase", chunk(0x2021, &[&numbers(&[1, 0, 0]), &slice]))]
    {
        let sheet: SpriteSheet = project.open(name, file(8, 32, 0, &[&[slices, tags.clone()], &[], &[]])).unwrap();
        let centers = [0, 1, 2].map(|frame| sheet.slice("hit", frame).map(|slice| slice.center));
        assert_eq!(centers, [Some(Some(Rect::new(1.0, 1.0, 2.0, 2.0))), Some(None), None]);
        assert_eq!(sheet.animations(), []);
    }
}

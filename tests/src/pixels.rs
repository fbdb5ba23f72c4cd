use engine::prelude::*;

/// The bytes of one pixel.
#[track_caller]
pub fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.pixel(x, y).expect("the pixel is outside the image").to_rgba8()
}

/// How many pixels `matches` holds for.
pub fn count_pixels(image: &Image, matches: impl Fn([u8; 4]) -> bool) -> usize {
    image.rgba().as_chunks().0.iter().filter(|&&pixel| matches(pixel)).count()
}

/// Panics unless every byte differs by `tolerance` at most. The colour of a clear pixel does not count.
#[track_caller]
pub fn assert_same_picture(actual: &Image, expected: &Image, tolerance: u8) {
    assert_eq!(actual.size(), expected.size());
    let pairs = actual.rgba().as_chunks::<4>().0.iter().zip(expected.rgba().as_chunks::<4>().0);
    for (index, (a, b)) in (0..).zip(pairs).filter(|(_, (a, b))| a[3] != 0 || b[3] != 0) {
        let (x, y) = (index % actual.width(), index / actual.width());
        assert!(a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= tolerance), "at ({x}, {y}): {a:?}, not {b:?}");
    }
}

use super::*;

fn wide(draw: impl FnMut(&mut Canvas) + 'static) -> Image {
    sketch(Options::new().size((240, 120)), draw).step().screenshot()
}

fn written(text: &'static str) -> Image {
    wide(move |canvas| _ = canvas.text(text, vec2(10.0, 10.0)).size(32.0).align(Align::Left))
}

#[test]
fn text_fills_the_box_that_it_measures_from_its_top_left() {
    let size = Font::default().measure("Hgy 17", 32.0);
    let (drawn, promised) = (ink(&written("Hgy 17")), Rect::from_top_left(vec2(10.0, 10.0), size));
    assert!(
        promised.grown(1.0).union(drawn) == promised.grown(1.0) && drawn.w > size.x - 8.0 && drawn.h > 28.0,
        "{drawn:?}"
    );
    assert_eq!(Font::default().measure("a\r\nb\n", 10.0).y, 3.0 * Font::default().line_height(10.0));
}

#[test]
fn kerning_ligatures_and_combining_marks_apply() {
    let width = |text| Font::default().measure(text, 100.0).x;
    assert!(width("AV") < width("A") + width("V") - 3.0);
    assert_same_picture(&written("fi"), &written("\u{fb01}"), 0);
    assert_same_picture(&written("e\u{301}"), &written("é"), 0);
}

#[test]
fn arabic_is_joined_and_runs_from_right_to_left() {
    // The same letters as presentation forms, forced to run from the left in the order in which they appear.
    assert_same_picture(
        &written("بيت كبير"),
        &written("\u{202d}\u{feae}\u{fef4}\u{fe92}\u{fedb} \u{fe96}\u{fef4}\u{fe91}"),
        0,
    );
    assert_same_picture(&written("a אב 12 גד b"), &written("\u{202d}a דג 12 בא b"), 0);
}

#[test]
fn wrapping_breaks_at_spaces_and_inside_a_word_that_is_too_long() {
    let font = Font::default();
    let lines =
        |text, fits| (font.measure_wrapped(text, 20.0, font.measure(fits, 20.0).x).y / font.line_height(20.0)).round();
    assert_eq!(
        [lines("one two three", "one two three"), lines("one two three", "one two"), lines("xxxxxxx", "xxx")],
        [1.0, 2.0, 3.0]
    );
    assert_eq!(lines("abc", ""), 3.0);
}

#[test]
fn lines_are_aligned_in_their_box_and_the_box_is_anchored() {
    let middle_of =
        |align| ink(&wide(move |canvas| _ = canvas.text("HH", vec2(20.0, 0.0)).wrap(200.0).align(align))).center().x;
    let [left, center, right] = [Align::Start, Align::Center, Align::Right].map(middle_of);
    assert!(left < 40.0 && (center - 120.0).abs() <= 1.0 && right > 200.0);
    assert!(ink(&wide(|canvas| _ = canvas.text("שלום", vec2(20.0, 0.0)).wrap(200.0))).x > 160.0);
    assert!(
        ink(&wide(|canvas| _ = canvas.text("H", vec2(120.0, 60.0)).centered()))
            .center()
            .abs_diff_eq(vec2(120.0, 60.0), 1.0)
    );
}

#[test]
fn text_under_zoom_or_hidpi_is_as_crisp_as_text_of_that_size() {
    let small = |canvas: &mut Canvas| _ = canvas.text("Crisp", vec2(2.5, 2.5)).size(8.0);
    let zoomed = wide(move |canvas| {
        canvas.scale(4.0);
        small(canvas);
    });
    assert_same_picture(&zoomed, &written("Crisp"), 0);
    assert_same_picture(
        &sketch(Options::new(), small).resize((240, 120), 4.0).step().screenshot(),
        &written("Crisp"),
        0,
    );
}

#[test]
fn turned_text_keeps_its_ink() {
    let turned = wide(|canvas| {
        canvas.rotate(0.3);
        canvas.text("Turn", vec2(40.0, 0.0)).size(32.0);
    });
    assert!((coverage(&turned) / coverage(&written("Turn")) - 1.0).abs() < 0.02);
}

#[test]
fn a_new_size_every_frame_gives_the_right_glyphs_in_bounded_memory() {
    let mut size = 100.0;
    let mut test = sketch(Options::new().size((240, 120)), move |canvas| {
        size += 0.5;
        canvas.text("Right", vec2(10.0, 10.0)).size(32.0);
        canvas.text("MW", vec2(0.0, 125.0)).size(size);
    });
    let (first, expected) = (test.step().service::<Graphics>().stats().texture_bytes, written("Right"));
    for _ in 0..30 {
        assert_same_picture(&test.steps(10).screenshot(), &expected, 0);
    }
    assert_eq!(test.service::<Graphics>().stats().texture_bytes, first);
}

#[test]
fn a_font_file_is_used_and_what_is_no_font_is_an_error() {
    let bytes = dejavu::sans_mono::regular().to_vec();
    let font = Font::decode(bytes.clone()).unwrap();
    assert_eq!(font.measure("iii", 20.0), font.measure("WWW", 20.0));
    assert!(ink(&wide(move |canvas| _ = canvas.text("iiii", Vec2::ZERO).font(&font))).w > 40.0);
    assert_mentions(Font::decode(*b"not a font").unwrap_err(), &["use a .ttf or .otf"]);
    assert!(Font::decode(&bytes[..bytes.len() / 2]).is_err());
}

fn font_at(path: &str) -> Font {
    Font::decode(std::fs::read(format!("/usr/share/fonts/{path}")).expect("tests/run installs it")).unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's fonts")]
fn mixed_chinese_and_english_wraps_between_ideographs_but_not_before_a_full_stop() {
    let font = Font::default().with_fallback(&font_at("truetype/wqy/wqy-microhei.ttc"));
    let [wrapped, broken] = ["Rust游戏引擎很好用的。ok", "Rust游戏\n引擎很好用\n的。ok"].map(|text| {
        let font = font.clone();
        wide(move |canvas| {
            _ = canvas.text(text, Vec2::ZERO).font(&font).size(20.0).wrap(if text.contains('\n') {
                240.0
            } else {
                101.0
            })
        })
    });
    assert_same_picture(&wrapped, &broken, 0);
    assert_eq!(font.measure("游戏", 20.0).x, 40.0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's fonts")]
fn an_otf_font_draws_its_own_letters_and_takes_joined_arabic_from_its_fallback() {
    let font = font_at("opentype/urw-base35/NimbusMonoPS-Regular.otf");
    assert!((font.measure("iii", 10.0).x - 18.0).abs() < 0.01);
    let baseline_shift = Font::default().ascent(32.0) - font.ascent(32.0);
    let [latin, arabic] = ["iiii", "بيت"].map(|text| {
        let font = font.clone();
        wide(move |canvas| _ = canvas.text(text, vec2(10.0, 10.0 + baseline_shift)).font(&font).size(32.0))
    });
    assert!(ink(&latin).w > 65.0);
    assert_same_picture(&arabic, &written("بيت"), 0);
}

/// Forgetting a glyph that is in use would end a batch, or rasterise it again, which allocates.
#[test]
fn no_glyph_that_a_frame_uses_is_forgotten() {
    let mut test = sketch(Options::new().size((1024, 256)), |canvas| {
        (20..160).for_each(|size| _ = canvas.text("WQMB@&%GHD", Vec2::ZERO).size(size as f32));
    });
    test.steps(5);
    let before = test.service::<Graphics>().stats();
    assert_eq!(allocation_counter::measure(|| _ = test.steps(3)).count_total, 0);
    assert_eq!((test.service::<Graphics>().stats(), before.quads), (before, 1400));
}

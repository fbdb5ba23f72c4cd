use super::*;
use engine::sheets::{LayerSprite, SpriteLayer};

/// The frame that both files have, of 6 x 10 pixels at (3, 1) in 16 x 14. `stored` gives each pixel's place in the region.
fn untrimmed(stored: fn(u32, u32) -> (u32, u32)) -> Image {
    let pixel = |x: u32, y: u32| match (x.wrapping_sub(3), y.wrapping_sub(1)) {
        (x @ 0..6, y @ 0..10) => texel(2 + stored(x, y).0, 4 + stored(x, y).1),
        _ => [0; 4],
    };
    Image::from_rgba((16, 14), Vec::from_iter((0..16 * 14).flat_map(|at| pixel(at % 16, at / 16)))).unwrap()
}

#[test]
fn a_trimmed_and_rotated_frame_takes_a_sprites_options_as_the_whole_picture_would() {
    let mut project = Project::new();
    let (sheet, whole) =
        (project.load::<SpriteSheet>("sheet.json").unwrap(), Texture::new(untrimmed(|x, y| (9 - y, x))));
    let options: [fn(engine::graphics::DrawSprite); 5] = [
        |_| (),
        |sprite| _ = sprite.centered().flip_x(true),
        |sprite| _ = sprite.origin(vec2(2.0, 5.0)).flip_y(true).scale(2.0),
        |sprite| _ = sprite.size(vec2(32.0, 28.0)).anchor(Vec2::ONE),
        |sprite| _ = sprite.rotation(std::f32::consts::FRAC_PI_2),
    ];
    for apply in options {
        let area = Rect::new(-32.0, -32.0, 64.0, 64.0);
        let expected = project.paint(area, |canvas, _| apply(canvas.sprite(&whole, Vec2::ZERO)));
        assert_same_picture(&project.paint(area, |canvas, _| apply(sheet.draw(canvas, 0, Vec2::ZERO))), &expected, 0);
    }
}

#[test]
fn json_keeps_its_order_and_has_names_pivots_tags_and_slices() {
    let mut project = Project::new();
    let sheet: SpriteSheet = project.load("sheet.json").unwrap();
    assert_eq!(["zebra.png", "ant"].map(|name| sheet.frame_named(name).unwrap()), [0, 1]);
    assert_eq!(sheet.frame_names(), ["ant.png", "zebra.png"]);
    assert_mentions(sheet.frame_named("an").unwrap_err(), &["\"an\"", "ant.png"]);
    let standing = project.paint(Rect::new(-4.0, -8.0, 8.0, 8.0), |canvas, _| _ = sheet.draw(canvas, 1, Vec2::ZERO));
    assert_eq!(
        (pixel(&standing, 0, 0), sheet.slice("feet", 1).unwrap().bounds),
        (texel(16, 16), Rect::new(1.0, 2.0, 3.0, 4.0))
    );
    let steps = Vec::from_iter(sheet.animations().into_iter().map(|it| (it.name, it.frames, it.looped)));
    let (zebra, ant) = ((0, ms(50)), (1, ms(100)));
    assert_eq!(
        steps,
        [("bounce".into(), vec![ant, zebra, ant, zebra], false), ("both".into(), vec![ant, zebra], true)]
    );
}

#[test]
fn libgdx_turns_the_other_way_and_has_pages_indices_and_splits() {
    let mut project = Project::new();
    for (number, bytes) in ways_to_save(&project.text("sheet.atlas")).into_iter().enumerate() {
        let sheet: SpriteSheet = project.open(&format!("{number}.atlas"), bytes).unwrap();
        assert_eq!(project.frame(&sheet, 0), untrimmed(|x, y| (y, 5 - x)));
        assert_eq!(["run_2", "run", "panel"].map(|name| sheet.frame_named(name).unwrap()), [0, 1, 2]);
        assert_eq!(sheet.animations()[0].frames, [(1, ms(100)), (0, ms(100))]);
        assert_eq!((sheet.frame(2).unwrap().page, pixel(&project.frame(&sheet, 2), 11, 3)), (1, texel(11, 3)));
        assert_eq!(sheet.slice("panel", 2).unwrap().center, Some(Rect::new(1.0, 3.0, 9.0, 5.0)));
    }
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only debug builds watch files")]
fn an_atlas_can_gain_pages_while_the_game_runs() {
    let mut project = Project::new();
    let page = |name: &str| {
        format!(
            r#"{{ "image": "t.png", "frames": [{{ "filename": "{name}", "frame": {{ "x": 5, "y": 6, "w": 1, "h": 1 }} }}] }}"#
        )
    };
    let sheet: SpriteSheet = project.open("many.json", format!(r#"{{ "textures": [{}] }}"#, page("a"))).unwrap();
    project.write(
        "many.json",
        format!(
            r#"{{ "textures": [{}, {}], "meta": {{ "related_multi_packs": ["sheet.json"] }} }}"#,
            page("a"),
            page("b")
        ),
    );
    project.wait_for(|_| sheet.frame_count() == 4);
    let frames = ["b", "ant"].map(|name| pixel(&project.frame(&sheet, sheet.frame_named(name).unwrap()), 0, 0));
    assert_eq!((frames, sheet.page(2).is_some()), ([texel(5, 6), texel(16, 16)], true));
}

#[test]
fn a_fault_in_an_atlas_is_named() {
    let project = Project::new();
    let (json, atlas) = (project.text("sheet.json"), project.text("sheet.atlas"));
    for (name, text, cause) in [
        ("a.json", json.replace("\"w\": 8", "\"w\": 80"), "\"ant.png\" lies outside t.png, which is 32 x 32"),
        ("b.json", json.replace("\"w\": 8, ", ""), "line 4: missing field `w`"),
        ("c.json", json.replace("\"t.png", "\"gone.png"), "gone.png: there is no such file"),
        ("d.json", project.text("old.json"), "it has no `frames`"),
        ("e.atlas", atlas.replace("2, 4", "2.5, 4"), "line 7: `xy` is 2.5, 4"),
        ("f.atlas", "t.png\n\n".repeat(300), "limit of 256 pages"),
    ] {
        assert_mentions(project.open::<SpriteSheet>(name, text).unwrap_err(), &[name, cause]);
    }
    assert_mentions(project.load::<SpriteSheet>("t.png").unwrap_err(), &["from_grid"]);
}

#[test]
fn a_scaled_atlas_is_drawn_at_its_size_in_pixels_by_sheets_and_layers() {
    let mut project = Project::new();
    let text = project.text("sheet.json").replace("\"image\"", "\"scale\": \"2\", \"image\"");
    let scaled: SpriteSheet = project.open("scaled.json", text).unwrap();
    let plain: SpriteSheet = project.load("sheet.json").unwrap();
    assert_eq!(scaled.frame(0).unwrap().size(), vec2(8.0, 7.0));
    assert_eq!(scaled.slice("feet", 0).unwrap().bounds, Rect::new(0.5, 1.0, 1.5, 2.0));
    let area = Rect::new(-16.0, -16.0, 32.0, 32.0);
    for frame in 0..2 {
        let expected = project.paint(area, |canvas, _| _ = plain.draw(canvas, frame, Vec2::ZERO));
        let doubled = project.paint(area, |canvas, _| _ = scaled.draw(canvas, frame, Vec2::ZERO).scale(2.0));
        assert_same_picture(&doubled, &expected, 0);
        let size = plain.frame(frame).unwrap().size();
        let stretched = project.paint(area, |canvas, _| _ = scaled.draw(canvas, frame, Vec2::ZERO).size(size));
        assert_same_picture(&stretched, &expected, 0);
        let mut layer = SpriteLayer::new(scaled.clone());
        layer.add(LayerSprite::new(frame, Vec2::ZERO).with_scale(Vec2::splat(2.0)));
        assert_same_picture(&project.paint(area, |canvas, _| layer.draw(canvas)), &expected, 0);
    }
}

#[test]
fn a_nine_slice_keeps_its_borders_when_it_is_scaled_or_trimmed() {
    let mut project = Project::new();
    let text = r#"{ "meta": { "image": "t.png", "scale": 2 }, "frames": {
        "pixi": { "frame": { "x": 0, "y": 0, "w": 32, "h": 32 }, "borders": { "left": 8, "top": 8, "right": 8, "bottom": 4 } },
        "phaser": { "frame": { "x": 0, "y": 0, "w": 28, "h": 32 }, "scale9Borders": { "x": 8, "y": 8, "w": 16, "h": 20 },
            "spriteSourceSize": { "x": 4, "y": 0 }, "sourceSize": { "w": 32, "h": 32 } } } }"#;
    let sheet: SpriteSheet = project.open("panels.json", text).unwrap();
    let area = Rect::new(0.0, 0.0, 60.0, 50.0);
    for (frame, name, margin) in [(0, "pixi", 0), (1, "phaser", 4)] {
        let slice = sheet.slice(name, frame).unwrap();
        assert_eq!(slice.bounds.size(), Vec2::splat(16.0));
        assert_eq!(slice.center, Some(Rect::new(4.0, 4.0, 8.0, 10.0)));
        let panel = project
            .paint(area, |canvas, _| _ = sheet.draw_nine_slice(canvas, name, frame, area).unwrap().border_scale(2.0));
        assert_eq!(pixel(&panel, 3, 7), if margin == 0 { texel(3, 7) } else { [0; 4] });
        assert_eq!(pixel(&panel, 7, 7), texel(7 - margin, 7));
        assert_eq!(pixel(&panel, 52, 46), texel(24 - margin, 28));
    }
    project.paint(area, |canvas, _| {
        assert_mentions(sheet.draw_nine_slice(canvas, "gone", 0, area).unwrap_err(), &["\"gone\""])
    });
}

#[test]
fn a_frame_that_is_not_trimmed_or_is_a_cell_of_a_grid_is_drawn_whole() {
    let mut project = Project::new();
    let text = r#"{ "meta": { "image": "t.png" }, "frames": [
        { "frame": { "x": 8, "y": 0, "w": 8, "h": 8 }, "trimmed": false, "spriteSourceSize": { "x": 2, "y": 2 }, "sourceSize": { "w": 20, "h": 20 } },
        { "frame": { "x": 8, "y": 0, "w": 8, "h": 8 }, "trimmed": true, "spriteSourceSize": { "x": 16, "y": 8, "w": 8, "h": 8 }, "sourceSize": { "w": 8, "h": 8 } }] }"#;
    let sheet: SpriteSheet = project.open("cells.json", text).unwrap();
    for frame in 0..2 {
        assert_eq!(sheet.frame(frame).unwrap().size(), Vec2::splat(8.0));
        assert_eq!(pixel(&project.frame(&sheet, frame), 0, 0), texel(8, 0));
    }
}

#[test]
fn atlases_take_the_spellings_of_a_save() {
    let project = Project::new();
    let json = project.text("sheet.json");
    let respelt = json
        .replace("\"frameTags\"", "/* tags */ \"Unused\": [{ \"a\": 1, },], \"frame_tags\"")
        .replace("\"to\": 1", "\"To\": 1.0")
        .replace("\"3\"", "3.0,")
        .replace("pingpong_reverse", "PingPong Reverse");
    let plain: SpriteSheet = project.load("sheet.json").unwrap();
    assert_eq!(project.open::<SpriteSheet>("respelt.json", respelt).unwrap().animations(), plain.animations());

    let text = "t.png\npanel\nBounds: 0, 0, 12.0, 8,\nRotate: False\norig: 0, 0\n\nbutton\nxy: 1, 1\nsize: 9, 9\nsplit: 1, 2, 3, 4\npad: 2, 2, -1, -1";
    let sheet: SpriteSheet = project.open("respelt.atlas", text).unwrap();
    assert_eq!(sheet.frame(0).unwrap().size(), vec2(12.0, 8.0));
    assert_eq!(sheet.slice("button", 1).unwrap().content, Some(Rect::new(2.0, 3.0, 5.0, 2.0)));
    for name in ["latin.json", "latin.atlas"] {
        assert_mentions(
            project.open::<SpriteSheet>(name, b"\n\xe9").unwrap_err(),
            &[name, "line 2 is not valid UTF-8"],
        );
    }
}

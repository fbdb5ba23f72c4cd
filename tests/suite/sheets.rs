use crate::support::*;

fn grid() -> SpriteSheet {
    SpriteSheet::from_spaced_grid(Texture::new(Image::new((32, 22), Color::RED).unwrap()), (8, 8), 2, 2).unwrap()
}

#[test]
fn a_grid_is_numbered_along_its_rows() {
    assert_eq!((grid().frame_count(), grid().frame(4).unwrap().source), (6, Rect::new(12.0, 12.0, 8.0, 8.0)));
    assert_mentions(SpriteSheet::from_grid(grid().texture().clone(), (0, 64)).unwrap_err(), &["no cell"]);
    assert_mentions(grid().with_animation(Animation::new("run", 4..7, 1.0)).unwrap_err(), &["\"run\" has frame 6"]);
}

#[test]
fn an_animator_loops_or_stops_and_restarts_only_on_a_change() {
    let sheet = grid()
        .with_animation(Animation::new("run", 1..4, 8.0))
        .unwrap()
        .with_animation(Animation::new("fall", [5, 4], 8.0).once());
    let mut animator = Animator::new(sheet.unwrap());
    let mut frames = |name| {
        std::array::from_fn::<_, 5, _>(|_| {
            animator.play(name).unwrap();
            (animator.frame(), animator.advance_by(ms(125))).0
        })
    };
    assert_eq!([frames("run"), frames("fall")], [[1, 2, 3, 1, 2], [5, 4, 4, 4, 4]]);
    assert!(animator.is_finished());
    assert_mentions(animator.play("fly").unwrap_err(), &["\"fly\"", "[\"run\", \"fall\"]"]);
}

#[test]
fn aseprite_tags_keep_their_times_direction_and_repeats() {
    let (folder, hero) = (tempdir().unwrap(), include_bytes!("../../examples/tour/assets/hero.aseprite"));
    let (test, name_at) = (with_assets(folder.path()), hero.windows(3).position(|bytes| bytes == b"run").unwrap());
    for (direction, repeats, frames) in
        [(0, 0, &[2, 3, 4, 5][..]), (1, 1, &[5, 4, 3, 2]), (2, 0, &[2, 3, 4, 5, 4, 3]), (3, 2, &[5, 4, 3, 2, 3, 4, 5])]
    {
        let (mut bytes, name) = (hero.to_vec(), format!("{direction}.aseprite"));
        bytes[name_at - 15..][..2].copy_from_slice(&[direction, repeats]);
        std::fs::write(folder.path().join(&name), bytes).unwrap();
        let run = test.service::<Content>().load::<SpriteSheet>(name).unwrap().animations().remove(1);
        assert_eq!((run.frames, run.looped), (frames.iter().map(|&frame| (frame, ms(90))).collect(), repeats == 0));
    }
}

#[test]
fn every_frame_of_an_animation_gets_the_same_number_of_steps() {
    let mut test = start(Empty);
    for rate in [5, 10, 12, 15, 20, 30, 60] {
        let mut animator = Animator::new(grid().with_animation(Animation::new("run", 0..6, rate as f32)).unwrap());
        animator.play("run").unwrap();
        for step in 0..600 {
            assert_eq!(animator.frame(), step / (60 / rate) % 6, "in step {step} at {rate} frames a second");
            animator.advance_by(test.step().cx().time().elapsed());
        }
    }
}

use super::*;
use engine::sheets::{LayerSprite, SpriteId, SpriteLayer};

fn sheet(filter: Filter) -> SpriteSheet {
    let color =
        |x, y| Color::hsv((x / 5) as f32 / 4.0, 1.0, 1.0 - y as f32 / 8.0).with_alpha(0.4 + (x % 5) as f32 / 8.0);
    let texture = Texture::new(Image::from_fn((20, 5), color).unwrap());
    texture.set_filter(filter);
    SpriteSheet::from_grid(texture, (5, 5)).unwrap()
}

#[game]
struct Field {
    layer: SpriteLayer,
    camera: Camera,
    one_by_one: bool,
}

#[hooks]
impl Field {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.set_camera(&self.camera);
        if !self.one_by_one {
            return self.layer.draw(canvas);
        }
        for (_, LayerSprite { frame, position, rotation, scale, tint, .. }) in self.layer.iter() {
            self.layer
                .sheet()
                .draw(canvas, frame, position)
                .anchor(vec2(0.5, 1.0))
                .rotation(rotation)
                .scale_xy(scale)
                .tint(tint);
        }
    }
}

fn field(filter: Filter, sprites: impl Iterator<Item = LayerSprite>) -> (TestGame<Field>, Vec<SpriteId>) {
    let mut layer = SpriteLayer::new(sheet(filter)).with_anchor(vec2(0.5, 1.0));
    let ids = sprites.map(|sprite| layer.add(sprite)).collect();
    (setup(Field { layer, camera: Camera::new(Vec2::ZERO), one_by_one: false }).options(small()).start(), ids)
}

fn any_sprite(random: &Random) -> LayerSprite {
    let sprite = LayerSprite::new(random.range(0..5_usize), random.point_in(Rect::new(-110.0, -110.0, 220.0, 220.0)));
    match random.range(0..12) {
        0 => sprite.with_rotation(random.angle()),
        1 => sprite.with_scale(vec2(-2.0, 1.0)),
        2 => sprite.with_tint(Color::GRAY.with_alpha(0.5)),
        _ => sprite,
    }
}

#[test]
fn a_layer_looks_like_its_sprites_drawn_one_by_one_whatever_changes() {
    for filter in [Filter::Nearest, Filter::Linear] {
        let random = Random::with_seed(filter as u64);
        let (mut test, mut ids) = field(filter, (0..3000).map(|_| any_sprite(&random)));
        for round in 0..14 {
            for _ in 0..[1, 30, 0, 900][round % 4] {
                let (id, sprite, layer) =
                    (*random.pick(&ids).unwrap(), any_sprite(&random), &mut test.game_mut().layer);
                match random.range(0..5) {
                    0 => layer.set(id, sprite),
                    1 => layer.set_frame(id, sprite.frame),
                    2 => layer.set_position(id, sprite.position),
                    3 => _ = layer.remove(id),
                    _ => ids.push(layer.add(sprite)),
                }
            }
            let mut game = test.game_mut();
            game.camera.position += random.direction() * [3.0, 3.0, 25.0][round % 3];
            (game.camera.zoom, game.camera.rotation) =
                (if round < 8 { 1.0 } else { 0.7 }, if round < 11 { 0.0 } else { 0.6 });
            if round == 5 {
                // Its position is far out of sight, but it reaches in.
                let giant = LayerSprite::new(0, game.camera.position + vec2(0.0, 200.0)).with_scale(vec2(4.0, 40.0));
                game.layer.add(giant);
            }
            drop(game);
            let [kept, streamed] = [false, true].map(|one_by_one| {
                test.game_mut().one_by_one = one_by_one;
                test.step().screenshot()
            });
            assert_nearly_same_picture(&kept, &streamed);
            test.game_mut().one_by_one = false;
            test.step();
        }
    }
}

#[test]
fn a_frame_skips_what_is_far_away_and_uploads_what_has_changed() {
    let place = |index: usize| vec2((index % 300) as f32, (index / 300) as f32) * 3.0 - 450.0;
    let (mut test, ids) = field(Filter::Nearest, (0..90_000).map(|index| LayerSprite::new(0, place(index))));
    let first = stats(test.step());
    assert!((450..1600).contains(&first.quads) && first.draw_calls == 1, "{first:?}");
    let is_kept = keeps_sprites_on_the_gpu(&test);
    assert_eq!(stats(test.step()).uploaded_quads, if is_kept { 0 } else { first.quads });
    for index in [0, 150 * 300 + 150, 155 * 300 + 150, 89_999] {
        test.game_mut().layer.set_frame(ids[index], 1);
    }
    assert_eq!(stats(test.step()).uploaded_quads, if is_kept { 2 } else { first.quads });
}

#[test]
fn an_id_finds_nothing_once_its_sprite_is_gone() {
    let mut layer = SpriteLayer::new(sheet(Filter::Nearest));
    let [first, second, third] = [0, 1, 2].map(|frame| LayerSprite::new(frame, Vec2::splat(frame as f32)));
    let (one, two) = (layer.add(first), layer.add(second));
    assert_eq!([layer.remove(one), layer.remove(one)], [Some(first), None]);
    let three = layer.add(third);
    layer.set_frame(one, 3);
    assert_eq!(
        (layer.get(one), layer.len(), Vec::from_iter(layer.iter())),
        (None, 2, vec![(three, third), (two, second)])
    );
    layer.clear();
    assert!(layer.is_empty());
    let four = layer.add(first);
    assert_eq!([two, three, four].map(|id| layer.get(id)), [None, None, Some(first)]);
}

#[test]
fn as_a_component_it_draws_itself_and_comes_back_with_a_snapshot() {
    let (mut test, mut layer) = (setup(Empty).options(small()).start(), SpriteLayer::new(sheet(Filter::Nearest)));
    let id = layer.add(LayerSprite::new(0, vec2(10.0, 20.0)));
    layer.add(LayerSprite::new(0, Vec2::NAN));
    let (handle, before) = (test.cx().add_component(layer), test.step().snapshot());
    test.cx().get_mut(handle).unwrap().set_position(id, vec2(40.0, 2.0));
    assert_eq!(ink(&test.step().screenshot()), Rect::new(40.0, 2.0, 5.0, 5.0));
    test.restore(&before);
    assert_eq!(ink(&test.step().screenshot()), Rect::new(10.0, 20.0, 5.0, 5.0));
}

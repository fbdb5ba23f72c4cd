//! The engine's own types in a snapshot and in an ordinary save. The fixture of format 1 was written from these.

use super::*;
use engine::{content::Shared, kit::collision::*};
use std::collections::BTreeMap;

#[derive(Actions, Clone, Copy)]
enum Action {
    Jump,
}

#[stored]
#[derive(Clone, Debug)]
struct Values {
    timer: Timer,
    tween: Tween<Vec2>,
    camera: Camera,
    random: Random,
    handle: Handle<Shelf>,
    circle: Circle,
    near: SpatialHash<u8>,
    key: Key,
    particles: Particles,
    menu: Menu<u8>,
    animators: [Animator; 2],
    textures: [Texture; 3],
    target: RenderTarget,
    shader: Shader,
    sound: Sound,
    music: Music,
    font: Font,
    map: TileMap,
    text: Shared<String>,
}

impl Values {
    fn new(content: &Content) -> engine::Result<Self> {
        let (random, painted) = (Random::with_seed(3), Texture::new(Image::new((2, 2), Color::RED)?));
        let mut particles = Particles::new().color(Color::GREEN, Color::BLUE).texture(painted.clone());
        particles.burst(vec2(40.0, 40.0), 3, &random);
        let grid = SpriteSheet::from_grid(content.load("hero.png")?, (4, 4))?;
        let mut animators =
            [content.load("hero.aseprite")?, grid.with_animation(Animation::new("run", 1..3, 5.0))?].map(Animator::new);
        animators[1].play("run")?;
        let (mut timer, mut tween) =
            (Timer::repeating(2.0), Tween::new(Vec2::ZERO, Vec2::ONE, 1.0).ease(Ease::BackOut));
        let mut near = SpatialHash::new(8.0);
        near.insert(Rect::new(1.0, 2.0, 3.0, 4.0), 5);
        timer.advance_by(ms(300));
        tween.advance_by(ms(300));
        animators.iter_mut().for_each(|animator| animator.advance_by(ms(300)));
        painted.set_wrap(Wrap::Mirror);
        Ok(Self {
            timer,
            tween,
            camera: Camera::new(vec2(1.0, 2.0)).with_zoom(3.0),
            random,
            handle: Handle::default(),
            circle: Circle::new(Vec2::X, 2.0),
            near,
            key: Key::Space,
            particles,
            menu: Menu::new(vec2(32.0, 50.0)).label("Zoë").slider(1, "Music", 0.25),
            animators,
            textures: [content.load("hero.png")?, painted.clone(), painted],
            target: RenderTarget::new((8, 8)),
            shader: Shader::named("plain", "vec4 effect(vec2 uv, vec4 tint) { return tint; }"),
            sound: content.load("coin.wav")?,
            music: content.load("coin.wav")?,
            font: content.load("pixels.ttf")?,
            map: content.load("island.tmx")?,
            text: content.load("note.txt")?,
        })
    }

    fn summary(&self) -> String {
        let frames = self.animators.each_ref().map(Animator::frame);
        format!(
            "{self:?} {frames:?} {:?} {:?}",
            self.textures[1].to_image().unwrap().rgba(),
            self.font.measure("AA", 8.0)
        )
    }
}

#[component(game = Museum)]
struct Shelf {
    values: Values,
    names: BTreeMap<&'static str, f32>,
    second_player: Bindings<Action>,
}

#[component(game = Museum)]
struct Hall;

#[game(id = "museum")]
struct Museum;

fn open_museum() -> (TestGame<Museum>, tempfile::TempDir) {
    let (folder, root) = (tempdir().unwrap(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
    let tour = std::fs::read_dir(root.join("../examples/tour/assets")).unwrap().map(|entry| entry.unwrap().path());
    for file in tour.chain([root.join("suite/drawing/pixels.ttf")]) {
        std::fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    Image::new((16, 4), Color::ORANGE).unwrap().save_png(folder.path().join("hero.png")).unwrap();
    std::fs::write(folder.path().join("note.txt"), "a note").unwrap();
    (setup(Museum).services(|it| _ = it.add(Content::in_folder(folder.path()))).start(), folder)
}

fn furnish(test: &mut TestGame<Museum>) {
    test.service::<Scenes>().push(Hall);
    let (mut second_player, values) = (Bindings::default(), test.step().call(Values::new).unwrap());
    second_player.set(Action::Jump, [Key::J]);
    let particles = test.cx().add_component(values.particles.clone());
    let shelf = test.cx().add_child(particles, Shelf { values, names: [("odd", f32::NAN)].into(), second_player });
    test.cx().get_mut(shelf).unwrap().values.handle = shelf;
    test.cx().set_visible(shelf, false);
    test.cx().set_draw_order(shelf, 5);
    test.service::<Random>().u64();
    test.steps(3);
}

#[track_caller]
fn assert_loads_whole(file: &str) {
    let ((mut first, _assets), (mut second, _other_assets)) = (open_museum(), open_museum());
    furnish(&mut first);
    load(&mut second, file);
    outcome(&mut second).unwrap();
    assert_eq!((notes(), first.step().screenshot()), (String::new(), second.screenshot()));
    let [expected, shelf] = [&first, &second].map(|test| test.component::<Shelf>());
    let (values, cx) = (&shelf.values, second.cx());
    assert_eq!(values.summary(), expected.values.summary());
    assert!(
        values.textures[0] == second.service::<Content>().load("hero.png").unwrap()
            && values.textures[1] == values.textures[2]
    );
    assert!(shelf.names["odd"].is_nan() && shelf.second_player.get(Action::Jump) == [Key::J.into()]);
    assert_eq!((cx.is_visible(values.handle), cx.draw_order(values.handle)), (false, Some(5)));
    assert_eq!(cx.parent(values.handle), cx.handles::<Particles>().next().map(Into::into));
    assert!(second.service::<Scenes>().is_top::<Hall>() && cx.default_parent().is_some());
    assert_eq!(second.service::<Random>().u64(), first.service::<Random>().u64());
}

#[test]
fn each_comes_back_from_a_snapshot_in_another_run() {
    let (mut test, _assets) = open_museum();
    furnish(&mut test);
    let file = saved(&mut test);

    assert_mentions(&file, &[r#""hero.aseprite""#, r#""coin.wav""#]);
    assert_loads_whole(&file);
}

#[test]
fn a_snapshot_of_format_1_opens_whole() {
    assert_loads_whole(include_str!("../../fixtures/world-1.snapshot"));
}

#[test]
fn each_comes_back_from_an_ordinary_save_in_another_run() {
    #[stored]
    #[derive(Default)]
    struct Save(Option<Values>, Voice);

    let ((mut first, _assets), (second, other_assets)) = (open_museum(), open_museum());
    let save = Save(first.call(Values::new).ok(), Voice::default());
    let [from, to] = [&first, &second].map(|test| test.service::<Storage>());
    from.save("all", &save).unwrap();
    let load = || {
        std::fs::copy(from.folder().join("all.json"), to.folder().join("all.json")).unwrap();
        to.load::<Save>("all")
    };
    std::fs::rename(other_assets.path().join("note.txt"), other_assets.path().join("away")).unwrap();
    assert_mentions(load().err().unwrap(), &["all.json", "text", "note.txt"]);
    assert_eq!(to.slots(), ["all"], "the save is whole, and stays");
    std::fs::rename(other_assets.path().join("away"), other_assets.path().join("note.txt")).unwrap();
    assert_eq!(load().unwrap().unwrap().0.unwrap().summary(), save.0.unwrap().summary());
}

#[component(game = Museum)]
struct Painting {
    picture: RenderTarget,
    beep: Sound,
    hum: Voice,
}

#[test]
fn what_only_the_running_game_has_is_taken_from_it() {
    let hang = |test: &mut TestGame<Museum>| {
        test.call(|cx: &Context, audio: &Audio| {
            let beep = Sound::from_samples(8000, [[0.5; 2]; 80]).unwrap();
            let (picture, hum) = (RenderTarget::new((4, 4)), audio.play(&beep).looped().start());
            cx.add_component(Painting { picture: picture.clone(), beep, hum });
            picture
        })
    };
    let [mut first, mut second] = [(); 2].map(|()| blind(Museum));
    hang(&mut first);
    let file = saved(&mut first);
    load(&mut second, &file);
    assert_mentions(outcome(&mut second).unwrap_err(), &["`Painting::beep`", "made in code"]);
    let picture = hang(&mut second);
    load(&mut second, &file);
    outcome(&mut second).unwrap();
    assert!(second.component::<Painting>().picture == picture && second.component::<Painting>().hum.is_playing());
}

#[component(game = Museum)]
struct Bell(Sound, [Shader; 3]);

#[hooks]
impl Bell {
    fn new() -> engine::Result<Self> {
        let [soft, loud] = ["// soft", "// loud"].map(|source| Shader::named("ring", source));
        Ok(Self(Sound::from_samples(8000, [[0.5; 2]])?, [soft.clone(), soft, loud]))
    }
}

#[test]
fn components_that_are_gone_get_new_assets_and_take_none_from_the_others() {
    let mut test = blind(Museum);
    let bells = [(); 3].map(|()| test.cx().add_new::<Bell>().unwrap());
    let file = saved(&mut test);
    bells[..2].iter().for_each(|&bell| _ = test.cx().remove_component(bell));
    test.component_mut::<Bell>().1.swap(0, 2);
    load(&mut test, &file);
    assert_eq!(saved(&mut test), file);
}

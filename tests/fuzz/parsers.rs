//! Feeds bytes to the parser that `PARSER` names, by the way that a player's bytes reach it. Any panic is a finding,
//! also one that the engine would catch.
#![no_main]

mod assets;
mod netplay;
mod saves;

use console::{Console, command};
use engine::{
    kit::collision::SpatialHash, links::Link, navigation::*, physics::*, prelude::*, replay::Recording,
    sequences::Sequence, snapshots::Timeline, testing::TestGame,
};
use pong::{invitation::Invitation, packet::Packet};
use std::{fs, sync::LazyLock};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("tests/fuzz/run sets PARSER"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match PARSER.as_str() {
    "replay" => replay(bytes),
    "link" => link(bytes),
    "save" => saves::save(bytes),
    "preferences" => saves::preferences(bytes),
    "data" => saves::data(bytes),
    "snapshot" => snapshot(bytes),
    "console" => console_line(bytes),
    "packet" => packet(bytes),
    "tmx" | "tmj" | "ldtk" | "world" => assets::map(bytes),
    "aseprite" | "json" | "atlas" => assets::sheet(bytes),
    "rig" => assets::rig(bytes),
    "clips" => assets::clips(bytes),
    "netplay" => netplay::play(bytes),
    "wav" => drop(Music::decode(bytes)),
    "fnt" | "toml" | "ftl" => assets::text(bytes),
    other => panic!("there is no parser {other}"),
});

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Key::Space, GamepadButton::South)]
    Jump,
    #[bind(Binding::WASD, Stick::Left)]
    Walk,
}

#[game(id = "witness", scheme = "game", log_level = log::LevelFilter::Off, without_plugin = "pong")]
struct Subject;

#[hooks]
impl Subject {
    fn update(
        &self,
        keys: &Keyboard,
        input: &Bindings<Action>,
        storage: &Storage,
        clipboard: &Clipboard,
        recording: &Recording,
    ) {
        if !keys.pressed().is_empty() || input.was_pressed(Action::Jump) {
            let _ = (
                storage.load::<saves::Save>("visits"),
                storage.slots(),
                clipboard.text(),
                recording.capture("outside", || Some(1)),
            );
        }
    }
}

#[command]
fn give(item: String, count: u8, weight: Option<f32>) -> String {
    format!("{item} {count} {weight:?}")
}

fn start() -> TestGame<Subject> {
    TestGame::setup(Subject).without_drawing().start()
}

fn replay(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let _ = TestGame::setup(Subject).without_drawing().try_replay(&file);
}

fn link(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(invitation) = text.parse::<Invitation>() {
        assert!(invitation.to_string().parse::<Invitation>().unwrap() == invitation);
    }
    if let Ok(link) = Link::parse(&text, "game") {
        // A second instance sends it on in this form, and a recording keeps it so.
        let sent = Link::parse(link.as_str(), "game").unwrap();
        assert!(sent.parts() == link.parts() && sent.query("a") == link.query("a") && !link.as_str().contains('\n'));
    }
}

#[stored]
#[derive(Clone)]
struct Values {
    timer: Timer,
    tween: Tween<Vec2>,
    random: Random,
    handle: AnyHandle,
    near: SpatialHash<u8>,
    particles: Particles,
    menu: Menu<u8>,
    textures: Vec<Texture>,
    target: RenderTarget,
    animator: Animator,
}

#[component(game = Museum)]
struct Shelf(Values);

#[hooks]
impl Shelf {
    fn update(&mut self, time: &GameTime, input: &MenuInput, cx: &Context, this: &This) {
        let Values { timer, tween, random, handle, near, particles, menu, animator, .. } = &mut self.0;
        let _ = (timer.advance(time), tween.advance(time), menu.update(input), menu.focused(), animator.is_finished());
        let _ = (near.query(menu.bounds()).count(), animator.frame(), cx.set_parent(this.handle(), *handle));
        particles.burst(Vec2::ZERO, 2, random);
        particles.advance(time);
        animator.advance(time);
    }
}

#[component(game = Museum)]
#[derive(Default)]
struct Walker {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
    grid: NavGrid,
    field: FlowField,
    script: Sequence<u8>,
}

#[hooks]
impl Walker {
    fn update(&mut self, crowd: &mut Crowd, time: &GameTime, this: &This, cx: &Context) {
        let position = self.at.position;
        let heading = self.field.direction(position) + crowd.separation(this.handle(), position, 4.0);
        let _ = (
            self.grid.slide(position, heading),
            self.grid.find_path(position, Vec2::ONE),
            self.script.advance(time, cx),
        );
    }
}

#[game(log_level = log::LevelFilter::Off, without_plugin = "pong")]
struct Museum;

/// The input `seed` writes a good file into the corpus.
fn snapshot(bytes: &[u8]) {
    let mut game = TestGame::setup(Museum).without_drawing().start();
    let file = game.service::<Storage>().folder().join("slot.snapshot");
    if bytes == b"seed" {
        let texture = Texture::new(Image::new((2, 1), Color::RED).unwrap());
        let values = Values {
            timer: Timer::repeating(1.0),
            tween: Tween::default(),
            random: Random::with_seed(1),
            handle: game.cx().add_group(),
            near: SpatialHash::new(4.0),
            particles: Particles::new(),
            menu: Menu::default().button(1, "a"),
            textures: vec![texture.clone()],
            target: RenderTarget::default(),
            animator: Animator::new(SpriteSheet::from_grid(texture, (1, 1)).unwrap()),
        };
        game.service::<Scenes>().push(Shelf(values));
        game.step().service::<Timeline>().save("slot");
        game.step();
        fs::copy(&file, "target/corpus/snapshot/good").unwrap();

        game.service::<Scenes>().pop();
        let (cx, grid) = (game.step().cx(), NavGrid::new(Rect::new(0.0, 0.0, 9.0, 9.0), 3.0).unwrap());
        let mut walker = Walker { body: Body::character(Shape::circle(2.0)), grid, ..Walker::default() };
        let (cart, camera) = (cx.add_component(Walker::default()), cx.add_component(CameraRig::default()));
        walker.field.set_goal(&walker.grid, Vec2::splat(8.0));
        walker.script = Sequence::new().together([Sequence::new().pan(camera, Vec2::X, 1.0).walk(cart, Vec2::Y, 2.0)]);
        let walker = cx.add_component(walker);
        game.service::<Physics>().join(cart, walker, Joint::hinge(Vec2::ONE).with_motor(1.0, 2.0)).unwrap();
        game.step().service::<Timeline>().save("slot");
        game.step();
        fs::copy(file, "target/corpus/snapshot/place").unwrap();
        return;
    }
    fs::write(&file, bytes).unwrap();
    game.service::<Timeline>().load("slot");
    game.tap(Key::Down).steps(2).service::<Scenes>().pop();
    game.steps(2).cx().add_component(Particles::new());
    assert!(fs::read(file).unwrap() == bytes, "the file was changed");
}

fn console_line(bytes: &[u8]) {
    let mut game = start();
    game.tap(Key::Backquote).type_text("`").step();
    for character in String::from_utf8_lossy(bytes).chars() {
        match character {
            '\n' => game.tap(Key::Enter).step(),
            '\t' => game.tap(Key::Tab).step(),
            '\x08' => game.tap(Key::Backspace).step(),
            '\x01' => game.tap(Key::Up).step(),
            '\x02' => game.tap(Key::Down).step(),
            _ => game.type_text(character.encode_utf8(&mut [0; 4])),
        };
    }
    assert!(game.tap(Key::Enter).steps(2).service::<Console>().output().count() <= 200);
}

fn packet(bytes: &[u8]) {
    for bytes in bytes.as_chunks().0 {
        if let Some(packet) = Packet::decode(bytes) {
            // This also fails if a NaN got through.
            assert_eq!(Packet::decode(&packet.encode()), Some(packet));
        }
    }
}

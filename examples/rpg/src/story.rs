//! The elder, and the cut-scenes at the start and the end.

use crate::{
    SCREEN,
    area::{Area, Place},
    art::{Art, Figure},
    controls::Action,
    hero::Hero,
    props::{Ember, Entrance},
};
use engine::{physics::*, prelude::*, scene::*, sequences::Sequence};

/// What a cut-scene says or asks for.
#[stored]
#[derive(Clone)]
enum Beat {
    Line(String),
    GoHome,
}

fn line(text: &str) -> Beat {
    Beat::Line(text.into())
}

/// What outlasts a change of area.
#[service]
#[derive(Default)]
pub struct Quest {
    /// Whether the hero has fetched it.
    pub has_ember: bool,
}

/// Plays the cut-scenes, and shows their lines.
#[component(layer = "hud")]
#[derive(Default)]
pub struct Story {
    scene: Sequence<Beat>,
}

impl Story {
    /// Whether a cut-scene has taken over.
    pub fn is_playing(cx: &Context) -> bool {
        cx.get_component::<Self>().is_some_and(|story| !story.scene.is_finished())
    }

    /// `None` in an area with no elder.
    fn greeting(quest: &Quest, cx: &Context) -> Option<Sequence<Beat>> {
        let (hero, elder) = (cx.handles::<Hero>().next()?, cx.handles::<Elder>().next()?);
        let beside_hero = cx.transform(hero)?.position + vec2(20.0, 0.0);
        let approach = Sequence::new().wait(0.4).walk(elder, beside_hero, 50.0);
        if quest.has_ember {
            return Some(approach.say(line("You have it! Emberwick will be warm this winter.")));
        }
        let (camera, mine) = (cx.handles::<CameraRig>().next()?, cx.get_component::<Entrance>()?.at.position);
        Some(
            approach
                .say(line("The rats have dragged our ember away, and the fires are burning low."))
                .together([
                    Sequence::new().pan(camera, mine, 1.6),
                    Sequence::new().say(line("They took it into the old mine. Bring it back before the frost comes.")),
                ])
                .pan(camera, beside_hero, 1.0)
                .follow(camera, hero),
        )
    }
}

#[hooks]
impl Story {
    fn initialize(&mut self, quest: &Quest, cx: &Context) {
        self.scene = Self::greeting(quest, cx).unwrap_or_default();
    }

    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, cx: &Context) -> engine::Result {
        if input.was_pressed(Action::Act) {
            self.scene.proceed();
        }
        let cues = if input.was_pressed(Action::Skip) { self.scene.skip(cx) } else { self.scene.advance(time, cx) };
        if cues.iter().any(|cue| matches!(cue, Beat::GoHome)) { Area::enter(Place::Village, cx) } else { Ok(()) }
    }

    #[event]
    fn take_ember(&mut self, contact: &ContactStarted, quest: &mut Quest, audio: &Audio, art: &Art, cx: &Context) {
        if let Some((_, ember)) = contact.between::<Hero, Ember>(cx) {
            cx.remove_component(ember);
            audio.play(&art.chime);
            quest.has_ember = true;
            self.scene = Sequence::new().say(line("The ember is still warm. Time to go home.")).cue(Beat::GoHome);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Some(Beat::Line(text)) = self.scene.line() else { return };
        let panel = Rect::new(48.0, SCREEN.y - 50.0, SCREEN.x - 96.0, 40.0);
        canvas.rect(panel, Color::hex(0x1a1424).with_alpha(0.9)).rounded(4.0);
        canvas.rect(panel, Color::hex(0xf0c24f)).rounded(4.0).outline(1.0);
        canvas.text(text, panel.top_left() + vec2(10.0, 8.0)).size(10.0).wrap(panel.size().x - 28.0);
        canvas.text("▼", panel.bottom_right() - 8.0).size(7.0).centered();
    }
}

#[component]
struct Elder {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
    figure: Figure,
    last_position: Vec2,
}

#[hooks]
impl Elder {
    fn new(content: &Content) -> engine::Result<Self> {
        let (body, figure) = (Body::kinematic(Shape::circle(5.0)), Figure::load("elder.png", content)?);
        Ok(Self { at: Transform::default(), body, figure, last_position: Vec2::ZERO })
    }

    fn update(&mut self, time: &GameTime) -> engine::Result {
        let last_position = std::mem::replace(&mut self.last_position, self.at.position);
        self.figure.walk(self.at.position - last_position, time)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.figure.draw(canvas, Color::WHITE);
    }
}

//! The villagers, who stroll about, talk, and gather at the hearth for the ending.

use crate::{
    area::Ways,
    combat::Used,
    figure::Figure,
    hero::Hero,
    progress::Progress,
    props::Hearth,
    story::{Plot, Story},
};
use engine::{navigation::*, physics::*, prelude::*};

const SPEED: f32 = 34.0;

/// Someone to talk to.
#[component]
pub struct Person {
    /// Where the feet are.
    #[transform]
    pub at: Transform,
    /// The name of their picture and of their lines.
    pub role: String,
    roams: bool,
    #[body]
    body: Body,
    figure: Option<Figure>,
    path: Option<Path>,
    rest: Timer,
    last_position: Vec2,
}

impl Person {
    fn next_goal(&self, progress: &Progress, random: &Random, cx: &Context) -> Option<Vec2> {
        let hearth = cx.get_component::<Hearth>()?.at.position;
        if !progress.has("ember") {
            return self.roams.then(|| random.point_in(Rect::from_center(hearth, vec2(420.0, 220.0))));
        }
        let from_hearth = self.at.position - hearth;
        (from_hearth.length() > 62.0).then(|| hearth + from_hearth.normalize() * 48.0 + random.direction() * 10.0)
    }
}

#[hooks]
impl Person {
    fn new() -> Self {
        Self {
            at: Transform::default(),
            role: String::new(),
            roams: false,
            body: Body::kinematic(Shape::circle(5.0)),
            figure: None,
            path: None,
            rest: Timer::finished(0.0),
            last_position: Vec2::ZERO,
        }
    }

    fn initialize(&mut self, content: &Content) -> engine::Result {
        (self.figure, self.last_position) = (Some(Figure::load(&self.role, content)?), self.at.position);
        Ok(())
    }

    fn update(&mut self, ways: &Ways, crowd: &mut Crowd, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        let (position, progress, random) =
            (self.at.position, cx.get_service::<Progress>()?, cx.get_service::<Random>()?);
        let is_gathering = progress.has("ember");
        let aside = crowd.separation(this.handle(), position, 13.0);
        if Hero::position(cx).is_some_and(|hero| hero.distance(position) < 22.0) && !is_gathering {
            return Ok(());
        }
        self.rest.advance(time);
        if let Some(path) = self.path.as_mut().filter(|path| !path.is_finished()) {
            let stride = SPEED * time.delta_seconds() * if is_gathering { 2.0 } else { 1.0 };
            self.at.position = ways.grid.slide(path.advance(position, stride), aside * stride * 0.8);
            self.rest = Timer::once(random.range(1.0..4.0));
        } else if self.rest.is_finished() {
            self.path = self.next_goal(&progress, &random, cx).and_then(|goal| ways.grid.find_path(position, goal));
        }
        Ok(())
    }

    /// Here, so that the figure also follows when a cut-scene moves it.
    fn late_update(&mut self, time: &GameTime, progress: &Progress, cx: &Context) -> engine::Result {
        let (position, Some(figure)) = (self.at.position, &mut self.figure) else { return Ok(()) };
        let hearth = cx.get_component::<Hearth>().filter(|_| progress.has("ember")).map(|it| it.at.position);
        if let Some(sight) = Hero::position(cx).filter(|hero| hero.distance(position) < 30.0).or(hearth) {
            figure.facing = (sight - position).normalize_or(figure.facing);
        }
        figure.walk(position - std::mem::replace(&mut self.last_position, position), time)
    }

    #[event]
    fn talk(&self, Used(thing): &Used, this: &This, cx: &Context) {
        if *thing == this.handle() {
            Story::play(Plot::talk(self.role.clone()), cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.figure.iter().for_each(|figure| figure.draw(canvas, Color::WHITE));
    }
}

//! What a moving thing leaves behind.

use engine::{
    AnyHandle, Component, Context, GameTime, This,
    graphics::{Blend, Canvas, Color, Texture},
    hooks::{ComponentHooks, Draw, LateUpdate},
    plugin::{Placing, graphics::Painting, state_by_serde_or_clone},
    snapshots::{COMPONENT_KINDS, ComponentKind},
};
use glam::Vec2;
use std::{cell::RefCell, collections::VecDeque, time::Duration};

/// Over a minute of steps.
const MAX_MARKS: usize = 4096;

/// A [ribbon](Canvas::ribbon) through the places where something has just been. Add it as a component that follows
/// another, or call [`advance`](Self::advance) and [`draw`](Self::draw) yourself.
///
/// Trails that share a texture and a blend mode are drawn in one call.
///
/// ```
/// use engine::{kit::Trail, prelude::*};
///
/// fn add_exhaust(ship: AnyHandle, cx: &Context) {
///     cx.add_component(Trail::new(0.5).width(8.0, 0.0).color(Color::CYAN, Color::TRANSPARENT).following(ship));
/// }
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct Trail {
    /// The newest first.
    marks: VecDeque<Mark>,
    seconds: f32,
    widths: [f32; 2],
    colors: [Color; 2],
    texture: Option<Texture>,
    blend: Option<Blend>,
    target: Option<AnyHandle>,
    /// In the target's coordinates.
    offset: Vec2,
    /// The total time at the step that last advanced it, and its seconds.
    last_step: (Duration, f32),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct Mark {
    position: Vec2,
    age: f32,
}

thread_local! {
    static POINTS: RefCell<Vec<Vec2>> = const { RefCell::new(Vec::new()) };
}

#[allow(clippy::return_self_not_must_use)]
impl Trail {
    /// One that reaches back so many seconds. It is white, and narrows from 4 units to nothing.
    pub fn new(seconds: f32) -> Self {
        Self {
            marks: VecDeque::new(),
            seconds: seconds.max(0.0),
            widths: [4.0, 0.0],
            colors: [Color::WHITE; 2],
            texture: None,
            blend: None,
            target: None,
            offset: Vec2::ZERO,
            last_step: Default::default(),
        }
    }

    /// Its width at the head and at the tail.
    pub fn width(self, head: f32, tail: f32) -> Self {
        Self { widths: [head, tail], ..self }
    }

    /// Its colour at the head and at the tail.
    pub fn color(self, head: Color, tail: Color) -> Self {
        Self { colors: [head, tail], ..self }
    }

    /// Stretches a texture along it, with the left edge at the head.
    pub fn texture(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Draws it in this blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend: Some(blend), ..self }
    }

    /// As a component, it follows this one, and starts afresh where that jumps. Once that is gone, it runs out and removes
    /// itself.
    pub fn following(self, target: impl Into<AnyHandle>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// The point of the followed component that it starts from, such as the tip of a sword.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }
}

impl Trail {
    /// Lets this hook's time pass, and moves its head to a point.
    pub fn advance(&mut self, head: Vec2, time: &GameTime) {
        self.grow_older(time);
        self.marks.truncate(MAX_MARKS - 1);
        self.marks.push_front(Mark { position: head, age: 0.0 });
    }

    fn grow_older(&mut self, time: &GameTime) {
        let step = time.delta_seconds();
        self.last_step = (time.total(), if time.step_fraction() == 1.0 { step } else { 0.0 });
        self.marks.iter_mut().for_each(|mark| mark.age += step);
        // It may be drawn up to a step late, and its tail ends between two marks.
        let in_reach = self.marks.partition_point(|mark| mark.age < self.seconds + step);
        self.marks.truncate(if in_reach == 0 { 0 } else { in_reach + 1 });
    }

    /// Forgets where it has been, as after a jump.
    pub fn clear(&mut self) {
        self.marks.clear();
    }

    /// Draws it, in the coordinates that its points are in. If an update advances it, it is drawn between its last two
    /// steps, as components are.
    pub fn draw(&self, canvas: &mut Canvas) {
        let youngest = canvas.lag_behind(self.last_step.0) * self.last_step.1;
        POINTS.with_borrow_mut(|points| {
            self.trace(youngest, youngest + self.seconds, points);
            canvas.scope(|canvas| {
                self.blend.into_iter().for_each(|blend| canvas.set_blend(blend));
                let ribbon = canvas.ribbon(points, self.widths[0], self.colors[0]);
                let ribbon = ribbon.end_width(self.widths[1]).end_color(self.colors[1]);
                if let Some(texture) = &self.texture {
                    ribbon.texture(texture);
                }
            });
        });
    }

    /// Gives the way that it went between two ages.
    fn trace(&self, youngest: f32, oldest: f32, points: &mut Vec<Vec2>) {
        points.clear();
        for (newer, older) in self.marks.iter().zip(self.marks.iter().skip(1)) {
            if older.age <= youngest || newer.age >= oldest || older.age <= newer.age {
                continue;
            }
            let at = |age: f32| newer.position.lerp(older.position, (age - newer.age) / (older.age - newer.age));
            if points.is_empty() {
                points.push(at(youngest.max(newer.age)));
            }
            points.push(if older.age <= oldest { older.position } else { at(oldest) });
        }
    }

    fn follow(&mut self, time: &GameTime, this: &This, cx: &Context) {
        let Some(target) = self.target else { return };
        if let Some(place) = cx.world_transform(target) {
            if cx.has_jumped(target) {
                self.clear();
            }
            return self.advance(place.to_world(self.offset), time);
        }
        self.grow_older(time);
        if self.marks.is_empty() {
            this.remove();
        }
    }
}

impl Component for Trail {
    /// After what it follows.
    const UPDATE_ORDER: i32 = i32::MAX;

    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.plugin("engine");
        hooks.on(LateUpdate, Self::follow).on(Draw, Self::draw);
        state_by_serde_or_clone!(hooks);
    }
}

engine::register!(COMPONENT_KINDS, name = "Trail", value = ComponentKind::of::<Trail>, plugin = "engine");

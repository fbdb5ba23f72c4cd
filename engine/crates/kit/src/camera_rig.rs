use engine::plugin::{Placing, Views, math};
use engine::{
    AnyHandle, Component, Context, GameTime, InputAdvanced, This, Window,
    graphics::{Camera, Rect},
    hooks::{ComponentHooks, ConfigureRenderGraph, Initialize, LateUpdate},
    plugin::{graphics::CameraView, is_glide, shortest_turn, state_by_serde_or_clone},
    snapshots::{COMPONENT_KINDS, ComponentKind},
};
#[cfg(feature = "audio")]
use engine_audio::plugin::Following;
use glam::{Vec2, vec2};

/// A component that shows the world's layers through a camera, which can follow another component.
///
/// It shows its own scene, and not those that cover it. Add two with different areas for a split screen.
///
/// ```
/// # use engine::{prelude::*, scene::*};
/// fn watch(hero: AnyHandle, level: Rect, cx: &Context) -> Handle<CameraRig> {
///     cx.add_component(CameraRig::following(hero).with_dead_zone(vec2(48.0, 32.0)).with_limits(level).with_zoom(2.0))
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct CameraRig {
    /// The component that it follows. While there is none, it goes to `focus`.
    pub target: Option<AnyHandle>,
    /// What is added to the target's position, to look ahead or above it.
    pub offset: Vec2,
    /// The point that it is heading for. Following moves it.
    pub focus: Vec2,
    /// The size of the box in which the target can move without moving the camera.
    pub dead_zone: Vec2,
    /// The part of the world that the view stays inside, except while it shakes. If this is smaller than the view, it
    /// is centred.
    pub limits: Option<Rect>,
    /// The seconds that it takes to cover about two thirds of the way to its focus and its zoom. 0 turns smoothing off.
    pub smoothing: f32,
    /// The zoom that it is heading for.
    pub zoom: f32,
    /// How far it is turned clockwise, in radians.
    pub rotation: f32,
    /// The part of the screen that it fills, in fractions of its size.
    pub area: Rect,
    camera: Camera,
    shake: Shake,
    /// What the last two steps showed, the earlier first.
    shots: [Shot; 2],
    /// The target in the last step.
    followed: Option<AnyHandle>,
    screen_size: Vec2,
    cuts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Shot {
    camera: Camera,
    subject: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Shake {
    distance: f32,
    seconds: f32,
    elapsed: f32,
}

impl Shake {
    fn strength(self) -> f32 {
        if self.elapsed < self.seconds {
            self.distance * engine::plugin::squared(1.0 - self.elapsed / self.seconds)
        } else {
            0.0
        }
    }

    /// Not random, so that a shake takes no numbers from the game.
    fn advance(&mut self, seconds: f32) -> Vec2 {
        self.elapsed = (self.elapsed + seconds).min(self.seconds);
        vec2(math::sin(self.elapsed * 71.0), math::cos(self.elapsed * 53.0)) * self.strength()
    }
}

impl Default for CameraRig {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl CameraRig {
    /// Looks at a point.
    pub fn at(focus: Vec2) -> Self {
        let camera = Camera::new(focus);
        Self {
            target: None,
            offset: Vec2::ZERO,
            focus,
            dead_zone: Vec2::ZERO,
            limits: None,
            smoothing: 0.0,
            zoom: 1.0,
            rotation: 0.0,
            area: Rect::new(0.0, 0.0, 1.0, 1.0),
            camera,
            shake: Shake::default(),
            shots: [Shot { camera, subject: focus }; 2],
            followed: None,
            screen_size: Vec2::ZERO,
            cuts: true,
        }
    }

    /// Follows a component.
    pub fn following(target: impl Into<AnyHandle>) -> Self {
        Self { target: Some(target.into()), ..Self::default() }
    }

    /// The same with a [`dead_zone`](Self::dead_zone).
    #[must_use]
    pub fn with_dead_zone(self, dead_zone: Vec2) -> Self {
        Self { dead_zone, ..self }
    }

    /// The same with [`limits`](Self::limits).
    #[must_use]
    pub fn with_limits(self, limits: Rect) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// The same with [`smoothing`](Self::smoothing).
    #[must_use]
    pub fn with_smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }

    /// The same with another [`zoom`](Self::zoom).
    #[must_use]
    pub fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// The same in another [`area`](Self::area) of the screen.
    #[must_use]
    pub fn with_area(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// Shakes the view by up to `distance`, dying down over `seconds`. A stronger shake that is under way goes on instead.
    pub fn shake(&mut self, distance: f32, seconds: f32) {
        if distance.is_finite() && seconds > 0.0 && distance >= self.shake.strength() {
            self.shake = Shake { distance, seconds, elapsed: 0.0 };
        }
    }

    /// Jumps to its target and its zoom at the end of this step, as it does when the target is teleported.
    pub fn cut(&mut self) {
        self.cuts = true;
    }

    /// Where it stood at the end of the last step, without the shake.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Which point of the world lies under a point of the screen, such as the mouse.
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        self.camera.screen_to_world(point - self.area.top_left() * self.screen_size, self.view_size())
    }

    /// Where a point of the world appears on the screen.
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.camera.world_to_screen(point, self.view_size()) + self.area.top_left() * self.screen_size
    }

    fn view_size(&self) -> Vec2 {
        self.area.size() * self.screen_size
    }

    /// Moves the camera in the same step as a sequence does, whatever its smoothing.
    pub(crate) fn hold_at(&mut self, point: Vec2) {
        (self.target, self.focus) = (None, point);
        self.camera.position = if point.is_finite() { point } else { self.camera.position };
    }

    fn within_limits(&self, point: Vec2) -> Vec2 {
        let Some(limits) = self.limits else { return point };
        let (facing, half) = (Vec2::from_angle(self.camera.rotation).abs(), self.view_size() / self.camera.zoom / 2.0);
        let room =
            (limits.size() / 2.0 - vec2(facing.dot(half), facing.y * half.x + facing.x * half.y)).max(Vec2::ZERO);
        point.max(limits.center() - room).min(limits.center() + room)
    }

    /// Keeps the view inside its limits on a screen of this size, without moving on in time.
    fn fit(&mut self, screen_size: Vec2) {
        let has_arrived = self.camera.position == self.within_limits(self.focus);
        self.screen_size = screen_size;
        let position = self.within_limits(if has_arrived { self.focus } else { self.camera.position });
        if position.is_finite() {
            for shot in &mut self.shots {
                shot.camera.position += position - self.camera.position;
            }
            self.camera.position = position;
        }
    }

    /// An event reaches a rig that is paused or covered too.
    fn begin_step(&mut self, _: &InputAdvanced, window: &Window, this: &This, cx: &Context) {
        if window.size() != self.screen_size || cx.is_paused() || !this.is_enabled() {
            self.fit(window.size());
        }
    }

    fn start(&mut self, window: &Window, cx: &Context) {
        self.follow(0.0, window, cx);
        // Its target may still be moved in this step.
        self.cuts = true;
    }

    #[cfg_attr(not(feature = "audio"), expect(unused_variables))]
    fn advance(&mut self, time: &GameTime, window: &Window, this: &This, cx: &Context) {
        self.follow(time.delta_seconds(), window, cx);
        #[cfg(feature = "audio")]
        if let Ok(mut listener) = cx.get_service_mut::<engine_audio::Listener>() {
            listener.note_camera(this.handle(), self.camera.position, cx);
        }
    }

    /// A value that is not a number leaves the camera as it is.
    fn follow(&mut self, seconds: f32, window: &Window, cx: &Context) {
        self.screen_size = window.size();
        let subject =
            self.target.and_then(|it| cx.world_transform(it)).map(|it| it.position()).filter(|it| it.is_finite());
        // A move between two steps leaves no other trace.
        let has_leapt = std::mem::replace(&mut self.followed, self.target) == self.target
            && subject.is_some_and(|it| !is_glide(self.shots[1].subject, it));
        let cuts =
            std::mem::take(&mut self.cuts) || has_leapt || self.target.is_some_and(|target| cx.has_jumped(target));
        if let Some(wanted) = subject.map(|it| it + self.offset) {
            let slack = if cuts { Vec2::ZERO } else { self.dead_zone.max(Vec2::ZERO) / 2.0 };
            self.focus = self.focus.max(wanted - slack).min(wanted + slack);
        }
        let kept = if cuts || self.smoothing.max(0.0) == 0.0 { 0.0 } else { math::exp(-seconds / self.smoothing) };
        if self.zoom.is_normal() && self.zoom > 0.0 {
            let excess = (self.camera.zoom - self.zoom) * kept;
            // Pixel art is even only at exactly the zoom that was asked for.
            self.camera.zoom = self.zoom + if excess.abs() > self.zoom * 1e-4 { excess } else { 0.0 };
        }
        self.camera.rotation = if self.rotation.is_finite() { self.rotation } else { self.camera.rotation };
        let goal = self.within_limits(self.focus);
        let position = self.within_limits(goal + (self.camera.position - goal) * kept);
        self.camera.position = if position.is_finite() { position } else { self.camera.position };

        let mut shaken = self.camera;
        shaken.position += self.shake.advance(seconds);
        let shot = Shot { camera: shaken, subject: subject.unwrap_or(shaken.position) };
        let has_jumped = cuts || !is_glide(self.shots[1].camera.position, shaken.position);
        self.shots = [if has_jumped { shot } else { self.shots[1] }, shot];
    }

    fn show(&self, time: &GameTime, window: &Window, this: &This, cx: &Context) {
        // The window can change between two steps. Drawing must leave the game's state alone, so a copy is fitted.
        let mut fitted = self.clone();
        if window.size() != self.screen_size {
            fitted.fit(window.size());
        }
        let [before, now] = fitted.shots;
        let back = 1.0 - time.step_fraction();
        let (travel, subjects_travel) = (now.camera.position - before.camera.position, now.subject - before.subject);
        let mut camera = now.camera;
        camera.position -= travel * back;
        camera.zoom += (before.camera.zoom - now.camera.zoom) * back;
        camera.rotation += shortest_turn(now.camera.rotation, before.camera.rotation) * back;
        // Rounded apart from a subject that it keeps pace with, the camera would make that wobble by a pixel.
        let keeps_pace = (travel - subjects_travel).abs().cmplt(travel.abs() / 4.0);
        let steady = Vec2::select(keeps_pace, now.subject - subjects_travel * back, camera.position);
        if this.is_visible() {
            cx.add_view(this.handle(), CameraView { camera, area: self.area, steady });
        }
    }
}

impl Component for CameraRig {
    /// After what it follows.
    const UPDATE_ORDER: i32 = i32::MAX;

    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.plugin("engine");
        hooks.on(Initialize, Self::start).on(LateUpdate, Self::advance).on(ConfigureRenderGraph, Self::show);
        hooks.on_event(Self::begin_step);
        state_by_serde_or_clone!(hooks);
        hooks.view();
    }
}

engine::register!(COMPONENT_KINDS, name = "CameraRig", value = ComponentKind::of::<CameraRig>, plugin = "engine");

use engine::{
    GameTime,
    glam::Vec2,
    graphics::{Canvas, Color, Rect, Shader},
};
use engine_animation::{Ease, Timer};

/// How the screen is covered and uncovered around a change of scene. [`Scenes::transition`](crate::Scenes::transition)
/// starts one.
///
/// ```
/// # use engine::{prelude::*, scene::*};
/// # #[component] struct Cellar;
/// fn go_down(scenes: &Scenes) {
///     scenes.transition(Transition::fade(0.6)).replace(Cellar);
/// }
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct Transition {
    style: Style,
    color: Color,
    seconds: f32,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
enum Style {
    Fade,
    Wipe(Vec2),
    Shader(Shader),
}

impl Transition {
    /// Fades to black and back. `seconds` is the time for both together.
    pub fn fade(seconds: f32) -> Self {
        Self { style: Style::Fade, color: Color::BLACK, seconds }
    }

    /// Draws a black curtain over the screen in a direction, and then on and off it.
    pub fn wipe(seconds: f32, direction: Vec2) -> Self {
        Self { style: Style::Wipe(direction.normalize_or(Vec2::X)), ..Self::fade(seconds) }
    }

    /// One of your own: an effect that is drawn over the whole screen, with the colour as its `tint`. Its
    /// `uniform float cover` goes from 0 to 1, at which it should hide everything, and back.
    pub fn shader(seconds: f32, shader: &Shader) -> Self {
        Self { style: Style::Shader(shader.clone()), ..Self::fade(seconds) }
    }

    /// The same in another colour than black.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct RunningTransition {
    transition: Transition,
    /// For one half.
    timer: Timer,
    pub is_covering: bool,
    previous_cover: f32,
}

impl RunningTransition {
    /// It goes on from the cover that an earlier one has left.
    pub fn new(transition: Transition, cover: f32) -> Self {
        let mut timer = Timer::once(transition.seconds / 2.0);
        timer.advance_by(timer.remaining().min(std::time::Duration::from_secs(3600)).mul_f32(cover.clamp(0.0, 0.99)));
        Self { transition, timer, is_covering: true, previous_cover: cover }
    }

    pub fn cover(&self) -> f32 {
        if self.is_covering { self.timer.fraction() } else { 1.0 - self.timer.fraction() }
    }

    pub fn is_over(&self) -> bool {
        !self.is_covering && self.timer.is_finished()
    }

    pub fn advance(&mut self, time: &GameTime) {
        self.previous_cover = self.cover();
        self.timer.advance(time);
        if self.timer.is_finished() && self.is_covering {
            self.start_uncovering();
        }
    }

    fn start_uncovering(&mut self) {
        self.timer.restart();
        // The new scene must not show through in the frames of this step.
        (self.is_covering, self.previous_cover) = (false, 1.0);
    }

    pub fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let cover = self.previous_cover + (self.cover() - self.previous_cover) * time.step_fraction();
        let (screen, Transition { style, color, .. }) =
            (Rect::from_top_left(Vec2::ZERO, canvas.size()), &self.transition);
        match style {
            Style::Fade => _ = canvas.rect(screen, color.with_alpha(color.a * cover)),
            Style::Wipe(direction) => {
                let (length, gap) = (direction.abs().dot(screen.size()) + 2.0, 1.0 - Ease::SineInOut.apply(cover));
                let shift = *direction * length * if self.is_covering { -gap } else { gap };
                let curtain =
                    Rect::from_center(screen.center() + shift, Vec2::new(length, screen.size().length() + 2.0));
                canvas.rect(curtain, *color).rotation(direction.to_angle());
            }
            Style::Shader(shader) => {
                canvas.set_shader(shader).uniform("cover", cover);
                canvas.rect(screen, *color);
            }
        }
    }
}

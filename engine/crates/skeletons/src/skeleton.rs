//! One skeleton in a game: what it plays, wears and holds.

use crate::{
    model::{
        Armature,
        animation::{Animation, SkeletonEvent},
    },
    pose::{Mixed, Pose},
    rig::Rig,
};
use engine::{
    AnyHandle, Context, GameTime, Result,
    graphics::{Blend, Canvas, Color},
    plugin::{Stepping, graphics::Painting, math::atan2},
    scene::Transform,
};
use engine_animation::{
    Animated,
    plugin::{Length, Playback, no_such_name},
};
use glam::{Affine2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::{rc::Rc, time::Duration};

/// Plays the animations of a [`Rig`]. Until one is chosen, it stands in its setup pose.
///
/// It holds only names and times, so it is cheap in snapshots and survives a reload. It is posed when that is needed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skeleton {
    rig: Rig,
    armature: String,
    skin: Option<String>,
    playback: Playback,
    attached: Vec<(String, AnyHandle)>,
    placed: Vec<(String, Vec2)>,
    /// The game's time at the last `advance`, and how much that let pass. Frames are drawn in between.
    last_advance: (Duration, Duration),
}

impl Skeleton {
    /// The first armature of a rig.
    ///
    /// # Errors
    ///
    /// If that uses something that is not supported. The message names it.
    pub fn new(rig: Rig) -> Result<Self> {
        let first = rig.0.get().armatures[0].0.clone();
        Self::named(rig, &first)
    }

    /// One of the [armatures](Rig::armatures) of a rig.
    ///
    /// # Errors
    ///
    /// If there is none of that name, or it uses something that is not supported.
    pub fn named(rig: Rig, armature: &str) -> Result<Self> {
        rig.0.get().armature(armature)?;
        let (playback, attached, placed, last_advance) = Default::default();
        Ok(Self { rig, armature: armature.into(), skin: None, playback, attached, placed, last_advance })
    }

    /// It fails only if a reload or an update of the game has taken the armature away.
    fn armature(&self) -> Result<Rc<Armature>> {
        self.rig.0.get().armature(&self.armature).cloned()
    }

    fn check<T>(&self, kind: &str, name: &str, all: fn(&Armature) -> &[T], name_of: fn(&T) -> &String) -> Result {
        let armature = self.armature()?;
        let names = all(&armature).iter().map(name_of);
        if names.clone().any(|own| own == name) {
            Ok(())
        } else {
            Err(no_such_name(&self.rig.0.get().file, kind, name, names))
        }
    }

    fn check_bone(&self, name: &str) -> Result {
        self.check("bone", name, |armature| &armature.bones, |bone| &bone.name)
    }

    /// The names of its animations.
    pub fn animations(&self) -> Vec<String> {
        self.armature()
            .iter()
            .flat_map(|armature| &armature.animations)
            .map(|animation| animation.name.clone())
            .collect()
    }

    /// Changes to an animation at once, unless it is playing already.
    ///
    /// # Errors
    ///
    /// If it has no animation of that name.
    pub fn play(&mut self, name: &str) -> Result {
        self.fade_to(name, 0.0)
    }

    /// Shows the pictures of a skin. A slot that the skin leaves out shows those of the default one.
    ///
    /// # Errors
    ///
    /// If it has no skin of that name. One that has no name in the file is "default".
    pub fn set_skin(&mut self, name: &str) -> Result {
        self.check("skin", name, |armature| &armature.skins, |skin| &skin.name)?;
        self.skin = Some(name.into());
        Ok(())
    }

    /// Makes a component follow a bone: each `advance` sets its transform. It should be a child of the component that
    /// draws the skeleton.
    ///
    /// # Errors
    ///
    /// If there is no bone of that name.
    pub fn attach(&mut self, component: impl Into<AnyHandle>, bone: &str) -> Result {
        let component = component.into();
        self.check_bone(bone)?;
        self.detach(component);
        self.attached.push((bone.into(), component));
        Ok(())
    }

    /// Leaves an attached component where it is.
    pub fn detach(&mut self, component: impl Into<AnyHandle>) {
        let component = component.into();
        self.attached.retain(|(_, other)| *other != component);
    }

    /// Holds a bone at a point relative to the skeleton, or with `None` gives it back to the animation. Do that to the
    /// target of a limb, to aim it.
    ///
    /// # Errors
    ///
    /// If there is no bone of that name.
    pub fn place_bone(&mut self, bone: &str, point: Option<Vec2>) -> Result {
        self.check_bone(bone)?;
        self.placed.retain(|(other, _)| other != bone);
        self.placed.extend(point.map(|point| (bone.into(), point)));
        Ok(())
    }

    /// Lets this hook's time pass, moves what is attached, and gives the events that the animation came to.
    pub fn advance(&mut self, time: &GameTime, cx: &Context) -> Vec<SkeletonEvent> {
        self.advance_by(time.elapsed(), cx)
    }

    /// Lets any time pass, to play faster or slower.
    pub fn advance_by(&mut self, time: Duration, cx: &Context) -> Vec<SkeletonEvent> {
        self.playback.advance_by(time);
        self.last_advance = (cx.time().total(), time);
        let events = self.with_animation(|animation| self.playback.passed_events(animation.length, &animation.events));
        self.playback.settle();
        self.attached.retain(|&(_, component)| cx.exists(component));
        if !self.attached.is_empty() {
            let pose = self.pose();
            for (bone, component) in &self.attached {
                if let Some(matrix) = pose.bone(bone) {
                    cx.set_transform(*component, transform_of(matrix));
                }
            }
        }
        events.unwrap_or_default()
    }

    /// Whether an animation that does not loop has ended.
    pub fn is_finished(&self) -> bool {
        self.playback.layers().last().is_some_and(|layer| self.length().has_ended(layer.time))
    }

    /// Works out where its bones are now.
    pub fn pose(&self) -> Pose {
        self.pose_before(Duration::ZERO)
    }

    fn pose_before(&self, lag: Duration) -> Pose {
        let armature = self.armature().unwrap_or_default();
        let mix = self.playback.layers().iter().filter_map(|layer| {
            let animation = armature.animations.iter().position(|animation| animation.name == layer.name)?;
            let time = layer.time.saturating_sub(lag);
            Some(Mixed {
                animation,
                head: armature.animations[animation].playhead(time),
                weight: layer.weight_at(time),
            })
        });
        let mix = mix.collect();
        let index_of = |name: &String| armature.bones.iter().position(|bone| bone.name == *name);
        let placed = Vec::from_iter(self.placed.iter().filter_map(|(name, point)| Some((index_of(name)?, *point))));
        let skin = self.skin.as_ref().and_then(|name| armature.skins.iter().position(|skin| skin.name == *name));
        Pose::new(armature, skin.unwrap_or(0), mix, &placed)
    }

    /// Draws it at the canvas's origin, between its last two steps. It shares draw calls with sprites.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_tinted(canvas, Color::WHITE);
    }

    /// As [`draw`](Self::draw), with its colours and opacity multiplied.
    pub fn draw_tinted(&self, canvas: &mut Canvas, tint: Color) {
        let (rig, (total, passed)) = (self.rig.0.get(), self.last_advance);
        let lag = Duration::try_from_secs_f32(passed.as_secs_f32() * canvas.lag_behind(total)).unwrap_or_default();
        self.pose_before(lag).for_each_piece(|piece| {
            let own = piece.color;
            let color = Color::rgba(own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a);
            let draw = |canvas: &mut Canvas| {
                canvas.triangles(&rig.pages[piece.page], piece.points, piece.texels, piece.corners, color)
            };
            match piece.blend {
                _ if color.a <= 0.0 => {}
                Blend::Alpha => draw(canvas),
                other => canvas.scope(|canvas| {
                    canvas.set_blend(other);
                    draw(canvas);
                }),
            }
        });
    }

    fn with_animation<R>(&self, read: impl FnOnce(&Animation) -> R) -> Option<R> {
        let playing = self.playback.playing()?;
        self.armature().ok()?.animations.iter().find(|animation| animation.name == playing).map(read)
    }

    fn length(&self) -> Length {
        self.with_animation(|animation| animation.length).unwrap_or(Length::OVER)
    }
}

/// A transform has no skew, so that is left out.
fn transform_of(matrix: Affine2) -> Transform {
    let scale = vec2(matrix.x_axis.length(), matrix.y_axis.length().copysign(matrix.matrix2.determinant()));
    Transform::at(matrix.translation).with_rotation(atan2(matrix.x_axis.y, matrix.x_axis.x)).with_scale(scale)
}

impl Animated for Skeleton {
    fn playing(&self) -> Option<&str> {
        self.playback.playing()
    }

    fn has_played_through(&self) -> bool {
        self.playback.has_played_through(self.length())
    }

    fn check_name(&self, name: &str) -> Result {
        self.check("animation", name, |armature| &armature.animations, |animation| &animation.name)
    }

    fn start(&mut self, name: &str, fade_seconds: f32) -> Result {
        self.check_name(name)?;
        self.playback.start(name, fade_seconds);
        Ok(())
    }

    fn skip(&mut self) {
        self.playback.skip(self.length());
    }
}

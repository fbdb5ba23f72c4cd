use super::{Context, context::OwnerId, drawing::default_pass::LayerRange, hooks::Outcome, reflect::PassReport};
use crate::{
    Error, ErrorKind, Result,
    base::{registry::topological_sort, type_name::TypeName},
    graphics::{Canvas, Color, RenderTarget, Renderer},
};
use std::{any::Any, borrow::Cow};

type Body = Box<dyn FnOnce(&mut dyn Any, TypeName, &mut Canvas, &Context) -> Result>;

/// The passes of one frame, which `configure_render_graph` lists anew each time.
///
/// Passes run in the order added, except that one waits for those that draw its inputs. This service puts everything
/// that the game draws through a shader:
///
/// ```
/// # use engine::prelude::*;
/// #[startup]
/// struct Negative {
///     scene: RenderTarget,
///     shader: Shader,
/// }
///
/// #[hooks]
/// impl Negative {
///     fn new() -> Self {
///         let source = "vec4 effect(vec2 uv, vec4 tint) { return vec4(1.0 - source(uv).rgb, 1.0); }";
///         Self { scene: RenderTarget::following_window(), shader: Shader::new(source) }
///     }
///
///     fn configure_render_graph(&self, graph: &mut FrameGraph) {
///         graph.redirect_screen(&self.scene);
///         graph
///             .add_pass("negative", |me: &mut Self, canvas: &mut Canvas, _: &Context| {
///                 canvas.set_shader(&me.shader);
///                 canvas.sprite(&me.scene, Vec2::ZERO);
///             })
///             .input(&self.scene);
///     }
/// }
/// ```
pub struct FrameGraph {
    passes: Vec<Pass>,
    /// Each with the pass that reads it.
    inputs: Vec<(usize, RenderTarget)>,
    owner: OwnerId,
    clear_color: Color,
    screen_has_depth: bool,
    order: Vec<usize>,
    scratch: Vec<usize>,
    has_warned: bool,
}

struct Pass {
    name: Cow<'static, str>,
    /// `None` for the default pass.
    body: Option<(OwnerId, Body)>,
    /// What a pass with no body draws.
    layers: LayerRange,
    clear: Option<Color>,
    target: Option<RenderTarget>,
}

impl Pass {
    fn new(name: Cow<'static, str>, body: Option<(OwnerId, Body)>) -> Self {
        Self { name, body, layers: LayerRange::All, clear: None, target: None }
    }
}

impl FrameGraph {
    /// Adds the pass named "default", which clears to the game's clear colour and calls every `draw` hook. There is
    /// only ever one: a second call gives the options of the first.
    pub fn add_default_pass(&mut self) -> PassOptions<'_> {
        let index = self.default_pass().unwrap_or_else(|| {
            self.passes.push(Pass { clear: Some(self.clear_color), ..Pass::new("default".into(), None) });
            self.passes.len() - 1
        });
        PassOptions { graph: self, index }
    }

    /// Adds a pass that draws on the screen, over what is there, unless its options say otherwise.
    ///
    /// `draw` is given the value whose hook adds it. It may return a `Result`, as a hook may.
    pub fn add_pass<T: 'static, R: Outcome>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        draw: impl FnOnce(&mut T, &mut Canvas, &Context) -> R + 'static,
    ) -> PassOptions<'_> {
        let body: Body = Box::new(|owner, owner_name, canvas, cx| {
            let me =
                if owner.is::<T>() { owner.downcast_mut() } else { owner.downcast_mut::<Box<T>>().map(|it| &mut **it) };
            let me = me.ok_or_else(|| {
                let message =
                    format!("a pass takes `&mut {}`; it is given its owner, `&mut {owner_name}`", TypeName::of::<T>());
                Error::new(ErrorKind::FrameGraph, message)
            })?;
            draw(me, canvas, cx).into_result()
        });
        self.passes.push(Pass::new(name.into(), Some((self.owner, body))));
        PassOptions { index: self.passes.len() - 1, graph: self }
    }

    /// Makes the passes added so far draw into `target` where they would draw on the screen. A later pass then takes
    /// it as an input and shows it. Effects stack in this way, in the order of their hooks.
    ///
    /// The target should follow the window. It gets a depth buffer if the screen has one.
    pub fn redirect_screen(&mut self, target: &RenderTarget) {
        if self.screen_has_depth {
            target.require_depth();
        }
        for (nth, pass) in self.passes.iter_mut().filter(|pass| pass.target.is_none()).enumerate() {
            pass.target = Some(target.clone());
            // The screen starts each frame black, where a target would keep its picture.
            pass.clear = pass.clear.or((nth == 0).then_some(Color::BLACK));
        }
    }

    /// As [`redirect_screen`](Self::redirect_screen), for an effect that spares the HUD. Only the world goes into
    /// `target`, and `add_passes` adds the passes that show it. The screen layers in front of the world, the scenes
    /// that cover it and the passes after the default one are drawn afterwards.
    ///
    /// If the default pass is missing or has a target of its own, the effect gets the whole picture.
    pub fn redirect_world(&mut self, target: &RenderTarget, add_passes: impl FnOnce(&mut Self)) {
        let is_in_front = |pass: &Pass| matches!(pass.layers, LayerRange::InFrontOfWorld);
        if let Some(index) = self.default_pass()
            && self.passes[index].target.is_none()
        {
            self.split_default_pass(index);
        }
        let in_front = self.passes.iter().position(|pass| is_in_front(pass) && pass.target.is_none());
        let first_later = in_front.unwrap_or(self.passes.len());
        let later = self.passes.split_off(first_later);
        let later_inputs = Vec::from_iter(self.inputs.extract_if(.., |(reader, _)| *reader >= first_later));
        self.redirect_screen(target);
        add_passes(self);
        let added = self.passes.len() - first_later;
        self.inputs.extend(later_inputs.into_iter().map(|(reader, input)| (reader + added, input)));
        self.passes.extend(later);
    }

    fn split_default_pass(&mut self, index: usize) {
        self.passes[index].layers = LayerRange::World;
        let in_front = Pass { layers: LayerRange::InFrontOfWorld, ..Pass::new("screen layers".into(), None) };
        self.passes.insert(index + 1, in_front);
        for (reader, _) in self.inputs.iter_mut().filter(|(reader, _)| *reader > index) {
            *reader += 1;
        }
    }

    pub(crate) fn new(screen_has_depth: bool) -> Self {
        Self {
            passes: Vec::new(),
            inputs: Vec::new(),
            owner: OwnerId::GAME,
            clear_color: Color::BLACK,
            screen_has_depth,
            order: Vec::new(),
            scratch: Vec::new(),
            has_warned: false,
        }
    }

    pub(crate) fn reset(&mut self, clear_color: Color) {
        self.passes.clear();
        self.inputs.clear();
        self.clear_color = clear_color;
    }

    pub(crate) fn set_owner(&mut self, owner: OwnerId) {
        self.owner = owner;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.passes.is_empty()
    }

    pub(super) fn warn_once_without_default_pass(&mut self) {
        if cfg!(debug_assertions) && self.default_pass().is_none() && !std::mem::replace(&mut self.has_warned, true) {
            log::warn!(
                "no `draw` hook runs, because `configure_render_graph` adds passes but not `add_default_pass()`"
            );
        }
    }

    fn default_pass(&self) -> Option<usize> {
        self.passes.iter().position(|pass| pass.body.is_none())
    }

    pub(crate) fn report(&self) -> Vec<PassReport> {
        let describe = |&index: &usize| PassReport {
            name: self.passes[index].name.to_string(),
            target: self.passes[index].target.clone(),
            inputs: self.inputs.iter().filter(|(reader, _)| *reader == index).map(|(_, input)| input.clone()).collect(),
        };
        self.order.iter().map(describe).collect()
    }

    fn sort(&mut self) -> Result {
        let (passes, inputs) = (&self.passes, &self.inputs);
        let must_precede = |a: usize, b: usize| {
            let feeds = inputs.iter().any(|(reader, input)| *reader == b && passes[a].target.as_ref() == Some(input));
            feeds || (a < b && passes[a].target == passes[b].target)
        };
        topological_sort(passes.len(), &must_precede, &mut self.order, &mut self.scratch).map_err(|cycle| {
            let names: Vec<_> =
                cycle.iter().chain(&cycle[..1]).map(|&pass| format!("\"{}\"", passes[pass].name)).collect();
            let message = match cycle.len() {
                1 => format!("the pass {} reads its own target; draw into a second target instead", names[0]),
                _ => format!("passes form a cycle; give one a target of its own: {}", names.join(" comes before ")),
            };
            Error::new(ErrorKind::FrameGraph, message)
        })
    }

    /// `letterboxed` is whether the game's part of the screen leaves bars.
    pub(crate) fn run(&mut self, renderer: &Renderer, letterboxed: bool, cx: &Context) -> Result {
        self.sort()?;
        let first_on_screen = self.passes.iter().find(|pass| pass.target.is_none());
        if letterboxed || first_on_screen.is_none_or(|pass| pass.clear.is_none()) {
            renderer.blank_screen()?;
        }
        for &index in self.order.iter().take_while(|_| !cx.is_exiting()) {
            let pass = &mut self.passes[index];
            let mut body = pass.body.take();
            let layers = pass.layers;
            let is_for_one_frame = pass.target.is_none() || body.is_none();
            let mut draw = |canvas: &mut Canvas| {
                canvas.set_for_one_frame(is_for_one_frame);
                cx.show_clock_to(canvas);
                match body.take() {
                    Some((owner, body)) => cx.with_owner(owner, |me, name| body(me, name, canvas, cx)),
                    None => cx.draw_layers(canvas, layers),
                }
            };
            let drawn = renderer.pass(pass.target.as_ref(), pass.clear, &mut draw);
            drawn.map_err(|error| error.context(format_args!("in the pass \"{}\"", pass.name)))?;
        }
        Ok(())
    }
}

/// The options of a pass.
pub struct PassOptions<'a> {
    graph: &'a mut FrameGraph,
    index: usize,
}

impl PassOptions<'_> {
    /// Starts the pass by filling its target with this colour, and resetting the depth.
    pub fn clear(self, color: Color) -> Self {
        self.graph.passes[self.index].clear = Some(color);
        self
    }

    /// Starts the pass with what its target holds, which the default pass otherwise does not.
    pub fn no_clear(self) -> Self {
        self.graph.passes[self.index].clear = None;
        self
    }

    /// Draws into a target in place of the screen.
    pub fn target(self, target: &RenderTarget) -> Self {
        self.graph.passes[self.index].target = Some(target.clone());
        self
    }

    /// Runs the pass after all that draw into `target`. Call it for each target that the pass reads.
    pub fn input(self, target: &RenderTarget) -> Self {
        self.graph.inputs.push((self.index, target.clone()));
        self
    }
}

opaque_debug!(FrameGraph, PassOptions<'a>);

//! The drawing hooks of one frame.

use crate::world::{Context, context::dispatch::Owners};
use crate::{
    FrameGraph, Result, Window,
    graphics::{Canvas, Renderer, View},
    input::{InputQueue, Mouse},
    world::hooks::{HookKind, fetch::HookArgs},
};
use glam::Vec2;

impl Context {
    /// The phases of a frame, in order. The caller presents it.
    pub(crate) fn draw_frame(&mut self, graph: &mut FrameGraph, renderer: &Renderer, view: View) -> Result {
        let paused = self.is_paused();
        self.world.time.set(self.world.clock.draw(paused));
        renderer.begin_frame(view)?;

        self.world.apply_changes();
        self.run_hooks(HookKind::BeginFrame, Owners::OUTSIDE_IN);
        self.try_complete_startup();

        self.world.apply_changes();
        self.forget_views();
        self.list_passes(graph);

        self.world.apply_changes();
        self.prepare_default_pass(self.pointer_lead())?;
        graph.run(renderer, view.viewport.size() != view.pixels, self)?;
        self.profiler.publish(|| graph.report());

        self.run_hooks(HookKind::EndFrame, Owners::INSIDE_OUT);
        Ok(())
    }

    /// So that what has no `GameTime` when it draws can still lie between two steps.
    pub(crate) fn show_clock_to(&self, canvas: &mut Canvas) {
        canvas.set_step_clock(self.world.clock.standing().total(), self.time().step_fraction());
    }

    /// How far the pointer has moved since the last step saw it.
    fn pointer_lead(&self) -> Vec2 {
        let latest = self.built_in::<InputQueue>().latest_pointer();
        latest.map_or(Vec2::ZERO, |latest| latest - self.built_in::<Mouse>().position())
    }

    fn list_passes(&self, graph: &mut FrameGraph) {
        graph.reset(self.built_in::<Window>().settings.clear_color);
        let add_passes = |owners, graph: &mut FrameGraph| {
            self.call_all(
                HookKind::ConfigureRenderGraph,
                owners,
                HookArgs { graph: Some(graph), ..HookArgs::default() },
            );
        };
        add_passes(&[Owners::Game], graph);
        if graph.is_empty() {
            graph.add_default_pass();
        }
        add_passes(&[Owners::Services, Owners::Components], graph);
        graph.warn_once_without_default_pass();
    }
}

//! The default pass: the game and then the visible components, layer by layer and once for each camera.

use super::{Context, dispatch::Owners};
use crate::{
    Result,
    graphics::{CameraView, Canvas, CanvasState},
    world::{
        AnyHandle, Layer, Layers,
        components::{DrawItem, LayerPlan, LayerWish, Run, flag},
        hooks::{HookKind, Subject, fetch::HookArgs},
    },
};
use glam::Vec2;
use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

/// Draws what lies over these ranks of draw levels, and under the next.
type DrawLevels = fn(&Context, &mut Canvas, Range<u32>);

/// What the default pass needs beside the draw list. Each frame fills it anew.
#[derive(Default)]
pub(super) struct FramePlan {
    /// Those of a game that has not built the service.
    usual_layers: Layers,
    plan: LayerPlan,
    looks: Vec<LayerLook>,
    /// Each with the component that it belongs to.
    views: RefCell<Vec<(AnyHandle, CameraView)>>,
    between_levels: Cell<Option<DrawLevels>>,
}

/// A layer without its name, so that no `draw` finds the service in use.
#[derive(Clone, Copy)]
struct LayerLook {
    parallax: Vec2,
    on_screen: bool,
    lit: bool,
    visible: bool,
}

impl Context {
    pub(super) fn forget_views(&mut self) {
        self.frame_plan.views.get_mut().clear();
        self.frame_plan.between_levels.set(None);
    }

    /// For this frame.
    #[cfg(feature = "ui")]
    pub(crate) fn draw_between_levels(&self, draw: DrawLevels) {
        self.frame_plan.between_levels.set(Some(draw));
    }

    /// Where a component's draw level lies among those of this frame.
    #[cfg(feature = "ui")]
    pub(crate) fn rank_of(&self, handle: AnyHandle) -> Option<u32> {
        self.world.components.rank_of(handle)
    }

    /// Shows the world through a camera in this frame: what has the owner's draw level, or all if that has none.
    pub(crate) fn add_view(&self, owner: AnyHandle, view: CameraView) {
        self.frame_plan.views.borrow_mut().push((owner, view));
    }

    pub(super) fn prepare_default_pass(&mut self, pointer_lead: Vec2) -> Result {
        let (mut plan, mut looks) =
            (std::mem::take(&mut self.frame_plan.plan), std::mem::take(&mut self.frame_plan.looks));
        {
            // Building the service here would make a game that is drawn differ from one that is not.
            let own = self.built_service::<Layers>();
            let layers = own.as_deref().unwrap_or(&self.frame_plan.usual_layers);
            self.plan_layers(layers, &mut plan)?;
            looks.clear();
            looks.extend(layers.all().iter().map(|&Layer { parallax, on_screen, lit, visible, .. }| LayerLook {
                parallax,
                on_screen,
                lit,
                visible,
            }));
        }
        let fraction = self.time().step_fraction();
        self.world.components_mut().prepare_frame(&plan, fraction, pointer_lead);
        (self.frame_plan.plan, self.frame_plan.looks) = (plan, looks);
        Ok(())
    }

    fn plan_layers(&self, layers: &Layers, plan: &mut LayerPlan) -> Result {
        let (store, types) = (&self.world.components, &self.world.component_types);
        plan.default_layer = layers.index_of(Layers::DEFAULT)?;
        plan.sorts_by_y.clear();
        plan.sorts_by_y.extend(layers.all().iter().map(|layer| layer.y_sort));
        plan.types.clear();
        for column in 0..types.len() {
            let (about, is_present) = (&types[column], store.count(column) > 0);
            let layer = about.layer.filter(|_| is_present).map(|name| layers.index_of(name)).transpose();
            let layer =
                layer.map_err(|error| error.context(format_args!("`{}` cannot be drawn", about.hooks.owner)))?;
            let has_transform = store.column(column).has_transform();
            plan.types.push(LayerWish { layer, y_sort: about.y_sort && is_present, has_transform });
        }
        plan.assigned.clear();
        for (handle, layer) in layers.assigned().filter(|(handle, _)| self.exists(*handle)) {
            plan.assigned.push((handle.entry, layers.index_of(layer)?));
        }
        plan.assigned.sort_unstable();
        plan.is_needed = !plan.assigned.is_empty()
            || plan.sorts_by_y.contains(&true)
            || plan.types.iter().any(|wish| wish.layer.is_some() || wish.y_sort);
        Ok(())
    }

    pub(crate) fn draw_all(&self, canvas: &mut Canvas) {
        let (store, FramePlan { looks, views, .. }) = (&self.world.components, &self.frame_plan);
        let views = views.borrow();
        let views_of = |rank| views.iter().filter(move |(owner, _)| store.rank_of(*owner).is_none_or(|it| it == rank));
        // A stage is what the same cameras see. The screen's layers have none.
        let stage_of = |run: &Run| (!looks[usize::from(run.layer)].on_screen).then_some(run.rank);
        let (first, later) = store.runs.split_at(store.runs.iter().take_while(|run| stage_of(run) == Some(0)).count());
        let mut plain = canvas.save();

        for (_, view) in views_of(0) {
            canvas.look_through(&plain, view);
            self.draw_game(canvas);
            self.draw_runs(canvas, first);
        }
        if views_of(0).next().is_none() {
            self.draw_game(canvas);
            plain = canvas.save();
            self.draw_runs(canvas, first);
        }
        let (between_levels, mut rank) = (self.frame_plan.between_levels.get(), 0);
        for runs in later.chunk_by(|one, other| stage_of(one) == stage_of(other) && one.rank == other.rank) {
            if let Some(draw) = between_levels.filter(|_| runs[0].rank > rank) {
                canvas.reset_to(&plain);
                draw(self, canvas, std::mem::replace(&mut rank, runs[0].rank)..runs[0].rank);
            }
            let mut views = stage_of(&runs[0]).into_iter().flat_map(views_of).peekable();
            if views.peek().is_none() {
                canvas.reset_to(&plain);
                self.draw_runs(canvas, runs);
            }
            for (_, view) in views {
                canvas.look_through(&plain, view);
                self.draw_runs(canvas, runs);
            }
        }
    }

    fn draw_game(&self, canvas: &mut Canvas) {
        self.call_all(HookKind::Draw, &[Owners::Game], HookArgs { canvas: Some(canvas), ..HookArgs::default() });
    }

    fn draw_runs(&self, canvas: &mut Canvas, runs: &[Run]) {
        let base = canvas.save();
        for run in runs {
            let look = self.frame_plan.looks[usize::from(run.layer)];
            if !look.lit {
                canvas.apply_lights();
            }
            if look.on_screen {
                canvas.reset_camera();
            } else if look.parallax != Vec2::ONE {
                canvas.apply_parallax(look.parallax);
            }
            if look.visible {
                let state = canvas.save();
                self.draw_items(canvas, &state, &self.world.components.draw_list()[run.items.clone()]);
            }
            canvas.reset_to(&base);
        }
        canvas.apply_lights();
    }

    fn draw_items(&self, canvas: &mut Canvas, canvas_state: &CanvasState, mut items: &[DrawItem]) {
        let drawer_of = |item: &DrawItem| {
            let hooks = &self.world.component_types[item.column as usize].hooks;
            (
                hooks.get(HookKind::Draw).expect("only what draws is listed"),
                self.world.components.column(item.column as usize),
            )
        };
        while let Some(first) = items.first().filter(|_| !self.is_exiting()) {
            let (mut hook, mut column) = drawer_of(first);
            let (caller, flags) = (hook.caller, column.flags(first.index as usize).get() & flag::NOT_UPDATED);
            // Sorting by y mixes the types, so one call goes on through as many as it can.
            let draw = || loop {
                let (count, args) = (items.len(), HookArgs { canvas: Some(canvas), ..HookArgs::default() });
                (hook.body)(self, Subject::Listed { column, items: &mut items, flags, canvas_state }, args)?;
                let may_go_on = items.len() < count && !self.interrupted().get() && !self.profiler.is_on();
                let Some(next) = items.first().filter(|_| may_go_on) else { return Ok(()) };
                (hook, column) = drawer_of(next);
                self.running.set(hook.caller);
            };
            self.with_time_for(flags, || self.run_hook(caller, draw));
        }
    }
}

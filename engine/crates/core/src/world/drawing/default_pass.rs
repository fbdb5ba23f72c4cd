//! The default pass: the game and then the visible components, layer by layer and once for each camera.

use super::{by_type::ByType, families::DrawFamilies};
use crate::world::{Context, context::dispatch::Owners};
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
pub(crate) struct FramePlan {
    /// Those of a game that has not built the service.
    usual_layers: Layers,
    plan: LayerPlan,
    looks: Vec<LayerLook>,
    /// Each with the component that it belongs to.
    views: RefCell<Vec<(AnyHandle, CameraView)>>,
    between_levels: Cell<Option<DrawLevels>>,
    /// Set while any component is a group.
    families: Option<DrawFamilies>,
    /// What the game's `draw` left set, while the default pass is split in two.
    plain_state: Cell<Option<CanvasState>>,
    pub(super) by_type: Cell<ByType>,
}

/// A layer without its name, so that no `draw` finds the service in use.
#[derive(Clone, Copy)]
struct LayerLook {
    parallax: Vec2,
    on_screen: bool,
    lit: bool,
    visible: bool,
}

/// What one pass draws of the layers.
#[derive(Clone, Copy)]
pub(crate) enum LayerRange {
    All,
    /// The game, and the lowest scene up to its last layer in the world.
    World,
    InFrontOfWorld,
}

impl Context {
    pub(crate) fn forget_views(&mut self) {
        self.frame_plan.views.get_mut().clear();
        self.frame_plan.between_levels.set(None);
    }

    /// For this frame.
    pub(crate) fn draw_between_levels(&self, draw: DrawLevels) {
        self.frame_plan.between_levels.set(Some(draw));
    }

    /// Where a component's draw level lies among those of this frame.
    pub(crate) fn rank_of(&self, handle: AnyHandle) -> Option<u32> {
        self.world.components.rank_of(handle)
    }

    /// Shows the world through a camera in this frame: what has the owner's draw level, or all if that has none.
    pub(crate) fn add_view(&self, owner: AnyHandle, view: CameraView) {
        self.frame_plan.views.borrow_mut().push((owner, view));
    }

    pub(crate) fn prepare_default_pass(&mut self, pointer_lead: Vec2) -> Result {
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
        let types = &self.world.component_types;
        let is_present = |column: usize| self.world.components.count(column) > 0;
        self.frame_plan.families =
            (0..types.len()).find_map(|column| types[column].hooks.draw_families.filter(|_| is_present(column)));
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

    pub(crate) fn draw_layers(&self, canvas: &mut Canvas, range: LayerRange) {
        let runs = &self.world.components.runs;
        let lowest_scene = &runs[..runs.partition_point(|run| run.rank == 0)];
        let (world, in_front) = runs.split_at(self.world_length(lowest_scene));
        match range {
            LayerRange::All => {
                let plain = self.draw_lowest_world(canvas, world);
                self.draw_in_front(canvas, &plain, in_front);
            }
            LayerRange::World => {
                let plain = self.draw_lowest_world(canvas, world);
                self.frame_plan.plain_state.set(Some(canvas.hand_over(plain)));
            }
            LayerRange::InFrontOfWorld => {
                if let Some(plain) = self.frame_plan.plain_state.take() {
                    canvas.take_over(plain);
                }
                let plain = canvas.save();
                self.draw_in_front(canvas, &plain, in_front);
            }
        }
    }

    fn look_of(&self, run: &Run) -> LayerLook {
        self.frame_plan.looks[usize::from(run.layer)]
    }

    /// How many of one scene's runs share its cameras and lights. The rest are screen layers in front of those.
    fn world_length(&self, runs: &[Run]) -> usize {
        let is_of_world = |run: &Run| !self.look_of(run).on_screen || self.look_of(run).lit;
        runs.iter().rposition(is_of_world).map_or(0, |last| last + 1)
    }

    /// Gives the state that the later layers start from.
    fn draw_lowest_world(&self, canvas: &mut Canvas, runs: &[Run]) -> CanvasState {
        let mut plain = canvas.save();
        if !self.draw_through_cameras(canvas, &plain, 0, runs) {
            self.draw_game(canvas);
            plain = canvas.save();
            self.draw_lit(canvas, runs);
        }
        plain
    }

    fn draw_in_front(&self, canvas: &mut Canvas, plain: &CanvasState, runs: &[Run]) {
        let mut last_rank = 0;
        for scene in runs.chunk_by(|one, other| one.rank == other.rank) {
            let rank = scene[0].rank;
            if let Some(draw) = self.frame_plan.between_levels.get().filter(|_| rank > last_rank) {
                canvas.reset_to(plain);
                draw(self, canvas, last_rank..rank);
                last_rank = rank;
            }
            let (world, screen) = scene.split_at(self.world_length(scene));
            if !world.is_empty() && !self.draw_through_cameras(canvas, plain, rank, world) {
                canvas.reset_to(plain);
                self.draw_lit(canvas, world);
            }
            canvas.reset_to(plain);
            for run in screen {
                self.draw_run(canvas, run);
            }
            canvas.apply_lights();
        }
    }

    /// Draws a scene's world once for each of its cameras. False if it has none.
    fn draw_through_cameras(&self, canvas: &mut Canvas, plain: &CanvasState, rank: u32, runs: &[Run]) -> bool {
        let all = self.frame_plan.views.borrow();
        let is_shown_by = |owner| self.world.components.rank_of(owner).is_none_or(|it| it == rank);
        let views = all.iter().filter(|(owner, _)| is_shown_by(*owner)).map(|(_, view)| view);
        if views.clone().next().is_none() {
            return false;
        }
        // A screen layer behind the world also fills what the cameras leave free.
        if views.clone().map(|view| view.area.size().element_product()).sum::<f32>() < 0.999 {
            canvas.reset_to(plain);
            self.draw_lit(canvas, runs.iter().filter(|run| self.look_of(run).on_screen));
        }
        for view in views {
            canvas.look_through(plain, view);
            if rank == 0 {
                self.draw_game(canvas);
            }
            self.draw_lit(canvas, runs);
        }
        true
    }

    fn draw_game(&self, canvas: &mut Canvas) {
        self.call_all(HookKind::Draw, &[Owners::Game], HookArgs { canvas: Some(canvas), ..HookArgs::default() });
    }

    /// Every light of these runs falls on each of them that is lit.
    fn draw_lit<'a>(&self, canvas: &mut Canvas, runs: impl IntoIterator<Item = &'a Run>) {
        for run in runs.into_iter().filter(|run| self.look_of(run).visible) {
            canvas.set_lit(self.look_of(run).lit);
            self.draw_run(canvas, run);
        }
        canvas.apply_lights();
    }

    fn draw_run(&self, canvas: &mut Canvas, run: &Run) {
        let look = self.look_of(run);
        if !look.visible {
            return;
        }
        let base = canvas.save();
        if look.on_screen {
            canvas.reset_camera();
        } else if look.parallax != Vec2::ONE {
            canvas.apply_parallax(look.parallax);
        }
        let store = &self.world.components;
        let items = &store.draw_list()[run.items.clone()];
        let turned = canvas.turned_down().and_then(|down| store.sorted_along(items, down));
        let state = canvas.save();
        let mut left = turned.as_deref().unwrap_or(items);
        if let Some(draw_families) = self.frame_plan.families {
            draw_families(self, canvas, std::mem::take(&mut left));
        } else if store.sorts_by_y(run.layer) {
            left = self.draw_by_type(canvas, &state, left, store.before_sorting(run));
        }
        self.draw_items(canvas, &state, left);
        canvas.reset_to(&base);
    }

    pub(super) fn draw_items(&self, canvas: &mut Canvas, canvas_state: &CanvasState, mut items: &[DrawItem]) {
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

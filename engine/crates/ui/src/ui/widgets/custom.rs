//! Areas that the game paints.

use crate::ui::{Caption, Element, Role, Ui, theme::Part, tree::Painter};
use engine::{
    AnyHandle, Component, Context, Ref, Service,
    graphics::{Canvas, Rect},
    plugin::Stepping,
};
use std::panic::Location;

/// The game, a service or a component: what [`Ui::custom_from`] can paint from. `Kind` is always inferred.
pub trait Declarer<Kind>: sealed::Lookup<Kind> {}

impl<T: sealed::Lookup<Kind>, Kind> Declarer<Kind> for T {}

mod sealed {
    use super::*;

    pub trait Lookup<Kind>: 'static {
        fn find(cx: &Context, owner: Option<AnyHandle>) -> Option<Ref<'_, Self>>;
    }

    pub enum AsComponent {}
    pub enum AsService {}

    impl<C: Component> Lookup<AsComponent> for C {
        fn find(cx: &Context, owner: Option<AnyHandle>) -> Option<Ref<'_, Self>> {
            cx.get(owner?.cast())
        }
    }

    impl<S: Service> Lookup<AsService> for S {
        fn find(cx: &Context, _: Option<AnyHandle>) -> Option<Ref<'_, Self>> {
            cx.get_service().ok()
        }
    }
}

impl Ui {
    /// An area that the game paints, such as a map or a portrait. Give it a size. `paint` runs in each frame with the
    /// area to fill, so it takes what it needs by `move`, or from the context.
    #[track_caller]
    pub fn custom(&self, caption: impl Caption, paint: impl Fn(&mut Canvas, Rect, &Context) + 'static) -> Element<'_> {
        self.add_painted(&caption, move |canvas: &mut Canvas, area, cx: &Context, _| paint(canvas, area, cx))
    }

    /// As [`custom`](Self::custom), with nothing copied: `paint` borrows the component that declares the widget, or the
    /// game or a service.
    ///
    /// ```
    /// use engine::{prelude::*, ui::Ui};
    ///
    /// #[component]
    /// struct Radar {
    ///     blips: Vec<Vec2>,
    /// }
    ///
    /// #[hooks]
    /// impl Radar {
    ///     fn update(&self, ui: &Ui) {
    ///         let radar = ui.custom_from("radar", |radar: &Self, canvas, area| {
    ///             for &blip in &radar.blips {
    ///                 canvas.circle(area.center() + blip, 2.0, Color::GREEN);
    ///             }
    ///         });
    ///         radar.size(vec2(120.0, 120.0));
    ///     }
    /// }
    /// ```
    #[track_caller]
    pub fn custom_from<T: Declarer<Kind>, Kind>(
        &self,
        caption: impl Caption,
        paint: impl Fn(&T, &mut Canvas, Rect) + 'static,
    ) -> Element<'_> {
        let location = Location::caller();
        self.add_painted(&caption, move |canvas: &mut Canvas, area, cx: &Context, owner| match T::find(cx, owner) {
            Some(source) => paint(&source, canvas, area),
            // Its component was removed at the end of the step.
            None if owner.is_some_and(|owner| !cx.has_component(owner)) => {}
            None => cx.fail(engine::Error::msg(format!(
                "{location}: `custom_from` finds no `{}`; name the component that declares the widget, the game or a service",
                std::any::type_name::<T>()
            ))),
        })
    }

    #[track_caller]
    fn add_painted(&self, caption: &impl Caption, painter: impl Painter) -> Element<'_> {
        let painter = self.draft.borrow_mut().add_painter(painter);
        self.add(Role::Custom, Part::Group, caption).with(|node| node.painter = Some(painter))
    }
}

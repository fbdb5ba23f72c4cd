//! Widgets that show or change a value.

use crate::ui::{
    Alignment, Caption, Element, Role, Ui, arrangement::Place, kind, memory::Signal, theme::Part, tree::Level,
};
use engine::graphics::Color;
use std::{fmt::Display, ops::RangeInclusive};

/// A key moves a slider across its range in so many presses, unless it has a step.
const SLIDER_STEPS: f64 = 20.0;
/// Of the list of a drop-down, in rows.
const POPUP_ROWS: f32 = 7.5;

/// A number that a slider can change: any float or integer of up to 64 bits.
pub trait SliderValue: sealed::Number {}

mod sealed {
    pub trait Number: Copy + PartialEq {
        const IS_WHOLE: bool;

        fn widened(self) -> f64;
        fn narrowed(wide: f64) -> Self;
    }
}

macro_rules! slider_values {
    ($is_whole:literal: $($number:ty)*) => {$(
        impl SliderValue for $number {}

        impl sealed::Number for $number {
            const IS_WHOLE: bool = $is_whole;

            fn widened(self) -> f64 {
                self as f64
            }

            fn narrowed(wide: f64) -> Self {
                (if $is_whole { wide.round() } else { wide }) as Self
            }
        }
    )*};
}

slider_values!(false: f32 f64);
slider_values!(true: i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

fn unit(fraction: f32) -> f32 {
    if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }
}

impl Ui {
    /// A switch.
    #[track_caller]
    pub fn toggle(&self, caption: impl Caption, is_on: &mut bool) -> Element<'_> {
        let toggle = self.add(Role::Toggle, Part::Control, &caption);
        let mut is_changed = false;
        toggle.for_each_signal(|signal| is_changed ^= signal == Signal::Pressed);
        *is_on ^= is_changed;
        toggle.with(|node| (node.is_selected, node.is_changed) = (*is_on, is_changed))
    }

    /// A number in a range. The value changes only when the player moves it.
    #[track_caller]
    pub fn slider<T: SliderValue>(
        &self,
        caption: impl Caption,
        value: &mut T,
        range: RangeInclusive<T>,
    ) -> Element<'_, kind::Gauge> {
        let slider = self.add(Role::Slider, Part::Control, &caption);
        let (start, span, before) = (range.start().widened(), range.end().widened() - range.start().widened(), *value);
        let own_step = slider.previous().and_then(|node| node.step);
        let step = own_step.unwrap_or(span.abs() / SLIDER_STEPS);
        let step = if T::IS_WHOLE { step.round().max(1.0) } else { step }.copysign(span);
        slider.for_each_signal(|signal| {
            let along = match signal {
                _ if span == 0.0 || !span.is_finite() => return,
                Signal::Stepped(steps) => (((value.widened() - start) / step).round() + f64::from(steps)) * step,
                Signal::SlidTo(fraction) if own_step.is_some() && fraction < 1.0 => {
                    (f64::from(fraction) * span / step).round() * step
                }
                Signal::SlidTo(fraction) => f64::from(fraction) * span,
                _ => return,
            };
            *value = match along / span {
                1.0.. => *range.end(),
                share if share > 0.0 => T::narrowed(start + along),
                _ => *range.start(),
            };
        });
        let (fraction, is_changed) =
            (unit(((value.widened() - start) / span) as f32), value.widened().to_bits() != before.widened().to_bits());
        slider.with(|node| (node.fraction, node.is_changed) = (fraction, is_changed))
    }

    /// How far something has come, from 0 to 1. With a caption such as `("health", "")` it is a bare bar.
    #[track_caller]
    pub fn progress_bar(&self, caption: impl Caption, fraction: f32) -> Element<'_, kind::Gauge> {
        self.add(Role::ProgressBar, Part::Control, &caption).with(|node| {
            node.fraction = unit(fraction);
            node.part = if node.text.is_empty() { Part::Group } else { Part::Control };
        })
    }

    /// One of several options, stepped through with left and right.
    #[track_caller]
    pub fn choice(&self, caption: impl Caption, chosen: &mut usize, options: &[impl Display]) -> Element<'_> {
        let choice = self.add(Role::Choice, Part::Control, &caption);
        choice.step_through(chosen, options.len()).showing(options.get(*chosen))
    }

    /// One of several options, picked from a list that opens.
    #[track_caller]
    pub fn drop_down(&self, caption: impl Caption, chosen: &mut usize, options: &[impl Display]) -> Element<'_> {
        let drop_down = self.add(Role::DropDown, Part::Control, &caption);
        let (id, before) = (drop_down.id(), *chosen);
        if drop_down.has_signal(Signal::Pressed) && !options.is_empty() {
            self.memory.borrow_mut().live.popup = Some(id);
        }
        if self.memory.borrow().live.popup == Some(id) {
            self.inside(drop_down.index, || self.declare_options(drop_down.index, chosen, options));
        }
        drop_down.with(|node| node.is_changed = *chosen != before).showing(options.get(*chosen))
    }

    #[track_caller]
    fn declare_options(&self, drop_down: usize, chosen: &mut usize, options: &[impl Display]) {
        let row_height = self.theme().data().part(Part::Item).0.min_size.unwrap_or_default().y;
        let popup = self.add::<kind::List>(Role::List, Part::Popup, &("options", ""));
        popup.with(|node| (node.level, node.place) = (Some(Level::Popup), Place::Beside(drop_down)));
        let mut is_done = popup.dismissed();
        popup.max_height(row_height.max(8.0) * POPUP_ROWS).show(|ui| {
            for (index, option) in options.iter().enumerate() {
                let item = ui
                    .item((index, option))
                    .selected(index == *chosen)
                    .with(|node| node.is_autofocus = node.is_selected);
                if item.pressed() {
                    (*chosen, is_done) = (index, true);
                }
            }
        });
        if is_done {
            // It closes in this step, so that the next input is not lost on it.
            let tree = &mut self.draft.borrow_mut().tree;
            tree.nodes.drain(popup.index..).for_each(|node| _ = tree.by_id.remove(&node.id));
            self.memory.borrow_mut().live.popup = None;
        }
    }

    /// A row of tabs. The gamepad's bumpers step through them too. Declare the chosen page after it.
    #[track_caller]
    pub fn tabs(&self, key: impl Display, chosen: &mut usize, titles: &[impl Display]) -> Element<'_> {
        let before = *chosen;
        let tabs = self.add::<kind::Container>(Role::Tabs, Part::Tabs, &(key, "")).horizontal().align(Alignment::Fill);
        tabs.step_through(chosen, titles.len()).show(|ui| {
            for (index, title) in titles.iter().enumerate() {
                if ui.add::<kind::Plain>(Role::Tab, Part::Tab, &(index, title)).grow(1.0).pressed() {
                    *chosen = index;
                }
            }
        });
        // They are leaves, so they follow the row itself.
        (0..titles.len())
            .for_each(|index| _ = Element::<kind::Plain>::new(self, tabs.index + 1 + index).selected(index == *chosen));
        Element::new(self, tabs.index).with(|node| node.is_changed = *chosen != before)
    }
}

impl<K> Element<'_, K> {
    fn step_through(self, chosen: &mut usize, count: usize) -> Self {
        let before = *chosen;
        self.for_each_signal(|signal| {
            let steps = match signal {
                _ if count == 0 => return,
                Signal::Stepped(steps) => steps as isize,
                Signal::Pressed => 1,
                _ => return,
            };
            *chosen = ((*chosen).min(count - 1) as isize + steps).rem_euclid(count as isize) as usize;
        });
        self.with(|node| node.is_changed = *chosen != before)
    }

    fn showing(self, option: Option<impl Display>) -> Self {
        option.map_or(self, |option| self.with_text(option, |node| &mut node.value))
    }
}

impl Element<'_, kind::Gauge> {
    /// A slider then takes only multiples of this from the start of its range, and its end.
    pub fn step(self, step: impl Into<f64>) -> Self {
        self.with(|node| node.step = Some(step.into().abs()).filter(|step| step.is_normal()))
    }

    /// Text for its value, such as "80%".
    pub fn value_text(self, text: impl Display) -> Self {
        self.showing(Some(text))
    }

    /// The colour of the part that is filled.
    pub fn accent(self, color: Color) -> Self {
        self.with(|node| node.accent = Some(color))
    }
}

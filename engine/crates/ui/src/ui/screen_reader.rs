//! The widgets as AccessKit's nodes.

use super::{Role, WidgetInfo};
use accesskit::{Action, Node, NodeId, Role as Spoken};
use engine::{
    Window,
    plugin::{
        graphics::RectBounds,
        input::WidgetNumber,
        platform::{ScreenDescription, WindowState},
    },
};
use rustc_hash::FxHashMap;

/// What takes no input, under a modal or in a covered scene, is left out.
pub(super) fn describe(widgets: &[WidgetInfo], window: &Window) -> ScreenDescription {
    let (mut description, mut places) = (ScreenDescription::default(), FxHashMap::<_, usize>::default());
    for widget in widgets.iter().filter(|widget| widget.active) {
        let id = NodeId(widget.id.number());
        match widget.parent.and_then(|parent| places.get(&parent)) {
            Some(&parent) => description.nodes[parent].1.push_child(id),
            None => description.roots.push(id),
        }
        places.insert(widget.id, description.nodes.len());
        description.nodes.push((id, node_of(widget, window)));
        description.focus = description.focus.or(widget.focused.then_some(id));
    }
    description
}

fn node_of(widget: &WidgetInfo, window: &Window) -> Node {
    let mut node = Node::new(match widget.role {
        Role::Group => Spoken::GenericContainer,
        Role::Panel => Spoken::Group,
        Role::Modal => Spoken::Dialog,
        Role::Label => Spoken::Label,
        Role::Image | Role::Custom => Spoken::Image,
        Role::Button => Spoken::Button,
        Role::Item => Spoken::ListBoxOption,
        Role::Toggle => Spoken::Switch,
        Role::Slider => Spoken::Slider,
        Role::Choice | Role::DropDown => Spoken::ComboBox,
        Role::ProgressBar => Spoken::ProgressIndicator,
        Role::Tabs => Spoken::TabList,
        Role::Tab => Spoken::Tab,
        Role::TextField => Spoken::TextInput,
        Role::TextArea => Spoken::MultilineTextInput,
        Role::PasswordField => Spoken::PasswordInput,
        Role::Link => Spoken::Link,
        Role::List => Spoken::ListBox,
        Role::Tooltip => Spoken::Tooltip,
    });
    let area = widget.bounds.bounds_under(window.view().units_to_pixels());
    node.set_bounds(accesskit::Rect::new(
        area.left().into(),
        area.top().into(),
        area.right().into(),
        area.bottom().into(),
    ));
    match widget.role {
        Role::Label => node.set_value(&*widget.text),
        // Readers speak a change of the name, where one of a combo box's value can go unheard.
        Role::Choice | Role::DropDown => node.set_label(format!("{}: {}", widget.text, widget.value)),
        _ if !widget.text.is_empty() => node.set_label(&*widget.text),
        _ => {}
    }
    if !widget.value.is_empty() {
        node.set_value(&*widget.value);
    }
    if !widget.tooltip.is_empty() {
        node.set_description(&*widget.tooltip);
    }
    match widget.role {
        Role::Modal => node.set_modal(),
        Role::Toggle => node.set_toggled(widget.selected.into()),
        Role::Tab | Role::Item => node.set_selected(widget.selected),
        Role::Slider | Role::ProgressBar => {
            node.set_min_numeric_value(0.0);
            node.set_max_numeric_value(100.0);
            node.set_numeric_value((f64::from(widget.fraction) * 100.0).round());
        }
        _ => {}
    }
    if !widget.enabled {
        node.set_disabled();
    } else if widget.focusable {
        let steps =
            matches!(widget.role, Role::Slider | Role::Choice).then_some([Action::Increment, Action::Decrement]);
        [Action::Click, Action::Focus]
            .into_iter()
            .chain(steps.into_iter().flatten())
            .for_each(|action| node.add_action(action));
    }
    node
}

//! The window's link to the system's screen readers, through AccessKit. It does nothing until one is running.

use crate::{
    input::{InputEvent, WidgetAction, WidgetId},
    platform::ScreenDescription,
};
use accesskit::{
    Action, ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, Node, NodeId, Role, TreeId, TreeInfo,
    TreeUpdate,
};
use accesskit_winit::Adapter;
use crossbeam_channel::{Receiver, Sender};
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

const WINDOW: NodeId = NodeId(0);

pub(super) struct ScreenReader {
    adapter: Adapter,
    requests: Receiver<ActionRequest>,
}

/// AccessKit calls it on a thread of its own.
struct Handler(Sender<ActionRequest>);

impl ActivationHandler for Handler {
    /// The next frame brings it.
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        None
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, request: ActionRequest) {
        // The game may have ended.
        let _ = self.0.send(request);
    }
}

impl DeactivationHandler for Handler {
    fn deactivate_accessibility(&mut self) {}
}

impl ScreenReader {
    pub fn new(event_loop: &ActiveEventLoop, window: &Window) -> Self {
        let (sender, requests) = crossbeam_channel::unbounded();
        let handler = || Handler(sender.clone());
        Self { adapter: Adapter::with_direct_handlers(event_loop, window, handler(), handler(), handler()), requests }
    }

    pub fn window_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    pub fn actions(&self) -> impl Iterator<Item = InputEvent> {
        self.requests.try_iter().filter_map(|request| {
            let action = match request.action {
                Action::Click => WidgetAction::Press,
                Action::Focus | Action::ScrollIntoView => WidgetAction::Focus,
                Action::Increment => WidgetAction::Increase,
                Action::Decrement => WidgetAction::Decrease,
                _ => return None,
            };
            Some(InputEvent::Widget(WidgetId(request.target_node.0), action))
        })
    }

    pub fn update(&mut self, title: &str, describe: &dyn Fn() -> ScreenDescription) {
        self.adapter.update_if_active(|| {
            let (ScreenDescription { mut nodes, roots, focus }, mut window) = (describe(), Node::new(Role::Window));
            window.set_label(title);
            window.set_children(roots);
            nodes.push((WINDOW, window));
            TreeUpdate {
                nodes,
                tree: Some(TreeInfo::new(WINDOW)),
                tree_id: TreeId::ROOT,
                focus: focus.unwrap_or(WINDOW),
            }
        });
    }
}

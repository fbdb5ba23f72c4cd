//! Input methods, as for Chinese and Japanese. A browser offers them only to a text box, so an unseen one takes the
//! keys while the game has a caret.

use super::{Listeners, document, inbox::Inbox};
use crate::{graphics::Rect, input::InputEvent};
use js_sys::Reflect;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlCanvasElement, HtmlElement};

const MARK: &str = "data-engine-caret";

pub(super) struct InputMethod {
    text_box: HtmlElement,
    _listeners: Listeners,
}

pub(super) fn is_text_box(element: &Element) -> bool {
    element.has_attribute(MARK)
}

fn property(event: &Event, name: &str) -> String {
    Reflect::get(event, &name.into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

impl InputMethod {
    pub fn open(canvas: &HtmlCanvasElement, inbox: &Inbox) -> Option<Self> {
        let (text_box, mut listeners) =
            (document().create_element("textarea").ok()?.unchecked_into::<HtmlElement>(), Listeners::default());
        for (name, value) in [(MARK, ""), ("autocapitalize", "off"), ("autocomplete", "off"), ("spellcheck", "false")] {
            text_box.set_attribute(name, value).ok()?;
        }
        for name in ["compositionupdate", "compositionend", "input"] {
            let (inbox, own) = (inbox.clone(), text_box.clone());
            listeners.add(&text_box, name, move |event: Event| {
                let text = property(&event, "data");
                match name {
                    "compositionupdate" => return inbox.input(InputEvent::Composition(text)),
                    "compositionend" => inbox.input(InputEvent::Composition(String::new())),
                    _ if property(&event, "inputType") != "insertText" => return,
                    _ => {}
                }
                text.chars().for_each(|character| inbox.input(InputEvent::Text(character)));
                let _ = Reflect::set(&own, &"value".into(), &"".into());
            });
        }
        canvas.after_with_node_1(&text_box).ok()?;
        Some(Self { text_box, _listeners: listeners })
    }

    /// `caret` is in the canvas's pixels.
    pub fn place(&self, caret: Rect, canvas: &HtmlCanvasElement) {
        let area = canvas.get_bounding_client_rect();
        let scale = area.width() as f32 / canvas.width() as f32;
        let (left, top, height) =
            (area.x() as f32 + caret.x * scale, area.y() as f32 + caret.y * scale, caret.h * scale);
        let style = format!(
            "position:fixed;left:{left}px;top:{top}px;width:1px;height:{height}px;font-size:16px;line-height:{height}px;\
             padding:0;border:0;opacity:0;pointer-events:none;white-space:pre;overflow:hidden"
        );
        self.text_box.style().set_css_text(&style);
    }

    /// A click gives the focus back to the canvas. A box of the page's own keeps it.
    pub fn hold_focus(&self, canvas: &HtmlCanvasElement) {
        if document().active_element().is_none_or(|active| active == ***canvas || active.tag_name() == "BODY") {
            let _ = self.text_box.focus();
        }
    }

    pub fn close(self, canvas: &HtmlCanvasElement) {
        if document().active_element().is_some_and(|active| is_text_box(&active)) {
            let _ = canvas.focus();
        }
    }
}

impl Drop for InputMethod {
    fn drop(&mut self) {
        self.text_box.remove();
    }
}

//! A browser offers input methods and a phone's keyboard only to a text box, so an unseen one takes the keys while the
//! player types.

use super::{Listeners, document, inbox::Inbox};
use crate::{
    graphics::Rect,
    input::{InputEvent, Key},
    platform::WindowSettings,
};
use js_sys::Reflect;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlCanvasElement, HtmlElement};

const MARK: &str = "data-engine-caret";
const ATTRIBUTES: [(&str, &str); 5] =
    [(MARK, ""), ("autocapitalize", "off"), ("autocomplete", "off"), ("autocorrect", "off"), ("spellcheck", "false")];

pub(super) struct TextBox {
    element: HtmlElement,
    canvas: HtmlCanvasElement,
    is_secret: bool,
    /// False while a finger has yet to open the field.
    takes_keys: bool,
    _listeners: Listeners,
}

pub(super) fn is_text_box(element: &Element) -> bool {
    element.has_attribute(MARK)
}

fn property(event: &Event, name: &str) -> String {
    Reflect::get(event, &name.into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

impl TextBox {
    /// The box that these settings need, which may be the one that there is.
    pub fn follow(
        old: Option<Self>,
        settings: &WindowSettings,
        canvas: &HtmlCanvasElement,
        inbox: &Inbox,
    ) -> Option<Self> {
        let field = settings.touched_field;
        let area = settings.caret.or(field.map(|field| field.area))?;
        let is_secret = field.is_some_and(|field| field.is_secret);
        let mut text_box =
            old.filter(|old| old.is_secret == is_secret).or_else(|| Self::open(is_secret, canvas, inbox))?;
        text_box.takes_keys = settings.caret.is_some() || field.is_some_and(|field| field.is_open);
        text_box.place(area);
        text_box.hold_focus();
        Some(text_box)
    }

    fn open(is_secret: bool, canvas: &HtmlCanvasElement, inbox: &Inbox) -> Option<Self> {
        let element: HtmlElement =
            document().create_element(if is_secret { "input" } else { "textarea" }).ok()?.unchecked_into();
        for (name, value) in ATTRIBUTES.into_iter().chain(is_secret.then_some(("type", "password"))) {
            element.set_attribute(name, value).ok()?;
        }
        let mut listeners = Listeners::default();
        for name in ["beforeinput", "compositionupdate", "compositionend", "input"] {
            let inbox = inbox.clone();
            let own = element.clone();
            listeners.add(&element, name, move |event: Event| report(name, &event, &own, &inbox));
        }
        // An iPhone shows its keyboard only if the box gains the focus during this event.
        let own = element.clone();
        listeners.add(canvas, "touchend", move |_: Event| _ = own.blur().and_then(|()| own.focus()));
        canvas.after_with_node_1(&element).ok()?;
        Some(Self { element, canvas: canvas.clone(), is_secret, takes_keys: false, _listeners: listeners })
    }

    /// `caret` is in the canvas's pixels.
    fn place(&self, caret: Rect) {
        let area = self.canvas.get_bounding_client_rect();
        let scale = area.width() as f32 / self.canvas.width() as f32;
        let left = area.x() as f32 + caret.x * scale;
        let top = area.y() as f32 + caret.y * scale;
        let height = caret.h * scale;
        // An iPhone would zoom in on smaller letters.
        let style = format!(
            "position:fixed;left:{left}px;top:{top}px;width:1px;height:{height}px;font-size:16px;line-height:{height}px;\
             padding:0;border:0;opacity:0;pointer-events:none;white-space:pre;overflow:hidden"
        );
        self.element.style().set_css_text(&style);
    }

    /// A click gives the focus back to the canvas. A box of the page's own keeps it, and so does another frame.
    pub fn hold_focus(&self) {
        let is_with_the_game = |active: Element| active == **self.canvas || active.tag_name() == "BODY";
        if self.takes_keys
            && document().has_focus() == Ok(true)
            && document().active_element().is_none_or(is_with_the_game)
        {
            let _ = self.element.focus();
        }
    }
}

fn report(name: &str, event: &Event, text_box: &HtmlElement, inbox: &Inbox) {
    let text = property(event, "data");
    match (name, &*property(event, "inputType")) {
        // Android's keyboards do not say which key this was.
        ("beforeinput", "deleteContentBackward") => return inbox.tap(Key::Backspace),
        ("beforeinput", "insertLineBreak") => return inbox.tap(Key::Enter),
        ("compositionupdate", _) => return inbox.input(InputEvent::Composition(text)),
        ("compositionend", _) => inbox.input(InputEvent::Composition(String::new())),
        ("input", "insertText") => {}
        _ => return,
    }
    for character in text.chars() {
        inbox.input(InputEvent::Text(character));
    }
    let _ = Reflect::set(text_box, &"value".into(), &"".into());
}

impl Drop for TextBox {
    fn drop(&mut self) {
        if document().active_element().is_some_and(|active| active == *self.element)
            && document().has_focus() == Ok(true)
        {
            let _ = self.canvas.focus();
        }
        self.element.remove();
    }
}

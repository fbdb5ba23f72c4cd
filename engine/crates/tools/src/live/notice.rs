//! Messages in the game's window.

use engine::{
    Result, Service, Window,
    graphics::{Canvas, Color, Font, Graphics, Rect},
    hooks::{EndFrame, ServiceHooks},
    plugin::platform::WindowState,
};
use glam::{Vec2, vec2};
use std::{
    cell::{LazyCell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

const BRIEFLY: Duration = Duration::from_secs(10);
const MAX_CHARS: usize = 2000;
const PADDING: f32 = 14.0;
const TEXT_SIZE: f32 = 15.0;
const HEADING_SIZE: f32 = 19.0;
pub(super) const ERROR: Color = Color::hex(0xff5a5f);
const REMARK: Color = Color::hex(0xffc857);

/// Clones share it.
#[derive(Clone, Default)]
pub(super) struct Notice(Rc<Messages>);

#[derive(Default)]
struct Messages {
    build_error: RefCell<Option<String>>,
    remark: RefCell<Option<(String, Instant)>>,
    font: LazyCell<Font>,
}

impl Service for Notice {
    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.plugin("engine");
        hooks.on(EndFrame, Self::end_frame).transient();
    }
}

impl Notice {
    pub fn set_build_error(&self, error: Option<String>) {
        self.0.build_error.replace(error);
    }

    pub fn show_briefly(&self, remark: Option<String>) {
        self.0.remark.replace(remark.map(|remark| (remark, Instant::now())));
    }

    fn end_frame(&mut self, graphics: &Graphics, window: &Window) -> Result {
        self.0.remark.borrow_mut().take_if(|(_, since)| since.elapsed() > BRIEFLY);
        if self.0.build_error.borrow().is_none() && self.0.remark.borrow().is_none() {
            return Ok(());
        }
        // It has the same size on the screen whatever the game's resolution.
        let scale = window.scale_factor() / window.view().scale().x;
        graphics.draw_overlay(|canvas| {
            let width = canvas.size().x / scale;
            canvas.scale(scale);
            self.paint_all(canvas, width, 0.0);
        })
    }

    pub fn paint_all(&self, canvas: &mut Canvas, width: f32, mut top: f32) {
        if let Some(error) = &*self.0.build_error.borrow() {
            top = self.paint(canvas, ("The build failed", ERROR), error, width, top);
        }
        if let Some((remark, _)) = &*self.0.remark.borrow() {
            self.paint(canvas, ("Not everything was carried over", REMARK), remark, width, top);
        }
    }

    /// Gives where it ends. Each character gets a cell of its own, so that the compiler's marks stand under their code.
    pub fn paint(
        &self,
        canvas: &mut Canvas,
        (heading, accent): (&str, Color),
        text: &str,
        width: f32,
        top: f32,
    ) -> f32 {
        let (font, text) = (&*self.0.font, format!("{text:.MAX_CHARS$}"));
        let cell = vec2(TEXT_SIZE * 0.64, TEXT_SIZE * 1.35);
        let columns = (((width - 2.0 * PADDING) / cell.x) as usize).max(1);
        let lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.chars())));
        let rows = Vec::from_iter(lines.iter().flat_map(|line| line.chunks(columns)));
        let corner = vec2(PADDING, top + PADDING + HEADING_SIZE * 1.6);
        let area = Rect::new(0.0, top, width, corner.y - top + rows.len() as f32 * cell.y + PADDING);
        canvas.rect(area, Color::hex(0x14161f).with_alpha(0.94));
        canvas.rect(Rect { w: 4.0, ..area }, accent);
        canvas.text(heading, vec2(PADDING, top + PADDING)).font(font).size(HEADING_SIZE).color(accent);
        for (row, characters) in rows.into_iter().enumerate() {
            for (column, character) in characters.iter().enumerate() {
                let middle = corner + cell * vec2(column as f32 + 0.5, row as f32);
                canvas.text(character, middle).font(font).size(TEXT_SIZE).anchor(Vec2::X / 2.0);
            }
        }
        area.bottom()
    }
}

//! Runs a game whenever the browser asks for a frame. A page cannot wait, so `run` returns before the game starts.
//!
//! The page's script calls the exports, one at a time, in such a way that they can be set aside while a file downloads.

use super::{document, loader, page::Page, window};
use crate::{
    Result,
    platform::{App, Next, PlatformEvent, WindowRequest},
};
use std::{cell::RefCell, time::Duration};

/// Long enough for a step to be due.
const LAST_TICK_DELAY: Duration = Duration::from_millis(50);

struct Running {
    app: Box<dyn App>,
    page: Page,
}

thread_local! {
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
    /// A game whose saves the script is reading.
    static WAITING: RefCell<Option<Running>> = const { RefCell::new(None) };
}

fn time_of(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

fn now() -> Duration {
    time_of(window().performance().map_or(0.0, |it| it.now()))
}

pub(crate) fn run_in_window(app: Box<dyn App>, request: WindowRequest) -> Result {
    if RUNNING.with_borrow(Option::is_some) || WAITING.with_borrow(Option::is_some) {
        return Err(crate::Error::msg("a page runs one game, and `run` returns there while it still runs"));
    }
    WAITING.set(Some(Running { app, page: Page::open(request.depth, now())? }));
    loader::start_with_saves(&request.save_folder.join("").to_string_lossy());
    Ok(())
}

#[unsafe(export_name = "engineStart")]
extern "C" fn on_start() {
    let Some(Running { mut app, mut page }) = WAITING.take() else { return };
    page.now = now();
    page.fit_canvas();
    if let Err(error) = app.start(&mut page) {
        return loader::show_error(&error.to_string());
    }
    RUNNING.set(Some(Running { app, page }));
    loader::show_game();
}

/// False once the game is over.
#[unsafe(export_name = "engineFrame")]
extern "C" fn on_frame(milliseconds: f64) -> bool {
    tick(|page| page.now = page.now.max(time_of(milliseconds)))
}

/// A hidden page gets no frames and may be closed unseen, so the game gets one more step to learn of it.
#[unsafe(export_name = "engineVisibilityChange")]
extern "C" fn on_visibility_change() {
    let is_hidden = document().hidden();
    tick(|page| {
        page.inbox.push(PlatformEvent::Hidden(is_hidden));
        page.focus.look();
        page.now = if is_hidden { page.now + LAST_TICK_DELAY } else { page.now.max(now()) };
    });
}

/// The last chance to save. It is like closing the window, but the game cannot hold it back.
#[unsafe(export_name = "engineLeaving")]
extern "C" fn on_leaving() {
    let goes_on = tick(|page| {
        page.inbox.push(PlatformEvent::CloseRequested);
        page.now += LAST_TICK_DELAY;
    });
    if goes_on {
        stop();
    }
}

/// Runs a frame. False once the game is over.
fn tick(prepare: impl FnOnce(&mut Page)) -> bool {
    if loader::has_panicked() {
        return false;
    }
    let goes_on = RUNNING.with_borrow_mut(|running| {
        let Some(Running { app, page, .. }) = running else { return false };
        prepare(page);
        page.fit_canvas();
        // The player can see nothing meanwhile, so time stands still.
        page.has_lost_context()
            || std::iter::repeat_with(|| app.tick(page)).find(|next| *next != Next::Step) != Some(Next::Exit)
    });
    if !goes_on {
        stop();
    }
    goes_on
}

fn stop() {
    if let Some(Running { mut app, mut page, .. }) = RUNNING.take() {
        app.stop(&mut page).map_or_else(|error| loader::show_error(&error.to_string()), |()| loader::show_end());
    }
}

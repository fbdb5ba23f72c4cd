//! Keeps in the world whether the pad is enabled. The pad itself is the player's, like any device.

use super::TouchPad;
use engine::{
    Context, Result, StartupEnding, hooks,
    plugin::{StepEnding, Stepping},
    service,
};

#[service(view, plugin = "engine")]
#[derive(Default)]
pub(super) struct TouchPadState {
    is_off: bool,
}

impl TouchPadState {
    fn follow_pad(&mut self, cx: &Context) {
        if let Some(pad) = cx.built_service::<TouchPad>() {
            self.is_off = pad.is_off;
        }
    }
}

#[hooks]
impl TouchPadState {
    #[event]
    fn end_startup(&mut self, _: &StartupEnding, cx: &Context) {
        self.follow_pad(cx);
    }

    #[event]
    fn end_step(&mut self, _: &StepEnding, cx: &Context) {
        self.follow_pad(cx);
    }

    /// The game may have lost its pad since a file was written.
    fn restored(&self, cx: &Context) -> Result {
        if cx.built_service::<TouchPad>().is_some() {
            cx.get_service_mut::<TouchPad>()?.is_off = self.is_off;
        }
        Ok(())
    }
}

//! Takes the mix to a browser, as short pieces that are queued a little ahead of their time.

use super::output::{BLOCK_FRAMES, SAMPLE_RATE, SharedRenderer};
use engine::plugin::platform::{GESTURES, Listeners, attempt, document, guarded, window};
use std::{cell::RefCell, rc::Rc, sync::Arc};
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState, Event};
use web_time::Instant;

const PIECE_FRAMES: usize = 4 * BLOCK_FRAMES;
const INTERVAL_MILLISECONDS: i32 = 10;
/// How many seconds ahead it mixes. A frame that holds the page up for longer leaves a gap, so each gap adds to it.
const LEAD: std::ops::Range<f64> = 0.06..0.25;

pub(super) struct Feeder {
    queue: Rc<RefCell<Queue>>,
    timer: (i32, Closure<dyn FnMut(JsValue)>),
    _listeners: Listeners,
}

struct Queue {
    mixer: Arc<SharedRenderer>,
    /// A browser allows none until the player has done something.
    context: Option<AudioContext>,
    /// The context's frame at which the next piece starts.
    next_frame: f64,
    lead: f64,
    /// Up to when it has mixed in silence.
    silent_until: Instant,
}

impl Feeder {
    pub fn start(mixer: Arc<SharedRenderer>) -> Self {
        let queue = Queue { mixer, context: None, next_frame: 0.0, lead: LEAD.start, silent_until: Instant::now() };
        let (queue, mut listeners) = (Rc::new(RefCell::new(queue)), Listeners::default());
        for name in GESTURES {
            let queue = queue.clone();
            listeners.add(&window(), name, move |_: Event| queue.borrow_mut().wake());
        }
        let filled = queue.clone();
        let fill = guarded(move |_| filled.borrow_mut().fill());
        let timer = window().set_interval_with_callback_and_timeout_and_arguments_0(
            fill.as_ref().unchecked_ref(),
            INTERVAL_MILLISECONDS,
        );
        Self { queue, timer: (timer.unwrap_or_default(), fill), _listeners: listeners }
    }
}

impl Drop for Feeder {
    fn drop(&mut self) {
        window().clear_interval_with_handle(self.timer.0);
        self.queue.borrow().context.iter().for_each(|context| attempt(context, "close", &[]));
    }
}

impl Queue {
    fn wake(&mut self) {
        match &self.context {
            Some(context) if context.state() != AudioContextState::Running => attempt(context, "resume", &[]),
            Some(_) => {}
            None => self.context = AudioContext::new().ok(),
        }
    }

    fn fill(&mut self) {
        let mut piece = [[0.0; 2]; PIECE_FRAMES];
        let running = self.context.clone().filter(|context| context.state() == AudioContextState::Running);
        match running {
            // The game stands still, and so do its sounds.
            _ if document().hidden() => (self.next_frame, self.silent_until) = (0.0, Instant::now()),
            Some(context) => {
                self.silent_until = Instant::now();
                if let Err(cause) = self.queue_pieces(&context, &mut piece) {
                    log::debug!("the browser takes no sound: {cause:?}");
                }
            }
            // Time is kept all the same, so that sounds do not pile up until the first input.
            None => {
                while self.silent_until < Instant::now() && self.mixer.mix(&mut piece, SAMPLE_RATE) {
                    self.silent_until += std::time::Duration::from_secs(PIECE_FRAMES as u64) / SAMPLE_RATE;
                }
            }
        }
    }

    /// Pieces start on whole frames at the context's own rate, so they join without a click.
    fn queue_pieces(&mut self, context: &AudioContext, piece: &mut [[f32; 2]; PIECE_FRAMES]) -> Result<(), JsValue> {
        let rate = f64::from(context.sample_rate());
        let now = context.current_time() * rate;
        if self.next_frame < now {
            self.lead = (self.lead * if self.next_frame > 0.0 { 1.3 } else { 1.0 }).min(LEAD.end);
            self.next_frame = (now + LEAD.start * rate / 2.0).ceil();
        }
        while self.next_frame < now + self.lead * rate && self.mixer.mix(piece, rate as u32) {
            let (buffer, source) =
                (context.create_buffer(2, PIECE_FRAMES as u32, rate as f32)?, context.create_buffer_source()?);
            (0..2).try_for_each(|side| buffer.copy_to_channel(&piece.map(|frame| frame[side]), side as i32))?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&context.destination())?;
            source.start_with_when(self.next_frame / rate)?;
            self.next_frame += PIECE_FRAMES as f64;
        }
        Ok(())
    }
}

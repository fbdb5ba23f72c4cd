//! The line of dialogue that a script is waiting at.

use crate::{schedule::Schedule, waits::dialogue::Prompt};
use engine::{Context, plugin::Scheduling};
use std::any::{Any, TypeId};

/// What a script [says](crate::say) or [asks](crate::choose), for the game to show as it likes.
///
/// ```
/// use engine::{prelude::*, scripts::*};
///
/// fn answer(keys: &Keyboard, cx: &Context) {
///     let Some(line) = Line::current(cx) else { return };
///     if keys.was_pressed(Key::Space) {
///         line.choose(0, cx);
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    prompt: Prompt,
    script: u64,
    seconds: f32,
}

impl Line {
    /// The line that has waited longest, if any. Those of a disabled component do not count.
    pub fn current(cx: &Context) -> Option<Self> {
        let schedule = cx.attachment::<Schedule>();
        let list = &mut *schedule.list.borrow_mut();
        let mut oldest = None::<Self>;
        for script in list.listeners(TypeId::of::<Prompt>(), None) {
            let Some(task) = list.get(script).filter(|task| task.owners().all(|owner| cx.is_enabled(owner))) else {
                continue;
            };
            let waited = task.timing.still_since.unwrap_or(list.clock).minus(task.timing.began);
            let seconds = waited.nanos.max(0) as f32 / 1e9;
            task.visit_listeners(&mut |listener| {
                if let Some(prompt) = (listener as &dyn Any).downcast_ref::<Prompt>()
                    && prompt.answer.is_none()
                    && oldest.as_ref().is_none_or(|oldest| seconds > oldest.seconds)
                {
                    oldest = Some(Self { prompt: prompt.clone(), script, seconds });
                }
            });
        }
        oldest
    }

    /// What is said or asked.
    pub fn text(&self) -> &str {
        &self.prompt.text
    }

    /// The name that [`by`](crate::Say::by) gave. It is empty if there is none.
    pub fn speaker(&self) -> &str {
        &self.prompt.speaker
    }

    /// What the player can choose from. There are none unless it is a question.
    pub fn options(&self) -> &[String] {
        &self.prompt.options
    }

    /// How long ago the script came to it, for text that is typed out.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Lets the script go on, in its next turn. False if it is a question, or the script is no longer waiting at it.
    pub fn proceed(&self, cx: &Context) -> bool {
        self.options().is_empty() && self.choose(0, cx)
    }

    /// Answers a question with the index of an option. A plain line takes 0. False if there is no such option, or the
    /// script is no longer waiting at it.
    pub fn choose(&self, index: usize, cx: &Context) -> bool {
        let answered = Prompt { answer: Some(index), ..self.prompt.clone() };
        index < self.options().len().max(1)
            && cx.attachment::<Schedule>().list.borrow_mut().offer(self.script, &answered).is_some()
    }
}

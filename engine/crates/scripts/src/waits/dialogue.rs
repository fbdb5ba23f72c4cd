//! Waiting for the player to read a line, or to choose.

use super::{Polled, Waiting, waits_as_it_is};
use crate::machine::{
    slot::{Listener, VisitListener},
    turn::{Request, Turn},
};
use engine::Error;
use serde::{Deserialize, Serialize};
use std::any::{Any, TypeId};

/// Makes the text the current [`Line`](crate::Line), and waits until the game [proceeds](crate::Line::proceed).
pub fn say(text: impl Into<String>) -> Say {
    Say(Prompt { speaker: String::new(), text: text.into(), options: Vec::new(), answer: None })
}

/// Makes the question the current [`Line`](crate::Line), and gives the index of the option that the game
/// [chooses](crate::Line::choose). With no options, the game ends with an error.
pub fn choose(question: impl Into<String>, options: impl IntoIterator<Item: Into<String>>) -> Choose {
    Choose(Prompt { options: options.into_iter().map(Into::into).collect(), ..say(question).0 })
}

/// What [`say`] gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "it does nothing without `.await`"]
pub struct Say(Prompt);

/// What [`choose`] gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "it does nothing without `.await`"]
pub struct Choose(Prompt);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prompt {
    pub speaker: String,
    pub text: String,
    pub options: Vec<String>,
    pub answer: Option<usize>,
}

impl Say {
    /// The same, with the name of who says it.
    pub fn by(self, speaker: impl Into<String>) -> Self {
        Self(Prompt { speaker: speaker.into(), ..self.0 })
    }
}

impl Choose {
    /// The same, with the name of who asks.
    pub fn by(self, speaker: impl Into<String>) -> Self {
        Self(Prompt { speaker: speaker.into(), ..self.0 })
    }
}

waits_as_it_is! {
    [] Say => ();
    [] Choose => usize;
}

impl Waiting for Say {
    type Output = ();

    fn visit_listeners(&mut self, visit: VisitListener<'_>) {
        visit(&mut self.0);
    }
}

impl<Lent> Polled<Lent> for Say {
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<()> {
        turn.needs.news = true;
        (self.0.answer.is_some() || turn.is_skipped()).then_some(())
    }
}

impl Waiting for Choose {
    type Output = usize;

    fn visit_listeners(&mut self, visit: VisitListener<'_>) {
        visit(&mut self.0);
    }
}

impl<Lent> Polled<Lent> for Choose {
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<usize> {
        let Prompt { text, options, answer, .. } = &mut self.0;
        if options.is_empty() {
            turn.requests
                .push(Request::Fail(Error::msg(format!("the question {text:?} has no option to choose; use `say`"))));
        }
        let answer = answer.take().filter(|&index| index < options.len());
        if answer.is_none() && turn.is_skipping {
            turn.requests.push(Request::StopSkipping);
        }
        turn.needs.news = true;
        answer
    }
}

/// It takes a copy of itself that has an answer.
impl Listener for Prompt {
    fn topic(&self) -> TypeId {
        TypeId::of::<Self>()
    }

    fn offer(&mut self, value: &dyn Any) -> bool {
        let is_own = |answered: &&Self| *self == Self { answer: None, ..Self::clone(answered) };
        value.downcast_ref::<Self>().filter(is_own).map(|answered| self.answer = answered.answer).is_some()
    }
}

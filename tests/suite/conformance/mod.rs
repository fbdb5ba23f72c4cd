//! The loop's contract, as docs/lifecycle.md states it. Hosting is tested on the tour's hosts, in real windows.

mod by_hand;
mod components;
mod discovery;
mod events;
mod input;
mod passes;
mod run;
mod services;
mod starting;
mod threads;
mod time;
mod unbuilt;

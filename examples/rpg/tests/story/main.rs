//! Emberwick's tests.

mod bot;
mod fingers;
mod screens;
mod walkthrough;

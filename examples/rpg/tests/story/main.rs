//! Emberwick's tests.

mod bot;
mod screens;
mod walkthrough;

//! Emberwick's tests.

mod bot;
mod fingers;
mod released;
mod saving;
mod screens;
mod walkthrough;

//! Emberwick's tests.

mod bot;
mod fingers;
mod monkey;
mod released;
mod saving;
mod screens;
mod walkthrough;

//! The engine's tests, in one binary so that it links once.

mod bindings;
mod conformance;
mod drawing;
mod imgui;
mod structure;
mod support;
mod window;

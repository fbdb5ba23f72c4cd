//! The engine's tests, in one binary so that it links once.

mod audio;
mod bindings;
mod conformance;
mod content;
mod drawing;
mod imgui;
mod inspector;
mod kit;
mod pictures;
mod replay;
mod samples;
mod sheets;
mod storage;
mod structure;
mod support;
mod tilemap;
mod window;

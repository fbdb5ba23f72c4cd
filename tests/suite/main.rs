//! The engine's tests, in one binary so that it links once.

mod allocations;
mod audio;
mod bindings;
mod conformance;
mod content;
mod drawing;
mod faults;
mod fixtures;
mod imgui;
mod inspector;
mod kit;
mod ownership;
mod pictures;
mod place;
mod properties;
mod replay;
mod samples;
mod scenes;
mod sheets;
mod snapshots;
mod storage;
mod structure;
mod support;
mod tilemap;
mod touch;
mod window;

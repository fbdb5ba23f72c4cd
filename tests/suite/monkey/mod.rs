//! The monkey: that it finds faults which were put into small games, and that it finds none in the engine.

mod differences;
mod faults;
mod playing;
mod world;

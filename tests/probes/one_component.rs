//! With `eleven_components`, it shows how much code a component takes.

#[macro_use]
mod weighed;

game_with!(A);

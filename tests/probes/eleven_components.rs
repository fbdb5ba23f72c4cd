//! With `one_component`, it shows how much code a component takes.

#[macro_use]
mod weighed;

game_with!(A B C D E F G H I J K);

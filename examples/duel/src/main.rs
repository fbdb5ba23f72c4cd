//! `duel host 0.0.0.0:7777`, `duel join 192.168.1.5:7777` and `duel watch ...` skip the menu.

fn main() -> engine::Result {
    duel::Duel::with_arguments(std::env::args().skip(1)).run()
}

fn main() -> engine::Result {
    rpg::Rpg.run()
}

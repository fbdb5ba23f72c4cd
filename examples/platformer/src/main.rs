fn main() -> engine::Result {
    platformer::Platformer::default().run()
}

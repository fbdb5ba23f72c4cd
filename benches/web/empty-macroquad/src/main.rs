#[macroquad::main("Empty")]
async fn main() {
    loop {
        macroquad::window::next_frame().await;
    }
}

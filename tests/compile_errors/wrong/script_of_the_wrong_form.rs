use engine::prelude::*;

#[component]
struct Door {
    names: Vec<String>,
}

#[hooks]
impl Door {
    async fn update(&self) {}

    #[script]
    fn open(&self) {}

    #[script]
    async fn greet(&self, name: &str) {}

    #[script]
    async fn empty(&self) {
        until(move || self.names.is_empty()).await;
    }
}

fn main() {}

use engine::{prelude::*, scripts::*};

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
    async fn greet(&self, name: &str) {
        until(move || self.names.is_empty()).await;
    }
}

fn main() {}

//! The scenes `sprites` and `mixed`, as the page's variables `spriteCount` and `textureCount` choose.

use engine::prelude::*;
use scene::{Body, HEIGHT, WIDTH, art};

const LIMIT: [f32; 2] = [(WIDTH - 16) as f32, (HEIGHT - 16) as f32];

#[game(id = "frames", variable_timestep, filter = Filter::Nearest, clear_color = Color::rgba8(art::CLEAR[0], art::CLEAR[1], art::CLEAR[2], 255))]
struct Frames {
    bodies: Vec<Body>,
    textures: Vec<Texture>,
}

#[hooks]
impl Frames {
    fn update(&mut self) {
        self.bodies.iter_mut().for_each(|body| body.step(LIMIT));
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (body, texture) in self.bodies.iter().zip(self.textures.iter().cycle()) {
            canvas.sprite(texture, vec2(body.x, body.y));
        }
    }
}

fn page_variable(name: &str) -> engine::Result<usize> {
    let value: Option<f64> = cfg_select! {
        target_family = "wasm" => js_sys::Reflect::get(&js_sys::global(), &name.into()).ok().and_then(|it| it.as_f64()),
        _ => None,
    };
    Ok(value.ok_or_else(|| engine::Error::msg(format!("there is no {name}; benches/web/run starts this")))? as usize)
}

fn main() -> engine::Result {
    let textures = (0..page_variable("textureCount")?).map(|number| Texture::from_rgba((16, 16), art::sprite(number)));
    Frames {
        bodies: Body::scatter(page_variable("spriteCount")?, LIMIT),
        textures: textures.collect::<engine::Result<_>>()?,
    }
    .run()
}

use crate::support::*;
use std::collections::VecDeque;

#[derive(Actions, Clone, Copy)]
enum Steer {
    #[bind(Binding::WASD, Stick::Left)]
    Walk,
}

struct Bounced;

#[component(game = Busy)]
struct Mote(Texture);

#[hooks]
impl Mote {
    fn update(&self, this: &This, random: &Random) {
        this.set_draw_order(random.range(0..3));
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.0, vec2(5.0, 5.0)).rotation(1.0).tint(Color::RED);
    }

    fn removed(&self, cx: &Context) {
        cx.emit(Bounced);
    }
}

/// It uses a little of everything in each frame.
#[game]
struct Busy {
    motes: VecDeque<Handle<Mote>>,
    sparks: Particles,
    target: RenderTarget,
    shader: Shader,
    bounces: u32,
}

#[hooks]
impl Busy {
    fn update(
        &mut self,
        cx: &Context,
        content: &Content,
        time: &GameTime,
        random: &Random,
        input: &Bindings<Steer>,
    ) -> engine::Result {
        self.motes.push_back(cx.add_component(Mote(content.load("coin.png")?)));
        if self.motes.len() > 20 {
            self.motes.pop_front().map(|oldest| cx.remove_component(oldest));
        }
        self.sparks.stream(input.vector(Steer::Walk), 60.0, time, random);
        self.sparks.advance(time);
        Ok(())
    }

    #[event]
    fn bounced(&mut self, _: &Bounced) {
        self.bounces += 1;
    }

    fn configure_render_graph(&self, graph: &mut FrameGraph) {
        graph.add_default_pass().target(&self.target);
        let show = |me: &mut Self, canvas: &mut Canvas, _: &Context| {
            canvas.set_shader(&me.shader).uniform("strength", 0.5);
            canvas.sprite(&me.target, Vec2::ZERO);
        };
        graph.add_pass("show", show).input(&self.target);
    }

    fn draw(&self, canvas: &mut Canvas, content: &Content, time: &GameTime) -> engine::Result {
        let arrow = [vec2(0.0, 0.0), vec2(30.0, 10.0), vec2(0.0, 20.0), vec2(9.0, 10.0)];
        content.load::<TileMap>("island.tmx")?.draw(canvas, time);
        content.load::<SpriteSheet>("hero.aseprite")?.draw(canvas, 1, Vec2::ZERO);
        canvas.scope(|canvas| {
            canvas.clip(Rect::new(0.0, 0.0, 40.0, 40.0));
            canvas.polygon(&arrow, Color::RED);
            canvas.polyline(&arrow, Color::RED);
        });
        canvas.circle(Vec2::ZERO, 9.0, Color::BLUE);
        canvas.text(format_args!("Bounces: {}", self.bounces % 50), Vec2::ZERO);
        canvas.text("Zoë wraps over lines", Vec2::ZERO).wrap(50.0);
        self.sparks.draw(canvas);
        Ok(())
    }
}

const EMBEDDED_ASSETS: &[(&str, &[u8])] = &[
    ("coin.png", include_bytes!("../../examples/tour/assets/coin.png")),
    ("hero.aseprite", include_bytes!("../../examples/tour/assets/hero.aseprite")),
    ("island.tmx", include_bytes!("../../examples/tour/assets/island.tmx")),
    ("tiles.png", include_bytes!("../../examples/tour/assets/tiles.png")),
    ("tiles.tsx", include_bytes!("../../examples/tour/assets/tiles.tsx")),
];

#[test]
fn a_steady_frame_allocates_nothing() {
    let shader =
        Shader::new("uniform float strength; vec4 effect(vec2 uv, vec4 tint) { return source(uv) * strength; }");
    let sparks = Particles::new().lifetime(0.5..=0.5);
    let game = Busy { motes: VecDeque::new(), sparks, target: RenderTarget::default(), shader, bounces: 0 };
    let mut test = if cfg!(windows) {
        // A debug build polls the files that it has loaded, and there the standard library allocates for each path.
        setup(game).options(small().__package(None, None, true, EMBEDDED_ASSETS)).start()
    } else {
        let assets = Content::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/tour/assets"));
        setup(game).services(|services| _ = services.add(assets)).start()
    };
    let mut play = |frames| {
        for frame in 0..frames {
            test.tap(Key::W).click(vec2(frame as f32, 1.0)).steps(1).frame(ms(frame % 40));
        }
    };
    play(120);
    assert_eq!(allocation_counter::measure(|| play(120)).count_total, 0);
    assert!(test.game().bounces > 400);
}

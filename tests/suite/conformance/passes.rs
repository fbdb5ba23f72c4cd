use crate::support::*;

/// A game whose `configure_render_graph` is the test's.
#[game(clear_color = Color::BLUE)]
struct Staged {
    add: fn(&Staged, &mut FrameGraph),
    a: RenderTarget,
    b: RenderTarget,
}

#[hooks]
impl Staged {
    fn configure_render_graph(&self, graph: &mut FrameGraph) {
        (self.add)(self, graph);
    }

    fn draw(&self, canvas: &mut Canvas) {
        note("draw");
        canvas.rect(Rect::new(0.0, 0.0, 8.0, 4.0), Color::RED);
    }
}

fn staged(add: fn(&Staged, &mut FrameGraph)) -> TestGame<Staged> {
    start(Staged { add, a: RenderTarget::following_window(), b: RenderTarget::new((16, 16)) })
}

fn noting<'a>(graph: &'a mut FrameGraph, name: &'static str) -> engine::PassOptions<'a> {
    graph.add_pass(name, move |_: &mut Staged, _: &mut Canvas, _: &Context| note(name))
}

#[test]
fn by_default_one_pass_clears_to_the_clear_colour_and_draws() {
    assert_eq!(pixel(&start(Empty).step().screenshot(), 30, 30), [0, 0, 0, 255]);
    let picture = staged(|_, _| ()).step().screenshot();
    assert_eq!([pixel(&picture, 1, 1), pixel(&picture, 30, 30)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn own_passes_without_the_default_one_switch_draw_off_with_one_warning() {
    staged(|_, graph| _ = noting(graph, "own")).steps(2);
    let seen = notes();
    assert!(seen.ends_with("own, own"), "{seen}");
    assert_eq!(seen.matches("no `draw` hook runs").count(), usize::from(cfg!(debug_assertions)));
}

#[test]
fn passes_run_in_the_order_that_their_inputs_need() {
    let mut test = staged(|me, graph| {
        noting(graph, "screen").input(&me.a);
        noting(graph, "a").target(&me.a).input(&me.b);
        graph.add_default_pass().target(&me.b);
        noting(graph, "overlay");
        noting(graph, "more of b").target(&me.b);
    });
    test.step();
    assert_eq!(notes(), "draw, more of b, a, screen, overlay");
}

#[test]
fn a_cycle_or_a_pass_that_reads_its_own_target_is_an_error_with_the_names() {
    let error_of = |add| staged(add).try_steps(1).unwrap_err();
    let cycle = error_of(|me, graph| {
        noting(graph, "ping").target(&me.a).input(&me.b);
        noting(graph, "pong").target(&me.b).input(&me.a);
    });
    assert_eq!(cycle.kind(), ErrorKind::FrameGraph);
    assert_mentions(cycle, &[r#""ping" comes before "pong" comes before "ping""#]);
    assert_mentions(
        error_of(|me, graph| _ = noting(graph, "echo").target(&me.a).input(&me.a)),
        &["\"echo\" reads its own target"],
    );
    let undeclared = error_of(|me, graph| {
        graph
            .add_pass("sly", |me: &mut Staged, canvas: &mut Canvas, _: &Context| _ = canvas.sprite(&me.a, Vec2::ZERO))
            .target(&me.a);
    });
    assert_mentions(undeclared, &["\"sly\"", "reads its own target"]);
    assert_mentions(
        error_of(|_, graph| _ = graph.add_pass("odd", |_: &mut u8, _: &mut Canvas, _: &Context| ())),
        &["`&mut Staged`"],
    );
}

#[component]
struct Effect(RenderTarget, Shader);

#[hooks]
impl Effect {
    fn configure_render_graph(&self, graph: &mut FrameGraph) {
        graph.redirect_screen(&self.0);
        let show = |me: &mut Self, canvas: &mut Canvas, _: &Context| {
            canvas.set_shader(&me.1);
            canvas.sprite(&me.0, Vec2::ZERO);
        };
        graph.add_pass("effect", show).input(&self.0);
    }
}

#[test]
fn effects_wrap_a_game_that_knows_nothing_of_them_and_stack() {
    let mut test = staged(|_, _| ());
    for color in ["source(uv).brga", "vec4(source(uv).rgb * 0.2, 1.0)"] {
        let shader = Shader::new(format!("vec4 effect(vec2 uv, vec4 tint) {{ return {color}; }}"));
        test.cx().add_component(Effect(RenderTarget::following_window(), shader));
    }
    let picture = test.step().screenshot();
    assert_eq!(notes(), "draw");
    assert_eq!([pixel(&picture, 1, 1), pixel(&picture, 30, 30)], [[0, 51, 0, 255], [51, 0, 0, 255]]);
}

#[test]
fn a_target_follows_the_window_and_can_be_read_back() {
    let mut test = staged(|me, graph| _ = graph.add_default_pass().target(&me.a));
    let picture =
        test.resize((100, 40), 2.0).step().call(|me: &Staged, graphics: &Graphics| graphics.read(&me.a)).unwrap();
    assert_eq!((picture.size(), test.game().a.size()), (uvec2(100, 40), vec2(50.0, 20.0)));
    assert_eq!([pixel(&picture, 15, 7), pixel(&picture, 16, 7)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn targets_made_each_frame_are_pooled_and_freed() {
    let mut test = staged(|_, graph| _ = graph.add_default_pass().target(&RenderTarget::new((200, 200)).with_depth()));
    let bytes = |test: &mut TestGame<Staged>, steps| test.steps(steps).service::<Graphics>().stats().texture_bytes;
    let (first, later) = (bytes(&mut test, 1), bytes(&mut test, 50));
    test.game_mut().add = |_, _| ();
    assert_eq!([later, bytes(&mut test, 5)], [first, first - 200 * 200 * 8]);
}

#[test]
fn a_target_too_large_for_the_driver_is_an_error() {
    let error = staged(|_, graph| _ = graph.add_default_pass().target(&RenderTarget::new((1 << 20, 1))))
        .try_steps(1)
        .unwrap_err();
    assert_mentions(error, &["\"default\"", "1048576 x 1", "each side must be 1 to"]);
}

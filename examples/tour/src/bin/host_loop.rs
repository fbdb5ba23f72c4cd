//! A program with its own winit event loop and its own way to draw, whose updates a `GameLoop` raises.
//! A and D turn the ship 180° a second. Space detaches the loop and attaches it again.

use engine::{
    hosting::{
        GameLoop,
        winit::{
            application::ApplicationHandler,
            event::WindowEvent,
            event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
            keyboard::KeyCode,
            window::{Window, WindowId},
        },
    },
    prelude::{Key, Vec2, vec2},
};
use softbuffer::{Context, Surface};
use std::{error::Error, num::NonZeroU32, rc::Rc};

#[derive(Default)]
struct Host {
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    game_loop: GameLoop,
    degrees: f32,
    seconds: f32,
}

impl Host {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Box<dyn Error>> {
        let window = Rc::new(event_loop.create_window(Window::default_attributes())?);
        self.game_loop.attach(&window);
        self.surface = Some(Surface::new(&Context::new(window.clone())?, window)?);
        Ok(())
    }

    fn paint(&mut self) -> Option<()> {
        let surface = self.surface.as_mut()?;
        let (size, attached) = (surface.window().inner_size(), self.game_loop.is_attached());
        surface
            .window()
            .set_title(&format!("{:.2} degrees after {:.3} s, attached: {attached}", self.degrees, self.seconds));
        surface.resize(NonZeroU32::new(size.width)?, NonZeroU32::new(size.height)?).ok()?;
        let mut pixels = surface.buffer_mut().ok()?;
        pixels.fill(0x181c28);
        let (middle, facing) =
            (vec2(size.width as f32, size.height as f32) / 2.0, Vec2::from_angle(self.degrees.to_radians()));
        for edge in
            [vec2(80.0, 0.0), vec2(-50.0, 45.0), vec2(-25.0, 0.0), vec2(-50.0, -45.0), vec2(80.0, 0.0)].windows(2)
        {
            for point in (0..200).map(|i| (middle + facing.rotate(edge[0].lerp(edge[1], i as f32 / 200.0))).as_uvec2())
            {
                if point.x < size.width && point.y < size.height {
                    pixels[(point.y * size.width + point.x) as usize] = if attached { 0x7df9ff } else { 0x666666 };
                }
            }
        }
        pixels.present().ok()
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Err(error) = self.open(event_loop) {
            eprintln!("cannot open a window: {error}");
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.game_loop.window_event(id, &event);
        match (event, &self.surface) {
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, _) => _ = self.paint(),
            (WindowEvent::KeyboardInput { event: key, .. }, Some(surface))
                if key.physical_key == KeyCode::Space && !key.state.is_pressed() =>
            {
                if self.game_loop.is_attached() {
                    self.game_loop.detach()
                } else {
                    self.game_loop.attach(surface.window())
                }
                surface.window().request_redraw();
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.game_loop.update(|time, keys| {
            self.degrees +=
                180.0 * time.delta_seconds() * (f32::from(keys.is_down(Key::D)) - f32::from(keys.is_down(Key::A)));
            self.seconds = time.total_seconds();
            self.surface.iter().for_each(|surface| surface.window().request_redraw());
        });
        event_loop.set_control_flow(self.game_loop.next_update().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut Host::default())?)
}

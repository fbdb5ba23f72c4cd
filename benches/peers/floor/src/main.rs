//! The first five scenes in raw OpenGL, with the least work that draws their pictures.

mod renderer;
mod stamps;

use glutin::{config::ConfigTemplateBuilder, display::GetGlDisplay, prelude::*, surface::SwapInterval};
use glutin_winit::{DisplayBuilder, GlWindow};
use scene::{Run, Scene::*};
use std::time::Duration;
use winit::{platform::pump_events::EventLoopExtPumpEvents, raw_window_handle::HasWindowHandle, window::Window};

#[expect(deprecated, reason = "the closure form of winit's loop keeps the program one straight line")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut run = Run::from_arguments(&[Empty, Sprites, Mixed, Shapes, Text]);
    let mut events = winit::event_loop::EventLoop::new()?;
    let size = winit::dpi::PhysicalSize::new(scene::WIDTH, scene::HEIGHT);
    let (window, config) = DisplayBuilder::new()
        .with_window_attributes(Some(Window::default_attributes().with_inner_size(size)))
        .build(&events, ConfigTemplateBuilder::new().with_depth_size(0).with_stencil_size(0), |all| {
            all.min_by_key(|it| (it.depth_size(), it.stencil_size(), it.num_samples())).expect("there is no OpenGL")
        })?;
    let (window, display) = (window.ok_or("there is no window")?, config.display());
    let attributes = glutin::context::ContextAttributesBuilder::new().build(Some(window.window_handle()?.as_raw()));
    // SAFETY: the window outlives the surface and the context, which stays current on this thread.
    unsafe {
        let surface = display.create_window_surface(&config, &window.build_surface_attributes(Default::default())?)?;
        let context = display.create_context(&config, &attributes)?.make_current(&surface)?;
        // Xvfb has no swap control, and no vsync either.
        let _ = surface.set_swap_interval(&context, SwapInterval::DontWait);
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        let renderer = renderer::Renderer::new(gl, &run);
        while run.next_frame() {
            events.pump_events(Some(Duration::ZERO), |_, _| {});
            renderer.draw(&run);
            surface.swap_buffers(&context)?;
        }
    }
    Ok(())
}

//! What windows and offscreen contexts share.

use crate::{Error, ErrorKind, Result};

use glutin::{
    config::{Api, Config, ConfigTemplateBuilder},
    context::{ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, Version},
    display::{self, GetGlDisplay},
    prelude::*,
};
use std::fmt::Display;
use winit::raw_window_handle::RawWindowHandle;

pub(super) fn no_opengl(cause: impl Display) -> Error {
    let message = format!(
        "no usable OpenGL ({cause}). The game needs OpenGL 3.3 or OpenGL ES 3.0: install or update the graphics \
         driver. Without a GPU, Mesa's software driver will do (on Debian: libgl1-mesa-dri and libegl1)"
    );
    Error::new(ErrorKind::Graphics, message)
}

/// Those for OpenGL, or else those for OpenGL ES. EGL takes a template with no API for one that needs OpenGL ES.
///
/// # Safety
///
/// A window that the template names must be open.
pub(super) unsafe fn find_configs(display: &display::Display, template: ConfigTemplateBuilder) -> Result<Vec<Config>> {
    // SAFETY: the caller vouches for the window.
    let find = |api| unsafe { display.find_configs(template.clone().with_api(api).build()).map(Vec::from_iter) };
    match find(Api::OPENGL) {
        Ok(configs) if !configs.is_empty() => Ok(configs),
        _ => find(Api::GLES2).map_err(no_opengl),
    }
}

/// OpenGL 3.3 core, or else OpenGL ES 3.0.
///
/// # Safety
///
/// A window, if one is given, must outlive the context.
pub(super) unsafe fn create_context(config: &Config, window: Option<RawWindowHandle>) -> Result<NotCurrentContext> {
    let desktop = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core);
    let embedded = ContextAttributesBuilder::new().with_context_api(ContextApi::Gles(Some(Version::new(3, 0))));
    // SAFETY: the caller keeps the window alive.
    let create =
        |builder: ContextAttributesBuilder| unsafe { config.display().create_context(config, &builder.build(window)) };
    create(desktop).or_else(|first| create(embedded).map_err(|_| no_opengl(first)))
}

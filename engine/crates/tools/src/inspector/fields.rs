//! An editor for each type of field that the inspector knows.

use crate::imgui::{ImGui, Ui};
use engine::{
    AnyHandle, Context, Result,
    graphics::{Color, Rect, RenderTarget, Texture},
    plugin::{VariantInfo, type_name::TypeName},
    reflect::Field,
};
use engine_animation::Timer;
use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};
use std::{any::Any, time::Duration};

/// Editors for fields of a plugin's own types. Each is given a field's name and value, and returns false if that is not
/// of its type.
///
/// ```
/// use engine::{imgui::Ui, inspector::FIELD_EDITORS};
///
/// struct Percent(f32);
///
/// engine::register!(FIELD_EDITORS, name = "Percent", value = edit_percent);
///
/// fn edit_percent(ui: &Ui, name: &str, value: &mut dyn std::any::Any) -> bool {
///     let Some(Percent(share)) = value.downcast_mut() else { return false };
///     ui.slider(name, 0.0, 100.0, share);
///     true
/// }
/// ```
#[engine::registry(crate = engine_core, plugin = "engine")]
pub static FIELD_EDITORS: [fn(&Ui, &str, &mut dyn Any) -> bool];

pub(super) fn show(
    ui: &Ui,
    imgui: &ImGui,
    cx: &Context,
    fields: &mut [Field<'_>],
    about: &'static [VariantInfo],
) -> Result {
    if fields.is_empty() {
        ui.text_disabled("No fields.");
    }
    let editors = cx.registrations(&FIELD_EDITORS);
    for Field { name, type_name, value, .. } in fields {
        let texture = value.downcast_ref::<Texture>().or(value.downcast_ref::<RenderTarget>().map(|it| &**it));
        if let Some(texture) = texture {
            preview(imgui, texture, Vec2::new(128.0, 64.0))?;
            ui.same_line();
            ui.text(format!("{name}: {texture:?}"));
        } else if !editors.iter().any(|editor| editor(ui, name, *value)) && !edit(ui, name, *value) {
            let info = about.iter().flat_map(|variant| variant.fields).find(|info| info.names[0] == *name);
            let label = format!("{name}: {}", TypeName(*type_name));
            match info {
                #[cfg(feature = "storage")]
                Some(info) => super::nested::show(ui, &label, *value, info),
                _ => ui.text_disabled(label),
            }
        }
    }
    Ok(())
}

/// Shows a texture as large as fits.
pub(super) fn preview(imgui: &ImGui, texture: &Texture, room: Vec2) -> Result {
    let size = texture.size().max(Vec2::ONE);
    imgui.image(texture, size * (room.max(Vec2::ONE) / size).min_element())
}

/// False if the type has no editor. An `Option` has one if its contents do.
fn edit(ui: &Ui, name: &str, value: &mut dyn Any) -> bool {
    macro_rules! editors {
        ($($($type:ty),* => |$value:ident| $editor:expr;)*) => {$($(
            if let Some($value) = value.downcast_mut::<$type>() {
                $editor;
                return true;
            }
            if let Some(option) = value.downcast_mut::<Option<$type>>() {
                return edit_option(ui, name, option);
            }
        )*)*};
    }
    editors! {
        bool => |value| ui.checkbox(name, value);
        i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => |value| ui.drag_config(name).speed(0.2).build(ui, value);
        f32, f64 => |value| ui.drag_config(name).speed(drag_speed(value.abs() as _)).build(ui, value);
        String => |value| edit_text(ui, name, value);
        Vec2, Vec3, Vec4, IVec2, UVec2 => |value| ui.drag_config(name).build_array(ui, &mut value.as_mut()[..]);
        Rect => |value| edit_rect(ui, name, value);
        Color => |value| edit_color(ui, name, value);
        Duration => |value| edit_duration(ui, name, value);
        AnyHandle => |value| ui.label_text(name, format!("{value:?}"));
        Timer => |value| ui.label_text(name, format!("{:.2?} left", value.remaining()));
    }
    false
}

fn edit_option<T: Any + Default>(ui: &Ui, name: &str, option: &mut Option<T>) -> bool {
    let mut is_some = option.is_some();
    if ui.checkbox(format!("##has {name}"), &mut is_some) {
        *option = is_some.then(T::default);
    }
    ui.same_line();
    match option {
        Some(value) => _ = edit(ui, name, value),
        None => ui.text(format!("{name}: None")),
    }
    true
}

/// A share of the value, so that both 0.3 and 3,000 can be dragged.
pub(super) fn drag_speed(magnitude: f64) -> f32 {
    if magnitude.is_finite() { (magnitude * 0.005).clamp(0.01, 1e6) as f32 } else { 1.0 }
}

pub(super) fn edit_text(ui: &Ui, name: &str, text: &mut String) {
    // Dear ImGui's text ends at a NUL, and the rest would be lost.
    if text.contains('\0') {
        ui.label_text(name, format!("{text:?}"));
    } else {
        ui.input_text(name, text).build();
    }
}

fn edit_rect(ui: &Ui, name: &str, rect: &mut Rect) {
    let mut parts = [rect.x, rect.y, rect.w, rect.h];
    ui.drag_config(name).build_array(ui, &mut parts);
    [rect.x, rect.y, rect.w, rect.h] = parts;
}

fn edit_color(ui: &Ui, name: &str, color: &mut Color) {
    // The binding panics at a NaN.
    let mut parts = [color.r, color.g, color.b, color.a].map(|part| if part.is_finite() { part } else { 0.0 });
    if ui.color_edit4(name, &mut parts) {
        [color.r, color.g, color.b, color.a] = parts;
    }
}

fn edit_duration(ui: &Ui, name: &str, duration: &mut Duration) {
    let mut seconds = duration.as_secs_f64();
    if ui.drag_config(format!("{name} (s)")).speed(drag_speed(seconds)).build(ui, &mut seconds) {
        *duration = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(*duration);
    }
}

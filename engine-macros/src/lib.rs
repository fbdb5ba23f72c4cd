//! The attributes of the `engine` crate. Depend on that crate, which re-exports them.

#![warn(missing_docs)]

mod actions;
mod annotated;
mod arguments;
mod component;
mod embedding;
mod errors;
mod game;
mod hooks;
mod linking;
mod markers;
mod registry;
mod service;
mod state;
mod stored;
mod vertex;

use proc_macro::TokenStream;

/// Makes a struct a game, with `run` and `run_with` methods.
///
/// ```no_run
/// use engine::prelude::*;
///
/// #[game(title = "Spin", size = (1280, 720), clear_color = Color::GRAY)]
/// struct Spin;
///
/// fn main() -> engine::Result {
///     Spin.run()
/// }
/// ```
///
/// | Argument | Meaning |
/// |---|---|
/// | any method of `Options` | that option; a bare name, such as `depth`, means `true` |
/// | `embed_assets` | put the package's `assets` folder into the executable |
/// | `plugins = [a, b]` | link these crates for their registrations, in place of all that the package depends on |
/// | `crate = path` | where the engine is, for a macro that wraps this one |
///
/// It implements `Game`, and names each crate that the package depends on, because the linker would leave out one that
/// the code never names.
#[proc_macro_attribute]
pub fn game(arguments: TokenStream, item: TokenStream) -> TokenStream {
    game::expand(arguments.into(), item.into()).into()
}

/// Makes a struct a component: something that is updated and drawn without being called.
///
/// ```
/// use engine::prelude::*;
///
/// #[component(draw_order = 1)]
/// struct Spark {
///     life: f32,
/// }
///
/// #[hooks]
/// impl Spark {
///     fn update(&mut self, time: &GameTime, this: &This) {
///         self.life -= time.delta_seconds();
///         if self.life <= 0.0 {
///             this.remove();
///         }
///     }
/// }
/// ```
///
/// | Argument | Meaning |
/// |---|---|
/// | `auto` | add one at the start, built by its `new` hook or `Default` |
/// | `draw_order = n` | lower numbers are drawn first; 0 unless given |
/// | `update_order = n` | types with lower numbers are updated first; 0 unless given |
/// | `game = Type` | register it for that game only |
/// | `crate = path` | where the engine is, for a macro that wraps this one |
///
/// It implements `Component`, and registers the type unless it is generic.
#[proc_macro_attribute]
pub fn component(arguments: TokenStream, item: TokenStream) -> TokenStream {
    component::expand(arguments.into(), item.into()).into()
}

/// Makes a struct a service: one value for the whole game, built once something needs it.
///
/// ```
/// use engine::prelude::*;
///
/// #[service]
/// #[derive(Default)]
/// struct Score(u32);
///
/// #[component]
/// struct Coin;
///
/// #[hooks]
/// impl Coin {
///     fn removed(&self, score: &mut Score) {
///         score.0 += 1;
///     }
/// }
/// ```
///
/// | Argument | Meaning |
/// |---|---|
/// | `manual` | the game supplies it in `configure`; this works on a trait too |
/// | `transient` | snapshots leave it as it is; `#[transient]` says that of one field |
/// | `device` | it says what the player is doing, so loading and rewinding leave it as it is |
/// | `before = A`, `after = [A, B]` | its hooks run before or after those of other services |
/// | `order = n` | otherwise lower numbers come first, then modules and names alphabetically; 0 unless given |
/// | `game = Type` | register it for that game only |
/// | `crate = path` | where the engine is, for a macro that wraps this one |
///
/// It implements `Service` and registers the type. The engine builds it with its `new` hook, or else with `Default`.
#[proc_macro_attribute]
pub fn service(arguments: TokenStream, item: TokenStream) -> TokenStream {
    service::expand(arguments.into(), item.into(), false).into()
}

/// Makes a struct a service that is always built, and initialized before the game.
///
/// ```
/// use engine::prelude::*;
///
/// #[startup]
/// #[derive(Default)]
/// struct FullscreenKey;
///
/// #[hooks]
/// impl FullscreenKey {
///     fn update(&self, keys: &Keyboard, window: &mut Window) {
///         if keys.was_pressed(Key::F11) {
///             window.toggle_fullscreen();
///         }
///     }
/// }
/// ```
///
/// It takes the arguments of [`macro@service`], but for `manual`.
#[proc_macro_attribute]
pub fn startup(arguments: TokenStream, item: TokenStream) -> TokenStream {
    service::expand(arguments.into(), item.into(), true).into()
}

/// Marks the `impl` block that holds a type's hooks. Helpers go in a plain block.
///
/// ```
/// use engine::prelude::*;
///
/// #[game]
/// struct Walker(Vec2);
///
/// #[hooks]
/// impl Walker {
///     fn update(&mut self, keys: &Keyboard, time: &GameTime) {
///         if keys.is_down(Key::Right) {
///             self.0.x += 100.0 * time.delta_seconds();
///         }
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.circle(self.0, 8.0, Color::WHITE);
///     }
/// }
/// ```
///
/// | Hook | Game | Service | Component | Its own parameter |
/// |---|---|---|---|---|
/// | `configure` | yes | | | `&mut Services`, and no other |
/// | `new` | | yes | yes | no `self` |
/// | `attach` | | yes | | `&mut dyn Game`, or the game's type |
/// | `initialize`, `update`, `late_update`, `paused_update`, `begin_frame`, `end_frame` | yes | yes | yes | |
/// | any name, marked [`macro@event`] | yes | yes | yes | first: `&TheEvent` |
/// | `configure_render_graph` | yes | yes | yes | `&mut FrameGraph` |
/// | `draw` | yes | | yes | `&mut Canvas` |
/// | `load_content`, `unload_content` | yes | | yes | |
/// | `removed` | | | yes | |
/// | `restored` | yes | yes | yes | |
///
/// A hook takes `&self` or `&mut self`, and returns nothing or a `Result`. In any order it may ask for `&GameTime`,
/// `&Context`, `&S` or `&mut S` of a service, an `Option` of that, and in a component `&This`.
///
/// The methods stay as they are written. Beside them goes a list that says what to fetch for each. The one argument is
/// `crate = path`.
#[proc_macro_attribute]
pub fn hooks(arguments: TokenStream, item: TokenStream) -> TokenStream {
    hooks::expand(arguments.into(), item.into()).into()
}

/// Marks a method in a [`macro@hooks`] block that is called for each event of its first parameter's type.
///
/// ```
/// use engine::prelude::*;
///
/// struct Scored(u32);
///
/// #[game]
/// struct Tally(u32);
///
/// #[hooks]
/// impl Tally {
///     fn update(&self, cx: &Context) {
///         cx.emit(Scored(10));
///     }
///
///     #[event]
///     fn count(&mut self, scored: &Scored) {
///         self.0 += scored.0;
///     }
/// }
/// ```
#[proc_macro_attribute]
pub fn event(_: TokenStream, item: TokenStream) -> TokenStream {
    // `#[hooks]` takes this attribute away, so it is expanded only where that is missing.
    let message = "an `#[event]` method is never called outside a `#[hooks]` block; put `#[hooks]` on its `impl`";
    let error = syn::Error::new(proc_macro2::Span::call_site(), message).into_compile_error();
    item.into_iter().chain(TokenStream::from(error)).collect()
}

/// Makes a struct a mesh's vertex. Each field feeds the vertex shader's `in` variable of the same name.
///
/// ```
/// use engine::{glam::Vec3, prelude::*};
///
/// #[derive(Vertex)]
/// struct Corner {
///     position: Vec3,
///     uv: Vec2,
///     color: Color,
/// }
/// ```
///
/// `#[vertex(crate = path)]` says where the engine is.
#[proc_macro_derive(Vertex, attributes(vertex))]
pub fn vertex(item: TokenStream) -> TokenStream {
    vertex::expand(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes an enum the list of what a player can do, and registers `Bindings` of it as a service.
///
/// ```
/// use engine::prelude::*;
///
/// #[derive(Actions, Clone, Copy)]
/// enum Action {
///     #[bind(Key::Space, GamepadButton::South)]
///     Jump,
///     #[bind((Key::A, Key::D), Binding::horizontal(Stick::Left))]
///     Run,
/// }
/// ```
///
/// `#[bind(...)]` lists a variant's default bindings: anything that converts into a `Binding`. On the enum,
/// `#[actions(...)]` takes `game = Type` and `crate = path`.
#[proc_macro_derive(Actions, attributes(bind, actions))]
pub fn actions(item: TokenStream) -> TokenStream {
    actions::expand(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes a struct or enum something that `Storage` can keep, or that such a value can hold. Put it above any `derive`.
///
/// ```
/// use engine::{prelude::*, storage::OldValue};
///
/// #[stored]
/// struct FirstSave {
///     gold: u32,
/// }
///
/// #[stored(version = 2, migrate = from_earlier)]
/// #[derive(Default)]
/// struct Save {
///     silver: u32,
/// }
///
/// fn from_earlier(old: &OldValue) -> engine::Result<Save> {
///     Ok(Save { silver: old.read::<FirstSave>()?.gold * 100 })
/// }
/// ```
///
/// It derives serde's two traits, so `#[serde(...)]` works on fields, and implements `Stored`. `version` is 1 unless
/// given, `migrate` names a function that reads earlier ones, and `crate = path` says where the engine is.
///
/// A field that an older save lacks gets its default, wherever the type lies, so adding one needs no new version.
/// `#[was("name")]` on a field or variant says what it was called before.
#[proc_macro_attribute]
pub fn stored(arguments: TokenStream, item: TokenStream) -> TokenStream {
    stored::expand(arguments.into(), item.into()).into()
}

/// Declares a `Registry`: a list that any crate can add to with [`register!`], and that `cx.registrations` reads.
///
/// ```
/// use engine::prelude::*;
///
/// /// What the credits say of each person.
/// #[engine::registry(unique)]
/// pub static CREDITS: [&'static str];
///
/// engine::register!(CREDITS, name = "art", value = "drew the sprites");
///
/// fn roll(cx: &Context) -> Vec<String> {
///     cx.registrations(&CREDITS).iter().map(|credit| format!("{}: {}", credit.name(), credit.value())).collect()
/// }
/// # fn main() {}
/// ```
///
/// It goes in a module, not in a function. With `unique`, two entries of one name keep the game from starting, with both
/// their places in the error. `crate = path` says where the engine is.
#[proc_macro_attribute]
pub fn registry(arguments: TokenStream, item: TokenStream) -> TokenStream {
    registry::declare(arguments.into(), item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Adds an entry to a [`macro@registry`]: `register!(path::TO_REGISTRY, name = "...", value = ...);`
///
/// The name and the value are constant expressions. `game = Type` limits the entry to one game. When another macro
/// writes this call, the entry's file and line are those of that macro's use.
///
/// ```
/// #[engine::registry]
/// static PRICES: [u32];
///
/// engine::register!(PRICES, name = "sword", value = 150);
/// # fn main() {}
/// ```
#[proc_macro]
pub fn register(input: TokenStream) -> TokenStream {
    registry::add(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Hands the list of hooks to a macro inside the engine.
#[doc(hidden)]
#[proc_macro]
pub fn __with_hooks(receiver: TokenStream) -> TokenStream {
    hooks::pass_to_macro(&syn::parse_macro_input!(receiver)).into()
}

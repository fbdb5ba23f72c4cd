//! The lists that every crate of a game adds to: linkme's slices, or in a browser, where there are none, a stand-in.

/// Declares one of the engine's own, with an entry that means nothing, since some linkers cannot take an empty slice.
macro_rules! slice {
    ($(#[$attribute:meta])* $name:ident: [$entry:ty] = $placeholder:expr;) => {
        $(#[$attribute])*
        #[cfg(not(target_family = "wasm"))]
        #[linkme::distributed_slice]
        pub static $name: [$entry];

        $(#[$attribute])*
        #[cfg(target_family = "wasm")]
        pub static $name: $crate::base::registry::WebSlice<$entry> = $crate::base::registry::WebSlice::new();

        #[cfg(not(target_family = "wasm"))]
        const _: () = {
            #[linkme::distributed_slice($name)]
            static PLACEHOLDER: $entry = $placeholder;
        };
    };
}
pub(crate) use slice;

#[cfg(target_family = "wasm")]
pub use web::WebSlice;

/// Each entry exports a function that adds it. The linker keeps every export in every profile, where it drops start-up
/// functions that nothing else names.
#[cfg(target_family = "wasm")]
mod web {
    use js_sys::{Array, Function, Object};
    use std::sync::{Mutex, MutexGuard, Once, PoisonError};
    use wasm_bindgen::JsCast;

    /// As the macros write it.
    const EXPORT_PREFIX: &str = "engine:";

    #[doc(hidden)]
    pub struct WebSlice<T: 'static>(Mutex<Vec<&'static T>>);

    impl<T> WebSlice<T> {
        #[allow(clippy::new_without_default)]
        pub const fn new() -> Self {
            Self(Mutex::new(Vec::new()))
        }

        fn entries(&self) -> MutexGuard<'_, Vec<&'static T>> {
            self.0.lock().unwrap_or_else(PoisonError::into_inner)
        }

        pub fn add(&self, entry: &'static T) {
            self.entries().push(entry);
        }

        pub fn iter(&self) -> std::vec::IntoIter<&'static T> {
            static GATHER: Once = Once::new();
            GATHER.call_once(call_exports);
            self.entries().clone().into_iter()
        }
    }

    fn call_exports() {
        let exports = Object::entries(wasm_bindgen::exports().unchecked_ref());
        for pair in exports.iter().map(JsCast::unchecked_into::<Array>) {
            if pair.get(0).as_string().is_some_and(|name| name.starts_with(EXPORT_PREFIX)) {
                pair.get(1).unchecked_into::<Function>().call0(&pair).expect("an entry only adds itself");
            }
        }
    }
}

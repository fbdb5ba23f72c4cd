//! The languages that the player has asked their system or browser for.

/// Their tags, the most wanted first.
pub(crate) fn system_languages() -> Vec<String> {
    cfg_select! {
        target_family = "wasm" => {
            let languages = web_sys::window().map(|window| window.navigator().languages());
            languages.iter().flat_map(js_sys::Array::iter).filter_map(|tag| tag.as_string()).collect()
        }
        // On Unix these two ask for no translation, whatever a weaker variable says.
        _ => sys_locale::get_locales().take_while(|tag| tag != "C" && tag != "POSIX").collect(),
    }
}

//! Reads as much of `#[serde(...)]` as it takes to know what a file calls each field. serde reports any mistake in them.

use syn::{Attribute, Expr, ExprLit, Ident, Lit, Meta, Token, ext::IdentExt, punctuated::Punctuated};

pub struct SerdeAttributes(Vec<Meta>);

fn list_in(meta: &Meta) -> Vec<Meta> {
    let parsed =
        meta.require_list().and_then(|list| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    parsed.into_iter().flatten().collect()
}

/// That of `name = "text"`, or of `name(deserialize = "text")` if that is the direction.
fn text_of(meta: &Meta, direction: &str) -> Option<String> {
    match meta {
        Meta::NameValue(pair) if let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &pair.value => Some(text.value()),
        _ => SerdeAttributes(list_in(meta)).text(direction),
    }
}

/// Whether `cfg_attr` may give it serde attributes. A macro cannot tell if they apply.
pub fn are_conditional(attributes: &[Attribute]) -> bool {
    let mut conditional = attributes.iter().filter(|it| it.path().is_ident("cfg_attr"));
    conditional.any(|it| list_in(&it.meta).iter().any(|meta| meta.path().is_ident("serde")))
}

impl SerdeAttributes {
    pub fn of(attributes: &[Attribute]) -> Self {
        Self(attributes.iter().filter(|it| it.path().is_ident("serde")).flat_map(|it| list_in(&it.meta)).collect())
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &Meta> {
        self.0.iter().filter(move |meta| meta.path().is_ident(name))
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.all(name).next().is_some())
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.text_for(name, "deserialize")
    }

    pub fn text_for(&self, name: &str, direction: &str) -> Option<String> {
        self.all(name).find_map(|meta| text_of(meta, direction))
    }

    /// Whether it has the name with no value.
    pub fn has_bare(&self, name: &str) -> bool {
        self.all(name).any(|meta| matches!(meta, Meta::Path(_)))
    }

    /// The name that is read, and then the aliases. `rule` is the `rename_all` that applies.
    pub fn names(&self, ident: &Ident, rule: Option<&str>, is_variant: bool) -> Vec<String> {
        let name = self.text("rename").unwrap_or_else(|| renamed(&ident.unraw().to_string(), rule, is_variant));
        [name].into_iter().chain(self.aliases()).collect()
    }

    pub fn aliases(&self) -> Vec<String> {
        self.all("alias").filter_map(|meta| text_of(meta, "deserialize")).collect()
    }
}

/// serde takes a variant to be in PascalCase and a field in snake_case, and changes only ASCII letters.
fn renamed(name: &str, rule: Option<&str>, is_variant: bool) -> String {
    let (mut snake, mut pascal) = (name.to_owned(), name.to_owned());
    if is_variant {
        let parts =
            name.char_indices().flat_map(|(at, c)| (at > 0 && c.is_uppercase()).then_some('_').into_iter().chain([c]));
        snake = String::from_iter(parts).to_ascii_lowercase();
    } else {
        pascal = name.split('_').map(|word| with_first(word, char::to_ascii_uppercase)).collect();
    }
    match rule {
        Some("lowercase") if is_variant => name.to_ascii_lowercase(),
        Some("UPPERCASE") => name.to_ascii_uppercase(),
        Some("PascalCase") => pascal,
        Some("camelCase") => with_first(&pascal, char::to_ascii_lowercase),
        Some("snake_case") => snake,
        Some("SCREAMING_SNAKE_CASE") => snake.to_ascii_uppercase(),
        Some("kebab-case") => snake.replace('_', "-"),
        Some("SCREAMING-KEBAB-CASE") => snake.to_ascii_uppercase().replace('_', "-"),
        _ => name.into(),
    }
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    word.char_indices().map(|(at, c)| if at == 0 { change(&c) } else { c }).collect()
}

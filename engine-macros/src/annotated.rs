//! What `#[game]`, `#[component]`, `#[service]` and `#[startup]` all write for their struct.

use crate::{
    arguments::Arguments,
    errors::Errors,
    hooks::{HOOKS, marker_of},
    markers::conditions,
};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Data, DeriveInput, Ident, ext::IdentExt, parse_quote};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Game,
    Service,
    Component,
}

impl Kind {
    /// Its type in `engine::hooks`.
    pub fn owner_type(self) -> Ident {
        format_ident!("On{}", self.trait_name())
    }

    fn trait_name(self) -> Ident {
        format_ident!("{}", ["Game", "Service", "Component"][self as usize])
    }
}

pub struct Annotated<'a> {
    pub item: DeriveInput,
    kind: Kind,
    engine: &'a TokenStream,
}

impl<'a> Annotated<'a> {
    pub fn parse(
        item: &TokenStream,
        kind: Kind,
        attribute: &str,
        engine: &'a TokenStream,
        errors: &mut Errors,
    ) -> Option<Self> {
        let Ok(mut item) = syn::parse2::<DeriveInput>(item.clone()) else {
            let message = format!("`#[{attribute}]` goes on a struct or an enum; its `impl` block takes `#[hooks]`");
            return errors.keep(Err(syn::Error::new(Span::call_site(), message)));
        };
        if let Some(lifetime) = item.generics.lifetimes().next() {
            errors.at(
                lifetime,
                format!("a `#[{attribute}]` type cannot borrow; own the value, or keep a `Handle` to it"),
            );
            return None;
        }
        if kind != Kind::Component && !item.generics.params.is_empty() {
            errors.at(&item.generics, format!("a `#[{attribute}]` type cannot be generic, as there is only one of it"));
            return None;
        }
        item.generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
        Some(Self { item, kind, engine })
    }

    pub fn is_generic(&self) -> bool {
        !self.item.generics.params.is_empty()
    }

    /// The trait's impl with `extra` items and `extra_hooks` in it, and the checks that go with it.
    pub fn implement(
        &self,
        extra: TokenStream,
        extra_hooks: TokenStream,
        is_transient: bool,
        is_view: bool,
    ) -> TokenStream {
        let (engine, name) = (self.engine, &self.item.ident);
        let (generics, arguments, bounds) = self.item.generics.split_for_impl();
        let (implemented, owner) = (self.kind.trait_name(), self.kind.owner_type());
        let (fields, checks) = (self.fields(), self.check_for_forgotten_hooks());
        let state = crate::state::describe(&self.item, is_transient, engine);
        let old_names = crate::markers::old_names(&self.item.attrs);
        let old_names =
            (!old_names.is_empty()).then(|| quote!(const OLD_NAMES: &'static [&'static str] = &[#(#old_names),*];));
        let view = is_view.then(|| quote!(hooks.view();));
        quote! {
            #[automatically_derived]
            impl #generics #engine::__private::Annotated for #name #arguments #bounds {
                type Kind = #engine::hooks::#owner;
                #old_names
            }

            #[automatically_derived]
            impl #generics #engine::#implemented for #name #arguments #bounds {
                #extra

                fn hooks(hooks: &mut #engine::hooks::Hooks<Self, #engine::hooks::#owner>) {
                    #[allow(unused_imports)]
                    use #engine::__private::{NoDefault as _, NoHooks as _};
                    #engine::__private::DefaultOf::<Self>::add(hooks);
                    (Self::__ENGINE_HOOKS)(hooks);
                    #extra_hooks
                    #state
                    #view
                }

                fn fields(&mut self) -> ::std::vec::Vec<#engine::reflect::Field<'_>> {
                    ::std::vec::Vec::from([#fields])
                }
            }

            #checks
        }
    }

    fn fields(&self) -> TokenStream {
        let (Data::Struct(data), engine) = (&self.item.data, self.engine) else { return TokenStream::new() };
        // A field that may be compiled out shifts the numbers of those after it.
        let is_conditional = |field: &&syn::Field| !conditions(&field.attrs).is_empty();
        let numbered =
            data.fields.iter().enumerate().take_while(|(_, field)| field.ident.is_some() || !is_conditional(field));
        let visits = numbered.map(|(number, field)| {
            let conditions = conditions(&field.attrs);
            let (member, name) = match &field.ident {
                Some(ident) => (syn::Member::Named(ident.clone()), ident.unraw().to_string()),
                None => (number.into(), number.to_string()),
            };
            quote!(#conditions #engine::reflect::Field::new(#name, &mut self.#member),)
        });
        visits.collect()
    }

    fn check_for_forgotten_hooks(&self) -> TokenStream {
        let (engine, name) = (self.engine, &self.item.ident);
        let hooks = HOOKS.iter().filter(|hook| hook.is_reserved() && hook.owners.contains(&self.kind));
        let checked = Ident::new(if self.is_generic() { "Self" } else { "__Checked" }, name.span());
        let checks = hooks.map(|hook| {
            let (method, marker) = (Ident::new(hook.name, name.span()), marker_of(hook.name));
            quote_spanned!(name.span()=> __checks::is_hooked(<#checked>::#marker, <#checked>::#method);)
        });
        if self.is_generic() {
            let (generics, arguments, bounds) = self.item.generics.split_for_impl();
            return quote! {
                #[doc(hidden)]
                #[allow(dead_code, unused_imports)]
                impl #generics #name #arguments #bounds {
                    pub fn __engine_sees_hooks() -> impl ::core::marker::Sized {
                        use #engine::__private::{self as __checks, NoHooks as _, NoMethods as _};
                        #(#checks)*
                        Self::__engine_has_hooks
                    }
                }
            };
        }
        // In a module of its own, where a method of one of the user's traits cannot be mistaken for an inherent one.
        quote! {
            #[allow(dead_code, unused_imports)]
            const _: () = {
                mod __engine_check {
                    pub(super) struct Name;
                    type __Checked = <Name as #engine::__private::Names>::Type;

                    fn check() {
                        use #engine::__private::{self as __checks, NoHooks as _, NoMethods as _};
                        #(#checks)*
                    }
                }

                impl #engine::__private::Names for __engine_check::Name {
                    type Type = #name;
                }
            };
        }
    }

    /// A compile error at the struct's name, unless the engine can build one.
    pub fn check_constructible(&self) -> TokenStream {
        let (engine, name) = (self.engine, &self.item.ident);
        let check = quote_spanned! {name.span()=>
            __checks::is_constructible((<#name>::__engine_has_new, __checks::DefaultOf::<#name>::MARKER))
        };
        quote! {
            #[allow(unused_imports)]
            const _: fn() = || {
                use #engine::__private::{self as __checks, NoDefault as _, NoHooks as _};
                #check
            };
        }
    }
}

/// An entry in one of the engine's slices.
pub fn register(
    arguments: &Arguments,
    name: &Ident,
    slice: &str,
    entry_type: TokenStream,
    entry: TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    let (engine, slice, text) = (&arguments.engine, format_ident!("{slice}"), name.unraw().to_string());
    let game = game_of(arguments, engine, errors);
    let place = place_of(arguments, errors);
    let value = quote!(#engine::Registration::__new(#text, #place, #game, #entry));
    crate::linking::slice_entry(
        engine,
        quote!(#engine::__private::#slice),
        quote!(#engine::Registration<#entry_type>),
        value,
    )
}

/// The module, file and line of a registration. One that names its `plugin` has that in place of its module.
pub fn place_of(arguments: &Arguments, errors: &mut Errors) -> TokenStream {
    let module = match arguments.expression("plugin", errors) {
        Some(plugin) => quote!(#plugin),
        None => quote!(::core::module_path!()),
    };
    quote!((#module, ::core::file!(), ::core::line!()))
}

/// The statement that passes the `plugin` option on to a type's hooks.
pub fn plugin_of(arguments: &Arguments) -> Option<TokenStream> {
    // The registration reports a missing value.
    let plugin = arguments.expression("plugin", &mut Errors::default())?;
    Some(quote!(hooks.plugin(#plugin);))
}

/// The `game = Type` of a registration.
pub fn game_of(arguments: &Arguments, engine: &TokenStream, errors: &mut Errors) -> TokenStream {
    match arguments.types("game", errors) {
        Some([game]) => quote!(::core::option::Option::Some(#engine::__private::game_id::<#game>)),
        Some(_) => {
            errors.at(arguments.name("game"), "`game` takes one type; leave it out to register for every game");
            quote!(::core::option::Option::None)
        }
        None => quote!(::core::option::Option::None),
    }
}

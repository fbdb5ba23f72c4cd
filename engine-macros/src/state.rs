//! Tells the engine how to copy an annotated type's fields into a snapshot, and back.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Field, Fields, Ident, Member, ext::IdentExt};

fn is_transient(attribute: &Attribute) -> bool {
    attribute.path().is_ident("transient")
}

/// The item as the compiler should see it: without `#[transient]`, which is no attribute of its own.
pub fn without_markers(item: &TokenStream) -> TokenStream {
    let Ok(mut parsed) = syn::parse2::<DeriveInput>(item.clone()) else { return item.clone() };
    let fields: Vec<&mut Field> = match &mut parsed.data {
        Data::Struct(data) => data.fields.iter_mut().collect(),
        Data::Enum(data) => data.variants.iter_mut().flat_map(|variant| &mut variant.fields).collect(),
        Data::Union(_) => Vec::new(),
    };
    let removed: usize =
        fields.into_iter().map(|field| field.attrs.extract_if(.., |it| is_transient(it)).count()).sum();
    if removed == 0 { item.clone() } else { parsed.into_token_stream() }
}

/// One field, of a struct or of a variant.
struct Part {
    member: Member,
    name: String,
    /// Its name as a variable, and in the copy.
    local: Ident,
    is_transient: bool,
    /// Its `#[cfg]` attributes, and those of its variant.
    conditions: TokenStream,
    /// `Can::<Type>`, whose constants say what the type can do.
    can: TokenStream,
}

fn conditions(attributes: &[Attribute]) -> TokenStream {
    attributes.iter().filter(|it| it.path().is_ident("cfg")).map(ToTokens::to_token_stream).collect()
}

/// `None` if a field that may be compiled out shifts the numbers of those after it.
fn parts_of(fields: &Fields, prefix: &str) -> Option<Vec<Part>> {
    let part = |(number, (field, member)): (usize, (&Field, Member))| {
        let (conditions, field_type) = (conditions(&field.attrs), &field.ty);
        let name = field.ident.as_ref().map_or(number.to_string(), |ident| ident.unraw().to_string());
        (field.ident.is_some() || conditions.is_empty() || number + 1 == fields.len()).then(|| Part {
            member,
            name: format!("{prefix}{name}"),
            local: Ident::new(&format!("__field{number}"), Span::call_site()),
            is_transient: field.attrs.iter().any(is_transient),
            conditions,
            can: quote!(__Can::<#field_type>),
        })
    };
    fields.iter().zip(fields.members()).enumerate().map(part).collect()
}

impl Part {
    fn copy(&self, from: TokenStream) -> TokenStream {
        let can = &self.can;
        quote!(#can::copy(#can::CLONE, #can::STORED, #from))
    }

    fn copy_or_default(&self, from: TokenStream) -> TokenStream {
        let (Self { member, conditions, can, .. }, copy) = (self, self.copy(from));
        let value = if self.is_transient { quote!(#can::fresh(#can::DEFAULT)) } else { copy };
        quote!(#conditions #member: #value,)
    }

    fn about(&self) -> TokenStream {
        let Self { name, conditions, can, .. } = self;
        match self.is_transient {
            true => quote!(#conditions #can::transient(#name, #can::DEFAULT),),
            false => quote!(#conditions #can::state(#name, #can::CLONE, #can::STORED),),
        }
    }

    fn view(&self, value: TokenStream) -> TokenStream {
        let Self { name, conditions, can, .. } = self;
        quote!(#conditions #can::view(#name, #value, #can::EQUALS, #can::DEBUG, #can::WRITTEN),)
    }
}

/// A statement for the type's `hooks` function. It is empty for a type whose fields cannot be named.
pub fn describe(item: &DeriveInput, engine: &TokenStream) -> TokenStream {
    let call = match &item.data {
        Data::Struct(data) => parts_of(&data.fields, "").map(|parts| of_struct(&parts)),
        Data::Enum(data) => of_enum(data),
        Data::Union(_) => None,
    };
    let call = call.into_iter();
    quote! {
        #(
            #[allow(unused_imports, unused_variables, unreachable_code, deprecated)]
            {
                use #engine::__private::{Can as __Can, Cannot as _};
                #call
            }
        )*
    }
}

/// The copy is a struct of its own, so that it needs no transient field and runs no `Drop` of the game's.
fn of_struct(parts: &[Part]) -> TokenStream {
    let kept = || parts.iter().filter(|part| !part.is_transient);
    let each = |write: &dyn Fn(&Part, &Ident) -> TokenStream| {
        let conditional = |part: &Part| [part.conditions.clone(), write(part, &part.local)];
        TokenStream::from_iter(kept().flat_map(conditional))
    };
    let parameter = |local: &Ident| format_ident!("T{}", local.to_string().replace('_', ""));
    let parameters = each(&|_, local| [parameter(local).into_token_stream(), quote!(,)].into_iter().collect());
    let declared = each(&|_, local| {
        let parameter = parameter(local);
        quote!(#local: #parameter,)
    });
    let saved = each(&|part, local| {
        let member = &part.member;
        let copy = part.copy(quote!(&__this.#member));
        quote!(#local: #copy,)
    });
    let assigned = each(&|part, local| {
        let (member, copy) = (&part.member, part.copy(quote!(&__saved.#local)));
        quote!({ __this.#member = #copy; })
    });
    let in_copy = |Part { local, .. }: &Part| quote!(&__saved.#local);
    let (about, built) = (parts.iter().map(Part::about), parts.iter().map(|part| part.copy_or_default(in_copy(part))));
    let views = kept().map(|part| part.view(in_copy(part)));
    quote! {
        struct __Saved<#parameters> { #declared }
        hooks.__state(
            &[#(#about)*],
            |__this| __Saved { #saved },
            |__this, __saved| { #assigned },
            |__saved| Self { #(#built)* },
            |__saved, __show| __show("", &[#(#views)*]),
        );
    }
}

/// The copy is another value of the enum.
fn of_enum(data: &syn::DataEnum) -> Option<TokenStream> {
    let (mut about, mut copies, mut views) = (TokenStream::new(), TokenStream::new(), TokenStream::new());
    for variant in &data.variants {
        let (name, text, when) = (&variant.ident, variant.ident.unraw().to_string(), conditions(&variant.attrs));
        let parts = parts_of(&variant.fields, &format!("{text}::"))?;
        let bound = parts.iter().map(|Part { conditions, member, local, .. }| quote!(#conditions #member: ref #local,));
        let pattern = quote!(#when Self::#name { #(#bound)* });
        let copied = parts.iter().map(|part| part.copy_or_default(part.local.to_token_stream()));
        let shown = parts.iter().filter(|part| !part.is_transient).map(|part| part.view(part.local.to_token_stream()));
        about.extend(parts.iter().flat_map(|part| [when.clone(), part.about()]));
        copies.extend(quote!(#pattern => Self::#name { #(#copied)* },));
        views.extend(quote!(#pattern => __show(#text, &[#(#shown)*]),));
    }
    Some(
        quote!(hooks.__enum_state(&[#about], |__this| match *__this { #copies }, |__this, __show| match *__this { #views });),
    )
}

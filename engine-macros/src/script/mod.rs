//! `#[script]`: rewrites an `async fn` as a state machine whose variables lie in slots.
//!
//! The body is cut into blocks at each wait and wherever two ways meet. `lowering` and `operands` do that, `names` follows
//! the variables through the code that is left as it is, and `graph` works out which of them each block has to take and keep.

mod awaits;
mod graph;
mod lending;
mod lowering;
mod macro_calls;
mod marks;
mod names;
mod operands;
mod scopes;
mod signature;

use crate::{errors::Errors, markers};
use graph::Machine;
use lowering::Lowering;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use signature::Parameters;
use syn::{Ident, ImplItemFn, ReturnType, Type, ext::IdentExt, spanned::Spanned};

pub struct Script {
    /// What takes the function's place in its `impl` block.
    pub items: TokenStream,
    /// Its entry in the block's registration, unless it has a mistake.
    pub entry: Option<TokenStream>,
}

/// `#[script]` has been taken off the function.
pub fn expand(
    function: &ImplItemFn,
    owner: &Type,
    is_generic: bool,
    engine: &TokenStream,
    errors: &mut Errors,
) -> Script {
    let errors_before = errors.count();
    let name = &function.sig.ident;
    if is_generic {
        errors.at(
            name,
            "a generic component cannot have scripts, since a file could not name them; move this to a child component",
        );
    }
    let parameters = Parameters::parse(function, owner, errors);
    let output = match &function.sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, output) => output.to_token_stream(),
    };
    let definition = (errors.count() == errors_before).then(|| define(function, &parameters, &output, engine, errors));
    let definition = definition.filter(|_| errors.count() == errors_before);

    let definer = format_ident!("__script_{}", name.unraw());
    let names = Vec::from_iter(parameters.arguments.iter().map(|argument| &argument.name));
    let types = parameters.arguments.iter().map(|argument| &argument.written_type);
    let boxed = quote!(#(::core::option::Option::Some(::std::boxed::Box::new(#names))),*);
    let body = match definition {
        Some(_) => quote!(#engine::scripts::Script::__new(Self::#definer(), &mut [#boxed])),
        None => quote!(let _ = (#(#names),*); ::core::unreachable!()),
    };
    let attributes_but = |left_out: &'static [&str]| {
        function.attrs.iter().filter(move |attribute| !left_out.iter().any(|name| attribute.path().is_ident(name)))
    };
    let (outer, inner) =
        (attributes_but(&["was", "expect"]), attributes_but(&["was", "doc", "deprecated", "must_use"]));
    let visibility = &function.vis;
    let mut items = quote! {
        #(#outer)*
        #visibility fn #name(#(#names: #types),*) -> #engine::scripts::Script<Self, #output> { #body }
    };
    let entry = definition.map(|definition| {
        items.extend(quote! {
            #(#inner)*
            #[allow(unreachable_code, unused_labels, unused_braces, clippy::needless_continue, clippy::unit_arg)]
            fn #definer() -> &'static #engine::scripts::__private::Definition { #definition }
        });
        let conditions = markers::conditions(&function.attrs);
        quote!(#conditions <#owner>::#definer)
    });
    Script { items, entry }
}

/// Lets snapshot files find the scripts of a block.
pub fn register(entries: &[TokenStream], owner: &Type, engine: &TokenStream) -> Option<TokenStream> {
    let name = owner.to_token_stream().to_string();
    let entry = || quote!(#engine::scripts::__private::SCRIPTS, name = #name, value = &[#(#entries),*]);
    (!entries.is_empty()).then(|| crate::registry::add(entry()).unwrap_or_else(syn::Error::into_compile_error))
}

fn define(
    function: &ImplItemFn,
    parameters: &Parameters,
    output: &TokenStream,
    engine: &TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    let mut body = function.block.clone();
    let survey = awaits::number(&mut body);
    let last_word = output.clone().into_iter().take_while(|token| token.to_string() != "<").last();
    let progress = if survey.has_try || last_word.is_some_and(|word| word.to_string().ends_with("Result")) {
        let span =
            if matches!(function.sig.output, ReturnType::Default) { function.sig.ident.span() } else { output.span() };
        quote_spanned!(span=> <#output as __script::Fallible>::Progress)
    } else {
        quote!(__script::Step<#output>)
    };
    let marks = marks::of(&function.block, &survey.waits);
    let graph = Lowering::run(body, &parameters.arguments, survey.waits.len(), &progress, errors);
    let Machine { slots, finders, code, kept } = graph.assemble(&parameters.arguments, &progress);

    let waits = survey.waits.iter().zip(marks).zip(kept).map(|((wait, marks), kept)| {
        let line = line_of(wait.span);
        let marks = if kept.is_some() { marks } else { [0; 4] };
        quote!(__script::WaitPoint { line: #line, marks: [#(#marks),*], kept: &[#kept] })
    });
    let names = [function.sig.ident.unraw().to_string()].into_iter().chain(markers::old_names(&function.attrs));
    let arguments = parameters.arguments.iter().map(|argument| argument.name.unraw().to_string());
    let fetches = parameters.injected.iter().map(|parameter| {
        let parameter = &parameter.ty;
        quote_spanned!(parameter.span()=> .param::<#parameter>())
    });
    let patterns = parameters.injected.iter().map(|parameter| &parameter.pat);
    let pattern = patterns.fold(quote!(()), |earlier, pattern| quote!((#earlier, #pattern)));
    let receiver = Ident::new(scopes::RECEIVER, parameters.receiver);
    let access = if parameters.is_shared { quote!(Reading) } else { quote!(Changing) };
    let line = line_of(function.sig.ident.span());
    // The marks change with any edit. rust-analyzer completes a name only if nothing before it in the expansion does.
    quote! {
        use #engine::scripts::__private as __script;
        &const {
            __script::Definition {
                names: &[#(#names),*],
                owner: ::core::any::type_name::<Self>,
                owners_old_names: <Self as #engine::__private::Annotated>::OLD_NAMES,
                file: ::core::file!(),
                line: #line,
                arguments: &[#(#arguments),*],
                new_frame: || {
                    __script::Builder::<Self, __script::#access, ()>::START #(#fetches)*.finish(
                        (#(#slots,)*),
                        |__slots, __turn, #receiver, #pattern| -> #progress { #code },
                        |__slots, __number| match __number { #(#finders)* _ => __script::was_empty() },
                    )
                },
                waits: &[#(#waits),*],
            }
        }
    }
}

fn line_of(span: Span) -> u32 {
    span.unwrap().line() as u32
}

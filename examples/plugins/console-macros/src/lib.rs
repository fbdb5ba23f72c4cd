use proc_macro::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, ExprLit, FnArg, ItemFn, Lit, Meta, Type, ext::IdentExt, parse_macro_input};

/// Makes a function a command of the console.
///
/// A parameter that is a reference, or an `Option` of one, is injected. Any other is parsed from a word of the line
/// with `FromStr`, and may be left out if it is an `Option`. The doc comment is the command's help. What the function
/// returns is printed: nothing, a `String`, or a `Result` of those. `#[command(game = Type)]` limits it to one game.
#[proc_macro_attribute]
pub fn command(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let (arguments, function) = (proc_macro2::TokenStream::from(arguments), parse_macro_input!(item as ItemFn));
    let (mut usage, mut parsing, mut injected, mut values) = (String::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, input) in function.sig.inputs.iter().enumerate() {
        let FnArg::Typed(input) = input else {
            let error =
                syn::Error::new_spanned(input, "a command is a free function; ask for the value as a service instead");
            let error = error.into_compile_error();
            return quote!(#function #error).into();
        };
        let (value, kind, name) = (format_ident!("__{index}"), &input.ty, input.pat.to_token_stream().to_string());
        match (optional(kind), &**kind) {
            (Some(Type::Reference(_)), _) | (None, Type::Reference(_)) => injected.push(quote!(#value: #kind)),
            (Some(inner), _) => {
                usage += &format!(" [{name}]");
                parsing.push(quote!(let #value = __words.optional::<#inner>(#name)?;));
            }
            (None, _) => {
                usage += &format!(" <{name}>");
                parsing.push(quote!(let #value = __words.required::<#kind>(#name)?;));
            }
        }
        values.push(value);
    }
    let (name, help) = (&function.sig.ident, help(&function));
    let text = name.unraw().to_string();
    quote! {
        #function

        ::console::engine::register!(
            ::console::COMMANDS,
            name = #text,
            value = ::console::Command {
                usage: #usage,
                help: #help,
                run: |__words, __cx| {
                    #(#parsing)*
                    __words.finish()?;
                    ::console::Reply::into_reply(__cx.call(|#(#injected),*| #name(#(#values),*))?)
                },
            },
            #arguments
        );
    }
    .into()
}

/// The `T` of an `Option<T>`.
fn optional(kind: &Type) -> Option<&Type> {
    let Type::Path(path) = kind else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == "Option")?;
    let syn::PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    if let syn::GenericArgument::Type(inner) = arguments.args.first()? { Some(inner) } else { None }
}

fn help(function: &ItemFn) -> String {
    let lines = function.attrs.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    lines.collect::<Vec<_>>().join(" ")
}

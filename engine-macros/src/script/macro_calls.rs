//! The variables that a call of a macro uses. Its expansion cannot be seen, so this goes by its arguments.

use super::names::Resolver;
use proc_macro2::{Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, Ident, Lit, LitStr, Macro, Token, punctuated::Punctuated, visit_mut::VisitMut};

const NEVER_RETURN: [&str; 4] = ["panic", "unreachable", "todo", "unimplemented"];

/// `None` unless they are expressions with commas between them.
pub fn arguments_of(call: &Macro) -> Option<Punctuated<Expr, Token![,]>> {
    call.parse_body_with(Punctuated::parse_terminated).ok()
}

/// Gives code that has to take the call's place, if any does.
pub fn resolve(call: &mut Macro, resolver: &mut Resolver<'_, '_>) -> Option<TokenStream> {
    let mut aliases = TokenStream::new();
    resolver.maybe(|resolver| {
        let Some(mut arguments) = arguments_of(call) else {
            call.tokens = resolve_tokens(call.tokens.clone(), resolver, &mut aliases);
            return;
        };
        for argument in &mut arguments {
            if let Some(span) = super::awaits::wait_in(argument) {
                refuse(&Ident::new("await", span), resolver);
            }
            match argument {
                // A named argument of `format!`.
                Expr::Assign(named) if matches!(*named.left, Expr::Path(_)) => {
                    resolver.visit_expr_mut(&mut named.right)
                }
                Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => resolve_format(text, resolver, &mut aliases),
                _ => resolver.visit_expr_mut(argument),
            }
        }
        call.tokens = arguments.into_token_stream();
    });
    resolver.lowering.way.is_dead |=
        call.path.segments.last().is_some_and(|last| NEVER_RETURN.iter().any(|name| last.ident == name));
    (!aliases.is_empty()).then(|| quote!({ #aliases #call }))
}

fn refuse(keyword: &Ident, resolver: &mut Resolver<'_, '_>) {
    let message = format!("a script cannot have `{keyword}` inside this macro; move it to a statement before the call");
    resolver.lowering.errors.at(keyword, message);
}

/// Any word may be a variable, unless it is a field or part of a path.
fn resolve_tokens(tokens: TokenStream, resolver: &mut Resolver<'_, '_>, aliases: &mut TokenStream) -> TokenStream {
    let mut tokens = Vec::from_iter(tokens);
    let is_mark =
        |token: Option<&TokenTree>, mark| matches!(token, Some(TokenTree::Punct(found)) if found.as_char() == mark);
    for index in 0..tokens.len() {
        let (before, before_that) =
            (index.checked_sub(1).map(|it| &tokens[it]), index.checked_sub(2).map(|it| &tokens[it]));
        let is_field = is_mark(before, '.') && !is_mark(before_that, '.');
        let starts_path = matches!(tokens.get(index + 1), Some(TokenTree::Punct(it)) if it.as_char() == ':' && it.spacing() == Spacing::Joint);
        let is_in_path = starts_path || (is_mark(before, ':') && is_mark(before_that, ':'));
        match &mut tokens[index] {
            TokenTree::Group(group) => {
                let span = group.span();
                *group = Group::new(group.delimiter(), resolve_tokens(group.stream(), resolver, aliases));
                group.set_span(span);
            }
            TokenTree::Ident(word)
                if ["await", "break", "continue", "return"].iter().any(|keyword| word == keyword) =>
            {
                refuse(word, resolver)
            }
            TokenTree::Ident(word) if !is_field && !is_in_path => resolver.mention(word, false),
            TokenTree::Literal(literal) if let Lit::Str(text) = Lit::new(literal.clone()) => {
                resolve_format(&text, resolver, aliases)
            }
            _ => {}
        }
    }
    tokens.into_iter().collect()
}

/// Notes the names in `{name}` and `{:name$}`. The text stays as it is, so one that has been renamed needs an alias.
fn resolve_format(text: &LitStr, resolver: &mut Resolver<'_, '_>, aliases: &mut TokenStream) {
    let value = text.value().replace("{{", "");
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    for inside in value.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
        let (first, options) = inside.split_once(':').unwrap_or((inside, ""));
        let counts =
            options.split_inclusive('$').filter_map(|part| part.strip_suffix('$')?.rsplit(|it| !is_in_name(it)).next());
        for (name, is_count) in [(first.trim(), false)].into_iter().chain(counts.map(|name| (name, true))) {
            let Ok(mut written) = syn::parse_str::<Ident>(name.trim_start_matches('0')) else { continue };
            written.set_span(text.span());
            let mut actual = written.clone();
            resolver.mention(&mut actual, false);
            if actual != written {
                let borrow = (!is_count).then(|| quote!(&));
                aliases.extend(quote!(#[allow(unused_variables)] let #written = #borrow #actual;));
            }
        }
    }
}

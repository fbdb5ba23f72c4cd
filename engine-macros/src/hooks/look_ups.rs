//! Finds the components that a hook's body looks up, so that the hook can wait until they are not borrowed.
//!
//! The body is only read. A look-up that is not found here still works, but its hook does not wait for it.

use super::method::borrowed_type;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{FnArg, ImplItemFn, Pat, Type};

const BY_TYPE: [&str; 3] = ["get_component", "components", "for_each"];
const BY_HANDLE: [&str; 2] = ["get", "try_get"];
/// These may reach a component of any type.
const BY_PART: [&str; 3] = ["query", "query_with_disabled", "part"];
const ADDING: [&str; 3] = ["add_component", "add_child", "add_new"];
/// With one of these in the body, a type's name may mean nothing outside it.
const LOCAL_NAMES: [&str; 5] = ["use", "struct", "enum", "type", "cfg"];

pub struct LookUp {
    /// `None` if it may be of any type.
    component: Option<Type>,
    changes: bool,
}

impl LookUp {
    /// The call that tells the engine's hook builder of it.
    pub fn glue(&self) -> TokenStream {
        let changes = self.changes;
        match &self.component {
            Some(component) => quote!(.looks_up::<#component>(#changes)),
            None => quote!(.looks_up_any()),
        }
    }
}

pub fn find(function: &ImplItemFn) -> Vec<LookUp> {
    let Some(context) = function.sig.inputs.iter().find_map(context_name) else { return Vec::new() };
    let mut search = Search { context, own_handles: Vec::new(), has_local_names: false, found: Vec::new() };
    search.walk(function.block.to_token_stream());
    if search.has_local_names {
        for look_up in &mut search.found {
            look_up.component = None;
        }
    }
    search.found
}

fn context_name(input: &FnArg) -> Option<&Ident> {
    let FnArg::Typed(parameter) = input else { return None };
    let Pat::Ident(name) = &*parameter.pat else { return None };
    let Type::Path(borrowed) = borrowed_type(&parameter.ty)? else { return None };
    (borrowed.path.segments.last()?.ident == "Context").then_some(&name.ident)
}

struct Search<'a> {
    context: &'a Ident,
    /// The variables that hold components which the hook has added itself. Nobody else has borrowed those.
    own_handles: Vec<String>,
    has_local_names: bool,
    found: Vec<LookUp>,
}

impl Search<'_> {
    fn walk(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            match (token, &tokens[index + 1..]) {
                (TokenTree::Group(group), _) => self.walk(group.stream()),
                (TokenTree::Ident(word), [dot, TokenTree::Ident(method), rest @ ..])
                    if word == self.context && is_mark(dot, '.') =>
                {
                    self.note_call(&tokens[..index], &method.to_string(), rest);
                }
                (TokenTree::Ident(word), _) if LOCAL_NAMES.iter().any(|name| word == name) => {
                    self.has_local_names = true;
                }
                _ => {}
            }
        }
    }

    fn note_call(&mut self, before: &[TokenTree], method: &str, after: &[TokenTree]) {
        if ADDING.contains(&method) {
            if let [.., TokenTree::Ident(variable), equals] = before
                && is_mark(equals, '=')
            {
                self.own_handles.push(variable.to_string());
            }
            return;
        }
        let Some((turbofish, arguments)) = split_call(after) else { return };
        let name = method.trim_end_matches("_mut");
        let component = if BY_TYPE.contains(&name) {
            turbofish_type(turbofish).or_else(|| visited_type(arguments))
        } else if BY_HANDLE.contains(&name) && !self.own_handles.contains(&arguments.to_string()) {
            turbofish_type(turbofish)
        } else if BY_PART.contains(&name) {
            None
        } else {
            return;
        };
        self.found.push(LookUp { component, changes: name != method });
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}

/// What stands between a method's name and its arguments, and the arguments.
fn split_call(tokens: &[TokenTree]) -> Option<(&[TokenTree], TokenStream)> {
    tokens.iter().enumerate().find_map(|(index, token)| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => {
            Some((&tokens[..index], group.stream()))
        }
        _ => None,
    })
}

/// The `T` of `::<T>`.
fn turbofish_type(tokens: &[TokenTree]) -> Option<Type> {
    let [_, _, _, written @ .., _] = tokens else { return None };
    whole_type(written)
}

/// The `T` of `|component: &T, handle| ..`.
fn visited_type(closure: TokenStream) -> Option<Type> {
    let tokens = Vec::from_iter(closure);
    let parameter = tokens.split(|token| is_mark(token, ',')).next()?;
    let colon = parameter.iter().position(|token| is_mark(token, ':'))?;
    borrowed_type(&whole_type(&parameter[colon + 1..])?).cloned()
}

/// `None` if part of it is left for the compiler to infer.
fn whole_type(tokens: &[TokenTree]) -> Option<Type> {
    if tokens.iter().any(|token| token.to_string() == "_") {
        return None;
    }
    syn::parse2(tokens.iter().cloned().collect()).ok()
}

//! Tells a script's arguments from its injected parameters, and checks its signature.

use crate::{
    errors::Errors,
    hooks::{HOOKS, check_borrows, reference_in},
    markers::check_was,
};
use proc_macro2::Span;
use quote::format_ident;
use syn::{FnArg, Ident, ImplItemFn, Pat, PatType, ReceiverKind, Type};

pub struct Parameters {
    pub arguments: Vec<Argument>,
    pub injected: Vec<PatType>,
    pub receiver: Span,
    /// Whether it takes `&self`.
    pub is_shared: bool,
}

pub struct Argument {
    /// In the function that users call, and in a file.
    pub name: Ident,
    pub pattern: Pat,
    pub written_type: Type,
}

impl Parameters {
    pub fn parse(function: &ImplItemFn, owner: &Type, errors: &mut Errors) -> Self {
        let (signature, name) = (&function.sig, &function.sig.ident);
        check_was(&function.attrs, errors);
        if signature.asyncness.is_none() {
            errors.at(signature.fn_token, "a script is an `async fn`; add `async`");
        }
        if !signature.generics.params.is_empty() {
            errors.at(
                &signature.generics,
                "a script cannot be generic: a file names it, and the types of all that it keeps",
            );
        }
        if HOOKS.iter().any(|hook| name == hook.name) {
            errors.at(
                name,
                format!(
                    "`{name}` is a hook, which cannot wait; give the script another name, and start it from the hook"
                ),
            );
        }
        let mut parameters =
            Self { arguments: Vec::new(), injected: Vec::new(), receiver: name.span(), is_shared: false };
        match signature.receiver() {
            Some(receiver) if let ReceiverKind::Reference(_, _, mutability) = &receiver.kind => {
                parameters.receiver = receiver.self_token.span;
                parameters.is_shared = mutability.is_none();
            }
            _ => errors.at(name, format!("`{name}` needs `&self` or `&mut self` as its first parameter")),
        }
        for input in &signature.inputs {
            if let FnArg::Typed(parameter) = input {
                parameters.add(parameter, errors);
            }
        }
        let injected = Vec::from_iter(parameters.injected.iter().map(|parameter| (*parameter.ty).clone()));
        check_borrows(name, owner, &injected, errors);
        parameters
    }

    fn add(&mut self, parameter: &PatType, errors: &mut Errors) {
        if let Some(condition) = parameter.attrs.iter().find(|attribute| attribute.path().is_ident("cfg")) {
            errors.at(condition, "a script's parameter cannot have `#[cfg]`; put that on the whole script");
        }
        match reference_in(&parameter.ty) {
            Some(reference) if reference.lifetime.as_ref().is_some_and(|lifetime| lifetime.ident == "static") => {}
            Some(reference) if is_text_or_slice(&reference.elem) => {
                errors.at(reference, "a script keeps its arguments, so they cannot be borrowed; take a `String`, a `Vec` or a `&'static str`");
            }
            Some(_) => return self.injected.push(parameter.clone()),
            None => {}
        }
        let name = match &*parameter.pat {
            Pat::Ident(plain) => plain.ident.clone(),
            _ => format_ident!("argument_{}", self.arguments.len()),
        };
        self.arguments.push(Argument {
            name,
            pattern: (*parameter.pat).clone(),
            written_type: (*parameter.ty).clone(),
        });
    }
}

fn is_text_or_slice(borrowed: &Type) -> bool {
    match borrowed {
        Type::Path(path) => path.path.is_ident("str"),
        other => matches!(other, Type::Slice(_)),
    }
}

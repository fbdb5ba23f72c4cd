//! Reads and checks one method's signature.

use super::{
    HOOKS, Hook,
    look_ups::{self, LookUp},
};
use crate::errors::{Errors, closest, list};
use quote::ToTokens;
use syn::{FnArg, GenericArgument, Ident, ImplItemFn, PathArguments, ReceiverKind, ReturnType, Signature, Type};

/// What other engines call a hook.
const SYNONYMS: &[(&str, &str)] = &[
    ("init", "initialize"),
    ("setup", "initialize"),
    ("start", "initialize"),
    ("load", "load_content"),
    ("tick", "update"),
    ("fixed_update", "update"),
    ("render", "draw"),
];

pub struct Method {
    pub name: Ident,
    pub role: Role,
    /// Whether it takes `&self`.
    pub is_shared: bool,
    pub has_receiver: bool,
    pub parameters: Vec<Type>,
    pub output: ReturnType,
    /// Only for the hooks that run inside another: those of a component's start and removal.
    pub look_ups: Vec<LookUp>,
}

pub enum Role {
    Hook(&'static Hook),
    Event(Box<Type>),
}

impl Method {
    /// Takes `#[event]` off the function. `None` if it has a mistake.
    pub fn parse(function: &mut ImplItemFn, owner: &Type, errors: &mut Errors) -> Option<Self> {
        let events = take_marks(function, "event");
        let (signature, errors_before) = (&function.sig, errors.count());
        let name = signature.ident.clone();
        let mut parameters: Vec<Type> = signature
            .inputs
            .iter()
            .filter_map(|input| if let FnArg::Typed(typed) = input { Some((*typed.ty).clone()) } else { None })
            .collect();
        for attribute in events.iter().filter(|attribute| !matches!(attribute.meta, syn::Meta::Path(_))) {
            errors.at(attribute, "`#[event]` takes no arguments; the type of the first parameter names the event");
        }

        let role = if events.is_empty() {
            if signature.asyncness.is_some() && HOOKS.iter().all(|hook| name != hook.name) {
                errors.at(&name, format!("`{name}` is not a hook; to make it a script, mark it `#[script]`"));
                return None;
            }
            Role::Hook(find_hook(&name, errors)?)
        } else if let Some(Type::Reference(event)) = parameters.first().map(ungrouped)
            && event.mutability.is_none()
        {
            let event = event.elem.clone();
            parameters.remove(0);
            Role::Event(event)
        } else {
            let at = parameters.first().map_or(name.to_token_stream(), ToTokens::to_token_stream);
            errors.at(at, "an `#[event]` method takes the event first, by reference: `(&mut self, event: &TheEvent)`");
            return None;
        };
        let is = |hook: &str| matches!(role, Role::Hook(found) if found.name == hook);
        check_form(signature, is("new"), is("configure"), errors);
        check_borrows(&name, owner, &parameters, errors);
        if let (true, [_, extra, ..]) = (is("configure"), &parameters[..]) {
            errors.at(extra, "`configure` can take `&mut Services` and nothing else, because no service exists yet; ask for this in `initialize`");
        }
        let is_shared = signature.receiver().is_some_and(|it| matches!(it.kind, ReceiverKind::Reference(_, _, None)));
        let has_receiver = signature.receiver().is_some();
        let output = signature.output.clone();
        let runs_inside_another = is("initialize") || is("load_content") || is("removed");
        let look_ups = if runs_inside_another { look_ups::find(function) } else { Vec::new() };
        (errors.count() == errors_before).then_some(Self {
            name,
            role,
            is_shared,
            has_receiver,
            parameters,
            output,
            look_ups,
        })
    }
}

fn find_hook(name: &Ident, errors: &mut Errors) -> Option<&'static Hook> {
    let found = HOOKS.iter().find(|hook| name == hook.name);
    if found.is_none() {
        let (written, names): (_, Vec<_>) = (name.to_string(), HOOKS.iter().map(|hook| hook.name).collect());
        let synonym = SYNONYMS.iter().find(|(other, _)| *other == written).map(|(_, hook)| *hook);
        let advice = match synonym.or_else(|| closest(&written, &names)) {
            Some(hook) => format!("did you mean `{hook}`? A helper goes in a plain `impl` block"),
            None => format!(
                "move a helper to a plain `impl` block, or mark a handler `#[event]`. The hooks are {}",
                list(&names)
            ),
        };
        errors.at(name, format!("`{name}` is not a hook; {advice}"));
    }
    found
}

fn check_form(signature: &Signature, is_constructor: bool, may_lack_self: bool, errors: &mut Errors) {
    let name = &signature.ident;
    match signature.receiver() {
        Some(receiver) if is_constructor => errors.at(receiver, "`new` builds the value, so it takes no `self`"),
        Some(receiver) if matches!(receiver.kind, ReceiverKind::Value) => {
            errors.at(receiver, "the engine keeps the value, so a hook takes `&self` or `&mut self`");
        }
        None if !is_constructor && !may_lack_self => {
            errors.at(name, format!("`{name}` needs `&self` or `&mut self` as its first parameter"))
        }
        _ => {}
    }
    if let Some(keyword) = &signature.asyncness {
        errors.at(
            keyword,
            "a hook cannot be `async`; to wait in game time, start a `#[script]` from it, and for slow work use another thread and `GameThread::post`",
        );
    }
    if !signature.generics.params.is_empty() {
        errors.at(&signature.generics, "a hook cannot be generic: the engine finds each parameter by its exact type");
    }
}

/// Compares types as they are written. One that is named twice through an alias is caught when the game starts.
pub fn check_borrows(hook: &Ident, owner: &Type, parameters: &[Type], errors: &mut Errors) {
    let text = |written: &Type| {
        written.to_token_stream().to_string().replace(" :: ", "::").replace(" < ", "<").replace(" >", ">")
    };
    let (owner, mut seen) = (text(owner), Vec::<(String, bool)>::new());
    for (parameter, (borrowed, mutable)) in parameters.iter().filter_map(|it| Some((it, borrow_of(it)?))) {
        let name = text(borrowed);
        if name == "Self" || name == owner {
            let advice = "use `self`, or reach other components of this type through `cx: &Context`";
            errors.at(parameter, format!("`{owner}::{hook}` asks for its own type; {advice}"));
        } else if seen.iter().any(|(other, other_mutable)| *other == name && (mutable || *other_mutable)) {
            let advice = format!("keep only one `&mut {name}` parameter");
            errors.at(parameter, format!("`{owner}::{hook}` asks for `{name}` twice, at least once mutably; {advice}"));
        }
        seen.push((name, mutable));
    }
}

pub(super) fn borrowed_type(parameter: &Type) -> Option<&Type> {
    borrow_of(parameter).map(|(borrowed, _)| borrowed)
}

/// The `T` of `&T`, `&mut T` or an `Option` of those, and whether it is mutable.
fn borrow_of(parameter: &Type) -> Option<(&Type, bool)> {
    reference_in(parameter).map(|reference| (&*reference.elem, reference.mutability.is_some()))
}

/// The type itself if it is a reference, or the reference in an `Option`.
pub fn reference_in(parameter: &Type) -> Option<&syn::TypeReference> {
    match ungrouped(parameter) {
        Type::Reference(reference) => Some(reference),
        Type::Path(path) => {
            let last = path.path.segments.last().filter(|last| last.ident == "Option")?;
            let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
            let GenericArgument::Type(inner) = arguments.args.first()? else { return None };
            reference_in(inner)
        }
        _ => None,
    }
}

/// Takes the attributes of this name off a method.
pub fn take_marks(function: &mut ImplItemFn, name: &str) -> Vec<syn::Attribute> {
    let is_mark =
        |attribute: &mut syn::Attribute| attribute.path().segments.last().is_some_and(|last| last.ident == name);
    function.attrs.extract_if(.., is_mark).collect()
}

/// A type that came through `macro_rules!` is wrapped in an invisible group.
fn ungrouped(written: &Type) -> &Type {
    match written {
        Type::Group(group) => ungrouped(&group.elem),
        other => other,
    }
}

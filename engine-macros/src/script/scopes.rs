//! Which binding a name means.

use quote::format_ident;
use syn::{Ident, ext::IdentExt};

/// What `self` is called in the closure that the body becomes.
pub const RECEIVER: &str = "_self";

#[derive(Clone)]
pub struct Binding {
    name: String,
    /// `None` in code that is left as it is, where it cannot outlive a block.
    pub variable: Option<usize>,
    /// Its name in the expansion, if that is another.
    pub new_name: Option<Ident>,
}

struct Scope {
    /// Whether it has a wait, so that its bindings may pass from block to block.
    is_cut: bool,
    bindings: Vec<Binding>,
}

#[derive(Default)]
pub struct Scopes {
    open: Vec<Scope>,
    /// Those that the macro makes up, whose names are unique.
    temporaries: Vec<Binding>,
    renamed: usize,
}

impl Scopes {
    pub fn open(&mut self, is_cut: bool) {
        self.open.push(Scope { is_cut, bindings: Vec::new() });
    }

    pub fn close(&mut self) {
        self.open.pop();
    }

    pub fn is_cut(&self) -> bool {
        self.open.last().is_some_and(|scope| scope.is_cut)
    }

    pub fn find(&self, name: &str) -> Option<&Binding> {
        let bindings = self.open.iter().flat_map(|scope| &scope.bindings);
        self.temporaries.iter().chain(bindings).rfind(|binding| binding.name == name)
    }

    /// A jump has to reach each variable that it keeps. So if one may happen in this scope, a binding that hides a
    /// variable of an outer one gets another name.
    pub fn bind(&mut self, ident: &Ident, variable: Option<usize>, may_jump: bool) -> Binding {
        let name = ident.unraw().to_string();
        let (own, outer) = self.open.split_last_mut().expect("the body is a scope");
        let hides =
            outer.iter().flat_map(|scope| &scope.bindings).any(|other| other.name == name && other.variable.is_some());
        let new_name = (hides && may_jump).then(|| {
            self.renamed += 1;
            format_ident!("{}_inner{}", name.trim_end_matches('_'), self.renamed, span = ident.span())
        });
        own.bindings.push_mut(Binding { name, variable, new_name }).clone()
    }

    pub fn add_temporary(&mut self, ident: &Ident, variable: usize) {
        self.temporaries.push(Binding { name: ident.to_string(), variable: Some(variable), new_name: None });
    }
}

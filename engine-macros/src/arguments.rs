//! The `name` and `name = value` arguments of an attribute.

use crate::errors::{Errors, closest, list};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{
    Expr, Ident, Path, Token, Type, bracketed,
    ext::IdentExt,
    parse::{ParseStream, Parser},
};

/// Arguments whose value is a type or a list of them. Every other value is an expression.
const TAKE_TYPES: &[&str] = &["before", "after", "game", "plugins"];

pub struct Arguments {
    /// The path of the engine's crate.
    pub engine: TokenStream,
    given: Vec<(Ident, Value)>,
}

enum Value {
    Flag,
    Expression(Expr),
    Types(Vec<Type>),
}

impl Arguments {
    pub fn parse(tokens: TokenStream, attribute: &str, known: &[&str], errors: &mut Errors) -> Self {
        let mut arguments = Self { engine: quote!(::engine), given: Vec::new() };
        let parser = |input: ParseStream| {
            while !input.is_empty() {
                arguments.parse_one(input, attribute, known, errors)?;
                if !input.is_empty() {
                    input.parse::<Token![,]>()?;
                }
            }
            Ok(())
        };
        let parsed = parser.parse2(tokens);
        errors.keep(parsed);
        arguments
    }

    fn parse_one(
        &mut self,
        input: ParseStream,
        attribute: &str,
        known: &[&str],
        errors: &mut Errors,
    ) -> syn::Result<()> {
        let name = Ident::parse_any(input).map_err(|error| {
            syn::Error::new(
                error.span(),
                format!("`#[{attribute}]` takes arguments of the form `name` or `name = value`"),
            )
        })?;
        let text = name.to_string();
        let value = match input.parse::<Option<Token![=]>>()? {
            None => Value::Flag,
            Some(_) if text == "crate" => {
                self.engine = Path::parse_mod_style(input)?.into_token_stream();
                return Ok(());
            }
            Some(_) if TAKE_TYPES.contains(&&*text) => Value::Types(parse_types(input)?),
            Some(_) => Value::Expression(input.parse()?),
        };
        if !known.contains(&&*text) {
            let advice = match closest(&text, known) {
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("it takes {}", list(&[known, &["crate"]].concat())),
            };
            errors.at(&name, format!("`#[{attribute}]` has no option `{text}`; {advice}"));
        } else if self.find(&text).is_some() {
            errors.at(&name, format!("`{text}` is given twice; keep one"));
        } else {
            self.given.push((name, value));
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Option<&(Ident, Value)> {
        self.given.iter().find(|(given, _)| given == name)
    }

    pub fn name(&self, name: &str) -> Option<&Ident> {
        self.find(name).map(|(name, _)| name)
    }

    pub fn flag(&self, name: &str, errors: &mut Errors) -> Option<&Ident> {
        let (name, value) = self.find(name)?;
        if !matches!(value, Value::Flag) {
            errors.at(name, format!("`{name}` takes no value; write it alone, or leave it out"));
        }
        Some(name)
    }

    pub fn expression(&self, name: &str, errors: &mut Errors) -> Option<&Expr> {
        match self.find(name)? {
            (_, Value::Expression(expression)) => Some(expression),
            (name, _) => {
                errors.at(name, format!("`{name}` needs a value, as in `{name} = 1`"));
                None
            }
        }
    }

    pub fn types(&self, name: &str, errors: &mut Errors) -> Option<&[Type]> {
        match self.find(name)? {
            (_, Value::Types(types)) => Some(types),
            (name, _) => {
                errors.at(name, format!("`{name}` needs a value, as in `{name} = Name`"));
                None
            }
        }
    }

    /// Those that are no types, with `None` for a bare name.
    pub fn expressions(&self) -> impl Iterator<Item = (&Ident, Option<&Expr>)> {
        self.given.iter().filter(|(name, _)| !TAKE_TYPES.iter().any(|other| name == other)).map(|(name, value)| {
            (name, if let Value::Expression(expression) = value { Some(expression) } else { None })
        })
    }

    /// The `#[name(crate = path)]` of a derive.
    pub fn engine_of_derive(attributes: &[syn::Attribute], name: &str) -> syn::Result<TokenStream> {
        let Some(attribute) = attributes.iter().find(|attribute| attribute.path().is_ident(name)) else {
            return Ok(quote!(::engine));
        };
        attribute.parse_args_with(|input: ParseStream| {
            input.parse::<Token![crate]>()?;
            input.parse::<Token![=]>()?;
            Path::parse_mod_style(input).map(ToTokens::into_token_stream)
        })
    }
}

fn parse_types(input: ParseStream) -> syn::Result<Vec<Type>> {
    if !input.peek(syn::token::Bracket) {
        return Ok(vec![input.parse()?]);
    }
    let inside;
    bracketed!(inside in input);
    Ok(inside.parse_terminated(syn::parse::Parse::parse, Token![,])?.into_iter().collect())
}

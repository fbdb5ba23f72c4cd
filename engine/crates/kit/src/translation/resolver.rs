//! Fills a message in: chooses its variants, follows its references, and keeps its values apart from its own text.
//!
//! The crate fluent-bundle would do this, but it cannot be given other plural rules, and does not tell where the values are.

use super::{
    arguments::{Arguments, Value},
    language::Language,
    number::Number,
    parts::Part,
};
use fluent_syntax::{
    ast::{CallArguments, Expression, InlineExpression, NamedArgument, Pattern, PatternElement, Variant, VariantKey},
    unicode::unescape_unicode_to_string,
};
use icu_locale::Locale;
use std::borrow::Cow;

/// Messages that each refer to the next many times would otherwise fill the memory.
const MAX_EXPRESSIONS: usize = 400;

enum Resolved<'a> {
    /// The translator's own.
    Text(Cow<'a, str>),
    /// The game's, and so perhaps a player's.
    Value(&'a str),
    Number(Number),
    /// What another message or a variant gave.
    Parts(Vec<Part<'a>>),
}

pub(super) struct Resolver<'a> {
    language: &'a Language,
    /// Whose plural rules and digits apply.
    locale: &'a Locale,
    arguments: &'a Arguments<'a>,
    /// Inside a term, these take the place of the game's arguments.
    term_arguments: Option<&'a [NamedArgument<&'a str>]>,
    /// The patterns that are being filled in.
    open: Vec<&'a Pattern<&'a str>>,
    expressions: usize,
    /// The first thing that went wrong, with its fix.
    pub problem: Option<String>,
}

impl<'a> Resolver<'a> {
    pub fn new(language: &'a Language, locale: &'a Locale, arguments: &'a Arguments<'a>) -> Self {
        Self { language, locale, arguments, term_arguments: None, open: Vec::new(), expressions: 0, problem: None }
    }

    pub fn pattern(&mut self, pattern: &'a Pattern<&'a str>) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        self.open.push(pattern);
        for element in &pattern.elements {
            let resolved = match element {
                PatternElement::TextElement { value } => Resolved::Text(Cow::Borrowed(value)),
                PatternElement::Placeable { expression } => self.expression(expression),
            };
            match resolved {
                Resolved::Text(text) => parts.push(Part::Text(text)),
                Resolved::Value(value) => parts.push(Part::Value { shown: value.into(), plain: value.into() }),
                Resolved::Number(number) => {
                    parts.push(Part::Value { shown: number.text(self.locale).into(), plain: number.plain.into() });
                }
                Resolved::Parts(more) => parts.extend(more),
            }
        }
        self.open.pop();
        parts
    }

    fn expression(&mut self, expression: &'a Expression<&'a str>) -> Resolved<'a> {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                let selector = self.inline(selector);
                let chosen =
                    self.choose(&selector, variants).or_else(|| variants.iter().find(|variant| variant.default));
                Resolved::Parts(chosen.map_or_else(Vec::new, |variant| self.pattern(&variant.value)))
            }
        }
    }

    fn choose(&self, selector: &Resolved, variants: &'a [Variant<&'a str>]) -> Option<&'a Variant<&'a str>> {
        let wanted: Cow<str> = match selector {
            Resolved::Text(text) => text.as_ref().into(),
            Resolved::Value(value) => (*value).into(),
            Resolved::Number(number) => number.plural_form(self.locale).into(),
            Resolved::Parts(parts) => String::from_iter(parts.iter().map(Part::plain)).into(),
        };
        variants.iter().find(|variant| match variant.key {
            VariantKey::Identifier { name } => name == wanted,
            VariantKey::NumberLiteral { value } => matches!(selector, Resolved::Number(number) if number.equals(value)),
        })
    }

    fn inline(&mut self, expression: &'a InlineExpression<&'a str>) -> Resolved<'a> {
        self.expressions += 1;
        if self.expressions > MAX_EXPRESSIONS {
            return self
                .fail("…", &format!("is past its {MAX_EXPRESSIONS}th placeable; split it into several messages"));
        }
        match expression {
            InlineExpression::StringLiteral { value } => Resolved::Text(unescape_unicode_to_string(value)),
            InlineExpression::NumberLiteral { value } => Resolved::Number(Number::literal(value)),
            InlineExpression::Placeable { expression } => self.expression(expression),
            InlineExpression::VariableReference { id } => self.variable(id.name),
            InlineExpression::FunctionReference { id, arguments } if id.name == "NUMBER" => self.number(arguments),
            InlineExpression::FunctionReference { id, .. } => {
                self.fail(&format!("{}()", id.name), "is no function; the only one is NUMBER")
            }
            InlineExpression::MessageReference { id, attribute } => {
                self.reference(id.name, attribute.as_ref().map(|attribute| attribute.name))
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let outer = self.term_arguments.replace(arguments.as_ref().map_or(&[], |arguments| &arguments.named));
                let term = self.reference(&format!("-{}", id.name), attribute.as_ref().map(|attribute| attribute.name));
                self.term_arguments = outer;
                term
            }
        }
    }

    fn variable(&mut self, name: &str) -> Resolved<'a> {
        if let Some(arguments) = self.term_arguments {
            // A term's arguments are optional.
            return match arguments.iter().find(|argument| argument.name.name == name) {
                Some(argument) => self.inline(&argument.value),
                None => Resolved::Text(format!("{{${name}}}").into()),
            };
        }
        match self.arguments.get(name) {
            Some(Value::Text(text)) => Resolved::Value(text),
            Some(Value::Integer(integer)) => Resolved::Number(Number::new(integer.to_string())),
            Some(Value::Float(float)) => Resolved::Number(Number::new(float.to_string())),
            None => self.fail(&format!("${name}"), "has no value; mend the name, or pass it with `.arg`"),
        }
    }

    fn reference(&mut self, id: &str, attribute: Option<&str>) -> Resolved<'a> {
        let problem = match self.language.pattern(id, attribute) {
            None => "is not in this language; mend the name, or add it",
            Some(pattern) if self.open.iter().any(|&open| std::ptr::eq(open, pattern)) => {
                "refers to itself; write its text out"
            }
            Some(pattern) => return Resolved::Parts(self.pattern(pattern)),
        };
        self.fail(&attribute.map_or(id.to_owned(), |attribute| format!("{id}.{attribute}")), problem)
    }

    fn number(&mut self, arguments: &'a CallArguments<&'a str>) -> Resolved<'a> {
        let Some(Resolved::Number(mut number)) = arguments.positional.first().map(|first| self.inline(first)) else {
            return self.fail("NUMBER()", "has no number; pass one with `.arg`, and not as text");
        };
        for NamedArgument { name, value } in &arguments.named {
            let outcome = match value {
                InlineExpression::StringLiteral { value } | InlineExpression::NumberLiteral { value } => {
                    number.set_option(name.name, value)
                }
                _ => Err("must be a number or text in quotes".to_owned()),
            };
            if let Err(problem) = outcome {
                self.problem.get_or_insert(format!("NUMBER's `{}` {problem}", name.name));
            }
        }
        Resolved::Number(number)
    }

    /// Notes the problem, and shows what has it in braces.
    fn fail(&mut self, what: &str, problem: &str) -> Resolved<'a> {
        self.problem.get_or_insert_with(|| format!("`{what}` {problem}"));
        Resolved::Text(format!("{{{what}}}").into())
    }
}

//! Fluent messages as plain data. The page fills these in by itself, and so needs no parser.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, Variant, VariantKey};
use fluent_syntax::parser;
use serde::Serialize;

use crate::error::{Error, Result};

/// A message, parsed.
pub type Template = Vec<Piece>;

/// The parts of Fluent that our messages may use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Piece {
    Text(String),
    Blank {
        variable: String,
    },
    /// The first variant whose key is the variable's value, or its plural category.
    Choice {
        variable: String,
        variants: Vec<(String, Template)>,
        otherwise: Template,
    },
}

/// The messages of a Fluent file by id, and their attributes as `id.attribute`.
pub fn templates(source: &str) -> Result<BTreeMap<String, Template>> {
    let resource = parser::parse_runtime(source).map_err(|(_, errors)| Error::new(format!("{errors:?}")))?;
    let mut templates = BTreeMap::new();
    for entry in &resource.body {
        let Entry::Message(message) = entry else { return Err(unsupported(entry)) };
        let id = message.id.name;
        if let Some(value) = &message.value {
            templates.insert(id.into(), template(value)?);
        }
        for attribute in &message.attributes {
            templates.insert(format!("{id}.{}", attribute.id.name), template(&attribute.value)?);
        }
    }
    Ok(templates)
}

fn template(pattern: &Pattern<&str>) -> Result<Template> {
    pattern.elements.iter().map(piece).collect()
}

fn piece(element: &PatternElement<&str>) -> Result<Piece> {
    let expression = match element {
        PatternElement::TextElement { value } => return Ok(Piece::Text((*value).into())),
        PatternElement::Placeable { expression } => expression,
    };
    match expression {
        Expression::Inline(InlineExpression::VariableReference { id }) => Ok(Piece::Blank { variable: id.name.into() }),
        Expression::Select { selector: InlineExpression::VariableReference { id }, variants } => {
            choice(id.name, variants)
        }
        _ => Err(unsupported(expression)),
    }
}

fn choice(variable: &str, listed: &[Variant<&str>]) -> Result<Piece> {
    let mut variants = Vec::new();
    let mut otherwise = Template::new();
    for variant in listed {
        let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = variant.key;
        let template = template(&variant.value)?;
        if variant.default {
            otherwise.clone_from(&template);
        }
        variants.push((key.into(), template));
    }
    Ok(Piece::Choice { variable: variable.into(), variants, otherwise })
}

fn unsupported(syntax: impl std::fmt::Debug) -> Error {
    Error::new(format!("a message may hold only text, variables and choices by a variable, not {syntax:?}"))
}

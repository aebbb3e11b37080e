//! Whether a line works in whole numbers, floats or doubles.

use crate::flow::{Flow, Place, Site};
use crate::form::{Expr, ExprKind, StatementKind};
use crate::language::Language;
use crate::names::has_word;
use crate::project::Uses;

/// What kind of number the state is, as far as its declaration or this statement shows.
pub fn number_type(flow: &Flow, site: &Site, state: Place) -> Uses {
    let (about, file) = (&flow.memory[state], flow.file(site));
    let declared = about.facts.uses & (Uses::INTEGER | Uses::FLOAT | Uses::DOUBLE);
    let is_float = |part: &Expr| {
        matches!(part.kind, ExprKind::Number(_))
            && file.text[part.span.range()].contains(['.', 'f'])
    };
    let shows_floats = site.statement.expressions().any(|expr| expr.contains(is_float));
    let is_engines = flow
        .memory
        .lineage(state)
        .any(|outer| has_word(&flow.memory[outer].name, &["transform", "translation", "velocity"]));
    match file.language.family() {
        language if language.has_only_floats() => Uses::FLOAT,
        _ if !declared.is_empty() => declared,
        Language::GdScript => Uses::FLOAT,
        // An engine moves and turns things by floats.
        _ if matches!(site.statement.kind, StatementKind::Evaluate(_)) => Uses::FLOAT,
        // C lets a fraction be added to a whole number, so a literal shows nothing.
        Language::CSharp | Language::Rust if shows_floats || is_engines => Uses::FLOAT,
        _ => Uses::empty(),
    }
}

/// The precision in which a chance is rolled.
pub fn roll_type(flow: &Flow, site: &Site) -> Uses {
    let file = flow.file(site);
    let is_double = |part: &Expr| {
        part.last_name().is_some_and(|name| {
            name.ends_with("_bool")
                || flow.project.facts(site.function.file, name).uses.contains(Uses::DOUBLE)
        })
    };
    let mut tests = site.statement.expressions();
    if tests.any(|test| test.contains(is_double) || file.text[test.span.range()].contains("f64")) {
        Uses::DOUBLE
    } else {
        Uses::FLOAT
    }
}

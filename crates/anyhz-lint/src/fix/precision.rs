//! Whether a line works in whole numbers, floats or doubles.

use crate::flow::{Flow, Place, Site};
use crate::form::{Expr, ExprKind, StatementKind};
use crate::language::Language;
use crate::names::has_word;
use crate::project::{Engine, Uses, constructed};

/// What kind of number the state is, as far as its declaration or this statement shows.
pub fn number_type(flow: &Flow, site: &Site, state: Place) -> Uses {
    let (about, file) = (&flow.memory[state], flow.file(site));
    let declared = about.facts.uses & (Uses::INTEGER | Uses::FLOAT | Uses::DOUBLE);
    let is_float = |part: &Expr| match part.kind {
        ExprKind::Number(_) => file.text[part.span.range()].contains(['.', 'f']),
        _ => !constructed(part).is_empty(),
    };
    let shows_floats = site.statement.contains(is_float);
    let properties: &[_] = match flow.project.engine {
        Engine::Godot | Engine::Unity => {
            &["transform", "velocity", "position", "rotation", "scale"]
        }
        _ => &["transform", "velocity", "translation"],
    };
    let is_engines =
        flow.memory.lineage(state).any(|outer| has_word(&flow.memory[outer].name, properties));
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

/// Some part of the statement is cut to a whole number.
pub fn is_rounded(flow: &Flow, site: &Site) -> bool {
    let rounds = |part: &Expr| {
        let written = &flow.file(site).text[part.span.range()];
        let casts = [
            written.strip_prefix('(').and_then(|rest| rest.split_once(')')).map(|c| c.0),
            written.rsplit_once(" as ").map(|cast| cast.1),
        ];
        let words =
            ["floor", "floorf", "ceil", "ceilf", "round", "roundf", "trunc", "int", "snapped"];
        let rounds = |name: &str| has_word(name, &words) && !has_word(name, &["is", "get"]);
        matches!(&part.kind, ExprKind::Call(call) if rounds(&call.name))
            || casts.into_iter().flatten().any(|cast| Uses::of_type(cast) == Uses::INTEGER)
    };
    site.statement.contains(rounds)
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
    let says_double =
        |test: &Expr| test.contains(is_double) || file.text[test.span.range()].contains("f64");
    if site.statement.expressions().any(says_double) { Uses::DOUBLE } else { Uses::FLOAT }
}

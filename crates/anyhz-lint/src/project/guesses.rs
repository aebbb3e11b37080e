//! Functions that look as if they run every frame, for when their caller is an engine that is not
//! known here, or is not among the files.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::loops::{Entry, SECONDS};
use super::{FunctionId, Project};
use crate::Clock;
use crate::flow::Cadence;
use crate::form::{
    Expr, ExprKind, Function, Name, Operator, StatementKind, Variable, visit_calls,
    visit_statements,
};
use crate::language::Language;
use crate::names::{Meaning, Reading, fold, has_word};

/// Callers come before the functions that they may call. If the game `has_ticks`, so have they.
pub fn guessed_entries<'a>(project: &Project<'a>, has_ticks: bool) -> Vec<Entry<'a>> {
    let called = called_names(project);
    let is_called = |function: &Function| called.contains(&(function.name.as_str(), false));
    let entry = |(id, function): (FunctionId, &'a Function)| {
        let name = function.name.as_str();
        let cadence = cadence(project.language, function, is_called(function))?;
        let is_fixed = has_ticks
            || has_word(&function.name, &["physics", "fixed"])
            || function.name.starts_with("preStep");
        let delta = |index: usize| {
            let parameter = function.parameters.get(index)?;
            let is_given = match project.language {
                Language::GdScript => true,
                // Lua lets a call leave it out, which does no harm until a fix reads it.
                Language::Lua => {
                    !called.contains(&(name, true)) || function.count_uses(&parameter.name) > 0
                }
                _ => false,
            };
            match Meaning::of(&parameter.name) {
                Meaning::DELTA => SECONDS.filter(|_| is_given),
                _ => (time_parameter(function) == Some(index)).then_some(Reading::Delta(None)),
            }
        };
        let clock = if is_fixed { Clock::Fixed } else { Clock::Frame };
        let hz = project.rates.on(clock).filter(|_| cadence == Cadence::Steady);
        let (body, arguments) = (&function.body, [0, 1].map(delta));
        Some(Entry { function: id, body, clock, hz, cadence, arguments })
    };
    let mut entries: Vec<_> = project.all_functions().filter_map(entry).collect();
    entries.sort_by_key(|entry| (entry.cadence, is_called(project.function(entry.function))));
    entries
}

fn cadence(language: Language, function: &Function, is_called: bool) -> Option<Cadence> {
    let name = fold(&function.name);
    // These are not frames, but mouse motion may be given a `dt` there.
    if function.name.starts_with('_') && matches!(name.as_str(), "input" | "unhandledinput") {
        return Some(Cadence::Once);
    }
    let takes_time = || {
        function.parameters.iter().any(|parameter| {
            Meaning::of(&parameter.name) == Meaning::DELTA
                || parameter.type_name.contains("Res<Time")
        }) || time_parameter(function).is_some()
    };
    let is_update = Meaning::of(&function.name).contains(Meaning::UPDATE);
    // Its address is taken, or an engine finds it by name. `on_score_update` waits for a signal.
    let is_handed_over =
        !is_called && has_word(&function.name, &["update"]) && !has_word(&function.name, &["on"]);
    let is_callback = name == "update" && !is_called && language == Language::JavaScript;
    if is_callback || (is_update || language == Language::Rust) && takes_time() {
        Some(Cadence::Steady)
    } else if is_handed_over
        || (language == Language::GdScript && takes_time())
        || name.ends_with("prestep")
        || name == "update"
        || name == "tick"
    {
        Some(Cadence::Unsure)
    } else {
        None
    }
}

/// The one number that an `update` is given is the time, unless its name says otherwise.
fn time_parameter(function: &Function) -> Option<usize> {
    if !matches!(fold(&function.name).as_str(), "update" | "onupdate" | "tick" | "step") {
        return None;
    }
    let is_number = |(_, parameter): &(usize, &Variable)| match parameter.type_name.as_str() {
        "" => steps_by(function, &parameter.name),
        written => ["float", "double", "f32", "f64", "number"].contains(&written),
    };
    let numbers: Vec<_> = function.parameters.iter().enumerate().filter(is_number).collect();
    let [(index, only)] = numbers[..] else { return None };
    let other = Meaning::of(&only.name) - Meaning::TIME - Meaning::TIMER - Meaning::UPDATE;
    let is_time = other.is_empty() || other == Meaning::PROGRESS && steps_by(function, &only.name);
    is_time.then_some(index)
}

/// Something grows or shrinks by a multiple of this variable.
fn steps_by(function: &Function, name: &Name) -> bool {
    let is_multiple = |part: &Expr| matches!(&part.kind, ExprKind::Binary(Operator::Multiply, a, b) if a.is(name) || b.is(name));
    let mut found = false;
    visit_statements(&function.body, &mut |statement| {
        if let StatementKind::Assign { target, operator, value } = &statement.kind {
            let is_step =
                operator.is_some() || value.contains(|part| part.last_name() == target.last_name());
            found |= is_step && value.contains(is_multiple);
        }
    });
    found
}

/// Each name that is called, or left to a timer or an event to call. One that is called with no
/// argument is also there with `true`.
fn called_names<'a>(project: &Project<'a>) -> FxHashSet<(&'a str, bool)> {
    let in_function = |(_, function): (FunctionId, &'a Function)| {
        let mut called = Vec::new();
        visit_calls(&function.body, &mut |call| {
            called
                .extend([false, call.arguments.is_empty()].map(|bare| (call.name.as_str(), bare)));
            let deferring = ["setInterval", "setTimeout", "addEventListener", "connect", "on"];
            if deferring.contains(&call.name.as_str()) {
                let names = call.arguments.iter().filter_map(Expr::last_name);
                called.extend(names.map(|name| (name.as_str(), false)));
            }
        });
        called
    };
    project.all_functions().flat_map_iter(in_function).collect()
}

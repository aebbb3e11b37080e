//! Functions that look as if they run every frame, for when their caller is an engine that is not
//! known here, or is not among the files.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::loops::{Entry, SECONDS};
use super::{FunctionId, Project};
use crate::Clock;
use crate::flow::Cadence;
use crate::form::{Expr, Function, Name, visit_calls};
use crate::language::Language;
use crate::names::{Meaning, fold, has_word};

/// Callers come before the functions that they may call. If the game `has_ticks`, so have they.
pub fn guessed_entries<'a>(project: &Project<'a>, has_ticks: bool) -> Vec<Entry<'a>> {
    let called = called_names(project);
    let entry = |(id, function): (FunctionId, &'a Function)| {
        let cadence = cadence(project.language, function, called.contains(function.name.as_str()))?;
        let is_fixed = has_ticks
            || has_word(&function.name, &["physics", "fixed"])
            || function.name.starts_with("preStep");
        let in_seconds = matches!(project.language, Language::GdScript | Language::Lua);
        let delta = |index: usize| {
            let name = &function.parameters.get(index)?.name;
            SECONDS.filter(|_| in_seconds && Meaning::of(name) == Meaning::DELTA)
        };
        let clock = if is_fixed { Clock::Fixed } else { Clock::Frame };
        Some(Entry {
            function: id,
            body: &function.body,
            clock,
            cadence,
            arguments: [0, 1].map(delta),
        })
    };
    let mut entries: Vec<_> = project.all_functions().filter_map(entry).collect();
    entries.sort_by_key(|entry| {
        (entry.cadence, called.contains(project.function(entry.function).name.as_str()))
    });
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
        })
    };
    let is_update = Meaning::of(&function.name).contains(Meaning::UPDATE);
    // Its address is taken, or an engine finds it by name. `on_score_update` waits for a signal.
    let is_handed_over =
        !is_called && has_word(&function.name, &["update"]) && !has_word(&function.name, &["on"]);
    if (is_update || language == Language::Rust) && takes_time() {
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

/// The names that are called, or are left to a timer or an event to call.
fn called_names<'a>(project: &Project<'a>) -> FxHashSet<&'a str> {
    let note = |mut names: FxHashSet<_>, (_, function): (FunctionId, &'a Function)| {
        visit_calls(&function.body, &mut |call| {
            names.insert(call.name.as_str());
            let deferring = ["setInterval", "setTimeout", "addEventListener", "connect", "on"];
            if deferring.contains(&call.name.as_str()) {
                names.extend(call.arguments.iter().filter_map(Expr::last_name).map(Name::as_str));
            }
        });
        names
    };
    project.all_functions().fold(FxHashSet::default, note).flatten_iter().collect()
}

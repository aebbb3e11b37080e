//! The functions that are called by way of something else: a table, a variable or a signal.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{FunctionId, Project};
use crate::form::{
    Call, Expr, ExprKind, Function, Operator, Repeat, StatementKind, visit_statements,
};
use crate::names::fold;

/// With more functions than this under one name, a call says too little of which it means.
const MAX_HELD: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder<'a> {
    /// Called as `name()`.
    Variable(&'a str),
    /// Called as `name[key]()`.
    Table(&'a str),
    /// Called as `name.emit()` or `emit("name")`.
    Signal(&'a str),
}

/// Each holder's functions, with the file that put each one there.
#[derive(Default)]
pub struct Holders<'a>(FxHashMap<Holder<'a>, Vec<(usize, FunctionId)>>);

impl<'a> Holders<'a> {
    pub fn of(project: &Project<'a>) -> Self {
        let mut holders = Self::default();
        let stored = project.all_functions().flat_map_iter(|(id, body)| stored(project, id, body));
        for (holder, entry) in stored.collect::<Vec<_>>() {
            holders.0.entry(holder).or_default().push(entry);
        }
        let taken = project.all_functions().flat_map_iter(|(id, body)| holders.taken(id, body));
        for (name, entry) in taken.collect::<Vec<_>>() {
            holders.0.entry(Holder::Variable(name)).or_default().push(entry);
        }
        holders
    }

    pub fn every(&self, holder: Holder<'a>) -> impl Iterator<Item = FunctionId> {
        self.0.get(&holder).into_iter().flatten().map(|&(_, function)| function)
    }

    /// A signal is heard anywhere. Any other holder in a file hides its namesakes.
    fn seen_from(&self, file: usize, holder: Holder<'a>) -> Vec<FunctionId> {
        let all =
            self.0.get(&holder).filter(|all| all.len() <= MAX_HELD).map_or(&[][..], |all| all);
        let hides = !matches!(holder, Holder::Signal(_)) && all.iter().any(|held| held.0 == file);
        all.iter().filter(|held| !hides || held.0 == file).map(|held| held.1).collect()
    }

    /// The functions that a call reaches, and how many of its arguments only name the signal.
    pub fn reached_by(&self, file: usize, call: &'a Call) -> (Vec<FunctionId>, usize) {
        let of_receiver = |holder: fn(&'a str) -> Holder<'a>| match &call.receiver {
            Some(Expr { kind: ExprKind::Index(table, _), .. }) => {
                table.last_name().map(|name| Holder::Table(name))
            }
            Some(Expr { kind: ExprKind::Call(lookup), .. }) if lookup.name == "get" => {
                Some(Holder::Table(lookup.receiver_name()))
            }
            other => other.as_ref()?.last_name().map(|name| holder(name)),
        };
        let (holders, skipped) = match (fold(&call.name).as_str(), call.arguments.first()) {
            ("emit" | "emitsignal" | "trigger" | "publish", Some(first))
                if matches!(first.kind, ExprKind::Text(_)) || call.name == "EmitSignal" =>
            {
                ([label(first).map(Holder::Signal), None], 1)
            }
            ("emit" | "invoke" | "call" | "dispatch" | "broadcast" | "", _) => {
                ([of_receiver(Holder::Signal), of_receiver(Holder::Variable)], 0)
            }
            _ => ([Some(Holder::Variable(&call.name)), Some(Holder::Signal(&call.name))], 0),
        };
        let held = holders.into_iter().flatten().flat_map(|holder| self.seen_from(file, holder));
        (held.collect(), skipped)
    }

    /// The variables that are given an item of a table, each with what it may then hold.
    fn taken(&self, id: FunctionId, function: &'a Function) -> Vec<(&'a str, (usize, FunctionId))> {
        let mut found = Vec::new();
        visit_statements(&function.body, &mut |statement| {
            let (name, source) = match &statement.kind {
                StatementKind::Let(variable, Some(value)) => (Some(&variable.name), value),
                StatementKind::Assign { target, value, .. } => (target.last_name(), value),
                StatementKind::Loop(Repeat::Each(names, items), _) => (names.last(), items),
                _ => return,
            };
            // `table[key]`, `table.get(key)` or `ipairs(table)`.
            let table = match &source.kind {
                ExprKind::Call(call) => call.receiver.as_ref().or(call.arguments.first()),
                _ => Some(source),
            };
            if let (Some(name), Some(table)) = (name, table.and_then(Expr::last_name)) {
                let held = self.seen_from(id.file, Holder::Table(table));
                found.extend(held.into_iter().map(|held| (name.as_str(), (id.file, held))));
            }
        });
        found
    }
}

/// What one function puts in holders.
fn stored<'a>(
    project: &Project<'a>,
    id: FunctionId,
    function: &'a Function,
) -> Vec<(Holder<'a>, (usize, FunctionId))> {
    let mut found = Vec::new();
    let mut hold = |holder, value: &Expr| {
        found.extend(project.function_in(id, value).map(|held| (holder, (id.file, held))));
    };
    visit_statements(&function.body, &mut |statement| {
        let assigned = match &statement.kind {
            StatementKind::Let(variable, Some(value)) => {
                Some((Holder::Variable(&variable.name), value))
            }
            StatementKind::Assign { target, operator, value } => {
                target.last_name().map(|name| match (&target.kind, operator) {
                    (ExprKind::Index(..), _) => (Holder::Table(name), value),
                    (_, Some(Operator::Add)) => (Holder::Signal(name), value),
                    _ => (Holder::Variable(name), value),
                })
            }
            _ => None,
        };
        match assigned {
            Some((Holder::Variable(name), table)) if !parts(table).is_empty() => {
                parts(table).into_iter().for_each(|part| hold(Holder::Table(name), part));
            }
            Some((holder, value)) => hold(holder, value),
            None => {}
        }
        statement.visit(&mut |part| match &part.kind {
            ExprKind::Record(fields) => {
                let named = fields.iter().filter(|(name, _)| !name.is_empty());
                named.for_each(|(name, value)| hold(Holder::Variable(name), value));
            }
            ExprKind::Call(call) => {
                added(call).into_iter().for_each(|(holder, value)| hold(holder, &value));
            }
            _ => {}
        });
    });
    found
}

/// What a table holds, or a `new Map` of pairs.
fn parts(table: &Expr) -> Vec<&Expr> {
    match &table.kind {
        ExprKind::Record(fields) => fields.iter().map(|(_, part)| part).collect(),
        ExprKind::Call(call) if call.name == "Map" => {
            call.arguments.iter().flat_map(parts).flat_map(parts).collect()
        }
        _ => Vec::new(),
    }
}

/// The function that a call adds to a table or connects to a signal.
fn added(call: &Call) -> Option<(Holder<'_>, Expr)> {
    let receiver = || call.receiver.as_ref()?.last_name().map(|name| name.as_str());
    let is_once = |flag: &Expr| flag.has_word(&["shot", "oneshot"]);
    let (holder, function) = match (fold(&call.name).as_str(), &call.arguments[..]) {
        (_, [_, .., flag]) if is_once(flag) => return None,
        ("connect" | "subscribe" | "addlistener", [function]) => {
            (Holder::Signal(receiver()?), function)
        }
        // Godot 3 names the method in a string.
        ("connect", [signal, _, Expr { kind: ExprKind::Text(method), span }]) => {
            let function = Expr { kind: ExprKind::Name(method.clone()), span: *span };
            return Some((Holder::Signal(label(signal)?), function));
        }
        ("connect" | "subscribe" | "addlistener" | "on", [signal, function, ..]) => {
            (Holder::Signal(label(signal)?), function)
        }
        ("insert", [table, function]) if receiver() == Some("table") => {
            (Holder::Table(table.last_name()?), function)
        }
        ("push" | "pushback" | "append" | "add" | "set" | "insert", [.., function]) => {
            (Holder::Table(receiver()?), function)
        }
        _ => return None,
    };
    let may_be_function = function.last_name().is_some() || function.is_function();
    may_be_function.then(|| (holder, function.clone()))
}

/// `ticked` for `"ticked"` and for `Signals.ticked`.
fn label(signal: &Expr) -> Option<&str> {
    let name = if let ExprKind::Text(text) = &signal.kind { text } else { signal.last_name()? };
    Some(name.as_str()).filter(|name| !name.is_empty())
}

//! The description, laid out as lists that are ready to print.

use anyhz::EventKind;
use anyhz::describe::{Described, Detail, Field, Kind, Setting, Value};
use anyhz_host::paths;

/// The group of the settings that an engine takes from its own nodes.
const BUILD: &str = "Build";

pub struct Table {
    /// Of its field, if it is a move.
    pub field: &'static str,
    pub name: &'static str,
    pub help: String,
    pub members: &'static [Setting],
    /// Every setting that is no table, group by group.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// Such as `air.speed`.
    pub path: String,
    pub group: &'static str,
    pub default: Value,
    pub setting: &'static Setting,
}

pub struct Event {
    pub name: &'static str,
    pub help: String,
    pub is_for_moves: bool,
    pub detail: Detail,
}

impl Table {
    pub fn of<T: Described>() -> Self {
        Self::new("", T::KIND, &mut T::default())
    }

    /// The members of a table of tables.
    pub fn each_in<T: Described>() -> Vec<Self> {
        let table = |it: &Setting| Some(Self::new(it.name, it.kind, T::default().at(it.name)?));
        T::KIND.members().iter().filter_map(table).collect()
    }

    fn new(field: &'static str, kind: Kind, defaults: &mut dyn Field) -> Self {
        let Kind::Table { name, help, members } = kind else { panic!("{field} is no table") };
        let mut rows = Vec::new();
        for (path, setting) in paths(kind) {
            let top = members.iter().find(|it| path.split('.').next() == Some(it.name));
            let default = path.split('.').try_fold(&mut *defaults as &mut dyn Field, Field::member);
            if let (Some(top), Some(default), []) = (top, default, setting.kind.members()) {
                rows.push(Row { group: top.group, default: default.value(), path, setting });
            }
        }
        // Those with no heading must come first. Steering is next, as what is tuned most.
        let groups: Vec<_> = rows.iter().map(|row| row.group).collect();
        rows.sort_by_key(|Row { path, group, setting, .. }| {
            let place = groups.iter().position(|other| other == group);
            (!group.is_empty(), !path.contains('.'), place, !setting.laws.is_empty())
        });
        Self { field, name, help: plain(help), members, rows }
    }

    pub fn groups(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|a, b| a.group == b.group)
    }
}

impl Row {
    pub fn is_build(&self) -> bool {
        self.group == BUILD
    }

    /// The ends of its slider, and its step.
    pub fn slider(&self) -> (f64, f64, f64) {
        let Setting { range: (min, max), slider, unit, kind, .. } = *self.setting;
        let end = slider.unwrap_or(match unit {
            "m" | "s" => 5.0,
            "m/s" | "m/s²" | "/s" => 50.0,
            _ => max,
        });
        let step = match kind {
            Kind::Count => 1.0,
            _ if end < 0.1 || (0.0 < min && min < 0.01) => 0.001,
            _ => 0.01,
        };
        (min.max(-end), end, step)
    }
}

impl Event {
    pub fn new(kind: EventKind, help: &str) -> Self {
        let (name, is_for_moves, detail) = (kind.name(), kind.is_for_moves(), kind.detail());
        Self { name, help: plain(help), is_for_moves, detail }
    }
}

/// A doc comment on one line, without its links or any example.
pub fn plain(help: &str) -> String {
    let prose = help.split("```").next().unwrap_or(help);
    let unlinked = prose.split("](").enumerate().map(|(place, part)| match part.split_once(')') {
        Some((_target, rest)) if place > 0 => rest,
        _ => part,
    });
    let text = unlinked.collect::<String>().replace(['[', ']'], "");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

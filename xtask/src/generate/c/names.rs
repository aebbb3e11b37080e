//! Every setting by its whole name, every choice, and every event with its code.

use std::collections::BTreeMap;

use anyhz::describe::{Kind, Value};
use anyhz_moves::Feel;
use heck::{ToShoutySnakeCase, ToSnakeCase};

use crate::generate::Description;
use crate::generate::rows::{Row, Table, plain};

const WEAPON_EVENTS: [(&str, &str); 4] = [
    ("shot", "Its gun was fired."),
    ("bounced", "One of its grenades bounced off a wall."),
    ("exploded", "One of its grenades went off."),
    ("health", "One of its targets was hurt, or got up again."),
];

pub struct Names {
    pub settings: Vec<Setting>,
    /// The options of each, in order and in snake case.
    pub choices: BTreeMap<&'static str, Vec<String>>,
    /// The body's in the order of their places, and then the weapons'.
    pub events: Vec<Event>,
}

pub struct Setting {
    pub path: String,
    pub help: String,
    pub holds: Holds,
}

#[derive(Clone, Copy)]
pub enum Holds {
    Flag,
    Count,
    Number,
    NumberOrUnset,
    Choice(&'static str),
}

pub struct Event {
    pub name: &'static str,
    pub help: String,
    /// A hash of the name, since places differ between releases.
    pub code: i32,
}

impl Names {
    pub fn of(all: &Description) -> Self {
        let feels = Feel::ALL.iter().map(|feel| feel.name().into()).collect();
        let of_body = all.events.iter().map(|event| (event.name, event.help.as_str()));
        let event = |(name, help): (_, &str)| Event { name, help: help.into(), code: code(name) };
        let mut names = Self {
            settings: Vec::new(),
            choices: [("Feel", feels)].into(),
            events: of_body.chain(WEAPON_EVENTS).map(event).collect(),
        };
        let feel =
            "Replaces the whole tuning and all the moves, so give it first. It cannot be read.";
        names.add("feel", feel, Holds::Choice("Feel"));
        let layers =
            "A bit for each layer that it is on, for other movers' masks. The default is 1.";
        names.add("layers", layers, Holds::Count);
        let mask = "It meets what has one of these bits in its layers. The default is all.";
        names.add("mask", mask, Holds::Count);
        all.tuning.rows.iter().for_each(|row| names.add_row(row.path.clone(), row));
        all.moves.iter().for_each(|it| names.add_table(&format!("moves.{}", it.field), it));
        names.add_table("push", &all.push);
        names.add_table("orbit", &all.orbit);
        names.add_table("animation", &all.animation);
        names.add_table("weapons", &all.weapons);
        names
    }

    pub fn header(&self) -> String {
        let define = |prefix: &str, name: &str, value: &dyn std::fmt::Display| {
            format!("#define {} {value}\n", format!("anyhz_{prefix}_{name}").to_shouty_snake_case())
        };
        let mut text = String::from("#ifndef ANYHZ_NAMES_H\n#define ANYHZ_NAMES_H\n");
        for Event { name, help, code } in &self.events {
            text += &format!("\n/** {help} */\n{}", define("event", name, code));
        }
        for (choice, options) in &self.choices {
            text.push('\n');
            text.extend(options.iter().enumerate().map(|(place, it)| define(choice, it, &place)));
        }
        for Setting { path, help, holds } in &self.settings {
            let how = match holds {
                Holds::Choice(name) => format!(" One of ANYHZ_{}_*.", name.to_shouty_snake_case()),
                Holds::Flag => " 0 or 1.".into(),
                _ => String::new(),
            };
            text += &format!("\n/** {help}{how} */\n{}", define("set", path, &format!("{path:?}")));
        }
        text + "\n#endif\n"
    }

    pub fn codes(&self) -> String {
        let (body, weapons) = self.events.split_at(self.events.len() - WEAPON_EVENTS.len());
        let listed: String =
            body.iter().map(|it| format!("    {}, // {}\n", it.code, it.name)).collect();
        let constant = |it: &Event| {
            format!("pub(crate) const {}: i32 = {};\n", it.name.to_uppercase(), it.code)
        };
        format!(
            "/// The code of each of the body's events, by its place.
#[rustfmt::skip]
pub(crate) const BODY: [i32; anyhz::EventKind::COUNT] = [\n{listed}];\n\n{}",
            weapons.iter().map(constant).collect::<String>()
        )
    }

    fn add(&mut self, path: &str, help: &str, holds: Holds) {
        self.settings.push(Setting { path: path.into(), help: help.into(), holds });
    }

    fn add_table(&mut self, path: &str, table: &Table) {
        self.add(path, &format!("{} It is off by default.", table.help), Holds::Flag);
        table.rows.iter().for_each(|row| self.add_row(format!("{path}.{}", row.path), row));
    }

    fn add_row(&mut self, path: String, Row { setting, default, .. }: &Row) {
        let mut help = plain(setting.help);
        if !setting.unit.is_empty() {
            help += &format!(" In {}.", setting.unit);
        }
        let holds = match (setting.kind, *default) {
            (Kind::Vector, _) => {
                let parts = ["x", "y", "z"].map(|part| format!("{path}.{part}"));
                return parts.iter().for_each(|part| self.add(part, &help, Holds::Number));
            }
            (Kind::Choice { name, options }, _) => {
                self.choices.insert(name, options.iter().map(|it| it.to_snake_case()).collect());
                Holds::Choice(name)
            }
            (_, Value::Unset) => {
                help += &format!(
                    " It follows `{}` while it is unset, as it is by default.",
                    setting.follows
                );
                Holds::NumberOrUnset
            }
            (kind, default) => {
                help += &format!(" The default is {}.", default.number());
                match kind {
                    Kind::Flag => Holds::Flag,
                    Kind::Count => Holds::Count,
                    _ => Holds::Number,
                }
            }
        };
        self.add(&path, &help, holds);
    }
}

/// FNV-1a, cut to 31 bits.
fn code(name: &str) -> i32 {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    (name.bytes().fold(0x811c_9dc5, mix) >> 1).cast_signed()
}

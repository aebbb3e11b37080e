//! The addon's properties and signals, with their built-in help.

use anyhz::describe::{Detail, Kind, Setting, Value};
use heck::ToShoutySnakeCase;
use serde_json::json;

use super::Description;
use super::rows::{Event, Row, Table, plain};

/// Choices of two that are switches in Godot, and their names there.
const SWITCHES: [(&str, &str); 2] = [("blend", "linear_blend"), ("heading", "full_heading")];

/// Events that go by Godot's own words.
const SIGNALS: [(&str, &str); 7] = [
    ("left_ground", "left_floor"),
    ("contact", "collided"),
    ("apex", "apex_reached"),
    ("pressed", "button_pressed"),
    ("released", "button_released"),
    ("entered_zone", "zone_entered"),
    ("left_zone", "zone_exited"),
];

const TUNING_HELP: &str = "How an `AnyhzBody3D` or `AnyhzBody2D` feels. It can be edited while the \
    game runs. The body's size comes from its collision shape.";

const PUSH_HELP: &str = "How a body pushes rigid bodies and nudges other characters. Put one in a \
    body's `push_tuning`. What it moves is close at every frame rate, but is not the same to the bit.";

const ORBIT_HELP: &str = "How a third-person camera follows an `AnyhzBody3D`. Put one in the body's \
    `orbit_tuning`.";

const ANIMATION_HELP: &str = "When a body counts as walking, running or landing. Put one in a body's \
    `animation_tuning`.";

pub fn source(
    Description { tuning, push, orbit, animation, weapons, moves, events }: &Description,
) -> String {
    let resource = |path: &str, help: &str, table @ Table { name, .. }: &Table| {
        let members = constants(table) + &properties(table);
        format!(
            "resource! {{\n    /// {help}\n    Anyhz{name} holds {path}::{name};\n{members}}}\n"
        )
    };
    let each_move: String = moves.iter().map(|it| resource("anyhz_moves", &it.help, it)).collect();
    let slot =
        |Table { field, name, .. }: &Table| format!("    {field}(set_{field}): Anyhz{name},\n");
    let slots: String =
        moves.iter().map(|it| format!("    /// {}\n{}", it.help, slot(it))).collect();
    let names: Vec<_> = events.iter().map(signal_name).collect();
    format!(
        "use godot::prelude::*;

use crate::moves::slots;
use crate::resource::resource;

{}{}{}{}{each_move}slots! {{
{slots}}}

macro_rules! weapon_properties {{ ($then:ident) => {{ $then! {{
{}}} }} }}

macro_rules! with_signals {{ ($vector:ident, $area:ident, impl $class:ident {{ $($methods:tt)* }}) => {{ #[godot_api] impl $class {{
{}    $($methods)*
}} }} }}

pub(crate) use {{with_signals, weapon_properties}};

/// The signal for each kind of event, by its place.
pub const SIGNALS: [Option<&str>; anyhz::EventKind::COUNT] = {names:?};
",
        resource("anyhz", TUNING_HELP, tuning),
        resource("anyhz", PUSH_HELP, push),
        resource("anyhz_host", ORBIT_HELP, orbit),
        resource("anyhz_host", ANIMATION_HELP, animation),
        properties(weapons),
        events.iter().filter_map(signal).collect::<String>(),
    )
}

/// The defaults of each class's properties, and the bodies' signals, for the tests in the engine.
pub fn expectations(description: &Description) -> serde_json::Value {
    let Description { tuning, push, orbit, animation, weapons, moves, events } = description;
    let defaults = |table: &Table| -> serde_json::Map<_, _> {
        let default = |row: &Row| match row.default {
            Value::Unset => json!(-1),
            Value::Number(number) => json!(number),
            Value::Vector(parts) => json!(parts),
        };
        let shown = table.rows.iter().filter(|row| !row.is_build());
        shown.map(|row| (property_name(row), default(row))).collect()
    };
    let resources = [tuning, push, orbit, animation].into_iter().chain(moves);
    let mut classes: serde_json::Map<_, _> =
        resources.map(|table| (format!("Anyhz{}", table.name), defaults(table).into())).collect();
    classes.insert("AnyhzArsenal3D".into(), defaults(weapons).into());
    json!({
        "classes": classes,
        "moves": moves.iter().map(|table| table.field).collect::<Vec<_>>(),
        "signals": events.iter().filter_map(signal_name).collect::<Vec<_>>(),
    })
}

pub fn property_name(row: &Row) -> String {
    let own = row.setting.name;
    row.path.replace(own, switch(row.setting).unwrap_or(own)).replace('.', "_")
}

pub fn switch(setting: &Setting) -> Option<&'static str> {
    SWITCHES.iter().find(|(own, _)| *own == setting.name).map(|&(_, name)| name)
}

/// `changed` has none. A turning view alone makes over a hundred a second.
pub fn signal_name(event: &Event) -> Option<&'static str> {
    let renamed = SIGNALS.iter().find(|(own, _)| *own == event.name);
    (event.name != "changed").then(|| renamed.map_or(event.name, |&(_, name)| name))
}

/// One for each option of each choice, such as `LAW_DECAY`.
fn constants(table: &Table) -> String {
    let mut choices: Vec<_> =
        table.rows.iter().filter(|row| !row.is_build() && switch(row.setting).is_none()).collect();
    choices.sort_by_key(|row| row.setting.name);
    let mut text = String::new();
    for rows in choices.chunk_by(|one, other| one.setting.name == other.setting.name) {
        let Setting { name, kind: Kind::Choice { options, .. }, .. } = *rows[0].setting else {
            continue;
        };
        let users = rows.iter().map(|row| format!("`{}`", property_name(row))).collect::<Vec<_>>();
        for (number, option) in options.iter().enumerate() {
            let constant = format!("{name}_{option}").to_shouty_snake_case();
            text += &format!(
                "        /// {option}, for {}.\n        {constant} = {number},\n",
                users.join(" and ")
            );
        }
    }
    if text.is_empty() { text } else { format!("    [\n{text}    ]\n") }
}

fn properties(table: &Table) -> String {
    let mut text = String::new();
    for rows in table.groups().filter(|rows| !rows[0].is_build()) {
        let (group, prefix) = (rows[0].group, format!("{}_", rows[0].group.to_lowercase()));
        let has_prefix = rows.iter().all(|row| property_name(row).starts_with(&prefix));
        let mut heading = (!group.is_empty()).then(|| {
            let prefix = if has_prefix { &prefix } else { "" };
            format!("#[export_group(name = {group:?}, prefix = {prefix:?})] ")
        });
        for row in rows {
            let (name, path, (hint, kind)) = (property_name(row), &row.path, export(row));
            let (help, heading) = (help(row.setting), heading.take().unwrap_or_default());
            text += &format!("    /// {help}\n    {heading}#[export{hint}] ");
            text += &format!("{name}(get_{name}, set_{name}): {kind} = {path:?};\n");
        }
    }
    text
}

fn help(setting: &Setting) -> String {
    let mut help = plain(setting.help);
    if let (Some(_), Kind::Choice { options: [off, on], .. }) = (switch(setting), setting.kind) {
        help += &format!(" Off is {off}, and on is {on}.");
    }
    if !setting.follows.is_empty() {
        help += &format!(" -1 means the same as `{}`.", setting.follows);
    }
    if !setting.laws.is_empty() {
        let laws: Vec<_> = setting.laws.iter().map(|law| format!("{law:?}")).collect();
        help += &format!(" It is read under {}.", laws.join(" and "));
    }
    help
}

/// The arguments of `#[export]`, and the property's type.
fn export(row: &Row) -> (String, &'static str) {
    let (Setting { range, unit, follows, .. }, (low, high, step)) = (*row.setting, row.slider());
    let slider = || {
        let less = if range.0 < low { ", or_less" } else { "" };
        let more = if range.1 > high { ", or_greater" } else { "" };
        let low = if follows.is_empty() { low } else { -1.0 };
        let unit = match unit {
            "" => String::new(),
            "°" => ", degrees".into(),
            _ => format!(", suffix = {unit:?}"),
        };
        format!("(range = ({low:?}, {high:?}, {step:?}{less}{more}{unit}))")
    };
    match row.setting.kind {
        Kind::Number | Kind::Rate => (slider(), "f64"),
        Kind::Count => (slider(), "i64"),
        Kind::Vector => (String::new(), "Vector3"),
        Kind::Choice { options, .. } if switch(row.setting).is_none() => {
            (format!("(enum = ({}))", options.join(", ")), "i64")
        }
        Kind::Flag | Kind::Choice { .. } | Kind::Table { .. } => (String::new(), "bool"),
    }
}

pub fn signal(event: &Event) -> Option<String> {
    let (signal, Detail { impact_speed, contact, name, zone }) =
        (signal_name(event)?, event.detail);
    // After a landing, the body says what it stands on.
    let contact = contact.filter(|_| signal != "landed");
    let arguments = [
        contact.map(|_| "collider: Option<Gd<Object>>, point: $vector, normal: $vector"),
        impact_speed.map(|_| "impact_speed: f64"),
        name.map(|_| "name: StringName"),
        zone.map(|_| "area: Option<Gd<$area>>"),
    ];
    let arguments = arguments.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Some(format!("    /// {}\n    #[signal] fn {signal}({arguments});\n", event.help))
}

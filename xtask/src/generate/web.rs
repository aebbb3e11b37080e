//! The npm package's types, and the playground's sliders.

use anyhz::describe::{Described, Detail, Kind, Setting};
use anyhz_host::{Animation, Orbit};
use heck::ToLowerCamelCase;
use serde_json::json;

use super::rows::{Event, Row, Table, plain};
use super::{Description, godot};

pub fn types(Description { tuning, push, weapons, moves, events, .. }: &Description) -> String {
    let mut inner = Vec::new();
    for setting in tuning.members {
        if let Kind::Table { name, help, members } = setting.kind {
            inner.push(interface(&format!("{name}<R = number>"), &plain(help), members));
        }
    }
    inner.dedup();
    let followers = [("OrbitSettings", Orbit::KIND), ("AnimatorSettings", Animation::KIND)]
        .map(|(name, kind)| interface(name, "Each is optional where it is given.", kind.members()));
    let each_move = moves.iter().map(|Table { field, help, members, .. }| {
        let (name, fields) = (field.to_lower_camel_case(), fields(members, "    "));
        format!("  {}\n  {name}: {{\n{fields}  }};\n", comment(help))
    });
    let types = events.iter().map(|event| {
        let name = event.name.to_lower_camel_case();
        format!("  {}\n  {name}: '{}',\n", comment(&event.help), carried(event))
    });
    format!(
        "import type {{ Vector3 }} from './vector.js';

{}{}{}{}{}/** The settings of each ready-made move. */
export interface MoveSettings {{
{}}}

/** What each kind of the body's events carries, in the order that Rust numbers them. */
export const BODY_EVENTS = {{
{}}} as const;
",
        interface(
            "Tuning<R = number>",
            "How a mover feels. A rate is read back as a number.",
            tuning.members
        ),
        inner.concat(),
        interface("Push", "How a mover pushes rigid bodies and nudges other movers.", push.members),
        interface("ArsenalSettings", &weapons.help, weapons.members),
        followers.concat(),
        each_move.collect::<String>(),
        types.collect::<String>(),
    )
}

/// The body's build is left out, as engines keep it elsewhere. So is a vector, which is no slider.
pub fn sliders(tuning: &Table) -> String {
    let is_shown = |row: &&Row| !row.is_build() && !matches!(row.setting.kind, Kind::Vector);
    let rows: String =
        tuning.rows.iter().filter(is_shown).map(|row| format!("  {},\n", slider(row))).collect();
    format!(
        "import type {{ Setting }} from '../feel.js';\n\nexport const SETTINGS: Setting[] = [\n{rows}];\n"
    )
}

fn slider(row @ Row { path, group, setting, .. }: &Row) -> serde_json::Value {
    let camel =
        |path: &str| path.split('.').map(str::to_lower_camel_case).collect::<Vec<_>>().join(".");
    let words = setting.name.replace('_', " ");
    let unit = if setting.unit.is_empty() { String::new() } else { format!(", {}", setting.unit) };
    let mut slider = json!({
        "path": camel(path),
        "label": format!("{}{}{unit}", words[..1].to_uppercase(), &words[1..]),
        "help": plain(setting.help).replace('`', ""),
        "folder": group,
        "godot": godot::property_name(row),
    });
    match setting.kind {
        Kind::Flag => slider["choices"] = json!([false, true]),
        Kind::Choice { name, options } => {
            slider["choices"] = options.iter().map(|option| camel(option)).collect();
            slider["type"] = name.into();
            slider["isSwitchInGodot"] = godot::switch(setting).is_some().into();
        }
        Kind::Rate => (slider["range"], slider["type"]) = (json!(row.slider()), "Decay".into()),
        Kind::Count | Kind::Number | Kind::Vector | Kind::Table { .. } => {
            slider["range"] = json!(row.slider());
        }
    }
    if !setting.laws.is_empty() {
        slider["laws"] = setting.laws.iter().map(|law| camel(&format!("{law:?}"))).collect();
    }
    if !setting.follows.is_empty() {
        slider["follows"] = camel(&path.replace(setting.name, setting.follows)).into();
    }
    // Another crate's features can change the order otherwise.
    slider.sort_all_objects();
    slider
}

fn interface(name: &str, help: &str, members: &[Setting]) -> String {
    format!("{}\nexport interface {name} {{\n{}}}\n\n", comment(help), fields(members, "  "))
}

fn fields(members: &[Setting], indent: &str) -> String {
    let field = |&Setting { name, help, kind, unit, range: (min, max), follows, .. }: &Setting| {
        let mut help = plain(help);
        let mut kind = match kind {
            Kind::Flag => "boolean".into(),
            Kind::Count | Kind::Number => "number".into(),
            Kind::Rate => "R".into(),
            Kind::Vector => "Vector3".into(),
            Kind::Choice { options, .. } => {
                let quoted = options.iter().map(|it| format!("'{}'", it.to_lower_camel_case()));
                quoted.collect::<Vec<_>>().join(" | ")
            }
            Kind::Table { name, .. } => format!("{name}<R>"),
        };
        if !unit.is_empty() {
            help += &format!(" In {unit}.");
        }
        if (min, max) != Setting::USUAL_RANGE {
            help += &format!(" From {min} to {max}.");
        }
        if !follows.is_empty() {
            help += &format!(" With `null` it is the same as `{follows}`.");
            kind += " | null";
        }
        format!("{indent}{}\n{indent}{}: {kind};\n", comment(&help), name.to_lower_camel_case())
    };
    members.iter().map(field).collect()
}

/// Names in backticks are spelt as JavaScript does.
fn comment(help: &str) -> String {
    let respell = |(place, part): (usize, &str)| match place % 2 == 1 && part.contains('_') {
        true => part.to_lower_camel_case(),
        false => part.into(),
    };
    format!("/** {} */", help.split('`').enumerate().map(respell).collect::<Vec<_>>().join("`"))
}

fn carried(Event { name, detail, .. }: &Event) -> &'static str {
    match detail {
        Detail { impact_speed: None, contact: None, name: None, zone: None } => "plain",
        Detail { impact_speed: Some(_), contact: Some(_), name: None, zone: None } => "impact",
        Detail { impact_speed: None, contact: None, name: Some(_), zone: None } => "named",
        Detail { impact_speed: None, contact: None, name: None, zone: Some(_) } => "zone",
        _ => panic!("web/anyhz/src/events.ts needs a type for what `{name}` carries"),
    }
}

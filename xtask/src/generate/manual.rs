//! The manual's tables of settings and events.

use anyhz::describe::{Detail, Kind, Setting, Value};
use heck::ToSnakeCase;

use super::rows::{Event, Row, Table, plain};
use super::{Description, godot};

pub fn page(
    Description { tuning, push, orbit, animation, weapons, moves, events }: &Description,
) -> String {
    let groups = tuning.groups().map(|rows| format!("### {}\n\n{}", rows[0].group, table(rows)));
    let each_move = moves.iter().map(|Table { field, help, rows, .. }| {
        format!("### `{field}`\n\n{help}\n\n{}", table(rows))
    });
    format!(
        "# Settings and events

Names are those of Rust and of scenarios. JavaScript spells them in camel case, and Godot writes
`air.speed` as `air_speed`. A number runs from 0 to 10000 unless a range is given.

## Tuning

Godot takes the build from the body's node.

{}## Ready-made moves

{}## Pushing

{}## Orbit camera

{}## Animation state

{}## Weapons

{}## Events

Those marked * reach moves, Godot and the web, and are left out of `Mover::advance`.

| Event | Godot's signal | Carries | Meaning |
|---|---|---|---|
{}",
        groups.collect::<String>(),
        each_move.collect::<String>(),
        table(&push.rows),
        table(&orbit.rows),
        table(&animation.rows),
        table(&weapons.rows),
        events.iter().map(event).collect::<String>(),
    )
}

fn table(rows: &[Row]) -> String {
    let rows: String = rows.iter().map(row).collect();
    format!("| Setting | Default | Range | Meaning |\n|---|---|---|---|\n{rows}\n")
}

fn row(row @ Row { path, default, setting, .. }: &Row) -> String {
    let Setting { kind, unit, range: range @ (min, max), follows, laws, .. } = **setting;
    let code = |name: &str| format!("`{}`", name.to_snake_case());
    let default = match (kind, *default) {
        (_, Value::Unset) => format!("As `{follows}`"),
        (_, Value::Vector([x, y, z])) => format!("[{x}, {y}, {z}] {unit}"),
        (Kind::Flag, Value::Number(flag)) => format!("`{}`", flag == 1.0),
        (Kind::Choice { options, .. }, Value::Number(place)) => code(options[place as usize]),
        (_, Value::Number(number)) => format!("{number} {unit}").replace(" °", "°"),
    };
    let range = match kind {
        Kind::Choice { options, .. } => {
            options.iter().map(|option| code(option)).collect::<Vec<_>>().join(", ")
        }
        _ if range == Setting::USUAL_RANGE => String::new(),
        _ => format!("{min} to {max}"),
    };
    let mut help = plain(setting.help);
    if !laws.is_empty() {
        let laws: Vec<_> = laws.iter().map(|law| code(&format!("{law:?}"))).collect();
        help += &format!(" Under {}.", laws.join(" and "));
    }
    if godot::switch(setting).is_some() {
        help += &format!(" In Godot, the switch `{}`.", godot::property_name(row));
    }
    format!("| `{path}` | {} | {range} | {help} |\n", default.trim_end())
}

fn event(event: &Event) -> String {
    let Detail { impact_speed, contact, name, zone } = event.detail;
    let parts = [
        impact_speed.map(|_| "impact speed"),
        contact.map(|_| "contact"),
        name.map(|_| "name"),
        zone.map(|_| "zone"),
    ];
    let carries = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let signal = godot::signal_name(event).map(|name| format!("`{name}`")).unwrap_or_default();
    let mark = if event.is_for_moves { " *" } else { "" };
    format!("| `{}`{mark} | {signal} | {carries} | {} |\n", event.name, event.help)
}

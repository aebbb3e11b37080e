//! The addon's reference page, from the declarations that its built-in help comes from too.
//!
//! Most of them are inside macros, where no Rust parser reaches, so they are read line by line. A test
//! in the engine checks the page against the classes as Godot has them.

use super::rows::Event;
use super::{Description, godot};

macro_rules! source {
    ($($file:literal),*) => {
        concat!($(include_str!(concat!("../../../crates/anyhz-godot/src/", $file))),*)
    };
}

const BODIES: &str = source!("body/class.rs", "body/guide.rs", "body/readings.rs");

/// Each other heading, and the source of its members.
const CLASSES: &[(&str, &str)] = &[
    ("AnyhzBody3D", source!("body/body_3d.rs")),
    ("AnyhzBody2D", source!("body/body_2d.rs")),
    ("Both controls", source!("controls/class.rs")),
    ("AnyhzControls3D", source!("controls/controls_3d.rs")),
    ("AnyhzControls2D", source!("controls/controls_2d.rs")),
    ("Both groups", source!("group/mod.rs")),
    ("AnyhzMotion", source!("root_motion/mod.rs")),
    ("AnyhzTuning", source!("feel/tuning.rs")),
    ("AnyhzMoves", source!("feel/moves.rs")),
    ("Anyhz", source!("helpers.rs")),
    ("AnyhzCooldown", source!("cooldown.rs")),
    ("AnyhzTracer3D", source!("tracer.rs")),
    ("AnyhzArsenal3D", source!("arsenal/mod.rs")),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Class,
    Property,
    Method,
    Signal,
}

struct Member {
    kind: Kind,
    /// As GDScript writes it.
    signature: String,
    help: String,
}

pub fn page(Description { events, .. }: &Description) -> String {
    let signal = |event: &Event| Some(godot::signal(event)?.replace("#[signal] ", "#[signal]\n"));
    let bodies = BODIES.to_owned() + &events.iter().filter_map(signal).collect::<String>();
    let others: String = CLASSES.iter().map(|(title, source)| section(title, source)).collect();
    format!(
        "# Godot reference

The editor has the same text as built-in help (F1). [Settings and events](settings.md) lists the properties
of `AnyhzTuning`, of each ready-made move, and of `AnyhzPush`, `AnyhzOrbit` and `AnyhzAnimation`.

A bad argument logs one error and changes nothing. A body can be made on any thread, and read while
physics runs on its own. It is advanced from the main thread only.

`AnyhzBody2D` has the 3D body's members with 2D types, in pixels. As a child of a body, an `AnyhzDebug3D`
or `AnyhzDebug2D` draws its contacts, velocity, state and predicted path.
{}{others}",
        section("Both bodies", &bodies)
    )
}

fn section(title: &str, source: &str) -> String {
    let members = members(&source.replace("Gd<Self>>", &format!("Gd<{title}>>")));
    let of = |kind| members.iter().filter(move |member| member.kind == kind);
    let table = |(kind, heading): (Kind, &str)| {
        let rows: String =
            of(kind).map(|it| format!("| `{}` | {} |\n", it.signature, it.help)).collect();
        (!rows.is_empty()).then(|| format!("\n| {heading} | |\n|---|---|\n{rows}"))
    };
    let about: String = of(Kind::Class).map(|class| format!("\n{}\n", class.help)).collect();
    let kinds = [(Kind::Property, "Property"), (Kind::Method, "Method"), (Kind::Signal, "Signal")];
    format!("\n## {title}\n{about}{}", kinds.into_iter().filter_map(table).collect::<String>())
}

/// Those that have help, which getters and setters do not.
fn members(source: &str) -> Vec<Member> {
    let (mut members, mut help, mut kind) = (Vec::new(), Vec::new(), None);
    let mut lines = source.lines().map(str::trim);
    while let Some(line) = lines.next() {
        if let Some(text) = line.strip_prefix("///") {
            help.extend(text.split_whitespace());
        } else if let Some(attribute) = line.strip_prefix("#[") {
            kind = kind.or(kind_of(attribute));
        } else {
            // A macro that declares a class takes its name first.
            let kind = kind.take().or(line.starts_with("Anyhz").then_some(Kind::Class));
            let help = std::mem::take(&mut help).join(" ");
            let Some(kind) = kind.filter(|_| !help.is_empty()) else { continue };
            let signature = match kind {
                Kind::Class => String::new(),
                Kind::Property => typed(line.split(" = ").next().unwrap_or(line)),
                Kind::Method | Kind::Signal => function(kind, line, &mut lines),
            };
            members.push(Member { kind, signature, help });
        }
    }
    members
}

fn kind_of(attribute: &str) -> Option<Kind> {
    match attribute.split(['(', ']']).next()? {
        "class" => Some(Kind::Class),
        "export" | "var" => Some(Kind::Property),
        "func" => Some(Kind::Method),
        "signal" => Some(Kind::Signal),
        _ => None,
    }
}

fn function<'a>(kind: Kind, first: &str, rest: &mut impl Iterator<Item = &'a str>) -> String {
    let mut text = first.to_owned();
    while let Some(line) = (!text.ends_with(['{', ';'])).then(|| rest.next()).flatten() {
        text += line;
    }
    let (name, text) = text.split_once('(').unwrap_or_default();
    let (parameters, result) = text.rsplit_once(')').unwrap_or_default();
    let is_receiver = |it: &&str| it.ends_with("self") || it.contains("this:");
    let parameters = parameters.split(',').map(str::trim).filter(|it| !it.is_empty());
    let (receiver, parameters): (Vec<_>, Vec<_>) = parameters.partition(is_receiver);
    let prefix = if kind == Kind::Method && receiver.is_empty() { "static " } else { "" };
    let result = result.trim_matches([' ', '{', ';']).strip_prefix("-> ");
    format!(
        "{prefix}{}({}){}",
        name.rsplit(' ').next().unwrap_or(name),
        parameters.into_iter().map(parameter).collect::<Vec<_>>().join(", "),
        result.map(|it| format!(" -> {}", type_name(it))).unwrap_or_default()
    )
}

fn parameter(text: &str) -> String {
    match text.strip_prefix("#[opt(default = ").and_then(|it| it.split_once(")] ")) {
        Some((default, rest)) => {
            let default = default.split("::").map(type_name).collect::<Vec<_>>().join(".");
            format!("{} = {default}", typed(rest))
        }
        None => typed(text),
    }
}

fn typed(declaration: &str) -> String {
    let (name, kind) = declaration.trim_end_matches(',').split_once(": ").unwrap_or_default();
    format!("{name}: {}", type_name(kind))
}

fn type_name(rust: &str) -> String {
    if let Some((outer, inner)) = rust.strip_suffix('>').and_then(|it| it.split_once('<')) {
        let inner = type_name(inner);
        return if outer == "Array" { format!("Array[{inner}]") } else { inner };
    }
    let name = match rust {
        "f64" => "float",
        "i32" | "i64" | "u32" | "Mouse" => "int",
        "GString" => "String",
        "VarArray" => "Array",
        "VarDictionary" => "Dictionary",
        "$area" => "Area3D",
        "$collision" => "KinematicCollision3D",
        "$path" => "PackedVector3Array",
        "$solid" => "PhysicsBody3D",
        "$transform" => "Transform3D",
        "$vector" => "Vector3",
        other => other,
    };
    name.into()
}

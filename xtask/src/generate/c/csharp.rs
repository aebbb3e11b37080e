//! The .NET library's imports and structs, and its settings and events.

use heck::ToUpperCamelCase;

use super::header::{Item, Variable};
use super::names::{Event, Holds, Names, Setting};

/// Structs whose plain names Unity or MonoGame have taken, or that say too little without `Anyhz`.
const RENAMED: [(&str, &str); 5] = [
    ("Event", "MoverEvent"),
    ("Key", "MotionKey"),
    ("State", "MoverState"),
    ("Step", "DecayStep"),
    ("View", "CameraView"),
];

/// Structs that the library fills in itself, from friendlier types.
const RAW: [&str; 8] =
    ["Cast", "Engine", "LevelOptions", "Mark", "Motion", "Name", "Setting", "Solid"];

/// Fields that are numbers in C and enums in C#.
const ENUMS: [(&str, &str, &str); 3] = [
    ("MoverEvent", "kind", "EventKind"),
    ("Sweep", "shape", "BodyShape"),
    ("Gravity", "pull", "Pull"),
];

pub fn native(items: &[Item]) -> String {
    let (mut structs, mut members) = (String::new(), String::new());
    for item in items {
        match item {
            Item::Constant { name, value } => {
                let whole = if value.parse::<i32>().is_ok() { "int" } else { "long" };
                let kind = if value.parse::<i64>().is_ok() { whole } else { "double" };
                members += &format!("        public const {kind} {name} = {value};\n");
            }
            Item::Struct { name, help, fields } => structs += &structure(name, help, fields),
            Item::Function(start, parameters) => {
                let parameters: Vec<_> = parameters.iter().map(parameter).collect();
                members += &format!(
                    "        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern {} {}({});\n",
                    managed(&start.kind),
                    start.name,
                    parameters.join(", ")
                );
            }
            Item::Alias(_) => {}
        }
    }
    format!(
        "using System;
using System.Runtime.InteropServices;

namespace Anyhz
{{
{structs}    internal static unsafe partial class Native
    {{\n{members}    }}
}}\n"
    )
}

pub fn names(Names { settings, choices, events }: &Names) -> String {
    let mut enums = String::new();
    for (name, options) in choices {
        let option = |it: &String| {
            format!("{}        {},\n", summary(2, &format!("`{it}`.")), it.to_upper_camel_case())
        };
        let options: String = options.iter().map(option).collect();
        let help = summary(1, "A choice among a mover's settings.");
        enums += &format!("{help}    public enum {name}\n    {{\n{options}    }}\n\n");
    }
    let each = |line: &dyn Fn(&Event, String) -> String| -> String {
        events.iter().map(|event| line(event, event.name.to_upper_camel_case())).collect()
    };
    let kinds =
        each(&|it, name| format!("{}        {name} = {},\n", summary(2, &it.help), it.code));
    let handlers = each(&|it, name| {
        format!("{}        public event MoverAction? {name};\n", summary(2, &it.help))
    });
    let arms = each(&|_, name| format!("            EventKind.{name} => {name},\n"));
    let properties: String = settings.iter().map(property).collect();
    format!(
        "#nullable enable

namespace Anyhz
{{
{enums}    /// <summary>What happened. Later releases of the native library add kinds.</summary>
    public enum EventKind
    {{
        /// <summary>A step of anyhz's own, which a game should ignore.</summary>
        None = 0,
{kinds}    }}

    public sealed partial class Mover
    {{
{handlers}
        private MoverAction? HandlersOf(EventKind kind) => kind switch
        {{
{arms}            _ => null,
        }};
    }}

    public sealed partial class Settings
    {{\n{properties}    }}
}}\n"
    )
}

fn property(Setting { path, help, holds }: &Setting) -> String {
    let (get, name) = (format!("Get({path:?})"), path.trim_start_matches("moves."));
    let (kind, read, value) = match *holds {
        Holds::Flag => ("bool", format!("{get} != 0"), "value ? 1 : 0"),
        Holds::Count => ("uint", format!("(uint){get}"), "value"),
        Holds::Number => ("double", get, "value"),
        Holds::NumberOrUnset => {
            ("double?", format!("OrNull({get})"), "value ?? Native.ANYHZ_UNSET")
        }
        Holds::Choice(name) => (name, format!("({name})(int){get}"), "(int)value"),
    };
    // The tuning has a dash too.
    let name = if name == path {
        name.to_upper_camel_case()
    } else {
        format!("Move{}", name.to_upper_camel_case())
    };
    let getter = if path == "feel" { String::new() } else { format!(" get => {read};") };
    format!(
        "{}        public {kind} {name} {{{getter} set => Set({path:?}, {value}); }}\n",
        summary(2, help)
    )
}

fn structure(name: &str, help: &str, fields: &[(String, Variable)]) -> String {
    let name = managed(name);
    let access = |kind: &str| if kind.starts_with("Raw") { "internal" } else { "public" };
    let mut members = String::new();
    for (help, field) in fields {
        let chosen = ENUMS.iter().find(|it| (it.0, it.1) == (&name, &field.name));
        let kind = chosen.map_or_else(|| managed(&field.kind), |it| it.2.into());
        let (own, length) = field.name.split_at(field.name.find('[').unwrap_or(field.name.len()));
        let (access, own) = (access(&kind), own.to_upper_camel_case());
        // A public struct gives such a field a property with its plain name.
        let own = if access == "internal" && !name.starts_with("Raw") {
            format!("Raw{own}")
        } else {
            own
        };
        let fixed = if length.is_empty() { "" } else { "fixed " };
        members += &format!("{}        {access} {fixed}{kind} {own}{length};\n", summary(2, help));
    }
    format!(
        "{}    [StructLayout(LayoutKind.Sequential)]\n    {} unsafe partial struct {name}\n    {{\n{members}    }}\n\n",
        summary(1, help),
        access(&name)
    )
}

fn parameter(Variable { kind, name }: &Variable) -> String {
    let one_byte = if kind == "bool" { "[MarshalAs(UnmanagedType.U1)] " } else { "" };
    format!("{one_byte}{} @{name}", managed(kind))
}

/// Pointers lose their types, since some runtimes would marshal a struct that has a `bool`.
fn managed(kind: &str) -> String {
    let plain = kind.trim_start_matches("Anyhz");
    match plain {
        _ if kind.ends_with('*') => "void*",
        "Text" => "void*",
        "Sweeper" | "BodyReader" | "BodyStriker" => "IntPtr",
        "Level" | "Mover" | "SolidId" => "long",
        "Status" | "int32_t" => "int",
        "uint32_t" => "uint",
        "size_t" => "nuint",
        "char" => "byte",
        _ if RAW.contains(&plain) => return format!("Raw{plain}"),
        _ => RENAMED.iter().find(|it| it.0 == plain).map_or(plain, |it| it.1),
    }
    .into()
}

fn summary(depth: usize, help: &str) -> String {
    let help = help.replace('&', "&amp;").replace('<', "&lt;");
    let part =
        |(place, part)| if place % 2 == 1 { format!("<c>{part}</c>") } else { String::from(part) };
    let help: String = help.split('`').enumerate().map(part).collect();
    format!("{}/// <summary>{help}</summary>\n", "    ".repeat(depth))
}

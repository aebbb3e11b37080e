//! How each language and engine writes a number, a power and the length of the frame.

use super::Edit;
use crate::Clock;
use crate::flow::DeltaVariable;
use crate::form::{Function, Span};
use crate::language::Language;
use crate::project::{File, Project, Uses};

pub struct Dialect {
    language: Language,
    power: &'static str,
    maximum: &'static str,
    suffix: &'static str,
    is_double: bool,
}

impl Dialect {
    /// `is_double` if the state is of double precision.
    pub fn of(file: &File, function: &Function, is_double: bool) -> Self {
        let language = file.language.family();
        let has_mathf = file.is_unity() || file.mentions("using Godot");
        let (power, maximum, suffix) = match (language, is_double) {
            (Language::GdScript, _) => ("pow", "max", ""),
            (Language::CSharp, true) => ("System.Math.Pow", "System.Math.Max", ""),
            (Language::CSharp, _) if has_mathf => ("Mathf.Pow", "Mathf.Max", "f"),
            (Language::CSharp, _) => ("System.MathF.Pow", "System.MathF.Max", "f"),
            (Language::Rust, true) => ("f64::powf", "f64::max", ""),
            (Language::Rust, _) => ("f32::powf", "f32::max", ""),
            (Language::Lua, _) => ("", "math.max", ""),
            (Language::Cpp, _) if is_unreal(file, function) => {
                ("FMath::Pow", "FMath::Max<float>", "f")
            }
            (Language::Cpp, true) => ("pow", "fmax", ""),
            (Language::Cpp, _) => ("powf", "fmaxf", "f"),
            _ => ("Math.pow", "Math.max", ""),
        };
        Self { language, power, maximum, suffix, is_double }
    }

    pub fn number(&self, value: f64) -> String {
        // Twelve digits hide the rounding in `1 - 0.9`, and are more than a float holds.
        let value: f64 = format!("{value:.11e}").parse().unwrap_or(value);
        let point =
            if value.fract() == 0.0 && !self.language.has_only_floats() { ".0" } else { "" };
        format!("{value}{point}{}", self.suffix)
    }

    pub fn power(&self, base: &str, exponent: &str) -> String {
        match self.power {
            "" if base.contains([' ', '-', '+', '*', '/']) => format!("({base}) ^ ({exponent})"),
            "" => format!("{base} ^ ({exponent})"),
            function => format!("{function}({base}, {exponent})"),
        }
    }

    pub fn at_least_zero(&self, value: &str) -> String {
        format!("{}({value}, {})", self.maximum, self.number(0.0))
    }

    /// The variable, cast to the precision of the state if the language asks for that.
    pub fn delta_variable(&self, delta: DeltaVariable) -> String {
        let is_double = Uses::of_type(delta.type_name) == Uses::DOUBLE;
        let may_be_double = is_double || delta.type_name == "var";
        match self.language {
            Language::CSharp if may_be_double && !self.is_double => {
                format!("(float){}", delta.name)
            }
            Language::Rust if is_double != self.is_double => self.rust_cast(delta.name),
            _ => delta.name.into(),
        }
    }

    /// A `dt` that the line has already, and so is of the precision that it needs.
    pub fn delta_as_written(&self, written: &str) -> String {
        let is_cast = self.language == Language::Rust && written.contains(" as ");
        if is_cast { format!("({written})") } else { written.into() }
    }

    /// The engine's own way to ask for the length of the frame anywhere, in seconds.
    pub fn delta_call(
        &self,
        project: &Project,
        file: &File,
        function: &Function,
        clock: Clock,
    ) -> Option<String> {
        let time = function.parameters.iter().find(|parameter| {
            parameter.type_name.starts_with("Res<Time") || parameter.type_name == "GameTime"
        });
        let call = match (self.language, time) {
            (Language::CSharp, Some(time)) => {
                format!("(float){}.ElapsedGameTime.TotalSeconds", time.name)
            }
            (Language::CSharp, _) if file.is_unity() => "Time.deltaTime".into(),
            (Language::Rust, Some(time)) if project.has_old_bevy => {
                format!("{}.delta_seconds()", time.name)
            }
            (Language::Rust, Some(time)) => format!("{}.delta_secs()", time.name),
            _ if clock == Clock::Fixed => return None,
            (Language::Rust, _) if file.mentions("macroquad::prelude::*") => {
                "get_frame_time()".into()
            }
            (Language::Cpp, _) if file.mentions("raylib.h") => "GetFrameTime()".into(),
            _ => return None,
        };
        Some(if self.language == Language::Rust && self.is_double {
            self.rust_cast(&call)
        } else {
            call
        })
    }

    fn rust_cast(&self, value: &str) -> String {
        format!("({value} as {})", if self.is_double { "f64" } else { "f32" })
    }

    /// The `#include` that `pow` needs, after the file's first one, if it lacks it.
    pub fn import(&self, file: &File) -> Option<Edit> {
        let is_needed = self.language == Language::Cpp && self.power.starts_with("pow");
        if !is_needed || file.mentions("<math.h>") || file.mentions("<cmath>") {
            return None;
        }
        let newline = if file.mentions("\r\n") { "\r\n" } else { "\n" };
        // A precompiled header must stay first, but an include under `#if` may not be reached.
        let first = file
            .text
            .find("#include")
            .filter(|&at| !file.text[..at].contains("#if") && !file.text[..at].contains('{'));
        let first = first.filter(|&at| at == 0 || file.text[..at].ends_with('\n'));
        let at =
            first.and_then(|at| Some(at + file.text[at..].find('\n')? + 1)).unwrap_or(0) as u32;
        Some(Edit {
            span: Span { start: at, end: at },
            text: format!("#include <math.h>{newline}"),
        })
    }
}

fn is_unreal(file: &File, function: &Function) -> bool {
    file.mentions("FMath::") || file.mentions("Super::") && !function.owner.is_empty()
}

//! How each language and engine writes a number, a power and a cast.

use super::Edit;
use crate::form::{Function, Span};
use crate::language::Language;
use crate::project::{File, Uses};

pub struct Dialect {
    language: Language,
    /// What comes before the name of a function of maths.
    library: &'static str,
    /// The names of `pow`, `exp` and `max`.
    functions: [&'static str; 3],
    suffix: &'static str,
    is_double: bool,
    is_unity: bool,
}

impl Dialect {
    /// `is_double` if the state is of double precision.
    pub fn of(file: &File, function: &Function, is_double: bool) -> Self {
        let language = file.language.family();
        let has_mathf = file.is_unity() || file.mentions("using Godot");
        let (lower, upper) = (["pow", "exp", "max"], ["Pow", "Exp", "Max"]);
        let (library, functions, suffix) = match (language, is_double) {
            (Language::GdScript, _) => ("", lower, ""),
            (Language::CSharp, true) => ("System.Math.", upper, ""),
            (Language::CSharp, _) if has_mathf => ("Mathf.", upper, "f"),
            (Language::CSharp, _) => ("System.MathF.", upper, "f"),
            (Language::Rust, true) => ("f64::", ["powf", "exp", "max"], ""),
            (Language::Rust, _) => ("f32::", ["powf", "exp", "max"], ""),
            (Language::Lua, _) => ("math.", lower, ""),
            (Language::Cpp, _) if is_unreal(file, function) => {
                ("FMath::", ["Pow", "Exp", "Max<float>"], "f")
            }
            (Language::Cpp, true) => ("", ["pow", "exp", "fmax"], ""),
            (Language::Cpp, _) => ("", ["powf", "expf", "fmaxf"], "f"),
            _ => ("Math.", lower, ""),
        };
        Self { language, library, functions, suffix, is_double, is_unity: file.is_unity() }
    }

    pub fn number(&self, value: f64) -> String {
        // Twelve digits hide the rounding in `1 - 0.9`, and are more than a float holds.
        let value: f64 = format!("{value:.11e}").parse().unwrap_or(value);
        let point =
            if value.fract() == 0.0 && !self.language.has_only_floats() { ".0" } else { "" };
        format!("{value}{point}{}", self.suffix)
    }

    pub fn power(&self, base: &str, exponent: &str) -> String {
        match self.language {
            Language::Lua if base.contains([' ', '-', '+', '*', '/']) => {
                format!("({base}) ^ ({exponent})")
            }
            Language::Lua => format!("{base} ^ ({exponent})"),
            _ => format!("{}{}({base}, {exponent})", self.library, self.functions[0]),
        }
    }

    /// `exp(rate * time)`, with no more digits than the state holds.
    pub fn exponential(&self, rate: f64, time: &str) -> String {
        let is_single = self.suffix == "f" || self.library == "f32::";
        let rate = if is_single { format!("{rate:.6e}").parse().unwrap_or(rate) } else { rate };
        format!("{}{}({} * {time})", self.library, self.functions[1], self.number(rate))
    }

    pub fn at_least_zero(&self, value: &str) -> String {
        format!("{}{}({value}, {})", self.library, self.functions[2], self.number(0.0))
    }

    /// A value of this `precision`, cast to that of the state if the language asks for that.
    pub fn converted(&self, value: &str, precision: Uses) -> String {
        match self.language {
            Language::CSharp if precision != Uses::FLOAT && !self.is_double => {
                format!("(float){value}")
            }
            Language::Rust if (precision == Uses::DOUBLE) != self.is_double => {
                format!("({value} as {})", if self.is_double { "f64" } else { "f32" })
            }
            _ => value.into(),
        }
    }

    /// A `dt` that the line has already. Its cast may have been further out.
    pub fn delta_as_written(&self, written: &str) -> String {
        match self.language {
            Language::Rust if written.contains(" as ") => format!("({written})"),
            Language::Rust if written.ends_with("f64()") => self.converted(written, Uses::DOUBLE),
            Language::CSharp if !self.is_unity && !written.starts_with("(float)") => {
                self.converted(written, Uses::DOUBLE)
            }
            _ => written.into(),
        }
    }

    /// The `#include` that `pow` needs, after the file's first one, if it lacks it.
    pub fn import(&self, file: &File) -> Option<Edit> {
        let is_needed = self.language == Language::Cpp && self.library.is_empty();
        if !is_needed || file.mentions("<math.h>") || file.mentions("<cmath>") {
            return None;
        }
        let newline = if file.mentions("\r\n") { "\r\n" } else { "\n" };
        // A precompiled header must stay first, but an include under `#if` may not be reached.
        let is_reached = |before: &str| {
            !before.contains("#if")
                && !before.contains('{')
                && before.rsplit('\n').next() == Some("")
        };
        let first = file.text.find("#include").filter(|&at| is_reached(&file.text[..at]));
        let at = first.and_then(|at| Some(at + file.text[at..].find('\n')? + 1)).unwrap_or(0);
        let span = Span { start: at as u32, end: at as u32 };
        Some(Edit { span, text: format!("#include <math.h>{newline}") })
    }
}

fn is_unreal(file: &File, function: &Function) -> bool {
    file.mentions("FMath::") || file.mentions("Super::") && !function.owner.is_empty()
}

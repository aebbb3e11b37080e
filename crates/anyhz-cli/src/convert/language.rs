//! Lines to paste, which need only each language's own library.

use anyhz::Decay;
use clap::ValueEnum;

use super::old_feel::Motion;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    #[value(alias = "gd")]
    Gdscript,
    #[value(alias = "c#", alias = "cs")]
    Csharp,
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "js")]
    Javascript,
    Lua,
    #[value(alias = "c++")]
    Cpp,
}

impl Language {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gdscript => "GDScript",
            Self::Csharp => "C#",
            Self::Rust => "Rust",
            Self::Javascript => "JavaScript",
            Self::Lua => "Lua",
            Self::Cpp => "C++",
        }
    }

    /// One statement that decays a velocity, or a value toward a target.
    pub fn line(self, decay: Decay, toward_target: bool) -> String {
        let rate = digits(decay.rate(), 8);
        let kept = match self {
            Self::Csharp | Self::Cpp if decay == Decay::INSTANT => "0.0f".into(),
            _ if decay == Decay::INSTANT => "0.0".into(),
            Self::Gdscript => format!("exp(-{rate} * delta)"),
            Self::Csharp => format!("MathF.Exp(-{rate}f * (float)dt)"),
            Self::Rust => format!("(-{rate} * dt).exp()"),
            Self::Javascript => format!("Math.exp(-{rate} * dt)"),
            Self::Lua => format!("math.exp(-{rate} * dt)"),
            Self::Cpp => format!("std::exp(-{rate}f * dt)"),
        };
        let end = self.end();
        match self {
            _ if toward_target => format!("value = target + (value - target) * {kept}{end}"),
            Self::Lua => format!("velocity = velocity * {kept}"),
            _ => format!("velocity *= {kept}{end}"),
        }
    }

    /// The statements that step a `position` and a `velocity` as an old update did.
    pub fn old_feel(self, motion: &Motion) -> Vec<String> {
        let dt = match self {
            Self::Gdscript => "delta",
            Self::Csharp => "(float)dt",
            _ => "dt",
        };
        let number = |value: f64| {
            let suffix = if matches!(self, Self::Csharp | Self::Cpp) { "f" } else { "" };
            let literal = digits(value + 0.0, 12) + suffix;
            if value < 0.0 { format!("({literal})") } else { literal }
        };
        let lines = match *motion {
            Motion::Free { acceleration, bias } => vec![
                format!(
                    "position = position + (velocity + {} + {} * {dt}) * {dt}",
                    number(bias),
                    number(acceleration / 2.0)
                ),
                format!("velocity = velocity + {} * {dt}", number(acceleration)),
            ],
            Motion::Settling { kept, hz, top_speed, cruise, coast } => {
                let [kept, hz, top, cruise, coast, one] =
                    [kept, hz, top_speed, cruise, coast, 1.0].map(number);
                let declared = match self {
                    Self::Gdscript => format!("var kept := pow({kept}, {hz} * {dt})"),
                    Self::Csharp => format!("var kept = MathF.Pow({kept}, {hz} * {dt})"),
                    Self::Rust => format!("let kept = f32::powf({kept}, {hz} * {dt})"),
                    Self::Javascript => format!("const kept = Math.pow({kept}, {hz} * {dt})"),
                    Self::Lua => format!("local kept = {kept} ^ ({hz} * {dt})"),
                    Self::Cpp => format!("auto kept = std::pow({kept}, {hz} * {dt})"),
                };
                vec![
                    declared,
                    format!(
                        "position = position + {cruise} * {dt} + (velocity - {top}) * {coast} * ({one} - kept)"
                    ),
                    format!("velocity = {top} + (velocity - {top}) * kept"),
                ]
            }
        };
        lines.into_iter().map(|line| line + self.end()).collect()
    }

    fn end(self) -> &'static str {
        if matches!(self, Self::Gdscript | Self::Lua) { "" } else { ";" }
    }
}

/// A number to so many significant digits, as a float literal that every language takes.
pub fn digits(number: f64, significant: usize) -> String {
    match format!("{number:.*e}", significant - 1).parse::<f64>() {
        Ok(rounded) if rounded.is_finite() => format!("{rounded:?}"),
        _ => "infinite".into(),
    }
}

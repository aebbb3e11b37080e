//! `anyhz convert`: one decay in all its forms, and as code.

use std::io::Write;

use anyhow::{Result, anyhow, bail, ensure};
use anyhz::Decay;
use clap::ValueEnum;
use serde::Serialize;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    constant: Constant,
    /// The frame rate that the constant was tuned at, or to show per-frame values for
    #[arg(long, value_name = "N", value_parser = crate::pace::parse_hz)]
    hz: Option<f64>,
    /// Show the code in this language alone
    #[arg(long, visible_alias = "lang", value_enum, ignore_case = true)]
    language: Option<Language>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Constant {
    /// The fraction kept each frame, as in `v *= F`
    #[arg(long, value_name = "F", requires = "hz")]
    per_frame: Option<f64>,
    /// The fraction kept each second, as in `v *= pow(F, dt)`
    #[arg(long, value_name = "F")]
    per_second: Option<f64>,
    /// The time in which the gap halves
    #[arg(long, value_name = "SECONDS")]
    half_life: Option<f64>,
    /// The rate per second, as in `v *= exp(-K * dt)`
    #[arg(long, value_name = "K")]
    rate: Option<f64>,
    /// The weight each frame, as in `x = lerp(x, target, W)`
    #[arg(long, value_name = "W", requires = "hz")]
    lerp: Option<f64>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "text")]
    Table,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Language {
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

/// An infinite rate or half-life is `null` in JSON.
#[derive(Serialize)]
struct Forms {
    rate: f64,
    per_second: f64,
    half_life: f64,
    hz: f64,
    per_frame: f64,
    lerp: f64,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let hz = args.hz.unwrap_or(60.0);
    let decay = args.constant.decay(hz)?;
    let (rate, per_second, half_life) = (decay.rate(), decay.per_second(), decay.half_life());
    let forms = Forms {
        rate,
        per_second,
        half_life,
        hz,
        per_frame: decay.per_frame(hz)?,
        lerp: decay.lerp(hz)?,
    };
    if let Format::Json = args.format {
        crate::write_json(out, &forms)?;
        return Ok(writeln!(out)?);
    }

    writeln!(out, "rate             {} per second", digits(rate))?;
    writeln!(out, "half-life        {} s", digits(half_life))?;
    writeln!(out, "kept per second  {}", digits(per_second))?;
    writeln!(out, "kept per frame   {} at {hz} Hz", digits(forms.per_frame))?;
    writeln!(out, "lerp weight      {} at {hz} Hz", digits(forms.lerp))?;
    writeln!(out, "\nThe same at any frame rate:")?;
    for &language in Language::value_variants() {
        if args.language.is_none_or(|chosen| chosen == language) {
            writeln!(
                out,
                "  {:<11} {}",
                language.name(),
                language.line(decay, args.constant.lerp.is_some())
            )?;
        }
    }
    Ok(())
}

impl Constant {
    fn decay(&self, hz: f64) -> Result<Decay> {
        let (flag, value, decay) = match *self {
            Self { per_frame: Some(kept), .. } => {
                ("--per-frame", kept, Decay::from_per_frame(kept, hz))
            }
            Self { per_second: Some(kept), .. } => {
                ("--per-second", kept, Decay::from_per_second(kept))
            }
            Self { half_life: Some(time), .. } => {
                ("--half-life", time, Decay::from_half_life(time))
            }
            Self { rate: Some(rate), .. } => ("--rate", rate, Decay::from_rate(rate)),
            Self { lerp: Some(weight), .. } => ("--lerp", weight, Decay::from_lerp(weight, hz)),
            _ => bail!("give a constant to convert"),
        };
        ensure!(value.is_finite(), "{flag}: it must be a finite number, but is {value}");
        decay.map_err(|error| anyhow!("{flag}: {error}"))
    }
}

impl Language {
    fn name(self) -> &'static str {
        match self {
            Self::Gdscript => "GDScript",
            Self::Csharp => "C#",
            Self::Rust => "Rust",
            Self::Javascript => "JavaScript",
            Self::Lua => "Lua",
            Self::Cpp => "C++",
        }
    }

    /// One statement that needs only the language's own library.
    fn line(self, decay: Decay, toward_target: bool) -> String {
        let rate = digits(decay.rate());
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
        let end = if matches!(self, Self::Gdscript | Self::Lua) { "" } else { ";" };
        match self {
            _ if toward_target => format!("value = target + (value - target) * {kept}{end}"),
            Self::Lua => format!("velocity = velocity * {kept}"),
            _ => format!("velocity *= {kept}{end}"),
        }
    }
}

/// Eight significant digits, as a float literal that every language takes.
fn digits(number: f64) -> String {
    match format!("{number:.7e}").parse::<f64>() {
        Ok(rounded) if rounded.is_finite() => format!("{rounded:?}"),
        _ => "infinite".into(),
    }
}

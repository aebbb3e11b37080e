//! `anyhz convert`: one decay in all its forms, and as code.

mod language;
mod old_feel;

use std::io::Write;

use anyhow::{Result, anyhow, bail, ensure};
use anyhz::Decay;
use clap::ValueEnum;
use serde::Serialize;

use self::language::Language;
use self::old_feel::{Motion, OldOrder};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    constant: Constant,
    /// The frame rate that the constant was tuned at, or to show per-frame values for
    #[arg(long, value_name = "N", value_parser = crate::pace::parse_hz)]
    hz: Option<f64>,
    /// The old update also added this acceleration, per second squared: keep its feel
    #[arg(long, value_name = "A")]
    acceleration: Option<f64>,
    /// The order of the old update's lines: `v += A * dt`, `v *= F` and `x += v * dt`
    #[arg(long, value_enum, default_value_t, requires = "acceleration")]
    order: OldOrder,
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

/// An infinite number is `null` in JSON.
#[derive(Serialize)]
struct Forms {
    rate: f64,
    per_second: f64,
    half_life: f64,
    hz: f64,
    per_frame: f64,
    lerp: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    top_speed: Option<f64>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let hz = args.hz.unwrap_or(60.0);
    let decay = args.constant.decay(hz)?;
    let (rate, per_second, half_life) = (decay.rate(), decay.per_second(), decay.half_life());
    let motion = match (args.acceleration, args.constant.per_frame) {
        (Some(acceleration), Some(kept)) => Some(Motion::new(kept, hz, args.order, acceleration)?),
        (Some(_), None) => {
            bail!("--acceleration needs --per-frame, which is 1 if there was no friction")
        }
        (None, _) => None,
    };
    let (per_frame, lerp, top_speed) =
        (decay.per_frame(hz)?, decay.lerp(hz)?, motion.as_ref().map(Motion::top_speed));
    if let Format::Json = args.format {
        crate::write_json(
            out,
            &Forms { rate, per_second, half_life, hz, per_frame, lerp, top_speed },
        )?;
        return Ok(writeln!(out)?);
    }

    let digits = |number| language::digits(number, 8);
    writeln!(out, "rate             {} per second", digits(rate))?;
    writeln!(out, "half-life        {} s", digits(half_life))?;
    writeln!(out, "kept per second  {}", digits(per_second))?;
    writeln!(out, "kept per frame   {} at {hz} Hz", digits(per_frame))?;
    writeln!(out, "lerp weight      {} at {hz} Hz", digits(lerp))?;
    if let Some(top_speed) = top_speed {
        writeln!(out, "top speed        {}", digits(top_speed))?;
        writeln!(out, "\nThe old update was `{}`.", args.order.code())?;
        writeln!(
            out,
            "Scaling its parts by dt, or solving it as exact physics, would change its speeds and heights."
        )?;
        writeln!(
            out,
            "This code has the old position and velocity at every old frame, for one axis."
        )?;
    }
    writeln!(out, "\nThe same at any frame rate:")?;
    let is_shown = |&&language: &&Language| args.language.is_none_or(|chosen| chosen == language);
    for language in Language::value_variants().iter().filter(is_shown) {
        let code = match &motion {
            Some(motion) => language.old_feel(motion).join(&format!("\n{:14}", "")),
            None => language.line(decay, args.constant.lerp.is_some()),
        };
        writeln!(out, "  {:<11} {code}", language.name())?;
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

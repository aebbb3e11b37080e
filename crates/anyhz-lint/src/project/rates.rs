//! How often a game's frames and ticks come on its author's machine. That is the feel to keep.

use std::path::Path;

use rayon::prelude::*;

use super::{FunctionId, Project};
use crate::form::{Call, Expr, ExprKind, Function, StatementKind, visit_statements};
use crate::names::fold;
use crate::{Clock, DEFAULT_HZ, MAX_HZ, MIN_HZ};

/// A higher cap is there to spare the machine, and says nothing of its screen.
const FASTEST_SCREEN: f64 = 240.0;

#[derive(Clone, Copy, Default)]
pub struct Rates {
    frame: Option<f64>,
    tick: Option<f64>,
}

/// A cap on the frames or the rate of the tick, as the game's code sets it. `None` if it is not a
/// constant.
type Setting = (Clock, Option<f64>);

impl Rates {
    /// `tuned_at` is the rate of the author's screen, if the user gave it.
    pub fn of(project: &Project, top: &Path, tuned_at: Option<f64>) -> Self {
        let in_function = |(id, function)| settings(project, id, function);
        let settings: Vec<_> = project.all_functions().flat_map_iter(in_function).collect();
        let sole = |wanted| {
            let mut rates = settings.iter().filter(|(clock, _)| *clock == wanted).map(|set| set.1);
            rates.next().map(|first| first.filter(|_| rates.all(|other| other == first)))
        };
        let cap =
            sole(Clock::Frame).flatten().filter(|cap| (MIN_HZ..=FASTEST_SCREEN).contains(cap));
        let frame = tuned_at.into_iter().chain(cap).reduce(f64::min).unwrap_or(DEFAULT_HZ);
        let tick = sole(Clock::Fixed).unwrap_or_else(|| project.engine.tick_hz(top));
        Self { frame: Some(frame), tick: tick.and_then(plausible) }
    }

    pub fn on(self, clock: Clock) -> Option<f64> {
        match clock {
            Clock::Frame => self.frame,
            Clock::Fixed => self.tick,
        }
    }
}

/// A rate in range. A period of 0.0166667 s is meant as 60 Hz.
pub fn plausible(hz: f64) -> Option<f64> {
    let hz = if (hz - hz.round()).abs() < 1e-4 * hz { hz.round() } else { hz };
    (MIN_HZ..=MAX_HZ).contains(&hz).then_some(hz)
}

fn settings(project: &Project, id: FunctionId, function: &Function) -> Vec<Setting> {
    let (mut found, number) = (Vec::new(), |expr: &Expr| project.constant(id.file, expr));
    visit_statements(&function.body, &mut |statement| {
        if let StatementKind::Assign { target, value, .. } = &statement.kind {
            // A bare name is a variable of the game's, and not the engine's setting.
            let is_member =
                matches!(&target.kind, ExprKind::Member(of, _) if of.last_name().is_some());
            found.extend(match fold(target.last_name().map_or("", |name| name)).as_str() {
                "targetelapsedtime" => Some((Clock::Fixed, rate_of_span(value, number))),
                _ if !is_member => None,
                "targetframerate" | "maxfps" | "targetfps" => Some((Clock::Frame, number(value))),
                "physicstickspersecond" => Some((Clock::Fixed, number(value))),
                "iterationspersecond" => Some((Clock::Fixed, number(value))),
                "fixeddeltatime" => Some((Clock::Fixed, number(value).map(f64::recip))),
                _ => None,
            });
        }
        statement.for_each_call(|call| found.extend(set_by(call, number)));
    });
    found
}

fn set_by(call: &Call, number: impl Fn(&Expr) -> Option<f64>) -> Option<Setting> {
    let [argument] = &call.arguments[..] else { return None };
    Some(match call.name.as_str() {
        "SetTargetFPS" | "set_target_fps" | "setFramerateLimit" | "frameRate" => {
            (Clock::Frame, number(argument))
        }
        "from_hz" | "set_timestep_hz" | "set_physics_ticks_per_second" => {
            (Clock::Fixed, number(argument))
        }
        "from_seconds" | "set_timestep_seconds" | "new_from_secs" => {
            (Clock::Fixed, number(argument).map(f64::recip))
        }
        "from_duration" | "set_timestep" => (Clock::Fixed, rate_of_span(argument, number)),
        _ => return None,
    })
}

/// 30 for `TimeSpan.FromSeconds(1.0 / 30)`.
fn rate_of_span(span: &Expr, number: impl Fn(&Expr) -> Option<f64>) -> Option<f64> {
    let ExprKind::Call(call) = &span.kind else { return None };
    let units_per_second = match call.name.as_str() {
        "FromSeconds" | "from_secs_f32" | "from_secs_f64" => 1.0,
        "FromMilliseconds" | "from_millis" => 1e3,
        "FromTicks" | "TimeSpan" => 1e7,
        _ => return None,
    };
    Some(units_per_second / number(call.arguments.first()?)?)
}

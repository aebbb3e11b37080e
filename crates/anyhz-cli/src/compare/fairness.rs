//! What the rivals lack. One that ignored a rule would be playing another game.

use anyhow::{Result, bail};
use anyhz::{Input, Tuning};

use crate::scenario::Scenario;

pub fn check(scenario: &Scenario) -> Result<()> {
    let has = |test: fn(&Input) -> bool| scenario.inputs.iter().any(|(_, input)| test(input));
    let (what, remedy) = if let Some(name) = scenario.moves.names().min() {
        ("ready-made moves".into(), format!("set `moves.{name} = false`"))
    } else if has(|input| matches!(input, Input::Tether(Some(_)))) {
        ("tether".into(), "leave it out".into())
    } else if has(|input| matches!(input, Input::Play(_) | Input::WalkTo(_))) {
        ("root motion or destinations".into(), "leave them out".into())
    } else if has(|input| matches!(input, Input::DropThrough)) && !scenario.pieces.is_empty() {
        ("`drop_through`".into(), "leave it out".into())
    } else if scenario.is_ever_tilted() {
        ("up but y".into(), "leave out `up`, `up_from_ground` and zones' `gravity`".into())
    } else if let Some((name, usual)) = ignored_setting(scenario) {
        (format!("`{name}`"), format!("set `tuning.{name} = {usual}`"))
    } else {
        return Ok(());
    };
    bail!("the rivals of compare have no {what}; {remedy}, or run simulate at several rates")
}

/// A setting that would move only anyhz, with the value at which it does nothing.
fn ignored_setting(scenario: &Scenario) -> Option<(&'static str, String)> {
    let (tuning, usual) = (&scenario.tuning, Tuning::default());
    macro_rules! changed {
        ($($name:ident),*) => {
            None$(.or((tuning.$name != usual.$name).then(|| {
                (stringify!($name), usual.$name.to_string())
            })))*
        };
    }
    let among_solids = changed!(
        ramp_lift,
        corner_nudge,
        slide_on_ceiling,
        speed_along_slope,
        min_step_depth,
        drop_ground_velocity
    );
    let snaps = tuning.snap_distance.is_some_and(|distance| distance != tuning.step_height);
    let snap = snaps.then(|| ("snap_distance", tuning.step_height.to_string()));
    among_solids.or(snap).filter(|_| !scenario.pieces.is_empty()).or(changed!(stays_low))
}

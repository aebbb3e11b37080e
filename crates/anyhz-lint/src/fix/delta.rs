//! Finds the length of the frame for a fix. It is the line's own, or else the one in scope. The
//! engine is asked only where the code around the line has been traced to use the same.

use super::Withheld;
use super::dialect::Dialect;
use crate::Clock;
use crate::flow::{Flow, Node, Origin, Site};
use crate::form::{Expr, Variable};
use crate::language::Language;
use crate::names::{Meaning, fold, reading_of_call};
use crate::project::{BEVY_WITH_SECS, Engine, Uses};

pub struct Delta {
    pub code: String,
    /// In seconds.
    pub unit: f64,
    /// It is a call that may start its clock again, so that a second one would give about zero.
    pub restarts: bool,
}

impl Delta {
    pub fn at(flow: &Flow, site: &Site, dialect: &Dialect) -> Result<Self, Withheld> {
        let has =
            |origin| flow.parts(site).any(|(_, part)| flow.values[part].origin.contains(origin));
        let own = site.statement.find(|part| is_delta(flow, site, part).then_some(part));
        let is_variable = |part: &Expr| site.delta.is_some_and(|variable| part.is(variable.name));
        if has(Origin::TICK) {
            return Err(Withheld::ConstantTick);
        } else if let Some(own) = own.filter(|own| !is_variable(own)) {
            return Self::as_written(flow, site, dialect, own).ok_or(Withheld::NoDelta);
        } else if !has(Origin::DELTA) && may_outrun_time_scale(flow, site) {
            return Err(Withheld::TimeScale);
        } else if let Some(variable) = site.delta {
            let precision = match variable.type_name {
                "var" => Uses::empty(),
                written if Uses::of_type(written) == Uses::DOUBLE => Uses::DOUBLE,
                _ => Uses::FLOAT,
            };
            let unit = flow.values.unit_of(variable.value).ok_or(Withheld::NoDelta)?;
            return Ok(Self::steady(dialect.converted(variable.name, precision), unit));
        }
        let is_page = flow.project.engine == Engine::Browser && site.clock == Clock::Frame;
        match Self::from_engine(flow, site, dialect) {
            Some(_) if !uses_engines_delta(flow, site) => Err(Withheld::OtherDelta),
            Some(delta) => Ok(delta),
            None if is_page && !has(Origin::DELTA) => Err(Withheld::UntimedPage),
            None => Err(Withheld::NoDelta),
        }
    }

    fn steady(code: String, unit: f64) -> Self {
        Self { code, unit, restarts: false }
    }

    /// It may be of another clock than the usual one, such as one that runs during a pause.
    fn as_written(flow: &Flow, site: &Site, dialect: &Dialect, own: &Expr) -> Option<Self> {
        let restarts = |part: &Expr| {
            part.as_call().is_some_and(|call| {
                flow.project.language == Language::JavaScript
                    || call.name == "restart"
                    || reading_of_call(call, &fold(&call.name), flow.project.language).is_none()
                        && !flow.project.named(&call.name).is_empty()
            })
        };
        let unit = own.last_name().and(flow.values.unit_of(flow.value_at(site, own)?))?;
        let code = dialect.delta_as_written(&flow.file(site).text[own.span.range()]);
        Some(Self { code, unit, restarts: own.contains(restarts) })
    }

    /// The engine's own way to ask for it anywhere.
    fn from_engine(flow: &Flow, site: &Site, dialect: &Dialect) -> Option<Self> {
        let (project, file) = (flow.project, flow.file(site));
        let (function, is_frame) = (project.function(site.function), site.clock == Clock::Frame);
        let times = function.parameters.iter().filter(|time| keeps_time(time, site.clock));
        let time = times.rev().max_by_key(|time| function.count_uses(&time.name));
        let (code, precision) = match (project.engine, time.map(|time| &time.name)) {
            (Engine::Bevy(BEVY_WITH_SECS..), Some(time)) => {
                (format!("{time}.delta_secs()"), Uses::FLOAT)
            }
            (Engine::Bevy(_), Some(time)) => (format!("{time}.delta_seconds()"), Uses::FLOAT),
            (_, Some(time)) => (format!("{time}.ElapsedGameTime.TotalSeconds"), Uses::DOUBLE),
            (Engine::Unity, _) if file.mentions("using UnityEngine;") => {
                let is_unscaled = is_frame && function.count_uses("unscaledDeltaTime") > 0;
                let name = if is_unscaled { "unscaledDeltaTime" } else { "deltaTime" };
                (format!("Time.{name}"), Uses::FLOAT)
            }
            (Engine::Godot, _) if project.is_of_node(function) => {
                let is_godot_2 = !project.named("_fixed_process").is_empty();
                let call = match (project.language, is_frame) {
                    (Language::GdScript, true) => "get_process_delta_time()",
                    (Language::GdScript, false) if is_godot_2 => "get_fixed_process_delta_time()",
                    (Language::GdScript, false) => "get_physics_process_delta_time()",
                    (_, true) => "GetProcessDeltaTime()",
                    (_, false) => "GetPhysicsProcessDeltaTime()",
                };
                (call.into(), Uses::DOUBLE)
            }
            _ if !is_frame => return None,
            (Engine::Love, _) => ("love.timer.getDelta()".into(), Uses::DOUBLE),
            (Engine::P5, _) if !file.declares("deltaTime") => {
                return Some(Self::steady("deltaTime".into(), 0.001));
            }
            _ if file.mentions("macroquad::prelude::*") => ("get_frame_time()".into(), Uses::FLOAT),
            _ if file.mentions("raylib.h") => ("GetFrameTime()".into(), Uses::FLOAT),
            _ => return None,
        };
        Some(Self::steady(dialect.converted(&code, precision), 1.0))
    }
}

/// This part of a statement is `dt` itself.
pub fn is_delta(flow: &Flow, site: &Site, part: &Expr) -> bool {
    let (values, Some(value)) = (&flow.values, flow.value_at(site, part)) else { return false };
    let is_named = values[value].meaning == Meaning::DELTA && part.last_name().is_some();
    (is_named || matches!(values.bare(value), Node::Delta(_)))
        && values[value].order == Some(1)
        && part.as_call().is_none_or(|call| call.arguments.is_empty())
}

/// The calls that lead to a statement start from the engine, and keep no clock of their own.
fn uses_engines_delta(flow: &Flow, site: &Site) -> bool {
    let (project, first) = (flow.project, flow.path_to(site).last().unwrap_or(site));
    let [callback, function] = [first, site].map(|site| project.function(site.function));
    // A node outside the tree has no delta. One that Godot has just called is in it.
    let is_called_back = first.function.file == site.function.file
        && callback.owner == function.owner
        || project.derives(callback, &function.owner);
    let is_given = function.parameters.iter().any(|time| keeps_time(time, site.clock));
    (is_given || !flow.is_guessed(site))
        && (is_called_back || project.engine != Engine::Godot)
        && flow.path_to(site).all(|site| !flow.own_clocks.contains(&site.function.file))
}

/// A line with no `dt` goes on through a pause or slow motion. That may be what it is for, unless
/// its function uses `dt` elsewhere and has no part in changing the scale.
fn may_outrun_time_scale(flow: &Flow, site: &Site) -> bool {
    let scale = match (flow.project.engine, flow.project.language) {
        (Engine::Unity, _) if site.clock == Clock::Frame => "timeScale",
        (Engine::Godot, Language::GdScript) => "time_scale",
        (Engine::Godot, _) => "TimeScale",
        _ => return false,
    };
    let uses = |name| flow.project.function(site.function).count_uses(name) > 0;
    let follows = uses(site.delta.map_or("deltaTime", |variable| variable.name));
    let facts = flow.project.facts(site.function.file, scale);
    (facts.is_assigned() && facts.constant() != Some(1.0))
        && (!follows || flow.file(site).mentions(scale))
        && (!uses("unscaledDeltaTime") || follows || site.delta.is_some())
}

/// It is the engine's own record of the time, on this clock.
fn keeps_time(parameter: &Variable, clock: Clock) -> bool {
    let plain = parameter.type_name.replace("ResMut<", "Res<").replace(' ', "");
    match plain.as_str() {
        _ if matches!(parameter.name.as_str(), "" | "_") => false,
        "GameTime" | "Res<Time>" => true,
        "Res<Time<Virtual>>" | "Res<Time<Real>>" => clock == Clock::Frame,
        "Res<Time<Fixed>>" => clock == Clock::Fixed,
        _ => false,
    }
}

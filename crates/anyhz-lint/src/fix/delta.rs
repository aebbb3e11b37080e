//! Finds the length of the frame for a fix: in the line, in a variable or from the engine.

use super::Withheld;
use super::dialect::Dialect;
use crate::Clock;
use crate::flow::{Flow, Node, Origin, Site};
use crate::form::{Expr, ExprKind, Variable};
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
        if has(Origin::TICK) {
            return Err(Withheld::ConstantTick);
        }
        let in_variable = || {
            let variable = site.delta?;
            let precision = match variable.type_name {
                "var" => Uses::empty(),
                written if Uses::of_type(written) == Uses::DOUBLE => Uses::DOUBLE,
                _ => Uses::FLOAT,
            };
            Some(Self::steady(dialect.converted(variable.name, precision), variable.unit))
        };
        let parameters = &flow.project.function(site.function).parameters;
        let has_one = has(Origin::DELTA)
            || parameters.iter().any(|parameter| Meaning::of(&parameter.name) == Meaning::DELTA);
        let is_page =
            flow.project.engine == Engine::Browser && site.clock == Clock::Frame && !has_one;
        Self::in_line(flow, site, dialect)
            .or_else(in_variable)
            .or_else(|| Self::from_engine(flow, site, dialect))
            .ok_or(if is_page { Withheld::UntimedPage } else { Withheld::NoDelta })
    }

    fn steady(code: String, unit: f64) -> Self {
        Self { code, unit, restarts: false }
    }

    /// As the statement itself asks for it. It may be of another clock than the usual one, such as
    /// the one that runs during a pause.
    fn in_line(flow: &Flow, site: &Site, dialect: &Dialect) -> Option<Self> {
        let restarts = |part: &Expr| match &part.kind {
            ExprKind::Call(call) => {
                flow.project.language == Language::JavaScript
                    || call.name == "restart"
                    || reading_of_call(call, &fold(&call.name), flow.project.language).is_none()
                        && !flow.project.named(&call.name).is_empty()
            }
            _ => false,
        };
        site.statement.find(|part| {
            let value = flow.value_at(site, part)?;
            let Node::Delta(Some(unit)) = *flow.values.bare(value) else { return None };
            let name = part.last_name()?;
            let is_plain = flow.values[value].order == Some(1)
                && !matches!(&part.kind, ExprKind::Call(call) if !call.arguments.is_empty())
                && site.delta.is_none_or(|variable| name != variable.name);
            let written = &flow.file(site).text[part.span.range()];
            let code = dialect.delta_as_written(written);
            is_plain.then(|| Self { code, unit, restarts: part.contains(restarts) })
        })
    }

    /// The engine's own way to ask for it anywhere.
    fn from_engine(flow: &Flow, site: &Site, dialect: &Dialect) -> Option<Self> {
        let (project, file) = (flow.project, flow.file(site));
        let (function, is_frame) = (project.function(site.function), site.clock == Clock::Frame);
        let time = function.parameters.iter().find(|parameter| keeps_time(parameter, site.clock));
        let (code, precision) = match (project.engine, time.map(|time| &time.name)) {
            (Engine::Bevy(BEVY_WITH_SECS..), Some(time)) => {
                (format!("{time}.delta_secs()"), Uses::FLOAT)
            }
            (Engine::Bevy(_), Some(time)) => (format!("{time}.delta_seconds()"), Uses::FLOAT),
            (_, Some(time)) => (format!("{time}.ElapsedGameTime.TotalSeconds"), Uses::DOUBLE),
            (Engine::Unity, _) if file.mentions("using UnityEngine;") => {
                ("Time.deltaTime".into(), Uses::FLOAT)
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

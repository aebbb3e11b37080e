//! Version 1. The names, types and order of these fields and variants are frozen.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::frozen::frozen;
use super::restore;
use crate::clock::Clock;
use crate::decay::Decay;
use crate::error::Error;
use crate::mover::advance::{self, Eye, Jam, Timeline};
use crate::mover::contact::{self, Body, Build, Support};
use crate::mover::{controls, event};
use crate::{cooldown, tuning};

#[derive(Deserialize)]
pub struct V1 {
    time: u64,
    carry: f64,
    position: DVec3,
    velocity: DVec3,
    start: State,
    stop: Option<Stop>,
    actions: ArrayVec<[Action; 14]>,
}

#[derive(Deserialize)]
pub struct State {
    tuning: Tuning,
    time: u64,
    position: DVec3,
    velocity: DVec3,
    grounded: bool,
    ground: Option<Surface>,
    last_ground: Option<Surface>,
    walls: ArrayVec<[Surface; 4]>,
    crouching: bool,
    stuck: Option<Stuck>,
    controls: Controls,
    recent: Recent,
}

#[derive(Deserialize)]
struct Controls {
    walk: DVec2,
    jump: bool,
    crouch: bool,
    pressed_at: Option<u64>,
    walked_off_at: Option<u64>,
    dash: Cooldown,
    ground_rise: f64,
    can_cut: bool,
}

#[derive(Deserialize)]
struct Recent {
    wall: Option<(u64, DVec3)>,
    stuck: Option<(u64, Stuck)>,
    work: (u64, u32),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stuck {
    Wedged,
    Stalled,
    Crushed,
}

#[derive(Deserialize)]
pub struct Stop {
    span: u64,
    surface: Option<Surface>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    #[default]
    Jumped,
    Dashed,
    LeftGround,
}

frozen! {
    #[serde(deny_unknown_fields)]
    struct Tuning = tuning::Tuning {
        gravity: f64,
        terminal_velocity: f64,
        glide_terminal_velocity: f64,
        fall_brake: Decay,
        jump_height: f64,
        jump_cut: f64,
        jump_buffer: f64,
        coyote_time: f64,
        dash_speed: f64,
        dash_cooldown: f64,
        radius: f64,
        height: f64,
        crouch_height: f64,
        crouch_speed_scale: f64,
        step_height: f64,
        max_slope_degrees: f64,
        mode: Mode,
        ground: Handling,
        air: Handling,
        ..Default::default()
    }
}

frozen! {
    #[serde(deny_unknown_fields)]
    struct Handling = tuning::Handling {
        speed: f64,
        friction: Decay,
        pushback: Decay,
        idle: Option<Decay>,
        blend: Blend,
        heading: Heading,
        ..tuning::Tuning::default().ground
    }
}

frozen! {
    #[derive(Default)]
    struct Surface = contact::Surface {
        normal: DVec3,
        offset: f64,
        point: DVec3,
        velocity: DVec3,
        solid: u64,
        friction_scale: f64,
        ..Default::default()
    }
}

frozen!(struct Cooldown = cooldown::Cooldown { period: u64, since_use: Option<u64>, carry: f64, });
frozen!(enum Mode = tuning::Mode { Free, SideView, TopDown });
frozen!(enum Blend = tuning::Blend { Clamped, Linear });
frozen!(enum Heading = tuning::Heading { Horizontal, Full });

impl V1 {
    pub fn restore(self) -> Result<Timeline, Error> {
        let mut timeline = Timeline::new(self.start.into());
        timeline.clock = Clock { now: self.time, carry: self.carry };
        timeline.actions.extend(self.actions.iter().map(|action| match action {
            Action::Jumped => event::Action::Jumped,
            Action::Dashed => event::Action::Dashed,
            Action::LeftGround => event::Action::LeftGround,
        }));
        let resumed = restore::resume(
            timeline,
            (self.position, self.velocity),
            self.stop.map(Into::into),
            None,
        )?;
        Ok(Timeline { was_on_wall: resumed.is_on_wall(), ..resumed })
    }
}

impl Stuck {
    fn jam(self) -> Option<Jam> {
        match self {
            Self::Wedged => None,
            Self::Stalled => Some(Jam::Stalled),
            Self::Crushed => Some(Jam::Crushed),
        }
    }
}

impl From<State> for advance::State {
    fn from(stored: State) -> Self {
        let State { time, position, velocity, crouching, stuck, recent, .. } = stored;
        let Controls { walk, jump, crouch, pressed_at, walked_off_at, dash, ground_rise, can_cut } =
            stored.controls;
        let tuning = tuning::Tuning::from(stored.tuning);
        let support = match (stored.grounded, stored.ground.map(Into::into)) {
            _ if tuning.mode == tuning::Mode::TopDown => Support::TopDown,
            (true, Some(ground)) => Support::Standing(ground),
            (false, Some(ground)) => Support::Skimming(ground),
            (_, None) if stuck == Some(Stuck::Wedged) => Support::Wedged,
            (_, None) if stuck == Some(Stuck::Stalled) && !stored.walls.is_empty() => {
                Support::Wedged
            }
            (_, None) => Support::Airborne,
        };
        let body = Body {
            time,
            position,
            velocity,
            support,
            crease: stored.last_ground.filter(|_| stored.grounded).map(Into::into),
            walls: stored.walls.into_iter().map(Into::into).collect(),
            last_wall: recent.wall,
            carried: DVec3::Y * ground_rise,
            ..Body::new(Build::new(&tuning, crouching))
        };
        Self {
            tuning,
            body,
            eye: Eye::at_rest(&body, &tuning),
            controls: controls::Controls {
                walk,
                jump,
                crouch,
                crouching,
                pressed_at,
                walked_off_at,
                can_cut,
                dash: dash.into(),
                ..Default::default()
            },
            jam: stuck.and_then(Stuck::jam),
            recent: advance::Recent {
                stuck: recent.stuck.map(|(then, how)| (then, how.jam())),
                work: recent.work,
            },
            ..Self::new(tuning)
        }
    }
}

impl From<Stop> for contact::Stop {
    fn from(Stop { span, surface }: Stop) -> Self {
        Self { span, surface: surface.map(Into::into), droop: 0.0 }
    }
}

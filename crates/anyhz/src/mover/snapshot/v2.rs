//! Version 2: the state of version 1, with a game's own timers and buttons, mouse look, the eye,
//! zones, a tether and later settings.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::frozen::frozen;
use super::{restore, v1};
use crate::clock::Clock;
use crate::decay::Decay;
use crate::error::Error;
use crate::mover::advance::{Eye, Outlook, Timeline, Zones};
use crate::mover::contact::{Body, Build, Stop, Surface};
use crate::mover::law::{self, Spin};
use crate::mover::name::Name;
use crate::mover::{controls, event};
use crate::tuning::{self, Handling, Tuning};
use crate::world::Zone;

#[derive(Deserialize)]
pub struct V2 {
    time: u64,
    carry: f64,
    position: DVec3,
    velocity: DVec3,
    start: v1::State,
    stop: Option<v1::Stop>,
    actions: ArrayVec<[Action; 16]>,
    timers: ArrayVec<[(Name, u64); 16]>,
    buttons: ArrayVec<[Name; 16]>,
    was_on_wall: bool,
    settings: Later,
    look: Option<Look>,
    eye: f64,
    hop: Option<(u64, v1::Surface)>,
    carried: DVec3,
    turned: f64,
    /// The spin and arm of each of the [`surfaces`] in turn, and whether it is one-way.
    whirls: ArrayVec<[(DVec3, DVec3, bool); 8]>,
    is_dropping: bool,
    base: Option<(v1::Tuning, Later)>,
    has_news: bool,
    aim: DVec3,
    climb: f64,
    /// As it is tied, and as it was given.
    tether: Option<(Tether, Tether)>,
    zones: ZoneList,
    outlook: Ahead,
}

/// The number and the layers of each.
type ZoneList = ArrayVec<[(u64, u32); 8]>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ahead {
    Unknown,
    Clear,
    Crossing(u64, ZoneList),
}

#[derive(Deserialize)]
struct Look {
    stick: DVec2,
    facing: f64,
    yaw: f64,
    turn: Option<Turn>,
}

frozen!(struct Tether = law::Tether { anchor: DVec3, length: f64, steering: f64, ..law::Tether::new(DVec3::ZERO, 0.0) });
frozen!(struct Turn = controls::Turn { end: u64, span: u64, angle: f64, bend: f64, });

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    #[default]
    Jumped,
    Dashed,
    LeftGround,
    Pressed(Name),
    Released(Name),
    JumpRefused,
    Started(Name),
    Ended(Name),
}

impl From<Action> for event::Action {
    fn from(stored: Action) -> Self {
        match stored {
            Action::Jumped => Self::Jumped,
            Action::Dashed => Self::Dashed,
            Action::LeftGround => Self::LeftGround,
            Action::Pressed(name) => Self::Pressed(name),
            Action::Released(name) => Self::Released(name),
            Action::JumpRefused => Self::JumpRefused,
            Action::Started(name) => Self::Started(name),
            Action::Ended(name) => Self::Ended(name),
        }
    }
}

pub(super) fn live_zones(stored: impl IntoIterator<Item = (u64, u32)>) -> ArrayVec<[Zone; 64]> {
    stored.into_iter().map(|(id, layers)| Zone::new(id, layers)).collect()
}

/// Declares the settings that came after version 1, and how they go onto its own.
macro_rules! later {
    ($(struct $name:ident extends $live:ty { $($field:ident: $type:ty,)* })*) => {$(
        #[derive(Deserialize)]
        struct $name { $($field: $type),* }

        impl $name {
            fn onto(self, mut earlier: $live) -> $live {
                $(earlier.$field = self.$field.into();)*
                earlier
            }
        }
    )*};
}

later! {
    struct LaterTuning extends Tuning {
        look_period: f64,
        min_step_depth: f64,
        speed_along_slope: bool,
        eye_depth: f64,
        eye_glide: Decay,
        drop_ground_velocity: bool,
        shape: BodyShape,
        corner_nudge: f64,
        slide_on_ceiling: bool,
        fall_gravity: Option<f64>,
        hang_speed: f64,
        hang_gravity_scale: f64,
        force: [f64; 3],
        slope_gravity: f64,
        ramp_lift: bool,
        flying: bool,
    }

    struct LaterHandling extends Handling {
        law: Law,
        acceleration: f64,
        braking: f64,
        stop_speed: f64,
    }
}

frozen!(enum BodyShape = tuning::BodyShape { Capsule, Cylinder, Box });
frozen!(enum Law = tuning::Law { Decay, Approach, Strafe });

#[derive(Deserialize)]
struct Later {
    tuning: LaterTuning,
    ground: LaterHandling,
    air: LaterHandling,
}

impl Later {
    fn onto(self, earlier: Tuning) -> Tuning {
        let (ground, air) = (self.ground.onto(earlier.ground), self.air.onto(earlier.air));
        self.tuning.onto(Tuning { ground, air, ..earlier })
    }
}

fn surfaces<'a>(
    body: &'a mut Body,
    hop: &'a mut Option<(u64, Surface)>,
    stop: &'a mut Option<Stop>,
) -> impl Iterator<Item = &'a mut Surface> {
    let stop = stop.as_mut().and_then(|stop| stop.surface.as_mut());
    body.surfaces_mut().chain(hop.as_mut().map(|(_, ground)| ground)).chain(stop)
}

impl V2 {
    pub fn restore(self) -> Result<Timeline, Error> {
        let mut timeline = Timeline {
            clock: Clock { now: self.time, carry: self.carry },
            view: self.look.map(|Look { stick, facing, yaw, turn }| controls::View {
                stick,
                facing,
                yaw,
                turn: turn.map(Into::into),
            }),
            was_on_wall: self.was_on_wall,
            base: self.base.map(|(earlier, later)| later.onto(earlier.into())),
            has_news: self.has_news,
            aim: self.aim,
            timers: controls::Timers(self.timers),
            buttons: controls::Buttons(self.buttons),
            actions: self.actions.into_iter().map(Into::into).collect(),
            ..Timeline::new(self.start.into())
        };
        timeline.zones = Zones {
            inside: live_zones(self.zones),
            outlook: match self.outlook {
                Ahead::Unknown => Outlook::Unknown,
                Ahead::Clear => Outlook::Clear,
                Ahead::Crossing(time, zones) => Outlook::Crossing(time, live_zones(zones)),
            },
            ..Zones::default()
        };
        let state = &mut timeline.state;
        state.tuning = self.settings.onto(state.tuning);
        state.controls.climb = self.climb;
        (state.tether, state.given_tether) =
            self.tether.map(|(tied, given)| (tied.into(), given.into())).unzip();
        state.controls.is_dropping = self.is_dropping;
        state.body.build = Build::new(&state.tuning, state.controls.crouching);
        (state.body.carried, state.body.turned) = (self.carried, self.turned);
        let mut hop = self.hop.map(|(since, ground)| (since, ground.into()));
        let mut stop = self.stop.map(Into::into);
        for (surface, (rate, arm, is_one_way)) in
            surfaces(&mut state.body, &mut hop, &mut stop).zip(self.whirls)
        {
            (surface.spin, surface.is_one_way) = (Spin { rate, arm }, is_one_way);
        }
        state.body.lost_ground = hop;
        state.eye = Eye(self.eye);
        restore::resume(timeline, (self.position, self.velocity), stop, None)
    }
}

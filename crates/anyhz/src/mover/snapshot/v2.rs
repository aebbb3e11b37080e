//! Version 2: the state of version 1, with a game's own timers and buttons, mouse look, the eye,
//! zones, a tether and later settings.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::frozen::frozen;
use super::{restore, settings, v1};
use crate::clock::Clock;
use crate::error::Error;
use crate::mover::advance::{Eye, Outlook, Timeline, Zones};
use crate::mover::contact::{Body, Build, Stop, Surface};
use crate::mover::law::{self, Whirl};
use crate::mover::name::Name;
use crate::mover::{controls, event};
use crate::world::Zone;

#[derive(Serialize, Deserialize)]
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
    settings: settings::Later,
    look: Option<Look>,
    eye: f64,
    hop: Option<(u64, v1::Surface)>,
    carried: DVec3,
    turned: f64,
    /// The spin and arm of each of the [`surfaces`] in turn, and whether it is one-way.
    whirls: ArrayVec<[(DVec3, DVec3, bool); 8]>,
    is_dropping: bool,
    base: Option<settings::Whole>,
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

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ahead {
    Unknown,
    Clear,
    Crossing(u64, ZoneList),
}

#[derive(Serialize, Deserialize)]
struct Look {
    stick: DVec2,
    facing: f64,
    yaw: f64,
    turn: Option<Turn>,
}

frozen!(struct Tether = law::Tether { anchor: DVec3, length: f64, steering: f64, });
frozen!(struct Turn = controls::Turn { end: u64, span: u64, angle: f64, bend: f64, });

frozen! {
    #[derive(Default)]
    enum Action = event::Action {
        #[default]
        Jumped,
        Dashed,
        LeftGround,
        Pressed(name: Name),
        Released(name: Name),
        JumpRefused,
        Started(name: Name),
        Ended(name: Name)
    }
}

fn live_zones(stored: ZoneList) -> ArrayVec<[Zone; 8]> {
    stored.into_iter().map(|(id, layers)| Zone::new(id, layers)).collect()
}

fn stored_zones(live: ArrayVec<[Zone; 8]>) -> ZoneList {
    live.into_iter().map(|zone| (zone.id, zone.layers)).collect()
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
            look: self.look.map(|Look { stick, facing, yaw, turn }| controls::Look {
                stick,
                facing,
                yaw,
                turn: turn.map(Into::into),
            }),
            was_on_wall: self.was_on_wall,
            base: self.base.map(Into::into),
            has_news: self.has_news,
            aim: self.aim,
            cues: controls::Cues { timers: self.timers, held: self.buttons },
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
        for (surface, (spin, arm, is_one_way)) in
            surfaces(&mut state.body, &mut hop, &mut stop).zip(self.whirls)
        {
            (surface.whirl, surface.is_one_way) = (Whirl { spin, arm }, is_one_way);
        }
        state.body.hop = hop;
        state.eye = Eye(self.eye);
        restore::resume(timeline, (self.position, self.velocity), stop)
    }
}

impl From<&Timeline> for V2 {
    fn from(timeline: &Timeline) -> Self {
        let (position, velocity) = timeline.motion();
        let (mut body, mut stop) = (timeline.state.body, timeline.plan.map(|plan| plan.stop));
        let mut hop = body.hop;
        let whirls = surfaces(&mut body, &mut hop, &mut stop)
            .map(|held| (held.whirl.spin, held.whirl.arm, held.is_one_way));
        Self {
            whirls: whirls.collect(),
            is_dropping: timeline.state.controls.is_dropping,
            carried: body.carried,
            turned: body.turned,
            time: timeline.clock.now,
            carry: timeline.clock.carry,
            position,
            velocity,
            start: (&timeline.state).into(),
            stop: timeline.plan.map(|plan| plan.stop.into()),
            actions: timeline.actions.into_iter().map(Into::into).collect(),
            timers: timeline.cues.timers,
            buttons: timeline.cues.held,
            was_on_wall: timeline.was_on_wall,
            settings: settings::Later::of(&timeline.state.tuning),
            base: timeline.base.map(Into::into),
            has_news: timeline.has_news,
            aim: timeline.aim,
            climb: timeline.state.controls.climb,
            tether: timeline
                .state
                .tether
                .map(Into::into)
                .zip(timeline.state.given_tether.map(Into::into)),
            zones: stored_zones(timeline.zones.inside),
            outlook: match timeline.zones.outlook {
                Outlook::Unknown => Ahead::Unknown,
                Outlook::Clear => Ahead::Clear,
                Outlook::Crossing(time, zones) => Ahead::Crossing(time, stored_zones(zones)),
            },
            eye: timeline.state.eye.0,
            hop: timeline.state.body.hop.map(|(since, ground)| (since, ground.into())),
            look: timeline.look.map(|controls::Look { stick, facing, yaw, turn }| Look {
                stick,
                facing,
                yaw,
                turn: turn.map(Into::into),
            }),
        }
    }
}

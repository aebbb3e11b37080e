//! Version 2: the state of version 1, with a game's own timers and buttons, mouse look, the eye
//! and later settings.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::frozen::frozen;
use super::{restore, v1};
use crate::clock::Clock;
use crate::decay::Decay;
use crate::error::Error;
use crate::mover::advance::{Eye, Timeline};
use crate::mover::contact::{Body, Build, Stop, Surface};
use crate::mover::law::Whirl;
use crate::mover::name::Name;
use crate::mover::{controls, event};
use crate::tuning::{self, Tuning};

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
    look_period: f64,
    look: Option<Look>,
    min_step_depth: f64,
    speed_along_slope: bool,
    eye_depth: f64,
    eye_glide: Decay,
    eye: f64,
    hop: Option<(u64, v1::Surface)>,
    drop_ground_velocity: bool,
    carried: DVec3,
    turned: f64,
    /// The spin and arm of each of the [`surfaces`] in turn, and whether it is one-way.
    whirls: ArrayVec<[(DVec3, DVec3, bool); 8]>,
    shape: BodyShape,
    corner_nudge: f64,
    slide_on_ceiling: bool,
    is_dropping: bool,
}

#[derive(Serialize, Deserialize)]
struct Look {
    stick: DVec2,
    facing: f64,
    yaw: f64,
    turn: Option<Turn>,
}

frozen!(enum BodyShape = tuning::BodyShape { Capsule, Cylinder, Box });
frozen!(struct Turn = controls::Turn { end: u64, span: u64, angle: f64, bend: f64, });

frozen! {
    #[derive(Default)]
    enum Action = event::Action {
        #[default]
        Jumped,
        Dashed,
        LeftGround,
        Pressed(name: Name),
        Released(name: Name)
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
            look: self.look.map(|Look { stick, facing, yaw, turn }| controls::Look {
                stick,
                facing,
                yaw,
                turn: turn.map(Into::into),
            }),
            was_on_wall: self.was_on_wall,
            cues: controls::Cues { timers: self.timers, held: self.buttons },
            actions: self.actions.into_iter().map(Into::into).collect(),
            ..Timeline::new(self.start.into())
        };
        let Self { look_period, min_step_depth, speed_along_slope, eye_depth, eye_glide, .. } =
            self;
        let state = &mut timeline.state;
        state.tuning = Tuning {
            look_period,
            min_step_depth,
            speed_along_slope,
            eye_depth,
            eye_glide,
            drop_ground_velocity: self.drop_ground_velocity,
            shape: self.shape.into(),
            corner_nudge: self.corner_nudge,
            slide_on_ceiling: self.slide_on_ceiling,
            ..state.tuning
        };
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
        let Tuning { look_period, min_step_depth, speed_along_slope, eye_depth, eye_glide, .. } =
            timeline.state.tuning;
        let (mut body, mut stop) = (timeline.state.body, timeline.plan.map(|plan| plan.stop));
        let mut hop = body.hop;
        let whirls = surfaces(&mut body, &mut hop, &mut stop)
            .map(|held| (held.whirl.spin, held.whirl.arm, held.is_one_way));
        Self {
            whirls: whirls.collect(),
            drop_ground_velocity: timeline.state.tuning.drop_ground_velocity,
            shape: timeline.state.tuning.shape.into(),
            corner_nudge: timeline.state.tuning.corner_nudge,
            slide_on_ceiling: timeline.state.tuning.slide_on_ceiling,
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
            look_period,
            min_step_depth,
            speed_along_slope,
            eye_depth,
            eye_glide,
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

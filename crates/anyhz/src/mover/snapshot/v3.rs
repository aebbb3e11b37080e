//! Version 3. The names, types and order of these fields and variants are frozen.

use glam::{DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::frozen::frozen;
use super::restore;
use super::v1::{Blend, Cooldown, Heading, Mode};
use super::v2::{BodyShape, Law, Turn, live_zones};
use crate::clock::Clock;
use crate::decay::Decay;
use crate::error::Error;
use crate::mover::advance::{self, Eye, Outlook, Plan, Recent, State, Timeline, Up, Zones};
use crate::mover::contact::{self, Body, Build, Field, Path};
use crate::mover::controls::{self, Buttons, Controls, Timers};
use crate::mover::name::Name;
use crate::mover::{event, law, motion};
use crate::tuning;
use crate::world::Zone;

#[derive(Serialize, Deserialize)]
pub struct V3 {
    // Now.
    time: u64,
    carry: f64,
    position: DVec3,
    velocity: DVec3,

    // The body, at the start of its segment.
    /// Its frame, which the rest is in.
    tilt: Option<DQuat>,
    /// The scale, the zenith and the bend of a gravity that is not the usual.
    field: Option<(f64, DVec3, f64)>,
    start_time: u64,
    start_position: DVec3,
    start_velocity: DVec3,
    support: Support,
    crease: Option<Surface>,
    base: Option<Surface>,
    walls: ArrayVec<[Surface; 6]>,
    last_wall: Option<(u64, DVec3)>,
    nudged_at: Option<u64>,
    lost_ground: Option<(u64, Surface)>,
    carried: DVec3,
    turned: f64,
    eye: f64,
    crawlway: Option<(DVec3, Option<Surface>)>,
    jam: Option<Jam>,
    stuck: Option<(u64, Option<Jam>)>,
    work: (u64, u32),
    is_watching: bool,

    // Its segment.
    stride: Option<Stride>,
    /// The span, the droop and what is met.
    stop: Option<(u64, f64, Option<Surface>)>,

    // Its controls.
    tuning: Tuning,
    own_tuning: Option<Tuning>,
    walk: DVec2,
    climb: f64,
    aim: DVec3,
    /// The stick, the yaw that is faced, and the latest with the turn to it.
    view: Option<(DVec2, f64, f64, Option<Turn>)>,
    jump: bool,
    pressed_at: Option<u64>,
    walked_off_at: Option<u64>,
    can_cut: bool,
    crouch: bool,
    crouching: bool,
    is_dropping: bool,
    dash: Cooldown,
    tether: Option<Tether>,
    given_tether: Option<Tether>,
    hook: Hook,
    carrier: Option<DVec3>,
    carried_at: u64,
    given_up: Option<DVec3>,
    held_up: Option<(i32, DVec3)>,
    lag: Option<Lag>,
    facing: Facing,
    face_target: Option<DVec3>,
    destination: Option<Destination>,
    reached: Option<DVec3>,
    lead: Option<Lead>,
    keys: ArrayVec<[Key; 64]>,
    marks: ArrayVec<[(Name, f64); 8]>,
    playing: Option<(Play, Playback)>,
    timers: ArrayVec<[(Name, u64); 16]>,
    buttons: ArrayVec<[Name; 16]>,

    // What has been reported, and what is yet to be.
    was_on_wall: bool,
    has_news: bool,
    actions: ArrayVec<[Action; 16]>,
    zones: ZoneList,
    zones_ahead: Ahead,
    room_for_zones: Room,
}

/// The number and the layers of each.
type ZoneList = ArrayVec<[(u64, u32); 64]>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box it with")]
enum Ahead {
    Unknown,
    Clear,
    Crossing(u64, ZoneList),
}

frozen! {
    #[serde(deny_unknown_fields)]
    struct Tuning = tuning::Tuning {
        gravity: f64,
        fall_gravity: Option<f64>,
        terminal_velocity: f64,
        glide_terminal_velocity: f64,
        fall_brake: Decay,
        jump_height: f64,
        jump_cut: f64,
        jump_buffer: f64,
        coyote_time: f64,
        hang_speed: f64,
        hang_gravity_scale: f64,
        dash_speed: f64,
        dash_cooldown: f64,
        shape: BodyShape,
        radius: f64,
        height: f64,
        crouch_height: f64,
        crouch_speed_scale: f64,
        step_height: f64,
        snap_distance: Option<f64>,
        min_step_depth: f64,
        max_slope_degrees: f64,
        speed_along_slope: bool,
        slope_gravity: f64,
        ramp_lift: bool,
        corner_nudge: f64,
        slide_on_ceiling: bool,
        drop_ground_velocity: bool,
        mode: Mode,
        flying: bool,
        force: [f64; 3],
        ground: Handling,
        air: Handling,
        look_period: f64,
        eye_depth: f64,
        eye_glide: Decay,
        up_from_ground: bool,
        drop_off_speed: f64,
        up_glide: Decay,
        face: Face,
        turn_glide: Decay,
        turn_speed_degrees: f64,
        stays_low: bool,
    }
}

frozen! {
    #[serde(deny_unknown_fields)]
    struct Handling = tuning::Handling {
        law: Law,
        speed: f64,
        friction: Decay,
        pushback: Decay,
        idle: Option<Decay>,
        blend: Blend,
        heading: Heading,
        acceleration: f64,
        braking: f64,
        stop_speed: f64,
    }
}

frozen! {
    #[derive(Default)]
    struct Surface = contact::Surface {
        normal: DVec3,
        offset: f64,
        point: DVec3,
        velocity: DVec3,
        spin: Spin,
        solid: u64,
        friction_scale: f64,
        is_one_way: bool,
    }
}

frozen! {
    #[derive(Default)]
    struct Spin = law::Spin { rate: DVec3, arm: DVec3, }
}

frozen!(struct Stride = contact::Stride { span: u64, moved: DVec3, velocities: [DVec3; 2], });
frozen!(enum Face = tuning::Face { Held, Walk, Velocity, Aim });
frozen!(enum Hook = advance::Hook { Air, Unsought, Solid(solid: u64) });
frozen!(enum Room = advance::Room { Enough, Lacking, Told });
frozen!(struct Lag = advance::Lag { since: u64, turn: DVec3, shift: DVec3, });
frozen!(struct Facing = controls::Facing { since: u64, yaw: f64, rate: f64, goal: f64, });
frozen!(struct Destination = advance::Destination {
    asked: DVec3, point: DVec3, since: u64, velocity: DVec3, spin: Spin,
});
frozen!(struct Lead = controls::Lead { velocity: DVec3, goal: DVec3, strength: f64, rises: bool, });

frozen! {
    struct Tether = law::Tether {
        anchor: DVec3, length: f64, steering: f64, velocity: DVec3, spin: Spin,
    }
}

frozen! {
    #[derive(Default)]
    struct Key = motion::Key { time: f64, position: DVec3, yaw: f64, }
}

frozen! {
    struct Play = motion::Play {
        name: Name, speed: f64, loops: bool, keeps_velocity: bool, follows_facing: bool, steers: bool,
    }
}

frozen! {
    struct Playback = controls::Playback {
        since: u64, from: Key, marked: u8, offset: f64, target: Option<DVec3>,
    }
}

frozen!(enum Jam = advance::Jam { Stalled, Crushed });

frozen! {
    enum Support = contact::Support {
        Airborne,
        Wedged,
        Skimming(ground: Surface),
        Standing(ground: Surface),
        TopDown
    }
}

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
        Ended(name: Name),
        Landed,
        Arrived
    }
}

fn converted<A: Into<B>, B>(value: Option<A>) -> Option<B> {
    value.map(Into::into)
}

fn stored_zones(live: &[Zone]) -> ZoneList {
    live.iter().map(|zone| (zone.id, zone.layers)).collect()
}

impl V3 {
    pub fn restore(self) -> Result<Timeline, Error> {
        let tuning = self.tuning.into();
        let field =
            self.field.map_or(Field::USUAL, |(scale, zenith, bend)| Field { scale, zenith, bend });
        let body = Body {
            build: Build::under(&tuning, self.crouching, field.scale),
            basis: contact::basis::Basis(self.tilt),
            field,
            time: self.start_time,
            position: self.start_position,
            velocity: self.start_velocity,
            support: self.support.into(),
            crease: converted(self.crease),
            base: converted(self.base),
            walls: self.walls.into_iter().map(Into::into).collect(),
            last_wall: self.last_wall,
            nudged_at: self.nudged_at,
            carried: self.carried,
            turned: self.turned,
            lost_ground: self.lost_ground.map(|(since, ground)| (since, ground.into())),
        };
        let controls = Controls {
            walk: self.walk,
            climb: self.climb,
            jump: self.jump,
            crouch: self.crouch,
            crouching: self.crouching,
            pressed_at: self.pressed_at,
            walked_off_at: self.walked_off_at,
            can_cut: self.can_cut,
            dash: self.dash.into(),
            is_dropping: self.is_dropping,
            carrier: self.carrier,
            carried_at: self.carried_at,
            lead: converted(self.lead),
        };
        let stuck = self.stuck.map(|(then, worst)| (then, converted(worst)));
        let state = State {
            tuning,
            body,
            controls,
            tether: converted(self.tether),
            given_tether: converted(self.given_tether),
            hook: self.hook.into(),
            is_watching: self.is_watching,
            jam: converted(self.jam),
            recent: Recent { stuck, work: self.work },
            eye: Eye(self.eye),
            crawlway: self.crawlway.map(|(position, ground)| (position, converted(ground))),
        };
        let outlook = match self.zones_ahead {
            Ahead::Unknown => Outlook::Unknown,
            Ahead::Clear => Outlook::Clear,
            Ahead::Crossing(time, zones) => Outlook::Crossing(time, live_zones(zones)),
        };
        let view = |(stick, facing, yaw, turn)| controls::View {
            stick,
            facing,
            yaw,
            turn: converted(turn),
        };
        let timeline = Timeline {
            clock: Clock { now: self.time, carry: self.carry },
            state,
            plan: None,
            view: self.view.map(view),
            was_on_wall: self.was_on_wall,
            timers: Timers(self.timers),
            buttons: Buttons(self.buttons),
            zones: Zones {
                inside: live_zones(self.zones),
                outlook,
                room: self.room_for_zones.into(),
            },
            base: converted(self.own_tuning),
            aim: self.aim,
            has_news: self.has_news,
            actions: self.actions.into_iter().map(Into::into).collect(),
            up: Up { given: self.given_up, held: self.held_up, lag: converted(self.lag) },
            facing: self.facing.into(),
            face_target: self.face_target,
            destination: converted(self.destination),
            reached: self.reached,
            motion: motion::Motion {
                play: self.playing.map(|(play, _)| play.into()).unwrap_or_default(),
                keys: self.keys.into_iter().map(Into::into).collect(),
                marks: self.marks,
            },
            playback: self.playing.map(|(_, playback)| playback.into()),
        };
        let stop = |(span, droop, met)| contact::Stop { span, droop, surface: converted(met) };
        let motion = (self.position, self.velocity);
        restore::resume(timeline, motion, self.stop.map(stop), converted(self.stride))
    }
}

impl From<&Timeline> for V3 {
    fn from(timeline: &Timeline) -> Self {
        let Timeline { state, plan, zones, .. } = timeline;
        let (State { body, controls, recent, .. }, (position, velocity)) =
            (state, timeline.motion());
        Self {
            time: timeline.clock.now,
            carry: timeline.clock.carry,
            position,
            velocity,
            tilt: body.basis.0,
            field: Some(body.field)
                .filter(|it| *it != Field::USUAL)
                .map(|it| (it.scale, it.zenith, it.bend)),
            start_time: body.time,
            start_position: body.position,
            start_velocity: body.velocity,
            support: body.support.into(),
            crease: converted(body.crease),
            base: converted(body.base),
            walls: body.walls.into_iter().map(Into::into).collect(),
            last_wall: body.last_wall,
            nudged_at: body.nudged_at,
            lost_ground: body.lost_ground.map(|(since, ground)| (since, ground.into())),
            carried: body.carried,
            turned: body.turned,
            eye: state.eye.0,
            crawlway: state.crawlway.map(|(position, ground)| (position, converted(ground))),
            jam: converted(state.jam),
            stuck: recent.stuck.map(|(then, worst)| (then, converted(worst))),
            work: recent.work,
            is_watching: state.is_watching,
            stride: match plan {
                Some(Plan { path: Path::Stride(stride), .. }) => Some((*stride).into()),
                _ => None,
            },
            stop: plan.map(|Plan { stop, .. }| (stop.span, stop.droop, converted(stop.surface))),
            tuning: state.tuning.into(),
            own_tuning: converted(timeline.base),
            walk: controls.walk,
            climb: controls.climb,
            aim: timeline.aim,
            view: timeline.view.map(|it| (it.stick, it.facing, it.yaw, converted(it.turn))),
            jump: controls.jump,
            pressed_at: controls.pressed_at,
            walked_off_at: controls.walked_off_at,
            can_cut: controls.can_cut,
            crouch: controls.crouch,
            crouching: controls.crouching,
            is_dropping: controls.is_dropping,
            dash: controls.dash.into(),
            tether: converted(state.tether),
            given_tether: converted(state.given_tether),
            hook: state.hook.into(),
            carrier: controls.carrier,
            carried_at: controls.carried_at,
            given_up: timeline.up.given,
            held_up: timeline.up.held,
            lag: converted(timeline.up.lag),
            facing: timeline.facing.into(),
            face_target: timeline.face_target,
            destination: converted(timeline.destination),
            reached: timeline.reached,
            lead: converted(controls.lead),
            keys: timeline.motion.keys.iter().map(|&key| key.into()).collect(),
            marks: timeline.motion.marks,
            playing: timeline.playback.map(|it| (timeline.motion.play.into(), it.into())),
            timers: timeline.timers.0,
            buttons: timeline.buttons.0,
            was_on_wall: timeline.was_on_wall,
            has_news: timeline.has_news,
            actions: timeline.actions.into_iter().map(Into::into).collect(),
            room_for_zones: zones.room.into(),
            zones: stored_zones(&zones.inside),
            zones_ahead: match &zones.outlook {
                Outlook::Unknown => Ahead::Unknown,
                Outlook::Clear => Ahead::Clear,
                Outlook::Crossing(time, zones) => Ahead::Crossing(*time, stored_zones(zones)),
            },
        }
    }
}

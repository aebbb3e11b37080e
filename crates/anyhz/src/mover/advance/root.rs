//! Plays a motion: each leg is a steady velocity that takes the place of the laws.

use glam::DVec3;

use super::timeline::Timeline;
use crate::clock::Nanos;
use crate::limits::{BRIEF, MAX_SETTING};
use crate::math;
use crate::mover::contact::turn;
use crate::mover::controls::{Facing, Lead, Playback};
use crate::mover::event::{Action, EventKind};
use crate::mover::motion::{Key, Motion, Play};
use crate::tuning::Mode;

impl Timeline {
    /// Plays the keys that have been given.
    pub fn play(&mut self, play: Play) {
        if self.playback.is_some() || self.motion.keys.is_empty() {
            return;
        }
        self.end_segment();
        let (now, facing) = (self.clock.now, self.facing.at(self.clock.now, &self.state.tuning));
        self.motion.play = Play { steers: play.steers && play.follows_facing, ..play };
        if !self.motion.play.steers {
            // Halfway through a turn in a side view, it faces out of the plane of motion.
            let is_side_view = self.state.tuning.mode == Mode::SideView;
            self.facing = Facing::still(now, if is_side_view { facing.goal } else { facing.yaw });
        }
        let offset = if play.follows_facing { 0.0 } else { -self.yaw() };
        self.playback = Some(Playback { since: now, offset, ..Playback::default() });
        self.actions.try_push(Action::Started(play.name));
        self.follow_motion();
    }

    /// Ends the motion where it has got to, and forgets its keys.
    pub fn stop_motion(&mut self) {
        if let Some(playback) = self.playback {
            self.turn_by(playback.at(self.clock.now, &self.motion).yaw);
            let (play, state) = (self.motion.play, self.end_segment());
            if let Some(lead) = state.controls.lead.take().filter(|_| !play.keeps_velocity) {
                Lead { velocity: DVec3::ZERO, ..lead }.start(&mut state.body);
            }
            self.actions.try_push(Action::Ended(play.name));
        }
        (self.playback, self.motion) = (None, Motion::default());
    }

    pub fn set_motion_speed(&mut self, speed: f64) {
        if speed != self.motion.play.speed && self.cut_leg().is_some() {
            self.motion.play.speed = speed;
            self.follow_motion();
        }
    }

    /// Bends the rest of the motion to end at `target`, in the world.
    pub fn warp(&mut self, target: DVec3) {
        let is_new = self.playback.is_some_and(|it| it.target != Some(target));
        let Some(playback) = (is_new && !self.motion.play.loops).then(|| self.cut_leg()).flatten()
        else {
            return;
        };
        let body = &self.state.body;
        let way = turn::unrolled(body, body.basis.back(target) - body.position);
        let rise = if self.motion_rises() { way.y } else { 0.0 };
        let way = (way / turn::widening(body, playback.from.position.y)).with_y(rise);
        let unturn = DVec3::NEG_Y * self.heading(&playback, self.clock.now);
        playback.warp(&mut self.motion, math::turned(way, unturn).clamp_length_max(MAX_SETTING));
        let offset = playback.offset + self.steered_yaw(&playback, self.clock.now);
        self.playback = Some(Playback { target: Some(target), offset, ..playback });
        self.follow_motion();
    }

    /// When the next mark or key comes.
    pub fn next_in_motion(&self) -> Option<Nanos> {
        let playback = self.playback.as_ref()?;
        let mark = playback.next_mark(&self.motion).map(|(_, time)| time);
        mark.or(playback.end(&self.motion).map(|(_, time)| time))
    }

    /// Reports a mark that is due, or else passes a key that is.
    pub fn pass_in_motion(&mut self) -> Option<EventKind> {
        let (now, playback) = (self.clock.now, self.playback.as_mut()?);
        if let Some((name, time)) = playback.next_mark(&self.motion) {
            playback.marked += u8::from(time <= now);
            return (time <= now).then_some(EventKind::Marked(name));
        }
        let end = playback.end(&self.motion).unwrap_or((playback.from, now));
        let (key, _) = Some(end).filter(|&(_, time)| time <= now)?;
        (playback.from, playback.since) = (key, now);
        if key.time >= self.motion.duration() {
            if !self.motion.play.loops {
                self.stop_motion();
                return None;
            }
            (playback.from, playback.marked) = (Key::default(), 0);
            self.turn_by(key.yaw);
        }
        self.end_segment();
        self.follow_motion();
        self.pass_in_motion()
    }

    /// Gives the body the velocity of its leg. The segment has ended.
    pub fn follow_motion(&mut self) {
        let Some(playback) = &self.playback else { return };
        // A heading that is turning holds for a brief segment, and is taken at the middle of that.
        let (now, body) = (self.clock.now, &self.state.body);
        let heading = self.heading(playback, now + BRIEF / 2);
        self.state.is_watching |= heading != self.heading(playback, now);
        let turned = math::turned(playback.velocity(&self.motion), DVec3::Y * heading);
        let widening = turn::widening(body, playback.at(now, &self.motion).position.y);
        let velocity = body.build.mode.confine((turned * widening).with_y(turned.y));
        let lead =
            Lead { velocity, goal: velocity, strength: MAX_SETTING, rises: self.motion_rises() };
        self.state.lead_by(Some(lead));
    }

    /// The yaw of the keys' frame at a time in this segment.
    fn heading(&self, playback: &Playback, time: Nanos) -> f64 {
        let body = &self.state.body;
        self.steered_yaw(playback, time) + body.turned_after(time - body.time) + playback.offset
    }

    /// The facing's part in that. Keys that have been warped hold their way, so as to end on the target.
    fn steered_yaw(&self, playback: &Playback, time: Nanos) -> f64 {
        if playback.target.is_some() { 0.0 } else { self.facing.at(time, &self.state.tuning).yaw }
    }

    fn motion_rises(&self) -> bool {
        self.state.tuning.mode != Mode::TopDown
            && self.motion.keys.iter().any(|key| key.position.y != 0.0)
    }

    fn cut_leg(&mut self) -> Option<Playback> {
        self.playback.as_mut()?.cut(self.clock.now, &self.motion);
        self.end_segment();
        self.playback
    }

    fn turn_by(&mut self, angle: f64) {
        self.facing.yaw += angle;
        self.facing.goal += angle;
    }
}

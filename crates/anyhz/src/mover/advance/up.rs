//! Which way is up: that of the ground, else that of the gravity there, else what was last given.

use glam::{DQuat, DVec3};

use super::state::State;
use super::timeline::Timeline;
use crate::clock::{self, Nanos};
use crate::limits::MAX_SETTING;
use crate::math::{self, Fade};
use crate::mover::contact::{Basis, Body, Field, Probe, basis, turn};
use crate::mover::tolerance::OTHER_FIELD;
use crate::tuning::Mode;
use crate::world::{Gravity, World};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Up {
    /// A unit vector in the world, or `None` for y.
    pub given: Option<DVec3>,
    /// The priority of the gravity that holds, and its up in the world.
    pub held: Option<(i32, DVec3)>,
    pub lag: Option<Lag>,
}

/// How far the drawn body was behind at the last turn. It has no part in the motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lag {
    pub since: Nanos,
    /// An axis in the world, times an angle.
    pub turn: DVec3,
    /// Of the body's middle, in the world.
    pub shift: DVec3,
}

impl Timeline {
    /// Turns the body to the up that holds now, if there is room. The segment has ended.
    pub fn follow_up(&mut self, world: &dyn World) {
        let (body, probe) = (&self.state.body, Probe::new(&self.state.body, world));
        let found = probe.gravity(body.position, body.basis);
        self.state.is_watching = false;
        let is_plain = (found, self.up.given, self.up.held) == (None, None, None);
        if is_plain && body.basis.0.is_none() && !body.build.follows_ground {
            return;
        }
        let (pivot, before) = (body.basis.out(turn::pivot(body)), self.drawn_middle());
        let is_other = !is_held(found, pivot, self.up.held);
        let gravity = if is_other { self.lingering(found, body, &probe) } else { found };
        let zenith = self.zenith(gravity, pivot);
        let held = gravity.map(|it| (it.priority, zenith));
        let own = |body: &Body, up: DVec3| match body.build.mode {
            Mode::SideView => up.with_z(0.0).normalize_or(DVec3::Y),
            _ => up,
        };
        let from_ground = self.state.up_from_ground(body.basis.back(zenith), world);
        let (goal, old) = (own(body, from_ground.unwrap_or(body.basis.back(zenith))), body.basis);
        let turn = if from_ground.is_some() { turn::with_ground } else { turn::toward };
        let mut turned = *body;
        let has_room = turn(&mut turned, world, goal);
        // Giving way from a wall may take the body back out of a new field, which must then wait.
        let is_undone = || {
            let found = probe.gravity(turned.position, turned.basis);
            !is_held(self.lingering(found, &turned, &probe), pivot, held)
        };
        if !is_held(gravity, pivot, self.up.held) && is_undone() {
            self.state.is_watching = true;
            return;
        }
        self.state.is_watching = !has_room || gravity != found;
        self.relocate(|state| state.take_turn(&turned));

        let body = &self.state.body;
        let most = MAX_SETTING / self.state.tuning.gravity;
        let field = Field {
            scale: gravity.map_or(1.0, |it| it.scale.min(most)),
            zenith: from_ground.map_or(DVec3::Y, |_| own(body, body.basis.back_true(zenith))),
            bend: bend(gravity, pivot, body),
        };
        self.has_news |= field.scale != body.field.scale;
        self.up.held = held;
        if body.basis != old && self.clock.now > 0 {
            self.lag_behind(before);
        }
        self.state.is_watching |= from_ground.is_some() && self.state.is_clinging(field.zenith);
        self.state.set_field(field);
    }

    /// Gives a body that is about to be put at `position` the up that holds there, with no turn.
    ///
    /// A place on a floor has no room for one that hangs from it. True if the body fits only upright,
    /// and so has been left to turn from there.
    pub fn orient_at(&mut self, position: DVec3, world: &dyn World) -> bool {
        let probe = Probe::new(&self.state.body, world);
        let gravity = probe.gravity(probe.basis.back(position), probe.basis);
        let up = probe.basis.back(self.zenith(gravity, position));
        let up = if probe.mode == Mode::SideView { up.with_z(0.0) } else { up };
        if let Some(up) = up.try_normalize().filter(|up| *up != DVec3::Y) {
            self.state.body.basis = probe.basis.turned(basis::turn_to(up));
        }
        self.state.body.field.bend = bend(gravity, position, &self.state.body);
        (self.up.held, self.up.lag) = (gravity.map(|it| (it.priority, self.up())), None);
        let fits = |basis: Basis| Probe { basis, ..probe }.overlap(basis.back(position)).is_none();
        let stand = |up| Basis::default().turned(basis::turn_to(up));
        let (basis, upright) =
            (&mut self.state.body.basis, self.up.given.map(stand).unwrap_or_default());
        let is_upright = *basis != upright && !fits(*basis) && fits(upright);
        if is_upright {
            (*basis, self.up.held) = (upright, None);
        }
        is_upright
    }

    /// Whether the body has come under another gravity in the course of its segment.
    pub fn has_other_gravity(&self, world: &dyn World) -> bool {
        let probe = Probe { time: self.clock.now, ..Probe::new(&self.state.body, world) };
        let position = self.motion().0;
        let pivot = probe.basis.out(probe.shape.centre(position));
        let found = probe.gravity(position, probe.basis);
        !is_held(found, pivot, self.up.held)
            || found.is_some_and(|it| it.scale != self.state.body.field.scale)
    }

    pub fn up(&self) -> DVec3 {
        self.state.body.basis.out(DVec3::Y)
    }

    /// The middle of the body and its rotation, each gliding after a turn.
    pub fn drawn_middle(&self) -> (DVec3, DQuat) {
        let body = &self.state.body;
        let middle = body.basis.out(body.shape().centre(self.motion().0));
        let Some(Lag { since, turn, shift }) = self.up.lag else {
            return (middle, body.basis.rotation());
        };
        let seconds = clock::seconds(self.clock.now.saturating_sub(since));
        let left = Fade::new(self.state.tuning.up_glide.rate, seconds).kept;
        (middle + shift * left, basis::turn_about(turn * left) * body.basis.rotation())
    }

    fn lag_behind(&mut self, (middle, rotation): (DVec3, DQuat)) {
        self.up.lag = None;
        let now = self.drawn_middle();
        let turn = basis::axis_of(rotation * now.1.conjugate());
        self.up.lag = Some(Lag { since: self.clock.now, turn, shift: middle - now.0 });
    }

    /// At the very centre of a field, the body keeps the up that it has.
    fn zenith(&self, gravity: Option<Gravity>, pivot: DVec3) -> DVec3 {
        let given = self.up.given.unwrap_or(DVec3::Y);
        gravity.map_or(given, |it| it.up_at(pivot).unwrap_or(self.up()))
    }

    /// The gravity on a `body` that touches what it has `found`. One that has left a zone by turning
    /// would turn back into it, so the zone holds until the body is clear of it both ways.
    fn lingering(&self, found: Option<Gravity>, body: &Body, probe: &Probe) -> Option<Gravity> {
        let middle = body.basis.out(body.shape().centre(body.position));
        let basis = body.basis.turned(basis::turn_to(body.basis.back(self.zenith(found, middle))));
        let turned = probe.gravity(basis.back(middle) - body.shape().centre(DVec3::ZERO), basis);
        Gravity::prevailing(middle, [turned, found].into_iter().flatten())
    }
}

fn bend(gravity: Option<Gravity>, point: DVec3, body: &Body) -> f64 {
    let most = 1.0 / body.shape().skin;
    gravity.map_or(0.0, |it| it.bend_at(point).clamp(-most, most))
}

/// Whether the `gravity` at a point is the field that is `held`, by its priority and its up.
fn is_held(gravity: Option<Gravity>, point: DVec3, held: Option<(i32, DVec3)>) -> bool {
    let (Some(gravity), Some((priority, zenith))) = (gravity, held) else {
        return gravity.is_some() == held.is_some();
    };
    gravity.priority == priority
        && gravity.up_at(point).is_none_or(|up| up.distance(zenith) <= OTHER_FIELD)
}

impl State {
    /// The up of a body that follows its ground, unless it is too slow for where it is.
    fn up_from_ground(&self, zenith: DVec3, world: &dyn World) -> Option<DVec3> {
        let body = &self.body;
        let is_slow = body.steered_velocity().length() < self.tuning.drop_off_speed;
        let follows = body.build.follows_ground && body.underfoot().is_some();
        (follows && !(is_slow && self.is_clinging(zenith)))
            .then(|| turn::up_of_ground(body, &Probe::new(body, world)).unwrap_or(DVec3::Y))
    }

    /// Whether only its speed keeps it on ground that is too steep under this `zenith`.
    fn is_clinging(&self, zenith: DVec3) -> bool {
        let steepest = math::cos(self.tuning.max_slope_degrees.to_radians());
        self.tuning.drop_off_speed > 0.0 && zenith.y < steepest
    }

    fn take_turn(&mut self, turned: &Body) {
        let (old, eye) = (self.body.basis, self.eye.0 - self.body.position.y);
        self.body = *turned;
        let new = self.body.basis;
        if new != old {
            (self.eye.0, self.crawlway) = (self.body.position.y + eye, None);
            self.tether = self.tether.map(|it| it.mapped(|point| turn::rebased(old, new, point)));
        }
    }
}

//! `move_and_slide`: the engine's own, with stairs, our signals and our inputs on top.

pub mod follower;
mod jump;
mod stairs;

use std::cell::Cell;
use std::time::Duration;

use anyhz::describe::Detail;
use anyhz::glam::DVec3;
use anyhz::{Contact, Error, Input, Mover, Tuning};

use self::jump::Jump;
use self::stairs::{Stairs, is_floor};
use super::host::Host;
use super::outline::Outline;
use super::settings::overrule;
use super::signal::{Signal, Told};
use crate::convert::Units;

/// A return to a solid within this time is the same collision, as it is under `advance`.
const SAME_COLLISION: Duration = Duration::from_millis(100);

/// Normals with this dot product or more, about 45°, are of one wall.
const SAME_WALL: f64 = 0.7;

/// What a body remembers from one `move_and_slide` to the next.
#[derive(Default)]
pub struct Stock {
    stairs: Stairs,
    pub jump: Jump,
    /// What the last move touched.
    pub contacts: Vec<Contact>,
    /// The normals of the walls and ceilings that it has touched lately, and when it last did.
    walls: Vec<(DVec3, Duration)>,
    floor: Option<Contact>,
    /// Whether a script asks what the floor is. A snap does not say, so it then takes a query.
    is_floor_read: Cell<bool>,
    /// Whether crouch has been released, with no room yet to stand.
    pub wants_to_stand: bool,
    was_rising: bool,
    /// How fast it was falling as the last move began, in m/s.
    pub impact_speed: f64,
    /// How far the eye is behind the steps that it has climbed, in metres.
    pub eye_lag: f64,
}

/// One move.
pub struct Move {
    pub has_collided: bool,
    /// The velocity that the script asked for.
    pub asked: DVec3,
    pub signals: Vec<Signal>,
}

impl Stock {
    pub fn floor(&self) -> Option<Contact> {
        self.is_floor_read.set(true);
        self.floor
    }

    /// Applies an input to the node's velocity, by way of a mover that is not on the engine's floor.
    pub fn apply(
        &mut self,
        host: &mut impl Host,
        mover: &mut Mover,
        told: &mut Told,
        input: Input,
    ) -> Result<(), Error> {
        match input {
            Input::Jump(held) if held != mover.is_jump_held() => {
                mover.set_jump(held);
                if held {
                    self.jump.press(mover);
                    told.has_jumped_anyway = self.jump_if_due(host, mover)?;
                } else {
                    self.jump.release(host, mover);
                }
            }
            Input::Crouch(held) => {
                self.wants_to_stand = !held && mover.is_crouch_held();
                mover.set_crouch(held || self.wants_to_stand);
            }
            Input::DropThrough if host.floor_normal().is_some() && host.is_space_free() => {
                host.sink_through();
            }
            Input::JumpWith(_) => {
                self.jump.note_jump(true);
                through(host, mover, |mover| mover.apply(input))?;
            }
            Input::Dash(_) | Input::Impulse(_) => through(host, mover, |mover| mover.apply(input))?,
            Input::Tether(_) => {}
            _ => mover.apply(input)?,
        }
        Ok(())
    }

    pub fn jump_if_due(&mut self, host: &mut impl Host, mover: &mut Mover) -> Result<bool, Error> {
        let Some(velocity) = self.jump.take(host, mover) else { return Ok(false) };
        host.set_velocity(velocity);
        mover.jump_with(velocity).map(|()| true)
    }

    /// `own` is the tuning as the user has it, and the mover has it fitted to the node.
    pub fn slide(
        &mut self,
        host: &mut impl Host,
        mover: &mut Mover,
        own: &Tuning,
        outline: Outline,
    ) -> Move {
        let (tuning, up, asked) = (*mover.tuning(), host.up(), host.velocity());
        let headroom = outline.height - outline.crouched(tuning.crouch_height).height;
        if self.wants_to_stand && host.test_move(host.origin(), up * headroom).is_none() {
            self.wants_to_stand = false;
            mover.set_crouch(false);
        }
        let (was_on_floor, was_on_wall) = (host.floor_normal().is_some(), host.is_on_wall());
        let scale = host.units().scale();
        let stride = host.under(
            |rules| overrule(rules, own, scale),
            |host| {
                let stride = self.stairs.move_and_slide(host, &tuning, outline.foot);
                self.note_contacts(host, outline);
                stride
            },
        );
        self.jump.follow(host, mover, was_on_floor, asked.dot(up) > 0.0);
        self.impact_speed = (-asked.dot(up)).max(0.0);
        let kept = libm::exp(-tuning.eye_glide.rate() * host.delta());
        self.eye_lag = (self.eye_lag + stride.rise).min(tuning.step_height) * kept;

        let mut signals = self.collisions(host, mover, asked);
        signals.extend((was_on_wall && !host.is_on_wall()).then(|| Signal::plain("left_wall")));
        let is_rising = host.velocity().dot(up) > 0.0 && host.floor_normal().is_none();
        let is_free = host.floor_normal().is_none() && !host.is_on_ceiling() && !host.is_floating();
        if std::mem::replace(&mut self.was_rising, is_rising) && !is_rising && is_free {
            signals.push(Signal::plain("apex_reached"));
        }
        Move { has_collided: stride.has_collided, asked, signals }
    }

    fn note_contacts(&mut self, host: &impl Host, outline: Outline) {
        self.contacts = host.slide_collisions().iter().flat_map(|it| host.contacts(it)).collect();
        let under = || host.test_move(host.origin(), -host.up() * outline.radius).map(|(_, it)| it);
        let met = self.contacts.iter().copied().find(|it| is_floor(host, it.normal));
        let floor = || met.or_else(|| self.is_floor_read.get().then(under)?).or(self.floor);
        self.floor = host.floor_normal().and_then(|_| floor());
        if !host.is_floating() {
            self.contacts.retain(|it| !is_floor(host, it.normal));
        }
    }

    /// A signal for each wall or ceiling that it has not touched lately.
    fn collisions(&mut self, host: &impl Host, mover: &Mover, asked: DVec3) -> Vec<Signal> {
        let (now, mut signals) = (mover.time(), Vec::new());
        let lately = SAME_COLLISION + Duration::try_from_secs_f64(host.delta()).unwrap_or_default();
        self.walls.retain(|&(_, then)| now.saturating_sub(then) <= lately);
        for &contact in &self.contacts {
            match self.walls.iter_mut().find(|(normal, _)| normal.dot(contact.normal) >= SAME_WALL)
            {
                Some(wall) => *wall = (contact.normal, now),
                None => {
                    self.walls.push((contact.normal, now));
                    let impact_speed = Some((-asked.dot(contact.normal)).max(0.0));
                    let detail =
                        Detail { impact_speed, contact: Some(contact), ..Detail::default() };
                    signals.push(Signal { name: "collided", detail });
                }
            }
        }
        signals
    }
}

/// Gives the node whatever change `act` makes to a mover that has the node's velocity.
pub fn through(
    host: &mut impl Host,
    mover: &mut Mover,
    act: impl FnOnce(&mut Mover) -> Result<(), Error>,
) -> Result<(), Error> {
    let own = mover.velocity();
    mover.set_velocity(host.velocity())?;
    let (before, outcome) = (mover.velocity(), act(mover));
    if mover.velocity() != before {
        host.set_velocity(host.velocity() + mover.velocity() - before);
    }
    outcome.and(mover.set_velocity(own))
}

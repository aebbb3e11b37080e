//! A body's frames: those of `advance`, and those of `move_and_slide`.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Advance, Error, Event, Mode, Mover, OpenAir, World};
use anyhz_host::{Character, Frame, Group, Stage, Turn};
use godot::global::godot_warn;

use super::{Driver, Phase};
use crate::body::host::Host;
use crate::body::signal::Signal;
use crate::body::stock::follower::{self, ZonesOf};
use crate::body::stock::{Move, Stock, through};
use crate::body::surroundings::Surroundings;
use crate::physics::Walker;

const WITHIN: &str = "it is already advancing, so one of its signals cannot advance it";

/// How long a frame is.
#[derive(Clone, Copy)]
pub enum Length {
    /// In seconds, as a script gave it.
    Own(f64),
    /// That of the body's group.
    Shared(Duration),
}

/// `advance`.
impl<H: Host> Driver<H> {
    /// Has it leave the others in a group's frame to that group, or with `None` meet them all.
    pub fn join(&mut self, host: &H, group: Option<u64>) {
        // A node that is unfit says so as its frame begins.
        if group.is_some() && self.around.is_none() && self.open_surroundings(host).is_err() {
            return;
        }
        self.group = if self.phase == Phase::Idle { group } else { self.group };
        self.around.iter().for_each(|around| around.scene.set_group(self.group));
    }

    /// `None` if it cannot have a frame.
    pub fn begin(&mut self, host: &mut H, length: Length) -> Option<()> {
        let delta = match length {
            Length::Own(delta) => {
                self.join(host, None);
                delta
            }
            Length::Shared(span) => span.as_secs_f64(),
        };
        let refusal = match self.phase {
            Phase::Idle if delta.is_finite() && delta >= 0.0 => Ok(()),
            Phase::Idle => Err(format!("delta must be finite and not negative, but is {delta}")),
            Phase::Moving | Phase::Restored => Err(WITHIN.into()),
        };
        Self::report("advance", refusal)?;
        self.take_over(host);
        let start = self.body.mover.time().as_secs_f64();
        self.sync(host, Some((start, start + delta))).then_some(())?;
        self.stature.warn(host);
        self.adopt_zones();
        let (around, mover) = (self.around.as_mut()?, &mut self.body.mover);
        let keep = |advance| self.frame = Some(Frame::new(advance));
        let begun = match length {
            Length::Own(delta) => mover.begin(delta).map(keep),
            Length::Shared(span) => mover.begin_replay(&[], mover.time() + span).map(keep),
        };
        let frame = Self::report("advance", begun).and(self.frame.as_mut())?;
        around.set_pushing(host, self.body.push.is_some());
        if let Some((mut push, pushing)) = self.body.push.zip(around.pushing.as_mut()) {
            // A group does its own nudging.
            push.nudge_speed = if self.group.is_some() { 0.0 } else { push.nudge_speed };
            frame.note(pushing.begin(push, mover, &around.scene, delta));
        }
        let parting = around.scene.part(mover);
        if parting != DVec3::ZERO && delta > 0.0 {
            frame.note(mover.add_impulse(parting));
        }
        self.outing = (DVec3::ZERO, delta);
        self.mirror.begin();
        self.agenda.begin_frame();
        self.phase = Phase::Moving;
        Some(())
    }

    /// Moves the body and its node to the next event. Gives any signal, and whether that is the end.
    pub fn next(&mut self, host: &mut H) -> (Option<Signal>, bool) {
        let pause = self.agenda.next();
        match self.go_on(|frame, body, around| frame.next_by(pause, body, around)) {
            Some(event) => (self.hear(host, &event), false),
            None if self.stop_for_call(host) => (None, false),
            None => self.close(host).map_or((None, true), |owed| (Some(owed), false)),
        }
    }

    /// The same for its turn in a group's leg, as the member with this `id`.
    pub fn next_in(
        &mut self,
        host: &mut H,
        group: &mut Group,
        id: u64,
        turn: &mut Option<Turn>,
    ) -> (Option<Signal>, bool) {
        let pause = self.agenda.next();
        let event = self.go_on(|frame, body, around| {
            let turn = *turn.get_or_insert_with(|| group.turn(id, body, around.world()));
            frame.next_in(group, turn.until(pause), body, around)
        });
        match event {
            Some(event) => (self.hear(host, &event), false),
            None => (None, !self.stop_for_call(host)),
        }
    }

    /// Says whether one of the script's calls is due, and if so puts the node at its instant.
    fn stop_for_call(&mut self, host: &mut H) -> bool {
        let is_due = self.agenda.take_due(self.body.mover.time());
        if is_due {
            self.show(host);
            self.mirror.show(host, &self.body.mover, None, false);
        }
        is_due
    }

    fn go_on(
        &mut self,
        next: impl FnOnce(&mut Frame, &mut Character, &mut Surroundings<H>) -> Option<Event>,
    ) -> Option<Event> {
        let frame = self.frame.as_mut()?;
        if let Some((stick, yaw)) = self.steering.take() {
            let left = frame.advance.end().saturating_sub(self.body.mover.time());
            frame.note(self.body.mover.steer(stick, yaw, left.as_secs_f64()));
        }
        let from = self.body.mover.position();
        let event = next(frame, &mut self.body, self.around.as_mut()?);
        self.outing.0 += self.body.mover.position() - from;
        event
    }

    /// Gives the event's signal, with the node at its instant, if a script listens for that.
    fn hear(&mut self, host: &mut H, event: &Event) -> Option<Signal> {
        self.event_time = event.time.as_secs_f64();
        self.around.iter().flat_map(|it| &it.pushing).for_each(|pushing| pushing.hear(event));
        let signal = Signal::of(event).filter(|signal| self.told.is_news(signal))?;
        let is_wanted = signal.detail.contact.is_some() && self.mirror.is_read();
        (is_wanted || signal.is_awaited(host.node())).then_some(())?;
        self.show(host);
        self.mirror.show(host, &self.body.mover, signal.detail.contact, false);
        Some(signal)
    }

    /// Shows the end of the frame, and gives any signal that the script is still owed.
    pub fn close(&mut self, host: &mut H) -> Option<Signal> {
        self.around.as_ref()?;
        self.show(host);
        self.mirror.show(host, &self.body.mover, None, true);
        self.told.catch_up(self.body.mover.is_grounded(), 0.0)
    }

    pub fn end(&mut self, host: &H) {
        self.drop_frame("advance");
        let mover = &self.body.mover;
        let origins = [mover.position() - self.foot_offset(), host.origin()];
        if let Some(around) = self.around.as_mut().filter(|_| self.outing.1 > 0.0) {
            around.scene.publish(mover, self.outing, origins);
            around.set_slippery(mover.ground().is_some() && around.scene.is_floor_rigid());
        }
        self.around.iter_mut().flat_map(|it| &mut it.pushing).for_each(|it| it.end(mover, None));
        self.phase = Phase::Idle;
    }

    fn drop_frame(&mut self, method: &str) {
        Self::report(method, self.frame.as_ref().map_or(Ok(()), |frame| frame.outcome));
        self.frame = None;
    }

    /// Lets something else act on the mover within its frame, among the solids that it collides with.
    pub fn lend(&mut self, host: &mut H, act: impl FnOnce(&mut Mover, &Advance, &dyn World)) {
        if let Some((frame, around)) = self.frame.as_ref().zip(self.around.as_ref()) {
            act(&mut self.body.mover, &frame.advance, &around.scene);
            self.show(host);
        }
    }
}

/// `move_and_slide`.
impl<H: Host> Driver<H> {
    /// Has the engine move the body. Gives what the engine returns, and that move's signals, and
    /// begins a frame in which the mover catches up. Where we cannot follow, the engine moves it alone.
    pub fn slide(&mut self, host: &mut H) -> (bool, Option<Vec<Signal>>) {
        if self.phase != Phase::Idle {
            Self::report("move_and_slide", Err::<(), _>(WITHIN));
            return (false, None);
        }
        let is_ready = self.open_surroundings(host).is_ok()
            && host.velocity().is_finite()
            && Self::report("move_and_slide", self.prepare_slide(host)).is_some();
        let (from, outline, delta) = (self.foot(host), self.stature.standing(), host.delta());
        let (Some(stock), mover) = (self.stock.as_mut().filter(|_| is_ready), &mut self.body.mover)
        else {
            return (host.move_and_slide(), None);
        };
        let Move { has_collided, asked, signals } =
            stock.slide(host, mover, &self.settings.given().own_tuning(), outline);
        if let Some(animator) = &mut self.body.followers.animator {
            animator.footing = Some(host.mode() == Mode::TopDown || stock.jump.is_on_floor(host));
        }
        let set_out = follower::set_out(mover, from, host.origin() + outline.foot, delta);
        let advance = Self::report("move_and_slide", set_out.and_then(|()| mover.begin(delta)));
        Self::report("move_and_slide", self.lean(self.foot(host), asked, &signals));
        self.phase = if advance.is_some() { Phase::Moving } else { Phase::Idle };
        self.frame = advance.map(Frame::new);
        (has_collided, self.frame.is_some().then_some(signals))
    }

    fn prepare_slide(&mut self, host: &mut H) -> Result<(), Error> {
        if self.stock.is_none() {
            // The engine adds the floor's velocity itself.
            let own = self.body.mover.velocity() - self.body.mover.ground_velocity();
            if self.body.mover.ground_velocity() != DVec3::ZERO && self.anchor.is_holding(host) {
                host.set_velocity(self.anchor.given_velocity(host, || own)?.unwrap_or(own));
            }
            self.stock = Some(Stock::default());
            self.anchor.let_go();
            // The engine has its own up, and the mover only trails it.
            self.bearing.reset();
            if let Some((name, 0.0)) = self.body.mover.motion() {
                godot_warn!(
                    "anyhz: the motion \"{name}\" needs advance, and move_and_slide has ended it"
                );
            }
            self.body.mover.stop_motion();
            self.body.mover.set_up(DVec3::Y, &OpenAir)?;
            self.mirror.forget();
        }
        self.take_in_settings(host)?;
        self.body.set_moves(None, &OpenAir)?;
        self.adopt_zones();
        let (foot, mover) = (self.foot(host), &mut self.body.mover);
        let Some(around) = &mut self.around else { return Ok(()) };
        around.set_ghost(self.stature.shapes.is_none(), mover);
        self.group = None;
        around.scene.withdraw();
        around.set_slippery(false);
        if around.scene.look_for_zones_alone(self.zone_mask, Walker::new(mover, foot, None)) {
            mover.zones_changed();
        }
        around.set_pushing(host, self.body.push.is_some());
        let (pushing, delta) = (self.body.push.zip(around.pushing.as_mut()), host.delta());
        pushing.map_or(Ok(()), |(push, pushing)| {
            through(host, mover, |mover| pushing.begin(push, mover, &OpenAir, delta))
        })
    }

    /// Has a body that pushes bear on what the engine has met, and strike what is new.
    fn lean(&mut self, foot: DVec3, asked: DVec3, signals: &[Signal]) -> Result<(), Error> {
        let pushing = self.around.as_mut().and_then(|around| around.pushing.as_mut());
        let Some((pushing, stock)) = pushing.zip(self.stock.as_ref()) else { return Ok(()) };
        let contacts: Vec<_> = stock.floor().into_iter().chain(stock.contacts.clone()).collect();
        let (copy, events) = follower::leaning(self.body.mover.tuning(), foot, asked, &contacts)?;
        let is_new = |name| signals.iter().any(|signal| signal.name == name);
        let news =
            events.iter().filter(|it| Signal::of(it).is_some_and(|signal| is_new(signal.name)));
        news.for_each(|event| pushing.hear(event));
        pushing.end(&copy, Some(asked));
        Ok(())
    }

    /// The next signal of the mover's as it catches up, and then of the engine's `own`.
    pub fn trail(
        &mut self,
        host: &mut H,
        own: &mut impl Iterator<Item = Signal>,
    ) -> Option<Signal> {
        let (around, stock) = (self.around.as_ref()?, self.stock.as_mut()?);
        let mut zones: &dyn World = &ZonesOf(around.world());
        loop {
            while let Some(event) = self.frame.as_mut()?.next(&mut self.body, &mut zones) {
                let signal = Signal::of(&event).filter(|_| follower::is_shared(&event));
                if let Some(signal) = signal.filter(|signal| self.told.is_news(signal)) {
                    self.event_time = event.time.as_secs_f64();
                    return Some(signal);
                }
            }
            let is_on_floor = host.mode() == Mode::TopDown || stock.jump.is_on_floor(host);
            let footing = self.told.catch_up(is_on_floor, stock.impact_speed);
            if let Some(signal) = footing.or_else(|| own.next()) {
                self.event_time = self.body.mover.time().as_secs_f64();
                return Some(signal);
            }
            Self::report("move_and_slide", stock.jump_if_due(host, &mut self.body.mover))?
                .then_some(())?;
        }
    }

    pub fn end_slide(&mut self, host: &mut H) {
        self.drop_frame("move_and_slide");
        if self.phase == Phase::Moving {
            Self::report("move_and_slide", self.body.mover.override_tuning(None));
            self.stature.show(host, &self.body.mover, self.bearing.tilt());
        }
        self.phase = Phase::Idle;
    }
}

//! Keeps a mover and its node in step: what is taken in from the node, and what is shown on it.

mod frames;
mod guiding;
mod input;
mod moved;
mod piloting;
mod time;

use std::fmt::Display;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Error, Mover, OpenAir, Tuning, World};
use anyhz_host::{Character, Frame, Stage};
use anyhz_moves::Moves;
use godot::prelude::*;

pub use self::frames::Length;
use super::agenda::Agenda;
use super::anchor::Anchor;
use super::bearing::Bearing;
use super::blending::Blending;
use super::host::Host;
use super::mirror::Mirror;
use super::settings::Settings;
use super::signal::Told;
use super::stature::{Stature, outline_of};
use super::stock::Stock;
use super::surroundings::Surroundings;
use crate::physics::Ticks;

pub struct Driver<H: Host> {
    pub body: Character,
    pub settings: Settings,
    pub zone_mask: u32,
    pub uses_area_gravity: bool,
    pub saved_properties: PackedStringArray,
    pub phase: Phase,
    /// The time of the last event that was signalled, in seconds.
    pub event_time: f64,
    /// `Some` while the engine moves the body, and the mover only trails it.
    pub stock: Option<Stock>,
    pub mirror: Mirror<H>,
    pub anchor: Anchor,
    pub bearing: Bearing,
    pub stature: Stature,
    pub blending: Blending,
    pub agenda: Agenda,
    told: Told,
    /// The frame that it is in. It has room for many events, so it is not passed about.
    frame: Option<Frame<'static>>,
    /// `None` while the node is unfit to move.
    around: Option<Surroundings<H>>,
    /// The number of the last frame that it had in a group, unless it has moved alone since.
    group: Option<u64>,
    /// How far the mover has gone by itself in this frame, and how long that is in seconds.
    outing: (DVec3, f64),
    /// A stick and a yaw that wait to learn how long the frame is.
    steering: Option<(DVec2, f64)>,
    /// The tuning when it was last read, fitted to the node.
    fitted: Tuning,
    /// What the ready-made moves are to be, until the body is in its place to take them.
    new_moves: Option<Box<Option<Moves>>>,
    /// Whether a script has made moves of its own. The tuning is then state, and not a setting.
    has_own_moves: bool,
    /// Whether a restored state may name the zones of a scene that has gone.
    has_foreign_zones: bool,
    /// What was last wrong with the node, so that it is said once and not every frame.
    fault: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Idle,
    Moving,
    /// A handler has put the body at another time, so its frame cannot go on.
    Restored,
}

type Fault = Box<dyn std::error::Error>;

impl<H: Host> Default for Driver<H> {
    fn default() -> Self {
        Self {
            body: Character::default(),
            settings: Settings::default(),
            zone_mask: u32::MAX,
            uses_area_gravity: false,
            saved_properties: PackedStringArray::new(),
            phase: Phase::Idle,
            event_time: 0.0,
            stock: None,
            mirror: Mirror::default(),
            anchor: Anchor::default(),
            bearing: Bearing::default(),
            stature: Stature::default(),
            blending: Blending::default(),
            agenda: Agenda::default(),
            told: Told::default(),
            frame: None,
            around: None,
            group: None,
            outing: Default::default(),
            steering: None,
            fitted: Tuning::default(),
            new_moves: None,
            has_own_moves: false,
            has_foreign_zones: false,
            fault: None,
        }
    }
}

impl<H: Host> Driver<H> {
    /// Brings the mover up to date with as much of the node as can be had now.
    pub fn take_in(&mut self, host: &mut H) {
        if self.stock.is_none() && host.is_space_free() {
            self.sync(host, None);
            return;
        }
        Self::report("tuning", self.take_in_settings(host));
        if self.stock.is_none() {
            self.take_in_velocity(host);
        }
    }

    /// The mover, if it is what last put the node in its place.
    pub fn led(&self, host: &H) -> Option<&Mover> {
        self.anchor.is_holding(host).then_some(&self.body.mover)
    }

    pub fn forget_world(&mut self) {
        self.body.mover.world_changed();
        self.around.iter_mut().for_each(|around| around.scene.doubt());
    }

    /// From the node's origin. It touches nothing, since a camera asks in any thread's time.
    pub fn eye_offset(&self, host: &H) -> DVec3 {
        if !self.anchor.is_placed() && self.stock.is_none() {
            let outline = outline_of(host, None).unwrap_or(self.stature.standing());
            let at_rest =
                Mover::new(self.settings.given().read(host, outline).tuning, DVec3::ZERO, &OpenAir);
            return outline.foot + DVec3::Y * at_rest.map_or(outline.height, |it| it.eye_height());
        }
        let lag = self.stock.as_ref().map_or(0.0, |stock| stock.eye_lag);
        self.stature.standing().foot + DVec3::Y * (self.body.mover.eye_height() - lag)
    }

    /// Has the mover lead again, from where the engine left the body.
    fn take_over(&mut self, host: &mut H) {
        let Some(stock) = self.stock.take() else { return };
        self.settings.doubt();
        self.body.followers.animator.iter_mut().for_each(|it| it.footing = None);
        let mover = &mut self.body.mover;
        mover.set_crouch(mover.is_crouch_held() && !stock.wants_to_stand);
        // The engine's velocity leaves out the floor's.
        let carried = host.floor_normal().map_or(DVec3::ZERO, |_| host.platform_velocity());
        Self::report("velocity", mover.set_velocity(host.velocity() + carried));
        self.anchor.show_velocity(host, mover.velocity());
    }

    /// Takes in the node's shape and settings, any move by a script, and any change in the world,
    /// before a frame that has these ends in seconds, or between frames. False if the node is unfit.
    fn sync(&mut self, host: &mut H, frame: Option<(f64, f64)>) -> bool {
        let fault = self.try_sync(host, frame).err().map(|fault| fault.to_string());
        if let Some(fault) = &fault {
            self.around.take().into_iter().for_each(|mut around| around.set_slippery(false));
            if self.fault.as_ref() != Some(fault) {
                godot_error!("{} \"{}\" cannot move. {fault}", H::NAME, host.node().get_name());
            }
        }
        self.fault = fault;
        self.fault.is_none()
    }

    fn try_sync(&mut self, host: &mut H, frame: Option<(f64, f64)>) -> Result<(), Fault> {
        self.open_surroundings(host)?;
        let starts_tipped = !self.anchor.is_placed() && self.take_in_up(host, false);
        if self.uses_area_gravity && self.anchor.way_to(host.origin()) != Some(DVec3::ZERO) {
            self.bearing.take_in_stance(host);
        }
        self.bearing.take_in_turn(host, &mut self.body.mover)?;
        self.take_in_settings(host)?;
        self.take_in_velocity(host);
        let (Some(around), mover) = (&mut self.around, &mut self.body.mover) else { return Ok(()) };
        if let Some((start, end)) = frame {
            around.ticks.observe(start, end, around.scene.phase(), host.node());
        }
        around.set_ghost(self.stature.shapes.is_none(), mover);
        let reach = self.body.followers.camera.map_or(0.0, |camera| camera.settings().distance);
        around.scene.set_reach(reach);
        if around.scene.feel_gravity(self.uses_area_gravity.then(|| host.layers().layer)) {
            mover.world_changed();
        }
        let mut is_moved = self.follow_node(host)?;
        if self.take_in_up(host, true) {
            self.bearing.take_in_turn(host, &mut self.body.mover)?;
            is_moved = self.take_in_settings(host).map(|()| true)?;
        }
        let Some(around) = &self.around else { return Ok(()) };
        let mover = &mut self.body.mover;
        if starts_tipped && is_up_from_gravity(mover, around.world()) {
            mover.set_up(DVec3::Y, around.world())?;
        }
        if let Some(moves) = &self.new_moves {
            self.body.set_moves(Option::as_ref(moves), around.world())?;
            self.new_moves = None;
        }
        if is_moved {
            self.mirror.forget();
            self.show(host);
        } else if self.body.moves.is_some() {
            self.anchor.show_velocity(host, self.body.mover.velocity());
        }
        Ok(())
    }

    /// True if there is a new one. Unless the mover `is_placed`, no solid can be in the way of the turn.
    fn take_in_up(&mut self, host: &H, is_placed: bool) -> bool {
        let around = self.around.as_ref().filter(|_| is_placed);
        let world = around.map_or(&OpenAir as &dyn World, |around| around.world());
        let taken = self.bearing.take_in_up(host, &mut self.body.mover, world);
        Self::report("up_direction", taken).unwrap_or(false)
    }

    fn open_surroundings(&mut self, host: &H) -> Result<(), Fault> {
        let unfit = "It must be in the scene tree, with its physics space free to query.";
        if !host.is_space_free() {
            let is_main = godot::init::is_main_thread();
            return Err(
                if is_main { unfit } else { "It must be moved from the main thread." }.into()
            );
        }
        let (node, mover) = (host.physics_node(), &mut self.body.mover);
        let mut outdated = self.around.take_if(|it| !it.scene.serves(node, host.units()));
        outdated.iter_mut().for_each(|around| around.set_slippery(false));
        if self.around.is_none() {
            // Nothing has watched the plan since the last surroundings were closed.
            if outdated.is_some() || self.fault.is_some() {
                mover.world_changed();
            }
            let ticks = outdated.map_or(Ticks::at(mover.time().as_secs_f64()), |it| it.ticks);
            let around = self.around.insert(Surroundings::open(host, ticks).ok_or(unfit)?);
            around.scene.set_group(self.group);
        }
        Ok(())
    }

    fn take_in_settings(&mut self, host: &H) -> Result<(), Error> {
        self.stature.read(host, &self.body.mover, self.bearing.righting(host));
        if !self.settings.have_changed(host, self.stature.standing()) {
            return Ok(());
        }
        self.accept_settings(host).inspect_err(|_| self.settings.doubt())
    }

    fn accept_settings(&mut self, host: &H) -> Result<(), Error> {
        let first_yaw = self.body.followers.camera.is_none().then(|| self.node_yaw(host));
        self.settings.given().fit_followers(&mut self.body.followers)?;
        if let Some((camera, yaw)) = self.body.followers.camera.as_mut().zip(first_yaw) {
            camera.turn(&self.body.mover, yaw, 0.0)?;
        }
        let mut setup = self.settings.given().read(host, self.stature.standing());
        self.has_own_moves |= self.phase == Phase::Moving && setup.tuning != self.fitted;
        self.fitted = setup.tuning;
        self.body.accept(&mut setup, |error| {
            let name = host.node().get_name();
            godot_error!("{} \"{name}\" keeps its last good setting: {error}", H::NAME);
        })?;
        self.new_moves = Some(Box::new(setup.moves));
        Ok(())
    }

    fn take_in_velocity(&mut self, host: &mut H) {
        let mover = &mut self.body.mover;
        if let Some(given) = self.anchor.given_velocity(host, || mover.velocity()).transpose() {
            Self::report("velocity", given.and_then(|velocity| mover.set_velocity(velocity)));
            self.anchor.show_velocity(host, mover.velocity());
        }
    }

    /// Where the node has the body's lowest point.
    fn foot(&self, host: &H) -> DVec3 {
        host.origin() + self.foot_offset()
    }

    fn foot_offset(&self) -> DVec3 {
        self.bearing.tilted(self.stature.standing().foot)
    }

    /// Gives the node the mover's place, velocity and shape.
    fn show(&mut self, host: &mut H) {
        let mover = &self.body.mover;
        let around =
            self.around.as_mut().filter(|it| host.is_space_free() || !it.scene.is_lively());
        let (foot, tilt) = mover.drawn_pose();
        let foot = around.map_or(foot, |it| it.drawn_foot(host, mover, foot));
        self.bearing.show(host, mover, tilt);
        let is_carried = mover.ground_velocity() != DVec3::ZERO;
        self.anchor.put(host, foot - self.foot_offset(), is_carried);
        self.around.iter().for_each(|around| around.scene.note_move());
        self.anchor.show_velocity(host, mover.velocity());
        self.stature.show(host, mover, tilt);
    }

    /// The same, with the engine's record of its contacts, between frames.
    fn show_all(&mut self, host: &mut H) {
        self.show(host);
        self.mirror.forget();
        if host.is_space_free() {
            self.mirror.show(host, &self.body.mover, None, false);
        }
    }

    fn report<T>(method: &str, outcome: Result<T, impl Display>) -> Option<T> {
        crate::report(format_args!("{}.{method}", H::NAME), outcome)
    }
}

/// Whether the up that it was given is that of the gravity there. A node that is copied or saved in an
/// area has that in its `up_direction`, though no script gave it.
fn is_up_from_gravity(mover: &Mover, world: &dyn World) -> bool {
    const SAME_UP: f64 = 0.1; // Radians
    world.gravity(&mover.body()).is_some() && mover.given_up().distance(mover.up()) < SAME_UP
}

//! Keeps the engine's own record of a body's contacts true under `advance`.
//!
//! Code that knows the body only as a `CharacterBody` reads that record, and only the engine's moves
//! can write it. So when the body touches something new, the engine makes a tiny move into what it
//! touches, and the node is put back.

use std::cell::Cell;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Contact, Mode, Mover, Tuning};
use anyhz_host::angle_between;
use godot::prelude::*;

use super::host::Host;
use crate::convert::is_any;

/// How much further that move starts from each surface than from the one before, in the engine's
/// margins. It then meets them in turn, and gives each a collision of its own.
const STAGGER: f64 = 4.0;

/// The least margin that this counts by, in the body's radii.
const LEAST_MARGIN: f64 = 2e-3;

/// Normals with this dot product or more, about 25°, are of one face.
const SAME_FACE: f64 = 0.9;

/// In a crowd, the character that a body leans on is another in most frames, and each of the engine's
/// moves is dear. So for that alone, the record is made no more often than this.
const JOSTLE: Duration = Duration::from_millis(250);

pub struct Mirror<H: Host> {
    /// What the engine's record was made for.
    shown: Option<Touches>,
    /// When it was last made for another character, on the mover's clock.
    jostled_at: Option<Duration>,
    /// The collisions of the last advance, the latest last.
    collisions: Vec<(Contact, Gd<H::Collision>)>,
    /// Whether they are from before this advance, or from before its end.
    is_stale: bool,
    /// Whether a script reads them. They are then made afresh in every advance.
    is_read: Cell<bool>,
}

/// The floor, wall and ceiling, by solid.
type Touches = [Option<u64>; 3];

impl<H: Host> Default for Mirror<H> {
    fn default() -> Self {
        let (shown, jostled_at, collisions, is_stale, is_read) = Default::default();
        Self { shown, jostled_at, collisions, is_stale, is_read }
    }
}

impl<H: Host> Mirror<H> {
    pub fn collisions(&self) -> impl ExactSizeIterator<Item = &Gd<H::Collision>> {
        self.is_read.set(true);
        self.collisions.iter().map(|(_, collision)| collision)
    }

    pub fn is_read(&self) -> bool {
        self.is_read.get()
    }

    /// For when the engine has moved the body itself, or it has been put somewhere else.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Lets go of the collisions that the body no longer has, as an advance begins.
    pub fn begin(&mut self) {
        let shown = self.shown.unwrap_or_default();
        let lasts = |contact: Contact| !self.is_read.get() && shown.contains(&Some(contact.solid));
        self.collisions.retain(|(contact, _)| lasts(*contact));
        self.is_stale = true;
    }

    /// Shows the body as it is at an event, in which it may have `met` something, or at the end.
    pub fn show(&mut self, host: &mut H, mover: &Mover, met: Option<Contact>, is_end: bool) {
        let touches = [mover.ground(), mover.walls().next(), mover.ceiling()];
        let touches = touches.map(|touch| touch.map(|contact| contact.solid));
        let is_grounded = mover.is_grounded() && mover.tuning().mode != Mode::TopDown;
        let is_wanted = is_end && self.is_read.get() && touches != Touches::default();
        if met.is_none() && !is_wanted && self.can_stand_for(touches, mover.time()) {
            return;
        }
        if !host.is_in_space() {
            return self.forget();
        }
        // What lasted from the last advance is either met again now, or has been left.
        if std::mem::take(&mut self.is_stale) {
            self.collisions.clear();
        }
        let others = mover.walls().chain(mover.ceiling()).chain(met);
        let mut surfaces = Vec::<Contact>::new();
        for contact in others.chain(mover.ground()) {
            if !surfaces.iter().any(|&known| is_same_face((known, contact))) {
                surfaces.push(contact);
            }
        }
        // Godot Physics can miss a short move, so there are two kinds to try.
        let stagger = STAGGER * host.margin().max(LEAST_MARGIN * mover.tuning().radius);
        for backs_off in [surfaces.len() > 1, surfaces.len() <= 1] {
            press(host, mover, &surfaces, stagger, backs_off);
            let found = self.collect(host);
            if surfaces.iter().all(|surface| found.contains(&surface.solid)) {
                break;
            }
        }
        match (is_grounded, host.floor_normal().is_some()) {
            (true, false) => find_floor(host, mover),
            (false, true) => in_place(host, H::forget_contacts),
            _ => {}
        }
        self.shown = (host.floor_normal().is_some() == is_grounded).then_some(touches);
    }

    /// Whether the record will do for what the body touches `now`.
    fn can_stand_for(&mut self, touches @ [floor, wall, ceiling]: Touches, now: Duration) -> bool {
        let Some(shown @ [_, shown_wall, _]) = self.shown else { return false };
        if shown == touches {
            return true;
        }
        let is_character = |solid| is_any(solid, &["CharacterBody3D", "CharacterBody2D"]);
        let is_jostle = shown == [floor, shown_wall, ceiling]
            && shown_wall.into_iter().chain(wall).all(is_character);
        let is_too_soon = self.jostled_at.is_some_and(|then| now.abs_diff(then) < JOSTLE);
        if is_jostle && !is_too_soon {
            self.jostled_at = Some(now);
        }
        is_jostle && is_too_soon
    }

    /// Keeps the engine's collisions in place of earlier ones with the same faces, and gives their solids.
    fn collect(&mut self, host: &H) -> Vec<u64> {
        let mut solids = Vec::new();
        for collision in host.slide_collisions() {
            let Some(&new) = host.contacts(&collision).first() else { continue };
            self.collisions.retain(|&(old, _)| !is_same_face((old, new)));
            self.collisions.push((new, collision));
            solids.push(new.solid);
        }
        solids
    }
}

fn is_same_face((one, other): (Contact, Contact)) -> bool {
    one.solid == other.solid && one.normal.dot(other.normal) >= SAME_FACE
}

/// Moves the engine's body into some surfaces.
fn press<H: Host>(
    host: &mut H,
    mover: &Mover,
    surfaces: &[Contact],
    stagger: f64,
    backs_off: bool,
) {
    // A platform that the engine remembered would carry the node off.
    if host.floor_normal().is_some() || host.is_on_wall() || surfaces.is_empty() {
        in_place(host, H::forget_contacts);
    }
    if surfaces.is_empty() {
        return;
    }
    let normals = || surfaces.iter().map(|contact| contact.normal * stagger);
    let back = normals().zip(1_u8..).map(|(normal, turn)| normal * f64::from(turn));
    let start = host.origin() + back.filter(|_| backs_off).sum::<DVec3>();
    let motion = -normals().sum::<DVec3>() * (surfaces.len() + 1) as f64;
    // The edge of a step is ground, however steep its normal.
    let slope = mover.ground().map_or(0.0, |ground| angle_between(ground.normal, mover.up()));
    let steepest = slope.max(mover.tuning().max_slope_degrees.to_radians()) as f32;
    in_place(host, |host| {
        host.set_origin(start);
        host.set_velocity(motion / host.delta().max(f64::EPSILON));
        host.under(|rules| rules.floor_max_angle = steepest, H::move_and_slide);
    });
}

/// The engine keeps only its deepest few contacts, which in a crowd are with characters that it has
/// yet to move. So if a snap finds no floor, it is made again from within that.
fn find_floor<H: Host>(host: &mut H, mover: &Mover) {
    let Tuning { radius, height, .. } = *mover.tuning();
    for depth in [0.0, 0.5, 1.0].map(|share| share * radius.min(height / 2.0)) {
        in_place(host, |host| {
            host.set_origin(host.origin() - mover.up() * depth);
            host.snap_to_anything(height);
        });
        if host.floor_normal().is_some() {
            return;
        }
    }
}

/// Acts on the node at rest, and then gives it back its place and velocity.
fn in_place<H: Host>(host: &mut H, act: impl FnOnce(&mut H)) {
    let (pose, velocity) = (host.pose(), host.velocity());
    host.set_velocity(DVec3::ZERO);
    act(host);
    host.set_pose(pose);
    host.set_velocity(velocity);
}

//! Gives a body's pushes to the engine in each tick, and finds the bodies that it nudges.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Error, Event, Mover, Nudger, Push, Pusher, World};
use godot::prelude::*;

use super::host::Host;
use crate::convert::{object, solid_of};
use crate::physics::Hook;

static CROWD: Mutex<Crowd> = Mutex::new(Crowd { members: BTreeMap::new(), largest: DVec2::ZERO });

/// Every body that nudges, as its last frame left it.
struct Crowd {
    members: BTreeMap<Place, Nudger>,
    /// The most that any has had of radius and of height.
    largest: DVec2,
}

/// The RID of a body's space, its x in whole metres, and its ID.
type Place = (u64, i64, u64);

pub struct Pushing {
    body: u64,
    push: Push,
    pusher: Rc<RefCell<Pusher>>,
    space: u64,
    /// Where it is in the crowd.
    place: Option<Place>,
    _ticks: Hook,
}

impl Pushing {
    /// For a node that is in the tree.
    pub fn new(host: &impl Host, space: Rid) -> Self {
        let (body, mut units) = (solid_of(host.node()), host.units());
        let pusher = Rc::new(RefCell::new(Pusher::default()));
        let shared = pusher.clone();
        let tick = move || {
            let Some(node) = object::<Node>(body) else { return };
            // Ticks are announced through a pause too, when the impulses would pile up.
            if node.is_inside_tree() && !node.get_tree().is_paused() {
                shared.borrow_mut().tick(node.get_physics_process_delta_time(), &mut units);
            }
        };
        let _ticks = Hook::before_ticks(&host.node().get_tree(), tick);
        Self { body, push: Push::default(), pusher, space: space.to_u64(), place: None, _ticks }
    }

    /// Begins a frame of `delta` seconds.
    pub fn begin(
        &mut self,
        push: Push,
        mover: &mut Mover,
        world: &dyn World,
        delta: f64,
    ) -> Result<(), Error> {
        self.push = push;
        self.pusher.borrow_mut().begin(push, mover, world)?;
        let Some(nudger) = self.nudger(mover) else { return Ok(()) };
        let (crowd, x) = (crowd(), mover.position().x);
        let both = crowd.largest + size(mover);
        let reach = 2.0 * both.x + both.y * mover.up().x.abs();
        let near = crowd.members.range(
            (self.space, (x - reach) as i64, 0)..=(self.space, (x + reach) as i64, u64::MAX),
        );
        let met = near.filter(|&(&(.., body), other)| {
            nudger.impulse([other], delta) != DVec3::ZERO
                && object::<Node>(body).is_some_and(|it| it.is_inside_tree())
        });
        mover.add_impulse(nudger.impulse(met.map(|(_, other)| other), delta))
    }

    pub fn hear(&self, event: &Event) {
        self.pusher.borrow_mut().hear(event);
    }

    /// `wish` is the velocity that a script asked of `move_and_slide`.
    pub fn end(&mut self, mover: &Mover, wish: Option<DVec3>) {
        self.pusher.borrow_mut().feel(mover, wish);
        self.leave_crowd();
        if let Some(nudger) = self.nudger(mover) {
            let (mut crowd, place) = (crowd(), (self.space, mover.position().x as i64, self.body));
            crowd.largest = crowd.largest.max(size(mover));
            crowd.members.insert(*self.place.insert(place), nudger);
        }
    }

    fn nudger(&self, mover: &Mover) -> Option<Nudger> {
        Nudger::new(self.body, self.push, mover)
    }

    fn leave_crowd(&mut self) {
        self.place.take().inspect(|place| _ = crowd().members.remove(place));
    }
}

impl Drop for Pushing {
    fn drop(&mut self) {
        self.leave_crowd();
    }
}

fn size(mover: &Mover) -> DVec2 {
    DVec2::new(mover.tuning().radius, mover.tuning().height)
}

fn crowd() -> MutexGuard<'static, Crowd> {
    CROWD.lock().unwrap_or_else(PoisonError::into_inner)
}

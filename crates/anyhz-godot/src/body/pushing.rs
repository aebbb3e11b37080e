//! Gives a body's pushes to the engine in each tick, and finds the bodies that it nudges.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhz::glam::DVec3;
use anyhz::{Error, Event, Mover, Nudger, Push, Pusher, World};
use godot::prelude::*;

use super::host::Host;
use crate::physics::Hook;

/// Every body that nudges, as its last frame left it.
static CROWD: Mutex<Vec<Member>> = Mutex::new(Vec::new());

struct Member {
    body: InstanceId,
    space: Rid,
    nudger: Nudger,
}

pub struct Pushing {
    body: InstanceId,
    push: Push,
    pusher: Rc<RefCell<Pusher>>,
    space: Rid,
    _ticks: Hook,
}

impl Pushing {
    /// For a node that is in the tree.
    pub fn new(host: &impl Host, space: Rid) -> Self {
        let (body, mut units) = (host.id(), host.units());
        let pusher = Rc::new(RefCell::new(Pusher::default()));
        let shared = pusher.clone();
        let tick = move || {
            let Ok(node) = Gd::<Node>::try_from_instance_id(body) else { return };
            // Ticks are announced through a pause too, when the impulses would pile up.
            if node.is_inside_tree() && !node.get_tree().is_paused() {
                shared.borrow_mut().tick(node.get_physics_process_delta_time(), &mut units);
            }
        };
        let _ticks = Hook::before_ticks(&host.node().get_tree(), tick);
        Self { body, push: Push::default(), pusher, space, _ticks }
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
        let is_here = |member: &&Member| {
            member.space == self.space
                && nudger.impulse([&member.nudger], delta) != DVec3::ZERO
                && Gd::<Node>::try_from_instance_id(member.body).is_ok_and(|it| it.is_inside_tree())
        };
        let crowd = crowd();
        mover.add_impulse(nudger.impulse(crowd.iter().filter(is_here).map(|it| &it.nudger), delta))
    }

    pub fn hear(&self, event: &Event) {
        self.pusher.borrow_mut().hear(event);
    }

    /// `wish` is the velocity that a script asked of `move_and_slide`.
    pub fn end(&self, mover: &Mover, wish: Option<DVec3>) {
        self.pusher.borrow_mut().feel(mover, wish);
        self.leave_crowd();
        crowd().extend(self.nudger(mover).map(|nudger| Member {
            body: self.body,
            space: self.space,
            nudger,
        }));
    }

    fn nudger(&self, mover: &Mover) -> Option<Nudger> {
        Nudger::new(self.body.to_i64() as u64, self.push, mover)
    }

    fn leave_crowd(&self) {
        crowd().retain(|member| member.body != self.body);
    }
}

impl Drop for Pushing {
    fn drop(&mut self) {
        self.leave_crowd();
    }
}

fn crowd() -> MutexGuard<'static, Vec<Member>> {
    CROWD.lock().unwrap_or_else(PoisonError::into_inner)
}

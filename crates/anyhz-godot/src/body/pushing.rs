//! Gives a body's pushes to the engine in each tick, and finds the bodies that it nudges.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhz::glam::DVec3;
use anyhz::{Error, Event, Mover, Nudger, Push, Pusher};
use godot::prelude::*;

use super::host::Host;
use crate::physics::{Hook, Scene, Server};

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
    /// The velocity that a script asked for, under `move_and_slide`.
    wish: Option<DVec3>,
    _ticks: Hook,
}

impl Pushing {
    /// For a node that is in the tree.
    pub fn new<H: Host>(host: &H) -> Self {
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
        Self { body, push: Push::default(), pusher, wish: None, _ticks }
    }

    /// Begins a frame of `delta` seconds.
    pub fn begin(
        &mut self,
        push: Push,
        wish: Option<DVec3>,
        mover: &mut Mover,
        scene: &Scene<impl Server>,
        delta: f64,
    ) -> Result<(), Error> {
        (self.push, self.wish) = (push, wish);
        self.pusher.borrow_mut().begin(push, mover, scene)?;
        let Some(nudger) = self.nudger(mover) else { return Ok(()) };
        let is_here = |member: &&Member| {
            member.space == scene.space()
                && nudger.impulse([&member.nudger], delta) != DVec3::ZERO
                && Gd::<Node>::try_from_instance_id(member.body).is_ok_and(|it| it.is_inside_tree())
        };
        let crowd = crowd();
        mover.add_impulse(nudger.impulse(crowd.iter().filter(is_here).map(|it| &it.nudger), delta))
    }

    pub fn hear(&self, event: &Event) {
        self.pusher.borrow_mut().hear(event);
    }

    pub fn end(&self, mover: &Mover, space: Rid) {
        self.pusher.borrow_mut().feel(mover, self.wish);
        self.leave_crowd();
        crowd().extend(self.nudger(mover).map(|nudger| Member { body: self.body, space, nudger }));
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

//! A body's driver and host, behind a lock of their own.
//!
//! To bind a Godot object costs two system calls, and a group would do so ten times a frame for each
//! member. So a body is bound once, to find its rig.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, PoisonError, TryLockError, Weak};
use std::thread::LocalKey;

use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::driver::Driver;
use super::host::Host;

pub trait Body: GodotClass + Bounds<Declarer = DeclUser> + Inherits<Node> {
    type Host: Host + 'static;

    fn rig(&self) -> &Arc<Rig<Self::Host>>;
    /// Those of this class that the thread has found.
    fn rigs() -> &'static LocalKey<Rigs<Self::Host>>;
}

pub struct Rig<H: Host>(Mutex<(H, Driver<H>)>);

pub type Rigs<H> = RefCell<FxHashMap<InstanceId, Weak<Rig<H>>>>;

thread_local! {
    /// Whether this thread has a rig locked. If it then waited for one, it might wait for itself.
    static IS_DRIVING: Cell<bool> = const { Cell::new(false) };
}

/// Puts [`IS_DRIVING`] back, even after a panic.
struct WasDriving(bool);

impl Drop for WasDriving {
    fn drop(&mut self) {
        IS_DRIVING.set(self.0);
    }
}

impl<H: Host> Rig<H> {
    pub fn new(host: H) -> Arc<Self> {
        Arc::new(Self(Mutex::new((host, Driver::default()))))
    }

    /// Acts on the body and its node, and then lets its script hear of any move.
    pub fn drive<T>(&self, act: impl FnOnce(&mut Driver<H>, &mut H) -> T) -> T {
        let was_driving = WasDriving(IS_DRIVING.replace(true));
        let mut parts = match self.0.try_lock() {
            Ok(parts) => parts,
            Err(TryLockError::Poisoned(parts)) => parts.into_inner(),
            Err(TryLockError::WouldBlock) => {
                assert!(!was_driving.0, "{} was called from within one of its own calls", H::NAME);
                self.0.lock().unwrap_or_else(PoisonError::into_inner)
            }
        };
        let (host, driver) = &mut *parts;
        host.wake();
        let (result, notice) = (act(driver, host), host.take_notice());
        drop((parts, was_driving));
        notice.into_iter().for_each(|notify| notify());
        result
    }
}

/// See [`Rig::drive`]. The body must not have been freed.
pub fn with<B: Body, T>(
    body: &Gd<B>,
    act: impl FnOnce(&mut Driver<B::Host>, &mut B::Host) -> T,
) -> T {
    let id = body.instance_id_unchecked();
    let rig = B::rigs().with_borrow_mut(|rigs| {
        rigs.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
            if rigs.len() == rigs.capacity() {
                rigs.retain(|_, rig| rig.strong_count() > 0);
                rigs.reserve(rigs.len());
            }
            let rig = body.bind().rig().clone();
            rigs.insert(id, Arc::downgrade(&rig));
            rig
        })
    });
    rig.drive(act)
}

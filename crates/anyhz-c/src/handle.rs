//! Handles, which are numbers and not pointers, so that a stale or a wild one is found out.
//!
//! From the top, one has a bit that is always set, a serial number, its level's shelf, and its
//! mover's seat in that level, counted from 1. That is 53 bits, which Lua holds in a plain number.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use spin::mutex::{SpinMutex, SpinMutexGuard};

use crate::level::Level;
use crate::status::{ANYHZ_BAD_HANDLE, ANYHZ_TOO_MANY, Fault, Outcome};

/// A level. Zero is never one.
pub type AnyhzLevel = i64;

/// A mover. Zero is never one. This is also its number as a solid, in the events of other movers.
pub type AnyhzMover = i64;

const SEAT_BITS: u32 = 16;
const SHELF_BITS: u32 = 12;
pub(crate) const SERIAL_BITS: u32 = 24;

/// The place of one level. Each has a cache line to itself, so that threads do not slow each other.
#[repr(align(64))]
struct Shelf {
    contents: SpinMutex<Contents>,
    /// Whether the thread that has locked it is in a game's code.
    is_calling_back: AtomicBool,
}

pub(crate) struct Contents {
    level: Option<Box<Level>>,
    /// Of the last handle that was made here. It outlasts the level.
    serial: u32,
}

static SHELVES: [Shelf; 1 << SHELF_BITS] = [const {
    let contents = SpinMutex::new(Contents { level: None, serial: 0 });
    Shelf { contents, is_calling_back: AtomicBool::new(false) }
}; _];

thread_local! {
    static IS_CALLING_BACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs a game's code while the level that `handle` points into is locked.
pub(crate) fn call_back<T>(handle: i64, callback: impl FnOnce() -> T) -> T {
    let (outer, flag) = (IS_CALLING_BACK.replace(true), &SHELVES[shelf(handle)].is_calling_back);
    flag.store(true, Ordering::Relaxed);
    let result = callback();
    flag.store(false, Ordering::Relaxed);
    IS_CALLING_BACK.set(outer);
    result
}

/// Puts a level on a free shelf, and gives its handle.
pub(crate) fn shelve(mut level: Box<Level>) -> Outcome<AnyhzLevel> {
    for (index, shelf) in SHELVES.iter().enumerate() {
        if let Some(mut contents) = shelf.contents.try_lock().filter(|it| it.level.is_none()) {
            level.serial = contents.serial;
            level.handle = (index << SEAT_BITS) as i64;
            level.handle = level.new_handle(None)?;
            level.scene.scenery.engine.iter_mut().for_each(|engine| engine.level = level.handle);
            return Ok(contents.level.insert(level).handle);
        }
    }
    Err(Fault::new(ANYHZ_TOO_MANY, format_args!("there is room for only {} levels", SHELVES.len())))
}

/// The shelf that a handle points at, whether or not that has what the handle stands for.
#[inline]
pub(crate) fn lock(handle: i64) -> Outcome<SpinMutexGuard<'static, Contents>> {
    let shelf = &SHELVES[shelf(handle)];
    shelf.contents.try_lock().map_or_else(|| wait_for(shelf), Ok)
}

/// A system's mutex would cost every call a second atomic operation, and this wait is rare.
#[cold]
fn wait_for(shelf: &'static Shelf) -> Outcome<SpinMutexGuard<'static, Contents>> {
    // Only callbacks wait with a lock in hand, so a deadlock needs one to wait for another, or itself.
    while !(IS_CALLING_BACK.get() && shelf.is_calling_back.load(Ordering::Relaxed)) {
        match shelf.contents.try_lock() {
            Some(contents) => return Ok(contents),
            None => std::thread::yield_now(),
        }
    }
    Err(Fault::place("a callback cannot use a level that is calling back, or its movers"))
}

pub(crate) fn shelf(handle: i64) -> usize {
    (handle >> SEAT_BITS) as usize % SHELVES.len()
}

/// A level's own handle has none.
pub(crate) fn seat(handle: i64) -> Option<usize> {
    (handle as usize % (1 << SEAT_BITS)).checked_sub(1)
}

#[cold]
pub(crate) fn unknown(kind: &str, handle: i64) -> Fault {
    let cause = match (handle, kind, seat(handle)) {
        (0, ..) => "is null",
        (_, "level", Some(_)) | (_, "mover", None) => "is of another kind",
        _ => "has been freed",
    };
    Fault::new(ANYHZ_BAD_HANDLE, format_args!("the {kind}'s handle {cause}"))
}

impl Contents {
    #[inline]
    pub(crate) fn level(&mut self, handle: AnyhzLevel) -> Outcome<&mut Level> {
        self.any().filter(|it| it.handle == handle).ok_or_else(|| unknown("level", handle))
    }

    #[inline]
    pub(crate) fn any(&mut self) -> Option<&mut Level> {
        self.level.as_deref_mut()
    }

    pub(crate) fn clear(&mut self) {
        self.serial = self.level.take().map_or(self.serial, |level| level.serial);
    }
}

impl Level {
    /// One that nothing on its shelf has had, until 16 million have been made there.
    pub(crate) fn new_handle(&mut self, seat: Option<usize>) -> Outcome<i64> {
        const SEATS: usize = (1 << SEAT_BITS) - 1;
        let seat = seat.map_or(0, |seat| seat + 1);
        if seat > SEATS {
            let message = format_args!("a level has room for only {SEATS} movers");
            return Err(Fault::new(ANYHZ_TOO_MANY, message));
        }
        self.serial = (self.serial + 1) % (1 << SERIAL_BITS);
        let top = i64::from(1 << SERIAL_BITS | self.serial) << SHELF_BITS;
        Ok((top | shelf(self.handle) as i64) << SEAT_BITS | seat as i64)
    }
}

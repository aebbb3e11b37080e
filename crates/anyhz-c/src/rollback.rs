//! Copies and saves.

use anyhz_host::Character;
use anyhz_scene::Actor;

use crate::handle::{self, AnyhzLevel, AnyhzMover};
use crate::level::{Level, with_level};
use crate::mover::{Mover, in_level_of, with_mover};
use crate::naming::ByJson;
use crate::pointer::{fill, given, list, put};
use crate::settings::drop_idle_moves;
use crate::status::{AnyhzStatus, Outcome, guard};

impl Level {
    /// A clone of one of its movers, with that one's layers.
    fn snapshot(&mut self, mover: AnyhzMover, with_level: bool) -> Outcome<(Actor, u32)> {
        let source = self.hold(mover)?;
        let mut clone = Actor::of(source.actor.body.clone(), source.actor.mask());
        clone.is_clone = true;
        clone.copy(source.actor, with_level, source.scene);
        Ok((clone, *source.layers))
    }

    fn copy(&mut self, mover: AnyhzMover, source: AnyhzMover, with_level: bool) -> Outcome {
        self.hold(mover)?.check_between_frames()?;
        let seats = [self.seat(mover)?, self.seat(source)?];
        if let Ok([Some(mover), Some(source)]) = self.seats.get_disjoint_mut(seats) {
            mover.actor.copy(&source.actor, with_level, &mut self.scene);
        }
        Ok(())
    }
}

/// A level's movers but for clones, with their numbers as solids, in the order that a save has them.
fn eldest_first(seats: &mut [Option<Box<Mover>>]) -> impl Iterator<Item = (u64, &mut Character)> {
    let mut members: Vec<_> = seats.iter_mut().flatten().filter(|it| !it.actor.is_clone).collect();
    members.sort_by_key(|it| it.birth);
    members.into_iter().map(|it| (it.handle as u64, &mut it.actor.body))
}

/// Makes a snapshot of a mover and of its level's changes. Advancing it is a prediction, which
/// changes neither. Free it as any mover.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_clone(
    mover: AnyhzMover,
    clone: Option<&mut AnyhzMover>,
) -> AnyhzStatus {
    guard(|| {
        in_level_of(mover, |level| {
            let (out, (actor, layers)) = (given(clone, "clone")?, level.snapshot(mover, true)?);
            level.admit(actor, layers).map(|handle| *out = handle)
        })
    })
}

/// Gives a mover the state of another: to a clone to take a snapshot, and from one to roll back.
/// `with_level` takes or undoes the level's changes too. It is ignored for a source in another level.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_copy(
    mover: AnyhzMover,
    source: AnyhzMover,
    with_level: bool,
) -> AnyhzStatus {
    guard(|| {
        if handle::shelf(mover) == handle::shelf(source) {
            return in_level_of(mover, |level| level.copy(mover, source, with_level));
        }
        // Two locks at once could deadlock, so the state goes by way of a third mover.
        let (source, _) = in_level_of(source, |level| level.snapshot(source, false))?;
        in_level_of(mover, |level| {
            let it = level.hold(mover)?;
            it.check_between_frames()?;
            it.actor.copy(&source, false, it.scene);
            it.actor.body.mover.world_changed();
            Ok(())
        })
    })
}

/// Writes the mover and its moves as bytes that later releases and the npm package open too, and
/// writes their `size`. `with_level` adds what has been done to its level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_mover_save(
    mover: AnyhzMover,
    with_level: bool,
    buffer: *mut u8,
    capacity: usize,
    size: Option<&mut usize>,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        let bytes = it.actor.save::<ByJson>(with_level, it.scene)?;
        // SAFETY: C's promise.
        unsafe { fill(&bytes, buffer, capacity, size) }
    })
}

/// Goes back to what anyhz_mover_save wrote. For `with_level`, the level must have been made with the
/// same solids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_mover_restore(
    mover: AnyhzMover,
    with_level: bool,
    bytes: *const u8,
    size: usize,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        it.check_between_frames()?;
        // SAFETY: C's promise.
        let bytes = unsafe { list(bytes, size, "bytes") }?;
        it.actor.restore::<ByJson>(bytes, with_level, it.scene)?;
        drop_idle_moves(&mut it.actor.body);
        Ok(())
    })
}

/// Writes a number that peers compare at the same time, to learn whether they agree on a mover.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_checksum(
    mover: AnyhzMover,
    checksum: Option<&mut u32>,
) -> AnyhzStatus {
    with_mover(mover, |it| put(checksum, it.actor.checksum()?))
}

/// As anyhz_mover_save, for a level's changes and all its movers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_level_save(
    level: AnyhzLevel,
    buffer: *mut u8,
    capacity: usize,
    size: Option<&mut usize>,
) -> AnyhzStatus {
    with_level(level, |it| {
        it.check_between_frames()?;
        let members = eldest_first(&mut it.seats).map(|(id, character)| (id, &*character));
        let bytes = it.scene.save::<ByJson>(members)?;
        // SAFETY: C's promise.
        unsafe { fill(&bytes, buffer, capacity, size) }
    })
}

/// Goes back to what anyhz_level_save wrote. The level must have been made with the same solids, and
/// have as many movers. They take the states in the order that they were made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_level_restore(
    level: AnyhzLevel,
    bytes: *const u8,
    size: usize,
) -> AnyhzStatus {
    with_level(level, |it| {
        it.check_between_frames()?;
        // SAFETY: C's promise.
        let bytes = unsafe { list(bytes, size, "bytes") }?;
        let mut members: Vec<_> = eldest_first(&mut it.seats).collect();
        it.scene.restore::<ByJson>(bytes, &mut members)?;
        members.into_iter().for_each(|(_, character)| drop_idle_moves(character));
        Ok(())
    })
}

/// As anyhz_mover_checksum, for all the level's movers in any order.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_checksum(
    level: AnyhzLevel,
    checksum: Option<&mut u32>,
) -> AnyhzStatus {
    with_level(level, |it| put(checksum, it.scene.checksum(it.members().map(|it| &it.actor.body))))
}

#[cfg(test)]
mod tests {
    use anyhz::glam::DVec3;

    use super::*;
    use crate::level::anyhz_level_new;
    use crate::mover::anyhz_mover_new;
    use crate::status::ANYHZ_OK;

    #[test]
    fn a_save_keeps_its_order_when_serial_numbers_wrap() {
        let (mut level, mut movers) = (0, [0; 3]);
        // SAFETY: no pointer is given.
        assert_eq!(unsafe { anyhz_level_new(None, Some(&mut level)) }, ANYHZ_OK);
        handle::lock(level).unwrap().level(level).unwrap().serial = (1 << handle::SERIAL_BITS) - 2;
        for mover in &mut movers {
            // SAFETY: the list of settings is empty.
            unsafe { anyhz_mover_new(level, DVec3::ZERO.into(), std::ptr::null(), 0, Some(mover)) };
        }
        assert!(!movers.is_sorted());
        let mut contents = handle::lock(level).unwrap();
        let order = eldest_first(&mut contents.level(level).unwrap().seats);
        assert_eq!(Vec::from_iter(order.map(|(id, _)| id.cast_signed())), movers);
    }
}

//! A mover's weapons. The first call that changes them arms it.

use anyhz_kit::Arsenal;

use crate::handle::AnyhzMover;
use crate::mover::{Held, with_mover};
use crate::pointer::{offer, put};
use crate::solid::AnyhzSolidId;
use crate::status::AnyhzStatus;
use crate::vector::AnyhzVec3;

impl<'a> Held<'a> {
    fn armed(self) -> &'a mut Arsenal {
        self.actor.arsenal.get_or_insert_default()
    }
}

/// Holds or releases the trigger of a hitscan gun, which points along the aim.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_firing(mover: AnyhzMover, held: bool) -> AnyhzStatus {
    with_mover(mover, |it| {
        it.armed().set_firing(held);
        Ok(())
    })
}

/// Holds or releases the trigger of a grenade launcher, whose blasts throw the mover.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_throwing(mover: AnyhzMover, held: bool) -> AnyhzStatus {
    with_mover(mover, |it| {
        it.armed().set_throwing(held);
        Ok(())
    })
}

/// Makes a solid one that the weapons can hurt, with the centre at which blasts reach it.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_target(
    mover: AnyhzMover,
    solid: AnyhzSolidId,
    centre: AnyhzVec3,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        let centre = it.axes.take(centre);
        Ok(it.armed().set_target(solid.cast_unsigned(), centre)?)
    })
}

/// Says whether a grenade with this index, from zero, is in flight, and writes where.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_grenade(
    mover: AnyhzMover,
    index: usize,
    position: Option<&mut AnyhzVec3>,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        let found = it.actor.arsenal.as_ref().and_then(|held| held.grenades().nth(index));
        Ok(offer(position, found.map(|at| it.axes.give(at))))
    })
}

/// Writes how far the launcher's cooldown has got, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_grenade_progress(
    mover: AnyhzMover,
    progress: Option<&mut f64>,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        let cooldown = it.actor.arsenal.as_ref().map(Arsenal::grenade_cooldown);
        put(progress, cooldown.map_or(1.0, |it| it.progress()))
    })
}

//! Who the members are at a beat.

use super::place::Place;
use super::sighting::{Layers, Sighting};
use crate::Character;

/// The members of a [`Group`](super::Group) at a beat. One that is not added has left.
#[derive(Debug)]
pub struct Roll<'a> {
    places: &'a mut [Place],
    newcomers: Vec<Place>,
    /// The place of the last that was added.
    last: usize,
}

impl Roll<'_> {
    /// `id` is its number as a solid in the others' events, so it should be none of the world's.
    /// An id that is added twice counts once.
    pub fn add(&mut self, id: u64, layers: Layers, character: &Character) {
        let seen = Sighting::new(id, layers, character);
        match find(self.places, id, self.last) {
            Some(index) if self.places[index].is_present => {}
            Some(index) => {
                self.places[index].see(seen);
                self.last = index;
            }
            None => self.newcomers.push(Place::new(seen)),
        }
    }

    /// Brings `places` up to date.
    pub(super) fn call(places: &mut Vec<Place>, show: impl FnOnce(&mut Roll)) {
        places.iter_mut().for_each(|place| place.is_present = false);
        let mut roll = Roll { places, newcomers: Vec::new(), last: 0 };
        show(&mut roll);
        let newcomers = roll.newcomers;
        if !newcomers.is_empty() || places.iter().any(|place| !place.is_present) {
            places.retain(|place| place.is_present);
            places.extend(newcomers);
            sort(places);
            places.dedup_by_key(|place| place.seen.id);
        }
    }
}

pub(super) fn sort(places: &mut [Place]) {
    places.sort_unstable_by_key(|place| place.seen.id);
}

/// Where an id is among `places`, which are in order. It looks beside the `last` that was found, as
/// hosts mostly go up their ids, or down them as Bevy does.
pub(super) fn find(places: &[Place], id: u64, last: usize) -> Option<usize> {
    let is_there = |&index: &usize| places.get(index).is_some_and(|place| place.seen.id == id);
    let beside = [last + 1, last.wrapping_sub(1)].into_iter().find(is_there);
    beside.or_else(|| places.binary_search_by_key(&id, |place| place.seen.id).ok())
}

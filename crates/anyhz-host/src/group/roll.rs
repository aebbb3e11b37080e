//! Who the members are at a beat.

use super::place::Place;
use super::sighting::{Layers, Sighting};
use crate::Character;

/// The members of a [`Group`](super::Group) at a beat. One that is not added has left.
#[derive(Debug)]
pub struct Roll<'a> {
    places: &'a mut [Place],
    newcomers: Vec<Place>,
    /// Hosts mostly go in order of id, which needs no search.
    expected: usize,
}

impl Roll<'_> {
    /// `id` is its number as a solid in the others' events, so it should be none of the world's.
    /// An id that is added twice counts once.
    pub fn add(&mut self, id: u64, layers: Layers, character: &Character) {
        let seen = Sighting::new(id, layers, character);
        match find(self.places, id, self.expected) {
            Some(index) if self.places[index].is_present => {}
            Some(index) => {
                self.places[index].see(seen);
                self.expected = index + 1;
            }
            None => self.newcomers.push(Place::new(seen)),
        }
    }

    /// Brings `places` up to date.
    pub(super) fn call(places: &mut Vec<Place>, show: impl FnOnce(&mut Roll)) {
        places.iter_mut().for_each(|place| place.is_present = false);
        let mut roll = Roll { places, newcomers: Vec::new(), expected: 0 };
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
    places.sort_by_key(|place| place.seen.id);
}

/// Where an id is among `places`, which are in order. It tries `expected` first.
pub(super) fn find(places: &[Place], id: u64, expected: usize) -> Option<usize> {
    match places.get(expected) {
        Some(place) if place.seen.id == id => Some(expected),
        _ => places.binary_search_by_key(&id, |place| place.seen.id).ok(),
    }
}

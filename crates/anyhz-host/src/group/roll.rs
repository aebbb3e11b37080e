//! Who the members are at a beat.

use super::place::Place;
use super::sighting::{Layers, Sighting};
use crate::Character;

/// The members of a [`Group`](super::Group) at a beat. One that is not added has left.
#[derive(Debug)]
pub struct Roll<'a> {
    places: &'a mut [Place],
    are_present: Vec<bool>,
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
            Some(index) if std::mem::replace(&mut self.are_present[index], true) => {}
            Some(index) => {
                self.places[index].see(seen);
                self.expected = index + 1;
            }
            None => self.newcomers.push(Place::new(seen)),
        }
    }

    /// Brings `places` up to date, and says whether any came or went.
    pub(super) fn call(places: &mut Vec<Place>, show: impl FnOnce(&mut Roll)) -> bool {
        let are_present = vec![false; places.len()];
        let mut roll = Roll { places, are_present, newcomers: Vec::new(), expected: 0 };
        show(&mut roll);
        let Roll { are_present, newcomers, .. } = roll;
        let has_changed = !newcomers.is_empty() || are_present.contains(&false);
        if has_changed {
            let mut are_present = are_present.into_iter();
            places.retain(|_| are_present.next() == Some(true));
            places.extend(newcomers);
            places.sort_by_key(|place| place.seen.id);
            places.dedup_by_key(|place| place.seen.id);
        }
        has_changed
    }
}

/// Where an id is among `places`, which are in order. It tries `expected` first.
pub(super) fn find(places: &[Place], id: u64, expected: usize) -> Option<usize> {
    match places.get(expected) {
        Some(place) if place.seen.id == id => Some(expected),
        _ => places.binary_search_by_key(&id, |place| place.seen.id).ok(),
    }
}

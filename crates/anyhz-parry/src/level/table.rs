//! The bodies of a level by number, in pages that its snapshots share until one changes.

use std::sync::Arc;

use super::body::Body;

const PAGE: usize = 128;

/// `None` for a solid that was removed.
pub type Slot = Option<Arc<Body>>;

#[derive(Clone, Debug, Default)]
pub struct Table {
    pages: Vec<Arc<[Slot; PAGE]>>,
    /// How many numbers have been given out.
    count: usize,
}

impl Table {
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn get(&self, solid: usize) -> Option<&Arc<Body>> {
        self.pages.get(solid / PAGE)?[solid % PAGE].as_ref()
    }

    /// The slot of a number that has been given out.
    pub fn slot(&mut self, solid: usize) -> &mut Slot {
        &mut Arc::make_mut(&mut self.pages[solid / PAGE])[solid % PAGE]
    }

    pub fn push(&mut self, slot: Slot) {
        if self.count.is_multiple_of(PAGE) {
            self.pages.push(Arc::new([const { None }; PAGE]));
        }
        *self.slot(self.count) = slot;
        self.count += 1;
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Arc<Body>)> {
        (0..self.count).filter_map(|solid| Some((solid, self.get(solid)?)))
    }

    /// The numbers whose bodies the two do not share.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let page = |table: &Self, page: usize| table.pages.get(page).map(Arc::as_ptr);
        let body = |table: &Self, solid: usize| table.get(solid).map(Arc::as_ptr);
        (0..self.pages.len().max(other.pages.len()))
            .filter(move |&it| page(self, it) != page(other, it))
            .flat_map(|page| page * PAGE..(page + 1) * PAGE)
            .filter(move |&solid| body(self, solid) != body(other, solid))
    }
}

//! A query that passes over the bodies that it has found.

use godot::builtin::Rid;

use super::query::{Found, MAX_FOUND, Query};
use super::region::Ball;

pub struct Search<Q> {
    query: Q,
    /// The bodies to pass over, and those that the engine was last told of.
    known: Vec<Rid>,
    told: Vec<Rid>,
}

impl<Q: Query> Search<Q> {
    pub fn new(query: Q) -> Self {
        Self { query, known: Vec::new(), told: Vec::new() }
    }

    /// Passes over just these from now on, and says whether that is a change.
    pub fn pass_over(&mut self, bodies: impl IntoIterator<Item = Rid>) -> bool {
        self.known.clear();
        self.known.extend(bodies);
        self.known != self.told
    }

    /// Shapes of every other body in the ball and on a layer of `mask`, however many there are, and
    /// whether that is all of their shapes. They are passed over from now on too.
    pub fn find(&mut self, ball: Ball, mask: u32) -> (Vec<Found>, bool) {
        let mut all = Vec::new();
        loop {
            if self.told != self.known {
                self.told.clone_from(&self.known);
                self.query.pass_over(&self.told);
            }
            let shapes = self.query.find(ball, mask);
            for shape in &shapes {
                if !self.known[self.told.len()..].contains(&shape.body) {
                    self.known.push(shape.body);
                }
            }
            all.extend(&shapes);
            if shapes.len() < MAX_FOUND {
                let is_complete = all.len() == shapes.len();
                return (all, is_complete);
            }
        }
    }
}

//! Finds the bodies that may be in a box.

use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, TraversalAction};
use tinyvec::TinyVec;

use super::body::Body;
use super::table::Table;
use crate::geometry;

#[derive(Clone, Debug, Default)]
pub struct Index {
    /// A leaf for each body that the level was built with. It serves while that is `is_as_built`.
    built: Bvh,
    /// A leaf round the whole route of each other body, if that has an end.
    live: Bvh,
    /// The rest, in order.
    roaming: Vec<u32>,
}

impl Index {
    pub fn new(bodies: &Table) -> Self {
        let leaves = bodies.iter().map(|(_, body)| body.reach(Default::default(), 0.0));
        let mut index = Self { built: geometry::tree(leaves), ..Self::default() };
        bodies.iter().for_each(|(solid, body)| index.update(solid, Some(body)));
        index
    }

    pub fn update(&mut self, solid: usize, body: Option<&Body>) {
        let solid = solid as u32;
        self.live.remove(solid);
        let range = body.filter(|body| !body.is_as_built).map(|body| body.route.range(&body.shape));
        if let Some(Some(bounds)) = range {
            self.live.insert(bounds, solid);
        }
        match (self.roaming.binary_search(&solid), range == Some(None)) {
            (Ok(place), false) => _ = self.roaming.remove(place),
            (Err(place), true) => self.roaming.insert(place, solid),
            _ => {}
        }
    }

    /// Visits those that stand where the level was built with them.
    #[inline]
    pub fn each_built(&self, bodies: &Table, reach: &Aabb, visit: &mut impl FnMut(u64, &Body)) {
        each_leaf(&self.built, reach, |solid| {
            if let Some(body) = bodies.get(solid as usize).filter(|body| body.is_as_built) {
                visit(solid.into(), body);
            }
        });
    }

    /// Visits the others, by number. The tree's own order depends on its past, which a rollback does
    /// not undo, and would break ties in other ways.
    #[inline]
    pub fn each_live(&self, bodies: &Table, reach: &Aabb, visit: &mut impl FnMut(u64, &Body)) {
        if self.live.is_empty() && self.roaming.is_empty() {
            return;
        }
        let mut near = TinyVec::<[u32; 32]>::new();
        each_leaf(&self.live, reach, |solid| near.push(solid));
        near.sort_unstable();
        let (mut near, mut roaming) = (near.iter().peekable(), self.roaming.iter().peekable());
        while let Some(&solid) = near
            .next_if(|near| roaming.peek().is_none_or(|roaming| near < roaming))
            .or_else(|| roaming.next())
        {
            bodies.get(solid as usize).into_iter().for_each(|body| visit(solid.into(), body));
        }
    }
}

#[inline]
fn each_leaf(tree: &Bvh, reach: &Aabb, mut visit: impl FnMut(u32)) {
    tree.traverse(|node| {
        // With no early exit there is one branch to mispredict, and not six.
        if (node.mins() - reach.maxs).max(reach.mins - node.maxs()).max_element() > 0.0 {
            return TraversalAction::Prune;
        }
        node.leaf_data().into_iter().for_each(&mut visit);
        TraversalAction::Continue
    });
}

//! Avian's space as one character sees it, for one frame.

use std::cell::{Cell, OnceCell, RefCell};

use anyhz::{Hit, Sweep, World};
use avian3d::prelude::ColliderAabb;
use bevy_ecs::entity::Entity;

use super::placed::Placed;
use super::shape;
use super::space::Space;

/// The colliders that a character's path was planned against, and the courses that they were on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours(Vec<(Entity, Placed)>);

impl Neighbours {
    /// Whether any has gone, or left its course.
    pub fn have_departed(&self, space: &Space) -> bool {
        self.0.iter().any(|(entity, placed)| {
            space.obstacle(*entity).is_none_or(|now| !placed.leads_to(&now.placed))
        })
    }

    fn remember(&mut self, entity: Entity, placed: Placed) {
        if self.0.iter().all(|(known, _)| *known != entity) {
            self.0.push((entity, placed));
        }
    }
}

pub(super) struct View<'a> {
    space: &'a Space<'a, 'a>,
    character: Entity,
    /// In m/s. It is found at the first sweep of any character, and most frames have none.
    fastest_platform: &'a OnceCell<f64>,
    /// Those of an earlier frame, until the first sweep of this one.
    neighbours: RefCell<Neighbours>,
    has_swept: Cell<bool>,
}

impl<'a> View<'a> {
    pub fn new(
        space: &'a Space,
        character: Entity,
        fastest: &'a OnceCell<f64>,
        old: Neighbours,
    ) -> Self {
        let (neighbours, has_swept) = (old.into(), false.into());
        Self { space, character, fastest_platform: fastest, neighbours, has_swept }
    }

    pub fn into_neighbours(self) -> Neighbours {
        self.neighbours.into_inner()
    }

    /// Holds Avian's bounds of all that could be in the way, though those are from its last step.
    fn search_bounds(&self, sweep: &Sweep) -> ColliderAabb {
        let step = &self.space.last_step;
        let apart = sweep.time.abs_diff(step.end) + sweep.duration + step.length;
        let fastest = self.fastest_platform.get_or_init(|| self.space.fastest_platform());
        let margin = fastest * apart.as_secs_f64() + shape::ROUNDING;
        let (low, high) = sweep.bounds();
        ColliderAabb { min: (low - margin).as_vec3(), max: (high + margin).as_vec3() }
    }

    fn hit(&self, sweep: &Sweep, entity: Entity) -> Option<Hit> {
        let obstacle = self.space.obstacle(entity)?;
        self.neighbours.borrow_mut().remember(entity, obstacle.placed);
        let shape = &**obstacle.collider.shape_scaled();
        let mut hit = obstacle.placed.sweep(sweep, |sweep, pose| {
            // A margin round the shape is the same as one round the capsule.
            let (mut padded, margin) = (*sweep, obstacle.margin);
            (padded.radius, padded.height) = (sweep.radius + margin, sweep.height + 2.0 * margin);
            padded.from.y -= margin;
            let mut hit = shape::hit(shape, pose, &padded)?;
            hit.point += hit.normal * margin;
            Some(hit)
        })?;
        (hit.solid, hit.friction_scale) = (entity.to_bits(), obstacle.friction_scale);
        Some(hit)
    }
}

impl World for View<'_> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        if !self.has_swept.replace(true) {
            self.neighbours.borrow_mut().0.clear();
        }
        let mut first: Option<Hit> = None;
        let consider = |entity| {
            if self.space.blocks(entity, self.character)
                && let Some(hit) = self.hit(sweep, entity)
            {
                // Avian reorders its trees as it steps, so the order of the search must not settle
                // a tie.
                let mut both = [first.unwrap_or(hit), hit];
                both.sort_by_key(|hit| hit.solid);
                first = sweep.first(both);
            }
            true
        };
        self.space
            .spatial
            .aabb_intersections_with_aabb_callback(self.search_bounds(sweep), consider);
        first
    }
}

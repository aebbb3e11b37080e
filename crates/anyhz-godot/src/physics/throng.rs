//! The characters round one body. Its queries pass over them, since the roster says where they are.

use std::rc::Rc;

use anyhz::glam::DVec3;
use godot::builtin::Rid;

use super::look::Look;
use super::reading::Reading;
use super::region::Region;
use super::roster::Roster;
use super::server::Server;

/// How far beyond the look's ball characters are taken in, in metres, so that the list seldom changes.
const SPARE: f64 = 1.0;

pub struct Throng<S: Server> {
    own: Rc<Reading<S>>,
    /// In order of RID, with the body itself among them. To hold one keeps it on the roster.
    members: Vec<(Rid, Rc<Reading<S>>)>,
    /// Those in the look's ball that no sweep has come near.
    pub bystanders: Vec<Bystander<S>>,
}

pub struct Bystander<S: Server> {
    pub reading: Rc<Reading<S>>,
    pub bounds: Region,
    /// Whether its floor or its walls move it.
    pub is_carried: bool,
}

impl<S: Server> Throng<S> {
    pub fn new(own: Rc<Reading<S>>) -> Self {
        Self { members: vec![(own.handle.body, own.clone())], own, bystanders: Vec::new() }
    }

    pub fn bodies(&self) -> impl Iterator<Item = Rid> {
        self.members.iter().map(|&(body, _)| body)
    }

    /// For one that is on the roster.
    pub fn add(&mut self, reading: Rc<Reading<S>>) {
        if let Err(place) = self.find(reading.handle.body) {
            self.members.insert(place, (reading.handle.body, reading));
        }
    }

    /// Lists the bystanders, and takes in any on the roster that have come near.
    pub fn list(&mut self, roster: &mut Roster<S>, server: &S, look: &Look) {
        let is_stranger =
            |it: &Rc<Reading<S>>| !Rc::ptr_eq(it, &self.own) && !it.is_fellow(&self.own);
        if !roster.is_fresh(look) {
            // No query would tell of one that has been moved or has grown into the ball.
            for (_, reading) in self.members.iter().filter(|(_, it)| is_stranger(it)) {
                roster.read(reading, server, look);
            }
        }
        let mut is_outgrown = false;
        let mut bystanders = std::mem::take(&mut self.bystanders);
        bystanders.clear();
        for reading in roster.within(look.ball) {
            is_outgrown |= self.find(reading.handle.body).is_err();
            if is_stranger(&reading) {
                let is_carried = reading
                    .outing
                    .get()
                    .is_some_and(|it| it.gait.carried + it.gait.shoved != DVec3::ZERO);
                bystanders.push(Bystander { reading, bounds: Region::EMPTY, is_carried });
            }
        }
        for Bystander { reading, bounds, .. } in &mut bystanders {
            *bounds = roster.read(reading, server, look);
        }
        self.bystanders = bystanders;
        if is_outgrown {
            let near = roster.within(look.ball.grown(SPARE * look.grain)).chain([self.own.clone()]);
            self.members = near.map(|reading| (reading.handle.body, reading)).collect();
            self.members.sort_unstable_by_key(|(body, _)| body.to_u64());
            self.members.dedup_by_key(|(body, _)| *body);
        }
    }

    fn find(&self, body: Rid) -> Result<usize, usize> {
        self.members.binary_search_by_key(&body.to_u64(), |(member, _)| member.to_u64())
    }
}

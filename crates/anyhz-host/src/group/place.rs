//! What the group keeps for each member, and how a beat renews it.

use std::cmp::Ordering;

use anyhz::glam::DVec3;
use anyhz::{Error, Mover, Nudger, World};

use super::BEAT;
use super::fence::{self, Fence, Terms};
use super::sighting::Sighting;

/// The nearest fences that are kept. Twelve balls can touch one.
const MAX_FENCES: usize = 12;

/// How fast those that overlap are parted, in radii a second.
const PARTING_SPEED: f64 = 5.0;

/// A plan strays from its velocity by less than this within a beat, in radii.
const STRAY: f64 = 0.05;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Place {
    pub seen: Sighting,
    pub fences: Vec<Fence>,
    /// How many neighbours those were made among, unless it overlapped or was nudged.
    company: Option<usize>,
    /// Its frame at the beat before, which its riders take whatever their order.
    last_frame: DVec3,
    pub findings: Findings,
    /// Whether it is at rest just where it was at the beat before.
    pub is_still: bool,
    /// Whether it is still, and its neighbours see no change in it at all.
    is_calm: bool,
    /// Whether it has been shown at this beat.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub is_present: bool,
    /// Whether this is its first beat.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_new: bool,
    /// What it must do at the start of its next turn.
    duty: Option<Duty>,
}

/// What a member's plans have found since the beat.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Findings {
    /// Whether its plan rests on a fence.
    pub has_met: bool,
    /// How many seconds after the beat its ground changed its velocity, and by how much.
    pub jolt: Option<(f64, DVec3)>,
}

/// To plan again, after these.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Duty {
    parting: DVec3,
    nudge: DVec3,
}

/// Room to work out one member's part in a beat.
#[derive(Clone, Debug, Default)]
pub struct Meeting {
    company: usize,
    terms: Vec<Terms>,
    nudging: Vec<usize>,
    nudgers: Vec<Nudger>,
    nudge: DVec3,
}

impl Meeting {
    /// Holds member `index` against its `neighbours`. They come in any order, and sums round, so
    /// everything is put in order before it is added.
    pub fn hold(
        &mut self,
        all: &[Place],
        index: usize,
        neighbours: &[u32],
        are_layers_mutual: bool,
    ) {
        self.terms.clear();
        self.nudging.clear();
        (self.company, self.nudge) = (neighbours.len(), DVec3::ZERO);
        let me = &all[index].seen;
        for place in neighbours.iter().map(|&it| it as usize) {
            let other = &all[place].seen;
            let is_blocked =
                me.is_blocked_by(other) && (other.is_blocked_by(me) || !are_layers_mutual);
            let terms = is_blocked.then(|| fence::between(me, other)).flatten();
            // One that walks into a fence would be thrown off it again and again.
            let is_pressing = terms.as_ref().is_some_and(|it| fence::holds_back(&it.fence, me));
            if me.nudger.is_some() && other.nudger.is_some() && !is_pressing {
                let at = self.nudging.partition_point(|&it| all[it].seen.order(other).is_lt());
                self.nudging.insert(at, place);
            }
            if let Some(terms) = terms {
                let at = self.terms.partition_point(|it| nearest_first(it, &terms).is_lt());
                self.terms.insert(at, terms);
            }
        }
        if let Some(nudger) = me.nudger.filter(|_| !self.nudging.is_empty()) {
            let ranked = |&place: &usize| {
                let other = &all[place].seen;
                Some(other.nudger?.with_id(if other.order(me).is_lt() { 0 } else { 2 }))
            };
            self.nudgers.clear();
            self.nudgers.extend(self.nudging.iter().filter_map(ranked));
            self.nudge = nudger.with_id(1).impulse(&self.nudgers, BEAT);
        }
    }

    fn parting(&self, me: &Sighting) -> DVec3 {
        let overlaps = || self.terms.iter().filter(|it| it.parting > 0.0);
        let closing = overlaps().map(|it| it.closing).fold(0.0, f64::max);
        let sum: DVec3 = overlaps().map(|it| it.fence.normal * it.parting).sum();
        sum.clamp_length_max((PARTING_SPEED * me.figure.scale() + closing) * BEAT)
    }
}

fn nearest_first(a: &Terms, b: &Terms) -> Ordering {
    let rest = |it: &Terms| {
        let Fence { normal, velocity, tip, .. } = it.fence;
        (it.parting, [normal, velocity, tip].map(|it| it.to_array()))
    };
    let by_rest = || rest(a).partial_cmp(&rest(b)).unwrap_or(Ordering::Equal);
    a.fence.gap.total_cmp(&b.fence.gap).then_with(by_rest)
}

impl Place {
    pub fn new(seen: Sighting) -> Self {
        Self {
            seen,
            fences: Vec::new(),
            company: None,
            last_frame: seen.frame,
            is_new: true,
            findings: Findings::default(),
            is_still: false,
            is_calm: false,
            is_present: true,
            duty: None,
        }
    }

    /// Takes the sighting of a new beat.
    pub fn see(&mut self, mut seen: Sighting) {
        seen.follow(&self.seen);
        (self.is_present, self.findings.jolt) = (true, None);
        self.is_still = seen.figure == self.seen.figure && seen.velocity == DVec3::ZERO;
        self.is_calm = self.is_still && self.company.is_some() && seen.looks_like(&self.seen);
        (self.last_frame, self.seen, self.duty) = (self.seen.frame, seen, None);
    }

    /// Whether member `index` needs new fences. Calm neighbours were all there at the beat before,
    /// so if there are as many, they are the same ones.
    pub fn is_disturbed(all: &[Self], index: usize, neighbours: &[u32]) -> bool {
        let is_calm = |place: usize| all[place].is_calm;
        !(is_calm(index)
            && all[index].company == Some(neighbours.len())
            && neighbours.iter().all(|&it| is_calm(it as usize)))
    }

    /// Fills in what member `index` owes to its `neighbours`, before any pair is looked at.
    pub fn rank(all: &mut [Self], index: usize, neighbours: &[u32]) {
        let is_new = std::mem::take(&mut all[index].is_new);
        if neighbours.is_empty() {
            return;
        }
        if is_new {
            // One that was saved on a member may know that by a number which it no longer has.
            let (me, others) =
                (&all[index].seen, neighbours.iter().map(|&it| &all[it as usize].seen));
            let under = others.filter(|other| me.stands_on(other)).min_by(|a, b| a.order(b));
            all[index].seen.ground = under.map(|it| it.id).or(me.ground);
        }
        let (me, mut rank, mut carrier) = (&all[index].seen, 0, None);
        for place in neighbours.iter().map(|&it| &all[it as usize]) {
            let other = &place.seen;
            rank += u32::from(me.figure.has_on_axis(other.figure.foot) && other.order(me).is_lt());
            if me.ground == Some(other.id) {
                carrier = Some(place.last_frame);
            }
        }
        let Self { seen, is_calm, .. } = &mut all[index];
        seen.rank = rank;
        if let Some(frame) = carrier {
            *is_calm &= seen.is_rider && seen.frame == frame;
            seen.ride(frame);
        }
    }

    /// Takes its new fences, and works out whether its plan must make way for them.
    pub fn take(&mut self, meeting: &Meeting) {
        let fences = || meeting.terms.iter().take(MAX_FENCES).map(|terms| &terms.fence);
        let is_in_reach = |fence: &&Fence| {
            let closing = fence.normal.dot(fence.velocity - self.seen.velocity);
            fence.gap <= closing * BEAT + STRAY * self.seen.figure.scale()
        };
        let near = || fences().filter(is_in_reach);
        let is_stale = match self.is_still {
            true => near().ne(self.fences.iter().filter(is_in_reach)),
            false => self.findings.has_met || near().next().is_some(),
        };
        self.fences.clear();
        self.fences.extend(fences());
        let is_absorbed = self.is_still && fence::stop(&self.fences, meeting.nudge);
        let nudge = if is_absorbed { DVec3::ZERO } else { meeting.nudge };
        let duty = Duty { parting: meeting.parting(&self.seen), nudge };
        self.duty = (is_stale || [duty.parting, duty.nudge] != [DVec3::ZERO; 2]).then_some(duty);
        let is_clear = meeting.terms.iter().all(|terms| terms.parting == 0.0);
        self.company = (is_clear && duty.nudge == DVec3::ZERO).then_some(meeting.company);
    }

    /// Does to the mover what the last beat called for, once.
    pub fn brief(&mut self, mover: &mut Mover, scene: &dyn World) -> Result<(), Error> {
        let Some(Duty { parting, nudge }) = self.duty.take() else { return Ok(()) };
        self.findings.has_met = false;
        mover.world_changed();
        if parting != DVec3::ZERO {
            let moved = mover.make_way(parting, scene)?;
            self.seen.figure.foot += moved;
            for fence in &mut self.fences {
                // Room that parting has won is not walked back into.
                fence.gap = (fence.gap + fence.normal.dot(moved).min(0.0)).max(fence.gap.min(0.0));
            }
        }
        mover.add_impulse(nudge)
    }

    pub fn renumber(&mut self, mut renumber: impl FnMut(u64) -> u64) {
        self.seen.id = renumber(self.seen.id);
        self.seen.ground = self.seen.ground.map(&mut renumber);
        self.fences.iter_mut().for_each(|fence| fence.solid = renumber(fence.solid));
    }
}

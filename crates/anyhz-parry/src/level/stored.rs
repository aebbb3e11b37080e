//! A level's changes, for a saved game or a peer. What a release has written must go on opening, so
//! these structs never change, and a new layout is a new variant of [`Version`].

use std::sync::Arc;
use std::time::Duration;

use anyhz::glam::{DMat3, DVec3};
use parry3d_f64::bounding_volume::Aabb;
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::notices::{Notice, Notices};
use super::presence::Presence;
use super::route::Leg;
use super::table::Slot;
use super::{Level, Snapshot};
use crate::error::{Cause, Error, MAX_SPEED, MAX_SPIN, MAX_TIME, each_within, within};
use crate::solid::Solid;

/// The furthest that a solid can have gone, in metres: three centuries at its highest speed.
const FURTHEST: f64 = 2e14;

/// All that has been done to a level since it was built, for serde.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Changes(Version);

#[derive(Clone, Debug, Deserialize, Serialize)]
enum Version {
    V1 {
        /// How many solids the level was built with.
        built: usize,
        /// Those of them that differ, and `None` if they were removed.
        changed: Vec<(usize, Option<State>)>,
        added: Vec<Option<(Solid, State)>>,
        notices: Vec<(Duration, [DVec3; 2], bool)>,
    },
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct State {
    is_off: bool,
    is_removed: bool,
    switched_at: Duration,
    put_off_to: Duration,
    /// None for a solid that is as it was built.
    legs: Vec<StoredLeg>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct StoredLeg {
    since: Duration,
    time: f64,
    pivot: DVec3,
    velocity: DVec3,
    spin: DVec3,
    turn: Option<[f64; 9]>,
    is_errand: bool,
}

impl Changes {
    /// Whether the level is as it was built.
    pub fn is_empty(&self) -> bool {
        let Version::V1 { changed, added, .. } = &self.0;
        changed.is_empty() && added.is_empty()
    }
}

impl Level {
    /// What movers at `time` need to know of a snapshot, to carry on in a level that is built anew.
    pub fn save(&self, snapshot: &Snapshot, time: Duration) -> Changes {
        // A mover takes a change a nanosecond late, and that change is from the leg before.
        let since = time.saturating_sub(Duration::from_nanos(2));
        let (bodies, built) = (&snapshot.bodies, self.built.count());
        let state = |body: &Arc<Body>| State::of(body, since);
        let get = |solid| {
            bodies.get(solid).filter(|it| !it.presence.is_removed || it.presence.is_met(since))
        };
        let changed = bodies.differences(&self.built).take_while(|&solid| solid < built);
        let described = |body: &Arc<Body>| Some((body.shape.source.clone()?, state(body)));
        let notices = snapshot.notices.0.iter().filter(|notice| notice.time >= since);
        Changes(Version::V1 {
            built,
            changed: changed.map(|solid| (solid, get(solid).map(state))).collect(),
            added: (built..bodies.count()).map(|solid| described(get(solid)?)).collect(),
            notices: notices
                .map(|it| (it.time, [it.reach.mins, it.reach.maxs], it.is_zone))
                .collect(),
        })
    }

    /// Checks the changes that were saved from a level with the same solids, for
    /// [`restore`](Self::restore).
    pub fn open(&self, changes: &Changes) -> Result<Snapshot, Error> {
        let Version::V1 { built, changed, added, notices } = &changes.0;
        let mut bodies = self.built.clone();
        if *built != bodies.count() {
            let cause = Cause::OtherLevel { saved: *built, count: bodies.count() };
            return Err(Error { solid: bodies.count().min(*built), cause });
        }
        for &(solid, ref state) in changed {
            let fault = |cause| Error { solid, cause };
            let body = self.built.get(solid).ok_or(fault(Cause::NoSuchSolid))?;
            let slot = state.as_ref().map_or(Ok(None), |state| state.applied(Body::clone(body)));
            *bodies.slot(solid) = slot.map_err(fault)?;
        }
        for entry in added {
            let solid = bodies.count();
            let slot = entry.as_ref().map_or(Ok(None), |(given, state)| {
                // A mesh that the level still has needs no new tree.
                let same =
                    self.bodies.get(solid).filter(|it| it.shape.source.as_ref() == Some(given));
                state.applied(
                    same.map_or_else(|| Body::added(given.clone()), |it| Ok(Body::clone(it)))?,
                )
            });
            bodies.push(slot.map_err(|cause| Error { solid, cause })?);
        }
        let notice = |&(time, [mins, maxs], is_zone): &(_, [DVec3; 2], _)| Notice {
            time,
            reach: Aabb { mins, maxs },
            is_zone,
        };
        Ok(Snapshot { bodies, notices: Notices(notices.iter().map(notice).collect()) })
    }
}

impl State {
    fn of(body: &Body, since: Duration) -> Self {
        let legs = body.route.legs.iter().skip(body.route.place_at(since));
        let legs = legs.filter(|_| !body.is_as_built).map(|leg| StoredLeg {
            since: leg.since,
            time: leg.course.time,
            pivot: leg.course.pivot,
            velocity: leg.course.velocity,
            spin: leg.course.spin,
            turn: (leg.turn != DMat3::IDENTITY).then(|| leg.turn.to_cols_array()),
            is_errand: leg.is_errand,
        });
        let Presence { is_off, is_removed, since: switched_at } = body.presence;
        Self { is_off, is_removed, switched_at, put_off_to: body.put_off_to, legs: legs.collect() }
    }

    fn applied(&self, mut body: Body) -> Result<Slot, Cause> {
        if let Some([from, to]) = self.legs.array_windows().find(|[a, b]| a.since > b.since) {
            return Err(Cause::EndsBeforeStart { from: from.since, to: to.since });
        }
        if !self.legs.is_empty() {
            let first = *body.route.legs[0];
            body.route.legs.clear();
            for leg in &self.legs {
                body.route.legs.push_back(Arc::new(leg.applied(first)?));
            }
            body.is_as_built = false;
        }
        let Self { is_off, is_removed, switched_at: since, put_off_to, .. } = *self;
        (body.presence, body.put_off_to) = (Presence { is_off, is_removed, since }, put_off_to);
        Ok(Some(Arc::new(body)))
    }
}

impl StoredLeg {
    fn applied(&self, Leg { mut course, .. }: Leg) -> Result<Leg, Cause> {
        within("since", self.since.as_secs_f64(), 0.0, MAX_TIME)?;
        course.time = within("time", self.time, 0.0, MAX_TIME)?;
        course.pivot = each_within("position", self.pivot, -FURTHEST, FURTHEST)?;
        course.velocity = each_within("velocity", self.velocity, -MAX_SPEED, MAX_SPEED)?;
        course.spin = each_within("spin", self.spin, -MAX_SPIN, MAX_SPIN)?;
        let turn = self.turn.as_ref().map_or(DMat3::IDENTITY, DMat3::from_cols_array);
        for part in (turn * turn.transpose() - DMat3::IDENTITY).to_cols_array() {
            within("the stretch of its rotation", part, -0.01, 0.01)?;
        }
        Ok(Leg { since: self.since, course, turn, is_errand: self.is_errand })
    }
}

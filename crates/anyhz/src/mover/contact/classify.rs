//! What a contact is to the body: ground, a step or a wall.

use glam::DVec3;

use super::body::Body;
use super::probe::Probe;
use super::step::{Face, is_low};
use super::surface::Surface;
use crate::mover::tolerance::RISER;

/// Each kind of step comes with its base, the ground at its foot.
pub enum Kind {
    /// Ground that can be walked on.
    Ground,
    /// The face or edge of a step, which the body rolls over.
    Step(Surface),
    /// A face that the body has begun to climb, and that has turned out to have no room on top. It
    /// holds the body up, and is a wall to any more climbing.
    DeadEnd(Surface),
    /// The upright side of a step. The body is lifted at once onto its tread, at `top`.
    Riser { base: Surface, tread: Surface, top: DVec3 },
    /// A wall, a ceiling or a steep slope.
    Wall,
}

/// What `surface` is to a body that touches it at `position`, and is driven along `push`.
pub fn classify(
    body: &Body,
    probe: &Probe,
    surface: &Surface,
    position: DVec3,
    push: DVec3,
) -> Kind {
    let (build, shape, normal) = (&body.build, probe.shape, surface.normal);
    let face = Face { body, probe, surface, position, push };
    // The way out of a solid that is this deep is a push, and not a climb.
    if surface.gap(position) < -(shape.max_push() * normal.y).max(shape.reach()) {
        return Kind::Wall;
    }
    // The edge of a ledge has a walkable normal too, where a round foot hangs far below it.
    if build.is_walkable(normal) && (1.0 - normal.y) * shape.rounding() <= build.step_height {
        return Kind::Ground;
    }
    if !build.is_walkable(normal) && !is_low(body, surface, position) {
        return Kind::Wall;
    }
    let [parting, pulled] =
        [body.velocity - surface.velocity, push].map(|it| surface.outward().dot(it));
    let is_pressed = parting < 0.0 || pulled < 0.0;
    if normal.y < RISER {
        // A flat foot catches an edge from the air, as a round one does, unless it steers away.
        let has_hold = body.is_grounded() || (shape.is_flat() && pulled <= 0.0);
        let can_mount = is_pressed && has_hold && face.carries_on(push);
        return match can_mount.then(|| face.find_base(|base| face.mount(base))).flatten() {
            Some((base, (tread, top))) => Kind::Riser { base, tread, top },
            None => Kind::Wall,
        };
    }
    let old = body.ground().filter(|old| body.is_grounded() && old.continues(surface));
    let (is_on_it, is_climbing) = (old.is_some(), old.is_some() && body.base.is_some());
    // An edge that passed the test when it was met is the same edge while the foot rolls over it.
    let is_same_edge = old.is_some_and(|old| surface.point.y <= old.point.y + shape.touching());
    if is_climbing
        && is_same_edge
        && body.walls.is_empty()
        && let Some(base) = face.own_base()
    {
        return Kind::Step(base);
    }
    let needs_room = !build.is_walkable(normal) && (is_pressed || !is_on_it);
    if needs_room && let Some((base, _)) = face.find_base(|base| face.top(base)) {
        return Kind::Step(base);
    }
    let depth = if is_pressed { build.step_height } else { build.snap_distance };
    let base = || face.kept_base().filter(|_| is_climbing).or_else(|| face.base_within(depth));
    match (needs_room, is_climbing || (is_same_edge && !shape.is_flat())) {
        (true, false) => Kind::Wall,
        (true, true) => base().map_or(Kind::Wall, Kind::DeadEnd),
        (false, _) => base().map_or(Kind::Wall, Kind::Step),
    }
}

/// The base of a dead end, if `wall` is a steep face that the ground has run out into, under a body
/// that presses on. The body would slip back, and climb to there again.
pub fn dead_end(body: &Body, probe: &Probe, wall: &Surface, push: DVec3) -> Option<Surface> {
    let is_into = |way: DVec3| wall.outward().dot(way) < 0.0;
    let is_run_onto = is_into(body.heading(push))
        && wall.gap(body.position) <= probe.shape.near()
        && !body.walls.iter().any(|held| held.continues(wall));
    let is_pressed = is_into(body.steered_velocity()) || is_into(push);
    let old = body.ground().filter(|old| is_run_onto || (is_pressed && old.continues(wall)))?;
    (body.is_grounded() && wall.normal.y >= RISER).then_some(())?;
    match body.base {
        Some(_) => Face { body, probe, surface: wall, position: body.position, push }.kept_base(),
        None => (!body.build.takes_lift).then_some(*old),
    }
}

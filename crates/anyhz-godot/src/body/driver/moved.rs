//! A node that something else has moved: a script, or one of its parents.

use anyhz::glam::DVec3;
use anyhz::{Error, Input, Mover, OpenAir, Push, World};
use anyhz_host::Stage;

use super::Driver;
use crate::body::host::Host;
use crate::body::surroundings::Surroundings;
use crate::convert::Units;

/// Two nodes have gone the same way if they differ by this share of their distance from the origin,
/// or of a metre. It is many times the rounding of an `f32`.
const SAME_WAY: f64 = 1e-5;

/// Two jumps are one if they differ by less than this share, since the floor also travels.
const SAME_JUMP: f64 = 0.25;

/// A body that is put within this many radii of a floor stands there.
const STANDING: f64 = 0.1;

impl<H: Host> Driver<H> {
    /// Takes in where the node is, and looks at the world there. True if the mover has been moved.
    pub(super) fn follow_node(&mut self, host: &H) -> Result<bool, Error> {
        let push = self.body.push;
        let (origin, foot, mask) = (host.origin(), self.foot(host), self.zone_mask);
        let (way, standing) = (self.anchor.way_to(origin), self.stature.standing().foot);
        let (Some(around), mover) = (&mut self.around, &mut self.body.mover) else {
            return Ok(false);
        };
        if way != Some(DVec3::ZERO) {
            Input::Teleport { position: foot, velocity: DVec3::ZERO }.validate()?;
        }
        let is_by_parent = || self.anchor.has_kept_its_place_in_parent(host);
        let (from, time) = (mover.position(), mover.time().as_secs_f64());
        let jump = |around: &Surroundings<H>| around.scene.floor_jump(from, time, around.ticks);
        let is_like = |jump: DVec3, way: DVec3| jump.distance(way) < SAME_JUMP * way.length();
        let mut has_floor_come = true;
        let way = match way {
            // The floor's own course carries it, unless that has jumped.
            Some(way) if has_gone_with_floor(around, host, way, is_by_parent) => {
                self.anchor.accept(origin);
                let is_drawn = way != DVec3::ZERO;
                jump(around).inspect(|&jump| around.scene.take_floor_along(from, jump, is_drawn))
            }
            Some(DVec3::ZERO) => None,
            Some(way) if jump(around).is_some_and(|jump| is_like(jump, way)) => {
                around.scene.take_floor_along(from, way, true);
                Some(way)
            }
            Some(way) if mover.ground().is_some() => {
                around.scene.forget_plan();
                around.look(mover, foot, push, mask);
                let floor = around.scene.floor();
                let stays_on =
                    floor_at(mover, from + way, around).is_some_and(|it| Some(it) == floor);
                let is_adrift = !stays_on && floor_at(mover, foot, around).is_none();
                has_floor_come = is_adrift && around.scene.could_floor_jump(way);
                if has_floor_come {
                    around.scene.take_floor_along(from, way, true);
                } else if !stays_on {
                    return put(mover, (origin, foot), standing, around, push, mask);
                }
                Some(way)
            }
            _ => return put(mover, (origin, foot), standing, around, push, mask),
        };
        let Some(way) = way else {
            around.look(mover, from, push, mask);
            return Ok(false);
        };
        around.scene.forget_plan();
        around.look(mover, from + way, push, mask);
        if has_floor_come {
            return mover.shift(way).map(|()| true);
        }
        mover.teleport(from + way, mover.velocity(), around.world()).map(|()| true)
    }
}

/// Whether the node has gone its `way` because its floor has, or would if that did.
fn has_gone_with_floor<H: Host>(
    around: &Surroundings<H>,
    host: &H,
    way: DVec3,
    is_by_parent: impl Fn() -> bool,
) -> bool {
    if way == DVec3::ZERO {
        return around.scene.is_floor_above(host.node());
    }
    let poses = around.floor_pose.zip(around.scene.floor_pose());
    poses.filter(|(before, now)| before != now).is_some_and(|(before, now)| {
        let origin = host.origin();
        let carried = (now * before.inverse()).transform_point3(origin - way);
        let size = origin.length().max(way.length()).max(host.units().grain());
        // A floor that is synced to physics follows its parent's jump only at the next tick.
        carried.distance(origin) <= SAME_WAY * size
            || is_by_parent() && !around.scene.could_floor_jump(way)
    })
}

/// The solid that the mover would stand on with its foot here.
fn floor_at<H: Host>(mover: &Mover, foot: DVec3, around: &Surroundings<H>) -> Option<u64> {
    let mut copy = *mover;
    copy.teleport(foot, mover.velocity(), around.world()).ok()?;
    let is_there = copy.position().distance(foot) <= STANDING * mover.tuning().radius;
    copy.ground().filter(|_| is_there).map(|ground| ground.solid)
}

fn put<H: Host>(
    mover: &mut Mover,
    (origin, foot): (DVec3, DVec3),
    standing: DVec3,
    around: &mut Surroundings<H>,
    push: Option<Push>,
    zone_mask: u32,
) -> Result<bool, Error> {
    around.forget_path();
    around.look(mover, foot, push, zone_mask);
    let foot = turned_foot(mover, origin, standing, around.world());
    mover.teleport(foot, mover.velocity(), around.world()).map(|()| true)
}

/// The foot of a node that is put at `origin`, once that has turned about its origin to the up that holds
/// there. `standing` is the way to the foot while it is upright.
pub fn turned_foot(mover: &Mover, origin: DVec3, standing: DVec3, world: &dyn World) -> DVec3 {
    let mut there = mover.body();
    there.from = origin;
    let up = world.gravity(&there).and_then(|it| it.up_at(origin)).unwrap_or(mover.given_up());
    let mut turned = *mover;
    if up != mover.up() {
        _ = turned.set_up(up, &OpenAir).and(turned.teleport(origin, DVec3::ZERO, &OpenAir));
    }
    origin + turned.to_world(standing)
}

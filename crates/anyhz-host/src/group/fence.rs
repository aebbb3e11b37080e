//! The rule for two members that are near: where each must stop until the next beat.
//!
//! Neither counts on the other to get out of its way, since a wall may stop that one at any time. So
//! one that follows another keeps a beat's travel behind it.

use anyhz::glam::DVec3;

use super::BEAT;
use super::figure::Figure;
use super::sighting::Sighting;

/// Each may go this far past its half of a gap, in radii, so that the last of a gap closes at once.
const GRACE: f64 = 0.0025;

/// Two that overlap by more than this, in radii, are parted. It is twice the grace and a bit.
const SLOP: f64 = 0.006;

/// How far one can rise into its rider before it is blocked, in radii. The rider is lifted at the
/// next beat, so a carrier can start up a slope.
const HEADROOM: f64 = 0.008;

/// A fence whose normal has less than this along a rider's up is beside it.
const ON_TOP: f64 = 0.5;

/// A gap in metres, a speed in m/s or a difference of cosines that is under this is rounding.
const TOUCHING: f64 = 1e-6;

/// Looks ahead for the plane at which two will meet. Round shapes need one, and corners more.
const MAX_LOOKS: usize = 3;

/// A plane that a member stays in front of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fence {
    /// The id of the member behind it.
    pub solid: u64,
    /// A unit vector toward the member.
    pub normal: DVec3,
    /// From the member, at the beat, in metres.
    pub gap: f64,
    /// In m/s.
    pub velocity: DVec3,
    /// Where the member would touch it, from its own centre.
    pub tip: DVec3,
}

/// What one member's presence means for another.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub fence: Fence,
    /// How far the member should go along the normal to end an overlap, in metres.
    pub parting: f64,
    /// How fast that overlap is deepening, in m/s.
    pub closing: f64,
}

/// `None` if `other` is too far to matter to `me`.
pub fn between(me: &Sighting, other: &Sighting) -> Option<Terms> {
    let (mut normal, mut gap) = parting_plane(me, other, [me.figure, other.figure])?;
    let mut growth = 0.0;
    if (me.is_rising || other.is_rising)
        && let Some(standing @ (_, 0.0..)) = parting_plane(me, other, [me.wanted(), other.wanted()])
    {
        (normal, gap) = standing;
        growth = if me.is_rising { me.growth_along(-normal) } else { 0.0 };
    }
    let scale = me.figure.scale().min(other.figure.scale());
    let is_mutual = other.is_blocked_by(me);
    let (speed, share, along, is_stacked) = if rides(me, other, normal) {
        let (speed, gap) = as_rider(other, normal, gap, scale);
        (speed, gap, other.pace, true)
    } else if rides(other, me, -normal) {
        let (lift, _) = as_rider(me, -normal, gap, scale);
        let headroom = (2.0 * HEADROOM * scale + gap).clamp(0.0, HEADROOM * scale);
        (normal.dot(me.frame).min(-lift), headroom, me.frame, true)
    } else {
        let (speed, share) = as_equals(me, other, normal, gap.max(0.0), GRACE * scale);
        (speed, share, common_velocity(me, other), false)
    };
    let velocity = along + normal * (speed - normal.dot(along));
    let tip = me.figure.tip(-normal, (other.figure.centre() - me.figure.centre()) / 2.0);

    let slop = if is_stacked { SLOP + HEADROOM } else { SLOP } * scale;
    let depth = if gap < -slop { -gap - SLOP * scale / 2.0 } else { 0.0 };
    Some(Terms {
        fence: Fence { solid: other.id, normal, gap: share + growth, velocity, tip },
        parting: if is_mutual { depth / 2.0 } else { depth },
        closing: normal.dot(other.velocity - me.velocity).max(0.0),
    })
}

/// Whether two of the `fences`, which are nearest first, make a corner that leaves nothing of a `push`.
pub fn stop(fences: &[Fence], push: DVec3) -> bool {
    let touching = || fences.iter().take_while(|it| it.gap <= TOUCHING).map(|it| it.normal);
    let is_between = |a: DVec3, b: DVec3| {
        let (from_a, to_b) = (push.cross(a), b.cross(push));
        push.dot(a + b) < 0.0
            && from_a.dot(to_b) > (1.0 - TOUCHING) * from_a.length() * to_b.length()
    };
    touching().any(|a| touching().any(|b| is_between(a, b)))
}

/// Whether `me` walks into a fence, or has been turned into it by another and stopped there.
pub fn holds_back(fence: &Fence, me: &Sighting) -> bool {
    let is_stopped = me.walk != DVec3::ZERO && me.velocity.abs_diff_eq(me.frame, TOUCHING);
    fence.normal.dot(me.walk) < 0.0 || (is_stopped && fence.gap <= TOUCHING)
}

/// `normal` is toward the rider. One that is slipping off still names its carrier as its ground.
fn rides(rider: &Sighting, carrier: &Sighting, normal: DVec3) -> bool {
    rider.ground == Some(carrier.id) && normal.dot(rider.figure.up()) > ON_TOP
}

/// The normal toward `me` of a plane between the two, and the gap along it. It is taken where they
/// will meet, since the plane that is nearest now would stop two that only pass close by.
fn parting_plane(
    me: &Sighting,
    other: &Sighting,
    [mine, theirs]: [Figure; 2],
) -> Option<(DVec3, f64)> {
    let (apart, travel) = (mine.centre() - theirs.centre(), (me.velocity - other.velocity) * BEAT);
    let plane_at = |share: f64| {
        let normal = mine.normal(&theirs, apart + travel * share, || me.aside(other));
        (normal, mine.gap(&theirs, apart, normal))
    };
    let (mut normal, mut gap) = plane_at(0.0);
    let leeway =
        (me.leeway() + me.growth_along(-normal)) + (other.leeway() + other.growth_along(normal));
    (gap <= (-normal.dot(travel)).max(0.0) + leeway).then_some(())?;
    for _ in 0..MAX_LOOKS {
        let closing = -normal.dot(travel);
        let later = (gap > 0.0 && closing > gap).then(|| plane_at(gap / closing));
        let Some(later) = later.filter(|&(_, gap)| gap >= 0.0) else { break };
        (normal, gap) = later;
    }
    Some((normal, gap))
}

/// The speed of `me`'s fence along its normal, and its gap, when the two share out a `gap`.
fn as_equals(me: &Sighting, other: &Sighting, normal: DVec3, gap: f64, grace: f64) -> (f64, f64) {
    // One that a solid drives on cannot give way, so the other must.
    let rest = common_velocity(me, other);
    let drive = |it: &Sighting, way: DVec3| {
        let is_driven = way.dot(it.shoved) > 0.0;
        if is_driven { way.dot(it.frame - rest + it.shoved).max(0.0) } else { 0.0 }
    };
    let common = normal.dot(rest) + (drive(other, normal) - drive(me, -normal));
    let (toward, away) = (common - normal.dot(me.velocity), common - normal.dot(other.velocity));
    let (mine, theirs) = (toward.max(0.0) * BEAT, (-away).max(0.0) * BEAT);
    let share = match gap - (mine + theirs) {
        spare @ 0.0.. => (mine + spare / 2.0 + grace).min(gap),
        _ => gap * (mine / (mine + theirs)),
    };
    // Behind one that goes away, the fence goes too, and gets to the end of the share at the beat.
    let lead = (away.max(0.0) * BEAT).min(share);
    (common - lead / BEAT, share - lead)
}

/// The same for one that stands on a `carrier`. It follows the carrier's last beat, so it keeps its
/// spot, and is never sunk by a sudden stop.
fn as_rider(carrier: &Sighting, normal: DVec3, gap: f64, scale: f64) -> (f64, f64) {
    let (speed, common) = (normal.dot(carrier.pace), normal.dot(carrier.frame));
    let deepest = -(HEADROOM + SLOP) * scale;
    if gap < deepest {
        // Something holds the rider down.
        return (speed.min(common), 0.0);
    }
    let lead = ((common - speed).max(0.0) * BEAT).min(gap - deepest);
    (speed.max(common) - lead / BEAT, gap - lead)
}

/// The velocity that counts as standing still for both: that of the firmer footing.
fn common_velocity(a: &Sighting, b: &Sighting) -> DVec3 {
    let firmness = |it: &Sighting| it.ground.is_some();
    match firmness(a).cmp(&firmness(b)) {
        std::cmp::Ordering::Less => b.frame,
        std::cmp::Ordering::Equal => slowest_between(a.frame, b.frame),
        std::cmp::Ordering::Greater => a.frame,
    }
}

/// Walls mostly stand still, so this drives the fewest members into one.
fn slowest_between(a: DVec3, b: DVec3) -> DVec3 {
    let (middle, half) = ((a + b) / 2.0, (a - b) / 2.0);
    let share = -middle.dot(half) / half.length_squared().max(f64::MIN_POSITIVE);
    middle + half * share.clamp(-1.0, 1.0)
}

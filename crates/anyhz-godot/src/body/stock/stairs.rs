//! Stairs, on top of the engine's `move_and_slide`.
//!
//! The engine moves first. Only if a step has stopped it is the move made again, from the step's
//! height. So where there is no step, the result is the engine's to the bit.

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Contact, Tuning};

use crate::body::host::{Host, Rules};
use crate::convert::is_any;

/// How far past a riser its top is first looked for, in the body's radii.
const NOSING: f64 = 0.05;

/// A step is at least this many of the engine's margins high, and is cleared by as many.
const CLEARANCE: f64 = 2.0;

/// In the engine's margins.
const SHORT_SNAP: f64 = 10.0;

/// A top and a riser whose normals have this dot product or more, within 25°, are one rounded hill.
const EDGE: f64 = 0.9;

/// A floor whose normal has this dot product with a top's, within 2.5°, is past the edge.
const ON_TOP: f64 = 0.999;

/// The angle by which the engine lets a floor exceed `floor_max_angle`, in radians.
const SLACK: f64 = 0.01;

#[derive(Default)]
pub struct Stairs {
    /// While a round foot is on the edge of a step, where the engine loses it, the normal of the top.
    perch: Option<DVec3>,
}

pub struct Stride {
    pub has_collided: bool,
    /// How far a step has lifted the body, in metres.
    pub rise: f64,
}

/// How the body stood as a move began.
struct Start<H: Host> {
    pose: H::Pose,
    origin: DVec3,
    velocity: DVec3,
    up: DVec3,
}

impl Stairs {
    /// `foot` is from the node's origin to its lowest point.
    pub fn move_and_slide<H: Host>(
        &mut self,
        host: &mut H,
        tuning: &Tuning,
        foot: DVec3,
    ) -> Stride {
        let (velocity, up) = (host.velocity(), host.up());
        let start = Start::<H> { pose: host.pose(), origin: host.origin(), velocity, up };
        let is_walking = host.floor_normal().is_some() && velocity.dot(up) <= 0.0;
        let perch = self.perch.take();
        let mut stride = Stride { has_collided: host.move_and_slide(), rise: 0.0 };
        if !is_walking {
            return stride;
        }
        let step = host.is_on_wall().then(|| find_step(host, &start, tuning, foot)).flatten();
        if let Some((lift, top)) = step {
            stride.has_collided = start.again(host, lift);
            // Within its margin, the engine cannot miss the step.
            host.set_origin(host.origin() - up * (CLEARANCE - 0.5) * host.margin());
            self.settle(host, lift, top);
            match host.floor_normal() {
                Some(_) => stride.rise = (host.origin() - start.origin).dot(up),
                None => stride.has_collided = start.again(host, 0.0),
            }
        } else if let Some(top) = perch {
            self.settle(host, tuning.step_height, top);
        }
        stride
    }

    fn settle<H: Host>(&mut self, host: &mut H, depth: f64, top: DVec3) {
        // Under Godot Physics a long snap can go well into an edge, so a short one is tried first.
        let slack = SHORT_SNAP * host.margin();
        host.snap_to_anything(slack);
        host.snap_to_anything(slack + depth);
        let Some(normal) = host.floor_normal() else { return };
        self.perch = (normal.dot(top) < ON_TOP).then_some(top);
        // The engine took the edge for a wall, and turned some of the walk up along it.
        host.set_velocity(host.velocity().reject_from_normalized(host.up()));
    }
}

impl<H: Host> Start<H> {
    /// Makes the move again, from higher up.
    fn again(&self, host: &mut H, lift: f64) -> bool {
        host.set_pose(self.pose);
        host.set_origin(self.origin + self.up * lift);
        host.set_velocity(self.velocity.reject_from_normalized(self.up));
        // It has not left its platform, and a snap now could take it through the step's edge.
        let edit = |rules: &mut Rules| {
            rules.platform_on_leave = Rules::DO_NOTHING;
            rules.floor_snap_length *= f32::from(lift == 0.0);
        };
        host.under(edit, H::move_and_slide)
    }
}

/// How far to lift the body to get it onto a step that it has just run into, and its top's normal.
fn find_step<H: Host>(
    host: &H,
    start: &Start<H>,
    tuning: &Tuning,
    foot: DVec3,
) -> Option<(f64, DVec3)> {
    let (up, origin, clearance) = (start.up, host.origin(), CLEARANCE * host.margin());
    // With another up, the lowest point is on another side.
    let centre = foot + DVec3::Y * (tuning.height / 2.0);
    let reach = if up.y.abs() > 0.5 { tuning.height / 2.0 } else { tuning.radius };
    let level = (origin + centre).dot(up) - reach;
    let step = |riser: Contact| {
        let across = (-riser.normal).reject_from_normalized(up).try_normalize()?;
        (across.dot(start.velocity) > 0.0).then_some(())?;
        let Contact { point, normal, .. } = top_of(host, riser, across, level, tuning)?;
        let top = point.dot(up);
        let lift = top + clearance - (start.origin + centre).dot(up) + reach;
        let from = origin + up * (top + clearance - level);
        let has_room = || {
            host.test_move(start.origin, up * lift).is_none()
                && host.test_move(from, across * tuning.min_step_depth).is_none()
        };
        // A round foot need rise only as far as the edge will hold it at the end of the move.
        let end =
            start.origin + centre + (start.velocity + host.platform_velocity()) * host.delta();
        let (gap, radius) = ((riser.point - end).dot(across).max(0.0), tuning.radius);
        let sag = radius - (radius * radius - gap * gap).max(0.0).sqrt();
        let lift_to_edge = if tuning.shape == BodyShape::Capsule { lift - sag } else { lift };
        (top - level > clearance && lift > 0.0 && has_room())
            .then_some((lift_to_edge.max(clearance), normal))
    };
    let contacts = host.slide_collisions().into_iter().flat_map(|it| host.contacts(&it));
    contacts.filter(|it| !is_floor(host, it.normal) && !is_loose(it)).find_map(step)
}

/// The floor just `across` a riser, if that is within a step of the `level` of the foot.
fn top_of(
    host: &impl Host,
    riser: Contact,
    across: DVec3,
    level: f64,
    tuning: &Tuning,
) -> Option<Contact> {
    let (up, clearance) = (host.up(), CLEARANCE * host.margin());
    let span = tuning.step_height + clearance;
    [NOSING * tuning.radius, tuning.min_step_depth].into_iter().find_map(|depth| {
        let spot = (riser.point + across * depth).reject_from_normalized(up);
        host.ray(spot + up * (level + span), -up * span).filter(|top| {
            let is_above = (top.point - riser.point).dot(up) >= -clearance;
            is_above && is_floor(host, top.normal) && top.normal.dot(riser.normal) <= EDGE
        })
    })
}

pub fn is_floor(host: &impl Host, normal: DVec3) -> bool {
    let steepest = f64::from(host.rules().floor_max_angle) + SLACK;
    normal != DVec3::ZERO && normal.dot(host.up()) >= libm::cos(steepest)
}

/// A script that pushes a crate or hurts an enemy must still run into it.
fn is_loose(contact: &Contact) -> bool {
    let classes = ["RigidBody2D", "RigidBody3D", "CharacterBody2D", "CharacterBody3D"];
    is_any(contact.solid, &classes)
}

//! Where the laws have no closed form among the contacts, the body takes one brief step of them,
//! projected onto all of its planes at once. This is Moreau's time stepping.

use glam::DVec3;

use super::draw;
use super::state::State;
use crate::clock;
use crate::limits::{BRIEF, LONGEST, SHORTEST_STRIDE};
use crate::mover::contact::{Body, Probe, Stride, crush, rope, solve};
use crate::mover::controls::laws;
use crate::mover::law::{Fall, Segment};
use crate::mover::tolerance::{OUT_OF_REST, REST, SAME_CURVE};

/// `None` if the walls close in.
pub fn solve(state: &State) -> Option<Stride> {
    let State { body, tether, .. } = state;
    let mut stride = step(state)?;
    if is_turned_back(state, &stride) {
        let resting = Body { velocity: body.ground_velocity(), ..*body };
        let rest = Segment { carry: resting.velocity, span: stride.span, ..Segment::WAITING };
        stride = project(&resting, (rest, DVec3::ZERO))?;
    }
    let is_still = tether.is_none_or(|it| it.velocity == DVec3::ZERO)
        && body.held().all(|held| held.velocity == DVec3::ZERO)
        && [stride.moved, stride.velocities[0], stride.velocities[1]] == [DVec3::ZERO; 3];
    if is_still && !state.is_waiting() {
        stride.span = LONGEST;
    }
    Some(stride)
}

/// The stride of a body that stands still in a corner, and only walks into it. Most of a packed crowd
/// does, and this finds it out without solving the laws.
pub fn cornered(state @ State { body, controls, tuning, .. }: &State) -> Option<Stride> {
    let is_still = body.walls.len() > 1
        && body.is_grounded()
        && body.velocity == DVec3::ZERO
        && body.held().all(|held| held.velocity == DVec3::ZERO);
    let only_walks = state.tether.is_none() && controls.lead.is_none() && !state.is_waiting();
    (is_still && only_walks).then_some(())?;
    // How a force and a walk add up along a wall depends on the law.
    let drive = Some(laws::drive(controls, body, tuning, Fall::STILL));
    let press = drive.filter(|it| it.wish.force == DVec3::ZERO)?.acceleration(DVec3::ZERO);
    let seconds = clock::seconds(BRIEF);
    let moved = solve::stride(body, press * (seconds * seconds / 2.0), seconds, press)?;
    let stride = Stride { span: LONGEST, moved, velocities: [DVec3::ZERO; 2] };
    (press != DVec3::ZERO && moved == DVec3::ZERO).then_some(stride)
}

fn step(state @ State { body, tether, .. }: &State) -> Option<Stride> {
    // A rope that the ground and the walls leave no way back along is stretched.
    let tied = |tether| project(&rope::as_wall_ahead(body, tether)?, draw::rough_on(state, tether));
    tether.as_ref().and_then(tied).or_else(|| project(body, draw::rough(state)))
}

/// Whether a stride goes through rest, into a law that would send the body straight back. A law
/// depends on the heading, and where each side of rest drives the body to the other, it stays there.
fn is_turned_back(state: &State, stride: &Stride) -> bool {
    let carry = state.body.ground_velocity();
    let [first, last] = stride.velocities.map(|velocity| velocity - carry);
    if (first.dot(last) > 0.0 && first.length() >= REST) || last.length() < REST {
        return false;
    }
    let (mut setting_out, way) = (*state, last.normalize());
    setting_out.body.velocity = carry + way * OUT_OF_REST;
    let next = step(&setting_out).map(|next| next.velocities[1] - carry);
    next.is_some_and(|next| -next.dot(way) >= SAME_CURVE * next.length())
}

/// The walk of a crushed body, which otherwise goes at the velocity `rest`.
pub fn crushed(State { body, controls, tuning, .. }: &State, probe: &Probe, rest: DVec3) -> Stride {
    let drive = laws::drive(controls, body, tuning, Fall::STILL);
    let (longest, own) = (body.shape().skin, body.velocity - rest);
    let span = clock::rounded_down((longest / own.length()).max(SHORTEST_STRIDE))
        .min(crush::span(body, rest));
    let (wish, velocity) = drive.solve_roughly(own).0.at(clock::seconds(span));
    let (span, moved, velocities) =
        match crush::no_deeper(body, probe, [wish.clamp_length_max(longest), velocity]) {
            Some([moved, velocity]) => (span, moved, [own, velocity]),
            None => (crush::span(body, rest), DVec3::ZERO, [DVec3::ZERO; 2]),
        };
    let moved = moved + rest * clock::seconds(span);
    Stride { span, moved, velocities: velocities.map(|own| own + rest) }
}

/// Projects the displacement of a step, and then its last velocity onto what the body touches there.
fn project(body: &Body, (free, press): (Segment, DVec3)) -> Option<Stride> {
    let relative = body.velocity - body.ground_velocity();
    // The far side of a crease may be the face of a step, whose plane runs on far past its top.
    let climbs = body.ground().into_iter().chain(&body.crease).map(|it| it.climb(body.velocity));
    let climb = climbs.reduce(f64::max).unwrap_or(0.0);
    let by_length = body.shape().stride() / relative.with_y(relative.y + climb).length();
    let span = free.span.min(clock::rounded_down(by_length.max(SHORTEST_STRIDE)));
    let ((wish, velocity), seconds) = (free.at(span), clock::seconds(span));

    let moved = solve::stride(body, wish, seconds, press)?;
    let mut end = *body;
    end.move_to(body.time + span, body.position + moved, velocity);
    // A wall that held the stride back holds its velocity too, though a rise or a spin parts them.
    let unrisen = (body.position + body.ground_velocity() * seconds).y;
    let place = if body.is_level() { end.position.with_y(unrisen) } else { end.position };
    for (wall, first) in end.walls.iter_mut().zip(&body.walls) {
        if first.gap(place - first.velocity * seconds) <= body.shape().touching() {
            *wall = wall.through(end.position);
        }
    }
    // If the walls close in there, the next plan finds that.
    solve::slide(&mut end, press);
    Some(Stride { span, moved, velocities: [body.velocity, end.velocity] })
}

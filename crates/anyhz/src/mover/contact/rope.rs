//! What a taut tether does to the body. The world knows nothing of it, so it is never held as a wall.

use super::body::Body;
use super::surface::Surface;
use super::walls;
use crate::mover::law::Tether;

/// A copy of a body that touches solids, holding the plane at which its tether runs out.
pub fn as_wall(body: &Body, tether: &Tether) -> Option<Body> {
    let is_in_free_air = !body.is_level() && body.walls.is_empty();
    holding(body, tether).filter(|_| !is_in_free_air)
}

/// Takes the body back within the length of its tether, and stops it from going further out.
pub fn rein_in(body: &mut Body, tether: &Tether) {
    let is_taut = tether.pull(body.position).is_some();
    let held = if is_taut { holding(body, tether) } else { as_wall(body, tether) };
    let Some(mut held) = held else { return };
    if walls::push_out(&mut held) && walls::slide(&mut held) {
        (body.position, body.velocity) = (held.position, held.velocity);
    }
}

fn holding(body: &Body, tether: &Tether) -> Option<Body> {
    let slack = tether.slack(body.position);
    let normal = (tether.anchor - body.position).normalize_or_zero();
    (slack <= body.shape().near()).then(|| {
        let offset = normal.dot(body.position) - slack.min(0.0);
        let mut held = *body;
        held.build.takes_lift = true;
        held.hold_wall(Surface { normal, offset, point: body.position, ..Surface::default() });
        held
    })
}

//! The planes that are within reach of the body, without those that only a seam makes.

use core::cmp::Ordering;

use arrayvec::ArrayVec;
use glam::DVec3;

use super::body::Body;
use super::bounds::{self, Bound, Bounds};
use super::probe::Probe;
use super::surface::Surface;
use crate::limits::MAX_CONTACTS;
use crate::mover::tolerance::MAX_LEVERAGE;
use crate::tuning::Mode;

/// Unlike the lists in a body, it is not `Copy`, and so costs nothing to make.
pub type Contacts = ArrayVec<Surface, MAX_CONTACTS>;

/// Fills `contacts`, nearest first.
pub fn gather(body: &Body, probe: &Probe, contacts: &mut Contacts) {
    contacts.clear();
    each(body, probe, body.position, |contact| insert(body, contacts, contact));
    for place in (0..contacts.len()).rev() {
        if is_flush(body, contacts, place) {
            match unseamed(body, probe, contacts, place) {
                Some(wall) => contacts[place] = wall,
                None => _ = contacts.remove(place),
            }
        }
    }
}

/// Visits the planes within reach of the body at `position`, seams and all.
///
/// A world that cannot list them is swept toward each plane that the body holds, or else downward.
pub fn each(body: &Body, probe: &Probe, position: DVec3, mut visit: impl FnMut(&Surface)) {
    if probe.contacts(position, &mut visit) {
        return;
    }
    let shape = probe.shape;
    let depth = shape.reach() + bite(probe);
    let toward = |held: &Surface| {
        let others = body.held().filter(|other| !other.continues(held));
        way_into(held.normal, depth, others, position, probe).unwrap_or(held.normal * -depth)
    };
    let down = (!body.is_level()).then_some(DVec3::NEG_Y * depth);
    let found = body.held().map(toward).chain(down).filter_map(|way| probe.cast(position, way));
    let near = found.filter(|found| found.surface.gap(position) <= shape.reach());
    near.for_each(|found| visit(&found.surface));
}

/// Keeps the nearest of each plane, and the nearest planes, whatever order they come in.
fn insert(body: &Body, contacts: &mut Contacts, contact: &Surface) {
    // A one-way solid does not hold a body that is rising through it.
    let is_parting = || contact.normal.dot(body.velocity - contact.velocity) > 0.0;
    if contact.is_one_way && !body.is_level() && is_parting() {
        return;
    }
    let own = nearness(body, contact);
    let is_nearer = |other: &Surface| match nearness(body, other).partial_cmp(&own) {
        Some(order) if order.is_ne() => order.is_lt(),
        _ => looks(other).partial_cmp(&looks(contact)).is_none_or(Ordering::is_le),
    };
    let twin = contacts.iter().position(|it| it.is_like(contact) && it.moves_with(contact));
    let last = (contacts.len() == MAX_CONTACTS).then_some(MAX_CONTACTS - 1);
    match twin.or(last) {
        Some(rival) if is_nearer(&contacts[rival]) => return,
        Some(rival) => _ = contacts.remove(rival),
        None => {}
    }
    contacts.insert(contacts.partition_point(is_nearer), *contact);
}

/// The gap, and then how far the contact is from the body's centre.
fn nearness(body: &Body, contact: &Surface) -> (f64, f64) {
    let gap = Some(contact.gap(body.position)).filter(|gap| gap.abs() > body.shape().touching());
    (gap.unwrap_or(0.0), contact.point.distance_squared(body.shape().centre(body.position)))
}

/// What settles a tie. A solid's number has no say, since it differs between peers.
fn looks(contact: &Surface) -> impl PartialOrd + use<> {
    let Surface { normal, point, velocity, friction_scale, .. } = *contact;
    ([normal, point, velocity].map(|it| it.to_array()), friction_scale)
}

/// Whether the point of a contact lies on or behind a nearer plane. It may then be only the edge of
/// the next tile.
fn is_flush(body: &Body, contacts: &Contacts, place: usize) -> bool {
    let (build, shape, contact) = (&body.build, body.shape(), &contacts[place]);
    let flush = if shape.is_flat() { shape.skin } else { shape.touching() };
    // Of two grounds the higher bears the body, by however little.
    let lead = if build.is_walkable(contact.normal) { shape.touching() } else { flush };
    contacts.iter().enumerate().any(|(other_place, other)| {
        other_place != place
            && true_normal(body, other).dot(contact.point - other.point) <= flush
            && other.gap(body.position) <= contact.gap(body.position) + lead
            && other.moves_with(contact)
            && (build.is_walkable(other.normal) || !build.is_walkable(contact.normal))
    })
}

/// A contact's normal as it was before it was brought into the plane of motion. A round body shows
/// that by where it touches. A flat one does not, and has its sweeps to go by.
fn true_normal(body: &Body, contact: &Surface) -> DVec3 {
    let (mode, shape) = (body.build.mode, body.shape());
    if mode == Mode::Free || shape.is_flat() {
        return contact.normal;
    }
    let way = body.position - contact.point;
    let to_axis = way + DVec3::Y * (-way.y).min(shape.height - shape.radius).max(shape.radius);
    let within = mode.confine(to_axis);
    (contact.normal * within.length() + to_axis - within).normalize_or(contact.normal)
}

/// The wall that is truly where a flush contact is, if any.
///
/// A round body touches each true plane at a point of its own. A flat one can touch several with one
/// corner, so it sweeps along the others to see.
fn unseamed(body: &Body, probe: &Probe, contacts: &Contacts, place: usize) -> Option<Surface> {
    let (shape, contact) = (probe.shape, contacts[place]);
    // Ground that goes unseen only lifts the body a little late, unless something pushes it back.
    let matters = !body.build.is_walkable(contact.normal)
        || body.held().nth(1).is_some()
        || !body.walls.is_empty();
    (shape.is_flat() && matters).then_some(())?;
    let depth = contact.gap(body.position).max(0.0) + bite(probe);
    let others = || contacts.iter().enumerate().filter(|&(it, _)| it != place).map(|(_, it)| it);
    let way = way_into(contact.normal, depth, others(), body.position, probe)?;
    let found = probe.cast(body.position, way)?;
    let is_new = found.surface.gap(body.position) <= shape.reach()
        && !others().any(|it| it.is_like(&found.surface));
    if found.overlapping || found.surface.continues(&contact) {
        Some(contact)
    } else {
        is_new.then_some(found.surface)
    }
}

/// How far past a plane a sweep must go. Within a plane of motion, a surface may be met at a glance.
fn bite(probe: &Probe) -> f64 {
    probe.shape.bite() * if probe.mode == Mode::Free { 1.0 } else { MAX_LEVERAGE }
}

/// The shortest way that goes `depth` against `normal` and into none of `others`, if it is short.
fn way_into<'a>(
    normal: DVec3,
    depth: f64,
    others: impl Iterator<Item = &'a Surface>,
    from: DVec3,
    probe: &Probe,
) -> Option<DVec3> {
    let along =
        others.map(|other| Bound { normal: other.normal, least: -other.gap(from).max(0.0) });
    let bounds: Bounds = along.chain([Bound { normal: -normal, least: depth }]).collect();
    bounds::nearest(DVec3::ZERO, &bounds).filter(|way| way.length() <= probe.shape.radius)
}

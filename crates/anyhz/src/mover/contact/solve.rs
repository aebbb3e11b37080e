//! The one solver: what the walls that the body holds allow of a push, a velocity or a stride.
//!
//! In the air each wall is a bound in space. On the ground only the level motion is free, and each
//! acts through its upright twin. So a wall that leans takes no speed from a body that is carried up
//! or down beside it, and only moves the body in or out.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use super::body::{Body, Support};
use super::bounds::{self, Bound, Bounds};
use super::surface::Surface;
use crate::limits::{MAX_SPEED, MAX_WALLS};
use crate::math::{horizontal, with_height};
use crate::mover::tolerance::{
    CLING_SPEED, LEVEL_CREASE, MAX_LEVERAGE, NEGLIGIBLE, PARALLEL, RISER, SIDESTEP, SUNK, SWING,
};

/// A wall's rule for the free motion `x`: `(normal + shear) · x` is at least `scale` times what the
/// wall needs along its own normal.
#[derive(Clone, Copy, Default)]
pub struct Rule {
    /// A unit vector, or zero for a wall that no free motion can leave.
    pub normal: DVec3,
    /// Square to the normal: how the ground's rise takes the body away from a wall that leans.
    pub shear: DVec3,
    scale: f64,
    /// Whether the wall faces up, so that the body can be on it.
    is_slope: bool,
    /// The wall's own: its gap in metres, and its speed toward the body, relative to the ground.
    pub gap: f64,
    speed: f64,
}

/// It is filled where it stands, as moving it would copy all of its room.
pub type Rules = ArrayVec<Rule, { 2 * MAX_WALLS }>;

/// How a rule is taken.
enum Form {
    /// Without its shear, and moved back by this much.
    Twin(f64),
    Leaning,
}

/// What a solution is for.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Position,
    /// Giving way from a wall moves the body, and leaves it no speed.
    Velocity,
}

/// Pushes the body out of its walls, by no more than is safe. False if there is no room.
pub fn push_out(body: &mut Body) -> bool {
    let shape = body.shape();
    let depth = body.walls.iter().map(|wall| -wall.gap(body.position)).fold(0.0, f64::max);
    if depth < NEGLIGIBLE {
        return true;
    }
    let solve = |body: &Body, sunk: f64| {
        let mut rules = Rules::new();
        add_rules(body, &mut rules);
        project(DVec3::ZERO, &rules, |rule| Some(-rule.gap - sunk), Use::Position)
    };
    let along_ground = |push: DVec3| push + DVec3::Y * body.ground_slope().dot(horizontal(push));
    // On the face of a step, a short way along the ground is a long way up or down.
    let is_clean = |push: &DVec3| {
        let is_no_deeper =
            |wall: &Surface| wall.gap(body.position + *push) >= -depth.max(shape.touching());
        push.length() <= MAX_LEVERAGE * depth && body.walls.iter().all(is_no_deeper)
    };
    let clean = solve(body, 0.0).map(along_ground).filter(is_clean);
    // In a tight spot it stays a little sunk, in its ground as well.
    let tight = || {
        let mut loose = Body { support: Support::Airborne, crease: None, ..*body };
        body.ground().into_iter().chain(&body.crease).for_each(|&ground| loose.hold_wall(ground));
        let [less, more] = SUNK.map(|skins| skins * shape.skin);
        let short = solve(&loose, less).filter(|push| push.length() <= MAX_LEVERAGE * depth);
        short.or_else(|| solve(&loose, more))
    };
    let Some(push) = clean.or_else(tight) else { return false };
    body.position += push.clamp_length_max(shape.max_push());
    true
}

/// Removes the part of the velocity that points into the walls that the body touches. `press` is the
/// acceleration that acts on it. False if the walls close in.
pub fn slide(body: &mut Body, press: DVec3) -> bool {
    if body.walls.is_empty() || body.held().all(|held| held.velocity == body.velocity) {
        return true;
    }
    let touching = body.shape().touching();
    let need = |rule: &Rule| (rule.gap <= touching).then_some(rule.speed);
    let slid = constrain(body, body.velocity, press, need, Use::Velocity);
    slid.map(|slid| body.velocity = slid).is_some()
}

/// The nearest velocity to `wish` that the ground and the walls allow, were the body touching all.
pub fn among_walls(mut body: Body, wish: DVec3) -> DVec3 {
    body.velocity = if body.is_level() { wish.with_y(body.velocity.y) } else { wish };
    body.walls.iter_mut().for_each(|wall| *wall = wall.through(body.position));
    slide(&mut body, DVec3::ZERO);
    body.velocity
}

/// The nearest displacement to `wish`, over `seconds`, that ends in no wall.
pub fn stride(body: &Body, wish: DVec3, seconds: f64, press: DVec3) -> Option<DVec3> {
    let touching = body.shape().touching();
    let need =
        |rule: &Rule| Some(rule.speed - if rule.gap > touching { rule.gap } else { 0.0 } / seconds);
    let mean = wish / seconds;
    let allowed = constrain(body, mean, press, need, Use::Position)?;
    if !body.is_level() {
        return Some(allowed * seconds);
    }
    let walked = |velocity: DVec3| (velocity - body.ground_velocity()) * seconds;
    let planned = body.ground_slope().dot(horizontal(walked(mean)));
    Some((allowed * seconds).with_y(wish.y - planned + rise(body, walked(allowed), seconds)))
}

/// Adds the rules of every wall that the body holds.
pub fn add_rules(body: &Body, rules: &mut Rules) {
    let slope = body.is_level().then(|| body.ground_slope());
    let is_underfoot =
        |wall: &&Surface| body.is_level() && wall.normal.y >= RISER && body.clearance(wall) == 0.0;
    let other = body.crease.as_ref().or_else(|| body.walls.iter().find(is_underfoot));
    let face = body.ground().filter(|ground| !body.build.is_walkable(ground.normal));
    for wall in &body.walls {
        let gap = wall.gap(body.position);
        let rule = Rule::new(body, wall, slope, gap);
        // An overhang that bars the climb of a step does not turn the body off it, to climb again.
        // So the climb and the way into the overhang are bounded apart, each by half of the gap.
        if let Some(face) = face.filter(|_| wall.normal.y < 0.0 && rule.shear == DVec3::ZERO) {
            let (gap, scale) = (gap / 2.0, face.normal.y / face.steepness() / -wall.normal.y);
            rules.push(Rule { normal: face.outward(), scale, gap, ..rule });
            rules.push(Rule::new(body, wall, Some(DVec2::ZERO), gap));
            continue;
        }
        rules.push(rule);
        // The height is that of the higher of two things to stand on, and an overhang must clear both.
        if let Some(other) = other.filter(|_| wall.normal.y < 0.0) {
            let gap = gap.max(wall.gap(other.rest(body.position)));
            // The other lifts a body that keeps its place on the ground, if the two move apart.
            let carry = body.ground_velocity();
            let lift = other.velocity.y + other.climb(carry) - carry.y;
            let wall = Surface { velocity: wall.velocity - DVec3::Y * lift, ..*wall };
            rules.push(Rule::new(body, &wall, Some(other.slope()), gap));
        }
    }
}

impl Rule {
    /// For a body on ground of this `slope`, or with `None` in the air.
    fn new(body: &Body, wall: &Surface, slope: Option<DVec2>, gap: f64) -> Self {
        let speed = wall.normal.dot(wall.velocity - body.ground_velocity());
        let speed = if speed.abs() < NEGLIGIBLE { 0.0 } else { speed };
        let rule =
            Self { gap, speed, is_slope: wall.normal.y > 0.0, scale: 1.0, ..Self::default() };
        let square = |normal: DVec3| match body.build.mode.confine(normal).normalize_and_length() {
            (normal, length @ PARALLEL..) => Self { normal, scale: 1.0 / length, ..rule },
            _ => rule,
        };
        let Some(slope) = slope else { return square(wall.normal) };
        // Going by `x` over the ground brings the body `leaning · x` further from the wall.
        let upright = wall.normal.with_y(0.0);
        let leaning = upright + with_height(slope * wall.normal.y, 0.0);
        if leaning.abs_diff_eq(upright, NEGLIGIBLE) {
            return square(upright);
        }
        // It can give way only if going straight out gets it well clear.
        let (normal, share) = (wall.outward(), wall.outward().dot(leaning));
        if !body.build.is_ceiling(wall.normal) && share * SIDESTEP > wall.steepness().max(PARALLEL)
        {
            Self { normal, shear: leaning / share - normal, scale: 1.0 / share, ..rule }
        } else {
            square(if rule.is_slope { upright } else { leaning })
        }
    }

    /// As a bound on the velocity, relative to the ground, of a body that touches the wall.
    pub fn bound(&self) -> Bound {
        Bound { normal: self.normal, least: self.speed * self.scale }
    }
}

/// How far the body rises, relative to its ground, on going by the level `way` in `seconds`. It
/// stays on the other side of a crease, and on a slope that its ground falls away under.
fn rise(body: &Body, way: DVec3, seconds: f64) -> f64 {
    let on = |surface: &Surface| {
        let closing = surface.normal.dot(surface.velocity - body.ground_velocity()) * seconds;
        let need = closing - body.clearance(surface);
        surface.slope().dot(horizontal(way)) + need / surface.normal.y
    };
    let slopes = body.walls.iter().filter(|wall| wall.normal.y >= RISER);
    let own = body.ground_slope().dot(horizontal(way));
    body.crease.iter().chain(slopes).map(on).fold(own, f64::max)
}

/// The nearest velocity to `wish` that gives each wall the speed that it needs, if it needs any.
fn constrain(
    body: &Body,
    wish: DVec3,
    press: DVec3,
    need: impl Fn(&Rule) -> Option<f64>,
    purpose: Use,
) -> Option<DVec3> {
    let mut rules = Rules::new();
    add_rules(body, &mut rules);
    let carry = body.ground_velocity();
    let relative = wish - carry;
    let mut free = project(relative, &rules, &need, purpose)?;
    if free == relative {
        return Some(wish);
    }
    if rules.len() > 1 && free != DVec3::ZERO {
        free = held_in_crease(body, relative, press, &rules, &need)
            .and_then(|held| project(held, &rules, &need, purpose))
            .unwrap_or(free);
    }
    let pushed = fastest_push(body, &rules);
    // A vice is no less one for a body that it has already brought up to speed.
    if free.length() > pushed.max(relative.length()) + CLING_SPEED {
        let least = project(DVec3::ZERO, &rules, &need, purpose)?;
        (least.length() <= pushed + CLING_SPEED).then_some(())?;
    }
    // The body and a wall may each be at the top speed.
    let fastest = (relative.length() + pushed).min(2.0 * MAX_SPEED) + CLING_SPEED;
    // Giving way adds to a position's speed, by as much as the ground's climb allows.
    let slopes = body.ground().into_iter().chain(&body.crease).map(|it| it.slope().length());
    let fastest = fastest * (1.0 + SIDESTEP * slopes.fold(0.0, f64::max));
    let is_sane = |free: &DVec3| free.length() <= fastest;

    // A steep slope must not be a way up, so it gives no lift unless it is itself rising. The
    // crease that holds a wedged body is a way up, as it is all but level.
    let rise = body.walls.iter().map(|wall| wall.velocity.y - carry.y).fold(relative.y, f64::max);
    let is_gentle = body.is_wedged() && free.y < LEVEL_CREASE * free.length();
    if !body.is_level() && free.y > rise && !body.build.takes_lift && !is_gentle {
        let no_lift = [Bound { normal: DVec3::NEG_Y, least: -rise }];
        // Between walls that close in, the only level way out may be along them, at any speed.
        let gains_no_speed = |level: &DVec3| {
            let mut frames = body.walls.iter().map(|wall| wall.velocity - carry);
            frames.any(|wall| level.distance(wall) <= relative.distance(wall) + CLING_SPEED)
        };
        free =
            nearest(relative, &rules, &need, twin, no_lift).filter(gains_no_speed).unwrap_or(free);
    }
    // Walls that stand still always leave a way, if only to stop.
    let sane = Some(free).filter(is_sane).or_else(|| nearest(relative, &rules, &need, twin, []));
    Some(body.build.mode.confine(sane.filter(is_sane)? + carry))
}

/// The most speed that the walls may give the body: by wedging it out, or by taking it along.
fn fastest_push(body: &Body, rules: &Rules) -> f64 {
    let wedged = rules.iter().map(|rule| MAX_LEVERAGE * rule.speed.abs());
    let along = body.walls.iter().map(|wall| wall.velocity.distance(body.ground_velocity()));
    wedged.chain(along).fold(0.0, f64::max)
}

/// The rule that ends chatter. If `press` would have the body back in a crease or a corner within a
/// `SWING`, one of its sides may not turn the body off another.
fn held_in_crease(
    body: &Body,
    wish: DVec3,
    press: DVec3,
    rules: &Rules,
    need: impl Fn(&Rule) -> Option<f64>,
) -> Option<DVec3> {
    let velocity = body.velocity - body.ground_velocity();
    let mean = velocity + press * (SWING / 2.0);
    let settle = |form: fn(&Rule) -> Form| nearest(mean, rules, |rule| Some(rule.speed), form, []);
    // A body follows the foot of a leaning wall where that takes it further, so that can hold it too.
    let leans = rules.iter().any(|rule| rule.shear != DVec3::ZERO);
    let by_foot = leans.then(|| settle(|_| Form::Leaning)).flatten();
    let settled = by_foot.filter(|&it| it == DVec3::ZERO).or_else(|| settle(twin))?;
    let sides = rules.iter().map(Rule::bound).filter(|side| side.normal != DVec3::ZERO);
    let holding = sides.filter(|side| side.margin(settled) <= PARALLEL * mean.length());
    holding.clone().nth(1)?;
    let kept_to = |Bound { normal, least }| Bound {
        normal: -normal,
        least: -least.max(normal.dot(velocity)),
    };
    nearest(wish, rules, need, twin, holding.map(kept_to))
}

/// The nearest vector to `wish` that keeps to the rules.
fn project(
    wish: DVec3,
    rules: &Rules,
    need: impl Fn(&Rule) -> Option<f64>,
    purpose: Use,
) -> Option<DVec3> {
    let solve = |wish, form: &dyn Fn(&Rule) -> Form| nearest(wish, rules, &need, form, []);
    let level = nearest(wish, rules, &need, twin, [])?;
    if rules.iter().all(|rule| rule.shear == DVec3::ZERO) {
        return Some(level);
    }
    // The motion along each twin is now known, and so how far it carries the body in or out.
    let carried = |rule: &Rule| Form::Twin(rule.shear.dot(level));
    let eased = |rule: &Rule| Form::Twin(rule.shear.dot(level).max(0.0));
    let gain = |way: DVec3| (way - level).dot(level) / level.length_squared();
    let keeps_pace = |way: &DVec3| level == DVec3::ZERO || gain(*way) >= -PARALLEL;

    // Where something is in the way of that, the body stays on a slope, and is slowed by an overhang.
    let blocked = |rule: &Rule| if rule.is_slope { eased(rule) } else { Form::Leaning };
    let most = SIDESTEP * rules.iter().map(|rule| rule.shear.dot(level).abs()).sum::<f64>();
    let is_free = |way: &DVec3| keeps_pace(way) && way.distance(level) <= most;
    let sheared = solve(wish, &carried).filter(is_free).unwrap_or(level);
    let mut way = solve(sheared, &blocked)?;
    if purpose == Use::Velocity && keeps_pace(&way) {
        way = solve(wish, &eased).unwrap_or(level);
    }
    // Following the very foot of the wall may take it further.
    Some(solve(wish, &|_| Form::Leaning).filter(|&along| gain(along) > gain(way)).unwrap_or(way))
}

fn twin(_: &Rule) -> Form {
    Form::Twin(0.0)
}

/// The nearest vector to `wish` within the rules that need something, and some `more` bounds.
fn nearest(
    wish: DVec3,
    rules: &Rules,
    need: impl Fn(&Rule) -> Option<f64>,
    form: impl Fn(&Rule) -> Form,
    more: impl IntoIterator<Item = Bound>,
) -> Option<DVec3> {
    let mut bounds = Bounds::new();
    for (rule, need) in rules.iter().filter_map(|rule| Some((rule, need(rule)?))) {
        let (normal, least) = (rule.normal, need * rule.scale);
        match form(rule) {
            _ if normal == DVec3::ZERO => (need <= NEGLIGIBLE).then_some(())?,
            Form::Twin(ease) => bounds.push(Bound { normal, least: least - ease }),
            Form::Leaning => {
                let (normal, length) = (normal + rule.shear).normalize_and_length();
                bounds.push(Bound { normal, least: least / length });
            }
        }
    }
    more.into_iter().try_for_each(|bound| bounds.try_push(bound)).ok()?;
    bounds::nearest(wish, &bounds)
}

use std::f64::consts::{PI, TAU};

use super::{Case, Definition, Fault, frame_counter, wording};
use crate::fix::Withheld;
use crate::flow::{
    About, Cadence, Effect, Factor, Node, Origin, Term, Written, expand, per_second,
};
use crate::names::{Meaning, has_word};
use crate::project::Uses;

pub(super) const RULE: Definition = Definition {
    name: "missing-delta",
    check,
    doc: "\
A steady amount is added in every frame, with no `dt`.

The game then runs as fast as the screen: 2.4 times too fast at 144 Hz if it was made at 60. The
rule also covers a `move_toward` step, a `translate` or `rotate` call, and a force that is applied
outside the physics tick.

```gdscript
position.x += speed                 # before
position.x += speed * 60.0 * delta  # after, with --hz 60
```

Mouse motion, an impulse on a press, a wrap around an edge and a sum that is cleared in every frame
are not reported. Whole-number state is not rewritten, since it would drop the fractions.
",
};

/// Beside a test of the state itself, a step this long is a jump back into range.
const SHORTEST_WRAP: f64 = 20.0;

/// A smaller share of a width or of a turn is a speed.
const LARGEST_SHARE: f64 = 0.2;

fn check(case: &Case) -> Option<Fault> {
    let Effect::Step { amount, written } = case.effect else { return None };
    let state = case.state()?;
    if case.cadence > Cadence::Unsure
        || is_measured_change(case, amount, state)
        || frame_counter::counts(case)
        || case.flow.is_also_timed(case.site)
        || is_deadline(state)
        || amount.iter().any(|term| is_closed_form(case, term))
    {
        return None;
    }
    let is_fault = |term: &Term| match written {
        Written::Limit(_) => is_untimed(case, term) && !stops_at_once(case, term),
        _ => is_untimed(case, term) && is_steady(case, state, term) && !wraps(case, term),
    };
    if !amount.iter().any(is_fault) {
        return None;
    }
    let reason =
        format!("{} changes every {} by an amount with no `dt`", case.subject(), case.step());
    let step = per_second(amount, case.values())
        .filter(|_| amount.iter().all(|term| term.order == Some(0)));
    let consequence = step.and_then(|step| {
        wording::at_both_rates("changes by", "a second", |hz| wording::number(step.abs() * hz))
    });
    // A `move_toward` lands on its target whatever the step.
    let must_land =
        state.facts.uses.contains(Uses::MATCHED) && !matches!(written, Written::Limit(_));
    let fix = case.rewriter().and_then(|rewriter| {
        if must_land { Err(Withheld::Matched) } else { rewriter.step(*written) }
    });
    Some(Fault::new(reason, consequence, fix))
}

/// It has no `dt`, and is nothing that comes once or that covers one frame already.
fn is_untimed(case: &Case, term: &Term) -> bool {
    let pointer = Origin::MOUSE_MOTION | Origin::MOUSE_POSITION;
    let by_itself = pointer | Origin::PRESS | Origin::DELTA | Origin::TEXT;
    // A `jump_speed` is a one-off to a velocity, but is still a speed to a position.
    let is_speed =
        term.meaning.contains(Meaning::VELOCITY) && !case.meaning().intersects(Meaning::PACE);
    let is_one_off = term.meaning.contains(Meaning::IMPULSE) && !is_speed
        || term.origin.contains(Origin::OCCASION);
    // A jump may just have set this velocity, but it is there in every other frame too.
    let is_running = term.origin.contains(Origin::STEPPED)
        && term.meaning.contains(Meaning::VELOCITY)
        && case.meaning() & Meaning::MOTION == Meaning::POSE;
    let is_change = term.meaning.contains(Meaning::CHANGE)
        && !term.meaning.intersects(Meaning::PACE)
        && !term.origin.contains(Origin::HELD)
        && term.per_second(case.values()).is_none();
    term.order == Some(0)
        && term.coefficient != 0.0
        && term.per_second(case.values()) != Some(0.0)
        && !term.origin.intersects(by_itself)
        && !term.meaning.contains(Meaning::PREVIOUS)
        && (is_running || !is_one_off)
        && !is_change
}

/// There is enough to show that it is a speed, and not an offset or a count.
fn is_steady(case: &Case, state: &About, term: &Term) -> bool {
    let is_paced = term.meaning.intersects(Meaning::PACE);
    let is_plain = !term.origin.intersects(Origin::STATE | Origin::UNKNOWN);
    let is_fraction = term.per_second(case.values()).unwrap_or(term.coefficient).fract() != 0.0;
    let is_vector = |factor: &Factor| matches!(case.values()[factor.value].node, Node::Vector(_));
    let moves = state.meaning.intersects(Meaning::MOTION | Meaning::ACCELERATION | Meaning::CHANGE)
        || term.factors.iter().any(is_vector);
    let is_held = term.origin.contains(Origin::HELD) || case.is_while_held();
    let is_force_sum = state.meaning.contains(Meaning::ACCELERATION)
        && (term.origin.contains(Origin::STATE) || term.meaning.contains(Meaning::ACCELERATION))
        && !is_held;
    let is_tuned = case.is_setting(term)
        && case.is_in_update()
        && !term.meaning.intersects(Meaning::POSE | Meaning::EXTENT | Meaning::TALLY);
    let is_unnamed = term.meaning.is_empty();
    let is_stake = has_word(&state.name, &["score", "points", "money", "coins", "ammo"]);
    let is_amount = state.meaning.is_empty() && term.coefficient.abs() != 1.0;
    match case.cadence {
        _ if is_force_sum => false,
        // With no branch to make it a count of events, even a whole number is a speed.
        Cadence::Steady
            if (is_stake || is_amount || state.meaning.is_empty() && is_held)
                && is_plain
                && case.is_unconditional()
                && !case.is_summation() =>
        {
            true
        }
        // Nothing is counted in steady fractions.
        cadence if state.meaning.contains(Meaning::TALLY) && !moves => {
            cadence == Cadence::Steady
                && is_fraction
                && (is_plain || is_paced)
                && !case.is_summation()
        }
        _ if !is_held && is_carried_velocity(case, state, term) => false,
        _ if is_paced => {
            !case.is_summation()
                || state.meaning.contains(Meaning::VELOCITY)
                || is_substep(case, term)
        }
        _ if case.is_summation() || term.origin.contains(Origin::UNKNOWN) && !is_fraction => false,
        Cadence::Steady if moves => {
            is_plain
                || is_held
                || is_fraction
                || is_tuned
                || term.meaning.contains(Meaning::HEADING)
                || is_same_axis(case, state, term)
                || term.origin.contains(Origin::STEPPED)
                    && (state.facts.acts_as_velocity() || is_unnamed && case.is_in_update())
        }
        Cadence::Steady if state.meaning.contains(Meaning::TIMER) && is_tuned => true,
        Cadence::Steady => is_plain && (is_fraction || state.facts.uses.contains(Uses::MEASURED)),
        _ if is_held && (moves || case.is_limited()) && !case.awaits_timer() => {
            is_plain || is_fraction
        }
        _ => is_plain && (case.is_limited() && (moves || is_fraction) || moves && is_fraction),
    }
}

/// `x += push.x` in an update, where `push` is a vector of the same object.
fn is_same_axis(case: &Case, state: &About, term: &Term) -> bool {
    let ([factor], memory) = (&term.factors[..], &case.flow.memory) else { return false };
    let Node::State(part) = case.values()[factor.value].node else { return false };
    let vector = memory[part].parent.map(|vector| &memory[vector]);
    let objects = || case.place.into_iter().flat_map(|place| memory.lineage(place));
    let is_own = |vector: &About| objects().any(|object| Some(object) == vector.parent);
    case.is_in_update()
        && memory[part].name == state.name
        && vector.is_some_and(|vector| !vector.meaning.contains(Meaning::POSE) && is_own(vector))
}

/// It has a function of `dt` in it. The 1 of `1 - exp(-k * dt)` is then no step of its own.
fn is_closed_form(case: &Case, term: &Term) -> bool {
    term.factors.iter().map(|factor| &case.values()[factor.value]).any(|factor| {
        matches!(factor.node, Node::Opaque(_))
            && factor.order.is_none()
            && factor.origin.contains(Origin::DELTA)
    })
}

/// In a loop, a thing moves by its own velocity, and not by something of each item's.
fn is_substep(case: &Case, term: &Term) -> bool {
    let [factor] = term.factors[..] else { return false };
    let Node::State(speed) = case.values()[factor.value].node else { return false };
    let memory = &case.flow.memory;
    let owner = |place| memory[memory.whole(place)].parent;
    case.place.map(owner) == Some(owner(speed)) && memory[speed].meaning.contains(Meaning::VELOCITY)
}

/// `next_tick += 16` and `lag -= 16` keep a loop to its rate.
fn is_deadline(state: &About) -> bool {
    state.meaning.contains(Meaning::BACKLOG)
        || state.meaning.intersects(Meaning::TIME | Meaning::TIMER)
            && has_word(&state.name, &["next"])
}

/// One velocity added whole to another, as a platform's is, needs no `dt` to match in units.
fn is_carried_velocity(case: &Case, state: &About, term: &Term) -> bool {
    let memory = &case.flow.memory;
    let is_velocity = |factor: &Factor| {
        let Node::State(source) = case.values()[factor.value].node else { return false };
        let is_own = case.place.is_some_and(|place| memory.overlap(place, source));
        let source = &memory[memory.whole(source)];
        is_own
            || term.factors.len() == 1
                && has_word(&source.name, &["velocity", "vel"])
                && source.facts.constant().is_none()
    };
    state.meaning.contains(Meaning::VELOCITY)
        && term.coefficient.abs() == 1.0
        && term.factors.iter().any(is_velocity)
}

/// `a - b`, where both are positions, is a distance and not a speed.
fn is_measured_change(case: &Case, amount: &[Term], state: &About) -> bool {
    let meaning = |term: &Term| -> Meaning {
        term.factors.iter().map(|factor| case.values()[factor.value].meaning).collect()
    };
    let is_start = |term: &Term| {
        term.coefficient == -1.0 && meaning(term) & (Meaning::POSE | Meaning::PACE) == Meaning::POSE
    };
    if let [a, b] = amount {
        let is_since_last_frame =
            a.coefficient == -b.coefficient && (a.meaning | b.meaning).contains(Meaning::PREVIOUS);
        if is_since_last_frame
            || (state.meaning.contains(Meaning::POSE) && (is_start(a) || is_start(b)))
        {
            return true;
        }
    }
    let mut positions = amount.iter().filter(|term| {
        term.origin & (Origin::STATE | Origin::HELD) == Origin::STATE
            && !meaning(term).intersects(Meaning::PACE | Meaning::INPUT)
    });
    let Some(first) = positions.next() else { return false };
    let is_spring = state.meaning.contains(Meaning::VELOCITY) && first.coefficient.abs() < 1.0;
    !is_spring && positions.any(|other| other.coefficient == -first.coefficient)
}

/// It puts an angle, a timer or a scrolling layer back by its whole range, or turns a thing round.
fn wraps(case: &Case, term: &Term) -> bool {
    let values = case.values();
    let size = term.per_second(values).map(f64::abs);
    let is_bound = |condition| {
        let &Node::Test(_, a, b) = values.bare(condition) else { return false };
        [a, b].into_iter().flat_map(|side| expand(values, side)).any(|bound| {
            let is_same = size.is_some() && bound.per_second(values).map(f64::abs) == size;
            is_same || (!term.factors.is_empty() && bound.factors == term.factors)
        })
    };
    let is_turn = |size: f64| [PI, TAU].iter().any(|turn| (size - turn).abs() < 0.01);
    let is_long = size.is_some_and(|size| size >= SHORTEST_WRAP || is_turn(size));
    let is_pose = case.meaning().contains(Meaning::POSE);
    let is_period = case.is_clocked() && (size.is_none() || !is_pose);
    let is_its_limit = size.is_none_or(|size| size >= 1.0)
        && case.limits().filter_map(|scope| scope.condition).any(is_bound);
    let is_at_edge = case.is_limited() && (case.cadence == Cadence::Unsure || case.is_clocked());
    let is_extent =
        term.meaning.contains(Meaning::EXTENT) && term.coefficient.abs() > LARGEST_SHARE;
    let is_flip = size.is_some_and(|size| size == 180.0 || is_turn(size))
        && case.state().is_some_and(|state| has_word(&state.name, &["rotation", "angle"]));
    !term.meaning.intersects(Meaning::PACE)
        && (is_extent || is_flip || is_at_edge && (is_long || is_period || is_its_limit))
}

/// Godot's template brakes with `move_toward(velocity.x, 0, SPEED)`, which is a dead stop.
fn stops_at_once(case: &Case, limit: &Term) -> bool {
    let is_velocity = |meaning: Meaning| meaning & Meaning::PACE == Meaning::VELOCITY;
    let is_top_speed =
        is_velocity(limit.meaning) && limit.coefficient == 1.0 && limit.factors.len() == 1;
    is_top_speed && is_velocity(case.meaning())
}

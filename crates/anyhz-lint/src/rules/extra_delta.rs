use super::{Case, Definition, Fault};
use crate::fix::Withheld;
use crate::flow::{
    Cadence, Effect, Node, Observation, SiteId, Term, Value, Values, all_of_order, expand,
};
use crate::form::StatementKind;
use crate::language::Language;
use crate::names::{Meaning, fold, has_word};
use crate::project::Uses;

pub(super) const RULE: Definition = Definition {
    name: "extra-delta",
    check,
    doc: "\
Something is multiplied by `dt` that should not be.

It then shrinks as the frame rate grows: at 144 Hz it is a fifth of what it is at 30.

| Line | Why `dt` is wrong |
|---|---|
| `position += velocity * dt * dt` | Once is enough. |
| `yaw += mouse_motion * dt` | The mouse reports a distance, not a speed. |
| `if just_pressed: velocity += jump * dt` | It happens once, however long the frame. |
| `if jumping: velocity.y = jump * dt` | The speed outlasts the frame that set it. |
| `move_and_slide(velocity * dt)` | The engine multiplies by `dt` itself. |
| `AddForce(force * dt)` in a physics tick | So does Unity. |
| `rotation = tilt * dt` | The value is set, not added to. |
| `velocity *= k * dt` | The share that is kept should shrink with a longer frame, not grow. |

Take out the `dt`, and divide the constant by the rate that the game was tuned at. There is no
automatic fix. Verlet's `acceleration * dt * dt` and `move_and_collide(velocity * dt)` are right,
and are not reported.
",
};

fn check(case: &Case) -> Option<Fault> {
    let (about_state, mut cause) = (|fault: &str| format!("{} {fault}", case.subject()), None);
    let reason = match case.effect {
        Effect::Step { amount, .. } if is_squared(case, amount) => {
            about_state("changes by an amount that has `dt` in it twice")
        }
        Effect::TimedMouse => "mouse motion is multiplied by `dt`, though it is a distance".into(),
        Effect::Step { amount, .. } if is_timed_impulse(case, amount) => {
            about_state("gets a one-off change that is multiplied by `dt`")
        }
        Effect::Scale { kept, .. } if all_of_order(kept, 1) && is_motion_in_place(case) => {
            about_state("is multiplied by `dt` itself")
        }
        Effect::Overwrite(value)
            if has_timed_part(case.values(), *value)
                && (is_shown(case) || is_launch(case, *value) || is_integrated(case)) =>
        {
            about_state("is set to a multiple of `dt`, not changed by one")
        }
        Effect::Integrate { amount, is_force } => {
            cause = timed_part(case, *amount, 0)?;
            let what = if *is_force { "force" } else { "velocity" };
            format!("this {what} has `dt` in it, and the engine multiplies it by `dt` again")
        }
        _ => return None,
    };
    let consequence = Some("at 144 Hz it is a fifth of what it is at 30".into());
    Some(Fault { cause, ..Fault::new(reason, consequence, Err(Withheld::NoRewrite)) })
}

fn is_squared(case: &Case, amount: &[Term]) -> bool {
    let is_velocity = case.meaning().contains(Meaning::VELOCITY);
    let is_verlet = |term: &Term| {
        term.coefficient.abs() == 0.5
            || (term.meaning.contains(Meaning::ACCELERATION) && !is_velocity)
    };
    all_of_order(amount, 2) && !amount.iter().any(is_verlet)
}

/// `step = velocity * dt` is right, even if the velocity is later worked out from the step.
fn is_motion_in_place(case: &Case) -> bool {
    !matches!(case.site.statement.kind, StatementKind::Let(..))
        && !case.meaning().intersects(Meaning::RATE | Meaning::CHANGE)
}

fn is_timed_impulse(case: &Case, amount: &[Term]) -> bool {
    let is_timer = case.meaning().intersects(Meaning::TIME | Meaning::TIMER);
    case.cadence == Cadence::Press
        && all_of_order(amount, 1)
        && !is_timer
        && !case.flow.is_reached(case.site, true)
}

fn has_timed_part(values: &Values, value: Value) -> bool {
    let is_timed = |value: Value| values[value].order == Some(1) && !is_first_push(values, value);
    is_timed(value)
        || matches!(values.bare(value), Node::Vector(parts) if parts.iter().copied().any(is_timed))
}

/// A speed that is set at a press, a hit or a jump outlasts the frame whose `dt` is in it.
fn is_launch(case: &Case, speed: Value) -> bool {
    let is_jump = expand(case.values(), speed)
        .iter()
        .any(|term| term.order == Some(1) && term.meaning.contains(Meaning::IMPULSE));
    let is_velocity = case.meaning().contains(Meaning::VELOCITY);
    let is_once = case.cadence >= Cadence::Once && !case.flow.is_reached(case.site, true);
    let is_pushed = case.is_clocked() && !case.meaning().intersects(Meaning::TIME | Meaning::TIMER);
    is_once && is_velocity || is_jump && case.is_while_held() && (is_velocity || is_pushed)
}

/// The game multiplies this velocity by `dt` again, on a line that it was not traced to.
fn is_integrated(case: &Case) -> bool {
    let is_traced = |other: &Observation| {
        case.flow.site(other.site).function.file == case.site.function.file
            && all_of_order(other.effect.added(), 2)
    };
    matches!(case.site.statement.kind, StatementKind::Assign { operator: None, .. })
        && case.state().is_some_and(|state| {
            state.meaning.contains(Meaning::VELOCITY) && state.facts.uses.contains(Uses::INTEGRATED)
        })
        && !case.flow.observations.iter().any(is_traced)
}

/// The engine reads it as it is, so it is not a step that is kept for later.
fn is_shown(case: &Case) -> bool {
    let Some(place) = case.place else { return false };
    let memory = &case.flow.memory;
    let property = &memory[memory.whole(place)];
    let owner = property.parent.map_or("", |parent| &memory[parent].name);
    let is_godot = case.flow.project.language == Language::GdScript;
    let is_inherited = is_godot && !case.flow.file(case.site).declares(&property.name);
    match fold(&property.name).as_str() {
        "rotation" | "position" | "localposition" | "eulerangles" => {
            is_inherited || has_word(owner, &["mesh", "transform", "camera", "sprite"])
        }
        "linearvelocity" | "angularvelocity" if is_inherited => true,
        "velocity" | "linearvelocity" | "angularvelocity" => {
            let class = property.parent.map_or("", |parent| &memory[parent].facts.type_name);
            [owner, class].iter().any(|name| has_word(name, &["rb", "rigidbody", "rigid", "body"]))
        }
        _ => false,
    }
}

/// If a part of the value is in proportion to `dt`, the earlier statement that made it so, if any.
fn timed_part(case: &Case, value: Value, depth: u32) -> Option<Option<SiteId>> {
    let summary = &case.values()[value];
    let inner = |part| (depth < 6).then(|| timed_part(case, part, depth + 1))?;
    match summary.node {
        _ if is_first_push(case.values(), value) => None,
        Node::Stored(site, stored) if summary.order == Some(1) => {
            // `velocity /= 2` only passes on the `dt` that an earlier line put there.
            let mut earlier = None;
            case.values()[stored].node.for_each_input(|input| {
                if case.values()[input].meaning == summary.meaning {
                    earlier = earlier.or_else(|| inner(input)?);
                }
            });
            Some(earlier.or(Some(site)))
        }
        Node::Stored(site, stored) => Some(inner(stored)?.or(Some(site))),
        Node::Vector(ref parts) => inner(*parts.first()?),
        Node::Either(a, b) => inner(a).or_else(|| inner(b)),
        _ => (summary.order == Some(1)).then_some(None),
    }
}

/// `velocity -= gravity * dt` is right, even where the velocity is known to have been zero.
fn is_first_push(values: &Values, value: Value) -> bool {
    let adds_to_zero =
        |value| matches!(*values.bare(value), Node::Sum(old, _) if values.is_zero(old));
    match *values.bare(value) {
        Node::Either(a, b) => adds_to_zero(a) || adds_to_zero(b),
        _ => adds_to_zero(value),
    }
}

use super::{Case, Definition, Fault, wording};
use crate::fix::Withheld;
use crate::flow::{Cadence, Effect, Node, Term, per_second};
use crate::names::{Meaning, is_frame_rate};

pub(super) const RULE: Definition = Definition {
    name: "constant-lerp",
    check,
    doc: "\
State is blended toward a target by a constant weight in every frame.

Each frame closes the same share of the gap, so a camera that trails at 30 Hz is rigid at 240.
The rule knows `lerp`, `slerp`, `lerp_angle` and their kin, a game's own helpers, and the blend
written out as `x += (target - x) * 0.1`.

```gdscript
zoom = lerp(zoom, target, 0.1)                           # before
zoom = lerp(zoom, target, 1.0 - pow(0.9, 60.0 * delta))  # after, with --hz 60
```

A lerp between fixed ends, from a value set in this frame, or by a tween's progress is not reported.
",
};

const GENTLE: f64 = 0.3;

fn check(case: &Case) -> Option<Fault> {
    let (weight, keeps, written) = match case.effect {
        Effect::Blend { weight, keeps, written } => (weight, keeps, Some(written)),
        Effect::OpenBlend { from, weight } if is_speed(case, weight) && case.is_live(*from) => {
            (weight, &false, None)
        }
        _ => return None,
    };
    let share = per_second(weight, case.values());
    let is_partial = share.is_none_or(|share| 0.0 < share && share < 1.0);
    // A share of a width maps one range to another.
    let is_constant =
        weight.iter().all(|term| case.is_setting(term) && !term.meaning.contains(Meaning::EXTENT));
    // Nobody eases a little way at a single hit, so a gentle blend shows that the contact lasts.
    let is_every_frame = case.cadence <= Cadence::Unsure
        || (case.cadence == Cadence::Once
            && case.is_in_contact()
            && share.is_some_and(|share| share <= GENTLE));
    let is_meter = case.state().is_some_and(|state| is_frame_rate(&state.name));
    if is_meter || !is_partial || !is_constant || !is_every_frame || case.is_summation() {
        return None;
    }
    let reason =
        format!("{} is blended by a constant weight every {}", case.subject(), case.step());
    let kept = share.map(|share| if *keeps { share } else { 1.0 - share });
    let consequence = kept.and_then(|kept| wording::remainder("the gap keeps", |_| kept));
    let fix = written
        .ok_or(Withheld::UnseenFeedback)
        .and_then(|written| case.rewriter()?.blend(*written, weight, *keeps));
    Some(Fault::new(reason, consequence, fix))
}

/// A setting such as `turn_speed`, which no point between two ends is called. A measured speed may
/// be.
fn is_speed(case: &Case, weight: &[Term]) -> bool {
    matches!(weight, [term] if term.factors.len() == 1 && term.coefficient == 1.0
        && matches!(case.values()[term.factors[0].value].node, Node::State(place)
            if case.flow.memory[place].facts.is_never_computed()))
}

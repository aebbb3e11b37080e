use super::{Case, Definition, Fault, wording};
use crate::flow::{Cadence, Effect, per_second};
use crate::names::is_frame_rate;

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

A lerp between fixed ends, or by the progress of a tween, is not reported.
",
};

const GENTLE: f64 = 0.3;

fn check(case: &Case) -> Option<Fault> {
    let Effect::Blend { weight, keeps, written } = case.effect else { return None };
    let share = per_second(weight, case.values());
    let is_partial = share.is_none_or(|share| 0.0 < share && share < 1.0);
    let is_constant = weight.iter().all(|term| case.is_setting(term));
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
    let fix = case.rewriter().and_then(|rewriter| rewriter.blend(*written, weight, *keeps));
    Some(Fault::new(reason, consequence, fix))
}

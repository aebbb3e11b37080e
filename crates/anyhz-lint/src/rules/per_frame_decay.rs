use super::{Case, Definition, Fault, wording};
use crate::flow::{Cadence, Effect, Factor, Node, Origin, Term, per_second};
use crate::names::Meaning;

pub(super) const RULE: Definition = Definition {
    name: "per-frame-decay",
    check,
    doc: "\
State is multiplied or divided by a constant in every frame.

More frames mean more multiplications, so friction bites harder on a faster screen. A factor of
0.98 keeps 55% a second at 30 Hz and 5% at 144.

```gdscript
velocity *= 0.98                     # before
velocity *= pow(0.98, 60.0 * delta)  # after, with --hz 60
```

A bounce, a jump cut and a value that was set afresh earlier in the frame are not reported.
Friction on a velocity that is also accelerated is reported but not rewritten, since the two
together set the top speed. `anyhz convert --per-frame F --acceleration A` converts such a pair.
",
};

/// A factor outside this range halves or doubles the state in a frame, as only a one-off does.
const GRADUAL: std::ops::Range<f64> = 0.1..1.5;

/// Behind a test that may be for a hit, a factor under this is more likely a bounce than friction.
const GENTLE: f64 = 0.85;

fn check(case: &Case) -> Option<Fault> {
    let Effect::Scale { kept, is_driven, written, .. } = case.effect else { return None };
    let factor = per_second(kept, case.values());
    let is_named = kept.iter().any(|term| term.meaning.contains(Meaning::DAMPING));
    let is_decay = match (factor, case.cadence) {
        (Some(factor), _) if !GRADUAL.contains(&factor) || factor == 1.0 => false,
        (Some(_), Cadence::Steady) => true,
        (Some(factor), Cadence::Unsure) => factor < 1.0 && (is_named || factor >= GENTLE),
        (None, Cadence::Steady | Cadence::Unsure) => is_named || is_share_of_motion(case, kept),
        _ => false,
    };
    let is_bounce = kept.iter().any(|term| term.meaning.contains(Meaning::IMPULSE));
    if !is_decay
        || is_bounce
        || case.is_summation()
        || !kept.iter().all(|term| case.is_setting(term))
    {
        return None;
    }
    let reason = format!("{} is scaled by a constant every {}", case.subject(), case.step());
    let consequence = factor.and_then(|factor| wording::remainder("keeps", |_| factor));
    let fix = case.rewriter().and_then(|rewriter| rewriter.scale(*written, *is_driven));
    Some(Fault::new(reason, consequence, fix))
}

/// `v -= v * k`, or `v *= 0.9` where another branch has `0.8`.
fn is_share_of_motion(case: &Case, kept: &[Term]) -> bool {
    let is_velocity = case.meaning().contains(Meaning::VELOCITY);
    let is_gentle_or_stop = |k: f64| k == 0.0 || (0.5..=1.0).contains(&k);
    let is_gentle = |factor: &Factor| case.values().is_always(factor.value, is_gentle_or_stop);
    let is_choice = |term: &Term| {
        !term.origin.intersects(Origin::STATE | Origin::HELD)
            && term.coefficient > 0.0
            && term.factors.iter().all(is_gentle)
    };
    match kept {
        [one, share] => {
            is_velocity
                && one.factors.is_empty()
                && share.coefficient < 0.0
                && case.cadence == Cadence::Steady
                && share.factors.len() == 1
        }
        [only] => is_choice(only) || is_plain_setting(case, only),
        _ => false,
    }
}

/// Any one setting that lasting state is always multiplied by is friction, whatever it is called.
/// A speed, a size or a direction instead shows that the state is set afresh somewhere unseen.
fn is_plain_setting(case: &Case, term: &Term) -> bool {
    let [factor] = term.factors[..] else { return false };
    let Node::State(setting) = case.values()[factor.value].node else { return false };
    let memory = &case.flow.memory;
    case.cadence == Cadence::Steady
        && term.coefficient == 1.0
        && !term.origin.intersects(Origin::HELD | Origin::PRESS)
        && (term.meaning | memory[memory.whole(setting)].meaning).is_empty()
}

use super::{Case, Definition, Fault, wording};
use crate::fix::Withheld;
use crate::flow::{Cadence, Effect, Origin};
use crate::form::{ExprKind, Operator, StatementKind};
use crate::names::{Meaning, has_word};
use crate::project::{Uses, literal};

pub(super) const RULE: Definition = Definition {
    name: "frame-counter",
    check,
    doc: "\
Frames are counted as a timer.

A cooldown of 60 frames lasts two seconds at 30 Hz and 0.4 at 144.

```gdscript
cooldown -= 1      # before, with `cooldown = 60` elsewhere
cooldown -= delta  # after, with `cooldown = 1.0`
```

There is no automatic fix, since every line that sets or tests the counter must change with it. A
count that is only shown, or that measures the frame rate, is not reported.
",
};

const TIMELIKE: Meaning = Meaning::TIMER.union(Meaning::TIME).union(Meaning::PROGRESS);

fn check(case: &Case) -> Option<Fault> {
    let state = case.state().filter(|_| counts(case))?;
    let uses = state.facts.uses;
    let is_every_frame = match case.cadence {
        Cadence::Steady => true,
        Cadence::Unsure => case.is_limited(),
        _ => false,
    };
    let is_timer = uses.contains(Uses::MEASURED) && !uses.intersects(Uses::CLOCKED | Uses::METER);
    let is_of_time =
        state.meaning.intersects(TIMELIKE) || (!is_ring(case) && is_in_plain_sight(case));
    if !is_every_frame || !is_timer || !is_of_time || case.is_summation() {
        return None;
    }
    let reason = format!("{} counts {}s as a measure of time", case.subject(), case.step());
    let consequence =
        wording::at_both_rates("60 frames take", "s", |hz| wording::number(60.0 / hz));
    Some(Fault::new(reason, consequence, Err(Withheld::Counter)))
}

/// With no name to go by, a count that is spent under some other test may be of hits or of shots.
fn is_in_plain_sight(case: &Case) -> bool {
    let tests = case.own_guards().filter(|scope| scope.condition.is_some()).count();
    let only_counts = case.flow.scopes.get(case.site.scope).only_counts;
    case.is_in_update() && (!case.is_limited() || tests == 1 || only_counts)
}

/// `slot = (slot + 1) % 3` goes round a ring of buffers. So does any such count that is an index.
fn is_ring(case: &Case) -> bool {
    let StatementKind::Assign { value, .. } = &case.site.statement.kind else { return false };
    let ExprKind::Binary(Operator::Remainder, _, length) = &value.kind else { return false };
    let is_index = case.state().is_some_and(|state| state.facts.uses.contains(Uses::MATCHED));
    is_index || literal(length).is_none_or(|length| length < 10.0)
}

/// It adds or takes away one, and the state may be a timer.
pub fn counts(case: &Case) -> bool {
    let (Effect::Step { amount, .. }, Some(state)) = (case.effect, case.state()) else {
        return false;
    };
    let [term] = &amount[..] else { return false };
    let is_one = term.factors.is_empty()
        && term.coefficient.abs() == 1.0
        && !term.origin.contains(Origin::OCCASION);
    let is_named = state.meaning.intersects(TIMELIKE);
    let is_count =
        has_word(&state.name, &["count", "cnt"]) && case.guards().all(|scope| !scope.repeats);
    let is_other =
        state.meaning.intersects(Meaning::MOTION | Meaning::ACCELERATION | Meaning::TALLY);
    let is_plain =
        (!is_other || is_count) && case.cadence == Cadence::Steady && !case.is_while_held();
    is_one && (is_named || is_plain)
}

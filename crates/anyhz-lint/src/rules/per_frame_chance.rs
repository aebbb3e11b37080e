use super::{Case, Definition, Fault, wording};
use crate::fix::Withheld;
use crate::flow::{Cadence, Effect, Node, Origin, Term, Value, expand};
use crate::form::Operator;
use crate::names::Meaning;

pub(super) const RULE: Definition = Definition {
    name: "per-frame-chance",
    check,
    doc: "\
A constant chance is rolled in every frame.

More frames mean more rolls, so enemies spawn and fire more often on a faster screen.

```gdscript
if randf() < 0.01:                           # before
if randf() < 1.0 - pow(0.99, 60.0 * delta):  # after, with --hz 60
```

The rewrite keeps the chance that a second passes with no success. A roll on a hit or a timeout,
and a roll that picks between an `if` and its `else`, are not reported. A roll of whole numbers,
such as `randi() % 100 == 0`, is reported but not rewritten.
",
};

fn check(case: &Case) -> Option<Fault> {
    let Effect::Roll { test } = *case.effect else { return None };
    let values = case.values();
    let &Node::Test(operator, left, right) = values.bare(test) else { return None };
    let is_left = values[left].origin.contains(Origin::RANDOM);
    let (roll, bound) = if is_left { (left, right) } else { (right, left) };
    let is_steady = |value: Value| expand(values, value).iter().all(|term| case.is_setting(term));
    let is_bound_fixed = is_steady(bound) && !values[bound].origin.contains(Origin::RANDOM);
    if case.cadence > Cadence::Steady
        || !is_bound_fixed
        || !is_steady(roll)
        || !is_bare_roll(case, roll)
    {
        return None;
    }
    let is_below = (operator == Operator::Less) == is_left;
    let is_fraction = matches!(values.bare(roll), Node::Fraction)
        && matches!(operator, Operator::Less | Operator::Greater);
    let chance = match (values.bare(roll), values[bound].constant) {
        (_, Some(bound)) if is_fraction => Some(if is_below { bound } else { 1.0 - bound }),
        (&Node::Wrapped(_, Some(sides)), _) if operator == Operator::Equal => Some(sides.recip()),
        _ => None,
    };
    if chance.is_some_and(|chance| chance <= 0.0 || chance >= 1.0) {
        return None;
    }
    let consequence = chance.and_then(|chance| {
        wording::at_both_rates("comes up", "times a second", |hz| wording::number(chance * hz))
    });
    let fix = if is_fraction {
        case.rewriter().and_then(|rewriter| rewriter.chance(bound, is_below))
    } else {
        Err(Withheld::NotAFraction)
    };
    Some(Fault::new(format!("a constant chance is rolled every {}", case.step()), consequence, fix))
}

/// The number is drawn to be compared, and is not a position or a delay with some noise in it.
fn is_bare_roll(case: &Case, roll: Value) -> bool {
    let is_drawn = |term: &Term| {
        term.origin.contains(Origin::RANDOM) && !term.meaning.intersects(Meaning::MOTION)
    };
    expand(case.values(), roll).iter().all(|term| is_drawn(term) || term.factors.is_empty())
}

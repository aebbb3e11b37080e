use super::{Case, Definition, Fault, wording};
use crate::fix::Withheld;
use crate::flow::{Cadence, Effect, Node, Origin, Term, Value, Values, expand};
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
and a roll that picks what to draw or picks between an `if` and its `else`, are not reported. A roll
of whole numbers, such as `randi() % 100 == 0`, is reported but not rewritten.
",
};

/// Behind a test that may be for a hit, a greater chance than this is more likely that of a drop.
const RARE: f64 = 0.05;

/// A roll of a die with so few sides picks one of several things to do.
const MAX_CHOICES: f64 = 4.0;

fn check(case: &Case) -> Option<Fault> {
    let Effect::Roll { test } = *case.effect else { return None };
    let values = case.values();
    let &Node::Test(operator, left, right) = values.bare(test) else { return None };
    let is_left = values[left].origin.contains(Origin::RANDOM);
    let (roll, bound) = if is_left { (left, right) } else { (right, left) };
    let varies =
        Origin::DELTA | Origin::CLOCK | Origin::UNKNOWN | Origin::MOUSE_MOTION | Origin::TEXT;
    let is_deadline = values[bound].order != Some(0)
        || values[bound].origin.intersects(Origin::RANDOM | Origin::STEPPED);
    if values[test].origin.intersects(varies) || is_deadline || !is_bare_roll(values, roll) {
        return None;
    }
    let is_below = (operator == Operator::Less) == is_left;
    let is_equality = operator == Operator::Equal;
    let is_fraction = matches!(values.bare(roll), Node::Fraction) && !is_equality;
    let chance = match (sides(values, roll), values[bound].constant) {
        (_, Some(bound)) if is_fraction => Some(if is_below { bound } else { 1.0 - bound }),
        (Some(sides), _) if sides <= MAX_CHOICES && is_equality => return None,
        (Some(sides), _) if is_equality => Some(sides.recip()),
        _ => None,
    };
    let is_every_frame = match case.cadence {
        Cadence::Steady => true,
        Cadence::Unsure if chance.is_none() && is_fraction => {
            is_below && values.is_always(bound, |chance| chance <= RARE)
        }
        Cadence::Unsure => chance.map_or(is_equality, |chance| chance <= RARE),
        _ => false,
    };
    if !is_every_frame || chance.is_some_and(|chance| chance <= 0.0 || chance >= 1.0) {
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

/// How many outcomes `rand() % n` or `random(n)` has, give or take the one at the top.
fn sides(values: &Values, roll: Value) -> Option<f64> {
    match values.bare(roll) {
        Node::Wrapped(_, modulus) => *modulus,
        Node::Like(unrounded) => sides(values, *unrounded),
        Node::Product(a, b) => values[*a].constant.or(values[*b].constant),
        Node::Opaque(ends) => match ends[..] {
            [top] => values[top].constant,
            [bottom, top] => Some(values[top].constant? - values[bottom].constant?),
            _ => None,
        },
        _ => None,
    }
}

/// The number is drawn to be compared, and is not a position or a kind that was once drawn.
fn is_bare_roll(values: &Values, roll: Value) -> bool {
    let is_drawn = |term: &Term| {
        term.origin.contains(Origin::RANDOM) && !term.meaning.intersects(Meaning::MOTION)
    };
    expand(values, roll).iter().all(|term| is_drawn(term) || term.factors.is_empty())
}

//! Rewrites a line so that it does at every rate what it did at one.
//!
//! A frame of `dt` seconds is `n = hz * dt` of the old frames. So a step is multiplied by `n`, a
//! share `f` that is kept becomes `f ^ n`, and a weight or a chance `w` becomes `1 - (1 - w) ^ n`.

mod coupling;
mod dialect;
mod formula;
mod precision;
mod rewriter;
mod shares;

pub use self::coupling::Coupling;
pub use self::rewriter::Rewriter;
use crate::form::Span;

pub type Fix = Result<Vec<Edit>, Withheld>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// Why a line is left alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Withheld {
    Coupled,
    Linked,
    NoDelta,
    Integer,
    UnknownType,
    Matched,
    Overshoots,
    Shape,
    Shared,
    UnseenFeedback,
    NotAFraction,
    Counter,
    NoRewrite,
}

impl Withheld {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Coupled => {
                "it is both pushed and damped, and rewriting one line at a time would change where \
                 it settles; `anyhz convert` takes friction and acceleration together"
            }
            Self::Linked => "it moves together with a line that cannot be rewritten",
            Self::NoDelta => "no `dt` of a known unit is in scope",
            Self::Integer => "the state is a whole number, and would drop the fractions",
            Self::UnknownType => "the state may be a whole number, which would drop the fractions",
            Self::Matched => {
                "the state is tested for an exact value, which uneven steps would skip"
            }
            Self::Overshoots => {
                "it overshoots at the rate it was tuned at, which no smooth decay does"
            }
            Self::Shape => "the amount is not written out here in a form that can be scaled",
            Self::Shared => "this function is also called for one-off events",
            Self::UnseenFeedback => {
                "the result is not stored back where it came from in this frame"
            }
            Self::NotAFraction => "the roll is not of a fraction from 0 to 1",
            Self::Counter => {
                "every line that sets or tests the counter must change to seconds with it"
            }
            Self::NoRewrite => "take out the `dt` and retune the constant",
        }
    }
}

/// The text with the edits made. They are in order, and do not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        edited.extend([&text[copied..edit.span.start as usize], &edit.text]);
        copied = edit.span.end as usize;
    }
    edited + &text[copied..]
}

pub fn overlap(sorted: &[Edit]) -> bool {
    sorted
        .windows(2)
        .any(|pair| pair[0].span.end > pair[1].span.start || pair[0].span == pair[1].span)
}

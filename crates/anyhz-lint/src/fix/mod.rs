//! Rewrites a line so that it does at every rate what it did at one.
//!
//! A frame of `dt` seconds is `n = hz * dt` of the old frames. So a step is multiplied by `n`, a
//! share `f` that is kept becomes `f ^ n`, and a weight or a chance `w` becomes `1 - (1 - w) ^ n`.
//! Where the share was a number times `dt`, the power is folded into `exp(-rate * dt)`.

mod bounces;
mod coupling;
mod delta;
mod dialect;
mod formula;
mod landings;
mod links;
mod precision;
mod rewriter;
mod shares;
mod strides;

pub use self::bounces::withhold_bounces;
pub use self::coupling::Coupling;
pub use self::landings::withhold_landings;
pub use self::links::{Ties, withhold_linked};
pub use self::rewriter::Rewriter;
pub use self::strides::withhold_strides;
use crate::form::Span;
use crate::verdict::Verdict;

pub type Fix = Result<Vec<Edit>, Withheld>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// Why a line is left alone.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Withheld {
    #[error(
        "it is both pushed and damped, and rewriting one line at a time would change where it \
         settles; `anyhz convert` takes friction and acceleration together"
    )]
    Coupled,
    #[error("it moves together with a line that cannot be rewritten")]
    Linked,
    #[error(
        "another line takes the same amount as one frame's step, to move, to move back or to look \
         ahead, and both must change together"
    )]
    Stride,
    #[error(
        "it turns round at an edge without being put back inside, where a shorter step would leave \
         it stuck"
    )]
    Bounce,
    #[error(
        "it steps toward a goal from either side, and uneven steps would shake about it; clamp the \
         step to the gap"
    )]
    Landing,
    #[error("no `dt` of a known unit is in scope")]
    NoDelta,
    #[error(
        "no `dt` is in scope; measure one in the loop, pass it on, and run `--fix` again\n\
         let lastTime = performance.now();  // Above the loop.\n\
         const now = performance.now();     // First in each frame.\n\
         const dt = Math.min((now - lastTime) / 1000, 0.1);\n\
         lastTime = now;"
    )]
    UntimedPage,
    #[error("no `dt` is in scope, and the engine's may not be the one that its callers use")]
    OtherDelta,
    #[error("it ignores the game's time scale, and `dt` would pause and slow it with the game")]
    TimeScale,
    #[error("asking for `dt` again would restart its clock; keep it in a variable first")]
    Restarts,
    #[error("the fixed tick's length is only a constant here; put the frame's `dt` in its place")]
    ConstantTick,
    #[error("the game's source does not show how often this runs")]
    UnknownRate,
    #[error("the result is rounded, which would drop the fractions")]
    Rounded,
    #[error("the state is a whole number, and would drop the fractions")]
    Integer,
    #[error("the state may be a whole number, which would drop the fractions")]
    UnknownType,
    #[error("the state is an index or is tested for an exact value, which uneven steps would skip")]
    Matched,
    #[error("it overshoots at the rate it was tuned at, which no smooth decay does")]
    Overshoots,
    #[error("the amount is not written out here in a form that can be scaled")]
    Shape,
    #[error("the step is random, and a random walk spreads by the square root of `dt`")]
    Noise,
    #[error("this function is also called for one-off events")]
    Shared,
    #[error("a timer lets it run in only some frames, so `dt` is not the time since it last ran")]
    Throttled,
    #[error("the result is not stored back where it came from in this frame")]
    UnseenFeedback,
    #[error("the roll is not of a fraction from 0 to 1")]
    NotAFraction,
    #[error("every line that sets or tests the counter must change to seconds with it")]
    Counter,
    #[error("take out the `dt` and retune the constant")]
    NoRewrite,
}

/// Takes back the fixes that pass a test.
fn withhold(verdicts: &mut [Verdict], reason: Withheld, test: impl Fn(&Verdict) -> bool) {
    for verdict in verdicts.iter_mut().filter(|found| found.fault.fix.is_ok() && test(found)) {
        verdict.fault.fix = Err(reason);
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
    sorted.array_windows().any(|[a, b]| a.span.end > b.span.start || a.span == b.span)
}

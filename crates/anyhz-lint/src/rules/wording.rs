//! Weighs a fault and puts it into words, by what it does at a slow rate and a fast one.

use crate::Severity;

const SLOW_HZ: f64 = 30.0;
const FAST_HZ: f64 = 144.0;

/// For example "`verb` 55% a second at 30 Hz and 5% at 144".
pub fn at_both_rates(
    verb: &str,
    unit: &str,
    amount: impl Fn(f64) -> Option<String>,
) -> Option<String> {
    let (slow, fast) = (amount(SLOW_HZ)?, amount(FAST_HZ)?);
    (slow != fast).then(|| format!("{verb} {slow} {unit} at {SLOW_HZ} Hz and {fast} at {FAST_HZ}"))
}

/// What is left after a while, given the share that each frame keeps at a rate. A quick decay
/// leaves next to nothing after a second at any rate, so that is told over a shorter time.
pub fn remainder(verb: &str, kept_per_frame: impl Fn(f64) -> f64) -> Option<String> {
    let left = |hz: f64, seconds: f64| kept_per_frame(hz).powf(hz * seconds);
    if kept_per_frame(SLOW_HZ) <= 0.0 {
        return Some(format!("overshoots at {SLOW_HZ} Hz"));
    }
    if left(SLOW_HZ, 1.0) > 1.0 {
        return at_both_rates("grows", "a second", |hz| Some(number(left(hz, 1.0))? + "-fold"));
    }
    let (seconds, unit) =
        if left(SLOW_HZ, 1.0) < 0.01 { (0.1, "after 0.1 s") } else { (1.0, "a second") };
    at_both_rates(verb, unit, |hz| Some(percent(left(hz, seconds))))
        .or_else(|| at_both_rates(verb, unit, |hz| Some(number(100.0 * left(hz, seconds))? + "%")))
}

/// By how much quicker a decay is at one rate than at the other.
pub fn severity(kept_per_frame: impl Fn(f64) -> f64) -> Severity {
    let [slow, fast] = [SLOW_HZ, FAST_HZ].map(|hz| hz * kept_per_frame(hz).ln());
    // An overshoot has no ratio.
    match (slow / fast).max(fast / slow) {
        ..1.1 => Severity::Low,
        1.1..1.5 => Severity::Medium,
        _ => Severity::High,
    }
}

fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent >= 0.95 => format!("{percent:.0}%"),
        percent if percent >= 0.05 => format!("{percent:.1}%"),
        _ => "under 0.1%".into(),
    }
}

/// To three significant digits.
pub fn number(value: f64) -> Option<String> {
    let rounded: f64 = format!("{value:.2e}").parse().ok()?;
    (1e-6..1e9).contains(&rounded.abs()).then(|| rounded.to_string())
}

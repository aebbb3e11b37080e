/// The longest step, in seconds: a day, as for a mover.
pub(crate) const MAX_DT: f32 = 86_400.0;

/// The strongest gravity. Over the longest step, it is still far from overflowing a position.
pub(crate) const MAX_GRAVITY: f32 = 1e20;

/// An argument that was refused. The call that returned this changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The slices were not all equally long.
    #[error("a slice of {name} has {length} elements, but the first of positions has {expected}")]
    #[non_exhaustive]
    Length {
        /// `"positions"`, `"velocities"` or `"rates"`.
        name: &'static str,
        /// The length of the slice that differs.
        length: usize,
        /// The length of the first slice of positions.
        expected: usize,
    },
    /// A rate was negative or NaN.
    #[error("rates[{index}] must be at least 0, but is {value:?}")]
    #[non_exhaustive]
    Rate {
        /// The first particle at fault.
        index: usize,
        /// What was given.
        value: f32,
    },
    /// A part of gravity was NaN or too large.
    #[error("gravity must be within {MAX_GRAVITY:e} of zero, but is {value:?}")]
    #[non_exhaustive]
    Gravity {
        /// What was given.
        value: f32,
    },
    /// The step was negative, NaN or longer than a day.
    #[error("dt must be from 0 to {MAX_DT} seconds, but is {value:?}")]
    #[non_exhaustive]
    Dt {
        /// What was given.
        value: f32,
    },
}

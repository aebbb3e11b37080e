/// A value that was refused. The call that returned this changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is not finite, or is out of its range.
    #[error("{name} must be a finite number from {min} to {max}, but is {value:?}")]
    #[non_exhaustive]
    OutOfRange {
        /// The argument or setting.
        name: &'static str,
        /// What was given.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// An aim is zero or not finite.
    #[error("the aim must be finite and not zero")]
    NoAim,
    /// The mover refused something.
    #[error(transparent)]
    Mover(#[from] anyhz::Error),
}

pub(crate) fn within(name: &'static str, value: f64, min: f64, max: f64) -> Result<f64, Error> {
    (min..=max).contains(&value).then_some(value).ok_or(Error::OutOfRange { name, value, min, max })
}

use std::time::Duration;

/// Something that was refused.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// By a mover.
    #[error(transparent)]
    Mover(#[from] anyhz::Error),
    /// By a level.
    #[error(transparent)]
    Level(#[from] anyhz_parry::Error),
    /// By the weapons.
    #[error(transparent)]
    Weapons(#[from] anyhz_kit::Error),
    /// A time, in seconds.
    #[error("time must be finite and at least 0, but is {0:?}")]
    Time(f64),
    /// Saved bytes.
    #[error("this is not a usable state: {0}")]
    State(String),
    /// A mover's saved bytes, which would open without the changes to their level.
    #[error("this is not a usable state: {0}")]
    OtherLevel(anyhz_parry::Cause),
}

impl Error {
    /// An [`Error::State`].
    pub fn state(cause: impl ToString) -> Self {
        Self::State(cause.to_string())
    }
}

/// The nearest whole nanosecond.
pub fn time(seconds: f64) -> Result<Duration, Error> {
    Duration::try_from_secs_f64(seconds).map_err(|_| Error::Time(seconds))
}

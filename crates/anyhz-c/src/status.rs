//! How a call ends.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a call came to. It failed if this is negative, and then it changed nothing. A frame is the
/// exception: it is played to its end, and gives its first error there.
pub type AnyhzStatus = i32;

/// The answer is yes, or there is such a thing and the call has written it.
pub const ANYHZ_YES: AnyhzStatus = 1;
/// It worked. To a question, this is no.
pub const ANYHZ_OK: AnyhzStatus = 0;
/// A handle is zero, has been freed, or is of the wrong kind.
pub const ANYHZ_BAD_HANDLE: AnyhzStatus = -1;
/// An argument or a setting is null, NaN, unknown or out of its range.
pub const ANYHZ_BAD_ARGUMENT: AnyhzStatus = -2;
/// A buffer is too short. The size that it needs has been written.
pub const ANYHZ_SHORT_BUFFER: AnyhzStatus = -3;
/// The call cannot be made within a frame, outside one, or from a callback.
pub const ANYHZ_WRONG_PLACE: AnyhzStatus = -4;
/// Saved bytes are damaged, or are not for this mover or level.
pub const ANYHZ_BAD_STATE: AnyhzStatus = -5;
/// There is no room for one more.
pub const ANYHZ_TOO_MANY: AnyhzStatus = -6;
/// A fault in anyhz itself. Free the level that it came from.
pub const ANYHZ_INTERNAL: AnyhzStatus = -7;

/// Goes up with each release that adds to this interface.
pub const ANYHZ_REVISION: i32 = 1;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The ANYHZ_REVISION of the library that is loaded. A program can use any that is at least its own.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_revision() -> i32 {
    ANYHZ_REVISION
}

/// Why the last call on this thread to fail did so, in UTF-8. It is never null, and lasts until the
/// next failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

#[derive(Debug)]
pub(crate) struct Fault {
    status: AnyhzStatus,
    message: String,
}

impl Fault {
    #[cold]
    pub(crate) fn new(status: AnyhzStatus, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(crate) fn argument(message: impl Display) -> Self {
        Self::new(ANYHZ_BAD_ARGUMENT, message)
    }

    pub(crate) fn place(message: impl Display) -> Self {
        Self::new(ANYHZ_WRONG_PLACE, message)
    }

    #[cold]
    fn report(self) -> AnyhzStatus {
        let message = CString::new(self.message.replace('\0', " ")).unwrap_or_default();
        // A thread that is ending may have lost its message already.
        let _ = LAST_ERROR.try_with(|last| last.replace(message));
        self.status
    }
}

impl From<anyhz::Error> for Fault {
    fn from(error: anyhz::Error) -> Self {
        let status = match error {
            anyhz::Error::UnsupportedShape { .. } => {
                return Self::argument("a box or a cylinder needs an engine that has_any_shape");
            }
            anyhz::Error::UnsupportedTilt => {
                return Self::argument("an up that is not y needs an engine that has_any_up");
            }
            anyhz::Error::BadState { .. } => ANYHZ_BAD_STATE,
            anyhz::Error::TooMany { .. } | anyhz::Error::Overrun => ANYHZ_TOO_MANY,
            _ => ANYHZ_BAD_ARGUMENT,
        };
        Self::new(status, error)
    }
}

impl From<anyhz_scene::Error> for Fault {
    fn from(error: anyhz_scene::Error) -> Self {
        use anyhz_scene::Error::{Mover, OtherLevel, State};
        match error {
            Mover(error) => error.into(),
            State(_) => Self::new(ANYHZ_BAD_STATE, error),
            OtherLevel(_) => {
                Self::new(ANYHZ_BAD_STATE, format_args!("{error}, so restore it without its level"))
            }
            _ => Self::argument(error),
        }
    }
}

impl From<anyhz_parry::Error> for Fault {
    fn from(error: anyhz_parry::Error) -> Self {
        Self::argument(error)
    }
}

impl From<anyhz_kit::Error> for Fault {
    fn from(error: anyhz_kit::Error) -> Self {
        Self::argument(error)
    }
}

/// What a call that works can give.
pub(crate) trait Answer {
    fn status(self) -> AnyhzStatus;
}

impl Answer for () {
    fn status(self) -> AnyhzStatus {
        ANYHZ_OK
    }
}

impl Answer for bool {
    fn status(self) -> AnyhzStatus {
        if self { ANYHZ_YES } else { ANYHZ_OK }
    }
}

/// Every call from C goes through this, so that no panic reaches C.
#[inline]
pub(crate) fn guard<T: Answer>(call: impl FnOnce() -> Outcome<T>) -> AnyhzStatus {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Fault::new(ANYHZ_INTERNAL, format_args!("anyhz has a fault: {text}")))
    });
    outcome.map_or_else(Fault::report, Answer::status)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        assert_eq!(guard::<()>(|| panic!("it broke")), ANYHZ_INTERNAL);
        assert_eq!(LAST_ERROR.take(), c"anyhz has a fault: it broke");
    }
}

//! What C gives and takes by pointer.

use std::ffi::{CStr, c_char};

use crate::status::{ANYHZ_SHORT_BUFFER, Fault, Outcome};

/// UTF-8 that ends in a zero. The name of a timer, a button or a motion has up to 32 bytes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct AnyhzText(*const c_char);

/// A name that the library gives back.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct AnyhzName {
    /// UTF-8 that ends in a zero.
    pub text: [c_char; 33],
}

impl AnyhzText {
    pub(crate) fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub(crate) fn read(&self) -> Outcome<&str> {
        let start = given((!self.is_null()).then_some(self.0), "a name")?;
        // SAFETY: only C can make one of these, and it promises a zero at the end.
        let text = unsafe { CStr::from_ptr(start) };
        text.to_str().map_err(|_| Fault::argument(format_args!("the name {text:?} is not UTF-8")))
    }
}

impl AnyhzName {
    pub(crate) fn new(name: &str) -> Self {
        let mut text = [0; 33];
        text[..32].iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte as c_char);
        Self { text }
    }
}

impl Default for AnyhzName {
    fn default() -> Self {
        Self::new("")
    }
}

pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| Fault::argument(format_args!("{name} must not be null")))
}

/// Writes a result.
pub(crate) fn put<T>(out: Option<&mut T>, value: T) -> Outcome {
    given(out, "the pointer for the result").map(|out| *out = value)
}

/// Writes a result if there is one, and says whether there was. A caller may want only that answer.
pub(crate) fn offer<T>(out: Option<&mut T>, value: Option<T>) -> bool {
    let has_value = value.is_some();
    out.zip(value).into_iter().for_each(|(out, value)| *out = value);
    has_value
}

/// # Safety
///
/// `start` is null, or points at `count` items that outlast the result.
pub(crate) unsafe fn list<'a, T>(start: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // A negative count arrives as a huge one.
    anyhz::Error::check_range("a count", count as f64, 0.0, i32::MAX.into())?;
    given((!start.is_null()).then_some(()), name)?;
    // SAFETY: the caller's promise.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}

/// Writes the size of `bytes`, and then them if they fit.
///
/// # Safety
///
/// `buffer` is null, or has room for `capacity` bytes.
pub(crate) unsafe fn fill(
    bytes: &[u8],
    buffer: *mut u8,
    capacity: usize,
    size: Option<&mut usize>,
) -> Outcome {
    let needed = bytes.len();
    put(size, needed)?;
    if capacity < needed {
        let message = format_args!("the buffer has {capacity} bytes, and needs {needed}");
        return Err(Fault::new(ANYHZ_SHORT_BUFFER, message));
    }
    given((!buffer.is_null()).then_some(()), "buffer")?;
    // SAFETY: the caller's promise, and `bytes` are our own.
    unsafe { buffer.copy_from_nonoverlapping(bytes.as_ptr(), needed) };
    Ok(())
}

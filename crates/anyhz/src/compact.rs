//! A small binary form of a state, for sending between peers that run the same release.
//!
//! ```
//! use anyhz::{Floor, Mover, Tuning, compact};
//!
//! let server = Mover::new(Tuning::default(), [0.0, 3.0, 0.0], &Floor::default())?;
//! let mut packet = compact::encode(&server)?;
//! let client: Mover = compact::decode(&packet)?;
//! assert_eq!(client.checksum(), server.checksum());
//!
//! packet[9] ^= 1;
//! assert!(compact::decode::<Mover>(&packet).is_err());
//! # Ok::<(), anyhz::Error>(())
//! ```
//!
//! The bytes are [`MARK`], the state in [`postcard`] with each run of zeros cut to a zero and a
//! count, and the CRC-32 of those two. Round numbers, as in a tuning, are mostly zeros.

extern crate alloc;

use alloc::vec::Vec;
use core::iter::repeat_n;

use crc::{CRC_32_ISO_HDLC, Crc};
use postcard::ser_flavors::Flavor;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, within};

/// The first byte of the form. No UTF-8 text starts with it, so it cannot be taken for JSON.
pub const MARK: u8 = 0xA1;

/// The most bytes that a state may take.
pub const MAX_LEN: usize = 16_384;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The bytes of a [`Mover`](crate::Mover), a [`Controller`](crate::Controller), or a game's own
/// state that holds some.
pub fn encode(state: &impl Serialize) -> Result<Vec<u8>, Error> {
    let mut plain = Vec::new();
    write(state, &mut |bytes| plain.extend_from_slice(bytes))?;
    let mut bytes = Vec::from([MARK]);
    let runs = plain.chunk_by(|a, b| (*a == 0) == (*b == 0));
    for run in runs.flat_map(|run| run.chunks(u8::MAX.into())) {
        match run {
            [0, ..] => bytes.extend([0, run.len() as u8]),
            _ => bytes.extend(run),
        }
    }
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    check_length(&bytes)?;
    Ok(bytes)
}

/// The state that [`encode`] was given. It refuses bytes that are damaged or too many, and a mover
/// that holds a number out of its range.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    check_length(bytes)?;
    let Some((signed @ [MARK, packed @ ..], sum)) = bytes.split_last_chunk() else {
        return Err(Error::BadState { cause: "it is not in the compact form" });
    };
    if CRC.checksum(signed) != u32::from_le_bytes(*sum) {
        return Err(Error::BadState { cause: "it is damaged or cut short" });
    }
    let (mut packed, mut plain) = (packed.iter().copied(), Vec::new());
    while let Some(byte) = packed.next() {
        let count = if byte == 0 { packed.next().unwrap_or(0) } else { 1 };
        plain.extend(repeat_n(byte, count.into()));
    }
    match postcard::take_from_bytes(&plain) {
        Ok((state, [])) => Ok(state),
        Err(postcard::Error::SerdeDeCustom) => Err(Error::BadState { cause: "a value is invalid" }),
        _ => Err(Error::BadState { cause: "it is of another type or release" }),
    }
}

/// The CRC-32 of a value in [`postcard`], with no allocation.
pub(crate) fn checksum(value: &impl Serialize) -> Result<u32, Error> {
    let mut digest = CRC.digest();
    write(value, &mut |bytes| digest.update(bytes))?;
    Ok(digest.finalize())
}

fn write(value: &impl Serialize, sink: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
    postcard::serialize_with_flavor(value, Sink(sink)).map_err(|_| UNWRITABLE)
}

const UNWRITABLE: Error = Error::BadState { cause: "its type cannot be written without names" };

fn check_length(bytes: &[u8]) -> Result<(), Error> {
    within("the length of a state, in bytes,", bytes.len() as f64, 0.0, MAX_LEN as f64).map(drop)
}

/// Passes bytes on as they are written, so that one serialiser serves both saves and checksums.
struct Sink<'a>(&'a mut dyn FnMut(&[u8]));

impl Flavor for Sink<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

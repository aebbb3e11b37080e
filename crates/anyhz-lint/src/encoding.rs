//! Decodes text files so that encoding them again gives the same bytes.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file was saved.
#[derive(Clone, Debug)]
pub struct Encoding {
    units: &'static encoding_rs::Encoding,
    /// The byte order mark, if it has one.
    mark: Vec<u8>,
}

impl Encoding {
    /// `None` if the bytes are not text.
    pub fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let (mark, body) = bytes.split_at(encoding_rs::Encoding::for_bom(bytes).map_or(0, |m| m.1));
        let units = match bytes {
            // Text starts in ASCII, so with no mark every other byte of UTF-16 is zero.
            [0xff, 0xfe, ..] | [1..128, 0, 1..128, 0, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..128, 0, 1..128, ..] => UTF_16BE,
            _ if str::from_utf8(body).is_ok() => UTF_8,
            // It has a character for every byte, so it also keeps any other 8-bit encoding whole.
            _ => WINDOWS_1252,
        };
        let text = units.decode_without_bom_handling(body).0;
        // A logger that crashed leaves zeros at the end.
        let is_text = !text.trim_end_matches(['\0', '\x1a']).contains('\0');
        is_text.then(|| (Self { units, mark: mark.into() }, text.into_owned()))
    }

    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.mark.clone();
        // encoding_rs reads UTF-16, but does not write it.
        if self.units == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.units == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend(self.units.encode(text).0.iter());
        }
        bytes
    }
}

//! Decodes source files so that encoding them again gives the same bytes.

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    units: Units,
    /// The byte order mark, if it has one.
    mark: &'static [u8],
}

#[derive(Clone, Copy, Debug)]
enum Units {
    Utf8,
    /// Also stands for any other 8-bit encoding, whose code is ASCII and whose bytes it keeps.
    Latin1,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// `None` if the bytes are not text.
    pub fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let (mark, units): (&[u8], _) = match bytes {
            [0xef, 0xbb, 0xbf, ..] => (b"\xef\xbb\xbf", Units::Utf8),
            [0xff, 0xfe, ..] => (b"\xff\xfe", Units::Utf16Little),
            [0xfe, 0xff, ..] => (b"\xfe\xff", Units::Utf16Big),
            // Code starts in ASCII, so with no mark every other byte of UTF-16 is zero.
            [1..128, 0, 1..128, 0, ..] => (b"", Units::Utf16Little),
            [0, 1..128, 0, 1..128, ..] => (b"", Units::Utf16Big),
            _ => (b"", Units::Utf8),
        };
        let body = &bytes[mark.len()..];
        let (units, text) = match units {
            Units::Utf16Little => (units, UTF_16LE.decode_without_bom_handling(body).0),
            Units::Utf16Big => (units, UTF_16BE.decode_without_bom_handling(body).0),
            _ => match UTF_8.decode_without_bom_handling_and_without_replacement(body) {
                Some(text) => (Units::Utf8, text),
                None => (Units::Latin1, decode_latin1(body)),
            },
        };
        let is_text = !text.trim_end_matches('\0').contains('\0');
        is_text.then(|| (Self { units, mark }, text.into_owned()))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = self.mark.to_vec();
        match self.units {
            Units::Utf8 => bytes.extend(text.as_bytes()),
            Units::Latin1 => bytes.extend(encode_latin1_lossy(text).iter()),
            Units::Utf16Little => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Units::Utf16Big => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        }
        bytes
    }
}

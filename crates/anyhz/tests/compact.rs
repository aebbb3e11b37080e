//! States that go between peers.

#![cfg(feature = "compact")]

use anyhz::compact::{MARK, MAX_LEN, decode, encode};
use anyhz::{Floor, Mover, Tuning};
use proptest::prelude::*;

/// Walking, one second in, by frames of one length.
fn walker(hz: u32) -> Mover {
    let mut mover = Mover::new(Tuning::default(), [0.0, 1.0, 0.0], &Floor::default()).unwrap();
    mover.set_walk([0.3, -0.9]).unwrap();
    mover.start_timer("reload", 2.5).unwrap();
    for _ in 0..hz {
        mover.advance(1.0 / f64::from(hz), &Floor::default()).unwrap().for_each(drop);
    }
    mover
}

fn refusal(bytes: &[u8]) -> String {
    decode::<Mover>(bytes).unwrap_err().to_string()
}

#[test]
fn a_mover_comes_back_whole_from_under_a_third_of_its_json() {
    let (mover, bytes) = (walker(60), encode(&walker(60)).unwrap());
    assert_eq!(decode(&bytes), Ok(mover));
    let json = serde_json::to_vec(&mover).unwrap();
    assert!(bytes.len() < 500 && bytes.len() * 3 < json.len(), "{} {}", bytes.len(), json.len());
}

/// The CRC is that of Python's `zlib.crc32`.
#[test]
fn the_bytes_are_as_the_docs_say() {
    let packed = [MARK, 7, 0, 6, 0x34, 0x40];
    assert_eq!(
        encode(&(7_u8, 20.0)).unwrap(),
        [&packed[..], &0x18d9_712d_u32.to_le_bytes()].concat()
    );
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused() {
    let bytes = encode(&walker(60)).unwrap();
    for bit in 8..bytes.len() * 8 {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(refusal(&damaged).contains("damaged"));
    }
    assert!((0..bytes.len()).all(|length| decode::<Mover>(&bytes[..length]).is_err()));
    assert!(refusal(b"{\"v2\": {}}").contains("not in the compact form"));
}

#[test]
fn a_state_that_is_too_long_or_of_another_type_is_refused() {
    assert!(refusal(&[MARK; MAX_LEN + 1]).contains("at most 16384"));
    assert!(encode(&[1_u8; MAX_LEN].as_slice()).is_err());
    assert!(refusal(&encode(&(walker(1), 5)).unwrap()).contains("another type"));
}

#[test]
fn peers_agree_whatever_their_frames_and_numbers_for_solids() {
    let (slow, mut fast) = (walker(7), walker(144));
    fast.renumber_solids(|solid| solid ^ 77);
    assert_eq!(fast.ground().unwrap().solid, slow.ground().unwrap().solid ^ 77);
    assert_eq!(slow.checksum(), fast.checksum());
}

#[test]
fn the_checksum_sees_what_the_position_does_not_yet_show() {
    let changes: [fn(&mut Mover); 4] = [
        |mover| mover.set_walk([0.3_f64.next_up(), -0.9]).unwrap(),
        |mover| mover.set_crouch(true),
        |mover| mover.start_timer("reload", 1.0).unwrap(),
        |mover| mover.set_button("fire", true).unwrap(),
    ];
    for change in changes {
        let mut mover = walker(1);
        change(&mut mover);
        assert_ne!(mover.checksum(), walker(1).checksum());
    }
    assert_ne!(walker(1).checksum_with(&1), walker(1).checksum_with(&2));
}

proptest! {
    #[test]
    fn runs_of_any_length_come_back(runs in prop::collection::vec((0..3_u8, 0..600_usize), 0..9)) {
        let plain: Vec<u8> = runs.iter().flat_map(|&(byte, count)| vec![byte; count]).collect();
        prop_assert_eq!(decode(&encode(&plain).unwrap()), Ok(plain));
    }

    /// A CRC stops accidents only. Whatever else gets past it must still be safe to play.
    #[test]
    fn a_false_state_with_a_true_crc_is_refused_or_plays(place in any::<prop::sample::Index>(), byte: u8) {
        let mut plain = postcard::to_extend(&walker(1), Vec::new()).unwrap();
        *place.get_mut(&mut plain) = byte;
        if let Ok(mut mover) = decode::<Mover>(&encode(&Raw(plain)).unwrap()) {
            let _ = mover.advance(0.2, &Floor::default()).map(Iterator::count);
            prop_assert!(mover.position().is_finite() && mover.velocity().is_finite());
        }
    }
}

/// Bytes that are written with no length before them.
struct Raw(Vec<u8>);

impl serde::Serialize for Raw {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeTuple;
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

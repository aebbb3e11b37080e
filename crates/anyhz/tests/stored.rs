//! What a release has stored must open in every later one. Never regenerate the files in `stored/`.

#![cfg(feature = "serde")]

use anyhz::glam::DVec3;
use anyhz::{
    BodyShape, Course, Decay, EventKind, Floor, Hit, Input, Law, Mover, Sweep, Tuning, World, Zone,
};

include!("stored/yard.rs");

/// Half a second into a blast, steering across it, with a dash not yet reported.
const IN_FLIGHT: &str = include_str!("stored/mover-v1-in-flight.json");

/// Crouching along a wall at x = 5.
const AT_A_WALL: &str = include_str!("stored/mover-v1-at-a-wall.json");

#[test]
fn a_version_1_mover_opens_whole() {
    let mut mover: Mover = serde_json::from_str(IN_FLIGHT).unwrap();
    assert_eq!(
        (mover.time().as_millis(), mover.dash_cooldown().remaining().as_millis()),
        (500, 1000)
    );
    assert_eq!((mover.tuning().jump_cut, mover.is_grounded()), (0.5, false));
    assert!((mover.position().y - 4.5).abs() < 1e-12 && (mover.velocity().y - 4.0).abs() < 1e-12);
    let events: Vec<_> = mover.advance(2.0, &Floor::default()).unwrap().collect();
    assert_eq!(events[0].kind, EventKind::Dashed);
    assert!((events[1].time.as_secs_f64() - 1.4).abs() < 1e-8);

    let mover: Mover = serde_json::from_str(AT_A_WALL).unwrap();
    assert!(mover.is_crouching() && mover.ground().is_some_and(|ground| ground.normal == DVec3::Y));
    assert!((mover.position().x - 4.6).abs() < 1e-6 && (mover.velocity().z - 3.2).abs() < 1e-6);
}

/// A positional format has no names to go by, so any change of shape would show here.
#[test]
fn a_version_1_mover_opens_whole_from_a_binary_format() {
    let twins: [(&[u8], &str); 2] = [
        (include_bytes!("stored/mover-v1-in-flight.postcard"), IN_FLIGHT),
        (include_bytes!("stored/mover-v1-at-a-wall.postcard"), AT_A_WALL),
    ];
    for (bytes, text) in twins {
        let (mover, rest): (Mover, _) = postcard::take_from_bytes(bytes).unwrap();
        assert_eq!((mover, rest), (serde_json::from_str(text).unwrap(), &[][..]));
    }
}

/// A mover of version 2, which must be the same from text and from a binary format.
macro_rules! version_2 {
    ($name:literal) => {{
        let text = include_str!(concat!("stored/mover-v2-", $name, ".json"));
        let bytes = include_bytes!(concat!("stored/mover-v2-", $name, ".postcard"));
        let (mover, rest): (Mover, _) = postcard::take_from_bytes(bytes).unwrap();
        assert_eq!((mover, rest), (serde_json::from_str(text).unwrap(), &[][..]));
        mover
    }};
}

#[test]
fn a_version_2_mover_opens_whole() {
    let mut mover = version_2!("on-a-carousel");
    let (own, in_force) = (mover.tuning(), mover.tuning_in_force());
    assert_eq!(
        (own.shape, own.ground.law, own.fall_gravity),
        (BodyShape::Box, Law::Approach, Some(31.0))
    );
    assert_eq!((own.ground.speed, in_force.ground.speed, own.corner_nudge), (2.0, 1.0, 0.1));
    assert_eq!(
        (mover.timer("fuse").unwrap().as_millis(), mover.tether().unwrap().length),
        (750, 9.0)
    );
    assert!(mover.is_button_held("fire") && mover.zones().eq([Zone::new(7, 0b10)]));
    assert!(mover.aim().abs_diff_eq([0.0, 0.6, 0.8].into(), 1e-12) && mover.facing().is_some());
    assert!((mover.ground_turn() - 0.125).abs() < 1e-9 && mover.ground().unwrap().solid == 3);
    let kinds: Vec<_> = mover.advance(1.0, &Yard).unwrap().map(|event| event.kind).collect();
    assert!(matches!(kinds[..], [EventKind::Pressed(_), EventKind::TimerEnded(_)]), "{kinds:?}");
}

/// The places are where the release that stored each took it in one more second.
#[test]
fn a_version_2_mover_goes_on_as_it_would_have() {
    let movers = [
        (version_2!("on-a-carousel"), [-22.499741, 1.0, 0.331781], 1e-5),
        (version_2!("at-a-wall"), [4.6, 0.0, 8.644272], 1e-5),
        // Its landing is timed to within a stride.
        (version_2!("on-a-bank"), [0.0, 0.0, -19.468759], 0.005),
    ];
    for (mut mover, place, tolerance) in movers {
        let again: Mover = serde_json::from_str(&serde_json::to_string(&mover).unwrap()).unwrap();
        assert_eq!(again, mover);
        mover.advance(1.0, &Yard).unwrap();
        assert!(mover.position().abs_diff_eq(place.into(), tolerance), "{}", mover.position());
    }
}

#[test]
fn a_mover_whose_segment_no_longer_fits_carries_on_from_where_it_was() {
    let mut stored: serde_json::Value = serde_json::from_str(AT_A_WALL).unwrap();
    stored["v1"]["position"][2] = 77.0.into();
    let mover: Mover = serde_json::from_value(stored).unwrap();
    assert_eq!(mover.position().z, 77.0);
}

#[test]
fn a_damaged_mover_is_refused() {
    let damage = [
        ("/v1/time", 5.into(), "time cannot run back"),
        ("/v1/carry", 9.into(), "carry"),
        ("/v1/start/tuning/radius", (-1).into(), "radius"),
        ("/v1/start/velocity/0", 1e300.into(), "velocity"),
        ("/v1/start/ground/normal/1", 0.into(), "normal"),
        ("/v1/start/walls", serde_json::json!(null), "invalid type"),
    ];
    for (path, value, cause) in damage {
        let mut stored: serde_json::Value = serde_json::from_str(AT_A_WALL).unwrap();
        *stored.pointer_mut(path).unwrap() = value;
        let message = serde_json::from_value::<Mover>(stored).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(
        serde_json::from_str::<Mover>(r#"{"v99": {}}"#).unwrap_err().to_string().contains("v99")
    );
}

#[test]
fn tuning_inputs_and_decays_keep_their_stored_form() {
    let tuning: Tuning =
        serde_json::from_str(r#"{"gravity": 9.8, "fall_brake": 3, "mode": "side_view"}"#).unwrap();
    assert_eq!((tuning.gravity, tuning.fall_brake.rate(), tuning.jump_height), (9.8, 3.0, 1.5));
    let inputs: Vec<Input> = serde_json::from_str(r#"[{"walk": [1, 0]}, {"jump": true}]"#).unwrap();
    assert_eq!(inputs, [Input::Walk([1.0, 0.0].into()), Input::Jump(true)]);
    let instant = serde_json::to_string(&Decay::INSTANT).unwrap();
    assert_eq!(serde_json::from_str::<Decay>(&instant).unwrap(), Decay::INSTANT);
    assert!(serde_json::from_str::<Decay>("-1").is_err());
}

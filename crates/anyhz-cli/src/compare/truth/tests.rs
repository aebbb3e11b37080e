//! The mover against the integrator, on random scenarios.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::pace::Pace;

const AGREEMENT: f64 = 1e-6;

fn rate() -> impl Strategy<Value = f64> {
    prop_oneof![1 => Just(0.0), 8 => 0.1..30.0, 1 => 30.0..2000.0]
}

fn handling() -> impl Strategy<Value = String> {
    let choices = (
        prop::sample::select(&["clamped", "linear"]),
        prop::sample::select(&["horizontal", "full"]),
    );
    let speed = prop_oneof![1 => Just(0.0), 9 => 1.0..20.0];
    (speed, rate(), rate(), prop::option::of(rate()), choices).prop_map(|(speed, friction, pushback, idle, choices)| {
        let idle = idle.map_or(String::new(), |idle| format!("idle = {idle}, "));
        let (blend, heading) = choices;
        // With no pushback and the full heading, a fall from rest has two solutions.
        let pushback = if heading == "full" { pushback.max(0.1) } else { pushback };
        format!("{{ speed = {speed}, friction = {friction}, pushback = {pushback}, {idle}blend = '{blend}', heading = '{heading}' }}")
    })
}

/// Often along an axis, or all but, as straight and nearly straight reversals are the hard cases.
fn direction() -> impl Strategy<Value = [f64; 2]> {
    let axis =
        prop::sample::select(&[[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [-1.0, 1e-4], [0.5, 1e-8]]);
    prop_oneof![axis, prop::array::uniform2(-1.2..1.2)]
}

fn input() -> impl Strategy<Value = String> {
    let action = prop_oneof![
        4 => direction().prop_map(|walk| format!("walk = {walk:?}")),
        1 => Just("walk = [0, 0]".to_owned()),
        4 => any::<bool>().prop_map(|held| format!("jump = {held}")),
        2 => direction().prop_map(|dash| format!("dash = {dash:?}")),
        2 => prop::array::uniform3(-30.0..30.0_f64).prop_map(|impulse| format!("impulse = {impulse:?}")),
    ];
    (prop_oneof![1 => Just(0.0), 9 => 0.0..3.0], action)
        .prop_map(|(at, action)| format!("[[input]]\nat = {at}\n{action}\n"))
}

prop_compose! {
    fn scenario()(
        floor in prop::sample::select(&["", "floor = 0", "floor = 0", "floor = -2.5"]),
        (gravity, terminal, glide, brake) in (5.0..40.0, 5.0..60.0, 0.0..8.0, rate()),
        (cut, buffer, cooldown) in (0.1..1.0, 0.0..0.5, 0.0..1.0),
        (ground, air) in (handling(), handling()),
        inputs in prop::collection::vec(input(), 0..14),
    ) -> String {
        format!(
            "duration = 3\n{floor}\n[tuning]\ngravity = {gravity}\nterminal_velocity = {terminal}\n\
             glide_terminal_velocity = {glide}\nfall_brake = {brake}\njump_cut = {cut}\n\
             jump_buffer = {buffer}\ndash_cooldown = {cooldown}\nground = {ground}\nair = {air}\n{}",
            inputs.concat()
        )
    }
}

/// Any law, with `friction` no higher than `pushback`, or a start into a wind has two solutions.
fn any_handling() -> impl Strategy<Value = String> {
    let speed = || prop_oneof![1 => Just(0.0), 9 => 0.5..20.0];
    let strength = || prop_oneof![1 => Just(0.0), 8 => 1.0..100.0, 1 => 100.0..10_000.0];
    let blend = prop::sample::select(&["", ", blend = 'linear'", ", heading = 'full'"]);
    let stop_speed = prop_oneof![1 => Just(0.0), 3 => 0.5..10.0];
    prop_oneof![
        (speed(), 0.1..15.0, 0.0..15.0, blend).prop_map(|(speed, friction, more, blend)| {
            format!("{{ speed = {speed}, friction = {friction}, pushback = {}{blend} }}", friction + more)
        }),
        (speed(), strength(), strength()).prop_map(|(speed, acceleration, braking)| {
            format!("{{ law = 'approach', speed = {speed}, acceleration = {acceleration}, braking = {braking} }}")
        }),
        (speed(), strength(), rate(), stop_speed).prop_map(|(speed, acceleration, friction, stop)| {
            format!("{{ law = 'strafe', speed = {speed}, acceleration = {acceleration}, friction = {friction}, stop_speed = {stop} }}")
        }),
    ]
}

fn force() -> impl Strategy<Value = [f64; 3]> {
    let wind = (direction(), 1.0..40.0, prop_oneof![Just(0.0), -10.0..30.0]);
    prop_oneof![Just([0.0; 3]), wind.prop_map(|([x, z], size, y)| [x * size, y, z * size])]
}

prop_compose! {
    fn scenario_of_any_law()(
        setting in prop::sample::select(&[
            "[tuning]",
            "floor = 0\n[tuning]",
            "floor = -2.5\n[tuning]",
            "floor = 0\n[tuning]\nmode = 'side_view'",
            "[tuning]\nmode = 'top_down'",
            "[tuning]\nflying = true",
        ]),
        (terminal, fall_gravity, hang, scale) in (5.0..60.0, 5.0..60.0, 0.0..6.0, 0.0..1.0),
        (ground, air, force) in (any_handling(), any_handling(), force()),
        inputs in prop::collection::vec(input(), 0..14),
        climbs in prop::collection::vec((0.0..3.0, -1.2..1.2), 0..3),
    ) -> String {
        let climbs = climbs.iter().map(|(at, climb)| format!("[[input]]\nat = {at}\nclimb = {climb}\n"));
        format!(
            "duration = 3\n{setting}\nterminal_velocity = {terminal}\nfall_gravity = {fall_gravity}\n\
             hang_speed = {hang}\nhang_gravity_scale = {scale}\nforce = {force:?}\n\
             ground = {ground}\nair = {air}\n{}{}",
            inputs.concat(),
            climbs.collect::<String>(),
        )
    }
}

/// The last state and all the events.
fn play(scenario: &Scenario, pace: &Pace) -> (anyhz::Mover, Vec<anyhz::Event>) {
    let (mut mover, mut inputs, mut events) = (scenario.mover, &scenario.inputs[..], Vec::new());
    for time in pace.times(scenario.duration) {
        events.extend(mover.replay(take_due(&mut inputs, time), time, &scenario.world).unwrap());
    }
    (mover, events)
}

fn check(text: &str, seed: u64) -> Result<(), TestCaseError> {
    let scenario = Scenario::parse(text, Path::new("random")).unwrap();
    let (mover, events) = play(&scenario, &Pace::Jitter(seed));
    for hz in [1.0, 7.0, 30.0, 59.94, 144.0, 1000.0] {
        let (other, other_events) = play(&scenario, &Pace::Steady(hz));
        prop_assert_eq!(format!("{other:?} {other_events:?}"), format!("{mover:?} {events:?}"));
    }

    let mut truth = Truth::new(&scenario).unwrap();
    truth.advance_to(scenario.duration);
    let misses =
        [mover.position() - truth.player.position, mover.velocity() - truth.player.velocity];
    prop_assert!(misses.iter().all(|miss| miss.length() < AGREEMENT), "off by {misses:?}");
    prop_assert_eq!(mover.is_grounded(), truth.player.grounded);
    let landings =
        events.iter().filter(|event| matches!(event.kind, anyhz::EventKind::Landed { .. }));
    prop_assert_eq!(landings.clone().count(), truth.landings.len());
    prop_assert!(
        landings
            .zip(&truth.landings)
            .all(|(event, time)| (seconds(event.time) - time).abs() < AGREEMENT)
    );
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_mover_follows_the_true_path_with_the_same_bits_at_any_rate(text in scenario(), seed: u64) {
        check(&text, seed)?;
    }

    #[test]
    fn so_does_every_law_under_any_force(text in scenario_of_any_law(), seed: u64) {
        check(&text, seed)?;
    }
}

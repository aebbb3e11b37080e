use anyhz::{EventKind, Name};

use super::*;

anyhz::settings! {
    /// Bounces on a [spring](anyhz::Spring).
    pub struct PogoStick {
        /// How far it gives.
        spring_travel: f64 = 0.25, in "m", from 0.1 to 7, slider 2, group "Spring";
    }
}

anyhz::settings! {
    /// A set of moves.
    pub struct Toys {
        /// The only one.
        pogo_stick: Option<PogoStick> = None;
    }
}

fn assert_each_has(description: &Description, wanted: [&[&str]; 4]) {
    for ((path, text), wanted) in description.files().iter().zip(wanted) {
        assert!(text.lines().next().unwrap().contains(NOTICE), "{path}");
        wanted.iter().for_each(|part| assert!(text.contains(part), "{path} lacks {part}"));
    }
}

#[test]
fn the_generated_files_are_fresh() {
    check().unwrap();
}

#[test]
fn a_setting_that_is_declared_once_reaches_every_file() {
    let tuning = Table::of::<PogoStick>();
    let godot = [
        "/// How far it gives.",
        r#"(range = (0.1, 2.0, 0.01, or_greater, suffix = "m"))] spring_travel("#,
    ];
    let types = ["/** How far it gives. In m. From 0.1 to 7. */\n  springTravel: number;"];
    let sliders = [r#""label":"Spring travel, m""#, r#""range":[0.1,2.0,0.01]"#];
    let manual = ["| `spring_travel` | 0.25 m | 0.1 to 7 | How far it gives. |"];
    let description = Description { tuning, ..Description::of_the_library() };
    assert_each_has(&description, [&godot, &types, &sliders, &manual]);
}

#[test]
fn so_does_a_move() {
    let moves = Table::each_in::<Toys>();
    let godot = [
        "AnyhzPogoStick holds anyhz_moves::PogoStick;",
        "pogo_stick(set_pogo_stick): AnyhzPogoStick,",
    ];
    let types = ["/** Bounces on a spring. */\n  pogoStick: {"];
    let manual = ["### `pogo_stick`\n\nBounces on a spring.", "| `spring_travel` | 0.25 m |"];
    let description = Description { moves, ..Description::of_the_library() };
    assert_each_has(&description, [&godot, &types, &[], &manual]);
}

#[test]
fn so_does_an_event() {
    let named = Event::new(EventKind::Pressed(Name::default()), "It tripped.");
    let events = vec![Event { name: "tripped_up", ..named }];
    let godot = ["/// It tripped.\n    #[signal] fn tripped_up(name: StringName);"];
    let types = ["/** It tripped. */\n  trippedUp: 'named',"];
    let manual = ["| `tripped_up` | `tripped_up` | name | It tripped. |"];
    let description = Description { events, ..Description::of_the_library() };
    assert_each_has(&description, [&godot, &types, &[], &manual]);
}

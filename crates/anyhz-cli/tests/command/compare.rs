//! `anyhz compare`.

use crate::{Folder, assert_near};

#[test]
fn with_timestamps_only_anyhz_has_neither_spread_nor_error() {
    let report = Folder::new().run("compare --format json").json();
    let [constant, lerp, decay, tick, ours] = &report["methods"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    let errors = |row: &serde_json::Value| {
        serde_json::from_value::<[f64; 5]>(row["errors"].clone()).unwrap()
    };
    assert!([constant, lerp, decay].iter().all(|row| row["spread"].as_f64().unwrap() > 0.5));
    assert!(errors(decay)[..4].is_sorted_by(|slower, faster| slower > faster));
    // At the rate that it was tuned for, the constant is the same method.
    assert_near(&constant["errors"][1], errors(decay)[1], 1e-6);
    assert!(tick["spread"] == 0.0 && errors(tick).iter().all(|&error| error > 0.1));
    assert_near(&tick["lag"], 1.0 / 60.0, 1e-9);
    assert!(ours["spread"] == 0.0 && errors(ours).iter().all(|&error| 0.0 < error && error < 1e-6));
}

#[test]
fn input_that_is_read_once_a_frame_is_as_late_for_anyhz_as_for_the_rest() {
    let text = "duration = 1\nfloor = 0\n[tuning]\nground = { friction = 0 }\n\
                [[input]]\nat = 0.01\nimpulse = [10, 0, 0]";
    let report = Folder::new().with("s.toml", text).run("compare s.toml --format json").json();
    let [timestamped, per_frame, _] = &report["inputs"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(
        (&timestamped["methods"], &per_frame["input"]),
        (&report["methods"], &"per_frame".into())
    );
    for method in [0, 1, 2, 4] {
        assert_near(&timestamped["methods"][method]["errors"][0], 0.0, 1e-9);
        assert_near(&per_frame["methods"][method]["errors"][0], 10.0 * (1.0 / 30.0 - 0.01), 1e-6);
        assert_near(&per_frame["methods"][method]["lag"], 1.0 / 60.0 - 0.01, 1e-9);
    }
}

#[test]
fn the_manual_shows_what_it_prints() {
    let printed = Folder::new().run("compare");
    let page = include_str!("../../../../docs/command.md").replace("\r\n", "\n");
    // Errors of rounding size differ between systems.
    let rows = printed.text().lines().filter(|line| line.contains("  ") && !line.contains("e-"));
    assert!(rows.filter(|row| page.contains(row)).count() >= 15);
}

#[test]
fn among_solids_it_shows_the_spread_alone_and_plots_the_level() {
    let folder = Folder::new()
        .with("s.toml", include_str!("../cases/solids/stairs-up.toml"))
        .with("log", "9\n31\n");
    let outcome = folder.run("compare s.toml --frame-times log --plot p.svg");
    assert!(outcome.text().contains("capture") && !outcome.text().contains("distance from"));
    let svg = std::fs::read_to_string(folder.0.path().join("p.svg")).unwrap();
    assert!(
        svg.contains("exp_decay per frame")
            && svg.matches("#96A0AF").count() > 100
            && !svg.contains("true path")
    );
}

#[test]
fn a_scenario_where_nothing_moves_still_plots() {
    for duration in [0, 1] {
        let folder = Folder::new().with("s.toml", format!("duration = {duration}\nfloor = 0"));
        assert!(folder.run("compare s.toml --plot p.svg").text().contains("anyhz"));
    }
}

#[test]
fn a_plot_that_cannot_be_written_is_an_error() {
    Folder::new().run("compare --plot p.png").assert_refused(&["p.png", ".svg"]);
    Folder::new().run("compare --plot gone/p.svg").assert_refused(&["gone/p.svg"]);
}

#[test]
fn under_every_law_the_rivals_close_in_on_the_true_path_and_anyhz_is_on_it() {
    let play = "[[input]]\nat = 0\nwalk = [1, 0]\nclimb = 0.5\njump = true\n\
                [[input]]\nat = 0.5\nwalk = [-0.6, 0.8]";
    for setting in [
        "floor = 0\ntuning = { ground.law = 'approach', air.law = 'approach', fall_gravity = 40 }",
        "floor = 0\nfeel = 'strafe'\nmoves.hop = false",
        "floor = 0\ntuning = { force = [3, 5, -9], hang_speed = 3 }",
        "floor = 0\ntuning = { force = [0, 30, 0], terminal_velocity = 12 }",
        "floor = 0\ntuning = { shape = 'box', height = 0.5 }",
        "tuning.flying = true\n[[zone]]\nsphere.radius = 3",
    ] {
        let folder = Folder::new().with("s.toml", format!("duration = 1.5\n{setting}\n{play}"));
        let report = folder.run("compare s.toml --format json").json();
        let [rival, ours] = [2, 4].map(|method| {
            serde_json::from_value::<[f64; 5]>(report["methods"][method]["errors"].clone()).unwrap()
        });
        assert!(rival[3] < 0.15 && rival[3] < rival[0] / 3.0, "{setting}: {rival:?}");
        assert!(ours.iter().all(|&error| error < 1e-6), "{setting}: {ours:?}");
    }
}

#[test]
fn a_rival_can_step_over_a_jump_pad() {
    let text = crate::moves::PAD.replace("[25, 0, 0]", "[35.5, 0, 0]");
    let report = Folder::new().with("s.toml", text).run("compare s.toml --format json").json();
    let [rival, ours] = [2, 4].map(|method| &report["methods"][method]);
    assert!(rival["spread"].as_f64().unwrap() > 10.0);
    assert!(ours["spread"] == 0.0 && ours["errors"].is_null());
}

#[test]
fn what_the_rivals_cannot_play_is_refused() {
    for (text, cause) in [
        ("feel = 'strafe'", "no ready-made moves; set `moves.hop = false`"),
        ("input = [{ at = 0, tether = { anchor = [0, 1, 0], length = 1 } }]", "no tether"),
        ("input = [{ at = 0, drop_through = true }]", "no `drop_through`"),
        ("tuning.ramp_lift = true", "set `tuning.ramp_lift = false`"),
        ("tuning.corner_nudge = 0.2", "set `tuning.corner_nudge = 0`"),
        ("tuning.slide_on_ceiling = false", "set `tuning.slide_on_ceiling = true`"),
        ("tuning.speed_along_slope = true", "set `tuning.speed_along_slope = false`"),
        ("tuning.min_step_depth = 1", "set `tuning.min_step_depth = 0.15`"),
        ("tuning.drop_ground_velocity = true", "set `tuning.drop_ground_velocity = false`"),
        ("tuning.snap_distance = 2", "set `tuning.snap_distance = 0.35`"),
        ("tuning.stays_low = true", "set `tuning.stays_low = false`"),
    ] {
        let text = format!("duration = 1\n{text}\n[[solid]]\nsphere.radius = 1");
        let folder = Folder::new().with("s.toml", text);
        folder.run("compare s.toml").assert_refused(&["s.toml", cause]);
    }
}

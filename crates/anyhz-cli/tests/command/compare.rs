//! `anyhz compare`.

use crate::{Folder, assert_near};

#[test]
fn only_anyhz_has_neither_spread_nor_error() {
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

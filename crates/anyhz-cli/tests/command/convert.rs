//! `anyhz convert`.

use crate::{Folder, assert_near};

#[test]
fn every_form_gives_the_same_equivalents() {
    let forms = [
        "--per-frame 0.998 --hz 120",
        "--lerp 0.002 --hz 120",
        "--per-second 0.78643884",
        "--half-life 2.8852242",
        "--rate 0.24024032",
    ];
    for form in forms {
        let found = Folder::new().run(&format!("convert {form} --format json")).json();
        assert_near(&found["rate"], 0.240_240_32, 1e-7);
        assert_near(&found["per_second"], 0.786_438_84, 1e-7);
        assert_near(&found["half_life"], 2.885_224_2, 1e-6);
    }
}

#[test]
fn the_line_to_paste_fits_the_idiom_and_the_language() {
    let line = |arguments| Folder::new().run(arguments).text().lines().last().unwrap().to_owned();
    assert!(
        line("convert --rate 5 --language gdscript").ends_with("velocity *= exp(-5.0 * delta)")
    );
    assert!(
        line("convert --lerp 0.5 --hz 1 --lang c++")
            .ends_with("(value - target) * std::exp(-0.69314718f * dt);")
    );
    assert!(line("convert --half-life 0 --lang lua").ends_with("velocity = velocity * 0.0"));
    assert!(
        Folder::new().run("convert --per-second 1 --format json").json()["half_life"].is_null()
    );
}

#[test]
fn bad_constants_are_refused() {
    let faults = [
        ("", "required"),
        ("--per-frame 0.9", "--hz"),
        ("--per-frame 1.1 --hz 60", "--per-frame: per_frame must be at most 1"),
        ("--rate -1", "--rate: rate must be at least 0"),
        ("--half-life inf", "--half-life: it must be a finite number"),
        ("--rate 1 --half-life 1", "cannot be used with"),
    ];
    for (arguments, message) in faults {
        Folder::new().run(&format!("convert {arguments}")).assert_refused(&[message]);
    }
}

#[test]
fn an_acceleration_gives_the_old_top_speed_and_code_that_keeps_it() {
    let old = "convert --per-frame 0.9 --hz 60 --acceleration 600";
    assert_near(
        &Folder::new().run(&format!("{old} --format json")).json()["top_speed"],
        90.0,
        1e-9,
    );
    let other = Folder::new().run(&format!("{old} --order friction-accelerate-move --format json"));
    assert_near(&other.json()["top_speed"], 100.0, 1e-9);
    let code = Folder::new().run(&format!("{old} --lang gdscript"));
    assert!(
        code.text().contains("position + 90.0 * delta + (velocity - 90.0) * 0.15 * (1.0 - kept)")
    );
    let fall = Folder::new().run("convert --per-frame 1 --hz 50 --acceleration -800 --lang lua");
    assert!(fall.text().contains("position + (velocity + (-8.0) + (-400.0) * dt) * dt"));
    Folder::new().run("convert --rate 1 --acceleration 5").assert_refused(&["needs --per-frame"]);
    Folder::new()
        .run("convert --per-frame 1 --hz 9 --acceleration nan")
        .assert_refused(&["finite"]);
}

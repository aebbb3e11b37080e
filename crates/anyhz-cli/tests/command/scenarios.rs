//! Reading scenarios, and printing runs.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::{Folder, assert_near, utf_16};

const JUMP: &str =
    "duration = 1 # é\nfloor = 0\n\n[[input]]\nat = 0.25\njump = true\ndash = [3, 4]\n";

fn with(scenario: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("s.toml", scenario)
}

#[test]
fn frames_run_from_zero_to_the_duration_and_show_their_own_inputs() {
    let run = with(JUMP).run("simulate s.toml --hz 4 --format json").json();
    let times: Vec<_> = run["frames"].as_array().unwrap().iter().map(|frame| &frame["t"]).collect();
    assert_eq!(times, [0.0, 0.25, 0.5, 0.75, 1.0]);
    assert_eq!(run["frames"][1]["velocity"], json!([15.0, 60_f64.sqrt(), 20.0]));
    assert_eq!([&run["events"][0]["kind"], &run["events"][1]["kind"]], ["jumped", "dashed"]);
    assert_eq!(with("duration = 0").run("simulate s.toml").text().lines().count(), 2);
    assert_eq!(with("duration = 1").run("simulate s.toml --hz 1e-300").text().lines().count(), 3);
}

#[test]
fn csv_has_every_digit_and_the_table_has_the_events() {
    let folder = with(JUMP);
    let (frame, csv) = (
        folder.run("simulate s.toml --format json").last_frame(),
        folder.run("simulate s.toml --format csv"),
    );
    assert_eq!(csv.text().lines().next(), Some("t,x,y,z,vx,vy,vz,grounded,crouching"));
    let last: Vec<f64> = csv
        .text()
        .lines()
        .last()
        .unwrap()
        .split(',')
        .filter_map(|cell| cell.parse().ok())
        .collect();
    assert_eq!(
        [json!(last[1..4]), json!(last[4..])],
        [frame["position"].clone(), frame["velocity"].clone()]
    );
    assert!(folder.run("simulate s.toml").text().contains("0.2500  * jumped"));
}

#[test]
fn jitter_has_empty_frames_and_stalls() {
    let run = with("duration = 1").run("simulate s.toml --jitter 9 --format json").json();
    let times: Vec<_> = run["frames"]
        .as_array()
        .unwrap()
        .iter()
        .map(|frame| frame["t"].as_f64().unwrap())
        .collect();
    assert!(
        times.windows(2).any(|pair| pair[0] == pair[1])
            && times.windows(2).any(|pair| pair[1] - pair[0] >= 0.1)
    );
}

#[test]
fn inputs_go_by_time_and_then_by_file_order() {
    let text = "duration = 2\ninput = [{ at = 1, dash = [0, 1] }, { at = 0, dash = [1, 0] }, { at = 0, dash = [-1, 0] }]";
    let run = with(text).run("simulate s.toml --format json").json();
    assert_eq!(
        (&run["frames"][0]["velocity"][0], &run["events"][1]["t"]),
        (&json!(25.0), &json!(1.0))
    );
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let expected = with(JUMP).run("simulate s.toml").text().to_owned();
    let latin_1 = JUMP.chars().map(|c| c as u8).collect();
    for saved in
        [format!("\u{feff}{JUMP}").into(), JUMP.replace('\n', "\r\n").into(), utf_16(JUMP), latin_1]
    {
        assert_eq!(with(saved).run("simulate s.toml").text(), expected);
    }
}

#[test]
fn a_no_break_space_is_named_as_the_cause() {
    let outcome = with("floor = 0\nduration =\u{a0}1").run("simulate s.toml");
    outcome.assert_refused(&["s.toml:2", "no-break space"]);
}

#[test]
fn every_form_of_rate_reads() {
    for rate in [
        "0.6931471805599453",
        "{ half_life = 1 }",
        "{ per_second = 0.5 }",
        "{ per_frame = 0.25, hz = 0.5 }",
    ] {
        let text = format!("duration = 2\nstart.velocity = [8, 0, 0]\ntuning.air.idle = {rate}");
        assert_near(
            &with(text).run("simulate s.toml --format json").last_frame()["velocity"][0],
            2.0,
            1e-12,
        );
    }
}

#[test]
fn every_kind_of_solid_reads() {
    let solids = [
        "box = { center = [0, 1, 0], size = [9, 9, 2], rotation_degrees = [90, 90, 0] }",
        "sphere = { center = [0, -1, 0], radius = 3 }",
        "capsule = { center = [0, 1, 0], radius = 1, height = 9, rotation_degrees = [0, 0, 90] }",
        "hull = { points = [[-5, 2, -5], [5, 2, -5], [0, 2, 5], [0, -3, 0]] }\nfriction_scale = 0.1",
    ];
    for solid in solids {
        let text = format!("duration = 2\nstart.position = [0, 12, 0]\n[[solid]]\n{solid}");
        let landing = with(text).run("simulate s.toml --format json").json()["events"][0].clone();
        assert_near(&landing["t"], 1.0, 1e-6);
        assert_near(&landing["point"][1], 2.0, 1e-6);
        assert_eq!((&landing["kind"], &landing["solid"]), (&json!("landed"), &json!(0)));
    }
}

#[test]
fn a_fault_names_the_file_line_key_and_cause() {
    let faults = [
        ("flor = 0", "s.toml:2: flor: unknown key; did you mean `floor`?"),
        (
            "[tuning]\nair = { frction = 1 }",
            "s.toml:3: tuning.air.frction: unknown key; did you mean `friction`?",
        ),
        (
            "[start]\nposition = [0, 1]",
            "s.toml:3: start.position: expected 3 numbers, [x, y, z], but its length is 2",
        ),
        ("[start]\nvelocity = [0, nan, 0]", "s.toml:3: start.velocity: it must be a finite number"),
        ("[start]\nvelocity = [1e300, 0, 0]", "s.toml:3: start.velocity: velocity must be at most"),
        ("[tuning]\ngravity = -9.8", "s.toml:3: tuning.gravity: gravity must be at least 0"),
        (
            "[tuning]\ngravity = '20'",
            "s.toml:3: tuning.gravity: expected a number, but found string",
        ),
        ("[tuning]\n\nradius = 2", "s.toml:4: tuning.radius: height must be at least 4"),
        (
            "[tuning.ground]\npushback = 10001",
            "s.toml:3: tuning.ground.pushback: ground.pushback must be at most 10000",
        ),
        (
            "[tuning.air]\nidle = { per_second = 1.2 }",
            "s.toml:3: tuning.air.idle.per_second: per_second must be at most 1",
        ),
        ("[tuning.air]\nidle = { per_frame = 0.9 }", "s.toml:3: tuning.air.idle: `hz` is missing"),
        (
            "[tuning.air]\nidle = { half_life = 0 }",
            "tuning.air.idle.half_life: this makes the rate infinite",
        ),
        (
            "[tuning.air]\nblend = 'liner'",
            "tuning.air.blend: unknown value \"liner\"; did you mean `linear`?",
        ),
        ("[[input]]\nat = 0\ndash = [0, 0]", "s.toml:4: input.dash: dash must not be zero"),
        ("[[input]]\nat = -1", "s.toml:3: input.at: it must not be negative"),
        ("[input]\nat = 0", "s.toml:2: input: write it as [[input]]"),
        ("[[solid]]\nvelocity = [1, 0, 0]", "s.toml:2: solid: it needs exactly one of box, sphere"),
        (
            "[[solid]]\nbox = { size = [1, inf, 1] }",
            "s.toml:3: solid.box.size: it must be a finite number",
        ),
        ("[[solid]]\n[solid.sphere]\nradius = -1", "s.toml:4: solid.sphere.radius: radius must be"),
        ("floor = 1,5", "s.toml:2: `floor = 1,5`"),
        ("duration = 2", "s.toml:2: `duration = 2`: duplicate key"),
    ];
    for (text, message) in faults {
        with(format!("duration = 1\n{text}")).run("simulate s.toml").assert_refused(&[message]);
    }
    with("").run("simulate s.toml").assert_refused(&["s.toml:1: `duration` is missing"]);
    with([0, 1, 2]).run("simulate s.toml").assert_refused(&["s.toml", "binary"]);
    with(format!("a = {}", "[".repeat(100_000)))
        .run("simulate s.toml")
        .assert_refused(&["s.toml:1"]);
    Folder::new().run("simulate gone.toml").assert_refused(&["gone.toml"]);
}

#[test]
fn limits_are_refused_at_once() {
    with("duration = 1e9")
        .run("simulate s.toml")
        .assert_refused(&["s.toml:1: duration", "limit of 86400"]);
    with("duration = 3600")
        .run("simulate s.toml --hz 1e6")
        .assert_refused(&["frames", "limit is 100000000"]);
    with("#".repeat(33 << 20))
        .run("simulate s.toml")
        .assert_refused(&["s.toml", "limit of 32 MiB"]);
    for hz in ["0", "-60", "nan", "inf"] {
        with(JUMP)
            .run(&format!("simulate s.toml --hz {hz}"))
            .assert_refused(&["--hz", "above zero"]);
    }
    with(JUMP).run("simulate s.toml --hz 60 --jitter 1").assert_refused(&["cannot be used with"]);
}

#[test]
fn a_late_or_untimed_input_gets_a_warning() {
    let untimed = with("duration = 1\n[[input]]\njump = true").run("simulate s.toml");
    assert!(untimed.stderr.starts_with("warning: s.toml:2: input: this input has no `at`"));
    let outcome = with("duration = 1\n[[input]]\nat = 1e30\ndash = [1, 0]")
        .run("simulate s.toml --format json");
    assert!(
        outcome.stderr.starts_with("warning: s.toml:3: input.at: this input is after the duration")
    );
    assert_eq!(outcome.json()["events"], json!([]));
}

#[test]
fn frames_stream_and_a_closed_pipe_ends_the_run_quietly() {
    let folder = with("duration = 86400");
    for format in ["table", "csv", "json"] {
        let mut command = folder.command(&format!("simulate s.toml --hz 1000 --format {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn the_eye_and_the_settings_for_steps_and_slopes_are_read() {
    let tuning = "eye_depth = 0.3\neye_glide = { half_life = 0.5 }\nmin_step_depth = 0.2\nspeed_along_slope = true";
    let scenario = format!(
        "duration = 0.5\nfloor = 0\n[tuning]\n{tuning}\n[[input]]\nat = 0\ncrouch = true\n"
    );
    let frame = with(scenario).run("simulate s.toml --format json").last_frame();
    assert_near(&frame["eye_height"], (1.5 + 0.7) / 2.0, 1e-9);
}

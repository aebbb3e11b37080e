//! Scenarios with zones, tethers, buttons, moves and feels.

use serde_json::{Value, json};

use crate::{Folder, Outcome, assert_near};

pub const PAD: &str = "duration = 2\nfloor = 0\nstart.velocity = [25, 0, 0]\n\
    tuning = { shape = 'cylinder', ground.friction = 0, air.friction = 0 }\n\
    [[solid]]\nsphere = { center = [0, 0, 9], radius = 1 }\n\
    [[zone]]\nbox = { center = [4.1, 0, 0], size = [0.2, 0.2, 2] }\nlaunch = [6, 15, 0]";

fn simulate(text: &str, options: &str) -> Outcome {
    Folder::new().with("s.toml", text).run(&format!("simulate s.toml {options}"))
}

/// The last frame and the events, which must be the same at every pace.
#[track_caller]
fn play(text: &str) -> (Value, Vec<Value>) {
    let ends = ["--hz 1", "--hz 30", "--hz 144", "--jitter 1"].map(|pace| {
        let outcome = simulate(text, &format!("--format json {pace}"));
        (outcome.last_frame(), outcome.json()["events"].as_array().unwrap().clone())
    });
    assert!(ends.iter().all(|end| format!("{end:?}") == format!("{:?}", ends[0])));
    ends[0].clone()
}

fn kinds(events: &[Value]) -> Vec<&Value> {
    events.iter().map(|event| &event["kind"]).collect()
}

#[test]
fn a_jump_pad_throws_the_same_at_every_rate() {
    let (_, events) = play(PAD);
    assert_eq!(kinds(&events), ["entered_zone", "left_ground", "left_zone", "landed"]);
    assert_eq!([&events[0]["zone"], &events[2]["zone"]], [0, 0]);
    assert_near(&events[0]["t"], 3.6 / 25.0, 1e-6);
    assert_near(&events[3]["position"][0], 3.6 + 9.0, 1e-6);
    assert!(simulate(PAD, "").text().contains("0.1440  * entered zone 0\n"));
}

#[test]
fn a_climb_steers_a_body_that_flies() {
    let text = "duration = 2\ntuning = { flying = true, air.law = 'approach' }\n\
                input = [{ at = 0, climb = -0.5 }]";
    assert_near(&play(text).0["position"][1], -8.0 + 0.16, 1e-6);
}

#[test]
fn a_tether_holds_until_it_is_untied() {
    let text = "duration = 3\ninput = [\
                { at = 0, tether = { anchor = [0, 0, 0], length = 5 } }, { at = 2, tether = false }]";
    assert_near(&play(text).0["position"][1], -5.0 - 10.0, 1e-6);
}

#[test]
fn a_move_answers_to_its_button_and_the_aim() {
    let text = "duration = 0.5\nfloor = 0\n[moves.dash]\nspeed = 30\nexit_speed = 0\n\
                [[input]]\nat = 0.1\nbutton = { dash = true, 'a \"b\"' = true }\naim = [3, 0, 0]\n\
                [[input]]\nat = 0.4\nbutton.dash = false";
    let (frame, events) = play(text);
    assert_near(&frame["position"][0], 30.0 * 0.15, 1e-6);
    assert_eq!(kinds(&events), ["pressed", "move_started", "pressed", "move_ended", "released"]);
    assert_eq!([&events[2]["name"], &events[3]["name"]], ["a \"b\"", "dash"]);
    assert!(simulate(text, "").text().contains("0.2500  * move ended \"dash\"\n"));
}

#[test]
fn a_move_finds_the_zones_on_its_layer() {
    let pool = |layer: u32| {
        let zone = format!("[[zone]]\nbox.size = [99, 99, 99]\nlayer = {layer}");
        play(&format!("duration = 4\nmoves.swim = {{ layer = 32, buoyancy = -1 }}\n{zone}")).0
    };
    assert_near(&pool(32)["velocity"][1], -1.0, 1e-6);
    assert_eq!(pool(31)["velocity"][1], json!(-50.0));
}

#[test]
fn the_tables_change_a_feel_and_leave_the_rest_of_it() {
    let jumps = |changes: &str| {
        let text = format!(
            "duration = 2\nfloor = 0\nfeel = 'strafe'\n{changes}\n[[input]]\nat = 0\njump = true"
        );
        let events = play(&text).1.into_iter().filter(|event| event["kind"] == "jumped");
        events.map(|event| event["t"].clone()).collect::<Vec<_>>()
    };
    assert_near(&jumps("")[1], 2.0 * (2.0 * 1.125_f64 / 20.0).sqrt(), 1e-6);
    assert_near(&jumps("tuning.gravity = 9\nmoves.sprint = {}")[1], 1.0, 1e-6);
    assert_eq!(jumps("moves.hop = false").len(), 1);

    // The feel's dash is 30 m/s.
    let text = "duration = 0.2\nfeel = 'platformer'\nmoves.dash.duration = 0.25\n\
                input = [{ at = 0, walk = [1, 0], button.dash = true }]";
    assert_near(&play(text).0["position"][0], 6.0, 1e-6);
}

#[test]
fn a_fault_names_the_file_line_key_and_cause() {
    let buttons: String =
        (0..17).map(|i| format!("[[input]]\nat = 0\nbutton.b{i} = true\n")).collect();
    let faults = [
        ("feel = 'strafing'", "2: feel: unknown value \"strafing\"; did you mean `strafe`?"),
        ("[moves.wallrun]", "2: moves.wallrun: unknown key; did you mean `wall_run`?"),
        ("[moves.memory]", "2: moves.memory: unknown key"),
        ("moves.hop = true", "2: moves.hop: to turn it on, give a table"),
        ("[moves.dash]\nsped = 1", "3: moves.dash.sped: unknown key; did you mean `speed`?"),
        ("[moves.dash]\nspeed = -1", "3: moves.dash.speed: dash.speed must be at least 0"),
        ("[moves.air_jump]\ncount = 1.5", "3: moves.air_jump.count: it must be a whole number"),
        ("[moves.grapple]\nswings = 1", "3: moves.grapple.swings: expected true or false"),
        ("tuning.mode = 'top_down'\n[moves.wall_run]", "3: moves.wall_run: wall_run"),
        ("[[zone]]\nsphere.radius = 1\nlayer = 0", "4: zone.layer: it must be from 1 to 32"),
        ("[[zone]]\nsphere.radius = 1\none_way = true", "4: zone.one_way: unknown key"),
        ("[[zone]]\nsphere.radius = -1", "3: zone.sphere.radius: radius must be"),
        ("[[zone]]\nsphere.radius = 1\nlaunch = [1e9, 0, 0]", "4: zone.launch: velocity must be"),
        ("[[input]]\naim = [0, 0, 0]", "3: input.aim: aim must not be zero"),
        ("[[input]]\nbutton = 'dash'", "3: input.button: expected a table, but found string"),
        ("[[input]]\ntether = { length = 1 }", "3: input.tether: `anchor` is missing"),
        ("[[input]]\ntether = { anchor = [0, 0, 0], length = 0 }", "3: input.tether: length must"),
        (&buttons, "52: input.button: "),
    ];
    for (text, message) in faults {
        simulate(&format!("duration = 1\n{text}"), "")
            .assert_refused(&[&format!("s.toml:{message}")]);
    }
}

#[test]
fn the_examples_in_the_docs_run() {
    let page = include_str!("../../../../docs/scenarios.md");
    let examples: Vec<_> =
        page.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        assert_eq!(simulate(example, "").stderr, "");
        assert!(!play(example).1.is_empty());
    }
}

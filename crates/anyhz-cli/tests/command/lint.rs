//! `anyhz lint`: its options, formats and exit codes. The rules are tested in their own crate.

use serde_json::{Value, json};

use crate::{Folder, Outcome};

const SCRIPT: &str = "extends Node2D
func _process(delta):
\tskew *= 0.98
\tposition.x += 2
func _physics_process(delta):
\tscale *= 0.9
";

fn game() -> Folder {
    Folder::new().with("src/ship.gd", SCRIPT)
}

fn script(folder: &Folder) -> String {
    std::fs::read_to_string(folder.0.path().join("src/ship.gd")).unwrap()
}

#[track_caller]
fn found(outcome: &Outcome) -> Value {
    assert_eq!(outcome.code, Some(1), "{}", outcome.stderr);
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn shows_the_line_the_rule_and_the_effect_and_counts_the_fixed_tick() {
    let Outcome { code, stdout, stderr } = game().run("lint src");
    assert_eq!(code, Some(1));
    for part in ["[per-frame-decay]", "ship.gd:3:2", "skew *= 0.98", "55% a second at 30 Hz"] {
        assert!(stdout.contains(part), "{part} in {stdout}");
    }
    assert!(!stdout.contains("scale *=") && !stdout.contains('\x1b'), "{stdout}");
    assert!(stderr.contains("2 findings in 1 file") && stderr.contains("1 more"), "{stderr}");
}

#[test]
fn json_has_the_promised_keys() {
    let findings = found(&game().run("lint --include-fixed --format json"));
    let keys = |at: usize| json!(["line", "rule", "clock"].map(|key| &findings[at][key]));
    assert_eq!(keys(0), json!([3, "per-frame-decay", "frame"]));
    assert_eq!(keys(1), json!([4, "missing-delta", "frame"]));
    assert_eq!(keys(2), json!([6, "per-frame-decay", "fixed"]));
    assert!(findings[0]["path"].as_str().unwrap().ends_with("ship.gd"));
    assert!(findings[0]["message"].as_str().unwrap().contains("5% at 144"));
}

#[test]
fn a_clean_game_exits_0() {
    let folder = Folder::new().with("a.lua", "function love.update(dt) x = x + 2 * dt end");
    assert_eq!(folder.run("lint --format json").json(), json!([]));
    assert_eq!(game().run("lint --ignore per-frame-decay,missing-delta").text(), "");
}

#[test]
fn select_limits_what_is_reported_and_fixed() {
    let folder = game();
    assert_eq!(found(&folder.run("lint --select missing-delta --format json"))[0]["line"], 4);
    folder.run("lint --select missing-delta --fix").text();
    assert_eq!(script(&folder), SCRIPT.replace("+= 2", "+= 2 * 60.0 * delta"));
}

#[test]
fn diff_previews_what_fix_then_does_once() {
    let (folder, fixed) = (game(), "\tskew *= pow(0.98, 30.0 * delta)\n");
    let preview = folder.run("lint --diff --fix --hz 30");
    assert!(preview.stdout.contains("-\tskew *= 0.98\n"), "{}", preview.stdout);
    assert!(preview.stdout.contains(&format!("+{fixed}")), "{}", preview.stdout);
    assert_eq!((preview.code, script(&folder).as_str()), (Some(1), SCRIPT));

    folder.run("lint --fix --hz 30").text();
    let after = script(&folder);
    assert!(after.contains(fixed) && after.contains("scale *= 0.9\n"), "{after}");
    folder.run("lint --fix --hz 30").text();
    assert_eq!(script(&folder), after);
}

#[test]
fn source_text_and_paths_are_escaped() {
    let folder = Folder::new().with("a, b%.gd", "func _process(delta):\n\t%Arm[0].x += 2.5\n");
    let annotation = folder.run("lint --format github").stdout;
    let start = "::warning file=a%2C b%25.gd,line=2,col=2,title=missing-delta::`%25Arm[0].x`";
    assert!(annotation.starts_with(start) && annotation.lines().count() == 1, "{annotation}");

    let sarif = found(&folder.run("lint --format sarif"));
    let result = &sarif["runs"][0]["results"][0];
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "a%2C%20b%25.gd");
    assert_eq!(place["region"]["startLine"], 2);
    assert!(result["message"]["text"].as_str().unwrap().starts_with("`%Arm\\[0\\].x`"));
}

#[test]
fn the_worst_come_first_and_the_slight_are_marked() {
    let script = "func _process(delta):\n\tskew *= 1 - delta\n\tposition.x += 2\n";
    let folder = Folder::new().with("a.gd", script);
    let text = folder.run("lint").stdout;
    assert!(
        text.starts_with("warning[missing-delta]") && text.contains("\nslight[linear-"),
        "{text}"
    );
    let findings = found(&folder.run("lint --format json"));
    assert_eq!([&findings[0]["severity"], &findings[1]["severity"]], ["low", "high"]);
    let sarif = found(&folder.run("lint --format sarif"));
    assert_eq!(sarif["runs"][0]["results"][0]["level"], "note");
}

#[test]
fn sarif_has_what_code_scanning_requires() {
    let sarif = found(&game().run("lint --format sarif"));
    assert!(sarif["$schema"].as_str().unwrap().ends_with("sarif-2.1.0.json"));
    for rule in sarif["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap() {
        let [short, full] =
            ["shortDescription", "fullDescription"].map(|key| rule[key]["text"].as_str().unwrap());
        assert!(full.starts_with(short) && (short.len() + 1..1024).contains(&full.len()), "{full}");
    }
}

#[test]
fn patterns_exclude_files_and_folders() {
    let folder = game().with("src/old/rock.gd", SCRIPT);
    for arguments in ["old", "rock.*", "src/old/", "./src/old", "old/*.gd src", "src/old src"] {
        let stderr = folder.run(&format!("lint --exclude {arguments}")).stderr;
        assert_eq!(stderr.split(';').next(), Some("summary: 2 findings in 1 file"), "{arguments}");
    }
    folder.run("lint --exclude {a").assert_refused(&["cannot exclude", "{a"]);
}

#[test]
fn the_nearest_config_file_gives_the_options_that_are_not_given() {
    let config = "\u{feff}[lint]\r\nexclude = ['/src/old']\r\nignore = ['missing-delta']\r\n\
        include-fixed = true\r\nhz = 30";
    let folder = game().with("src/old/rock.gd", SCRIPT).with("anyhz.toml", config);
    let lines = |more| {
        let findings = found(&folder.run(&format!("lint src --format json {more}")));
        findings.as_array().unwrap().iter().map(|found| found["line"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(lines(""), [3, 6]);
    assert_eq!(lines("--select missing-delta"), [4]);
    assert!(folder.run("lint --diff").stdout.contains("pow(0.98, 30.0 * delta)"));
    assert!(folder.run("lint --diff --hz 90").stdout.contains("pow(0.98, 90.0 * delta)"));
}

#[test]
fn a_bad_config_file_names_its_line_and_cause() {
    for (line, cause) in [("exlude = []", "`exlude`"), ("select = ['decay']", "no rule `decay`")] {
        let folder = game().with("ci.toml", format!("[lint]\n{line}"));
        folder.run("lint --config ci.toml").assert_refused(&["ci.toml:2", cause]);
    }
    game().run("lint --config absent.toml").assert_refused(&["absent.toml"]);
}

#[test]
fn bad_arguments_are_refused() {
    game().run("lint absent").assert_refused(&["absent"]);
    game().run("lint --select decay").assert_refused(&["`decay`", "per-frame-decay"]);
    game().run("lint --explain decay").assert_refused(&["`decay`"]);
    game().run("lint --fix --hz 0").assert_refused(&["from 1 to 10000 Hz"]);
}

#[test]
fn a_skipped_file_is_noted_and_is_no_error() {
    let outcome = Folder::new().with("a.gd", b"\0\0\0\x01").run("lint");
    assert!(outcome.text().is_empty() && outcome.stderr.contains("a.gd: it is binary"));
    let outcome = Folder::new().with("a.lua", "x = 1\nif if\n").run("lint");
    assert!(outcome.text().is_empty() && outcome.stderr.contains("a.lua:2: does not parse"));
}

#[test]
fn the_page_of_rules_is_what_explain_prints() {
    let page = include_str!("../../../../docs/lint-rules.md").replace("\r\n", "\n");
    let rules = &page[page.find("## ").unwrap()..];
    assert_eq!(Folder::new().run("lint --explain").text(), rules, "paste this into the page");
    let one = Folder::new().run("lint --explain delta-lerp");
    assert!(one.text().starts_with("## delta-lerp\n") && rules.contains(one.text()));
    assert_eq!(one.text().matches("## ").count(), 1);
}

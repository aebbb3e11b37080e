//! What is reported. In the games, a comment `~ rule` marks each line that must be, and any other
//! line is a look-alike that must not.

use std::collections::BTreeSet;
use std::fs;

use anyhz_lint::{Linter, Rule, Severity};

use crate::{Game, archive, process};

#[test]
fn each_game_has_the_findings_that_it_marks_and_its_fixes_remove_theirs() {
    for entry in fs::read_dir(archive::GAMES).unwrap() {
        check(&fs::read_to_string(entry.unwrap().path()).unwrap());
    }
}

fn check(archive: &str) {
    let mut marked = BTreeSet::new();
    for (path, text) in archive::files(archive) {
        let marks =
            text.lines().zip(1..).filter_map(|(line, n)| Some((n, line.split_once("~ ")?.1)));
        marked.extend(marks.map(|(line, rule)| format!("{path}:{line} {rule}")));
    }
    let game = Game::from_archive(archive);
    let found = BTreeSet::from_iter(game.findings());
    let [missed, false_alarms]: [Vec<_>; 2] =
        [marked.difference(&found).collect(), found.difference(&marked).collect()];
    assert!(
        missed.is_empty() && false_alarms.is_empty(),
        "missed {missed:#?}\nfalse {false_alarms:#?}"
    );

    let unfixable =
        game.lint().findings().iter().filter(|found| found.why_unfixable().is_some()).count();
    game.fix();
    assert_eq!(game.findings().len(), unfixable, "{:#?}", game.findings());
}

#[test]
fn weighs_each_fault_by_its_effect() {
    // `-hz ln(1 - k / hz)` at 30 Hz over that at 144 is 1.01 for k = 1, 1.17 for 10, 1.53 for 20.
    for (line, severity) in [
        ("skew = lerp(skew, 1.0, delta)", Severity::Low),
        ("skew /= 1 + delta", Severity::Low),
        ("skew *= 1 - 10 * delta", Severity::Medium),
        ("skew = lerp(skew, 1.0, sharpness * delta)", Severity::Medium),
        ("skew = lerp(skew, 1.0, 20 * delta)", Severity::High),
        ("skew = lerp(skew, 1.0, 40 * delta)", Severity::High),
        ("position.x += 2", Severity::High),
    ] {
        let report = Game::new().with("a.gd", process(line)).lint();
        assert_eq!(report.findings()[0].severity(), severity, "{line}");
    }
}

#[test]
fn tells_the_effect_where_the_constants_are_known() {
    // Worked out apart from the linter: 0.98^30 = 0.545, 0.9^30 = 0.042, (1 - 20/30)^3 = 0.037,
    // and (1 - 20/144)^14.4 = 0.116.
    for (line, effect) in [
        ("skew *= 0.98", Some("keeps 55% a second at 30 Hz and 5% at 144")),
        (
            "skew = lerp(skew, 1.0, 0.1)",
            Some("the gap keeps 4% a second at 30 Hz and under 0.1% at 144"),
        ),
        ("skew *= 1 - 20 * delta", Some("keeps 4% after 0.1 s at 30 Hz and 12% at 144")),
        ("skew = lerp(skew, 1.0, 40 * delta)", Some("overshoots at 30 Hz")),
        ("position.x += 2", Some("changes by 60 a second at 30 Hz and 288 at 144")),
        ("if randf() < 0.1: spawn()", Some("comes up 3 times a second at 30 Hz and 14.4 at 144")),
        ("skew *= friction", None),
    ] {
        let report = Game::new().with("a.gd", process(line)).lint();
        assert_eq!(report.findings()[0].consequence(), effect, "{line}");
    }
}

#[test]
fn a_fixed_tick_is_only_counted_unless_asked_for() {
    let game = Game::new().with("a.gd", "func _physics_process(delta):\n\tvelocity *= 0.9\n");
    let report = Linter::new().lint([game.path("")]).unwrap();
    assert_eq!(
        (report.findings().len(), report.rewrites().len(), report.left_out_as_fixed()),
        (0, 0, 1)
    );
    assert_eq!(game.findings(), ["a.gd:2 per-frame-decay fixed"]);
}

#[test]
fn a_statement_of_several_lines_is_reported_where_it_starts() {
    let game = Game::new().with("a.gd", process("skew = lerp(\n\tskew,\n\t1.0,\n\t0.1\n)"));
    assert_eq!(game.findings(), ["a.gd:3 constant-lerp"]);
}

#[test]
fn comments_silence_a_line_a_rule_or_a_file() {
    let lines = "a *= 0.9 # anyhz: ignore\n\
        # anyhz: ignore[constant-lerp, per-frame-decay]\n\
        b *= 0.9\n\
        c *= 0.9 # anyhz: ignore[constant-lerp]\n\
        print(\"anyhz: ignore\"); d *= 0.9";
    let game = Game::new()
        .with("a.gd", process(lines))
        .with("b.gd", process("# anyhz: ignore-file\npass\na *= 0.9"));
    assert_eq!(game.findings(), ["a.gd:6 per-frame-decay", "a.gd:7 per-frame-decay"]);
    game.fix();
    assert!(game.read("a.gd").contains("\tb *= 0.9\n"));
}

#[test]
fn code_in_strings_and_comments_is_not_code() {
    let lines = "# skew *= 0.9\nprint(\"skew *= 0.9\")\nscale *= 0.9";
    assert_eq!(Game::new().with("a.gd", process(lines)).findings(), ["a.gd:5 per-frame-decay"]);
}

#[test]
fn a_rule_is_found_by_its_name() {
    assert!(Rule::all().all(|rule| rule.name().parse::<Rule>().unwrap() == rule));
    let error = "decay".parse::<Rule>().unwrap_err().to_string();
    assert!(error.contains("`decay`") && error.contains("per-frame-decay"), "{error}");
}

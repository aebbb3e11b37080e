//! The text of each fix, and the lines that are left alone.

use anyhz_lint::Linter;

use crate::{Game, process};

/// `code` has `LINE` where each line goes.
#[track_caller]
fn assert_rewrites(name: &str, code: &str, lines: &[(&str, &str)]) {
    for (before, after) in lines {
        let game = Game::new().with(name, code.replace("LINE", before));
        game.fix();
        assert_eq!(game.read(name), code.replace("LINE", after));
    }
}

#[test]
fn gdscript() {
    let lines = [
        ("skew  *=  0.98  # Drag.", "skew  *=  pow(0.98, 60.0 * delta)  # Drag."),
        ("skew *= 1 - 5 * delta", "skew *= pow(1 - 5 / 60.0, 60.0 * delta)"),
        ("skew = lerp(skew, 1.0, 0.1)", "skew = lerp(skew, 1.0, 1.0 - pow(0.9, 60.0 * delta))"),
        ("position.x += 2 + wind * delta", "position.x += 2 * 60.0 * delta + wind * delta"),
        ("position.x += 2 if on else 3", "position.x += (2 if on else 3) * 60.0 * delta"),
        ("if randf() > 0.99: spawn()", "if randf() > pow(0.99, 60.0 * delta): spawn()"),
    ];
    assert_rewrites("a.gd", &process("LINE"), &lines);
}

#[test]
fn csharp_keeps_to_the_precision_of_the_state() {
    let unity =
        "using UnityEngine;\nclass A : MonoBehaviour { float f; double d; void Update() { LINE } }";
    let lines = [
        ("f *= 0.9f;", "f *= Mathf.Pow(0.9f, 60.0f * Time.deltaTime);"),
        ("d *= 0.9;", "d *= System.Math.Pow(0.9, 60.0 * Time.deltaTime);"),
    ];
    assert_rewrites("A.cs", unity, &lines);
    let godot = "using Godot;\nclass A : Node { float f; void _Process(double delta) { LINE } }";
    assert_rewrites(
        "A.cs",
        godot,
        &[("f *= 0.9f;", "f *= Mathf.Pow(0.9f, 60.0f * (float)delta);")],
    );
}

#[test]
fn a_line_keeps_its_own_clock() {
    let menu = "using UnityEngine;\nclass A : MonoBehaviour { float a; void Update() { LINE } }";
    let after = "a *= Mathf.Pow(1f - 5f / 60.0f, 60.0f * Time.unscaledDeltaTime);";
    assert_rewrites("A.cs", menu, &[("a *= 1f - 5f * Time.unscaledDeltaTime;", after)]);
    let system = "fn fade(time: Res<Time>, real: Res<Time<Real>>) { menu.alpha *= LINE; }";
    let after = "f32::powf(1.0 - 5.0 / 60.0, 60.0 * real.delta_secs())";
    assert_rewrites("a.rs", system, &[("1.0 - 5.0 * real.delta_secs()", after)]);
    let two_clocks = process("var slowed = delta * 0.5\nLINE");
    let after = "skew *= pow(1 - 5 / 60.0, 60.0 * delta)";
    assert_rewrites("a.gd", &two_clocks, &[("skew *= 1 - 5 * delta", after)]);
}

#[test]
fn rust_rolls_a_bool_in_double_precision() {
    let system = "fn spawn(time: Res<Time>) { if rng.random_bool(LINE) { boom(); } }";
    let after = "1.0 - f64::powf(0.99, 60.0 * (time.delta_secs() as f64))";
    assert_rewrites("a.rs", system, &[("0.01", after)]);
}

#[test]
fn a_delta_in_milliseconds_is_allowed_for() {
    let scene = "class A extends Phaser.Scene { update(time, delta) { LINE } }";
    assert_rewrites(
        "a.js",
        scene,
        &[("this.zoom *= 0.9;", "this.zoom *= Math.pow(0.9, 0.06 * delta);")],
    );
}

#[test]
fn the_rate_that_it_was_tuned_at_can_be_given() {
    let game = Game::new().with("a.gd", process("skew *= 0.9"));
    let report = Linter::new().tuned_at(30.0).lint([game.path("")]).unwrap();
    assert_eq!(report.rewrites()[0].after(), process("skew *= pow(0.9, 30.0 * delta)"));
    for hz in [0.0, -60.0, f64::NAN, f64::INFINITY] {
        let error = Linter::new().tuned_at(hz).lint([game.path("")]).unwrap_err();
        assert!(error.to_string().contains("from 1 to 10000 Hz"), "{error}");
    }
}

#[test]
fn a_line_that_would_lose_its_feel_is_explained_and_left() {
    for (script, reason) in [
        (process("velocity += push * delta\nvelocity *= 0.9"), "friction and acceleration"),
        (process("velocity = velocity * 0.9 + push"), "friction and acceleration"),
        (process("velocity += accel\nvelocity *= 0.9\nposition += velocity"), ""),
        (process("slow()") + "func slow():\n\tskew *= 0.9\n", "no `dt`"),
        (process("fuel -= 2\nif fuel < 0: stop()") + "var fuel: int = 900\n", "whole number"),
        (process("fuel -= 2\nif fuel < 0: stop()") + "var fuel := 900\n", "whole number"),
        (process("skew = lerp(skew, 1.0, 90 * delta)"), "overshoots"),
        (process("position.x += 2\nif position.x == 100: win()"), "exact value"),
        (process("if randi() % 50 == 0: spawn()"), "fraction"),
        (process("timer += 1\nif timer > 60: stop()"), "counter"),
    ] {
        let report = Game::new().with("a.gd", &script).lint();
        let is_explained = |found: &anyhz_lint::Finding| {
            found.why_unfixable().is_some_and(|why| why.contains(reason))
        };
        assert!(!report.findings().is_empty() && report.rewrites().is_empty(), "{script}");
        assert!(report.findings().iter().all(is_explained), "{script}{:#?}", report.findings());
    }
}

//! The text of each fix. Folded rates are worked out apart: `-60 ln(1 - 5/60)` is 5.2206826194.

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
        ("skew *= 1 - 5 * delta", "skew *= exp(-5.22068261938 * delta)"),
        ("skew = lerp(skew, 1.0, 0.1)", "skew = lerp(skew, 1.0, 1.0 - pow(0.9, 60.0 * delta))"),
        ("position.x += 2 + wind * delta", "position.x += 2 * 60.0 * delta + wind * delta"),
        ("position.x -= 1", "position.x -= 60.0 * delta"),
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
    let after = "a *= Mathf.Exp(-5.220683f * Time.unscaledDeltaTime);";
    assert_rewrites("A.cs", menu, &[("a *= 1f - 5f * Time.unscaledDeltaTime;", after)]);
    let system = "fn fade(time: Res<Time>, real: Res<Time<Real>>) { menu.alpha *= LINE; }";
    let after = "f32::exp(-5.220683 * real.delta_secs())";
    assert_rewrites("a.rs", system, &[("1.0 - 5.0 * real.delta_secs()", after)]);
    assert_rewrites(
        "A.cs",
        &menu.replace("LINE", "t += Time.unscaledDeltaTime; a += LINE;"),
        &[("0.5f", "0.5f * 60.0f * Time.unscaledDeltaTime")],
    );
    let paced = "pace = 1\nfunction fade() a = a * LINE end
        function love.draw() dt = love.timer.getDelta() * pace fade() end";
    assert_rewrites("a.lua", paced, &[("(1 - 5 * dt)", "math.exp(-5.22068261938 * dt)")]);
    let two_clocks = process("var slowed = delta * 0.5\nLINE");
    let after = "skew *= exp(-5.22068261938 * delta)";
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
    let lines = [
        ("this.zoom *= 0.9;", "this.zoom *= Math.pow(0.9, 0.06 * delta);"),
        ("delta /= 1000; this.x += 2;", "delta /= 1000; this.x += 2 * 60 * delta;"),
    ];
    assert_rewrites("a.js", scene, &lines);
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
fn plain_numbers_are_folded_and_settings_stay() {
    let unity = "using UnityEngine;\nclass A : MonoBehaviour { float a, k; const float K = 4f;
        void Update() { a = Mathf.Lerp(a, 1f, LINE); } }";
    let power = |base: &str| format!("1.0f - Mathf.Pow({base}, 60.0f * Time.deltaTime)");
    let lines = [
        ("Mathf.Min(25f * Time.deltaTime, 1f)", "1.0f - Mathf.Exp(-32.33979f * Time.deltaTime)"),
        ("K * Time.deltaTime * 3f", &power("1.0f - K * 0.05f")),
        ("k * Time.deltaTime", &power("Mathf.Max(1.0f - k / 60.0f, 0.0f)")),
        ("Mathf.Clamp01(k * Time.deltaTime)", &power("1.0f - Mathf.Clamp01(k / 60.0f)")),
    ];
    assert_rewrites("A.cs", unity, &lines);
}

#[test]
fn a_local_that_is_used_once_is_rewritten_where_it_is_declared() {
    let script = process("var share = LINE\nskew = lerp(skew, 1.0, share)");
    assert_rewrites("a.gd", &script, &[("5 * delta", "1.0 - exp(-5.22068261938 * delta)")]);
    let buoy = "using Godot;\nclass A : Node2D { float sea; void _Process(double delta) {
        var lift = (sea - Position.Y) * LINE; Position = new Vector2(0, Position.Y + lift); } }";
    let after = "(1.0f - Mathf.Pow(0.7f, 60.0f * (float)delta))";
    assert_rewrites("A.cs", buoy, &[(".3f", after)]);
}

#[test]
fn the_engine_is_asked_where_no_delta_is_in_scope() {
    let node = "extends Area2D\nfunc CALLBACK(_d):\n\tsink()\nfunc sink():\n\tposition.y += LINE\n";
    let [frame, tick] = ["_process", "_physics_process"].map(|name| node.replace("CALLBACK", name));
    let sketch = "function setup() { createCanvas(9, 9); }\nfunction draw() { x += LINE; }";
    let system = "use bevy::prelude::*;\nfn main() { app.add_systems(Update, turn); }
        fn turn(season: Res<TimeOfYear>, tick: Res<Time<Fixed>>, clock: Res<Time>) { sun.rotate_y(LINE); }";
    for (name, code, after) in [
        ("a.gd", &*frame, "0.5 * 60.0 * get_process_delta_time()"),
        ("a.gd", &tick, "0.5 * 60.0 * get_physics_process_delta_time()"),
        ("a.lua", "function love.draw(dt) x = x + LINE end", "0.5 * 60 * love.timer.getDelta()"),
        ("a.js", sketch, "0.5 * 0.06 * deltaTime"),
        ("a.rs", system, "0.5 * 60.0 * clock.delta_secs()"),
    ] {
        assert_rewrites(name, code, &[("0.5", after)]);
    }
    let old = Game::new().with("Cargo.toml", "[dependencies]\nbevy = { version = \"0.12.1\" }");
    let old = old.with("a.rs", system.replace("LINE", "0.5"));
    old.fix();
    assert!(old.read("a.rs").contains("clock.delta_seconds()"));
}

#[test]
fn a_tick_a_timer_and_a_lower_cap_keep_their_own_rate() {
    let unity = "using UnityEngine;\nclass A : MonoBehaviour { float x; void FixedUpdate() { x += 0.5f; } }";
    let godot = "func _physics_process(delta):\n\tposition.x += 0.5\n";
    let bevy = "fn main() { app.add_systems(FixedUpdate, go); }
        fn go(time: Res<Time>) { transform.translation.x += 0.5; }";
    let timer = "const FPS = 25; let x = 0, stamp = 0; setInterval(() => {
        const now = Date.now(), dt = (now - stamp) / 1000; stamp = now; x += 0.5; }, 1000 / FPS);";
    let raylib = "#include \"raylib.h\"\nfloat x;
        int main() { SetTargetFPS(30); while (!WindowShouldClose()) { x += 0.5f; } }";
    let time = "ProjectSettings/TimeManager.asset";
    let counted = "  Fixed Timestep:\n    m_Count: 3528000\n    m_Rate:\n      m_Denominator: 1\n      m_Numerator: 141120000";
    for (name, code, settings, text, rate) in [
        ("A.cs", unity, "none", "", "50.0f"),
        ("A.cs", unity, time, "TimeManager:\r\n  Fixed Timestep: 0.0111111\r\n", "90.0f"),
        ("A.cs", unity, time, counted, "40.0f"),
        (
            "A.cs",
            unity,
            "B.cs",
            "class B { void Awake() { Time.fixedDeltaTime = 0.01f; } }",
            "100.0f",
        ),
        ("a.gd", godot, "project.godot", "", "60.0"),
        ("a.gd", godot, "project.godot", "[physics]\ncommon/physics_ticks_per_second=120", "120.0"),
        ("a.rs", bevy, "none", "", "64.0"),
        ("a.rs", bevy, "b.rs", "fn tick() { Time::<Fixed>::from_hz(20.0); }", "20.0"),
        ("a.js", timer, "none", "", "25"),
        ("a.c", raylib, "none", "", "30.0f"),
    ] {
        let game = Game::new().with(name, code).with(settings, text);
        let report =
            Linter::new().include_fixed(true).tuned_at(144.0).lint([game.path("")]).unwrap();
        let after = report.rewrites()[0].after();
        assert!(after.contains(&format!(" * {rate} * ")), "{rate} in {after}");
    }
}

#[test]
fn gravity_does_not_hold_back_the_other_axes() {
    for gravity in ["get_gravity()", "Vector3.DOWN * weight", "Vector3(0, -9.8, 0)"] {
        let script = process(&format!("velocity += {gravity} * delta\nvelocity.z *= LINE"));
        assert_rewrites("a.gd", &script, &[("0.9", "pow(0.9, 60.0 * delta)")]);
    }
}

#[test]
fn the_names_of_other_files_do_not_matter() {
    for other in ["a.lua", "z.lua"] {
        let game = Game::new()
            .with("main.lua", "function love.update(dt) menu:update() end")
            .with("ship.lua", "function ship:update(dt) self.spin = self.spin * (1 - 5 * dt) end")
            .with(other, "function rock:update(dt) end");
        game.fix();
        assert!(game.read("ship.lua").contains("self.spin * math.exp(-5.22068261938 * dt)"));
    }
}

#[test]
fn the_lines_that_a_page_is_told_to_add_let_it_be_fixed() {
    let page = "<p>é</p><script>let x = 0;\nABOVE\nfunction loop() {\nFIRST\nx += 2;
        requestAnimationFrame(loop); }\nloop();</script>";
    let with = |above: &str, first: &str| page.replace("ABOVE", above).replace("FIRST", first);
    let report = Game::new().with("a.html", with("", "")).lint();
    let lines: Vec<_> = report.findings()[0].why_unfixable().unwrap().lines().collect();
    let pasted = with(lines[1], &lines[2..].join("\n")).replace("x += 2", "LINE");
    assert_rewrites("a.html", &pasted, &[("x += 2", "x += 2 * 60 * dt")]);
}

#[test]
fn godot_2_has_its_own_name_for_the_tick() {
    let script = "extends KinematicBody2D\nfunc _fixed_process(delta): sink()\nfunc sink(): LINE\n";
    let after = "move(velocity * 60.0 * get_fixed_process_delta_time())";
    assert_rewrites("a.gd", script, &[("move(velocity)", after)]);
}

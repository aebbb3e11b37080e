//! The lines that are left alone, because a fix would change the game.

use anyhz_lint::Finding;

use crate::{Game, process};

#[track_caller]
fn assert_left(name: &str, code: &str, reason: &str) {
    let report = Game::new().with(name, code).lint();
    let is_explained =
        |found: &Finding| found.why_unfixable().is_some_and(|why| why.contains(reason));
    assert!(!report.findings().is_empty() && report.rewrites().is_empty(), "{code}");
    assert!(report.findings().iter().all(is_explained), "{code}{:#?}", report.findings());
}

/// A page whose loop has these lines.
fn animation(lines: &str) -> String {
    format!("function loop(now) {{ {lines}\nrequestAnimationFrame(loop); }}")
}

#[test]
fn a_line_that_would_lose_its_feel() {
    for (script, reason) in [
        (process("velocity += push * delta\nvelocity *= 0.9"), "friction and acceleration"),
        (process("velocity += down * gravity * delta\nvelocity.x *= 0.9"), "friction and"),
        (process("velocity = velocity * 0.9 + push"), "friction and acceleration"),
        (process("velocity += accel\nvelocity *= 0.9\nposition += velocity"), ""),
        (process("fuel -= 2\nif fuel < 0: stop()") + "var fuel: int = 900\n", "whole number"),
        (process("fuel -= 2\nif fuel < 0: stop()") + "var fuel := 900\n", "whole number"),
        (process("position.x = round(position.x + 1.5)"), "rounded"),
        (process("skew = lerp(skew, 1.0, 90 * delta)"), "overshoots"),
        (process("position.x += 2\nif position.x == 100: win()"), "exact value"),
        (process("position.x += speed\nif position.x > 90: speed = -speed"), "stuck"),
        (process("if skew < goal: skew += 0.5\nif skew > goal: skew -= 0.5"), "shake"),
        (process("size -= 1\nshow(rows[size])"), "an index"),
        (process("if randi() % 50 == 0: spawn()"), "fraction"),
        (
            process("t += delta\nif t > 0.005: t = 0; rotation += spin * delta; spin *= 0.9"),
            "timer",
        ),
        (process("position.x += speed\nfall += gravity\nfall *= 0.98\nposition.y += fall"), ""),
        (
            process(
                "speed += 0.3\nif speed > top: speed = top\nposition.x = round(position.x + speed)",
            ),
            "",
        ),
        (process("position.x += randf_range(-1, 1) * 0.5"), "random walk"),
        (process("velocity *= drag") + "var drag = Vector2(0.9, 1)\n", "can be scaled"),
        (process("skew = lerp(skew, skew + turn, 0.1)"), "can be scaled"),
        (process("timer += 1\nif timer > 60: stop()"), "counter"),
    ] {
        assert_left("a.gd", &script, reason);
    }
}

#[test]
fn a_step_that_another_line_looks_ahead_by_or_moves_by() {
    for lines in [
        "if is_free(position + heading * speed): position += heading * speed",
        "$Ray.target_position = velocity\nposition += velocity",
        "if test_move(transform, velocity): stop()\nposition += velocity",
        "velocity.y += 0.3\nplace_at(whereabouts() + velocity)",
        "position += velocity\nif overlaps_wall(): position -= velocity",
        "velocity.y += 0.3\nadvance(velocity)",
        "velocity.y += 0.3\nadvance(Vector2(0, velocity.y))",
    ] {
        assert_left("a.gd", &process(lines), "one frame's step");
    }
    let bullet = "using UnityEngine;\nclass A : MonoBehaviour { float speed; void Update() {
        if (Physics.Raycast(transform.position, transform.forward, speed)) Hit();
        transform.position += transform.forward * speed; } }";
    assert_left("A.cs", bullet, "one frame's step");
}

#[test]
fn half_of_a_pair_whose_other_half_is_silenced_or_in_another_class() {
    let pair = process("velocity.y += 0.3 # anyhz: ignore\nposition += velocity");
    assert_left("a.gd", &pair, "moves together");
    let body = process("position += velocity\nif position.x == 4: stop()");
    let game = Game::new().with("body.gd", body).with("well.gd", process("body.velocity.y += 0.3"));
    assert_eq!((game.findings().len(), game.lint().rewrites().len()), (2, 0));
}

#[test]
fn a_delta_that_is_not_the_length_of_this_frame() {
    let tick = process("position.x += speed * get_physics_process_delta_time()");
    assert_left("a.gd", &tick, "only a constant");
    let system = |body: &str| {
        format!(
            "fn main() {{ app.add_systems(Update, go); }} fn go(tick: Res<Time<Fixed>>) {{ {body} }}"
        )
    };
    assert_left(
        "a.rs",
        &system("transform.translation.x += tick.delta_secs();"),
        "only a constant",
    );
    assert_left("a.rs", &system("transform.translation.x += 0.5;"), "no `dt`");
    let since_shot = "const since = now - lastShot; if (since > 500) lastShot = now; x += 2;";
    assert_left("a.js", &animation(since_shot), "no `dt`");
    assert_left("a.js", &animation("x += speed * clock.getDelta() + wind;"), "restart");
    let unpassed =
        "function love_like() ship:update() end\nfunction ship:update(dt) x = x + 0.5 end";
    assert_left("a.lua", unpassed, "no `dt`");
}

#[test]
fn a_helper_that_is_not_a_method_of_a_node() {
    let helper = process("slow()") + "static func slow():\n\tState.skew *= 0.9\n";
    assert_left("a.gd", &helper, "no `dt`");
    let plain = process("slow()").replace("Node2D", "RefCounted") + "func slow():\n\tskew *= 0.9\n";
    assert_left("a.gd", &plain, "no `dt`");
}

#[test]
fn a_delta_that_the_code_around_may_not_use() {
    let unity =
        "using UnityEngine;\nclass A : MonoBehaviour { float dt, x; void Sink() { x += 0.5f; }";
    let love =
        "function sink() x = x + 0.5 end\nfunction love.update(dt) dt = dt * pace sink() end";
    let paused =
        format!("{unity} void Update() {{ Sink(); }} void Stop() {{ Time.timeScale = 0; }} }}");
    let slowed = format!("{unity} void Update() {{ dt = Time.deltaTime * pace; Sink(); }} }}");
    assert_left("A.cs", &paused, "time scale");
    assert_left("A.cs", &slowed, "its callers use");
    assert_left("a.lua", love, "its callers use");
    assert_left(
        "a.lua",
        &love.replace("dt = dt * pace", "if paused then dt = 0 end"),
        "its callers",
    );
    assert_left("a.gd", &process("delta *= pace\nskew += 0.5"), "no `dt`");
    // The spring may never have been added to the tree.
    let game = Game::new().with("spring.gd", "extends Node\nfunc wind():\n\tspeed += 0.5\n");
    let game = game.with("a.gd", process("spring.wind()"));
    assert_eq!((game.findings().len(), game.lint().rewrites().len()), (1, 0));
}

#[test]
fn a_tick_whose_rate_is_not_known() {
    let unity = "using UnityEngine;\nclass A : MonoBehaviour { float x;
        void Awake() { Time.fixedDeltaTime = Load(); } void FixedUpdate() { x += 0.5f; } }";
    assert_left("A.cs", unity, "how often");
    let own_ticks = "const dt = (now - last) / 1000; last = now; lag += dt;
        while (lag > STEP) { lag -= STEP; x += 2; update(); }";
    assert_left("a.js", &animation(own_ticks), "how often");
}

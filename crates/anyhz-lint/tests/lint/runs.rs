//! Runs faulty programs before and after their fixes. Each takes a frame rate, plays one second and
//! prints its state on a line that starts with `state`.

use std::env;
use std::process::Command;

use crate::Game;

/// Rounding in double precision over 240 frames is far below this.
const DOUBLE: f64 = 1e-11;
/// Each of 240 frames rounds a float by up to 6e-8, and a few times over.
const SINGLE: f64 = 5e-5;

#[track_caller]
fn check(name: &str, source: &str, tolerance: f64, play: impl Fn(&Game, &str) -> String) {
    let game = Game::new().with(name, source);
    let state_at = |hz: u32| -> Vec<f64> {
        let output = play(&game, &hz.to_string());
        let line = output.lines().find_map(|line| line.strip_prefix("state")).expect(&output);
        line.split_whitespace().map(|number| number.parse().unwrap()).collect()
    };
    let (tuned, too_fast) = (state_at(60), state_at(240));
    assert_eq!(game.findings().len(), tuned.len(), "{:#?}", game.findings());
    for (tuned, too_fast) in tuned.iter().zip(too_fast) {
        assert!((too_fast / tuned - 1.0).abs() > 20.0 * tolerance, "{tuned} is not faulty");
    }
    game.fix();
    assert_eq!(game.findings(), [""; 0]);
    for hz in [60, 30, 240] {
        let state = state_at(hz);
        let is_close = |(fixed, tuned): (&f64, &f64)| (fixed / tuned - 1.0).abs() <= tolerance;
        assert!(state.iter().zip(&tuned).all(is_close), "{state:?} at {hz} Hz, not {tuned:?}");
    }
}

#[track_caller]
fn run(game: &Game, program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(game.path("")).output();
    let output = output.unwrap_or_else(|error| panic!("could not start {program}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Godot 4, on the path or in GODOT"]
fn gdscript_in_godot() {
    let godot = env::var("GODOT").unwrap_or("godot".into());
    check("game.gd", include_str!("programs/gdscript.txt"), DOUBLE, |game, hz| {
        run(game, &godot, &["--headless", "--script", "game.gd", "--", hz])
    });
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_in_node() {
    check("game.js", include_str!("programs/javascript.txt"), DOUBLE, |game, hz| {
        run(game, "node", &["game.js", hz])
    });
}

#[test]
#[ignore = "needs Lua 5.4"]
fn lua() {
    check("main.lua", include_str!("programs/lua.txt"), DOUBLE, |game, hz| {
        run(game, "lua5.4", &["main.lua", hz])
    });
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    check("game.c", include_str!("programs/c.txt"), SINGLE, |game, hz| {
        run(game, "cc", &["-Wall", "-Werror", "game.c", "-lm", "-o", "game"]);
        run(game, game.path("game").to_str().unwrap(), &[hz])
    });
}

#[test]
#[ignore = "needs Mono's C# compiler"]
fn csharp() {
    for program in [include_str!("programs/unity.txt"), include_str!("programs/godot-csharp.txt")] {
        check("Game.cs", program, SINGLE, |game, hz| {
            run(game, "mcs", &["Game.cs"]);
            run(game, "mono", &["Game.exe", hz])
        });
    }
}

#[test]
fn rust() {
    check("game.rs", include_str!("programs/rust.txt"), SINGLE, |game, hz| {
        run(game, "rustc", &["--edition=2024", "game.rs"]);
        run(game, game.path("game").to_str().unwrap(), &[hz])
    });
}

#[test]
#[ignore = "needs Node.js"]
fn a_fixed_chance_is_as_likely_to_fail_for_a_second_at_any_rate() {
    let game = Game::new().with("game.js", include_str!("programs/chance.txt"));
    game.fix();
    for hz in ["30", "60", "240"] {
        let quiet: f64 = run(&game, "node", &["game.js", hz]).trim().parse().unwrap();
        assert!((quiet - 0.98_f64.powi(60)).abs() < DOUBLE, "{quiet} at {hz} Hz");
    }
}

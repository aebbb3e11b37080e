//! The cost of a frame from C and from .NET, beside the same frame in Rust.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::addon::target_folder;
use crate::{cargo, output, root, run};

/// What each is called, its frames in a second, and how many each walk is held for.
const LOADS: [(&str, &str, &str); 2] = [
    ("60 Hz, turning in every frame", "60", "1"),
    ("240 Hz, turning twice a second", "240", "120"),
];

/// The languages take turns this many times, and the best of each counts.
const TURNS: usize = 7;

pub fn bench() -> Result<()> {
    let (built, work) = (target_folder().join("c"), target_folder().join("bench-c"));
    fs::create_dir_all(&work)?;
    run(cargo().args(["build", "--package", "anyhz-c", "--profile", "c"]))?;
    run(cargo().args(["build", "--package", "anyhz-c", "--release", "--example", "frame"]))?;
    run(Command::new("cc")
        .current_dir(root())
        .args(["-O2", "-Ic/include", "c/bench/frame.c", "-lanyhz_c", "-lm", "-o"])
        .args([work.join("frame").as_os_str(), "-L".as_ref(), built.as_os_str()]))?;
    run(Command::new("dotnet")
        .args(["build", "--nologo", "--disable-build-servers", "--verbosity", "quiet"])
        .args(["--configuration", "Release", "--output"])
        .args([&work, &root().join("dotnet/Bench")]))?;

    let rust = target_folder().join("release/examples/frame");
    let mut dotnet = Command::new("dotnet");
    dotnet.arg(work.join("Bench.dll"));
    let programs = [Command::new(rust), Command::new(work.join("frame")), dotnet];
    println!("| Frame | Rust | C | Ratio | .NET | Ratio |\n|---|---|---|---|---|---|");
    for (name, hz, hold) in LOADS {
        let (mut best, mut expected) = ([f64::INFINITY; 3], None);
        for (place, program) in programs.iter().enumerate().cycle().take(TURNS * programs.len()) {
            let printed = output(
                Command::new(program.get_program())
                    .args(program.get_args())
                    .args([hz, hold])
                    .envs([("LD_LIBRARY_PATH", &built), ("DYLD_LIBRARY_PATH", &built)]),
            )?;
            let (nanoseconds, sum) = printed.split_once(' ').context("it printed no result")?;
            ensure!(expected.get_or_insert(sum.to_owned()) == sum, "{program:?} took another path");
            best[place] = best[place].min(nanoseconds.parse()?);
        }
        let [rust, c, dotnet] = best;
        let beside = |time: f64| format!("{time:.0} ns | {:.2}", time / rust);
        println!("| {name} | {rust:.0} ns | {} | {} |", beside(c), beside(dotnet));
    }
    Ok(())
}

//! Tests and timings in real Godot. They run on the zip, unpacked into a scratch project, as a
//! user gets it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::addon::{self, Profile, files_in, name_in};
use crate::godot::Godot;
use crate::root;

/// Each physics engine, and the first Godot that has it.
const ENGINES: [(&str, (u32, u32)); 2] = [("GodotPhysics3D", (4, 0)), ("Jolt Physics", (4, 4))];

pub fn run(godot: &Godot) -> Result<()> {
    let project = prepare(godot, Profile::Dev)?;
    for script in
        files_in(&project)?.iter().filter(|file| file.extension().is_some_and(|end| end == "gd"))
    {
        let name = name_in(&project, script)?;
        if !name.starts_with("tests/") {
            expect_errors(&godot.headless(&project, &["--check-only", "--script", &name])?)?;
        }
    }
    under_each_engine(godot, &project, "tests/run.gd", " passed, 0 failed")
}

pub fn bench(godot: &Godot) -> Result<()> {
    under_each_engine(godot, &prepare(godot, Profile::Release)?, "tests/bench.gd", "bench finished")
}

fn prepare(godot: &Godot, profile: Profile) -> Result<PathBuf> {
    addon::install(profile)?;
    let project = addon::target_folder().join("godot-test");
    assemble(&project)?;
    godot.import(&project)?;
    Ok(project)
}

/// Runs a script that prints `last_words` if it gets to its end.
fn under_each_engine(godot: &Godot, project: &Path, script: &str, last_words: &str) -> Result<()> {
    for (engine, since) in ENGINES {
        ensure!(
            godot.version >= since,
            "{script} needs Godot {}.{} or later, for {engine}",
            since.0,
            since.1
        );
        println!("\n{engine}");
        fs::write(
            project.join("override.cfg"),
            format!("[physics]\n3d/physics_engine=\"{engine}\"\n"),
        )?;
        let printed = godot.headless(project, &["--fixed-fps", "144", "--script", script])?;
        printed.lines().filter(|line| is_report(line)).for_each(|line| println!("{line}"));
        expect_errors(&printed)?;
        ensure!(printed.contains(last_words), "{script} did not finish:\n{printed}");
    }
    Ok(())
}

fn is_report(line: &str) -> bool {
    line.starts_with("ok ") || line.starts_with("figure ") || line.ends_with(" failed")
}

/// Godot's errors, and our warnings, must be those that the tests announced with `expect error:`, and no others.
fn expect_errors(printed: &str) -> Result<()> {
    let mut expected = None;
    for line in printed.lines() {
        if let Some(message) = line.strip_prefix("expect error: ") {
            ensure!(
                expected.replace(message).is_none(),
                "an error before `{message}` never came:\n{printed}"
            );
        } else if line.contains("ERROR: ") || line.contains("WARNING: anyhz") {
            ensure!(
                expected.take().is_some_and(|message| line.contains(message)),
                "unexpected `{line}`:\n{printed}"
            );
        }
    }
    ensure!(expected.is_none(), "the error {expected:?} never came:\n{printed}");
    Ok(())
}

/// The zip, the arena, the tests, the cases with known answers, and the scripts in the docs.
fn assemble(project: &Path) -> Result<()> {
    if project.exists() {
        fs::remove_dir_all(project)?;
    }
    let zip = project.with_extension("zip");
    addon::package(&zip)?;
    zip::ZipArchive::new(File::open(zip)?)?.extract(project)?;

    let source = root().join("godot");
    let write = |name: &str, contents: &[u8]| -> Result<()> {
        let path = project.join(name);
        fs::create_dir_all(path.parent().unwrap_or(project))?;
        Ok(fs::write(path, contents)?)
    };
    for file in [
        files_in(&source.join("arena"))?,
        files_in(&source.join("tests"))?,
        vec![source.join("project.godot")],
    ]
    .concat()
    {
        write(&name_in(&source, &file)?, &fs::read(&file)?)?;
    }
    write("tests/cases.json", cases()?.to_string().as_bytes())?;
    for page in ["godot", "godot-porting", "moves"] {
        let text =
            fs::read_to_string(root().join(format!("docs/{page}.md")))?.replace("\r\n", "\n");
        let blocks = text.split("```gdscript\n").filter_map(|block| block.split("```").next());
        for (number, script) in blocks.filter(|block| block.starts_with("extends")).enumerate() {
            write(&format!("docs/{page}-{number}.gd"), script.as_bytes())?;
        }
    }
    Ok(())
}

/// Each answer among the solids, with its scenario.
fn cases() -> Result<Value> {
    let folder = root().join("crates/anyhz-cli/tests/cases/solids");
    let mut cases: Value = serde_json::from_slice(&fs::read(folder.join("expected.json"))?)?;
    for (name, answer) in cases.as_object_mut().context("the answers are not an object")? {
        answer["scenario"] =
            toml::from_str(&fs::read_to_string(folder.join(format!("{name}.toml")))?)?;
    }
    Ok(cases)
}

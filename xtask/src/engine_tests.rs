//! Tests and timings in real Godot. They run on the zip, unpacked into a scratch project, as a
//! user gets it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::addon::{self, Profile, files_in, name_in};
use crate::generate::{Description, expectations};
use crate::godot::{self, Godot};
use crate::{root, web};

/// Each physics engine, and the first Godot that has it.
const ENGINES: [(&str, (u32, u32)); 2] = [("GodotPhysics3D", (4, 0)), ("Jolt Physics", (4, 4))];

/// The pages with scripts to test, besides those that are named for Godot.
const SHARED_PAGES: [&str; 4] = ["input", "moves", "multiplayer", "ready-moves"];

const PASSED: &str = " passed, 0 failed";

pub fn run(godot: &Godot, zip: Option<&Path>, suites: &[String]) -> Result<()> {
    let project = prepare(godot, zip, Profile::Dev)?;
    if !suites.is_empty() {
        let command = ["tests/run.gd", "--"].into_iter().chain(suites.iter().map(String::as_str));
        return under_each_engine(godot, &project, &Vec::from_iter(command), "", PASSED);
    }
    under_each_engine(godot, &project, &["tests/run.gd"], "", PASSED)?;
    let own_thread = "3d/run_on_separate_thread=true";
    under_each_engine(godot, &project, &["tests/run.gd", "--", "threaded"], own_thread, PASSED)
}

pub fn bench(godot: &Godot) -> Result<()> {
    let project = prepare(godot, None, Profile::Release)?;
    under_each_engine(godot, &project, &["tests/bench.gd"], "", "bench finished")?;
    under_each_engine(godot, &project, &["tests/bench_crowds.gd"], "", "bench finished")
}

pub fn bench_input(godot: &Godot) -> Result<()> {
    let project = prepare(godot, None, Profile::Dev)?;
    crate::input_bench::run(&|| {
        let mut command = godot.command(&project);
        command.args([
            "--audio-driver",
            "Dummy",
            "--resolution",
            "160x120",
            "tests/bench_input.tscn",
        ]);
        command
    })
}

#[derive(clap::Args)]
pub struct Export {
    /// Test this zip, and build none
    #[arg(long)]
    zip: Option<PathBuf>,
    /// A release template to use in place of Godot's installed one
    #[arg(long)]
    template: Option<PathBuf>,
    /// Export for the web, and play it in Chromium. The zip needs the web's library and this system's
    #[arg(long, requires = "zip")]
    web: bool,
}

/// Exports the scratch project, and plays `tests/exported.tscn` with no editor and no project near.
/// Its paths must have the same bits as the editor's.
pub fn export(godot: &Godot, Export { zip, template, web }: &Export) -> Result<()> {
    let project = prepare(godot, zip.as_deref(), Profile::Dev)?;
    let in_editor = godot.headless(&project, &["--script", "tests/run.gd", "--", "bits"])?;
    check_report(&in_editor, "tests/bits.gd", PASSED)?;

    let template = template.as_ref().map(std::path::absolute).transpose()?.unwrap_or_default();
    let chosen = format!("release={}", serde_json::to_string(&template)?);
    let presets = fs::read_to_string(project.join("tests/export_presets.cfg"))?;
    fs::write(project.join("export_presets.cfg"), presets.replace("release=\"\"", &chosen))?;
    let settings = fs::read_to_string(project.join("project.godot"))?;
    fs::write(project.join("project.godot"), settings.replace("arena/arena.", "tests/exported."))?;

    let folder = project.join(".export");
    fs::create_dir(&folder)?;
    let (preset, file, game) = if *web {
        ("Web", ".export/index.html", web::godot_player(&folder)?)
    } else {
        let mut game = Command::new(folder.join("game"));
        game.current_dir(&folder).args(["--headless", "--fixed-fps", "144"]);
        ("Linux", ".export/game", game)
    };
    expect_errors(&godot.headless(&project, &["--export-release", preset, file])?)?;
    let exported = godot::printed_by(game)?;
    check_report(&exported, "the exported game", PASSED)?;
    ensure!(figures(&exported).eq(figures(&in_editor)), "the exported game took another path");
    Ok(())
}

fn figures(printed: &str) -> impl Iterator<Item = &str> {
    printed.lines().filter(|line| line.starts_with("figure "))
}

/// Unpacks the given zip, or else one that is built with `profile`.
fn prepare(godot: &Godot, zip: Option<&Path>, profile: Profile) -> Result<PathBuf> {
    let project = addon::target_folder().join("godot-test");
    let own = project.with_extension("zip");
    if zip.is_none() {
        addon::install(profile)?;
        addon::archive(|_| true)?.write(&own)?;
    }
    assemble(&project, zip.unwrap_or(&own))?;
    godot.import(&project)?;
    Ok(project)
}

/// Runs a script and its arguments, with one more setting of the physics. It prints `last_words` if
/// it gets to its end.
fn under_each_engine(
    godot: &Godot,
    project: &Path,
    command: &[&str],
    setting: &str,
    last_words: &str,
) -> Result<()> {
    let script = command.join(" ");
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
            format!("[physics]\n3d/physics_engine=\"{engine}\"\n{setting}\n"),
        )?;
        let printed =
            godot.headless(project, &[&["--fixed-fps", "144", "--script"], command].concat())?;
        check_report(&printed, &script, last_words)?;
    }
    Ok(())
}

fn check_report(printed: &str, what: &str, last_words: &str) -> Result<()> {
    printed.lines().filter(|line| is_report(line)).for_each(|line| println!("{line}"));
    expect_errors(printed)?;
    ensure!(printed.contains(last_words), "{what} did not finish:\n{printed}");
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
fn assemble(project: &Path, zip: &Path) -> Result<()> {
    if project.exists() {
        fs::remove_dir_all(project)?;
    }
    let zip = File::open(zip).with_context(|| zip.display().to_string())?;
    zip::ZipArchive::new(zip)?.extract(project)?;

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
    let described = expectations(&Description::of_the_library());
    write("tests/described.json", described.to_string().as_bytes())?;
    for file in files_in(&root().join("docs"))? {
        let name = name_in(&root().join("docs"), &file)?;
        let is_for_godot = |page: &&str| page.starts_with("godot") || SHARED_PAGES.contains(page);
        let Some(page) = name.strip_suffix(".md").filter(is_for_godot) else { continue };
        let text = fs::read_to_string(&file)?.replace("\r\n", "\n");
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

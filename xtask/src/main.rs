//! Tasks that need more than cargo: `cargo xtask --help`.

mod addon;
mod animation;
mod archive;
mod book;
mod c;
mod c_bench;
mod engine_tests;
mod generate;
mod godot;
mod input_bench;
mod licences;
mod manual;
mod phones;
mod release;
mod side_module;
mod system;
mod web;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::addon::Profile;
use crate::godot::Godot;

/// Builds, tests and packages the Godot addon, and runs the benchmarks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the addon and start the arena
    Play {
        /// Passed on to Godot, such as --editor
        #[arg(last = true)]
        arguments: Vec<String>,
    },
    /// Write the files that follow from the description of the settings and events
    Generate {
        /// Write nothing, and fail if one is stale
        #[arg(long)]
        check: bool,
    },
    /// Write the C header from crates/anyhz-c, and then all that `generate` does
    GenerateC {
        /// Write nothing, and fail if the header is stale
        #[arg(long)]
        check: bool,
    },
    /// Build the manual into dist/book, and check its links
    Book,
    /// Draw the README's animation from real runs
    Animate,
    /// Check and test the addon, the arena and the zip in real Godot
    TestGodot {
        /// Test this zip, and build none
        #[arg(long)]
        zip: Option<PathBuf>,
        /// Run only these suites of godot/tests, such as zones or zones.test_a_2d
        suites: Vec<String>,
    },
    /// Export a game that uses the addon, for x86-64 Linux or the web, and run it
    TestExport(engine_tests::Export),
    /// Write dist/anyhz-c.zip, with the C library and its Lua module
    PackageC(c::Build),
    /// Write the NuGet package and dist/anyhz-unity.zip
    PackageDotnet(c::Build),
    /// Write the anyhz command for Windows, macOS and Linux, as a zip for each in dist/
    PackageCommand,
    /// Write dist/anyhz-godot.zip, with the library for this platform
    PackageGodot {
        /// With libraries for Windows, macOS, Linux and the web instead, and the licences of what they link
        #[arg(long)]
        all: bool,
        /// Write only a phone's library, as a zip to unpack over the addon
        #[arg(long, conflicts_with = "all")]
        phone: Option<phones::Phone>,
        /// Write only the library for Godot's web export, in the same way
        #[arg(long, conflicts_with_all = ["all", "phone"])]
        web: bool,
    },
    /// Write the npm package, dist/anyhz-VERSION.tgz
    PackageWeb,
    /// Build the browser playground into dist/playground, and serve it on this machine
    Playground {
        /// Only build it
        #[arg(long)]
        no_serve: bool,
    },
    /// Time anyhz beside its fastest peers
    #[command(disable_help_flag = true)]
    Bench {
        /// Passed on to the benchmarks, such as --format json or --help
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Time a frame from C and from .NET beside the same in Rust
    BenchC,
    /// Time AnyhzBody3D.advance beside move_and_slide in real Godot, alone and in crowds
    BenchGodot,
    /// Press real keys in a Godot window under Xvfb, and measure how well they are timed
    BenchInput {
        /// A program to run in place of Godot, with its arguments, such as the Bevy example
        #[arg(long, num_args = 1.., allow_hyphen_values = true)]
        app: Vec<String>,
    },
}

fn main() -> ExitCode {
    perform(Task::parse()).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Play { arguments } => {
            let (godot, project) = (Godot::find()?, root().join("godot"));
            // The lighter build is quick enough to play, and takes a third of the time to make.
            addon::install(Profile::Dev)?;
            godot.import(&project)?;
            run(godot.command(&project).args(arguments))
        }
        Task::Generate { check: true } => generate::check(),
        Task::Generate { check: false } => generate::write(),
        Task::Book => book::build(),
        Task::Animate => animation::write(),
        Task::TestGodot { zip, suites } => {
            engine_tests::run(&Godot::find()?, zip.as_deref(), &suites)
        }
        Task::TestExport(export) => engine_tests::export(&Godot::find()?, &export),
        Task::GenerateC { check } => c::header(check),
        Task::PackageC(build) => c::package(&build),
        Task::PackageDotnet(build) => c::package_dotnet(&build),
        Task::PackageCommand => release::command(),
        Task::PackageGodot { phone: Some(phone), .. } => phone.package(),
        Task::PackageGodot { web: true, .. } => side_module::package(),
        Task::PackageGodot { all: true, .. } => release::godot(),
        Task::PackageGodot { all: false, .. } => {
            addon::install(Profile::Release)?;
            release::write(addon::archive(|_| true)?, "anyhz-godot")
        }
        Task::PackageWeb => web::package(),
        Task::Playground { no_serve } => web::playground(!no_serve),
        Task::Bench { arguments } => run(cargo()
            .args(["run", "--release", "--package", "anyhz-bench", "--"])
            .args(arguments)),
        Task::BenchC => c_bench::bench(),
        Task::BenchGodot => engine_tests::bench(&Godot::find()?),
        Task::BenchInput { app } => match app.split_first() {
            Some((program, arguments)) => input_bench::run(&|| {
                let mut command = Command::new(program);
                command.args(arguments);
                command
            }),
            None => engine_tests::bench_input(&Godot::find()?),
        },
    }
}

fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// The top of the repository.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("could not start {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

/// What a command prints, if it succeeds.
fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("could not start {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} ended with {}:\n{complaint}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

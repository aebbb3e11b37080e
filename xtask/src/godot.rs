//! Finds and runs the Godot editor.

use std::ffi::OsString;
use std::io::{Read, pipe};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

const OLDEST: (u32, u32) = (4, 3);

/// A script that fails to quit would otherwise run for ever.
const TIME_LIMIT: Duration = Duration::from_secs(600);

const HOW_TO_GET: &str = "Download Godot 4.3 or later from https://godotengine.org/download, and \
    put it on PATH as `godot` or set GODOT to its path. On Debian, `.ci/get-godot FOLDER` installs it.";

pub struct Godot {
    program: OsString,
    pub version: (u32, u32),
}

impl Godot {
    pub fn find() -> Result<Self> {
        let names = std::env::var_os("GODOT")
            .map_or(vec!["godot".into(), "godot4".into()], |path| vec![path]);
        let usable = |program: &OsString| {
            let printed = Command::new(program).arg("--version").output().ok()?.stdout;
            let printed = String::from_utf8_lossy(&printed);
            let mut numbers = printed.lines().last()?.split('.').map(|part| part.parse().ok());
            let version = (numbers.next()??, numbers.next()??);
            (version >= OLDEST).then(|| Self { program: program.clone(), version })
        };
        names
            .iter()
            .find_map(usable)
            .with_context(|| format!("no usable Godot at {names:?}. {HOW_TO_GET}"))
    }

    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--path").arg(project);
        command
    }

    /// Has Godot scan a project that holds the addon, as opening it in the editor would.
    pub fn import(&self, project: &Path) -> Result<()> {
        // Godot aborts on leaving a headless import that has found a new extension.
        std::fs::create_dir_all(project.join(".godot"))?;
        std::fs::write(
            project.join(".godot/extension_list.cfg"),
            "res://addons/anyhz/anyhz.gdextension\n",
        )?;
        self.headless(project, &["--import"]).map(drop)
    }

    /// Runs with no window, and returns all that it printed. It fails if Godot does.
    pub fn headless(&self, project: &Path, arguments: &[&str]) -> Result<String> {
        let mut command = self.command(project);
        command.arg("--headless").args(arguments);
        printed_by(command)
    }
}

/// All that a program printed. It fails if the program does.
pub fn printed_by(mut command: Command) -> Result<String> {
    let (name, (mut reader, writer)) = (format!("{command:?}"), pipe()?);
    let mut child = command.stderr(writer.try_clone()?).stdout(writer).spawn()?;
    // The command holds the pipe open.
    drop(command);
    let (send, receive) = mpsc::channel();
    std::thread::spawn(move || {
        let mut printed = Vec::new();
        let _ = send.send(reader.read_to_end(&mut printed).map(|_| printed));
    });
    let Ok(printed) = receive.recv_timeout(TIME_LIMIT) else {
        child.kill()?;
        bail!("{name} was still running after {TIME_LIMIT:?}");
    };
    let (printed, status) = (String::from_utf8_lossy(&printed?).into_owned(), child.wait()?);
    ensure!(status.success(), "{name} ended with {status}:\n{printed}");
    Ok(printed)
}

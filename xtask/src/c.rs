//! The C library's header and zip, and the .NET packages that hold it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::addon::{files_in, name_in, target_folder};
use crate::archive::Archive;
use crate::generate::{self, HEADER};
use crate::{cargo, licences, manual, output, release, root, run, system};

const VERSION: &str = env!("CARGO_PKG_VERSION");

const SHARED: [&str; 3] = ["libanyhz_c.so", "libanyhz_c.dylib", "anyhz_c.dll"];

/// The static libraries, and what Windows links to for a DLL.
const LINKED: [&str; 4] = ["libanyhz_c.a", "anyhz_c.lib", "libanyhz_c.dll.a", "anyhz_c.dll.lib"];

#[derive(clap::Args)]
pub struct Build {
    /// With libraries for Windows, macOS and Linux, and not only for this platform
    #[arg(long)]
    all: bool,
    /// With a library that is quick to build and slow to run
    #[arg(long, conflicts_with = "all")]
    debug: bool,
}

/// The libraries for one system.
struct Built {
    system: String,
    folder: PathBuf,
}

/// Runs cbindgen, and then writes what follows from the header.
pub fn header(is_check: bool) -> Result<()> {
    let mut cbindgen = cargo();
    cbindgen.args(["run", "--quiet", "--locked", "--package", "xtask-cbindgen"]);
    let text =
        output(cbindgen.current_dir(root().join("crates/anyhz-c")).stderr(Stdio::inherit()))?;
    let path = root().join(HEADER);
    if is_check {
        let is_fresh = fs::read_to_string(path)?.lines().eq(text.lines());
        ensure!(is_fresh, "{HEADER} is stale. Run `cargo xtask generate-c`.");
        return Ok(());
    }
    fs::write(path, text)?;
    generate::write()
}

pub fn package(build: &Build) -> Result<()> {
    let mut archive = build.archive("anyhz-c")?;
    for built in build.run()? {
        let folder = format!("lib/{}", built.system);
        for name in built.among(&SHARED) {
            archive.copy_executable(&built.folder.join(name), &format!("{folder}/{name}"))?;
        }
        for name in built.among(&LINKED) {
            archive.copy(built.folder.join(name), &format!("{folder}/{name}"))?;
        }
        archive.add(built.pkg_config().into(), &format!("{folder}/pkgconfig/anyhz.pc"));
    }
    for (from, to) in [
        ("c/include", "include"),
        ("c/cmake", "cmake"),
        ("c/example", "examples/sdl"),
        ("lua/module", "lua"),
        ("lua/example", "examples/love"),
    ] {
        copy_folder(&mut archive, from, to)?;
    }
    archive.add_all(manual::from_page("c.md", "docs")?);
    release::write(archive, "anyhz-c")
}

/// The NuGet package, and the folder for Unity's package manager.
pub fn package_dotnet(build: &Build) -> Result<()> {
    let (mut unity, stage) = (build.archive("anyhz-unity")?, target_folder().join("nuget"));
    let _ = fs::remove_dir_all(&stage);
    for built in build.run()? {
        let (runtime, plugins) = match built.system.as_str() {
            "windows-x86_64" => ("win-x64", Some("Plugins/x86_64")),
            "linux-x86_64" => ("linux-x64", Some("Plugins/x86_64")),
            "macos" => ("osx", Some("Plugins")),
            other => (other, None),
        };
        let native = stage.join("runtimes").join(runtime).join("native");
        fs::create_dir_all(&native)?;
        for name in built.among(&SHARED) {
            let library = built.folder.join(name);
            fs::copy(&library, native.join(name))?;
            plugins
                .iter()
                .try_for_each(|it| unity.copy_executable(&library, &format!("{it}/{name}")))?;
        }
    }
    fs::write(stage.join("THIRD-PARTY.txt"), licences::notices("anyhz-c", &system::targets())?)?;
    manual::write(manual::from_page("dotnet.md", "docs")?, &stage)?;
    run(Command::new("dotnet")
        .args(["pack", "--nologo", "--disable-build-servers", "--configuration", "Release"])
        .arg(root().join("dotnet/Anyhz"))
        .args([format!("-p:Version={VERSION}"), format!("-p:Stage={}", stage.display())])
        .args([Path::new("--output"), &root().join("dist")]))?;

    copy_folder(&mut unity, "dotnet/Unity/Runtime", "Runtime")?;
    for source in fs::read_dir(root().join("dotnet/Anyhz"))? {
        let (path, name) = source.map(|it| (it.path(), it.file_name()))?;
        if path.extension().is_some_and(|it| it == "cs") {
            unity.copy(path, &format!("Runtime/Library/{}", name.display()))?;
        }
    }
    let manifest = fs::read_to_string(root().join("dotnet/Unity/package.json"))?;
    unity.add(manifest.replace("0.0.0", VERSION).into(), "package.json");
    // Unity imports nothing from a folder whose name ends in a tilde.
    unity.add_all(manual::from_page("dotnet.md", "Documentation~")?);
    release::write(unity, "anyhz-unity")
}

impl Build {
    fn run(&self) -> Result<Vec<Built>> {
        if self.all {
            system::refuse_without(&system::missing_tools()?)?;
            let build = |it: &system::System| {
                Ok(Built { system: it.name.into(), folder: it.build_as("anyhz-c", "c")? })
            };
            return system::ALL.iter().map(build).collect();
        }
        let (profile, folder) = if self.debug { ("dev", "debug") } else { ("c", "c") };
        run(cargo().args(["build", "--locked", "--package", "anyhz-c", "--profile", profile]))?;
        Ok(vec![Built { system: system::host_name(), folder: target_folder().join(folder) }])
    }

    fn archive(&self, top: &str) -> Result<Archive> {
        let mut archive = Archive::new(top)?;
        if self.debug {
            // Deflating so large a library would take longer than building it.
            archive.compression = zip::CompressionMethod::Stored;
        }
        licences::add(&mut archive, "anyhz-c", &system::targets())?;
        Ok(archive)
    }
}

impl Built {
    fn among(&self, names: &[&'static str]) -> impl Iterator<Item = &'static str> {
        names.iter().copied().filter(|name| self.folder.join(name).exists())
    }

    fn pkg_config(&self) -> String {
        let needed = match self.system.split('-').next() {
            Some("windows") => "-lntdll -luserenv -lws2_32 -ldbghelp",
            Some("linux") => "-lpthread -ldl -lm",
            _ => "",
        };
        format!(
            "libdir=${{pcfiledir}}/..
includedir=${{pcfiledir}}/../../../include

Name: anyhz
Description: A character controller that is the same at any frame rate
Version: {VERSION}
Cflags: -I${{includedir}}
Libs: -L${{libdir}} -lanyhz_c
Libs.private: {needed}\n"
        )
    }
}

fn copy_folder(archive: &mut Archive, from: &str, to: &str) -> Result<()> {
    let folder = root().join(from);
    let copy = |file: &PathBuf| archive.copy(file, &format!("{to}/{}", name_in(&folder, file)?));
    files_in(&folder)?.iter().try_for_each(copy)
}

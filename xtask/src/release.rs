//! The zips for every system, under `dist/`.

use anyhow::Result;

use crate::archive::Archive;
use crate::{addon, licences, manual, root, side_module, system};

/// The addon, with a library for each system. Any that lie in its folder are left out.
pub fn godot() -> Result<()> {
    system::refuse_without(&[system::missing_tools()?, side_module::missing_tools()?].concat())?;
    let mut archive = addon::archive(|name| !name.starts_with("bin/"))?;
    for system in &system::ALL {
        let file = system.library_file("anyhz_godot");
        let built = system.build_as("anyhz-godot", "addon")?.join(&file);
        archive.copy_executable(&built, &format!("bin/{}/{file}", system.name))?;
    }
    side_module::add(&mut archive, &format!("{}/{}", side_module::FOLDER, side_module::FILE))?;
    let targets = [system::targets(), vec![side_module::TARGET]].concat();
    licences::add(&mut archive, "anyhz-godot", &targets)?;
    write(archive, "anyhz-godot")
}

/// The command, in a zip for each system. None is written unless all were built.
pub fn command() -> Result<()> {
    system::refuse_without(&system::missing_tools()?)?;
    let mut archives = Vec::new();
    for system in &system::ALL {
        let (name, file) = (format!("anyhz-{}", system.name), system.program_file("anyhz"));
        let mut archive = Archive::new(&name)?;
        archive.copy_executable(&system.build("anyhz-cli")?.join(&file), &file)?;
        archive.add_all(manual::from_page("command.md", "docs")?);
        licences::add(&mut archive, "anyhz-cli", system.targets)?;
        archives.push((archive, name));
    }
    archives.into_iter().try_for_each(|(archive, name)| write(archive, &name))
}

pub fn write(archive: Archive, name: &str) -> Result<()> {
    let path = root().join(format!("dist/{name}.zip"));
    archive.write(&path)?;
    println!("wrote {}", path.display());
    Ok(())
}

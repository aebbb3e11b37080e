//! Prints the header of the crate in the working folder, by its `cbindgen.toml`.

use cbindgen::{Builder, Config};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let builder = Builder::new().with_config(Config::from_file("cbindgen.toml")?);
    builder.with_src("src/lib.rs").generate()?.write(std::io::stdout());
    Ok(())
}

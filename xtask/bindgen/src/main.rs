//! Writes a wasm module's JavaScript bindings. The generator must match the `wasm-bindgen` crate
//! exactly, which an installed one seldom does. It is apart from `xtask`, which so builds quickly.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: xtask-bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        // `npm run shrink` sorts the functions by name, since like ones pack better side by side.
        .demangle(true)
        .remove_producers_section(true)
        .generate(folder)
}

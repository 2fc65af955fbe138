//! Turns the compiled module into one that a browser can import, with its JavaScript and types beside it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, directory, name] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: glue MODULE.wasm DIRECTORY NAME");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(directory)
}

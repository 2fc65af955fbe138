//! Imports follow the table of layers in the architecture doc.

use std::fs;
use std::path::{Path, PathBuf};

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");
const LIBRARY: &str = include_str!("../../src/lib.rs");

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter(|word| !word.is_empty())
}

/// A module's row in the table.
fn layer(module: &str) -> usize {
    let mut rows =
        ARCHITECTURE.lines().skip_while(|line| !line.starts_with("| Module")).map_while(|row| row.split('|').nth(1));
    rows.position(|names| words(names).any(|name| name == module)).unwrap_or_else(|| panic!("{module} has no layer"))
}

/// The modules that `crate::` paths lead to, directly or through the library's re-exports.
fn imports(source: &str) -> Vec<&str> {
    // A doc comment may link to anything.
    let is_code = |start: usize| !source[..start].rsplit('\n').next().unwrap().contains("//");
    let paths = source
        .match_indices("crate::")
        .filter(|found| is_code(found.0))
        .map(|(start, prefix)| &source[start + prefix.len()..]);
    let names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => words(list.split('}').next().unwrap()).collect(),
        None => Vec::from_iter(words(path).next()),
    });
    let exports = || LIBRARY.lines().filter_map(|line| line.strip_prefix("pub use "));
    let home = |name| exports().find(|export| words(export).any(|word| word == name))?.split("::").next();
    names.map(|name| home(name).unwrap_or(name)).collect()
}

fn faults<'a>(module: &str, source: &'a str) -> Vec<&'a str> {
    imports(source).into_iter().filter(|&used| used != module && layer(used) >= layer(module)).collect()
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.into())),
    }
}

#[test]
fn each_module_uses_only_the_layers_above_it() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        // The programs are crates of their own.
        for file in rust_files(&path).iter().filter(|_| !["lib", "bin"].contains(&module)) {
            assert_eq!(faults(module, &fs::read_to_string(file).unwrap()), [""; 0], "{}", file.display());
        }
    }
}

#[test]
fn an_import_from_below_is_noticed() {
    assert_eq!(
        faults("search", "use crate::rules::Board; use crate::{Game, Solver}; crate::eval::x()"),
        ["solve", "eval"]
    );
}

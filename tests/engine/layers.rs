//! The source keeps to the architecture doc: its table of layers, and its rule on games and players.

use std::fs;
use std::path::{Path, PathBuf};

use inarow::internal::player::player_names;

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter(|word| !word.is_empty())
}

/// A module's row in the table. A name that `lib.rs` re-exports has none.
fn layer(module: &str) -> Option<usize> {
    let mut rows =
        ARCHITECTURE.lines().skip_while(|line| !line.starts_with("| Module")).map_while(|row| row.split('|').nth(1));
    rows.position(|names| words(names).any(|name| name == module))
}

/// The lines that are neither comments nor unit tests.
fn code(source: &str) -> impl Iterator<Item = &str> {
    source.lines().take_while(|&line| line != "mod tests {").filter(|line| !line.trim_start().starts_with("//"))
}

/// What a module imports from its own row of the table, from below, or through `lib.rs`.
fn bad_imports<'a>(module: &str, source: &'a str) -> Vec<&'a str> {
    let own = layer(module).unwrap_or_else(|| panic!("{module} has no layer"));
    let paths = code(source).flat_map(|line| line.split("crate::").skip(1));
    let imports = paths.filter_map(|path| words(path).next());
    imports.filter(|&used| used != module && layer(used).is_none_or(|used| used >= own)).collect()
}

/// The lines that compare something with one of `names`, or match on one.
fn tests_of<'a>(names: &[String], source: &'a str) -> Vec<&'a str> {
    let forms =
        ["== _", "!= _", "_ ==", "_ !=", "_ =>", "_ if", "_ |", "_) =>", "with(_", "prefix(_", "case(_", "contains(_"];
    let is_test =
        |line: &&str| names.iter().any(|name| forms.iter().any(|form| line.contains(&form.replace('_', name))));
    code(source).filter(is_test).collect()
}

fn game_names() -> Vec<String> {
    let quoted = ["drop", "free", "trinity", "connect4", "gomoku", "renju"].map(|name| format!("{name:?}"));
    ["Game::CONNECT4", "Game::TRINITY"].map(String::from).into_iter().chain(quoted).collect()
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.into())),
    }
}

/// Checks that `faults` finds nothing in the library, the programs or the bindings, outside the `homes`.
fn assert_none_outside(homes: &[&str], faults: impl Fn(&str) -> Vec<&str>) {
    let files =
        ["src", "bindings/python/src", "bindings/wasm/src"].map(|folder| rust_files(&Path::new(ROOT).join(folder)));
    for file in
        files.concat().iter().filter(|file| !homes.iter().any(|home| file.starts_with(Path::new(ROOT).join(home))))
    {
        assert_eq!(faults(&fs::read_to_string(file).unwrap()), [""; 0], "{}", file.display());
    }
}

#[test]
fn each_module_uses_only_the_layers_above_it() {
    for entry in fs::read_dir(Path::new(ROOT).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        // The programs are crates of their own.
        for file in rust_files(&path).iter().filter(|_| !["lib", "bin"].contains(&module)) {
            assert_eq!(bad_imports(module, &fs::read_to_string(file).unwrap()), [""; 0], "{}", file.display());
        }
    }
}

#[test]
fn only_the_rules_test_which_game_it_is() {
    assert_none_outside(&["src/rules"], |source| tests_of(&game_names(), source));
    assert_none_outside(&["src/rules"], |source| code(source).filter(|line| line.contains("AnyBoard")).collect());
}

#[test]
fn no_code_tests_a_players_name() {
    let names: Vec<_> = player_names().chain(["human"]).map(|name| format!("{name:?}")).collect();
    // The course's program has names of its own, some of which are also ours.
    assert_none_outside(&["src/bin/n_en_raya/flags.rs"], |source| tests_of(&names, source));
}

#[test]
fn each_kind_of_fault_is_noticed() {
    let imports = "use crate::rules::Board; use crate::{Game, Solver}; crate::eval::x()\n// crate::solve";
    assert_eq!(bad_imports("search", imports), ["Game", "eval"]);
    let source = "new(Game::TRINITY)\nif game == Game::TRINITY {\n\"drop\" => 1,";
    assert_eq!(tests_of(&game_names(), source).len(), 2);
}

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use inarow_controller::Words;
use inarow_core::language::Language;

fn catalogue(code: &str) -> BTreeMap<String, String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("web/locales/{code}.json"));
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn every_language_has_every_phrase_with_the_same_blanks() {
    let blanks = |code| -> Vec<(String, BTreeSet<String>)> {
        let names = |phrase: String| phrase.split(['{', '}']).skip(1).step_by(2).map(Into::into).collect();
        catalogue(code).into_iter().map(|(key, phrase)| (key, names(phrase))).collect()
    };
    for [english, others @ ..] in [["en", "es", "nb"], ["search/en", "search/es", "search/nb"]] {
        assert_eq!(others.map(blanks), [blanks(english), blanks(english)]);
    }
}

#[test]
fn a_users_braces_stay_text() {
    let text = Words::new(Language::En).fill("fault.open", &[("reason", &"{reason} {")]);
    assert_eq!(text, "That could not be opened ({reason} {).");
}

#[test]
fn locales_choose_a_language() {
    let chosen = ["es_ES.UTF-8", "nb-NO", "no", "C", "estonian"].map(Language::of_locale);
    assert_eq!(chosen, [Language::Es, Language::Nb, Language::Nb, Language::En, Language::En]);
}

//! Wording in Rust. `tests/browser/locales.test.js` compares the Fluent files with each other, and with the source.

use std::fs;
use std::path::Path;

use inarow_controller::Words;
use inarow_core::language::{Language, templates};
use inarow_core::rules::{Game, Record};

#[test]
fn every_fluent_file_parses() {
    let mut found = 0;
    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates")).unwrap() {
        for language in Language::ALL {
            let path = folder.as_ref().unwrap().path().join(format!("locales/{}.ftl", language.code()));
            let Ok(source) = fs::read_to_string(&path) else { continue };
            found += templates(&source).unwrap_or_else(|error| panic!("{}: {error}", path.display())).len();
        }
    }
    assert!(found > 0);
    for language in Language::ALL {
        assert!(Words::templates(language).contains_key("side-x.stones"));
        assert_ne!(Words::new(language).get("side.x"), "side.x");
    }
}

#[test]
fn syntax_that_the_page_cannot_fill_in_is_refused() {
    for source in ["a = { b }", "a = { NUMBER($n) }", "-term = a", "a = { $n"] {
        assert!(templates(source).is_err(), "{source}");
    }
}

#[test]
fn a_count_chooses_its_plural() {
    let mistakes = |language, count: usize| Words::new(language).fill("review.all", &[("n", &count)]);
    assert_eq!(mistakes(Language::En, 1), "The one mistake");
    assert_eq!(mistakes(Language::En, 21), "All 21 mistakes");
    assert_eq!(mistakes(Language::Es, 1), "El único error");
    assert_eq!(mistakes(Language::Nb, 0), "Alle 0 feil");

    let short_row = |row| Record::parse(Game::CONNECT4, &format!("{row}/7/7/7/7/7 x")).unwrap_err();
    assert!(short_row(1).to_string().ends_with("it has 1 cell, not 7"));
    assert!(short_row(2).to_string().ends_with("it has 2 cells, not 7"));
    assert!(short_row(1).worded(Language::Es).ends_with("tiene 1 casilla, no 7"));
}

#[test]
fn a_users_text_stays_as_it_is() {
    for reason in ["{ $reason } {", "007", "+1", "1.50", "18446744073709551615"] {
        let text = Words::new(Language::En).fill("fault.open", &[("reason", &reason)]);
        assert_eq!(text, format!("That could not be opened ({reason})."));
    }
}

#[test]
fn locales_choose_a_language() {
    let chosen = ["es_ES.UTF-8", "nb-NO", "no", "C", "estonian"].map(Language::of_locale);
    assert_eq!(chosen, [Language::Es, Language::Nb, Language::Nb, Language::En, Language::En]);
}

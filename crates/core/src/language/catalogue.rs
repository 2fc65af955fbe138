//! Fluent files that are built into the program.

use std::fmt::Display;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::Language;

/// A message's variables, by name.
pub type Variables<'a> = [(&'a str, &'a dyn Display)];

/// One file's text in each language, in the order of [`Language::ALL`].
type Translations = [&'static str; Language::ALL.len()];

/// Builds in the Fluent files of some folders of the calling crate, as a [`Catalogue`].
#[macro_export]
macro_rules! catalogue {
    ($($folder:literal),+) => {
        $crate::language::Catalogue::new(&[$([
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/en.ftl")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/es.ftl")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/nb.ftl")),
        ]),+])
    };
}

/// Some messages in every language. A language is parsed when it is first spoken.
pub struct Catalogue {
    files: &'static [Translations],
    bundles: [OnceLock<FluentBundle<FluentResource>>; Language::ALL.len()],
}

impl Catalogue {
    /// For [`catalogue!`].
    pub const fn new(files: &'static [Translations]) -> Self {
        Self { files, bundles: [const { OnceLock::new() }; _] }
    }

    /// The text of each file in a language.
    pub fn sources(&self, language: Language) -> impl Iterator<Item = &'static str> {
        self.files.iter().map(move |translations| translations[language as usize])
    }

    /// A message, or an attribute as in `side-x.stones`, if there is one by that id.
    pub fn format(&self, language: Language, id: &str, variables: &Variables) -> Option<String> {
        let bundle = self.bundles[language as usize].get_or_init(|| self.parse(language));
        let pattern = match id.split_once('.') {
            Some((message, attribute)) => bundle.get_message(message)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(id)?.value()?,
        };
        let arguments: FluentArgs = variables.iter().map(|&(name, value)| (name, fluent_value(value))).collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(text.into_owned())
    }

    fn parse(&self, language: Language) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(vec![language.code().parse().expect("it is a language's tag")]);
        // The marks that isolate right-to-left text would end up in terminals and files.
        bundle.set_use_isolating(false);
        for source in self.sources(language) {
            let resource = FluentResource::try_new(source.into()).expect("the Fluent files are tested");
            bundle.add_resource(resource).expect("no id is in two files");
        }
        bundle
    }
}

/// A count becomes a number, which can choose a plural form. Whatever would not print back as it is, such as `007`, stays text.
fn fluent_value(value: &dyn Display) -> FluentValue<'static> {
    let text = value.to_string();
    match text.parse::<u32>() {
        Ok(count) if count.to_string() == text => count.into(),
        _ => text.into(),
    }
}

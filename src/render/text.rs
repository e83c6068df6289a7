//! The words of the interface, in each language, with the author's changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::html::script_json;
use crate::diagnostic::{Diagnostic, Source};

type Phrases = BTreeMap<String, String>;

/// Phrases that a theme may have and no page says any more.
const RETIRED: [&str; 1] = ["badge_node"];

/// The languages that are written from right to left.
const RIGHT_TO_LEFT: [&str; 13] =
    ["ar", "arc", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "syr", "ug", "ur", "yi"];

/// One file of phrases. It need not have them all.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    page: BTreeMap<Spanned<String>, String>,
    script: BTreeMap<Spanned<String>, String>,
}

/// The interface in one language.
#[derive(Clone, Default)]
struct Tables {
    /// What is written into the HTML.
    page: Phrases,
    /// What the page's script says later.
    script: Phrases,
}

/// The interface in one language, ready for pages.
pub struct Text {
    phrases: Phrases,
    /// `text` in a template.
    pub for_templates: tera::Value,
    /// JSON.
    pub for_script: String,
}

/// The interface in every language that has a file.
pub struct Texts(BTreeMap<String, Text>);

impl Texts {
    /// Each file is laid over English and the earlier files of its language; `pt-BR` also over `pt`.
    pub fn new(files: &[(String, Arc<Source>)]) -> Result<Self, Diagnostic> {
        let mut texts = BTreeMap::new();
        for (language, _) in files {
            let mut tables = Tables::default();
            for layer in ["en", primary(language), language] {
                for (_, source) in files.iter().filter(|(name, _)| name == layer) {
                    tables.lay(source)?;
                }
            }
            let (for_templates, for_script) =
                (tera::Value::from_serializable(&tables.page), script_json(&tables.script));
            texts.insert(language.clone(), Text { phrases: tables.page, for_templates, for_script });
        }
        Ok(Self(texts))
    }

    pub fn get(&self, language: &str) -> &Text {
        self.own(language).unwrap_or_else(|| &self.0["en"])
    }

    /// What a language calls itself, or its tag if no file says.
    pub fn name<'a>(&'a self, language: &'a str) -> &'a str {
        let name = self.own(language).map(|text| text.get("language"));
        name.filter(|&name| primary(language) == "en" || name != self.0["en"].get("language"))
            .unwrap_or(language)
    }

    fn own(&self, language: &str) -> Option<&Text> {
        self.0.get(language).or_else(|| self.0.get(primary(language)))
    }
}

impl Tables {
    /// Lays a file over these. The first says which phrases there are.
    fn lay(&mut self, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let file: File = source.toml()?;
        let is_first = self.page.is_empty();
        for (name, phrases, changes) in
            [("page", &mut self.page, file.page), ("script", &mut self.script, file.script)]
        {
            for (key, phrase) in changes.into_iter().filter(|(key, _)| !RETIRED.contains(&&**key.get_ref())) {
                if !is_first && !phrases.contains_key(key.get_ref()) {
                    let error = source
                        .span(key.span())
                        .error(format!("`[{name}]` has no phrase `{}`", key.get_ref()));
                    return Err(error.suggest(key.get_ref(), phrases.keys().map(String::as_str)));
                }
                phrases.insert(key.into_inner(), phrase);
            }
        }
        Ok(())
    }
}

impl Text {
    pub fn get(&self, key: &str) -> &str {
        &self.phrases[key]
    }

    /// A phrase with its `{names}` filled in.
    pub fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        let fill =
            |phrase: String, (name, value): &(&str, &str)| phrase.replace(&format!("{{{name}}}"), value);
        values.iter().fold(self.get(key).to_owned(), fill)
    }
}

/// Which way a language is written, as `dir` says it.
pub fn direction(language: &str) -> &'static str {
    let mut parts = language.split('-');
    let is_right_to_left = parts.next().is_some_and(|primary| RIGHT_TO_LEFT.contains(&primary));
    match parts.next() {
        Some("Arab" | "Hebr") => "rtl",
        Some("Latn" | "Cyrl" | "Deva") => "ltr",
        _ if is_right_to_left => "rtl",
        _ => "ltr",
    }
}

/// The `pt` of `pt-BR`.
fn primary(language: &str) -> &str {
    language.split_once('-').map_or(language, |(primary, _)| primary)
}

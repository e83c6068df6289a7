//! `tickbook.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use regex::Regex;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::defaults::Defaults;

/// The name of the settings file in DIR.
pub const SETTINGS_FILE: &str = "tickbook.toml";

/// What an author can set for a whole site.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "super::front::text")]
    pub title: Option<String>,
    /// The language of the lessons that are not translations. English by default.
    #[serde(deserialize_with = "language")]
    pub language: Option<String>,
    pub base_url: Option<String>,
    pub edit_url: Option<String>,
    /// The relay of a site on a static host.
    #[serde(deserialize_with = "relay")]
    pub relay: Option<String>,
    pub view: View,
    pub links: Links,
    /// Relative to DIR.
    pub root: Option<PathBuf>,
    pub limits: Limits,
    pub defaults: Defaults,
    pub references: BTreeMap<String, ReferenceSettings>,
    /// By language.
    runners: BTreeMap<String, RunnerSettings>,
}

/// How a lesson opens.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Steps,
    Page,
}

/// `[links]`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Links {
    /// URLs that are neither checked nor rewritten. A `*` stands for anything.
    #[serde(deserialize_with = "patterns")]
    pub ignore: Vec<Regex>,
}

fn patterns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Regex>, D::Error> {
    let pattern = |glob: &String| {
        Regex::new(&format!("^{}([?#].*)?$", regex::escape(glob.trim()).replace(r"\*", ".*")))
    };
    super::front::texts(deserializer)?.iter().map(pattern).collect::<Result<_, _>>().map_err(D::Error::custom)
}

/// What one program, or one file, may take.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    #[serde(deserialize_with = "amount")]
    pub seconds: f64,
    #[serde(deserialize_with = "amount")]
    pub memory_mb: f64,
    #[serde(deserialize_with = "amount")]
    pub output_mb: f64,
    #[serde(deserialize_with = "amount")]
    pub file_mb: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { seconds: 5.0, memory_mb: 512.0, output_mb: 1.0, file_mb: 5.0 }
    }
}

/// An author's own reference.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct ReferenceSettings {
    /// Started in DIR.
    pub command: Vec<String>,
    /// What `serve` watches for it, relative to DIR.
    #[serde(default)]
    pub watch: Vec<PathBuf>,
    /// Seconds for its first answer, which may have to wait for a compiler.
    #[serde(default = "default_startup", deserialize_with = "amount")]
    pub startup: f64,
}

/// How the blocks of a language are run.
#[derive(Clone, Debug, Default, Deserialize, Hash)]
#[serde(deny_unknown_fields)]
pub struct RunnerSettings {
    /// The name under which a block is saved in an empty folder.
    #[serde(deserialize_with = "file_name")]
    pub file: String,
    /// Started in that folder.
    #[serde(deserialize_with = "words")]
    pub command: Vec<String>,
    /// For a runner that tickbook brings: its language.
    #[serde(skip)]
    pub built_in: Option<&'static str>,
}

fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let name = Some(String::deserialize(deserializer)?);
    let name = name.filter(|name| !name.contains(['/', '\\', ':']) && !name.trim_matches('.').is_empty());
    name.ok_or_else(|| D::Error::custom("expected the name of a file, with no folder, such as \"lesson.sh\""))
}

fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let words = Vec::deserialize(deserializer).ok().filter(|words| !words.is_empty());
    words.ok_or_else(|| {
        D::Error::custom("expected a program and its arguments, such as [\"bash\", \"lesson.sh\"]")
    })
}

fn default_startup() -> f64 {
    60.0
}

/// The most that any limit or timeout can be.
pub const MAX_AMOUNT: f64 = 1e6;

fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let amount = f64::deserialize(deserializer).ok().filter(|&amount| amount > 0.0 && amount <= MAX_AMOUNT);
    amount.ok_or_else(|| D::Error::custom("expected a number above 0, up to a million, without quotes"))
}

fn relay<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let url = String::deserialize(deserializer)?;
    let is_url = Regex::new(r"^wss?://[^\s/?#]+[^\s#]*$").unwrap().is_match(&url);
    let expected = || D::Error::custom("expected a WebSocket address, such as `wss://relay.example.org`");
    is_url.then_some(Some(url)).ok_or_else(expected)
}

fn language<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let mut tag = String::deserialize(deserializer)?;
    let language = tag.find('-').unwrap_or(tag.len());
    tag[..language].make_ascii_lowercase();
    let is_tag = Regex::new("^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$").unwrap().is_match(&tag);
    if is_tag {
        Ok(Some(tag))
    } else {
        Err(D::Error::custom("expected a language tag, such as `en` or `pt-BR`"))
    }
}

impl Settings {
    /// The author's runner for a language, or else ours.
    pub fn runner(&self, language: &str) -> Option<RunnerSettings> {
        let built_in = match language {
            "python" | "py" | "python3" => Some(("python", "lesson.py", "python3 -u lesson.py")),
            "rust" | "rs" => Some(("rust", "lesson.rs", "rustc --edition=2024 -Awarnings lesson.rs")),
            _ => None,
        };
        let own = |language: &str| self.runners.iter().find(|(name, _)| name.eq_ignore_ascii_case(language));
        let own = own(language).or_else(|| own(built_in?.0)).map(|(_, runner)| runner.clone());
        own.or(built_in.map(|(name, file, command)| RunnerSettings {
            file: file.into(),
            command: command.split(' ').map(str::to_owned).collect(),
            built_in: Some(name),
        }))
    }

    /// The URL of the top of the site, for where no relative link will do. It ends in `/`.
    pub fn top(&self) -> String {
        format!("{}/", self.base_url.as_deref().unwrap_or_default().trim_end_matches('/'))
    }
}

//! What a web program has besides its script.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Serialize, Serializer};
use ts_rs::TS;
use xxhash_rust::xxh3::xxh3_128;

use super::{Code, Module};

/// The paths of a page's HTML, its CSS and its actions. No import can have them, since imports have an extension.
pub const HTML: &str = "html";
pub const CSS: &str = "css";
pub const ACTIONS: &str = "actions";

/// The page that an artifact's entry runs in.
#[derive(Clone, Serialize, TS)]
pub struct WebPage {
    #[serde(serialize_with = "text")]
    #[ts(type = "string")]
    pub html: Code,
    #[serde(serialize_with = "text")]
    #[ts(type = "string")]
    pub css: Code,
    /// The scripts that stand in its HTML.
    pub scripts: Vec<Script>,
    pub actions: Option<Arc<Module>>,
    /// The path from which its addresses resolve.
    pub home: String,
    /// The id of each image or other file that it names, by path.
    #[ts(type = "Record<string, string>")]
    pub files: BTreeMap<String, Arc<Asset>>,
}

#[derive(Clone, Hash, Serialize, TS)]
pub struct Script {
    /// As its element has it.
    pub text: String,
    /// Its lines are those of the HTML.
    pub module: Arc<Module>,
}

/// A file of the course, in a form that a script can carry.
pub struct Asset {
    pub id: String,
    pub digest: u128,
    pub data_url: String,
}

impl Asset {
    pub fn new(mime: &str, bytes: &[u8]) -> Self {
        let data_url = format!("data:{mime};base64,{}", BASE64_STANDARD.encode(bytes));
        let digest = xxh3_128(data_url.as_bytes());
        Self { id: format!("{digest:032x}"), digest, data_url }
    }
}

impl Serialize for Asset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id.serialize(serializer)
    }
}

impl Hash for WebPage {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.html.text, &self.css.text, &self.scripts, &self.actions, &self.home).hash(state);
        self.files.iter().for_each(|(path, asset)| (path, asset.digest).hash(state));
    }
}

fn text<S: Serializer>(code: &Code, serializer: S) -> Result<S::Ok, S::Error> {
    code.text.serialize(serializer)
}

//! `[defaults]` in the settings, and `defaults:` in a lesson's front matter.

use serde::{Deserialize, Serialize};

/// What blocks have unless they say otherwise.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Defaults {
    /// For `js` and `ts` blocks that name none.
    pub role: Option<DefaultRole>,
    pub r#continue: Option<bool>,
    /// As in the attribute, but with paths from DIR.
    pub r#use: Option<String>,
    pub seed: Option<u32>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DefaultRole {
    Run,
    /// For `ts` blocks only.
    Check,
    Listing,
}

impl Defaults {
    /// These, with each key that they lack taken from `others`.
    pub fn or(&self, others: &Self) -> Self {
        Self {
            role: self.role.or(others.role),
            r#continue: self.r#continue.or(others.r#continue),
            r#use: self.r#use.clone().or_else(|| others.r#use.clone()),
            seed: self.seed.or(others.seed),
        }
    }
}

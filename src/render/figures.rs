//! Formulas, diagrams and tabs in a page.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::json;
use tera::context;
use xxhash_rust::xxh3::xxh3_64;

use super::body::{Body, StepView};
use super::html::escape;
use crate::course::{Figure, ID_PREFIX, Listing, Notation};
use crate::diagnostic::Diagnostic;

impl StepView {
    /// Whether it has anything that `site/page/figures/` styles.
    pub fn has_figures(&self) -> bool {
        static FIGURE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"<img|<math|<figure|data-tab=""#).unwrap());
        [&self.lead, &self.prose, &self.work]
            .into_iter()
            .chain(&self.heading)
            .any(|html| FIGURE.is_match(html))
    }
}

impl Body<'_> {
    pub(super) fn tabs(&self, tabs: &[(String, Listing)]) -> Result<String, Diagnostic> {
        let tab = |(name, listing): &(String, Listing)| {
            Ok(json!({ "name": name, "listing": self.listing(listing)? }))
        };
        let tabs = tabs.iter().map(tab).collect::<Result<Vec<_>, Diagnostic>>()?;
        self.block("tabs.html", context! { tabs })
    }

    pub(super) fn figure(&mut self, Figure { notation, markup, text }: &Figure) -> String {
        match notation {
            Notation::InlineTex => markup.clone(),
            Notation::DisplayTex => format!("<span class=\"formula\" tabindex=\"0\">{markup}</span>"),
            Notation::Mermaid => {
                self.diagrams += 1;
                // The page for print has the diagrams of many lessons.
                let lesson = xxh3_64(self.lesson.place.address.as_bytes()) as u32;
                let own = format!("{ID_PREFIX}{lesson:x}.{}.", self.diagrams);
                let label = escape(&self.badges.text.say("diagram", &[("text", text)]));
                let svg = ["id=\"", "url(#"].iter().fold(markup.clone(), |svg, start| {
                    svg.replace(&format!("{start}{ID_PREFIX}"), &format!("{start}{own}"))
                });
                let svg = svg.replacen("<svg", &format!("<svg role=\"img\" aria-label=\"{label}\""), 1);
                format!("<figure class=\"diagram\">{svg}</figure>")
            }
        }
    }
}

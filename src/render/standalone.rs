//! Pages that are no part of a course, such as a contest's, in the look of a theme.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use tera::{Context, context};

use super::{ASSETS, Content, Theme, theme};
use crate::diagnostic::Diagnostic;

impl Theme {
    /// Fills a template that extends `base.html`, for a page at the top of a site that also has [`Self::files`].
    pub fn render_standalone(
        &self,
        template: &str,
        language: &str,
        own: &impl Serialize,
    ) -> Result<String, Diagnostic> {
        let mut context = Context::from_serialize(own).expect("a page's values are a map");
        let has_styles = !self.styles.is_empty();
        context.extend(context! { root => "", language, version => &self.version, has_styles });
        context.insert_value("text", self.texts.get(language).for_templates.clone());
        context.insert("script_text", &self.texts.get(language).for_script);
        self.render(template, &context)
    }

    /// The phrases of both the pages and the scripts.
    pub fn phrases(&self, language: &str) -> BTreeMap<String, String> {
        let text = self.texts.get(language);
        let read =
            |json: &str| serde_json::from_str::<BTreeMap<_, _>>(json).expect("phrases are a map of texts");
        let page = serde_json::to_string(&text.for_templates).expect("phrases are JSON");
        read(&text.for_script).into_iter().chain(read(&page)).collect()
    }

    /// The scripts and styles of these parts of the page, by address.
    pub fn files(&self, parts: &[&str]) -> impl Iterator<Item = (String, Content)> {
        let own = (!self.styles.is_empty()).then(|| ("theme.css", Cow::Owned(self.styles.clone().into())));
        let all = theme::assets(|part| parts.contains(&part))
            .map(|(name, bytes)| (name, Cow::Borrowed(bytes)))
            .chain(own);
        all.map(|(name, bytes)| (format!("{ASSETS}{name}"), Content::Bytes(bytes)))
    }
}

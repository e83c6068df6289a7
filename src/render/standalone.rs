//! Pages that are no part of a course, such as a contest's, in the look of a theme.

use std::borrow::Cow;

use serde::Serialize;
use tera::{Context, context};

use super::{ASSETS, Content, Theme, theme};
use crate::diagnostic::Diagnostic;

impl Theme {
    /// Fills a template that extends `base.html`, for a page at the top of a site that also has [`Self::files`].
    pub fn render_standalone(&self, template: &str, own: &impl Serialize) -> Result<String, Diagnostic> {
        let mut context = Context::from_serialize(own).expect("a page's values are a map");
        let has_styles = !self.styles.is_empty();
        context.extend(context! { root => "", language => "en", version => &self.version, has_styles });
        context.insert_value("text", self.texts.get("en").for_templates.clone());
        self.render(template, &context)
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

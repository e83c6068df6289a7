//! Finds the scripts in a page's HTML. `site/web/markup.ts` has the same rule.

use crate::course::Code;
use crate::course::html::{self, StartTag, TokenKind};

const TYPES: [&str; 6] =
    ["", "module", "text/javascript", "application/javascript", "text/ecmascript", "application/ecmascript"];

/// The text of each, and its code on the lines that it has in the HTML. A module in a file counts as a script that imports it.
pub fn find(page: &Code) -> Vec<(String, Code)> {
    let script = |(token, at): (html::Token, usize)| match &token.kind {
        TokenKind::Content(tag) if type_of(tag).is_some() && attribute(tag, "src").is_none() => {
            Some((token.html.clone(), page.only(at, &token.html)))
        }
        TokenKind::Start(tag) if type_of(tag) == Some("module") => {
            let src = attribute(tag, "src").filter(|src| !src.starts_with('/') && !src.contains(':'))?;
            let text = format!("import \"{}{src}\";", if src.starts_with('.') { "" } else { "./" });
            Some((text.clone(), page.only(at, &text)))
        }
        _ => None,
    };
    html::tokens(&page.text).into_iter().filter_map(script).collect()
}

/// None unless it is a script that runs.
fn type_of(tag: &StartTag) -> Option<&'static str> {
    let written = attribute(tag, "type").unwrap_or_default().trim();
    TYPES.into_iter().find(|known| tag.name == "script" && known.eq_ignore_ascii_case(written))
}

fn attribute<'a>(tag: &'a StartTag, name: &str) -> Option<&'a str> {
    tag.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| &*attribute.value)
}

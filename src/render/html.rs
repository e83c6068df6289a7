//! Ways to put text into a page so that it stays text.

use pulldown_cmark_escape::{escape_html, escape_html_body_text};
use serde::Serialize;

/// Adds text to an element's content.
pub fn push_text(html: &mut String, text: &str) {
    escape_html_body_text(html, text).expect("a string takes any text");
}

/// Text for an element's content or a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut html = String::new();
    escape_html(&mut html, text).expect("a string takes any text");
    html
}

/// JSON that can stand in a `<script>` element, whatever its strings hold.
pub fn script_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("page data has only text for keys").replace('<', "\\u003c")
}

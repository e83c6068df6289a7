//! Ways to put text into a page so that it stays text.

use serde::Serialize;

/// Adds text to an element's content or to a quoted attribute.
pub fn push_text(html: &mut String, text: &str) {
    pulldown_cmark_escape::escape_html(html, text).expect("a string takes any text");
}

pub fn escape(text: &str) -> String {
    let mut html = String::new();
    push_text(&mut html, text);
    html
}

/// JSON that can stand in a `<script>` element, whatever its strings hold.
pub fn script_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("page data has only text for keys").replace('<', "\\u003c")
}

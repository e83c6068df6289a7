//! Ways to put text into a page so that it stays text.

use serde::Serialize;

/// Adds text to an element's content or to a quoted attribute.
pub fn push_text(html: &mut String, text: &str) {
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'&' => "&amp;",
            b'"' => "&quot;",
            _ => continue,
        };
        html.extend([&text[done..at], entity]);
        done = at + 1;
    }
    html.push_str(&text[done..]);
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

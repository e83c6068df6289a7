//! Ways to put text into a page so that it stays text.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

/// What is percent-encoded in a path.
const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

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

/// An address or an anchor as a URL has it.
pub fn url(address: &str) -> String {
    utf8_percent_encode(address, RESERVED).to_string()
}

/// JSON that can stand in a `<script>` element, whatever its strings hold.
pub fn script_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("page data has only text for keys").replace('<', "\\u003c")
}

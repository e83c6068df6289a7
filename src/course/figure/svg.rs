//! Makes a drawn diagram safe to stand in a page. Its author's text and styles pass through the library, so only
//! shapes and words are kept.

use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::course::html::{Attribute, TokenKind, tokens};

/// Starts every id in a diagram. The page adds a number to it, since a diagram may stand there twice.
pub const ID_PREFIX: &str = "figure.";

const ELEMENTS: &str =
    "svg g defs marker symbol lineargradient stop circle ellipse line path polygon polyline rect text tspan";

/// The SVG, and each piece of text in it.
pub fn clean(svg: &str) -> (String, Vec<String>) {
    let is_kept = |name: &str| ELEMENTS.split(' ').any(|kept| kept == name);
    let (mut html, mut labels, mut label) = (String::new(), Vec::new(), String::new());
    let mut open = Vec::new();
    for (token, _) in tokens(svg) {
        match &token.kind {
            TokenKind::Start(tag) if is_kept(&tag.name) && (tag.name == "svg") == open.is_empty() => {
                html.extend(["<", &tag.name]);
                html.extend(tag.attributes.iter().filter_map(attribute));
                html += if tag.has_slash { "/>" } else { ">" };
                open.extend((!tag.has_slash).then(|| tag.name.clone()));
            }
            TokenKind::End(name) if open.last() == Some(name) => {
                html.extend(["</", name, ">"]);
                open.pop();
                labels.extend(
                    Some(std::mem::take(&mut label).trim().to_owned()).filter(|label| !label.is_empty()),
                );
            }
            TokenKind::Text if open.iter().any(|name| name == "text") => {
                label += &token.text();
                html += &encode_text(&token.text());
            }
            _ => {}
        }
    }
    html.extend(open.iter().rev().map(|name| format!("</{name}>")));
    (html, labels)
}

/// None for one that could run, load or style anything. The page chooses the font.
fn attribute(Attribute { name, value, .. }: &Attribute) -> Option<String> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let is_dropped = ["on", "data-", "xmlns"].iter().any(|start| name.starts_with(start))
        || matches!(&**name, "href" | "class" | "font-family");
    let lower = value.to_lowercase().replace("url(#", "");
    let loads = ["url(", "image-set(", "\\"].iter().any(|sign| lower.contains(sign));
    let value = if name == "id" {
        format!("{ID_PREFIX}{value}")
    } else {
        value.replace("url(#", &format!("url(#{ID_PREFIX}"))
    };
    (is_plain && !is_dropped && !loads)
        .then(|| format!(" {name}=\"{}\"", encode_double_quoted_attribute(&value)))
}

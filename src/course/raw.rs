//! Rewrites the URLs in a lesson's raw HTML to those that they have in the site.

use std::ops::Range;

use super::html::{Attribute, StartTag, Token, TokenKind};
use super::urls;

/// The token's HTML with each URL that `resolve` has a new one for. It is also given the URL's offset in the token.
pub fn with_urls(token: &Token, mut resolve: impl FnMut(&str, usize) -> Option<String>) -> String {
    match &token.kind {
        TokenKind::Start(tag) => {
            let changes = tag.attributes.iter().filter_map(|attribute| {
                let urls = urls::in_attribute(tag, attribute);
                let value =
                    replace_urls(&attribute.value, urls, |url, _| resolve(url, attribute.range.start));
                let mut escaped = String::new();
                pulldown_cmark_escape::escape_html(&mut escaped, &value).expect("a string takes any text");
                (value != attribute.value).then_some((attribute.range.clone(), escaped))
            });
            replace(&token.html, changes)
        }
        TokenKind::Content(tag) => {
            replace_urls(&token.html, urls::in_content(tag, &token.html), |url, at| {
                // Without its `./`, an import would name a package.
                resolve(url, at).map(|new| {
                    if new.starts_with(['.', '/', '#']) || new.contains("://") {
                        new
                    } else {
                        format!("./{new}")
                    }
                })
            })
        }
        _ => token.html.clone(),
    }
}

/// The value of an attribute, with each URL that `resolve` has a new one for.
pub fn with_urls_in(tag: &str, name: &str, value: &str, resolve: impl Fn(&str) -> Option<String>) -> String {
    let tag = StartTag { name: tag.into(), attributes: Vec::new(), has_slash: false };
    let attribute = Attribute { name: name.into(), value: value.into(), range: 0..0 };
    replace_urls(value, urls::in_attribute(&tag, &attribute), |url, _| resolve(url))
}

fn replace_urls(
    text: &str,
    urls: Vec<Range<usize>>,
    mut resolve: impl FnMut(&str, usize) -> Option<String>,
) -> String {
    let change = |url: Range<usize>| Some((url.clone(), resolve(&text[url.clone()], url.start)?));
    replace(text, urls.into_iter().filter_map(change))
}

/// Makes changes that are in order and do not overlap.
fn replace(text: &str, changes: impl Iterator<Item = (Range<usize>, String)>) -> String {
    let (mut changed, mut copied) = (String::new(), 0);
    for (range, new) in changes {
        changed.extend([&text[copied..range.start], &new]);
        copied = range.end;
    }
    changed + &text[copied..]
}

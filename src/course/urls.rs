//! Finds the URLs in HTML, CSS and JavaScript, as ranges of the text that holds them.

use std::ops::Range;

use cssparser::{ParseError, Parser, ParserInput, Token};

use super::html::{Attribute, StartTag};
use crate::compile::Syntax;

/// Deeper CSS is not searched, which bounds the stack that the search needs.
const MAX_NESTING: usize = 32;

pub fn in_attribute(tag: &StartTag, Attribute { name, value, .. }: &Attribute) -> Vec<Range<usize>> {
    match &**name {
        "href" | "xlink:href" | "src" | "poster" => vec![within(value, value.trim())],
        "data" if tag.name == "object" => vec![within(value, value.trim())],
        "srcset" | "imagesrcset" => in_srcset(value),
        "style" => in_css(value),
        _ => Vec::new(),
    }
}

/// Those in the content of a `<style>` or a `<script>`.
pub fn in_content(tag: &StartTag, content: &str) -> Vec<Range<usize>> {
    match &*tag.name {
        "style" => in_css(content),
        "script" => in_script(content),
        _ => Vec::new(),
    }
}

/// The files that a module imports. A name such as `three` is left to the page's import map.
pub fn in_script(code: &str) -> Vec<Range<usize>> {
    let unquoted = |literal: Range<usize>| code[literal].strip_prefix(['"', '\''])?.strip_suffix(['"', '\'']);
    let urls = Syntax::of(code).requests.into_iter().filter_map(|request| unquoted(request.literal));
    urls.filter(|url| url.starts_with(['.', '/'])).map(|url| within(code, url)).collect()
}

pub fn in_css(css: &str) -> Vec<Range<usize>> {
    let mut urls = Vec::new();
    search_css(&mut Parser::new(&mut ParserInput::new(css)), false, 0, &mut urls);
    urls
}

fn search_css(parser: &mut Parser, strings_are_urls: bool, depth: usize, urls: &mut Vec<Range<usize>>) {
    let mut follows_import = false;
    loop {
        let start = parser.position();
        let Ok(token) = parser.next().cloned() else { return };
        let url = match &token {
            Token::UnquotedUrl(url) => Some(url),
            Token::QuotedString(url) if strings_are_urls || follows_import => Some(url),
            Token::Function(_) | Token::CurlyBracketBlock | Token::ParenthesisBlock
                if depth < MAX_NESTING =>
            {
                let takes_urls = ["url", "image-set", "-webkit-image-set"]
                    .iter()
                    .any(|known| matches!(&token, Token::Function(name) if name.eq_ignore_ascii_case(known)));
                let _ = parser.parse_nested_block(|inner| {
                    search_css(inner, takes_urls, depth + 1, urls);
                    Ok::<_, ParseError<()>>(())
                });
                None
            }
            _ => None,
        };
        if let Some(url) = url
            && let Some(at) = parser.slice_from(start).rfind(&**url)
        {
            urls.push(start.byte_index() + at..start.byte_index() + at + url.len());
        }
        follows_import = matches!(&token, Token::AtKeyword(name) if name.eq_ignore_ascii_case("import"));
    }
}

/// As in `small.png 1x, large.png 2x`. A URL runs to the next space, so it may have commas of its own.
fn in_srcset(srcset: &str) -> Vec<Range<usize>> {
    let mut urls = Vec::new();
    let mut rest = srcset;
    while let Some(word) =
        rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace()).split_whitespace().next()
    {
        let url = within(srcset, word.trim_end_matches(','));
        rest = srcset[url.end..].split_once(',').map_or("", |(_, later)| later);
        urls.push(url);
    }
    urls
}

/// The range of `part`, which is a slice of `whole`.
fn within(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

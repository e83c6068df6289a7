//! Cuts HTML into tags, text and comments, as a browser does.

use std::cell::RefCell;
use std::ops::Range;

use html_escape::decode_html_entities;
use lol_html::html_content::{Element, TextType};
use lol_html::{HtmlRewriter, Settings, doc_comments, doc_text, doctype, element};

/// A part of some HTML.
pub struct Token {
    /// As it is written.
    pub html: String,
    pub kind: TokenKind,
}

pub enum TokenKind {
    Start(StartTag),
    /// With its name in lower case.
    End(String),
    /// A line of text or a part of one. A character reference, such as `&minus;`, is a token of its own.
    Text,
    /// The content of an element that holds no HTML, such as `<script>`, with that element's start tag.
    Content(StartTag),
    Comment,
    /// A tag or a comment without its end.
    Unfinished,
}

#[derive(Clone)]
pub struct StartTag {
    /// In lower case, as the names of its attributes are.
    pub name: String,
    pub attributes: Vec<Attribute>,
    /// Whether it ends in `/>`.
    pub has_slash: bool,
}

#[derive(Clone)]
pub struct Attribute {
    pub name: String,
    /// With its character references decoded.
    pub value: String,
    /// The bytes of its tag that hold the value.
    pub range: Range<usize>,
}

impl Token {
    /// What a reader sees of it. A tag that starts a new line or cell counts as a space.
    pub fn text(&self) -> String {
        match &self.kind {
            TokenKind::Text => decode_html_entities(&self.html).into(),
            TokenKind::Start(StartTag { name, .. }) | TokenKind::End(name) if !is_inline(name) => " ".into(),
            _ => String::new(),
        }
    }
}

/// Whether an element only styles the text in it, so that a word or a number can run through its tags.
pub fn is_inline(name: &str) -> bool {
    const INLINE: &str = "a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark output q s samp small \
                          span strike strong sub sup time tt u var wbr";
    INLINE.split(' ').any(|inline| inline == name)
}

/// Whether an element shows its text as code.
pub fn is_code(name: &str) -> bool {
    matches!(name, "code" | "kbd" | "samp" | "tt")
}

/// The tokens of `html`, each with its offset. Together they are all of it.
pub fn tokens(html: &str) -> Vec<(Token, usize)> {
    let mut tokens: Vec<(Token, usize)> = Vec::new();
    let mut add = |kind, range: Range<usize>| {
        tokens.push((Token { html: html[range.clone()].into(), kind }, range.start))
    };
    let mut done = 0;
    for (kind, range) in parse(html) {
        unreported(html, done..range.start, &mut add);
        done = range.end;
        match kind {
            TokenKind::Text => text_pieces(html, range).for_each(|piece| add(TokenKind::Text, piece)),
            // A browser without scripts reads this as HTML.
            TokenKind::Content(tag) if tag.name == "noscript" => {
                for (token, at) in self::tokens(&html[range.clone()]) {
                    add(token.kind, range.start + at..range.start + at + token.html.len());
                }
            }
            _ => add(kind, range),
        }
    }
    unreported(html, done..html.len(), &mut add);
    tokens
}

/// All that the parser reports, which is everything but end tags and a tag that the input ends in.
fn parse(html: &str) -> Vec<(TokenKind, Range<usize>)> {
    let found = RefCell::new(Vec::<(TokenKind, Range<usize>)>::new());
    let add = |kind, range| {
        found.borrow_mut().push((kind, range));
        Ok(())
    };
    let add_text = |range: Range<usize>, is_content: bool| {
        let mut found = found.borrow_mut();
        match found.last_mut() {
            _ if range.is_empty() => {}
            Some((TokenKind::Text | TokenKind::Content(_), last)) if last.end == range.start => {
                last.end = range.end
            }
            Some((TokenKind::Start(tag), _)) if is_content || matches!(&*tag.name, "script" | "style") => {
                let kind = TokenKind::Content(tag.clone());
                found.push((kind, range));
            }
            _ => found.push((TokenKind::Text, range)),
        }
        Ok(())
    };
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |element| {
            add(TokenKind::Start(start_tag(element)), element.source_location().bytes())
        }))
        .append_document_content_handler(doc_text!(|text| {
            add_text(
                text.source_location().bytes(),
                !matches!(text.text_type(), TextType::Data | TextType::CDataSection),
            )
        }))
        .append_document_content_handler(doc_comments!(|comment| {
            let range = comment.source_location().bytes();
            // A comment that holds the start of another has lost its own end.
            let is_closed = match html[range.clone()].strip_prefix("<!--") {
                Some(rest) => html[range.clone()].ends_with("-->") && !rest.contains("<!--"),
                None => html[range.clone()].ends_with('>'),
            };
            add(if is_closed { TokenKind::Comment } else { TokenKind::Unfinished }, range)
        }))
        .append_document_content_handler(doctype!(|doctype| add(
            TokenKind::Comment,
            doctype.source_location().bytes()
        )));
    let mut parser = HtmlRewriter::new(settings, |_: &[u8]| {});
    parser.write(html.as_bytes()).and_then(|()| parser.end()).expect("it has no limit, and no handler fails");
    found.into_inner()
}

fn start_tag(element: &Element) -> StartTag {
    let start = element.source_location().bytes().start;
    let attributes = element.attributes().iter().filter_map(|attribute| {
        let range = attribute.value_source_location()?.bytes();
        let value = decode_html_entities(&attribute.value()).into();
        Some(Attribute { name: attribute.name(), value, range: range.start - start..range.end - start })
    });
    StartTag {
        name: element.tag_name(),
        attributes: attributes.collect(),
        has_slash: element.is_self_closing(),
    }
}

/// Adds the tokens in a stretch that the parser passed over.
fn unreported(html: &str, range: Range<usize>, add: &mut impl FnMut(TokenKind, Range<usize>)) {
    let mut start = range.start;
    for tag in html[range.clone()].split_inclusive('>') {
        let name = tag.strip_prefix("</").and_then(|rest| rest.strip_suffix('>'));
        let name = name.and_then(|name| name.split(|c: char| c == '/' || c.is_ascii_whitespace()).next());
        let kind = match name {
            Some(name) => TokenKind::End(name.to_ascii_lowercase()),
            // The brackets of a CDATA section in SVG.
            None if tag.starts_with("<![CDATA[") || tag == "]]>" => TokenKind::Comment,
            None => return add(TokenKind::Unfinished, start..range.end),
        };
        add(kind, start..start + tag.len());
        start += tag.len();
    }
}

/// Cuts text after each line and around each character reference.
fn text_pieces(html: &str, mut range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let rest = &html[range.clone()];
        let is_reference = rest.starts_with('&');
        let length = rest.char_indices().find_map(|(at, c)| match c {
            '&' if at > 0 => Some(at),
            ';' if is_reference => Some(at + 1),
            '\n' => Some(at + 1),
            _ => None,
        });
        let piece = range.start..range.start + length.unwrap_or(rest.len());
        range.start = piece.end;
        (!piece.is_empty()).then_some(piece)
    })
}

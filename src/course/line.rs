//! What a reader sees before and after a value comment, whatever mix of Markdown and HTML it is written in.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::html::{self, StartTag, TokenKind};
use super::pieces::{Piece, Pieces};
use super::value;

/// Stands in a line for an earlier value comment.
pub const COMMENT: char = '\u{fffc}';

/// No value is longer, unless it is in a code span. The limit keeps a paragraph full of values from being quadratic.
const MAX_CHARACTERS: usize = 300;

/// The end of a paragraph, a heading or a cell, up to a comment.
#[derive(Default)]
pub struct Line {
    /// With one space for each run of white space, and none at either end.
    pub text: String,
    /// For each byte of `text`, the bytes in the file of its character.
    origins: Vec<Range<usize>>,
    /// Where in `text` the paragraph, an emphasis, a link or an element starts.
    pub marks: Vec<usize>,
}

/// A code span or a `<code>` element.
pub struct CodeSpan {
    pub text: String,
    /// All of a code span, or the inside of an element.
    pub range: Range<usize>,
    pub is_element: bool,
}

/// What a piece is to a line.
enum Part<'a> {
    Text(Cow<'a, str>),
    /// Text that is not in the file as it is shown.
    Sign(char),
    Open,
    Close,
    Nothing,
    /// The start or the end of the line.
    Edge,
}

impl Line {
    pub fn before(pieces: &Pieces, file: &str) -> Self {
        // Gathered backwards. None is a mark.
        let mut characters: Vec<Option<(char, Range<usize>)>> = Vec::new();
        for (piece, range) in pieces.iter().rev().take(MAX_CHARACTERS) {
            match part(piece) {
                Part::Text(text) => {
                    let is_verbatim = file[range.clone()] == text;
                    let origin = |at, c: char| match is_verbatim {
                        true => range.start + at..range.start + at + c.len_utf8(),
                        false => range.clone(),
                    };
                    let last = text.char_indices().rev().take(MAX_CHARACTERS);
                    characters.extend(last.map(|(at, c)| Some((c, origin(at, c)))));
                }
                Part::Sign(c) => characters.push(Some((c, 0..0))),
                Part::Open => characters.push(None),
                Part::Close | Part::Nothing => {}
                Part::Edge => {
                    characters.push(None);
                    break;
                }
            }
            if characters.len() >= MAX_CHARACTERS {
                break;
            }
        }
        // Two comments can stand after one value.
        let is_blank = |character: &Option<(char, _)>| {
            character.as_ref().is_none_or(|(c, _)| c.is_whitespace() || *c == COMMENT)
        };
        let blank = characters.iter().take_while(|character| is_blank(character)).count();
        let mut line = Self::default();
        characters.into_iter().skip(blank).rev().for_each(|character| line.push(character));
        line
    }

    /// The bytes in the file of a part of `text`, and whether they hold nothing else.
    pub fn origin(&self, part: Range<usize>) -> (Range<usize>, bool) {
        let origins = &self.origins[part];
        let is_unbroken = origins.windows(2).all(|pair| pair[0] == pair[1] || pair[0].end == pair[1].start);
        let mut written = origins.iter().filter(|origin| !origin.is_empty());
        let first = written.next().cloned().unwrap_or_default();
        (first.start..written.next_back().map_or(first.end, |last| last.end), is_unbroken)
    }

    fn push(&mut self, character: Option<(char, Range<usize>)>) {
        match character {
            None => self.marks.push(self.text.len()),
            Some((c, _)) if c.is_whitespace() && (self.text.is_empty() || self.text.ends_with(' ')) => {}
            Some((c, origin)) => {
                self.text.push(if c.is_whitespace() { ' ' } else { c });
                self.origins.resize(self.text.len(), origin);
            }
        }
    }
}

/// The code that stands straight before a comment.
pub fn code_before(pieces: &Pieces) -> Option<CodeSpan> {
    let ends_code = |piece: &Piece| matches!(piece, Piece::Markdown(Event::Code(_))) || is_code_tag(piece);
    let is_passed = |piece: &Piece| match part(piece) {
        Part::Text(text) => text.trim().is_empty(),
        Part::Sign(c) => c == COMMENT,
        part => matches!(part, Part::Close | Part::Nothing),
    };
    let last = pieces.iter().rposition(|(piece, _)| ends_code(piece) || !is_passed(piece))?;
    match &pieces[last] {
        (Piece::Markdown(Event::Code(code)), range) => {
            Some(CodeSpan { text: code.to_string(), range: range.clone(), is_element: false })
        }
        (piece, end) if is_code_tag(piece) && matches!(part(piece), Part::Close) => {
            let mut text = String::new();
            for (piece, range) in pieces[..last].iter().rev() {
                match part(piece) {
                    Part::Text(piece) => text.insert_str(0, &piece),
                    Part::Open if is_code_tag(piece) => {
                        return Some(CodeSpan { text, range: range.end..end.start, is_element: true });
                    }
                    _ => break,
                }
            }
            None
        }
        _ => None,
    }
}

fn is_code_tag(piece: &Piece) -> bool {
    let Piece::Html(token) = piece else { return false };
    matches!(&token.kind, TokenKind::Start(StartTag { name, .. }) | TokenKind::End(name) if html::is_code(name))
}

/// The first few characters of the line after a comment.
pub fn after(pieces: &Pieces) -> String {
    let mut text = String::new();
    for (piece, _) in pieces {
        match part(piece) {
            Part::Text(piece) => text.extend(piece.chars().take(3)),
            Part::Sign(c) => text.push(c),
            Part::Edge => break,
            _ => {}
        }
        if text.len() >= 3 {
            break;
        }
    }
    text
}

fn part<'a>(piece: &'a Piece) -> Part<'a> {
    match piece {
        Piece::Markdown(event) => match event {
            Event::Text(text) | Event::Code(text) => Part::Text(Cow::Borrowed(text)),
            Event::SoftBreak => Part::Sign(' '),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. }) => Part::Open,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link) => {
                Part::Close
            }
            _ => Part::Edge,
        },
        Piece::Html(token) => match &token.kind {
            TokenKind::Text => Part::Text(token.text().into()),
            TokenKind::Comment if value::expression(&token.html).is_some() => Part::Sign(COMMENT),
            TokenKind::Comment => Part::Nothing,
            TokenKind::Start(StartTag { name, .. }) => match &**name {
                "sup" | "sub" => Part::Sign('^'),
                "wbr" => Part::Nothing,
                _ if html::is_inline(name) => Part::Open,
                _ => Part::Edge,
            },
            TokenKind::End(name) if html::is_inline(name) => Part::Close,
            _ => Part::Edge,
        },
        Piece::Block { .. } => Part::Edge,
    }
}

//! Makes sure that raw HTML closes what it opens and nothing else, so that it cannot break the page around it.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::html::{self, StartTag, Token, TokenKind};
use crate::diagnostic::{Diagnostic, Span};

/// Elements that have no content and no end tag.
const VOID: &str = "area br col embed hr img input link meta param source track wbr";

/// Elements that would change the page as a whole.
const PAGES_OWN: &str = "base body frame frameset head html plaintext title";

const AS_TEXT: &str = "to show it as text, put it in backticks or write `&lt;` for its `<`";

/// The elements that are open at one point of a lesson, outermost first.
#[derive(Default)]
pub struct Nesting {
    open: Vec<Element>,
    /// How many of them are raw HTML and need an end tag.
    depth: isize,
    pub errors: Vec<Diagnostic>,
}

struct Element {
    kind: Kind,
    /// Whether it is, or is inside, an element that shows code.
    in_code: bool,
    /// Whether it is, or is inside, SVG or MathML, where `/>` closes an element.
    in_xml: bool,
}

enum Kind {
    Paragraph,
    /// Any other element of Markdown's.
    Markdown,
    Html {
        name: String,
        span: Span,
        needs_end: bool,
    },
}

impl Nesting {
    pub fn in_code(&self) -> bool {
        self.open.last().is_some_and(|element| element.in_code)
    }

    pub fn markdown(&mut self, event: &Event) {
        match event {
            // An element can start in one HTML block and end in another.
            Event::Start(Tag::HtmlBlock) | Event::End(TagEnd::HtmlBlock) => {}
            Event::Start(Tag::Paragraph) => self.push(Kind::Paragraph),
            Event::Start(_) => self.push(Kind::Markdown),
            Event::End(end) => {
                let own = self.open.iter().rposition(|element| element.name().is_none()).unwrap_or(0);
                self.close_from(own + 1, around(*end));
                self.open.truncate(own);
            }
            _ => {}
        }
    }

    /// Takes a token, and gives 1 if it opens an element that needs an end tag, and -1 if it closes one.
    pub fn html(&mut self, token: &Token, span: &Span) -> isize {
        let before = self.depth;
        match &token.kind {
            TokenKind::Start(tag) => self.start(tag, span),
            TokenKind::End(name) => self.end(name, span),
            TokenKind::Unfinished => {
                let (what, end) =
                    if token.html.starts_with("<!--") { ("comment", "-->") } else { ("tag", ">") };
                let error =
                    span.error(format!("this {what} is not closed, and would hide the text after it"));
                self.errors.push(error.hint(format!("end it with `{end}`; {AS_TEXT}")));
            }
            _ => {}
        }
        self.depth - before
    }

    /// Each step is a part of the page by itself.
    pub fn end_step(&mut self) {
        self.close_from(0, "its step");
    }

    fn start(&mut self, StartTag { name, has_slash, .. }: &StartTag, span: &Span) {
        let in_xml = is_xml(name) || self.open.last().is_some_and(|element| element.in_xml);
        if lists(PAGES_OWN, name) && !in_xml {
            let error =
                span.error(format!("`<{name}>` would change the whole page, so a lesson cannot have it"));
            return self.errors.push(error.hint(format!("remove it; {AS_TEXT}")));
        }
        if lists(VOID, name) || in_xml && *has_slash {
            return;
        }
        let parent = self.open.iter().rposition(|element| !element.may_stay_open());
        let needs_end = !may_omit_end(name, parent.and_then(|parent| self.open[parent].name()));
        // As in a browser, a `<li>` ends the one before it.
        let siblings = parent.map_or(0, |parent| parent + 1)..self.open.len();
        if let Some(sibling) = siblings.into_iter().find(|&index| self.open[index].name() == Some(name)) {
            self.open.truncate(sibling);
        }
        self.depth += isize::from(needs_end);
        self.push(Kind::Html { name: name.clone(), span: span.clone(), needs_end });
    }

    fn end(&mut self, name: &str, span: &Span) {
        // Browsers let an end tag close a paragraph that it stands in, but nothing else of Markdown's.
        let reachable = self.open.iter().enumerate().rev();
        let mut reachable = reachable.take_while(|(_, element)| !matches!(element.kind, Kind::Markdown));
        match reachable.find(|(_, element)| element.name() == Some(name)).map(|(index, _)| index) {
            Some(index) => {
                self.close_from(index + 1, &format!("the `<{name}>` around it"));
                self.depth -= isize::from(!self.open.remove(index).may_stay_open());
            }
            None if lists(VOID, name) || lists(PAGES_OWN, name) && !self.errors.is_empty() => {}
            None => {
                let error = span.error(format!("this `</{name}>` has no `<{name}>` to close"));
                let hint = format!("remove it, or open it in the same step, list item or quote; {AS_TEXT}");
                self.errors.push(error.hint(hint));
            }
        }
    }

    /// Ends the raw elements from this index on, since what is `around` them ends.
    fn close_from(&mut self, index: usize, around: &str) {
        for element in self.open.extract_if(index.., |element| element.name().is_some()) {
            if let Kind::Html { name, span, needs_end: true } = element.kind {
                self.depth -= 1;
                let error = span.error(format!("this `<{name}>` is not closed"));
                self.errors
                    .push(error.hint(format!("write `</{name}>` before the end of {around}; {AS_TEXT}")));
            }
        }
    }

    fn push(&mut self, kind: Kind) {
        let (in_code, in_xml) =
            self.open.last().map_or((false, false), |around| (around.in_code, around.in_xml));
        let mut element = Element { kind, in_code, in_xml };
        let name = element.name().unwrap_or_default();
        let shows_code = html::is_code(name) || lists("pre script style textarea", name);
        (element.in_code, element.in_xml) =
            (in_code || shows_code, is_xml(name) || in_xml && name != "foreignobject");
        self.open.push(element);
    }
}

impl Element {
    /// None for Markdown's own.
    fn name(&self) -> Option<&str> {
        if let Kind::Html { name, .. } = &self.kind { Some(name) } else { None }
    }

    fn may_stay_open(&self) -> bool {
        matches!(self.kind, Kind::Html { needs_end: false, .. })
    }
}

/// Whether HTML lets an element do without its end tag, inside the nearest element that cannot.
fn may_omit_end(name: &str, parent: Option<&str>) -> bool {
    let parents = match name {
        "p" => return true,
        "li" => "ul ol menu",
        "dt" | "dd" => "dl div",
        "caption" | "colgroup" | "thead" | "tbody" | "tfoot" | "tr" | "th" | "td" => "table",
        "optgroup" | "option" => "select datalist",
        "rt" | "rp" => "ruby",
        _ => return false,
    };
    parent.is_some_and(|parent| lists(parents, parent))
}

fn around(end: TagEnd) -> &'static str {
    match end {
        TagEnd::Paragraph => "its paragraph",
        TagEnd::Heading(_) => "its heading",
        TagEnd::Item => "its list item",
        TagEnd::BlockQuote(_) => "its quote",
        TagEnd::TableCell => "its cell",
        TagEnd::FootnoteDefinition => "its footnote",
        _ => "the link or emphasis around it",
    }
}

fn is_xml(name: &str) -> bool {
    matches!(name, "svg" | "math")
}

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

//! Parses JavaScript, and keeps all that must be known of it before it runs.

use std::ops::Range;
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, StringLiteral};
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{SourceType, Span};

use super::features::{Features, Survey};
use super::{Import, Reads};

/// Far deeper than any engine goes. It bounds the stack that the parser needs.
const MAX_NESTING: isize = 20_000;

/// What the parser found in a piece of code. Offsets are bytes of it.
#[derive(Default)]
pub struct Syntax {
    pub is_module: bool,
    pub requests: Vec<Request>,
    /// Where it calls `import()` with anything but a plain string.
    pub computed_import: Option<usize>,
    /// Where it reads `import.meta`.
    pub import_meta: Option<usize>,
    pub comments: Vec<Range<usize>>,
    /// The first syntax error.
    pub error: Option<(usize, String)>,
    pub features: Arc<Features>,
}

/// An import that is not resolved yet.
pub struct Request {
    pub specifier: String,
    /// The string that holds it, with its quotes.
    pub literal: Range<usize>,
    /// The import, still without a path.
    pub(super) place: Import,
}

impl Syntax {
    pub fn of(code: &str) -> Self {
        let mut depth = 0;
        let too_deep = code.bytes().position(|byte| {
            depth += isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte));
            depth > MAX_NESTING
        });
        if let Some(at) = too_deep {
            return Self { error: Some((at, "brackets are nested too deeply".into())), ..Self::default() };
        }
        // The parser recurses without a limit, so it gets a stack that fits the worst that this much code can do.
        let stack = (code.len() * 4096).clamp(1 << 18, 1 << 30);
        stacker::maybe_grow(stack, stack, || parse(code))
    }
}

fn parse(code: &str) -> Syntax {
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parse_as = |kind| Parser::new(&allocator, code, kind).with_options(options).parse();
    // As in Node, a script is tried first.
    let script = parse_as(SourceType::script());
    let is_module = !script.diagnostics.is_empty() || script.module_record.has_module_syntax;
    let parsed = if is_module { parse_as(SourceType::mjs()) } else { script };

    let error = parsed.diagnostics.iter().next().map(|error| {
        let at = error.labels.iter().next().map_or(0, |label| label.offset() as usize);
        (at, error.message.to_string())
    });
    let syntax = Syntax {
        is_module,
        import_meta: parsed.module_record.import_metas.first().map(|span| span.start as usize),
        comments: parsed.program.comments.iter().map(|comment| range(comment.span)).collect(),
        error,
        ..Syntax::default()
    };
    let text = Text::new(code);
    let mut walker = Walker { text: &text, syntax, survey: Survey::default() };
    walker.visit_program(&parsed.program);
    let features = Arc::new(walker.survey.finish(Reads::of_body(&parsed.program.body)));
    Syntax { features, ..walker.syntax }
}

struct Walker<'a> {
    text: &'a Text<'a>,
    syntax: Syntax,
    survey: Survey<'a>,
}

impl<'a> Visit<'a> for Walker<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.survey.note(node, self.text);
        match node {
            AstKind::ImportDeclaration(it) => self.declared(&it.source),
            AstKind::ExportAllDeclaration(it) => self.declared(&it.source),
            AstKind::ExportFromDeclaration(it) => self.declared(&it.source),
            AstKind::ImportExpression(it) => match it.source.without_parentheses() {
                Expression::StringLiteral(source) => self.request(&source.value, source.span, it.span),
                Expression::TemplateLiteral(source) if let Some(text) = source.single_quasi() => {
                    self.request(&text, source.span, it.span)
                }
                _ => _ = self.syntax.computed_import.get_or_insert(it.span.start as usize),
            },
            _ => {}
        }
    }
}

impl Walker<'_> {
    fn declared(&mut self, source: &StringLiteral) {
        self.request(&source.value, source.span, source.span);
    }

    fn request(&mut self, specifier: &str, literal: Span, place: Span) {
        let (start, end) = (self.text.units(place.start), self.text.units(place.end));
        let place = Import { start, end, path: String::new(), is_dynamic: place != literal };
        self.syntax.requests.push(Request { specifier: specifier.into(), literal: range(literal), place });
    }
}

/// Code, with a way from the parser's offsets to JavaScript's.
pub(super) struct Text<'a> {
    pub code: &'a str,
    /// After each character outside ASCII: its end, and how many more bytes than units there are up to there.
    surplus: Vec<(usize, usize)>,
}

impl<'a> Text<'a> {
    fn new(code: &'a str) -> Self {
        let wide = (!code.is_ascii()).then(|| code.char_indices().filter(|(_, c)| !c.is_ascii()));
        let surplus = wide.into_iter().flatten().scan(0, |surplus, (at, c)| {
            *surplus += c.len_utf8() - c.len_utf16();
            Some((at + c.len_utf8(), *surplus))
        });
        Self { code, surplus: surplus.collect() }
    }

    /// How many UTF-16 units stand before this byte.
    pub fn units(&self, offset: u32) -> usize {
        let before = self.surplus.partition_point(|&(end, _)| end <= offset as usize);
        offset as usize - self.surplus[..before].last().map_or(0, |&(_, surplus)| surplus)
    }
}

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

//! Parses JavaScript, and keeps all that must be known of it before it runs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingPattern, Expression, ImportDeclarationSpecifier, StringLiteral, VariableDeclarator, WithClause,
};
use oxc_ast_visit::Visit;
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_semantic::SemanticBuilder;
use oxc_span::{SourceType, Span};
use oxc_syntax::module_record::ExportExportName;

use super::features::{Features, Survey};
use super::{Import, Language, Reads};

/// Far deeper than any engine goes. It bounds the stack that the parser needs.
const MAX_NESTING: isize = 20_000;

/// What the parser found in a piece of code. Offsets are bytes of it.
#[derive(Clone, Default)]
pub struct Syntax {
    pub is_module: bool,
    pub requests: Vec<Request>,
    /// Where it calls `import()` with anything but a plain string.
    pub computed_import: Option<usize>,
    /// Where it reads `import.meta`.
    pub import_meta: Option<usize>,
    pub comments: Vec<Range<usize>>,
    /// The strings in it that look like the relative address of a file, each with where it starts.
    pub addresses: Vec<(String, usize)>,
    /// The first syntax error.
    pub error: Option<(usize, String)>,
    pub features: Arc<Features>,
}

/// An import that is not resolved yet.
#[derive(Clone)]
pub struct Request {
    pub specifier: String,
    /// The string that holds it, with its quotes.
    pub literal: Range<usize>,
    /// The import, still without a path.
    pub(super) place: Import,
    pub has_attributes: bool,
}

/// A name at the top level of a piece of code.
#[derive(Clone)]
pub struct Declared {
    pub name: String,
    /// Whether it is a `let` or a `var`.
    pub is_variable: bool,
    /// Whether the code gives it another value.
    pub is_reassigned: bool,
}

impl Syntax {
    pub fn of(code: &str) -> Self {
        Self::in_language(code, Language::JavaScript)
    }

    pub fn in_language(code: &str, language: Language) -> Self {
        let read = |_: &Allocator, parsed: ParserReturn| {
            let syntax = Self {
                is_module: parsed.program.source_type.is_module(),
                import_meta: parsed.module_record.import_metas.first().map(|span| span.start as usize),
                comments: parsed.program.comments.iter().map(|comment| range(comment.span)).collect(),
                error: first_error(&parsed.diagnostics),
                ..Self::default()
            };
            let text = Text::new(code);
            let mut walker = Walker { text: &text, syntax, survey: Survey::default(), destructured: None };
            walker.visit_program(&parsed.program);
            let features = Arc::new(walker.survey.finish(Reads::of_body(&parsed.program.body)));
            Self { features, ..walker.syntax }
        };
        with_tree(code, language, read).unwrap_or_else(|error| Self { error: Some(error), ..Self::default() })
    }
}

/// The names that a piece of code declares at its top level.
pub fn declarations(code: &str, language: Language) -> Vec<Declared> {
    let read = |_: &Allocator, parsed: ParserReturn| {
        let scoping = SemanticBuilder::new().build(&parsed.program).semantic.into_scoping();
        let mut symbols: Vec<_> = scoping.iter_bindings_in(scoping.root_scope_id()).collect();
        symbols.sort();
        let declared = |symbol| {
            let flags = scoping.symbol_flags(symbol);
            Declared {
                name: scoping.symbol_name(symbol).into(),
                is_variable: flags.is_variable() && !flags.is_const_variable(),
                is_reassigned: scoping.symbol_is_mutated(symbol),
            }
        };
        symbols.into_iter().map(declared).collect()
    };
    with_tree(code, language, read).unwrap_or_default()
}

/// The names of the values that a module exports, sorted. None if it has a syntax error.
pub fn exports(code: &str, language: Language) -> Option<Vec<String>> {
    let read = |_: &Allocator, ParserReturn { module_record: record, diagnostics, .. }: ParserReturn| {
        let entries = record.local_export_entries.iter().chain(&record.indirect_export_entries);
        let name = |name: &ExportExportName| match name {
            ExportExportName::Name(name) => name.name.to_string(),
            _ => "default".into(),
        };
        let names = entries.filter(|entry| !entry.is_type).map(|entry| name(&entry.export_name));
        diagnostics.is_empty().then(|| names.collect::<BTreeSet<_>>().into_iter().collect())
    };
    with_tree(code, language, read).ok()?
}

/// Parses code, and has `read` work on its tree. It fails only on code that is too deep to parse.
pub(super) fn with_tree<T>(
    code: &str,
    language: Language,
    read: impl for<'a> FnOnce(&'a Allocator, ParserReturn<'a>) -> T,
) -> Result<T, (usize, String)> {
    let mut depth = 0;
    let too_deep = code.bytes().position(|byte| {
        depth += isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte));
        depth > MAX_NESTING
    });
    too_deep.map_or(Ok(()), |at| Err((at, "brackets are nested too deeply".into())))?;
    // The parser recurses without a limit, so it gets a stack that fits the worst that this much code can do.
    let stack = (code.len() * 4096).clamp(1 << 18, 1 << 30);
    Ok(stacker::maybe_grow(stack, stack, || {
        let allocator = Allocator::default();
        let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        let parse_as = |kind| Parser::new(&allocator, code, kind).with_options(options).parse();
        if language == Language::TypeScript {
            return read(&allocator, parse_as(SourceType::ts().with_module(true)));
        }
        // As in Node, a script is tried first.
        let script = parse_as(SourceType::script());
        let is_module = !script.diagnostics.is_empty() || script.module_record.has_module_syntax;
        read(&allocator, if is_module { parse_as(SourceType::mjs()) } else { script })
    }))
}

pub(super) fn first_error(errors: &[OxcDiagnostic]) -> Option<(usize, String)> {
    let error = errors.first()?;
    Some((error.labels.iter().next().map_or(0, |label| label.offset() as usize), error.message.to_string()))
}

struct Walker<'a> {
    text: &'a Text<'a>,
    syntax: Syntax,
    survey: Survey<'a>,
    /// The names that are taken from the next `import()`.
    destructured: Option<Vec<String>>,
}

impl<'a> Visit<'a> for Walker<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.survey.note(node, self.text);
        match node {
            AstKind::ImportDeclaration(it) => {
                let name = |specifier: &ImportDeclarationSpecifier| match specifier {
                    ImportDeclarationSpecifier::ImportSpecifier(it) => Some(it.imported.name().into()),
                    ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default".into()),
                    ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
                };
                let names = it.specifiers.iter().flatten().map(name).collect();
                self.declared(&it.source, it.with_clause.as_deref(), names)
            }
            AstKind::ExportAllDeclaration(it) => self.declared(&it.source, it.with_clause.as_deref(), None),
            AstKind::ExportFromDeclaration(it) => {
                let names = it.specifiers.iter().map(|specifier| specifier.local.name().into()).collect();
                self.declared(&it.source, it.with_clause.as_deref(), Some(names))
            }
            AstKind::Decorator(it) => {
                let message = "decorators cannot be run, since no browser has them";
                self.syntax.error.get_or_insert((it.span.start as usize, message.into()));
            }
            AstKind::VariableDeclarator(it) => self.destructured = taken_from_import(it),
            AstKind::ImportExpression(it) => {
                let names = self.destructured.take();
                match it.source.without_parentheses() {
                    Expression::StringLiteral(source) => {
                        self.request(&source.value, source.span, it.span, names)
                    }
                    Expression::TemplateLiteral(source) if let Some(text) = source.single_quasi() => {
                        self.request(&text, source.span, it.span, names)
                    }
                    _ => _ = self.syntax.computed_import.get_or_insert(it.span.start as usize),
                }
            }
            AstKind::StringLiteral(it) => self.string(&it.value, it.span),
            AstKind::TemplateLiteral(it) if let Some(text) = it.single_quasi() => self.string(&text, it.span),
            _ => {}
        }
    }
}

impl Walker<'_> {
    fn string(&mut self, text: &str, span: Span) {
        let address = text.split(['?', '#']).next().unwrap_or_default();
        let Some((stem, extension)) = address.rsplit_once('.') else { return };
        let is_name =
            !stem.is_empty() && !stem.ends_with('/') && !stem.starts_with('/') && !stem.contains([':', '\n']);
        let has_extension =
            extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric);
        let is_import = self.syntax.requests.last().is_some_and(|request| request.literal == range(span));
        self.syntax
            .addresses
            .extend((is_name && has_extension && !is_import).then(|| (address.into(), span.start as usize)));
    }

    fn declared(
        &mut self,
        source: &StringLiteral,
        attributes: Option<&WithClause>,
        names: Option<Vec<String>>,
    ) {
        let place = attributes.map_or(source.span, |attributes| source.span.merge(attributes.span));
        self.request(&source.value, source.span, place, names);
    }

    fn request(&mut self, specifier: &str, literal: Span, place: Span, names: Option<Vec<String>>) {
        let (start, end) = (self.text.units(place.start), self.text.units(place.end));
        let has_attributes = self.text.code[literal.end as usize..place.end as usize].contains('{');
        let place =
            Import { start, end, path: String::new(), is_dynamic: place.start != literal.start, names };
        self.syntax.requests.push(Request {
            specifier: specifier.into(),
            literal: range(literal),
            place,
            has_attributes,
        });
    }
}

/// The `a` and `b` of `const { a, b } = await import(…)`.
fn taken_from_import(declarator: &VariableDeclarator) -> Option<Vec<String>> {
    let (BindingPattern::ObjectPattern(pattern), Some(Expression::AwaitExpression(awaited))) =
        (&declarator.id, &declarator.init)
    else {
        return None;
    };
    let is_import = matches!(awaited.argument, Expression::ImportExpression(_)) && pattern.rest.is_none();
    let names = pattern.properties.iter().map(|field| Some(field.key.static_name()?.into()));
    is_import.then(|| names.collect())?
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

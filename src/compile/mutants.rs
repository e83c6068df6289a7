//! Finds small changes to a piece of code, each of which is a mistake that a learner could make.

use std::ops::Range;

use oxc_ast::AstKind;
use oxc_ast::ast::{ExpressionStatement, TSType};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::Language;
use super::syntax::with_tree;

/// Each operator and method, with what takes its place.
#[rustfmt::skip]
const SWAPS: [(&str, &str); 32] = [
    ("+", "-"), ("-", "+"), ("*", "/"), ("/", "*"), ("%", "*"), ("**", "*"), ("&", "|"), ("|", "&"),
    ("<", "<="), ("<=", "<"), (">", ">="), (">=", ">"), ("===", "!=="), ("!==", "==="), ("==", "!="), ("!=", "=="),
    ("&&", "||"), ("||", "&&"), ("+=", "-="), ("-=", "+="), ("*=", "/="), ("/=", "*="), ("++", "--"), ("--", "++"),
    ("min", "max"), ("max", "min"), ("floor", "ceil"), ("ceil", "floor"), ("round", "floor"), ("trunc", "ceil"),
    ("some", "every"), ("every", "some"),
];

/// Other text for some bytes of the code.
pub struct Mutation {
    pub range: Range<usize>,
    pub text: String,
}

impl Mutation {
    pub fn apply(&self, code: &str) -> String {
        [&code[..self.range.start], &self.text, &code[self.range.end..]].concat()
    }
}

/// Leaves out the lines that have an `// equivalent` comment, and unless `printing_counts`, calls of the console.
pub fn find(code: &str, language: Language, printing_counts: bool) -> Vec<Mutation> {
    let line_of = |offset: usize| code[..offset].matches('\n').count();
    let found = with_tree(code, language, |_, parsed| {
        let comments = Vec::from_iter(parsed.program.comments.iter().map(|comment| comment.span));
        let mut finder = Finder { code, comments: &comments, printing_counts, found: Vec::new() };
        finder.visit_program(&parsed.program);
        let excuses = |comment: &&Span| {
            comment
                .source_text(code)
                .split("//")
                .skip(1)
                .any(|part| part.trim_start().starts_with("equivalent"))
        };
        let excused: Vec<_> = comments.iter().filter(excuses).map(|it| line_of(it.start as usize)).collect();
        finder.found.retain(|mutation| !excused.contains(&line_of(mutation.range.start)));
        finder.found
    });
    found.unwrap_or_default()
}

struct Finder<'c> {
    code: &'c str,
    comments: &'c [Span],
    printing_counts: bool,
    found: Vec<Mutation>,
}

impl Finder<'_> {
    fn replace(&mut self, span: Span, text: impl ToString) {
        self.found.push(Mutation { range: span.start as usize..span.end as usize, text: text.to_string() });
    }

    /// Swaps the operator or name that stands between these offsets, outside comments.
    fn swap(&mut self, word: &str, from: u32, to: u32) {
        let places = Span::new(from, to).source_text(self.code).match_indices(word);
        let place = places
            .map(|(at, _)| Span::sized(from + at as u32, word.len() as u32))
            .find(|place| !self.comments.iter().any(|comment| comment.contains_inclusive(*place)));
        if let Some((place, (_, other))) = place.zip(SWAPS.iter().find(|(known, _)| *known == word)) {
            self.replace(place, other);
        }
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::BinaryExpression(it) => {
                self.swap(it.operator.as_str(), it.left.span().end, it.right.span().start)
            }
            AstKind::LogicalExpression(it) => {
                self.swap(it.operator.as_str(), it.left.span().end, it.right.span().start)
            }
            AstKind::AssignmentExpression(it) => {
                self.swap(it.operator.as_str(), it.left.span().end, it.right.span().start)
            }
            AstKind::UpdateExpression(it) if it.prefix => {
                self.swap(it.operator.as_str(), it.span.start, it.span.end)
            }
            AstKind::UpdateExpression(it) => {
                self.swap(it.operator.as_str(), it.argument.span().end, it.span.end)
            }
            AstKind::UnaryExpression(it) if matches!(it.operator.as_str(), "!" | "-") => {
                self.replace(Span::sized(it.span.start, 1), "")
            }
            AstKind::CallExpression(it) => {
                if let Some((span, name)) =
                    it.callee.as_member_expression().and_then(|it| it.static_property_info())
                {
                    self.swap(name, span.start, span.end);
                }
            }
            AstKind::NumericLiteral(it) if it.value + 1.0 != it.value => {
                self.replace(it.span, it.value + 1.0)
            }
            AstKind::BooleanLiteral(it) => self.replace(it.span, !it.value),
            AstKind::IfStatement(it) => self.replace(it.test.span(), false),
            _ => {}
        }
    }

    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        if self.printing_counts || !it.span.source_text(self.code).starts_with("console.") {
            walk::walk_expression_statement(self, it);
        }
    }

    /// Types do not run.
    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
}

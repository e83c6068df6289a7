//! Makes an exercise's tests report their calls into the answer, so that a failed test can show its call.
//!
//! `site/runtime/calls.ts` takes the reports. Each call stays where it is, so an engine's error still names the callee.

use std::collections::HashSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{Argument, CallExpression, ChainExpression, Expression};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::splice::Splices;
use super::syntax::with_tree;
use super::{Language, declarations};

const RECORDER: &str = "__tickbookCalls";

/// `tests`, with a report around each call of a name or a method that `solution` defines.
pub fn watch(tests: &str, solution: &str, language: Language) -> String {
    let names = declarations(solution, language).into_iter().map(|declared| declared.name).collect();
    let mut methods = Methods::default();
    let _ = with_tree(solution, language, |_, parsed| methods.visit_program(&parsed.program));
    let mut watcher = Watcher { tests, names, methods: methods.0, sites: 0, splices: Splices::default() };
    let _ = with_tree(tests, Language::JavaScript, |_, parsed| watcher.visit_program(&parsed.program));
    watcher.splices.apply(tests)
}

/// The names of the functions in classes and object literals.
#[derive(Default)]
struct Methods(HashSet<String>);

impl<'a> Visit<'a> for Methods {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let key = match node {
            AstKind::MethodDefinition(method) => &method.key,
            AstKind::ObjectProperty(it) if it.shorthand || it.value.is_function() => &it.key,
            _ => return,
        };
        self.0.extend(key.static_name().map(String::from));
    }
}

struct Watcher<'t> {
    tests: &'t str,
    names: HashSet<String>,
    methods: HashSet<String>,
    sites: usize,
    splices: Splices,
}

impl Watcher<'_> {
    fn is_of_the_answer(&self, callee: &Expression) -> bool {
        match callee {
            Expression::Identifier(it) => self.names.contains(it.name.as_str()),
            Expression::StaticMemberExpression(it) if !it.object.is_specific_id("assert") => {
                self.methods.contains(it.property.name.as_str()) || self.is_of_the_answer(&it.object)
            }
            _ => false,
        }
    }

    /// A part of the tests on one line, as a string literal.
    fn quote(&self, span: Span) -> serde_json::Value {
        span.source_text(self.tests).lines().map(str::trim).collect::<Vec<_>>().join(" ").into()
    }

    /// Reports what `assert.equal` and its kin compare, unless that is itself a call into the answer.
    fn report_comparison(&mut self, call: &CallExpression) {
        let Expression::StaticMemberExpression(callee) = &call.callee else { return };
        let Some(actual) = call.arguments.first().and_then(Argument::as_expression) else { return };
        let value = match actual {
            Expression::AwaitExpression(it) => &it.argument,
            _ => actual,
        };
        let compares =
            callee.object.is_specific_id("assert") && callee.property.name.to_lowercase().ends_with("equal");
        if compares && !matches!(value, Expression::CallExpression(it) if self.is_of_the_answer(&it.callee)) {
            let text = self.quote(actual.span());
            self.splices.report(actual.span(), format!("{RECORDER}.compare({text}, "), ")".into());
        }
    }

    fn report(&mut self, call: Span, callee: &Expression, arguments: &[Argument]) {
        if !self.is_of_the_answer(callee) {
            return;
        }
        self.sites += 1;
        let site = self.sites;
        // It starts where the call does, and so has any `new`.
        let name = self.quote(Span::new(call.start, callee.span().end));
        let all = arguments.iter().map(GetSpan::span).reduce(Span::merge);
        let written = self.quote(all.unwrap_or_default());
        self.splices.report(
            call,
            format!("{RECORDER}.end({RECORDER}.begin({site}, {name}, {written}), "),
            ")".into(),
        );
        for argument in arguments {
            let (span, mark) = match argument {
                Argument::SpreadElement(spread) => (spread.argument.span(), "..."),
                _ => (argument.span(), ""),
            };
            self.splices.report(span, format!("{RECORDER}.pass({site}, \"{mark}\", "), ")".into());
        }
    }
}

impl<'a> Visit<'a> for Watcher<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::CallExpression(call) => {
                self.report_comparison(call);
                self.report(call.span, &call.callee, &call.arguments);
            }
            AstKind::NewExpression(call) => self.report(call.span, &call.callee, &call.arguments),
            _ => {}
        }
    }

    /// A report inside `a?.b().c` would keep the chain from stopping early.
    fn visit_chain_expression(&mut self, _: &ChainExpression<'a>) {}
}

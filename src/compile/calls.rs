//! Makes an exercise's tests report their calls into the answer, so that a failed test can show its call.
//!
//! `site/runtime/calls.ts` takes the reports. Each call stays where it is, so an engine's error still names the callee.

use std::collections::HashSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{Argument, ChainExpression, Expression};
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

    fn report(&mut self, call: Span, callee: &Expression, arguments: &[Argument]) {
        if !self.is_of_the_answer(callee) {
            return;
        }
        self.sites += 1;
        let site = self.sites;
        // It starts where the call does, and so has any `new`.
        let words = self.tests[call.start as usize..callee.span().end as usize].split_whitespace();
        let name = serde_json::Value::from(words.collect::<Vec<_>>().join(" "));
        self.splices.report(call, format!("{RECORDER}.end({RECORDER}.begin({site}, {name}), "), ")".into());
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
            AstKind::CallExpression(call) => self.report(call.span, &call.callee, &call.arguments),
            AstKind::NewExpression(call) => self.report(call.span, &call.callee, &call.arguments),
            _ => {}
        }
    }

    /// A report inside `a?.b().c` would keep the chain from stopping early.
    fn visit_chain_expression(&mut self, _: &ChainExpression<'a>) {}
}

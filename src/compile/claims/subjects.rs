//! Finds the code that each claim speaks of, and makes it report to `site/runtime/ledger.ts`.
//!
//! Text is only ever added, and between marks, so that the runtime can take it out of a function's source again.

use std::ops::Range;

use oxc_ast::AstKind;
use oxc_ast::ast::{Declaration, Expression, Program, Statement, VariableDeclaration};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::Claim;
use super::comments::line_before;
use crate::compile::splice::Splices;

/// A misspelt one stays as it is, so that its error names it.
const CONSOLE_METHODS: &str = "log info debug warn error dir dirxml table trace assert clear \
    group groupCollapsed groupEnd count countReset time timeLog timeEnd";

/// These call their first argument later, so what a function prints for them is the statement's.
const SCHEDULERS: [&str; 7] =
    ["then", "catch", "finally", "setTimeout", "setInterval", "setImmediate", "queueMicrotask"];

/// The sites that each program of a chain may use.
const SITES: usize = 1 << 20;

/// A statement, or a call in the middle of one.
struct Subject {
    span: Span,
    shape: Shape,
    is_statement: bool,
}

enum Shape {
    /// Its value is that of this expression.
    Expression(Span),
    /// It is reported from statements around it, which need braces unless it stands in a list.
    Statement { variable: Option<String>, is_listed: bool },
    /// It declares a type, which leaves nothing to run.
    Type,
}

/// The parts of a program that claims may need.
#[derive(Default)]
struct Index {
    /// Outer ones first.
    subjects: Vec<Subject>,
    /// The names of the functions that print, each with the call or the name alone, and whether a bare claim may
    /// follow it.
    printers: Vec<(Span, Span, bool)>,
    /// Functions that are handed to a scheduler by name.
    callbacks: Vec<Span>,
    /// The calls that do not print by name, each with the function that it stands in.
    calls: Vec<(Span, Span)>,
    /// Each `await` and `yield`, with the same.
    waits: Vec<(Span, Span)>,
    /// The nodes that are being walked.
    parents: Vec<Parent>,
    functions: Vec<Span>,
}

#[derive(PartialEq)]
enum Parent {
    List,
    Label,
    /// Wrapping a link of `a?.b().c` would keep it from being skipped.
    OptionalChain,
    Other,
}

/// Gives each claim its site, and drops those that turn out to be prose.
pub fn watch(
    code: &str,
    program: &Program,
    comments: &[Range<usize>],
    found: Vec<Claim>,
    depth: usize,
) -> (String, Vec<Claim>) {
    let mut index = Index::default();
    index.visit_program(program);
    index.subjects.sort_by_key(|subject| subject.span.end);
    index.printers.sort_by_key(|(_, call, _)| call.end);
    let (mut claims, mut splices, mut last) = (Vec::<Claim>::new(), Splices::default(), None);
    for mut claim in found {
        let site = (depth * SITES + 2 * claims.len()) as u32;
        let line = claim.whole.start - line_before(code, claim.whole.start).len();
        if claim.marker.is_none() {
            let printers = index.printers_in(line..claim.whole.start).filter(|(.., takes_bare)| *takes_bare);
            for (name, ..) in printers {
                splices.report(*name, format!("__tickbook.print({},", site + 1), ")".into());
                claim.site = Some(site);
            }
            claims.extend(claim.site.map(|_| claim));
            continue;
        }
        let subject = index.subject_before(code, end_of_code(code, comments, claim.whole.start), line);
        match (subject, claims.last_mut()) {
            (Some(Subject { shape: Shape::Type, .. }), _) => continue,
            (Some(subject), Some(above)) if last == Some((subject.span, above.site)) => {
                above.lines.resize(above.lines.len().max(1), String::new());
                above.lines.extend(if claim.lines.is_empty() { vec![String::new()] } else { claim.lines });
                above.whole.end = claim.whole.end;
                continue;
            }
            (Some(subject), _) => {
                (claim.site, claim.awaits) = (Some(site), index.report(subject, site, &mut splices));
                last = Some((subject.span, claim.site));
            }
            (None, _) => {}
        }
        claims.push(claim);
    }
    (splices.apply(code), claims)
}

/// Where the last code before `offset` ends, apart from a comma.
fn end_of_code(code: &str, comments: &[Range<usize>], offset: usize) -> usize {
    let end = code[..offset].trim_end().len();
    match comments[..comments.partition_point(|comment| comment.start < end)].last() {
        Some(comment) if comment.end >= end => end_of_code(code, comments, comment.start),
        _ => code[..end].strip_suffix(',').map_or(end, str::len),
    }
}

impl Index {
    fn printers_in(&self, range: Range<usize>) -> impl Iterator<Item = &(Span, Span, bool)> {
        let first = self.printers.partition_point(|(_, call, _)| call.end as usize <= range.start);
        self.printers[first..].iter().take_while(move |(_, call, _)| call.end as usize <= range.end)
    }

    /// What a comment speaks of, given where the code before it ends and where its own line starts.
    fn subject_before(&self, code: &str, end: usize, line: usize) -> Option<&Subject> {
        let later =
            &self.subjects[self.subjects.partition_point(|subject| (subject.span.end as usize) < end)..];
        let (ending, later) =
            later.split_at(later.partition_point(|subject| subject.span.end as usize == end));
        let is_trailing = end > line;
        let Some(innermost) = ending.iter().rfind(|subject| subject.is_statement) else {
            let around =
                later.iter().find(|subject| subject.is_statement && (subject.span.start as usize) < end);
            return ending.first().or(around.filter(|_| is_trailing));
        };
        // At the end of a line, it speaks of no more than what starts with the last statement there.
        let start = innermost.span.start as usize;
        let from = if is_trailing { start - line_before(code, start).len() } else { 0 };
        ending.iter().find(|subject| subject.is_statement && subject.span.start as usize >= from)
    }

    /// Makes a subject report, and the calls in it that may print at another time. Tells whether it waits.
    fn report(&self, subject: &Subject, site: u32, splices: &mut Splices) -> bool {
        let (whole, inner) = (subject.span, site + 1);
        let call = |splices: &mut Splices, span, site| {
            splices.report(span, format!("__tickbook.close(__tickbook.open({site}),("), "))".into())
        };
        match &subject.shape {
            Shape::Expression(span) => call(splices, *span, site),
            Shape::Statement { variable, is_listed } => {
                let (open, close) = if *is_listed { ("", "") } else { ("{", "}") };
                let value = variable.as_ref().map(|name| format!(",{name}")).unwrap_or_default();
                splices.report(
                    whole,
                    format!("{open}__tickbook.open({site});"),
                    format!(";__tickbook.close({site}{value});{close}"),
                );
            }
            Shape::Type => {}
        }
        let is_inside = |span: Span| whole.contains_inclusive(span);
        let waits: Vec<_> = self.waits.iter().filter(|(wait, _)| is_inside(*wait)).collect();
        let awaits = waits.iter().any(|(_, function)| !is_inside(*function));
        let mut outer = (Span::default(), Span::default());
        let first = self.calls.partition_point(|(span, _)| span.start < whole.start);
        for &(span, function) in self.calls[first..].iter().take_while(|(span, _)| span.start < whole.end) {
            let is_covered = outer.0.contains_inclusive(span) && outer.1 == function;
            let is_waiting =
                waits.iter().any(|(wait, owner)| span.contains_inclusive(*wait) && *owner == function);
            if is_inside(span) && (awaits || is_inside(function)) && !is_covered && !is_waiting {
                call(splices, span, inner);
                outer = (span, function);
            }
        }
        for (name, ..) in self.printers_in(whole.start as usize..whole.end as usize) {
            splices.report(*name, format!("__tickbook.print({inner},"), ")".into());
        }
        for name in self.callbacks.iter().filter(|name| is_inside(**name)) {
            splices.report(*name, format!("__tickbook.callback({inner},"), ")".into());
        }
        awaits
    }

    /// Notes an expression if it names a function that prints. `call` is where that is called or handed over, and
    /// `is_called` says that it is sure to be called.
    fn note_printer(&mut self, name: &Expression, call: Span, is_called: bool) -> bool {
        let member = name.as_member_expression().filter(|member| member.object().is_specific_id("console"));
        let method = member.and_then(|member| member.static_property_name());
        let method = method.filter(|name| CONSOLE_METHODS.split(' ').any(|known| known == *name));
        let takes_bare = method == Some("log") || name.is_specific_id("alert");
        let prints = (takes_bare || method.is_some()) && !self.is_in_optional_chain();
        self.printers.extend(prints.then(|| (name.span(), call, takes_bare && is_called)));
        prints
    }

    fn is_in_optional_chain(&self) -> bool {
        self.parents.iter().rfind(|parent| **parent != Parent::Other) == Some(&Parent::OptionalChain)
    }
}

impl<'a> Visit<'a> for Index {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        let is_listed = self.parents.last() == Some(&Parent::List);
        let declaration = match statement {
            Statement::ExportDeclaration(it) => Some(&it.declaration),
            _ => statement.as_declaration(),
        };
        let shape = match (statement, declaration) {
            (Statement::ExpressionStatement(it), _) => Shape::Expression(it.expression.span()),
            (Statement::ReturnStatement(it), _) if let Some(value) = &it.argument => {
                Shape::Expression(value.span())
            }
            (_, Some(declaration)) if declaration.is_type() || declaration.declare() => Shape::Type,
            (_, Some(Declaration::VariableDeclaration(it))) => {
                Shape::Statement { variable: only_variable(it), is_listed }
            }
            _ => Shape::Statement { variable: None, is_listed },
        };
        let is_body = matches!(statement, Statement::BlockStatement(_)) && !is_listed;
        if !is_body && self.parents.last() != Some(&Parent::Label) {
            self.subjects.push(Subject { span: statement.span(), shape, is_statement: true });
        }
        walk::walk_statement(self, statement);
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        let function = self.functions.last().copied().unwrap_or(Span::new(0, u32::MAX));
        match node {
            AstKind::Directive(it) if it.directive != "use strict" => self.subjects.push(Subject {
                span: it.span,
                shape: Shape::Expression(it.expression.span),
                is_statement: true,
            }),
            AstKind::CallExpression(it) if !self.is_in_optional_chain() => {
                self.subjects.push(Subject {
                    span: it.span,
                    shape: Shape::Expression(it.span),
                    is_statement: false,
                });
                if !self.note_printer(&it.callee, it.span, true) {
                    self.calls.push((it.span, function));
                }
                let is_scheduler = it.callee_name().is_some_and(|name| SCHEDULERS.contains(&name));
                for (position, argument) in
                    it.arguments.iter().filter_map(|it| it.as_expression()).enumerate()
                {
                    let is_handed_over = !it.callee.is_specific_member_access("console", "log");
                    let is_printer = is_handed_over
                        && self.note_printer(
                            argument,
                            argument.span(),
                            is_scheduler || it.callee_name() == Some("forEach"),
                        );
                    let is_callback =
                        is_scheduler && position == 0 && !is_printer && argument.is_identifier_reference();
                    self.callbacks.extend(is_callback.then(|| argument.span()));
                }
            }
            AstKind::AwaitExpression(_) | AstKind::YieldExpression(_) => {
                self.waits.push((node.span(), function))
            }
            AstKind::ForOfStatement(it) if it.r#await => self.waits.push((it.span, function)),
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => self.functions.push(node.span()),
            _ => {}
        }
        self.parents.push(match node {
            AstKind::Program(_) | AstKind::BlockStatement(_) | AstKind::FunctionBody(_) => Parent::List,
            AstKind::SwitchCase(_) | AstKind::StaticBlock(_) | AstKind::TSModuleBlock(_) => Parent::List,
            AstKind::LabeledStatement(_) => Parent::Label,
            AstKind::ChainExpression(_) => Parent::OptionalChain,
            _ => Parent::Other,
        });
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.parents.pop();
        if matches!(node, AstKind::Function(_) | AstKind::ArrowFunctionExpression(_)) {
            self.functions.pop();
        }
    }
}

fn only_variable(declaration: &VariableDeclaration) -> Option<String> {
    let mut names = declaration.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
    names.next().filter(|_| names.next().is_none()).map(|name| name.name.as_str().into())
}

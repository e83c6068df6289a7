//! A program that goes on from another runs inside a function, where `import` and `export` cannot be declared.

use oxc_ast::ast::{ImportDeclaration, ImportDeclarationSpecifier, Statement};
use oxc_span::{GetSpan, Span};
use oxc_syntax::module_record::ExportLocalName;

use super::Language;
use super::splice::Splices;
use super::syntax::with_tree;

/// The module's code with `import()` for its imports, and without its exports. Every line keeps its number.
pub fn without_declarations(code: &str) -> String {
    let mut splices = Splices::default();
    let _ = with_tree(code, Language::JavaScript, |_, parsed| {
        for statement in &parsed.program.body {
            let Span { start, .. } = statement.span();
            match statement {
                Statement::ImportDeclaration(it) => splices.replace(it.span, as_calls(it, code)),
                Statement::ExportDeclaration(it) => {
                    splices.replace(Span::new(start, it.declaration.span().start), ";")
                }
                Statement::ExportDefaultDeclaration(it) => {
                    let inner = it.declaration.span();
                    let is_named = parsed.module_record.local_export_entries.iter().any(|entry| {
                        entry.statement_span == it.span
                            && matches!(entry.local_name, ExportLocalName::Name(_))
                    });
                    splices.replace(Span::new(start, inner.start), if is_named { ";" } else { ";0," });
                    splices.replace(Span::new(inner.end, it.span.end), ";");
                }
                _ if statement.is_module_declaration() => splices.replace(statement.span(), ";"),
                _ => {}
            }
        }
    });
    splices.apply(code)
}

fn as_calls(import: &ImportDeclaration, code: &str) -> String {
    let call = format!("await import({});", import.source.span.source_text(code));
    let (mut statements, mut fields) = (String::new(), Vec::new());
    for specifier in import.specifiers.iter().flatten() {
        let local = specifier.local().name;
        match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(it) => {
                fields.push(format!("{}: {local}", it.imported.span().source_text(code)))
            }
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => fields.push(format!("default: {local}")),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => {
                statements = format!("const {local} = {call}")
            }
        }
    }
    if statements.is_empty() || !fields.is_empty() {
        statements += &format!("const {{ {} }} = {call}", fields.join(", "));
    }
    statements
}

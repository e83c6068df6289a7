//! Rewrites the two things that the witness cannot watch from outside: `**`, and `throw` of a value that does not
//! know where it was made. Every line keeps its number.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    AssignmentExpression, AssignmentOperator, BinaryExpression, BinaryOperator, Expression, ThrowStatement,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

const POWER: &str = " __tickbook.power(";
const THROWN: &str = " __tickbook.thrown((";

pub fn instrument(code: &str, is_module: bool) -> String {
    let throws_plain = code.match_indices("throw").any(|(at, _)| !code[at..].starts_with("throw new "));
    if !throws_plain && !code.contains("**") {
        return code.into();
    }
    let allocator = Allocator::default();
    let parsed =
        Parser::new(&allocator, code, if is_module { SourceType::mjs() } else { SourceType::script() })
            .parse();
    let mut rewriter = Rewriter { code, text: String::new(), copied: 0 };
    if parsed.diagnostics.is_empty() {
        rewriter.visit_program(&parsed.program);
    }
    rewriter.text + &code[rewriter.copied..]
}

/// Copies code from left to right, as the tree is walked.
struct Rewriter<'c> {
    code: &'c str,
    text: String,
    copied: usize,
}

impl Rewriter<'_> {
    fn replace(&mut self, range: Range<u32>, text: &str) {
        let range = range.start as usize..range.end as usize;
        self.text += &self.code[self.copied..range.start];
        self.text += text;
        self.text.extend(self.code[range.clone()].matches('\n'));
        self.copied = range.end;
    }

    fn insert(&mut self, at: u32, text: &str) {
        self.replace(at..at, text);
    }

    fn finish_power(&mut self, left: Span, between: &str, right: &Expression) {
        self.replace(left.end..right.span().start, between);
        self.visit_expression(right);
        self.insert(right.span().end, ")");
    }
}

impl<'a> Visit<'a> for Rewriter<'_> {
    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if it.operator != BinaryOperator::Exponential {
            return walk::walk_binary_expression(self, it);
        }
        self.insert(it.span.start, POWER);
        self.visit_expression(&it.left);
        self.finish_power(it.left.span(), ",", &it.right);
    }

    /// The target is evaluated twice. If that shows, the witness differs from boa and Node decides.
    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if it.operator != AssignmentOperator::Exponential {
            return walk::walk_assignment_expression(self, it);
        }
        let target = it.left.span();
        self.finish_power(target, &format!("={POWER}{},", target.source_text(self.code)), &it.right);
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        self.insert(it.argument.span().start, THROWN);
        self.visit_expression(&it.argument);
        self.insert(it.argument.span().end, "))");
    }
}

#[cfg(test)]
mod tests {
    use super::instrument;

    #[test]
    fn powers_keep_their_grouping_and_their_lines() {
        let rewritten = instrument("x = (a + 1) ** b **\n-c * 2; /** doc */ y.z **= 3", false)
            .replace(" __tickbook.", "");
        assert_eq!(rewritten, "x = power((a + 1),power(b,\n-c)) * 2; /** doc */ y.z=power(y.z,3)");
    }
}

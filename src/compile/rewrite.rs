//! Makes code report what cannot be watched from outside. The runtime applies these only to a watched run, and every
//! line keeps its number.

use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentOperator, BinaryOperator, Expression};
use oxc_span::{GetSpan, Span};
use serde::Serialize;
use ts_rs::TS;

use super::syntax::Text;

const POWER: &str = " __tickbook.power(";

/// The changes to one piece of code, outer ones first.
#[derive(Default, Serialize, TS)]
pub struct Rewrites {
    /// For `**`, and for `throw` of a value that may not know where it was made.
    operators: Vec<Rewrite>,
    /// For what a `try` catches.
    catches: Vec<Rewrite>,
}

/// Text that takes the place of other text. Offsets count UTF-16 units.
#[derive(Serialize, TS)]
pub struct Rewrite {
    start: usize,
    end: usize,
    text: String,
}

impl Rewrites {
    pub(super) fn note(&mut self, node: AstKind, text: &Text) {
        let replace = |start: u32, end: u32, new: &str| Rewrite {
            start: text.units(start),
            end: text.units(end),
            text: new.into(),
        };
        let around = |Span { start, end, .. }: Span, before: &str, after: &str| {
            [replace(start, start, before), replace(end, end, after)]
        };
        match node {
            // Every engine squares alike.
            AstKind::BinaryExpression(it)
                if it.operator == BinaryOperator::Exponential && !it.right.is_number_value(2.0) =>
            {
                self.operators.extend(around(it.span, POWER, ")"));
                self.operators.push(replace(it.left.span().end, it.right.span().start, ","));
            }
            // The target is evaluated twice, which shows only if that has an effect.
            AstKind::AssignmentExpression(it) if it.operator == AssignmentOperator::Exponential => {
                let (target, exponent) = (it.left.span(), it.right.span());
                let call = format!("={POWER}{},", target.source_text(text.code));
                self.operators.push(replace(target.end, exponent.start, &call));
                self.operators.push(replace(exponent.end, exponent.end, ")"));
            }
            AstKind::ThrowStatement(it) if !matches!(it.argument, Expression::NewExpression(_)) => {
                self.operators.extend(around(it.argument.span(), " __tickbook.thrown((", "))"));
            }
            AstKind::TryStatement(it) if it.handler.is_some() => {
                self.catches.extend(around(it.block.span, "{try", "catch(e){throw __tickbook.caught(e)}}"));
            }
            _ => {}
        }
    }
}

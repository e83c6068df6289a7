//! `> [!HINT]` quotes.

use super::{Node, quiz};
use crate::diagnostic::{Diagnostic, Span};

/// Whether the quote at `span` is a hint.
pub fn is_hint(span: &Span) -> bool {
    quiz::has_marker(span, "[!hint]")
}

/// What a hint says, from the nodes inside its quote.
pub fn parse(mut nodes: Vec<Node>, at: &Span) -> Result<Vec<Node>, Diagnostic> {
    quiz::drop_marker(&mut nodes);
    let works =
        |node: &Node| matches!(node, Node::Block(_) | Node::Edit { .. } | Node::Replay(_) | Node::Quiz(_));
    if nodes.is_empty() {
        Err(at.error("this hint is empty").hint("write its text on the next line, after a `>`"))
    } else if nodes.iter().any(works) {
        Err(at.error("a hint cannot hold a program or a quiz").hint("to show code in it, write `js listing`"))
    } else {
        Ok(nodes)
    }
}

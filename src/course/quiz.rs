//! `> [!QUIZ]` quotes.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Choice, Node, Quiz, plain_text};
use crate::diagnostic::{Diagnostic, Span};

/// Whether the quote at `span` is a quiz.
pub fn is_quiz(span: &Span) -> bool {
    has_marker(span, "[!quiz]")
}

/// Whether the quote at `span` starts with this, in any letter case.
pub fn has_marker(span: &Span, marker: &str) -> bool {
    let opening = span.text().trim_start_matches(['>', ' ', '\t']);
    opening.get(..marker.len()).is_some_and(|start| start.eq_ignore_ascii_case(marker))
}

/// Makes a quiz of the nodes inside its quote, and says what is wrong with it.
pub fn parse(mut nodes: Vec<Node>, span: &Span) -> (Quiz, Option<Diagnostic>) {
    drop_marker(&mut nodes);
    let mut quiz = Quiz { question: Vec::new(), choices: Vec::new(), explanation: Vec::new() };
    let mut unticked = false;
    for block in children(nodes) {
        let is_list = matches!(block.first(), Some(Node::Markdown(Event::Start(Tag::List(_)))));
        if is_list && quiz.explanation.is_empty() && block.iter().any(|node| tick(node).is_some()) {
            for mut content in children(inside(block)).into_iter().map(inside) {
                let marker = content.iter().take(2).position(|node| tick(node).is_some());
                let right = marker.and_then(|at| tick(&content.remove(at)));
                unticked |= right.is_none();
                quiz.choices.push(Choice { right: right == Some(true), content });
            }
        } else if quiz.choices.is_empty() {
            quiz.question.extend(block);
        } else {
            quiz.explanation.extend(block);
        }
    }
    let problem =
        if unticked { Some("every answer in a quiz must start with `[ ]` or `[x]`") } else { problem(&quiz) };
    (quiz, problem.map(|message| span.source.line(span.line()).error(message)))
}

fn problem(quiz: &Quiz) -> Option<&'static str> {
    let texts: Vec<String> = quiz.choices.iter().map(|choice| plain_text(&choice.content)).collect();
    if quiz.question.is_empty() {
        Some("this quiz has no question")
    } else if quiz.question.iter().map(Node::opens).sum::<isize>() != 0 {
        Some("an HTML element in this quiz's question must be closed before the answers")
    } else if quiz.choices.len() < 2 {
        Some("a quiz needs a task list with two answers or more, such as `- [x] Left`")
    } else if !quiz.choices.iter().any(|choice| choice.right) {
        Some("this quiz has no right answer: tick one with `[x]`")
    } else if (1..texts.len()).any(|index| !texts[index].is_empty() && texts[..index].contains(&texts[index]))
    {
        Some("two answers in this quiz are the same")
    } else {
        None
    }
}

/// Removes a marker such as `[!QUIZ]`, which arrives as plain text in pieces, and its paragraph if nothing else is in it.
pub fn drop_marker(nodes: &mut Vec<Node>) {
    let closes = |node: &Node| matches!(node, Node::Markdown(Event::Text(text)) if text.ends_with(']'));
    let Some(last) = nodes.iter().position(closes) else { return };
    match nodes.get(last + 1) {
        Some(Node::Markdown(Event::End(TagEnd::Paragraph))) => nodes.drain(..last + 2),
        Some(Node::Markdown(Event::SoftBreak | Event::HardBreak)) => nodes.drain(1..last + 2),
        _ => nodes.drain(1..=last),
    };
}

fn tick(node: &Node) -> Option<bool> {
    if let Node::Markdown(Event::TaskListMarker(ticked)) = node { Some(*ticked) } else { None }
}

/// Groups nodes into the elements at their top level.
fn children(nodes: Vec<Node>) -> Vec<Vec<Node>> {
    let mut children: Vec<Vec<Node>> = Vec::new();
    let mut depth = 0;
    for node in nodes {
        if depth == 0 {
            children.push(Vec::new());
        }
        match node {
            Node::Markdown(Event::Start(_)) => depth += 1,
            Node::Markdown(Event::End(_)) => depth -= 1,
            _ => {}
        }
        children.last_mut().expect("one was pushed at depth 0").push(node);
    }
    children
}

/// An element without its start and end.
fn inside(mut element: Vec<Node>) -> Vec<Node> {
    element.pop();
    element.into_iter().skip(1).collect()
}

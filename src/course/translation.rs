//! A translation must have the steps and blocks of its original, so that a learner can switch at any point.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Lesson, Node};
use crate::diagnostic::Diagnostic;

pub fn check(lessons: &[Arc<Lesson>]) -> Vec<Diagnostic> {
    let by_address: HashMap<_, _> = lessons.iter().map(|lesson| (&lesson.place.address, lesson)).collect();
    let differs = |lesson: &Arc<Lesson>| {
        let original = by_address.get(&lesson.place.translation.as_ref()?.original)?;
        let (expected, found) = (structure(original), structure(lesson));
        let message =
            format!("this translation does not have the steps and blocks of `{}`", original.place.path);
        (expected != found).then(|| {
            lesson.source.line(1).error(message).diff(("original", &expected), ("translation", &found))
        })
    };
    lessons.iter().filter_map(differs).collect()
}

/// A line for each step, naming its blocks.
fn structure(lesson: &Lesson) -> String {
    let line = |(index, step): (usize, &super::Step)| {
        let blocks: Vec<_> =
            step.lead.iter().chain(&step.nodes).filter_map(|node| describe(lesson, node)).collect();
        format!("step {}: {}\n", index + 1, blocks.join(", "))
    };
    lesson.steps.iter().enumerate().map(line).collect()
}

fn describe(lesson: &Lesson, node: &Node) -> Option<String> {
    Some(match node {
        Node::Markdown(_) | Node::Html(_) | Node::Figure(_) => return None,
        Node::Listing(_) => "listing".into(),
        Node::Tabs(tabs) => vec!["listing"; tabs.len()].join(", "),
        Node::Edit { .. } => "try".into(),
        Node::Replay(_) => "replay".into(),
        Node::Quiz(quiz) => {
            let ticks: String =
                quiz.choices.iter().map(|choice| if choice.right { "[x]" } else { "[ ]" }).collect();
            format!("quiz {ticks}")
        }
        Node::Block(index) => {
            let block = &lesson.blocks[*index];
            block.kind.describe() + &", parity".repeat(block.parity.len())
        }
    })
}

//! Reads a sequence diagram. The library can draw the arrows `-x`, `-)` and `<<->>`, but cannot read them.

use std::sync::LazyLock;

use mermaid_rs_renderer::{EdgeDecoration, Graph};
use regex::Regex;

use super::{Mistake, mermaid};

/// The sender, the first head, the line, the last head, the receiver and the text.
static MESSAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([^:<>]+?)(<<)?(--?)(>>|>|x|\))([^:<>]+):(.*)$").unwrap());

/// The lines that are no messages.
static KEYWORD: LazyLock<Regex> = LazyLock::new(|| {
    let words = "participant actor create destroy box note activate deactivate autonumber title links? alt else opt \
                 loop par and rect critical option break end";
    Regex::new(&format!(r"(?i)^({})(\s|:|;|$)", words.replace(' ', "|"))).unwrap()
});

/// The library places a note by the message after it, and so would draw it beyond the edge of a frame. It also
/// counts in ones only.
static MISDRAWN: LazyLock<Regex> = LazyLock::new(|| {
    let edge = r"(?:loop|alt|else|opt|par|and|critical|option|break|rect|end)(?:[ \t].*)?$";
    let passed = r"\s*\n[ \t]*(?:(?:(?:de)?activate |%%).*\s*\n[ \t]*)*";
    Regex::new(&format!(r"(?im)^[ \t]*(?:(note) .*{passed}{edge}|autonumber +\d+ +(?:[02-9]|1\d))")).unwrap()
});

pub fn parse(diagram: &str) -> Result<Graph, Mistake> {
    if let Some(found) = MISDRAWN.captures(diagram) {
        let message = match found.get(1) {
            Some(_) => {
                "tickbook cannot draw a note just before a frame starts or ends; move it above a message"
            }
            None => "tickbook numbers messages in steps of 1 only",
        };
        let line = diagram[..found.get_match().start()].matches('\n').count();
        return Err(Mistake { line, message: message.into() });
    }
    let mut plain: Vec<_> = diagram.lines().map(str::to_owned).collect();
    let mut messages = Vec::new();
    for (line, text) in mermaid::statements(diagram).filter(|(_, text)| !KEYWORD.is_match(text)) {
        let unread = || Mistake { line, message: "expected a message, such as `A->>B: Hello`".into() };
        let found = MESSAGE.captures(text).ok_or_else(unread)?;
        plain[line] = format!("{}{}>>{}: text", &found[1], &found[3], &found[5]);
        messages.push(found);
    }
    let mut graph = mermaid::read(&plain.join("\n"))?;
    for (edge, found) in graph.edges.iter_mut().zip(messages) {
        edge.label = Some(found[6].trim().to_owned()).filter(|label| !label.is_empty());
        edge.arrow_start = found.get(2).is_some();
        edge.arrow_end = matches!(&found[4], ">>" | ")");
        edge.end_decoration = (&found[4] == "x").then_some(EdgeDecoration::Cross);
    }
    Ok(graph)
}

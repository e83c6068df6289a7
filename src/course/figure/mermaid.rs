//! Reads Mermaid. The library passes over much that it does not understand, and would draw something else without
//! a word, so every line is looked at first.

use std::sync::LazyLock;

use mermaid_rs_renderer::{Graph, ParseError, parse_mermaid, validator};
use regex::{Captures, Regex};

use super::{Mistake, flowchart, sequence, subset};

/// Mermaid's own text alternative. A description may run over lines, in braces.
static ALTERNATIVE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t]*acc(?:Title|Descr)[ \t]*(?::(.*)|\{([^}]*)\})").unwrap());

/// What may stand before the header: front matter, directives and comments.
static PREAMBLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\A\s*(?:---\s(?s:.*?)\n[ \t]*---)?(?:\s|%%\{(?s:.*?)\}%%|%%.*)*").unwrap());

/// The diagram, and the author's description of it.
pub fn parse(source: &str) -> Result<(Graph, Option<String>), Mistake> {
    let words = |found: Captures| {
        Some(found.get(1).or(found.get(2))?.as_str().split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let description: Vec<_> = ALTERNATIVE.captures_iter(source).filter_map(words).collect();
    let source =
        ALTERNATIVE.replace_all(source, |found: &Captures| "\n".repeat(found[0].matches('\n').count()));
    let (preamble, diagram) = source.split_at(PREAMBLE.find(&source).map_or(0, |found| found.end()));
    let graph = match diagram.split([' ', '\t', '\n', ';']).next().unwrap_or_default() {
        "" => return Err(Mistake { line: 0, message: "it is empty".into() }),
        "graph" | "flowchart" | "flowchart-elk" => flowchart::parse(diagram),
        "sequenceDiagram" => validate(diagram).and_then(|()| sequence::parse(diagram)),
        header => subset::parse(header, diagram),
    };
    let graph = graph
        .map_err(|mistake| Mistake { line: preamble.matches('\n').count() + mistake.line, ..mistake })?;
    Ok((graph, (!description.is_empty()).then(|| description.join(". "))))
}

/// The lines after the header with their numbers, without comments and blank ones.
pub fn statements(diagram: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = diagram.lines().map(str::trim).enumerate().skip(1);
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("%%"))
}

/// What the library makes of a diagram. Its errors have no line, so that is the first at which it fails.
pub fn read(diagram: &str) -> Result<Graph, Mistake> {
    parse_mermaid(diagram).map(|parsed| parsed.graph).map_err(|error| {
        let line = diagram.match_indices('\n').position(|(end, _)| parse_mermaid(&diagram[..end]).is_err());
        Mistake { line: line.unwrap_or(0), message: error.to_string() }
    })
}

/// The library's own checks.
fn validate(diagram: &str) -> Result<(), Mistake> {
    let (line, message) = match validator::validate(diagram) {
        Err(ParseError::UnclosedSubgraph { opened_at }) => (opened_at, "this has no `end`".into()),
        Err(ParseError::UnexpectedToken { line, found, expected, .. }) => {
            (line, format!("expected {expected}, and found `{found}`"))
        }
        // It also refuses a participant that is not declared, which Mermaid allows.
        _ => return Ok(()),
    };
    Err(Mistake { line: line.saturating_sub(1) as usize, message })
}

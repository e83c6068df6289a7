//! Reads Mermaid. The library passes over much that it does not understand, and would draw something else without
//! a word, so the common mistakes are looked for here.

use std::sync::LazyLock;

use mermaid_rs_renderer::{DiagramKind, Graph, ParseError, parse_mermaid, validator};
use regex::{Captures, Regex};

use super::{Mistake, flowchart, sequence};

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
        header if parse_mermaid(header).is_ok_and(|parsed| parsed.graph.kind != DiagramKind::Flowchart) => {
            other(diagram)
        }
        header => {
            let message = format!(
                "`{header}` is no kind of diagram that tickbook draws, such as `flowchart` or `sequenceDiagram`"
            );
            Err(Mistake { line: 0, message })
        }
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

fn other(diagram: &str) -> Result<Graph, Mistake> {
    let graph = read(diagram)?;
    let mut braces = Vec::new();
    for (line, text) in statements(diagram) {
        let problem = match graph.kind {
            DiagramKind::Pie => {
                let is_slice = read(&format!("pie\n{text}")).is_ok_and(|alone| !alone.pie_slices.is_empty());
                (!is_slice && !text.starts_with("title") && text != "showData")
                    .then_some("expected a slice, such as `\"Dogs\" : 3`")
            }
            DiagramKind::Class | DiagramKind::State | DiagramKind::Er => {
                braces.extend(text.ends_with('{').then_some(line));
                if text.ends_with('}') && !text.contains('{') {
                    braces.pop();
                }
                (text.ends_with("--") && !text.starts_with("--") || text.ends_with("-->"))
                    .then_some("this arrow leads nowhere")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            return Err(Mistake { line, message: problem.into() });
        }
    }
    braces.pop().map_or(Ok(graph), |line| Err(Mistake { line, message: "this `{` is not closed".into() }))
}

//! Reads Mermaid. The library passes over much that it does not understand, and would draw something else without
//! a word, so the common mistakes are looked for here.

use std::sync::LazyLock;

use mermaid_rs_renderer::{DiagramKind, Graph, ParseError, parse_mermaid, validator};
use regex::Regex;

use super::Mistake;

/// Mermaid's own text alternative. A description may run over lines, in braces.
static ALTERNATIVE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t]*acc(?:Title|Descr)[ \t]*(?::(.*)|\{([^}]*)\})").unwrap());

/// A flowchart's text that may hold any sign: in quotes, on an arrow, or in a comment.
static FREE_TEXT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""[^"]*"|\|[^|]*\||%%.*"#).unwrap());

/// The lines of a sequence diagram that are no messages.
static SEQUENCE_WORD: LazyLock<Regex> = LazyLock::new(|| {
    let words = "participant actor create destroy box note activate deactivate autonumber title links? alt else opt \
                 loop par and rect critical option break end";
    Regex::new(&format!(r"(?i)^({})\b", words.replace(' ', "|"))).unwrap()
});

/// The diagram, and the author's description of it.
pub fn parse(source: &str) -> Result<(Graph, Option<String>), Mistake> {
    let words = |found: regex::Captures| {
        Some(found.get(1).or(found.get(2))?.as_str().split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let description: Vec<_> = ALTERNATIVE.captures_iter(source).filter_map(words).collect();
    let source = ALTERNATIVE
        .replace_all(source, |found: &regex::Captures| "\n".repeat(found[0].matches('\n').count()));
    let lines: Vec<_> = source.lines().collect();
    let statements = statements(&lines);
    let Some(&(first, header)) = statements.first() else {
        return Err(Mistake { line: 0, message: "it is empty".into() });
    };
    let opening = header.split([' ', ';']).next().unwrap_or(header);
    if parse_mermaid(opening).is_err() || opening.contains("--") {
        let message = format!(
            "`{opening}` is no kind of diagram that tickbook draws, such as `flowchart` or `sequenceDiagram`"
        );
        return Err(Mistake { line: first, message });
    }
    validate(&lines[first..]).map_err(|mistake| Mistake { line: first + mistake.line, ..mistake })?;
    let graph = parse_mermaid(&source).map(|parsed| parsed.graph).map_err(|error| {
        let fails = |&last: &usize| parse_mermaid(&lines[..=last].join("\n")).is_err();
        Mistake { line: (first..lines.len()).find(fails).unwrap_or(first), message: error.to_string() }
    })?;
    check(graph.kind, &statements)?;
    Ok((graph, (!description.is_empty()).then(|| description.join(". "))))
}

/// The lines with their numbers, without front matter, comments and blank ones.
fn statements<'a>(lines: &[&'a str]) -> Vec<(usize, &'a str)> {
    let lines = lines.iter().map(|line| line.trim()).enumerate();
    let mut lines: Vec<_> = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("%%")).collect();
    if lines.first().is_some_and(|(_, line)| *line == "---") {
        let end = lines[1..].iter().position(|(_, line)| *line == "---");
        lines.drain(..end.map_or(lines.len(), |end| end + 2));
    }
    lines
}

/// The library's own checks.
fn validate(lines: &[&str]) -> Result<(), Mistake> {
    let (line, message) = match validator::validate(&lines.join("\n")) {
        Err(ParseError::UnclosedSubgraph { opened_at }) => (opened_at, "this has no `end`".into()),
        Err(ParseError::UnexpectedToken { line, found, expected, .. }) => {
            (line, format!("expected {expected}, and found `{found}`"))
        }
        Err(ParseError::InvalidDirective { line, reason, .. }) => (line, reason),
        // It also refuses a participant that is not declared, which Mermaid allows.
        _ => return Ok(()),
    };
    Err(Mistake { line: line.saturating_sub(1) as usize, message })
}

fn check(kind: DiagramKind, statements: &[(usize, &str)]) -> Result<(), Mistake> {
    let alone = |header: &str, text: &str| {
        parse_mermaid(&format!("{header}\n{text}")).map(|parsed| parsed.graph).unwrap_or_default()
    };
    let mut braces = Vec::new();
    for &(line, text) in &statements[1..] {
        let problem = match kind {
            DiagramKind::Flowchart => flowchart_problem(text, &alone("flowchart TD", text)),
            DiagramKind::Sequence => {
                let is_read = SEQUENCE_WORD.is_match(text)
                    || text.contains(':') && !alone("sequenceDiagram", text).edges.is_empty();
                (!is_read).then_some("expected a message, such as `A->>B: Hello`")
            }
            DiagramKind::Pie => {
                let is_read = text.starts_with("title")
                    || text == "showData"
                    || !alone("pie", text).pie_slices.is_empty();
                (!is_read).then_some("expected a slice, such as `\"Dogs\" : 3`")
            }
            DiagramKind::Class | DiagramKind::State | DiagramKind::Er => {
                braces.extend(text.ends_with('{').then_some(line));
                if text.ends_with('}') && !text.contains('{') {
                    braces.pop();
                }
                (text.ends_with("--") && text != "--" || text.ends_with("-->"))
                    .then_some("this arrow leads nowhere")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            return Err(Mistake { line, message: problem.into() });
        }
    }
    braces.pop().map_or(Ok(()), |line| Err(Mistake { line, message: "this `{` is not closed".into() }))
}

/// `graph` is what the library makes of this line alone.
fn flowchart_problem(text: &str, graph: &Graph) -> Option<&'static str> {
    let bare = FREE_TEXT.replace_all(text, "");
    let is_open =
        |[opening, closing]: [char; 2]| bare.matches(opening).count() > bare.matches(closing).count();
    if bare.contains('"') || [['[', ']'], ['(', ')'], ['{', '}']].into_iter().any(is_open) {
        Some("a bracket or a quote is not closed on its line")
    } else if bare.contains("@{") {
        Some("tickbook does not draw `@{ … }` shapes; write the node as `A[text]` or `A(text)`")
    } else if graph.nodes.keys().any(|id| id.is_empty() || id.contains(|c| "[](){}<>|\"".contains(c))) {
        Some("expected nodes and arrows, such as `A[Start] --> B`")
    } else {
        None
    }
}

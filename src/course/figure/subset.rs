//! The kinds of diagram that the library reads itself, and the lines that it draws truly. It would pass over any other
//! line or draw something else, such as a task with invented dates, so those are errors.

use mermaid_rs_renderer::{DiagramKind, EdgeDecoration, Graph};
use regex::Regex;

use super::{Mistake, mermaid};

struct Subset {
    header: &'static str,
    /// `NAME` stands for a name.
    lines: &'static [&'static str],
    /// What may stand in braces, if that is not more such lines.
    members: Option<&'static str>,
    example: &'static str,
}

const NAME: &str = r#"(?:[\w.-]+(?:~[^:]*~)?|"[^"]+")"#;

const SUBSETS: [Subset; 10] = [
    Subset {
        header: "pie",
        lines: &["title .*", "showData", r#""[^":]+" *: *[\d.]+"#],
        members: None,
        example: r#""Dogs" : 3"#,
    },
    Subset {
        header: "classDiagram",
        lines: &[
            r#"NAME *("[^"]*")? *(<\||[<*o])?(--|\.\.)(\|>|[>*o])? *("[^"]*")? *NAME *(:.*)?"#,
            r"class +NAME *(\{.*)?",
            "NAME *:.+",
            "direction ..",
        ],
        members: Some(".*"),
        example: "Animal <|-- Duck",
    },
    Subset {
        header: "stateDiagram",
        lines: &[
            r"(NAME|\[\*\]) *--> *(NAME|\[\*\]) *(:.*)?",
            r"state +NAME( +as +NAME)? *(\{|<<(choice|fork|join)>>)?",
            "NAME *(:.+)?",
            "note (left|right) of NAME *:.+",
            "direction ..",
            r"(classDef|class|style) .*",
        ],
        members: None,
        example: "Idle --> Running : start",
    },
    Subset {
        header: "erDiagram",
        lines: &[r"NAME *[|}][|o](--|\.\.)[|o][|{] *NAME *(:.*)?", r"NAME *\{?", "direction .."],
        members: Some(".*"),
        example: "CUSTOMER ||--o{ ORDER : places",
    },
    Subset {
        header: "gantt",
        lines: &[
            "(title|section|axisFormat|tickInterval|todayMarker) .*",
            "dateFormat +YYYY-MM-DD",
            r"[^:]+: *((done|active|crit|milestone) *, *)?([a-z_][a-z_\d]* *, *)?(\d{4}-\d\d-\d\d|after +[a-z_][a-z_\d]*) *, *\d+[dw]",
        ],
        members: None,
        example: "Build : b, 2030-01-31, 5d",
    },
    Subset {
        header: "timeline",
        lines: &["title .*", "[^:]+( : [^:]+)+"],
        members: None,
        example: "2004 : An event : Another",
    },
    Subset {
        header: "gitGraph",
        lines: &[r#"commit( +(id|tag): *"[^"]*")*"#, r"(branch|checkout|switch|merge) +[\w/.-]+"],
        members: None,
        example: "branch fix",
    },
    Subset { header: "mindmap", lines: &["[^:`].*"], members: None, example: "root((An idea))" },
    Subset {
        header: "quadrantChart",
        lines: &["(title|[xy]-axis|quadrant-[1-4]) .*", r"[^:]+: *\[ *[\d.]+ *, *[\d.]+ *\]"],
        members: None,
        example: "Ours: [0.3, 0.6]",
    },
    Subset {
        header: "xychart",
        lines: &["(title|[xy]-axis) .*", r"(bar|line) +\[[\d., ]+\]"],
        members: None,
        example: "bar [1, 2, 3]",
    },
];

pub fn parse(header: &str, diagram: &str) -> Result<Graph, Mistake> {
    let Some(subset) = SUBSETS.iter().find(|subset| header.starts_with(subset.header)) else {
        let kinds = SUBSETS.map(|subset| subset.header).join(", ");
        let message = format!("tickbook does not draw `{header}`, only flowchart, sequenceDiagram, {kinds}");
        return Err(Mistake { line: 0, message });
    };
    subset.check(diagram)?;
    let mut graph = mermaid::read(diagram)?;
    match graph.kind {
        DiagramKind::Er => as_classes(&mut graph),
        DiagramKind::Class => graph.nodes.values_mut().for_each(|node| node.label = in_uml(&node.label)),
        DiagramKind::Gantt => check_order(&graph, diagram)?,
        _ => {}
    }
    Ok(graph)
}

impl Subset {
    fn check(&self, diagram: &str) -> Result<(), Mistake> {
        let whole = |lines: &str| Regex::new(&format!("^(?:{});?$", lines.replace("NAME", NAME))).unwrap();
        let (lines, members) = (whole(&self.lines.join("|")), self.members.map(whole));
        let mut braces = Vec::new();
        for (line, text) in mermaid::statements(diagram) {
            let allowed = members.as_ref().filter(|_| !braces.is_empty()).unwrap_or(&lines);
            if text.ends_with('}') && !text.contains('{') && braces.pop().is_some() {
                continue;
            }
            if text == "--" || !allowed.is_match(text) {
                let message =
                    format!("tickbook cannot draw this line; one that it can is `{}`", self.example);
                return Err(Mistake { line, message });
            }
            braces.extend(text.ends_with('{').then_some(line));
        }
        braces.pop().map_or(Ok(()), |line| Err(Mistake { line, message: "this `{` is not closed".into() }))
    }
}

/// The library's entities lose their types and its crow's feet point the wrong way, so they are drawn as classes.
fn as_classes(graph: &mut Graph) {
    let count = |foot: Option<EdgeDecoration>| {
        foot.map(|foot| match foot {
            EdgeDecoration::CrowsFootOne => "1".into(),
            EdgeDecoration::CrowsFootZeroOne => "0..1".into(),
            EdgeDecoration::CrowsFootMany => "1..*".into(),
            _ => "0..*".into(),
        })
    };
    graph.kind = DiagramKind::Class;
    for edge in &mut graph.edges {
        (edge.start_label, edge.end_label) =
            (count(edge.start_decoration.take()), count(edge.end_decoration.take()));
        edge.label = edge.label.take().map(|label| label.trim_matches('"').into());
    }
}

/// A class's text with its generic types and its marks spelt out.
fn in_uml(label: &str) -> String {
    let line = |line: &str| {
        let mut pieces = line.split('~');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            // At the start of a line, the sign says who may use a member.
            let sign = if piece.starts_with(char::is_alphabetic) { '<' } else { '>' };
            text.push(if text.is_empty() { '~' } else { sign });
            text += piece;
        }
        let marked = |(mark, word)| {
            Some(format!("{} «{word}»", text.strip_suffix(mark)?.trim_end_matches([' ', ':'])))
        };
        [('$', "static"), ('*', "abstract")].into_iter().find_map(marked).unwrap_or(text)
    };
    Vec::from_iter(label.lines().map(line)).join("\n")
}

/// The library invents a date for a task that follows one which it has not met yet.
fn check_order(graph: &Graph, diagram: &str) -> Result<(), Mistake> {
    let tasks = &graph.gantt_tasks;
    let unknown = tasks.iter().enumerate().find_map(|(index, task)| {
        task.after.as_ref().filter(|id| !tasks[..index].iter().any(|above| above.id == **id))
    });
    unknown.map_or(Ok(()), |id| {
        let line = diagram.lines().position(|line| line.contains("after ") && line.contains(id));
        Err(Mistake { line: line.unwrap_or(0), message: format!("no task above this one is named `{id}`") })
    })
}

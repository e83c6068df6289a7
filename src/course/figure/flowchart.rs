//! Reads a flowchart. The library misreads ordinary ones, such as `foo-->bar` or a label with an apostrophe. So it
//! is given one plain statement a line, with ids of letters and digits, and the labels and shapes are put in after.

use std::sync::LazyLock;

use mermaid_rs_renderer::NodeShape::{self, *};
use mermaid_rs_renderer::{Graph, parse_mermaid};
use regex::{Captures, Regex};

use super::Mistake;

/// Each shape's brackets, the longest first, and its names in `A@{ shape: … }`.
const SHAPES: [(&str, &str, NodeShape, &str); 14] = [
    ("(((", ")))", DoubleCircle, "dbl-circ double-circle"),
    ("((", "))", Circle, "circle circ"),
    ("([", "])", Stadium, "stadium pill terminal"),
    ("[[", "]]", Subroutine, "fr-rect subproc subprocess subroutine"),
    ("[(", ")]", Cylinder, "cyl cylinder database db"),
    ("[/", "/]", Parallelogram, "lean-r lean-right in-out"),
    ("[\\", "\\]", ParallelogramAlt, "lean-l lean-left out-in"),
    ("[/", "\\]", Trapezoid, "trap-b trapezoid priority"),
    ("[\\", "/]", TrapezoidAlt, "trap-t inv-trapezoid manual"),
    ("{{", "}}", Hexagon, "hex hexagon prepare"),
    ("[", "]", Rectangle, "rect rectangle proc process"),
    ("(", ")", RoundRect, "rounded event"),
    ("{", "}", Diamond, "diam diamond decision question"),
    (">", "]", Asymmetric, "odd"),
];

fn pattern(source: &str) -> Regex {
    Regex::new(&format!("^[ \t]*(?:{source})")).unwrap()
}

static HEADER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:graph|flowchart)[-a-z]*[ \t]*(TB|TD|BT|RL|LR)?"));
static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:[;\s]|%%.*)*"));
static END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[;\n]|%%.*|$"));
static KEYWORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(end)[ \t]*(?:[;\n]|%%.*|$)|(subgraph|direction|classDef|class|style|linkStyle|click)[ \t]+((?:"[^"]*"|[^;\n])*)"#,
    )
});
static ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"((?:\w|[^\x00-\x7f])+(?:[-./]\w+)*)"));
static LABEL: LazyLock<Regex> = LazyLock::new(|| pattern(r#""[^"]*"[ \t]*|[^\[\](){}"\n]*"#));
static PROPERTIES: LazyLock<Regex> = LazyLock::new(|| pattern(r#"@\{((?:"[^"]*"|[^}])*)\}"#));
static PROPERTY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(\w+)\s*:\s*("[^"]*"|[^,\n]*)"#).unwrap());
static CLASS: LazyLock<Regex> = LazyLock::new(|| pattern(r":::(\w+(?:-\w+)*)"));
static AND: LazyLock<Regex> = LazyLock::new(|| pattern("&"));
/// The first head, any text inside the arrow, the rest of the arrow, and any text after it.
static ARROW: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"([<ox])?(?:(?:--|==|-\.)([^-=.>\n](?:"[^"]*"|.)*?))??(-{2,}[->ox]|={2,}[=>ox]|-?\.+-[>ox]?|~{3,})(?:[ \t]*\|("[^"]*"|[^|\n]*)\|)?(?:[ \t]*\n)?"#,
    )
});
/// What Mermaid would not show of a label.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)</?(?:b|i|u|em|strong|code|small|span|div|p)(?:\s[^>]*)?>|fa[bsr]?:fa-[-\w]+ ?").unwrap()
});
static ENTITY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"&?#(?:(\d+)|([A-Za-z]+));").unwrap());

#[derive(Default)]
struct Chart<'a> {
    rest: &'a str,
    /// The text from the start of the statement that is being read.
    statement: &'a str,
    /// What the library reads.
    plain: Vec<String>,
    /// By id, in the order in which they are given.
    labels: Vec<(String, String)>,
    shapes: Vec<(String, NodeShape)>,
    /// One for each arrow, and one for each subgraph.
    arrow_labels: Vec<Option<String>>,
    titles: Vec<String>,
    /// The statement of each subgraph that is open.
    open: Vec<&'a str>,
}

/// `source` starts at the header. A mistake's line counts from there.
pub fn parse(source: &str) -> Result<Graph, Mistake> {
    let mut chart = Chart { rest: source, statement: source, ..Chart::default() };
    let read =
        chart.read().and_then(|()| parse_mermaid(&chart.plain.join("\n")).map_err(|error| error.to_string()));
    let line = source[..source.len() - chart.statement.len()].matches('\n').count();
    let mut graph = read.map_err(|message| Mistake { line, message })?.graph;
    for (id, label) in chart.labels {
        graph.nodes.entry(id).and_modify(|node| node.label = label);
    }
    for (id, shape) in chart.shapes {
        graph.nodes.entry(id).and_modify(|node| node.shape = shape);
    }
    graph.edges.iter_mut().zip(chart.arrow_labels).for_each(|(edge, label)| edge.label = label);
    graph.subgraphs.iter_mut().zip(chart.titles).for_each(|(subgraph, title)| subgraph.label = title);
    Ok(graph)
}

impl<'a> Chart<'a> {
    fn take(&mut self, pattern: &Regex) -> Option<Captures<'a>> {
        let found = pattern.captures(self.rest)?;
        self.rest = &self.rest[found[0].len()..];
        Some(found)
    }

    fn read(&mut self) -> Result<(), String> {
        let direction =
            self.take(&HEADER).and_then(|header| header.get(1)).map_or("TD", |found| found.as_str());
        self.plain.push(format!("flowchart {direction}"));
        self.take(&END).ok_or("expected a direction, such as `TD` or `LR`")?;
        while self.take(&GAP).is_some() && !self.rest.is_empty() {
            self.statement = self.rest;
            match self.take(&KEYWORD) {
                Some(found) if found.get(1).is_some() => {
                    self.open.pop().ok_or("this `end` has no `subgraph`")?;
                    self.plain.push("end".into());
                }
                Some(found) => self.keyword(&found[2], found[3].trim()),
                None => self.chain()?,
            }
        }
        self.open.pop().map_or(Ok(()), |statement| {
            self.statement = statement;
            Err("this `subgraph` has no `end`".into())
        })
    }

    fn keyword(&mut self, word: &str, rest: &str) {
        let (ids, value) =
            rest.rsplit_once(' ').filter(|_| word == "class").or(rest.split_once(' ')).unwrap_or((rest, ""));
        self.plain.push(match word {
            "click" => return,
            "class" | "style" => {
                format!("{word} {} {value}", ids.split(',').map(plain_id).collect::<Vec<_>>().join(","))
            }
            "subgraph" => {
                let (id, title) =
                    rest.strip_suffix(']').and_then(|rest| rest.split_once('[')).unwrap_or((rest, rest));
                self.titles.push(text(title));
                self.open.push(self.statement);
                format!("subgraph {0} [{0}]", plain_id(id))
            }
            _ => format!("{word} {rest}"),
        });
    }

    /// Such as `A & B --> C -- text --> D`.
    fn chain(&mut self) -> Result<(), String> {
        let mut from = self.nodes()?;
        let start = self.plain.len();
        while let Some(arrow) = self.take(&ARROW) {
            let to = self.nodes()?;
            let (tail, written) = (arrow.get(1).map_or("", |head| head.as_str()), &arrow[3]);
            let head = written.trim_start_matches(['-', '=', '.', '~']);
            let line = match (written.contains('.'), written.contains('='), head.is_empty()) {
                (true, ..) => "-.-",
                (_, true, true) => "===",
                (_, true, false) => "==",
                (.., true) => "---",
                _ => "--",
            };
            for (from, to) in from.iter().flat_map(|from| to.iter().map(move |to| (from, to))) {
                self.plain.push(format!("{from} {tail}{line}{head} {to}"));
                self.plain.extend(
                    written
                        .starts_with('~')
                        .then(|| format!("linkStyle {} stroke:none", self.arrow_labels.len())),
                );
                self.arrow_labels.push(arrow.get(2).or(arrow.get(4)).map(|label| text(label.as_str())));
            }
            from = to;
        }
        if self.plain.len() == start {
            self.plain.extend(from);
        }
        self.take(&END).map(drop).ok_or_else(|| "expected an arrow, as in `A[Start] --> B`".into())
    }

    /// Nodes with `&` between them.
    fn nodes(&mut self) -> Result<Vec<String>, String> {
        let mut ids = vec![self.node()?];
        while self.take(&AND).is_some() {
            ids.push(self.node()?);
        }
        Ok(ids)
    }

    fn node(&mut self) -> Result<String, String> {
        let name = self.take(&ID).ok_or("expected a node, as in `A[Start] --> B`")?;
        let id = plain_id(&name[1]);
        // The name is the label until another is given.
        self.labels.insert(0, (id.clone(), name[1].into()));
        if let Some(properties) = self.take(&PROPERTIES) {
            for property in PROPERTY.captures_iter(&properties[1]) {
                let value = text(&property[2]);
                match (
                    &property[1],
                    SHAPES.iter().find(|(.., names)| names.split(' ').any(|name| name == value)),
                ) {
                    ("label", _) => self.labels.push((id.clone(), value)),
                    ("shape", Some(&(_, _, shape, _))) => self.shapes.push((id.clone(), shape)),
                    (name, _) => return Err(format!("tickbook does not draw `{name}: {value}`")),
                }
            }
        } else if self.rest.trim_start_matches(' ').starts_with(['[', '(', '{', '>']) {
            let problem = "this label is not closed, or has brackets in it and no quotes around it";
            let (label, shape, rest) = bracketed(self.rest.trim_start_matches(' ')).ok_or(problem)?;
            self.labels.push((id.clone(), text(label)));
            self.shapes.push((id.clone(), shape));
            self.rest = rest;
        }
        let class = self.take(&CLASS);
        Ok(class.map_or_else(|| id.clone(), |class| format!("{id}:::{}", &class[1])))
    }
}

/// The label and the shape at the start of `source`, and what follows them.
fn bracketed(source: &str) -> Option<(&str, NodeShape, &str)> {
    SHAPES.iter().find_map(|&(opening, closing, shape, _)| {
        let inside = source.strip_prefix(opening)?;
        let label = LABEL.find(inside)?.as_str();
        // A label without quotes has taken the slash of its closing bracket.
        let label =
            if closing.starts_with(['/', '\\']) { label.trim_end_matches(['/', '\\']) } else { label };
        Some((label, shape, inside[label.len()..].strip_prefix(closing)?))
    })
}

fn plain_id(name: &str) -> String {
    name.trim().bytes().fold("n".into(), |id, byte| format!("{id}{byte:02x}"))
}

/// A label as it is shown.
fn text(label: &str) -> String {
    let label = label.trim().trim_matches('"');
    let markdown = label.strip_prefix('`').and_then(|label| label.strip_suffix('`'));
    let label = markdown.map_or(label.into(), |markdown| markdown.replace('*', ""));
    let label = MARKUP.replace_all(&label, "");
    let label = ENTITY.replace_all(&label, |found: &Captures| match found.get(1) {
        Some(number) => format!("&#{};", number.as_str()),
        None => format!("&{};", &found[2]),
    });
    let label =
        ["<br>", "<br/>", "<br />"].iter().fold(label.into_owned(), |label, br| label.replace(br, "\n"));
    html_escape::decode_html_entities(&label).lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Each arrow, by the labels that it joins.
    fn arrows(statements: &str) -> Vec<String> {
        let Ok(graph) = parse(&format!("graph\n{statements}")) else { panic!("{statements}") };
        let name = |id: &str| graph.nodes[id].label.clone();
        let arrow = |edge: &mermaid_rs_renderer::Edge| {
            let (from, to) = (name(&edge.from), name(&edge.to));
            format!(
                "{from} {}{} {to}",
                edge.label.as_deref().unwrap_or(""),
                if edge.arrow_end { ">" } else { "-" }
            )
        };
        graph.edges.iter().map(arrow).collect()
    }

    #[test]
    fn nodes_and_arrows_are_read_as_mermaid_reads_them() {
        assert_eq!(arrows("foo-->bar;my-box --- ends"), ["foo > bar", "my-box - ends"]);
        assert_eq!(
            arrows("A[It's] -->|can't| B(Don't) -- a-b --> A"),
            ["It's can't> Don't", "Don't a-b> It's"]
        );
        assert_eq!(
            arrows("A & B -. so .-> C[/c/] == \"x > 1\" ==> D>d]"),
            ["A so> c", "B so> c", "c x > 1> d"]
        );
        assert_eq!(
            arrows("A[\"f(x[0]) #quot;<b>a</b>\n b\"]:::c -.-> B@{ shape: db, label: \"}\" }"),
            ["f(x[0]) \"a\nb > }"]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_flowchart_panics(text in r#"(A|é|-->|--|-\.|==|[ \n;&|"\[\](){}>/]|@\{|:::|subgraph |end|class ){0,12}"#) {
            let _ = parse(&format!("graph LR\n{text}"));
        }
    }
}

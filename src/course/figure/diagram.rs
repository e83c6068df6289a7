//! Mermaid to SVG.

use mermaid_rs_renderer::{Graph, LayoutConfig, Theme, compute_layout, render_svg};

use super::{Figure, Mistake, Notation, mermaid, svg};

/// No system has this font, so the library measures text by its own table, and every machine draws the same.
const NO_FONT: &str = "tickbook-diagram";

pub fn draw(source: &str) -> Result<Figure, Mistake> {
    let (graph, description) = mermaid::parse(source)?;
    let theme = theme();
    let config = LayoutConfig { fast_text_metrics: true, ..LayoutConfig::default() };
    let mut layout = compute_layout(&graph, &theme, &config);
    for edge in &mut layout.edges {
        let points = || edge.points.iter().copied();
        let start = edge.start_label.as_ref().and_then(|label| beside(points(), label.width));
        let end = edge.end_label.as_ref().and_then(|label| beside(points().rev(), label.width));
        (edge.start_label_anchor, edge.end_label_anchor) = (start, end);
    }
    let drawn = render_svg(&layout, &theme, &config);
    let (markup, labels) = svg::clean(&drawn);
    let text = description.unwrap_or_else(|| describe(&graph, labels));
    Ok(Figure { notation: Notation::Mermaid, markup, text })
}

/// A place for the label at the start of a line. The library's own is half under the box.
fn beside(mut points: impl Iterator<Item = (f32, f32)>, width: f32) -> Option<(f32, f32)> {
    let (x, y) = points.next()?;
    let (dx, dy) = points.map(|next| (next.0 - x, next.1 - y)).find(|(dx, dy)| dx.hypot(*dy) > 1.0)?;
    let aside = width / 2.0 + 8.0;
    Some(match dy.abs() > dx.abs() / 2.0 {
        true => (x + if dx > 1.0 { -aside } else { aside }, y + 14f32.copysign(dy)),
        false => (x + aside.copysign(dx), y - 14.0),
    })
}

/// Light colours, which the page turns over in its dark theme.
fn theme() -> Theme {
    let (fill, border) = (String::from("#E6F4EE"), String::from("#3F8F73"));
    Theme {
        font_family: NO_FONT.into(),
        font_size: 15.0,
        primary_color: fill.clone(),
        primary_border_color: border.clone(),
        sequence_actor_fill: fill,
        sequence_actor_border: border,
        pie_colors: std::array::from_fn(|slice| format!("hsl({}, 65%, 70%)", (160 + slice * 105) % 360)),
        pie_title_text_size: 18.0,
        ..Theme::modern()
    }
}

/// Each arrow in words, and then the labels that no arrow has.
fn describe(graph: &Graph, labels: Vec<String>) -> String {
    let name = |id: &'_ String, count: &Option<String>| {
        let label = graph.nodes.get(id).map_or(id, |node| &node.label);
        let name = label.lines().next().filter(|name| !name.trim().is_empty()).unwrap_or("●");
        count.as_ref().map_or_else(|| name.into(), |count| format!("{name} ({count})"))
    };
    let is_seen =
        |index| graph.edge_styles.get(&index).is_none_or(|style| style.stroke.as_deref() != Some("none"));
    let arrows = graph.edges.iter().enumerate().filter(|(index, _)| is_seen(*index)).map(|(_, edge)| {
        let label =
            edge.label.as_ref().map(|label| format!(": {}", label.replace('\n', " "))).unwrap_or_default();
        let arrow = match (edge.arrow_start, edge.arrow_end) {
            (true, true) => "↔",
            (true, false) => "←",
            (false, false) if !edge.directed => "–",
            _ => "→",
        };
        format!("{} {arrow} {}{label}", name(&edge.from, &edge.start_label), name(&edge.to, &edge.end_label))
    });
    let mut parts: Vec<_> = arrows.collect();
    for label in labels {
        if !parts.iter().any(|part| part.contains(&label)) {
            parts.push(label);
        }
    }
    parts.join("; ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;

    /// Each kind's header, with lines of that kind. Flowcharts have a test of their own.
    const KINDS: [(&str, &str); 11] = [
        (
            "sequenceDiagram",
            "A->>B: é\n¦B--xB: a\n¦A->>+B:\n¦deactivate B\n¦loop a\n¦else\n¦end\n¦note over A: a\n¦actor é\n",
        ),
        ("pie", "title é\n¦showData\n¦\"a\" : 3\n¦\"é\" : 0\n¦\"b\" : 1.2.\n"),
        (
            "classDiagram",
            "A <|-- é\n¦A \"1\" --> \"é\" A : a\n¦class A~é~ {\n¦}\n¦A : ~a()$\n¦direction LR\n",
        ),
        (
            "stateDiagram-v2",
            "[*] --> A\n¦A --> é : a\n¦é --> é\n¦state A {\n¦}\n¦state é <<fork>>\n¦note left of A : a\n",
        ),
        ("erDiagram", "A ||--o{ é : a\n¦é }|..|| é\n¦A {\n¦}\n¦int é PK\n"),
        (
            "gantt",
            "section é\n¦é : a, 2030-01-31, 5d\n¦b : after a, 0w\n¦c : milestone, 0000-99-99, 99999999999d\n",
        ),
        ("timeline", "title é\n¦2004 : é : a\n¦é :  \n"),
        ("gitGraph", "commit\n¦commit id: \"é\"\n¦branch é\n¦checkout main\n¦checkout a\n¦merge é\n"),
        ("mindmap", "root((é))\n¦  a\n¦    é[\n¦\t)a(\n"),
        ("quadrantChart", "x-axis é --> a\n¦quadrant-1 é\n¦é: [0.3, 9]\n¦a: [., 0]\n"),
        ("xychart-beta", "x-axis [é, a]\n¦y-axis é 0 --> 0\n¦bar [1, 2, 3]\n¦line [0]\n¦bar [,]\n"),
    ];
    const NOISE: &str = "\n¦ ¦;¦:¦é¦\"¦{¦}¦%%¦%%{¦---\n¦accDescr {¦-->";

    fn diagram() -> impl Strategy<Value = String> {
        let of_kind = |(header, lines)| {
            let noise = prop_oneof![3 => Just(String::new()), 1 => jumble(NOISE, 3)];
            (jumble(lines, 4), noise, jumble(lines, 2))
                .prop_map(move |(above, noise, below)| format!("{header}\n{above}{noise}{below}"))
        };
        prop::sample::select(&KINDS[..]).prop_flat_map(of_kind)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, ..crate::seeded() })]
        #[test]
        fn a_diagram_is_drawn_or_refused_at_one_of_its_lines(text in diagram()) {
            match draw(&text) {
                Ok(figure) => prop_assert!(figure.markup.starts_with("<svg") && !figure.markup.contains("NaN")),
                Err(mistake) => prop_assert!(mistake.line <= text.matches('\n').count()),
            }
        }
    }
}

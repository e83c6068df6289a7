//! Mermaid to SVG.

use mermaid_rs_renderer::{Graph, LayoutConfig, Theme, compute_layout, render_svg};

use super::{Figure, Mistake, Notation, mermaid, svg};

/// No system has this font, so the library measures text by its own table, and every machine draws the same.
const NO_FONT: &str = "tickbook-diagram";

pub fn draw(source: &str) -> Result<Figure, Mistake> {
    let (graph, description) = mermaid::parse(source)?;
    let theme = theme();
    let config = LayoutConfig { fast_text_metrics: true, ..LayoutConfig::default() };
    let drawn = render_svg(&compute_layout(&graph, &theme, &config), &theme, &config);
    let (markup, labels) = svg::clean(&drawn);
    let text = description.unwrap_or_else(|| describe(&graph, labels));
    Ok(Figure { notation: Notation::Mermaid, markup, text })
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
    let name = |id: &'_ String| {
        graph.nodes.get(id).map_or(id, |node| &node.label).lines().next().unwrap_or_default().to_owned()
    };
    let arrows = graph.edges.iter().map(|edge| {
        let label =
            edge.label.as_ref().map(|label| format!(": {}", label.replace('\n', " "))).unwrap_or_default();
        format!("{} {} {}{label}", name(&edge.from), if edge.directed { "→" } else { "–" }, name(&edge.to))
    });
    let mut parts: Vec<_> = arrows.collect();
    for label in labels {
        if !parts.iter().any(|part| part.contains(&label)) {
            parts.push(label);
        }
    }
    parts.join("; ")
}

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

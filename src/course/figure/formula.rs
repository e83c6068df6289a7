//! TeX to MathML.

use std::sync::LazyLock;

use html_escape::encode_double_quoted_attribute;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::{Figure, Mistake, Notation};

/// Common commands that the library lacks, or has only in numbered equations. It cannot draw a border, so `\boxed`
/// takes a colour that nobody uses, and the style of that is replaced.
const MACROS: [(&str, &str); 3] =
    [("textcolor", r"{\color{#1}#2}"), ("tag", r"\qquad(\mathrm{#1})"), ("boxed", r"{\color[RGB]{1,2,3}#1}")];
const BOX: [&str; 2] = ["color:#010203", "border:1px solid;padding:.3em"];

/// What stands in for an environment. GitHub numbers no equations by itself.
const ENVIRONMENTS: [(&str, &str); 5] = [
    ("{split}", "{aligned}"),
    ("{align}", "{align*}"),
    ("{equation}", "{equation*}"),
    ("{gather}", "{gather*}"),
    ("{multline}", "{multline*}"),
];

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let macros = MACROS.map(|(name, tex)| (name.into(), tex.into())).into();
    let config = MathCoreConfig { macros, allow_unreliable_rendering: true, ..MathCoreConfig::default() };
    LatexToMathML::new(config).expect("the macros are sound")
});

pub fn draw(tex: &str, notation: Notation) -> Result<Figure, Mistake> {
    let display = if notation == Notation::InlineTex { MathDisplay::Inline } else { MathDisplay::Block };
    if notation == Notation::InlineTex && tex.replace(r"\%", "").contains('%') {
        return Err(Mistake { line: 0, message: r"`%` would hide the rest, so write `\%`".into() });
    }
    let renamed = ENVIRONMENTS.iter().fold(tex.to_owned(), |tex, (name, other)| {
        ["\\begin", "\\end"]
            .iter()
            .fold(tex, |tex, edge| tex.replace(&format!("{edge}{name}"), &format!("{edge}{other}")))
    });
    let converted = CONVERTER.convert_with_local_state(&renamed, display).map_err(|error| Mistake {
        line: renamed.trim_end().bytes().take(error.0.start).filter(|&byte| byte == b'\n').count(),
        message: error.error_message(),
    })?;
    let text = tex.split_whitespace().collect::<Vec<_>>().join(" ");
    let opening = format!("<math alttext=\"{}\"", encode_double_quoted_attribute(&text));
    Ok(Figure {
        notation,
        markup: converted.mathml.replace(BOX[0], BOX[1]).replacen("<math", &opening, 1),
        text,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;

    const PIECES: &str = "\n¦ ¦a¦é¦1¦{¦}¦^¦_¦&¦%¦\"¦<b>¦\\¦\\\\¦\\frac¦\\left(¦\\right.¦\\text{¦\\boxed¦\\tag¦\\textcolor¦\
        \\begin{align}¦\\end{align}";

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn a_formula_is_drawn_or_refused_at_one_of_its_lines(tex in jumble(PIECES, 8)) {
            match draw(&tex, Notation::DisplayTex) {
                Ok(figure) => prop_assert!(figure.markup.starts_with("<math") && !figure.markup.contains("<b>")),
                Err(mistake) => prop_assert!(mistake.line <= tex.matches('\n').count()),
            }
        }
    }
}

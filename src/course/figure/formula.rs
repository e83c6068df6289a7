//! TeX to MathML.

use std::sync::LazyLock;

use html_escape::encode_double_quoted_attribute;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::{Figure, Mistake, Notation};

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let config = MathCoreConfig { allow_unreliable_rendering: true, ..MathCoreConfig::default() };
    LatexToMathML::new(config).expect("only a macro can be wrong, and there is none")
});

pub fn draw(tex: &str, notation: Notation) -> Result<Figure, Mistake> {
    let display = if notation == Notation::InlineTex { MathDisplay::Inline } else { MathDisplay::Block };
    let converted = CONVERTER.convert_with_local_state(tex, display).map_err(|error| Mistake {
        line: tex.trim_end().bytes().take(error.0.start).filter(|&byte| byte == b'\n').count(),
        message: error.error_message(),
    })?;
    let text = tex.split_whitespace().collect::<Vec<_>>().join(" ");
    let opening = format!("<math alttext=\"{}\"", encode_double_quoted_attribute(&text));
    Ok(Figure { notation, markup: converted.mathml.replacen("<math", &opening, 1), text })
}

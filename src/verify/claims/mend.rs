//! Says what is wrong with a false claim, and how `update` or the author can mend it.

use super::Fault;
use super::matching::{REMARK, Shown, holds};
use crate::compile::claims::Claim;
use crate::compile::claims::literal::{self, Bare};
use crate::course::Program;
use crate::diagnostic::{Diagnostic, Fix, Span, Subject};

/// A value that the console wraps is written on one line up to this length.
const ONE_LINE: usize = 100;

pub fn explain(program: &Program, claim: &Claim, fault: &Fault) -> Diagnostic {
    let source = program.artifact.source_of(claim.script);
    let whole = source.span_of(claim.whole.clone()).unwrap_or_else(|| program.fence.span.clone());
    let reword = match &claim.marker {
        Some(marker) => format!("if the comment states no result, take its `{marker}` away"),
        None => format!(
            "if the comment states no result, start it with a word, as in `// note: {}`",
            claim.lines[0].trim()
        ),
    };
    let shown = match fault {
        Fault::Shows(shown) => shown,
        Fault::NoStatement => {
            return whole
                .error("this comment states a result, but no statement stands before it")
                .hint(reword);
        }
        Fault::NeverRuns => {
            return whole.error("this comment states the result of a statement that never runs").hint(reword);
        }
        Fault::NeverFinishes => {
            return whole
                .error("this comment states the result of a statement that never finishes")
                .hint(reword);
        }
        Fault::Silent => {
            return whole
                .error("this comment states a result, but its statement prints nothing and has no one value")
                .hint(reword);
        }
    };
    let (said, found) =
        (claim.lines.join("\n"), Vec::from_iter(shown.iter().map(|it| it.written('"'))).join("\n"));
    let verb = if shown[0].is_value { "the value is" } else { "the statement prints" };
    let error = match said.contains('\n') || found.contains('\n') {
        true => whole
            .error(format!("this comment is not what {verb}"))
            .diff(("comment", &said), ("program", &found)),
        false if said.is_empty() => whole.error(format!("this comment is empty, and {verb} `{found}`")),
        false => whole.error(format!("this comment says `{}`, but {verb} `{found}`", said.trim())),
    };
    // Writing that would replace the author's claim with one that says nothing.
    let is_pending = shown[0].is_value && found.starts_with("Promise {") && !said.contains("Promise");
    if is_pending {
        return error.hint("`await` the promise, or put the comment on the line that prints");
    }
    // The lines that `update` would drop may be the author's prose.
    let is_one_value = literal::kind(said.trim()).is_some();
    if claim.lines.len() > found.lines().count().max(1) && !is_one_value {
        return error.hint(format!(
            "correct the comment, or put an empty line before those of its lines that are prose; {reword}"
        ));
    }
    match source
        .span_of(claim.first_line.clone())
        .and_then(|first_line| rewrite(claim, shown, first_line, whole))
    {
        Some(fix) => error
            .hint(format!("if the program is right, `tickbook update` rewrites the comment; {reword}"))
            .fix(fix),
        None => error.hint(format!("correct the comment or, {reword}")),
    }
}

fn rewrite(claim: &Claim, shown: &[Shown], first_line: Span, whole: Span) -> Option<Fix> {
    let fix = |span, text| Some(Fix { span, text, subject: Subject::Claim });
    let old = first_line.text();
    let is_remark = |_: &usize| !shown.iter().any(|it| it.text.contains(REMARK));
    let (old, remark) = old.split_at(old.find(REMARK).filter(is_remark).unwrap_or(old.len()));
    let quote =
        old.chars().next().filter(|c| matches!(c, '\'' | '"')).filter(|_| literal::bare(old).is_some());
    let Some(marker) = &claim.marker else {
        let last = shown[0]
            .last_argument()
            .filter(|last| shown[0].label.is_some() || last.is_string.is_none() && quote.is_none());
        let shown = last.as_ref().unwrap_or(&shown[0]);
        let new = match shown.is_string {
            Some(true) | None if let Some(quote) = quote => quoted(&shown.text, quote),
            Some(true) => return None,
            _ => on_one_line(&shown.text),
        };
        let is_same_type = literal::kind(old).is_some() && literal::kind(old) == literal::kind(&new);
        return fix(
            first_line.clone(),
            Some(new + remark).filter(|new| is_same_type && !new.contains('\n') && !new.contains("*/"))?,
        );
    };

    let line = |shown: &Shown| match quote {
        Some(quote) if shown.is_string == Some(true) && shown.label.is_none() => quoted(&shown.text, quote),
        _ if shown.is_string == Some(false) => on_one_line(&shown.text),
        _ => shown.written('"'),
    };
    let new = Vec::from_iter(shown.iter().map(line)).join("\n");
    if !new.contains('\n') && !new.contains("*/") && claim.lines.len() == 1 && !old.is_empty() {
        // The author's reason stays, if the new value can have one after it.
        let reason = literal::bare(old)
            .filter(|_| literal::bare(&new).is_some())
            .map_or("", |Bare { reason, .. }| reason);
        return fix(
            first_line.clone(),
            format!("{new}{}{reason}{remark}", if reason.starts_with('(') { " " } else { "" }),
        );
    }
    let is_heading = old.is_empty() && marker.ends_with(':');
    let heading = is_heading.then(|| format!("// {marker}"));
    let lines = new
        .split('\n')
        .map(|line| if is_heading { format!("// {line}") } else { format!("// {marker} {line}") });
    let lines: Vec<_> = heading.into_iter().chain(lines).map(|line| line.trim_end().to_owned()).collect();
    fix(whole.clone(), lines.join(&format!("{}{}", whole.line_ending(), whole.margin())) + remark)
}

impl Shown {
    /// As a comment would state it. A string value has quotes, and so has a print that could not be read without them.
    pub(super) fn written(&self, quote: char) -> String {
        let is_unreadable = self.text.trim().is_empty() || self.text.contains(['\r', '\u{2028}', '\u{2029}']);
        let lines = Vec::from_iter(self.text.split('\n').map(str::to_owned));
        let needs_quotes = || self.is_value || !holds(&lines, std::slice::from_ref(self));
        if is_unreadable || self.is_string == Some(true) && needs_quotes() {
            quoted(&self.text, quote)
        } else {
            self.text.clone()
        }
    }
}

fn quoted(text: &str, quote: char) -> String {
    let escaped = text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
    format!("{quote}{}{quote}", escaped.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t"))
}

fn on_one_line(text: &str) -> String {
    let line = Vec::from_iter(text.lines().map(str::trim)).join(" ");
    if line.len() <= ONE_LINE && literal::kind(&line).is_some() { line } else { text.into() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;

    const PIECES: &str = "1¦a¦é¦Set(1)¦ ¦\t¦\u{a0}¦\n¦\r¦,¦: ¦= ¦[¦]¦{¦}¦(¦\"¦'¦“¦\\¦n¦…¦...¦ // ";

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn what_update_would_write_holds(text in jumble(PIECES, 8), is_value: bool, quote in "['\"]") {
            let shown = Shown { text, is_value, is_string: Some(true), ..Shown::default() };
            let written = shown.written(quote.chars().next().unwrap());
            let lines = Vec::from_iter(written.split('\n').map(str::to_owned));
            prop_assert!(holds(&lines, &[shown]), "{}", written);
        }

        #[test]
        fn no_claim_panics_the_comparison(
            claim in jumble(PIECES, 8),
            prints in prop::collection::vec((jumble(PIECES, 6), any::<Option<bool>>(), any::<bool>()), 0..3),
        ) {
            let shown = |(text, is_string, is_value)| Shown { text, is_string, is_value, ..Shown::default() };
            let lines = Vec::from_iter(claim.split('\n').map(str::to_owned));
            holds(&lines, &Vec::from_iter(prints.into_iter().map(shown)));
        }
    }
}

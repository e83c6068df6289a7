//! YAML or TOML at the top of a lesson.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::FrontMatter;
use crate::diagnostic::{Diagnostic, Source};

/// The fence, and the lines up to the one that closes it.
static FENCED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\A[ \t\r\n]*(---|\+\+\+)[ \t]*\r?\n((?:[^\n]*\n)*?)(?:---|\.\.\.|\+\+\+)[ \t]*(?:\r?\n|\z)")
        .unwrap()
});

/// Whether the lines after a `---` are keys. A file may also open with a rule, and then prose follows.
fn has_keys(body: &str) -> bool {
    let key = |line: &'_ str| line.split_once([':', '=']).map(|(key, _)| key.trim().to_lowercase());
    let mut lines =
        body.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    let Some(first) = lines.next() else { return true };
    // After a blank line, `Here is why:` is more likely a sentence than a key.
    let is_set_apart = body.lines().next().is_some_and(|line| line.trim().is_empty());
    first.trim_start().starts_with('[')
        || key(first).is_some_and(|key| !is_set_apart || !key.contains(' '))
        || lines.filter_map(key).any(|key| matches!(&*key, "title" | "unit" | "description" | "draft"))
}

/// The front matter, and the offset of the Markdown after it.
pub fn parse(source: &Arc<Source>) -> (Result<FrontMatter, Diagnostic>, usize) {
    let fenced = source.text.trim_start().starts_with(['-', '+']);
    let found = fenced.then(|| FENCED.captures(&source.text)).flatten();
    let Some(found) = found.filter(|found| &found[1] == "+++" || has_keys(&found[2])) else {
        return (Ok(FrontMatter::default()), 0);
    };
    let body = found.get(2).unwrap();
    let line = |offset: usize| source.line(source.line_of(body.start() + offset));
    let keys = if &found[1] == "+++" {
        toml::from_str(body.as_str())
            .map_err(|error| (line(error.span().map_or(0, |span| span.start)), error.message().to_owned()))
    } else {
        serde_saphyr::from_str::<Option<_>>(body.as_str()).map(Option::unwrap_or_default).map_err(|error| {
            let within = error.location().map_or(1, |location| location.line() as usize);
            let message = error.without_snippet().to_string();
            let message = message.split(" at line").next().unwrap_or_default().to_owned();
            (source.line(line(0).line() + within.saturating_sub(1)), message)
        })
    };
    let explain = |(span, message): (crate::diagnostic::Span, String)| {
        span.error(format!("the front matter cannot be read: {message}")).hint(match () {
            _ if message.contains("boolean") => "write `true` or `false`, without quotes",
            _ if message.contains("steps, page") => "`view` is `steps` or `page`",
            _ if message.contains("unknown") => "`defaults` takes `role` (`run`, `check` or `listing`), `continue`, `use` and `seed`",
            _ if message.contains("u32") => "`minutes` is a whole number",
            _ => "put a space after each key's colon, and quotes around a value that has a colon or starts with a sign",
        })
    };
    (keys.map_err(explain), found[0].len())
}

/// Reads a list of texts, or one text alone.
pub fn texts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let values = match Value::deserialize(deserializer)? {
        Value::Array(values) => values,
        one => vec![one],
    };
    values.into_iter().filter_map(|value| text(value).map_err(D::Error::custom).transpose()).collect()
}

/// Reads `unit: 2` as readily as `unit: Two`, and an empty text as none.
pub fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text).filter(|text| !text.trim().is_empty())),
        Value::Array(_) | Value::Object(_) => Err(D::Error::custom("expected text")),
        other => Ok(Some(other.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;

    const PIECES: &str = "\n¦\r\n¦\r¦ ¦\t¦---¦+++¦...¦title¦draft¦aliases¦defaults¦minutes¦: ¦ = ¦true¦-1¦é¦\"¦'¦[¦]¦{¦}¦- ¦#¦\
        &a ¦*a¦!¦|¦? ¦\\";

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_text_panics_and_the_markdown_starts_on_a_line(
            fence in "(---\n|\\+\\+\\+\n)?",
            body in jumble(PIECES, 12),
            end in "(\n---\n|\n\\+\\+\\+)?",
        ) {
            let source = Source::new("a.md", &(fence + &body + &end));
            let (keys, start) = parse(&source);
            prop_assert!(start == 0 || start == source.text.len() || source.text[..start].ends_with('\n'));
            prop_assert!(keys.err().is_none_or(|error| source.text.get(error.span.range.clone()).is_some()));
        }

        #[test]
        fn a_quoted_title_is_read_back_in_both_notations(title in jumble(PIECES, 6), end in "\r?\n") {
            let quoted = Value::from(&*title);
            for (fence, sign) in [("---", ":"), ("+++", " =")] {
                let source = Source::new("a.md", &format!("{fence}{end}title{sign} {quoted}{end}{fence}{end}# A"));
                let (keys, start) = parse(&source);
                prop_assert_eq!(keys.unwrap().title, Some(title.clone()).filter(|it| !it.trim().is_empty()));
                prop_assert_eq!(&source.text[start..], "# A");
            }
        }
    }
}

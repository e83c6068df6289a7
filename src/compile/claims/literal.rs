//! Reads values as comments write them, and as the console prints them.

use std::sync::LazyLock;

use regex::Regex;

const WORDS: [&str; 5] = ["true", "false", "null", "undefined", "NaN"];

/// A number, which may trail off as in `3.14…`.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^-?(?:Infinity|[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?n?)(?:…|\.\.\.)?$").unwrap()
});

/// A piece of a text.
#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    /// A string, with its quotes.
    Quoted(&'a str),
    /// A bracket, a comma or a colon.
    Sign(&'a str),
    Space(&'a str),
    /// Anything between those.
    Word(&'a str),
}

/// A literal, or a list of them, and what follows.
pub struct Bare<'a> {
    pub items: Vec<&'a str>,
    /// Empty, or from a `,` or a `(` on.
    pub reason: &'a str,
}

impl<'a> Token<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Quoted(text) | Self::Sign(text) | Self::Space(text) | Self::Word(text)) = self;
        text
    }

    /// By how much it changes the depth of brackets.
    pub fn opens(self) -> isize {
        match self {
            Self::Sign("[" | "{" | "(") => 1,
            Self::Sign("]" | "}" | ")") => -1,
            _ => 0,
        }
    }
}

pub fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    let is_sign = |c: char| "[]{}(),:".contains(c);
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let until = |ends: &dyn Fn(char) -> bool| &text[..text.find(ends).unwrap_or(text.len())];
        let token = match quoted(text) {
            Some(string) => Token::Quoted(string),
            None if is_sign(first) => Token::Sign(&text[..1]),
            None if first.is_whitespace() => Token::Space(until(&|c| !c.is_whitespace())),
            None => Token::Word(until(&|c| c.is_whitespace() || is_sign(c))),
        };
        text = &text[token.text().len()..];
        Some(token)
    })
}

/// The string with which a text starts, if it ends on the same line.
fn quoted(text: &str) -> Option<&str> {
    let mut characters = text.char_indices();
    let closer = match characters.next()?.1 {
        '“' => '”',
        '‘' => '’',
        quote @ ('"' | '\'' | '`') => quote,
        _ => return None,
    };
    while let Some((at, c)) = characters.next().filter(|(_, c)| *c != '\n') {
        if c == closer {
            return Some(&text[..at + c.len_utf8()]);
        }
        if c == '\\' {
            characters.next();
        }
    }
    None
}

/// The text between a string's quotes, as it is written.
pub fn inside(string: &str) -> &str {
    let mut characters = string.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

/// Whether a text leaves a bracket open.
pub fn is_open(text: &str) -> bool {
    tokens(text).map(Token::opens).sum::<isize>() > 0
}

/// What kind of literal a whole text is, if it is one.
pub fn kind(text: &str) -> Option<&'static str> {
    let tokens: Vec<_> = tokens(text).filter(|token| !matches!(token, Token::Space(_))).collect();
    match tokens[..] {
        [Token::Quoted(_)] => Some("string"),
        [Token::Word("true" | "false")] => Some("boolean"),
        [Token::Word(word)] if word == "NaN" || NUMBER.is_match(word) => Some("number"),
        [Token::Word(word)] => WORDS.into_iter().find(|known| *known == word),
        [Token::Word("Array" | "Object"), ref rest @ ..] => collection(rest),
        ref all => collection(all),
    }
}

/// Brackets with nothing but words in them, as in `[optional]` or `{ x, y }`, are prose.
fn collection(tokens: &[Token]) -> Option<&'static str> {
    let kind = match (tokens.first()?, tokens.last()?) {
        (Token::Sign("["), Token::Sign("]")) => "array",
        (Token::Sign("{"), Token::Sign("}")) => "object",
        _ => return None,
    };
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += token.opens();
        depth == 0
    });
    let values =
        tokens.windows(2).filter(|pair| !matches!(pair, [Token::Sign(_), _] | [_, Token::Sign(":")]));
    let are_literals: Vec<_> =
        values.map(|pair| is_ellipsis(pair[0].text()) || self::kind(pair[0].text()).is_some()).collect();
    (end == Some(tokens.len() - 1) && (are_literals.is_empty() || are_literals.contains(&true)))
        .then_some(kind)
}

pub fn is_ellipsis(text: &str) -> bool {
    matches!(text, "…" | "...")
}

/// Reads `5`, `5, since…`, `5 (five)`, `0, 1, 2` or `0, then 1`. None for anything else, such as `2 items so far`.
pub fn bare(text: &str) -> Option<Bare<'_>> {
    // Most comments start with an ordinary word.
    let starts_literal = |word| text.starts_with(word);
    if text.starts_with(char::is_alphabetic)
        && !WORDS.into_iter().chain(["Infinity", "Array", "Object"]).any(starts_literal)
    {
        return None;
    }
    let (mut items, mut start, mut end, mut offset, mut depth) = (Vec::new(), 0, 0, 0, 0);
    for token in tokens(text).chain([Token::Sign("")]) {
        if depth == 0 && matches!(token, Token::Sign("," | "(" | "")) {
            let item = text[start..offset].trim();
            let item = if items.is_empty() {
                item
            } else {
                item.trim_start_matches("and ").trim_start_matches("then ")
            };
            if kind(item).is_none() && (items.is_empty() || !is_ellipsis(item)) {
                break;
            }
            items.push(item);
            (start, end) = (offset + 1, offset);
            if token != Token::Sign(",") {
                break;
            }
        }
        depth += token.opens();
        offset += token.text().len();
    }
    (!items.is_empty()).then(|| Bare { items, reason: &text[end..] })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;
    use serde_json::Value;

    const PIECES: &str =
        "1¦-2.5e3¦n¦true¦NaN¦Array¦a¦é¦ ¦\u{a0}¦\n¦,¦, ¦:¦[¦]¦{¦}¦(¦)¦\"¦'¦`¦“¦”¦\\¦…¦...¦then ";

    fn json() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            any::<Option<bool>>().prop_map(Value::from),
            any::<f64>().prop_map(Value::from),
            jumble(PIECES, 4).prop_map(Value::from),
        ];
        leaf.prop_recursive(3, 12, 3, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
                prop::collection::vec((jumble(PIECES, 2), inner), 0..3).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn any_text_is_its_tokens_and_a_bare_claim_is_parts_of_it(text in jumble(PIECES, 12)) {
            prop_assert_eq!(&String::from_iter(tokens(&text).map(Token::text)), &text);
            if let Some(Bare { items, reason }) = bare(&text) {
                prop_assert!(kind(items[0]).is_some() && text.trim_start().starts_with(items[0]));
                prop_assert!(text.ends_with(reason) && (reason.is_empty() || reason.starts_with([',', '('])));
            }
        }

        #[test]
        fn any_json_is_one_literal_whatever_reason_follows(value in json(), reason in "(, since é| \\(a\\))?") {
            let written = value.to_string();
            let text = written.clone() + &reason;
            let found = bare(&text).map(|found| (found.items, found.reason));
            prop_assert_eq!(found, Some((vec![&*written], reason.trim_start())));
        }
    }
}

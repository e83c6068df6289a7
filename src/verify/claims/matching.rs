//! Whether a comment's text says what was printed. `site/page/compile/claims/matching.ts` is the same rule.

use crate::compile::claims::literal::{self, Bare, Token, inside, is_ellipsis, tokens};
use crate::verify::output::Uncaught;

/// Starts a remark at the end of a claim.
pub const REMARK: &str = " // ";

/// One print, or the value of a statement.
#[derive(Clone, Default)]
pub struct Shown {
    pub text: String,
    /// Whether it is a string, or has one as its last argument. None where nothing tells, as for `alert(5)`.
    pub is_string: Option<bool>,
    /// What a print has before its last argument.
    pub label: Option<String>,
    pub is_value: bool,
    /// Set if it is the error that ended the program.
    pub uncaught: Option<Uncaught>,
}

impl Shown {
    /// What follows its label. In a string such as `size: 3`, the label is what stands before the last `:` or `=`.
    pub fn last_argument(&self) -> Option<Self> {
        let (text, is_string) = match &self.label {
            Some(label) => (self.text.trim_start().strip_prefix(label.trim_start())?, self.is_string),
            None if self.is_value || self.is_string == Some(false) => return None,
            None => (&self.text[self.text.rfind(": ").max(self.text.rfind("= "))? + 2..], None),
        };
        Some(Self { text: text.into(), is_string, ..Self::default() })
    }
}

/// Whether these lines of a claim state all of these prints.
pub fn holds(lines: &[String], shown: &[Shown]) -> bool {
    let joined =
        Shown { text: Vec::from_iter(shown.iter().map(|it| &*it.text)).join("\n"), ..Shown::default() };
    let whole = if let [only] = shown { only } else { &joined };
    let split: Vec<_> =
        joined.text.split('\n').map(|line| Shown { text: line.into(), ..Shown::default() }).collect();
    let is_one_by_one = |shown: &[Shown]| {
        shown.len() == lines.len()
            && lines.iter().zip(shown).all(|(line, shown)| says(line.trim(), std::slice::from_ref(shown)))
    };
    let indentation = |text: &str| {
        Vec::from_iter(dedent(text).split('\n').map(|line| line.len() - line.trim_start().len()))
    };
    let claim = lines.join("\n");
    match lines {
        [] => false,
        [line] => states(line.trim(), whole) || says(line.trim(), shown),
        _ => {
            let is_aligned = claim.contains(['"', '\'']) || indentation(&claim) == indentation(&joined.text);
            states(&dedent(&claim), whole) || is_aligned && (is_one_by_one(shown) || is_one_by_one(&split))
        }
    }
}

/// Whether one line states these prints. It may be a list, and may go on to give a reason.
fn says(line: &str, shown: &[Shown]) -> bool {
    if line.split_once(REMARK).is_some_and(|(claim, _)| says(claim.trim_end(), shown)) {
        return true;
    }
    let Some(Bare { mut items, reason }) = literal::bare(line) else {
        return matches!(shown, [only] if states(line, only));
    };
    // As in `0, 1, and so on`.
    if items.len() > 1 && reason.starts_with(',') && !items.iter().any(|item| is_ellipsis(item)) {
        items.push("…");
    }
    let (head, tail) = items.split_at(items.iter().position(|item| is_ellipsis(item)).unwrap_or(items.len()));
    let (has_gap, tail) = (!tail.is_empty(), tail.get(1..).unwrap_or_default());
    let fits = if has_gap { head.len() + tail.len() <= shown.len() } else { head.len() == shown.len() };
    let mut pairs = head.iter().zip(shown).chain(tail.iter().rev().zip(shown.iter().rev()));
    let is_in_one = |only: &Shown| {
        let forms = [items.join(", "), items.join(" "), format!("[{}]", items.join(", "))];
        states(line, only) || items.len() > 1 && forms.iter().any(|form| states(form, only))
    };
    fits && pairs.all(|(item, shown)| states(item, shown)) || matches!(shown, [only] if is_in_one(only))
}

/// Whether a text states one print or value.
fn states(claim: &str, shown: &Shown) -> bool {
    if let Some(uncaught) = &shown.uncaught {
        return uncaught.is_stated_by(&format!("Uncaught {}", claim.trim_start_matches("Uncaught ")));
    }
    let (text, kind) = (&*shown.text, literal::kind(claim));
    let may_be_string = shown.is_string != Some(false) || shown.label.is_some();
    let is_quoted = || [unescape(inside(claim)), inside(claim).into()].iter().any(|claim| fits(claim, text));
    if shown.is_value && may_be_string && kind.is_some() {
        return kind == Some("string") && is_quoted();
    }
    let printed = plain(&dedent(text), false);
    // In a string, such as JSON or what `toFixed` gives, the spelling is the point.
    let is_text = shown.is_string == Some(true);
    let drops_quotes = is_text
        && text.contains("\":")
        && !claim.contains("\":")
        && !claim.contains("':")
        && literal::kind(claim).is_some();
    let is_like = |claim: String| {
        let forms = [&*printed, &without_sizes(&printed), without_class(&printed)];
        !drops_quotes && forms.iter().any(|text| fits(&claim, text))
    };
    is_like(plain(claim, false))
        || match kind {
            Some("string") => may_be_string && is_quoted(),
            Some("number") => !is_text && is_same_number(claim, text),
            _ => may_be_string && is_like(plain(claim, true)),
        }
        || shown.last_argument().is_some_and(|last| states(claim, &last))
}

/// Whether a text is the pattern, in which `…` and `...` stand for anything.
fn fits(pattern: &str, text: &str) -> bool {
    let pattern = pattern.replace("...", "…");
    let (text, mut pieces) = (text.replace("...", "…"), pattern.split('…'));
    let (first, Some(last)) = (pieces.next().unwrap_or_default(), pieces.next_back()) else {
        return pattern == text;
    };
    let middle = text.strip_prefix(first.trim_end()).and_then(|rest| rest.strip_suffix(last.trim_start()));
    middle
        .and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece.trim())?.1)))
        .is_some()
}

/// A text without what does not count: the spacing around signs, the kind of quote, the quotes of keys, a last comma,
/// and `Array ` or `Object ` before a bracket. With `unquotes`, strings outside brackets lose their quotes.
fn plain(text: &str, unquotes: bool) -> String {
    let tokens: Vec<_> = tokens(text).collect();
    let (mut plain, mut depth) = (String::new(), 0);
    for (index, &token) in tokens.iter().enumerate() {
        let next = tokens[index + 1..].iter().copied().find(|next| !matches!(next, Token::Space(_)));
        let is_by_sign =
            matches!(next, Some(Token::Sign(_))) || matches!(tokens[..index].last(), Some(Token::Sign(_)));
        match (token, next) {
            (Token::Space(space), _)
                if depth <= 0
                    && let Some(end) = space.find('\n') =>
            {
                plain += &space[end..]
            }
            (Token::Space(_), None) => {}
            (Token::Space(_), _) if is_by_sign => {}
            (Token::Space(_), _) if depth > 0 => plain.push(' '),
            (Token::Quoted(key), Some(Token::Sign(":"))) if depth > 0 => plain += &unescape(inside(key)),
            (Token::Quoted(string), _) if depth <= 0 && unquotes => plain += &unescape(inside(string)),
            (Token::Quoted(string), _) => plain.extend(["\"", &unescape(inside(string)), "\""]),
            (Token::Word("Array"), Some(Token::Sign("[")))
            | (Token::Word("Object"), Some(Token::Sign("{"))) => {}
            (Token::Sign(","), Some(Token::Sign("]" | "}"))) => {}
            _ => plain += token.text(),
        }
        depth += token.opens();
    }
    plain
}

/// `Set{1}` for `Set(1){1}`, as other consoles print it.
fn without_sizes(plain: &str) -> String {
    let mut pieces = plain.split('(');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        match piece.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(')') {
            Some(rest) if rest.starts_with(['{', '[']) => text + rest,
            _ => text + "(" + piece,
        }
    })
}

/// `{x:1}` for `Point{x:1}`.
fn without_class(plain: &str) -> &str {
    let rest = plain.trim_start_matches(char::is_alphanumeric);
    if plain.starts_with(char::is_uppercase) && rest.starts_with('{') && rest.contains(':') {
        rest
    } else {
        plain
    }
}

/// As `4e6` and `4000000` are. Longer digits may differ and still be read as one number.
fn is_same_number(claim: &str, text: &str) -> bool {
    let value = |text: &str| text.parse::<f64>().ok().filter(|value| value.is_finite());
    let is_printed_so = value(text).is_some_and(|value| value.to_string() == text || text.contains('e'));
    is_printed_so && claim.len() <= 15 && value(claim).map(f64::to_bits) == value(text).map(f64::to_bits)
}

fn unescape(written: &str) -> String {
    let (mut text, mut characters) = (String::new(), written.chars());
    while let Some(c) = characters.next() {
        text.push(match if c == '\\' { characters.next() } else { None } {
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            escaped => escaped.unwrap_or(c),
        });
    }
    text
}

/// A text without the indentation that all its lines have, and without spaces at their ends.
fn dedent(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let lines = || text.split('\n').map(str::trim_end);
    let least = lines().filter(|line| !line.is_empty()).map(indentation).min().unwrap_or(0);
    Vec::from_iter(lines().map(|line| &line[least.min(line.len())..])).join("\n")
}

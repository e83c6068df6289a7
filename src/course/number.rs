//! Numbers as prose writes them, such as `−$1,993.50`.

use std::sync::LazyLock;

use regex::Regex;

/// Whatever people type for a minus.
const MINUS: [char; 7] = ['-', '−', '–', '‐', '‑', '‒', '－'];

/// A sign, and the currency that may stand between it and the digits.
const SIGN: &str = r"(?:[-−–‐‑‒－+](?:[A-Z]{0,3}\p{Sc} ?)?)?";

static AT_END: LazyLock<Regex> = LazyLock::new(|| {
    let whole = "(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)";
    Regex::new(&format!(r"{SIGN}(?:{whole}(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$")).unwrap()
});

static SPACED_AT_END: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"(?:^|[^0-9.,])({SIGN}[0-9]{{1,3}}(?: [0-9]{{3}})+(?:[.,][0-9]+)?)$")).unwrap()
});

/// Where the number that ends `text` starts.
pub fn start(text: &str) -> Option<usize> {
    Some(AT_END.find(text)?.start())
}

/// The same for one with spaces between its thousands, such as `1 993`.
pub fn spaced_start(text: &str) -> Option<usize> {
    let has_group = text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b' ');
    Some(has_group.then(|| SPACED_AT_END.captures(text))??.get(1)?.start())
}

/// The minus sign that ends `text`. The dash of `3-` or of a comment's `-->` is none.
pub fn minus_at_end(text: &str) -> Option<&str> {
    let before = text.strip_suffix(MINUS)?;
    (!before.ends_with(|c: char| c.is_alphanumeric() || "`>-".contains(c))).then(|| &text[before.len()..])
}

/// Whether a plain number may be `value` rounded, as 3.14 is π. If a word follows it, that may also name a unit or
/// a base, as in "2.5 million" and "1101 in binary".
pub fn may_stand_for(shown: &str, value: &str, has_word_after: bool) -> bool {
    let (Ok(number), Ok(value)) = (shown.parse::<f64>(), value.parse::<f64>()) else { return false };
    let is_rounded = |unit: f64| (value / unit - number).abs() <= 0.1f64.powi(decimals(shown) as i32) / 2.0;
    let is_in_base =
        |base| shown.len() > 2 && i64::from_str_radix(shown, base).is_ok_and(|it| it as f64 == value);
    let is_converted = [1e-3, 1e-2, 1e3, 1e6, 1e9, 1e12].into_iter().any(is_rounded)
        || [2, 8, 16].into_iter().any(is_in_base);
    // Authors write 0 for `update` to fill in.
    number != 0.0 && (is_rounded(1.0) || has_word_after && is_converted)
}

/// A plain number with at least as many decimals as `old`.
pub fn padded_like(old: &str, number: &str) -> String {
    let missing = if number.contains('e') { 0 } else { decimals(old).saturating_sub(decimals(number)) };
    let point = if missing > 0 && !number.contains('.') { "." } else { "" };
    format!("{number}{point}{}", "0".repeat(missing))
}

fn decimals(number: &str) -> usize {
    number.split_once('.').map_or(0, |(_, rest)| rest.chars().take_while(char::is_ascii_digit).count())
}

/// The sign and currency of a number, and the rest.
pub fn split(number: &str) -> (&str, &str) {
    number.split_at(number.find(|c: char| c.is_ascii_digit() || c == '.').unwrap_or(0))
}

/// As JavaScript would read it, if all of it is a number: `−$1,993` is `-1993`.
pub fn plain(written: &str) -> Option<String> {
    let is_number = start(written) == Some(0) || spaced_start(written) == Some(0) && !written.contains(',');
    let (sign, digits) = split(written);
    is_number.then(|| {
        format!("{}{}", if sign.starts_with(MINUS) { "-" } else { "" }, digits.replace([',', ' '], ""))
    })
}

/// Whether two plain numbers are equal, also in any digits beyond those that a float keeps.
pub fn equal(a: &str, b: &str) -> bool {
    let value = |number: &str| number.parse::<f64>().ok();
    value(a).is_some() && value(a) == value(b) && significant(a) == significant(b)
}

/// The digits of a number, without its exponent and the zeros at either end.
fn significant(number: &str) -> String {
    let digits = number.chars().take_while(|c| !matches!(c, 'e' | 'E')).filter(char::is_ascii_digit);
    digits.collect::<String>().trim_matches('0').into()
}

/// A plain number with the commas and the currency of `old`.
pub fn written_like(old: &str, number: &str) -> String {
    let currency = split(old).0.trim_start_matches(MINUS).trim_start_matches('+');
    let (sign, digits) = split(number);
    format!("{sign}{currency}{}", if old.contains(',') { grouped(digits) } else { digits.into() })
}

/// `1993.5` as `1,993.5`.
fn grouped(digits: &str) -> String {
    let mut text = digits.to_owned();
    let end = digits.find(['.', 'e', 'E']).unwrap_or(digits.len());
    for at in (1..end).rev().filter(|at| (end - at).is_multiple_of(3)) {
        text.insert(at, ',');
    }
    text
}

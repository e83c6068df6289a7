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

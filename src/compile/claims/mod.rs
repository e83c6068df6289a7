//! Comments that state a result, as in `total; // => 3`. `site/page/compile/claims/` does the same for a learner's edit.
//!
//! `comments` tells claims from prose, with the help of `literal`. `subjects` finds the code that each speaks of, and
//! makes that code report what it prints and gives.

mod comments;
pub mod literal;
mod subjects;

use std::ops::Range;

use super::Language;
use super::syntax::with_tree;

/// What one comment states, or several that speak of the same statement.
#[derive(Clone)]
pub struct Claim {
    /// Such as `=>`, as it is written. None for a bare claim.
    pub marker: Option<String>,
    /// What it states, line by line.
    pub lines: Vec<String>,
    /// The bytes of the first of those lines.
    pub first_line: Range<usize>,
    /// The bytes of all its comments.
    pub whole: Range<usize>,
    /// Its statement reports under this number, and the calls inside that statement under the next. None if there is no
    /// statement for it to speak of.
    pub site: Option<u32>,
    /// Whether its statement waits, so that other code may print meanwhile.
    pub awaits: bool,
    /// The script that its offsets are in: see [`Artifact::source_of`](super::Artifact::source_of).
    pub script: usize,
}

/// The claims from the byte `from` on, and the code with their reports added. None if there are none. `depth` keeps the
/// sites of a chain's programs apart.
pub fn watch(code: &str, language: Language, from: usize, depth: usize) -> Option<(String, Vec<Claim>)> {
    if !comments::may_have_claims(&code[from..]) {
        return None;
    }
    let watched = with_tree(code, language, |_, parsed| {
        let spans = parsed
            .program
            .comments
            .iter()
            .map(|comment| comment.span.start as usize..comment.span.end as usize);
        let spans: Vec<_> = spans.collect();
        let claims = comments::read(code, &spans[spans.partition_point(|span| span.start < from)..]);
        parsed.diagnostics.is_empty().then(|| subjects::watch(code, &parsed.program, &spans, claims, depth))
    });
    watched.ok()?.filter(|(_, claims)| !claims.is_empty())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;

    const PIECES: &str = "\n¦\n¦ ¦;¦a¦a;¦'é'¦console.log(a)¦console.log(a);¦await a;¦const b = a;¦if (a) ¦else ¦for (;;) ¦\
        () => ¦{¦}¦({ a })¦[a]¦`${a}`¦/a/¦.b()¦// => 1\n¦// => [\n¦// → é\n¦// Output:\n¦//    2\n¦// 1, then 2\n¦//\n¦\
        //\u{a0}=>\u{a0}\n¦/* => 1 */¦/* Output:\n * é\n */¦/**/¦/***/";

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn watching_moves_no_line_and_leaves_a_program(code in jumble(PIECES, 10)) {
            let Some((watched, claims)) = watch(&code, Language::JavaScript, 0, 0) else { return Ok(()) };
            prop_assert_eq!(watched.matches('\n').count(), code.matches('\n').count());
            let parses = with_tree(&watched, Language::JavaScript, |_, parsed| parsed.diagnostics.is_empty());
            prop_assert!(parses.is_ok_and(|parses| parses), "{}", watched);
            for Claim { first_line, whole, .. } in claims {
                prop_assert!(code.get(first_line.clone()).is_some() && code[whole.clone()].starts_with('/'));
                prop_assert!(whole.start <= first_line.start && first_line.end <= whole.end);
            }
        }
    }
}

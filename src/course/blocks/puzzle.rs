//! `predict`, `blanks` and `order`.

use std::collections::HashSet;
use std::ops::Range;

use crate::compile::Syntax;
use crate::course::info::Info;
use crate::course::{Fence, Program};
use crate::diagnostic::Diagnostic;

/// What a learner must do before a program shows its output.
pub enum Puzzle {
    Predict,
    /// `gaps` are bytes of the program's own code, in order. The word bank is their words and the decoys.
    Blanks {
        gaps: Vec<Range<usize>>,
        decoys: Vec<String>,
    },
    Order,
}

impl Puzzle {
    /// The attribute that asks for it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Predict => "predict",
            Self::Blanks { .. } => "blanks",
            Self::Order => "order",
        }
    }
}

pub fn parse(info: &Info, Program { fence, code, .. }: &Program) -> Result<Option<Puzzle>, Diagnostic> {
    let error = |message: &str| Err(fence.span.error(message));
    let asked: Vec<_> = ["predict", "blanks", "order"].into_iter().filter(|name| info.has(name)).collect();
    match asked[..] {
        _ if info.has("decoys") && !info.has("blanks") => error("`decoys` needs `blanks`"),
        [] => Ok(None),
        [first, second, ..] => error(&format!("a block cannot have both `{first}` and `{second}`")),
        [name] if info.has("varies") => {
            error(&format!("`{name}` is graded by the output, so that cannot vary"))
        }
        ["predict"] => Ok(Some(Puzzle::Predict)),
        ["blanks"] => blanks(info, fence, &code.text).map(Some),
        _ => {
            let lines: HashSet<_> =
                code.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
            if lines.len() < 2 {
                error("`order` needs two different lines or more")
            } else {
                Ok(Some(Puzzle::Order))
            }
        }
    }
}

fn blanks(info: &Info, fence: &Fence, code: &str) -> Result<Puzzle, Diagnostic> {
    let comments = Syntax::in_language(code, info.dialect()).comments;
    let mut words: Vec<_> = info.words("blanks").collect();
    words.sort_by_key(|word| (std::cmp::Reverse(word.len()), *word));
    words.dedup();
    let mut gaps: Vec<Range<usize>> = Vec::new();
    for word in &words {
        let free = |gap: &Range<usize>| {
            !gaps.iter().chain(&comments).any(|taken| taken.start < gap.end && gap.start < taken.end)
        };
        let places = code.match_indices(word).map(|(at, _)| at..at + word.len());
        let found: Vec<_> = places.filter(|gap| stands_alone(code, gap) && free(gap)).collect();
        if found.is_empty() {
            let error = fence.span.error(format!("the blank `{word}` is not a word of this program"));
            return Err(error.suggest(word, code.split(|c| !is_name(c)).filter(|other| other != word)));
        }
        gaps.extend(found);
    }
    gaps.sort_by_key(|gap| gap.start);
    let decoys: Vec<String> = info.words("decoys").map(str::to_owned).collect();
    if let Some(decoy) = decoys.iter().find(|decoy| words.contains(&decoy.as_str())) {
        return Err(fence.span.error(format!("`{decoy}` is both a blank and a decoy")));
    }
    if words.len() + decoys.len() < 2 {
        return Err(fence
            .span
            .error("a word bank of one word leaves nothing to choose")
            .hint("add `decoys`"));
    }
    Ok(Puzzle::Blanks { gaps, decoys })
}

/// Whether the bytes are a whole name, number or operator, and not part of a longer one.
fn stands_alone(code: &str, gap: &Range<usize>) -> bool {
    let is_operator = |c: char| "+-*/%<>=!&|^?".contains(c);
    let joins = |a: Option<char>, b: Option<char>| {
        a.zip(b).is_some_and(|(a, b)| is_name(a) && is_name(b) || is_operator(a) && is_operator(b))
    };
    let word = &code[gap.clone()];
    !joins(code[..gap.start].chars().next_back(), word.chars().next())
        && !joins(word.chars().next_back(), code[gap.end..].chars().next())
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

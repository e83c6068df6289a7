//! Applies a `diff try` block.

use super::{Code, Fence};
use crate::diagnostic::Diagnostic;

/// One line of a diff, with its index in the block.
struct Line<'a> {
    index: usize,
    /// `-`, `+`, or a space for context.
    sign: char,
    text: &'a str,
}

/// Makes the edit in whichever of `targets` it matches. `what` names them for an error.
pub fn apply(fence: &Fence, targets: &mut [&mut Code], what: &str) -> Result<(), Diagnostic> {
    let lines = parse(&fence.code.text);
    if !lines.iter().any(|line| matches!(line.sign, '+' | '-')) {
        return Err(fence.span.error("this edit has no line that starts with `+` or `-`"));
    }
    for hunk in lines.split(|line| line.sign == '@').map(trim_blank).filter(|hunk| !hunk.is_empty()) {
        let span = fence.code.origin(hunk[0].index + 1).unwrap_or_else(|| fence.span.clone());
        let old: Vec<&str> = hunk.iter().filter(|line| line.sign != '+').map(|line| line.text).collect();
        if old.is_empty() {
            return Err(span
                .error("this edit does not say where its lines go")
                .hint("add the line before them as context"));
        }
        // Indentation counts only if it has to, since diffs are often typed with a space too many or too few.
        let exact = find(targets, &old, str::trim_end);
        match if exact.is_empty() { find(targets, &old, str::trim) } else { exact }[..] {
            [(target, start)] => *targets[target] = splice(targets[target], start, hunk, &fence.code),
            [] => {
                let lines = targets.iter().flat_map(|code| code.text.lines().map(str::trim));
                let missing =
                    old.iter().map(|line| line.trim()).find(|old| !lines.clone().any(|line| line == *old));
                let error =
                    span.error(format!("the lines that this edit removes or keeps are not in {what}"));
                return Err(match missing {
                    Some(line) => error.note(format!("no line reads `{line}`")).suggest(line, lines),
                    None => error.hint("put `@@` between changes to different places"),
                });
            }
            ref several => {
                let error = span.error(format!("this edit matches {} places in {what}", several.len()));
                return Err(error.hint("add a line of context before or after it"));
            }
        }
    }
    Ok(())
}

fn parse(diff: &str) -> Vec<Line<'_>> {
    let lines = diff.split_terminator('\n').enumerate();
    let has_header =
        diff.starts_with("--- ") && diff.lines().nth(1).is_some_and(|line| line.starts_with("+++ "));
    let line = |(index, text): (usize, &'_ str)| match text.chars().next() {
        Some(sign @ ('+' | '-' | ' ')) => (index, sign, 1),
        _ => (index, if text.starts_with("@@") { '@' } else { ' ' }, 0),
    };
    let lines = lines.skip(if has_header { 2 } else { 0 }).map(|entry| (line(entry), entry.1));
    lines.map(|((index, sign, skip), text)| Line { index, sign, text: &text[skip..] }).collect()
}

fn trim_blank<'a, 'b>(hunk: &'a [Line<'b>]) -> &'a [Line<'b>] {
    let counts = |line: &Line| line.sign != ' ' || !line.text.trim().is_empty();
    let (first, last) = (hunk.iter().position(counts), hunk.iter().rposition(counts));
    first.zip(last).map_or(&[], |(first, last)| &hunk[first..=last])
}

/// Each target and line at which `old` stands.
fn find(targets: &[&mut Code], old: &[&str], trim: fn(&str) -> &str) -> Vec<(usize, usize)> {
    let old: Vec<_> = old.iter().copied().map(trim).collect();
    let mut found = Vec::new();
    for (target, code) in targets.iter().enumerate() {
        let lines: Vec<_> = code.text.split_terminator('\n').map(trim).collect();
        let windows = lines.windows(old.len()).enumerate();
        found.extend(windows.filter(|(_, window)| *window == old).map(|(start, _)| (target, start)));
    }
    found
}

fn splice(code: &Code, start: usize, hunk: &[Line], diff: &Code) -> Code {
    let mut edited = code.slice(0..start);
    let mut next = start;
    for line in hunk {
        match line.sign {
            '+' => edited.append(&diff.filter_map(|index, _| (index == line.index).then_some(line.text))),
            ' ' => edited.append(&code.slice(next..next + 1)),
            _ => {}
        }
        next += usize::from(line.sign != '+');
    }
    edited.append(&code.slice(next..code.len()));
    edited
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::diagnostic::Source;

    fn edit(code: &str, diff: &str) -> Result<String, String> {
        let block = format!("```diff try\n{diff}\n```");
        let fence = Fence::new(&Source::new("a.md", &block).span(0..block.len()), diff);
        let mut code = Code::of_file(&Source::new("a.js", code));
        apply(&fence, &mut [&mut code], "the program").map_err(|error| error.message.clone())?;
        Ok(code.text)
    }

    #[test]
    fn context_picks_the_place_and_hunks_apply_in_turn() {
        assert_eq!(edit("a\nx\nb\nx\nc", " b\n-x\n+y\n@@\n-a").unwrap(), "x\nb\ny\nc\n");
    }

    #[test]
    fn indentation_counts_only_when_it_tells_places_apart() {
        assert_eq!(edit("  x\nx", "-  x\n+  y").unwrap(), "  y\nx\n");
        assert_eq!(edit("if (a) {\n  x\n}", "if (a) {\n- x\n+  y").unwrap(), "if (a) {\n  y\n}\n");
    }

    #[test]
    fn an_edit_must_match_exactly_once() {
        assert_eq!(edit("x\nx", "-x").unwrap_err(), "this edit matches 2 places in the program");
        assert!(edit("x", "-y").unwrap_err().ends_with("are not in the program"));
        assert!(edit("x", "+y").unwrap_err().contains("does not say where"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_diff_panics(code in "[aé \n]{0,12}", diff in "(@@|--- |\\+\\+\\+ |[-+ aé\r\n]){0,16}") {
            let _ = edit(&code, &diff);
        }
    }
}

//! Code to HTML, a `<span class="l">` for each line. Colours are short classes that the editor uses too.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use syntect::parsing::{ParseState, Scope, ScopeStack, ScopeStackOp, SyntaxSet};

use super::html::push_text;
use super::javascript;

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// What books call a language, and what its grammar goes by.
const ALIASES: [(&str, &str); 14] = [
    ("shell", "sh"),
    ("csharp", "cs"),
    ("fsharp", "fs"),
    ("pwsh", "powershell"),
    ("docker", "dockerfile"),
    ("containerfile", "dockerfile"),
    ("golang", "go"),
    ("objc", "objective-c"),
    ("python3", "py"),
    ("batch", "bat"),
    ("dotenv", "env"),
    ("gql", "graphql"),
    ("mdx", "md"),
    ("jinja", "j2"),
];

/// The first whose scope matches gives the class.
static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("keyword.operator", ""),
        ("keyword", "k"),
        ("constant", "n"),
        ("string", "s"),
        ("entity.name.tag", "k"),
        ("entity", "f"),
        ("comment", "c"),
        ("source", ""),
        ("storage", "k"),
        ("variable.language", "k"),
        ("variable.function", "f"),
        ("support", "f"),
        ("markup.heading", "k"),
        ("markup.inserted", "added"),
        ("markup.deleted", "removed"),
    ];
    classes.map(|(scope, class)| (Scope::new(scope).expect("the scope is well formed"), class)).into()
});

/// Code with a longer line is left plain: it was not written to be read, and grammars are slow on it.
const MAX_LINE: usize = 2000;

/// The lines of `code`, with those in `marks` marked.
pub fn highlight(code: &str, language: &str, marks: &[RangeInclusive<usize>]) -> String {
    let mut lines = Lines { html: String::with_capacity(code.len() * 3), marks, count: 0, is_open: false };
    let language =
        if code.lines().any(|line| line.len() > MAX_LINE) { String::new() } else { language.to_lowercase() };
    match &*language {
        "" | "text" | "txt" | "plain" | "output" => lines.push(code, ""),
        "diff" => code.split_inclusive('\n').for_each(|line| lines.push_change(line)),
        "js" | "javascript" | "mjs" | "cjs" | "jsx" | "json" | "jsonc" | "json5" => {
            lines.push_javascript(code, false)
        }
        "ts" | "typescript" | "mts" | "cts" => lines.push_javascript(code, true),
        "console" | "shell-session" | "shellsession" | "terminal" => {
            code.split_inclusive('\n').for_each(|line| lines.push_session(line))
        }
        other => lines.push_other(code, other),
    }
    lines.close();
    lines.html
}

/// Writes coloured text, cutting it at line ends.
struct Lines<'a> {
    html: String,
    marks: &'a [RangeInclusive<usize>],
    count: usize,
    is_open: bool,
}

impl Lines<'_> {
    fn push_javascript(&mut self, code: &str, has_types: bool) {
        let mut done = 0;
        javascript::colour(code, has_types, |part, class| {
            self.push(&code[done..part.start], "");
            done = part.end;
            self.push(&code[part], class);
        });
        self.push(&code[done..], "");
    }

    /// A line in a terminal: a command after its prompt, or else output.
    fn push_session(&mut self, line: &str) {
        match ["$ ", "% ", "> ", "# "].iter().find(|prompt| line.starts_with(**prompt)) {
            Some(prompt) => {
                self.push(prompt, "c");
                self.push_other(&line[prompt.len()..], "sh");
            }
            None => self.push(line, ""),
        }
    }

    fn push_other(&mut self, code: &str, language: &str) {
        let name = ALIASES.iter().find(|(alias, _)| *alias == language).map_or(language, |(_, name)| name);
        let Some(grammar) = GRAMMARS.find_syntax_by_token(name) else { return self.push(code, "") };
        let (mut parser, mut stack) = (ParseState::new(grammar), ScopeStack::new());
        for piece in code.split_inclusive('\n') {
            let (mut done, mut class) = (0, class_of(&stack));
            let changes = parser.parse_line(piece, &GRAMMARS).unwrap_or_default();
            for group in changes.chunk_by(|a, b| a.0 == b.0) {
                let next = apply(&mut stack, group);
                if next != class {
                    let at = group[0].0.max(done);
                    self.push(&piece[done..at], class);
                    (done, class) = (at, next);
                }
            }
            self.push(&piece[done..], class);
        }
    }

    fn push(&mut self, text: &str, class: &str) {
        let mut rest = text;
        while !rest.is_empty() {
            // Most texts are a few bytes, on which `split_inclusive` is slow.
            let end = rest.bytes().position(|byte| byte == b'\n');
            let content = &rest[..end.unwrap_or(rest.len())];
            rest = end.map_or("", |end| &rest[end + 1..]);
            if !self.is_open {
                let is_marked = self.marks.iter().any(|marked| marked.contains(&(self.count + 1)));
                self.open(if is_marked { " marked" } else { "" });
            }
            if class.is_empty() || content.is_empty() {
                push_text(&mut self.html, content);
            } else {
                self.html.extend(["<span class=\"", class, "\">"]);
                push_text(&mut self.html, content);
                self.html.push_str("</span>");
            }
            if end.is_some() {
                self.close();
            }
        }
    }

    /// A line of a diff.
    fn push_change(&mut self, line: &str) {
        self.open(match line.bytes().next() {
            Some(b'+') => " added",
            Some(b'-') => " removed",
            _ => "",
        });
        self.push(line, "");
    }

    fn open(&mut self, class: &str) {
        self.html.extend(["<span class=\"l", class, "\">"]);
        self.count += 1;
        self.is_open = true;
    }

    fn close(&mut self) {
        if std::mem::take(&mut self.is_open) {
            self.html.push_str("\n</span>");
        }
    }
}

/// Makes the changes at one place, and gives the class from there on.
fn apply(stack: &mut ScopeStack, changes: &[(usize, ScopeStackOp)]) -> &'static str {
    match changes.iter().try_for_each(|(_, change)| stack.apply(change)) {
        Ok(()) => class_of(stack),
        Err(_) => "",
    }
}

/// The class of the innermost scope that has one.
fn class_of(stack: &ScopeStack) -> &'static str {
    let class = |&scope: &Scope| CLASSES.iter().find(|(known, _)| known.is_prefix_of(scope));
    stack.as_slice().iter().rev().find_map(class).map_or("", |&(_, class)| class)
}

#[cfg(test)]
mod tests {
    use super::highlight;

    /// The highlighted code, with `‹k let›` for a span.
    fn marked_up(code: &str, language: &str) -> String {
        let html =
            highlight(code, language, &[]).replace("<span class=\"l\">", "").replace("\n</span>", "\n");
        let html = html.replace("<span class=\"", "‹").replace("\">", " ").replace("</span>", "›");
        html.trim_end().replace("&gt;", ">").replace("&lt;", "<")
    }

    #[test]
    fn javascript_tokens_end_where_the_language_ends_them() {
        for (code, expected) in [
            ("const x1 = f(0x1f, 1.5e3);", "‹k const› x1 = ‹f f›(‹n 0x1f›, ‹n 1.5e3›);"),
            ("a.new + iffy + año + [...new A]", "a.new + iffy + año + [...‹k new› A]"),
            (r#""a\"//" + 'b' // "c"#, r#"‹s "a\"//"› + ‹s 'b'› ‹c // "c›"#),
            ("/* a\n`b */ null", "‹c /* a›\n‹c `b */› ‹n null›"),
            ("a / b / c; i++ / n / m", "a / b / c; i++ / n / m"),
            (r#"s = /["/]\//g; return /`/"#, r#"s = ‹s /["/]\//g›; ‹k return› ‹s /`/›"#),
            ("`a\n\\` $b` + 1", "‹s `a›\n‹s \\` $b`› + ‹n 1›"),
            ("`a${f({ b: `c${1}` })}d` + e", "‹s `a›${‹f f›({ b: ‹s `c›${‹n 1›}‹s `› })}‹s d`› + e"),
        ] {
            assert_eq!(marked_up(code, "js"), expected);
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn any_text_as_javascript_comes_out_whole(code in r#"([`'"/*\\{}$.\[\] \né0a]|\$\{|return|from){0,30}"#) {
            let tags = regex::Regex::new("<[^>]*>").unwrap();
            let text = tags.replace_all(&highlight(&code, "js", &[]), "").into_owned();
            proptest::prop_assert_eq!(text.trim_end_matches('\n'), code.trim_end_matches('\n'));
        }
    }

    #[test]
    fn other_languages_get_the_same_classes() {
        assert_eq!(marked_up("let n = 1; // one", "rust"), "‹k let› n = ‹n 1›; ‹c // one›");
        assert_eq!(marked_up("let n = <b>", "no-such-language"), "let n = <b>");
        assert_eq!(marked_up("interface A { type: string }", "ts"), "‹k interface› A { type: ‹f string› }");
    }

    #[test]
    fn the_languages_of_programming_books_have_colour() {
        for (language, code) in [
            ("toml", "a = 1"),
            ("Dockerfile", "FROM node"),
            ("tsx", "const a = <b />;"),
            ("console", "$ echo 'a'"),
            ("powershell", "Write-Host 'a'"),
            ("ini", "; note"),
            ("jsonc", "// note"),
            ("scss", "$a: 1px;"),
            ("vue", "<template><p>a</p></template>"),
            ("svelte", "<p>{a}</p>"),
            ("kotlin", "val a = 1"),
            ("swift", "let a = 1"),
            ("csharp", "var a = 1;"),
            ("graphql", "query { a }"),
        ] {
            assert!(marked_up(code, language).contains('‹'), "{language}");
        }
        for (alias, name) in super::ALIASES {
            assert!(super::GRAMMARS.find_syntax_by_token(name).is_some(), "{alias}");
        }
    }
}

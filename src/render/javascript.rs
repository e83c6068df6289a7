//! JavaScript, as far as colour goes. syntect's grammar for it would be the slowest part of a build.

use std::ops::Range;

use logos::Logos;

/// A piece of code. Operators are none of these.
#[derive(Clone, Copy, Logos, PartialEq)]
#[logos(skip r"[ \t\r\n]+")]
enum Token {
    #[regex("async|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|export")]
    #[regex("extends|finally|for|function|if|import|in|instanceof|let|new|of|return|static|switch")]
    #[regex("throw|try|typeof|var|void|while|yield", priority = 10)]
    Keyword,
    #[regex("this|super")]
    This,
    #[regex("true|false|null|undefined|NaN|Infinity")]
    #[regex(r"[0-9]([xXbBoO][0-9a-fA-F_]+|[0-9_]*(\.[0-9_]*)?([eE][-+]?[0-9]+)?)n?")]
    Constant,
    #[regex(r"[A-Za-z_$\x{80}-\x{10ffff}][0-9A-Za-z_$\x{80}-\x{10ffff}]*", priority = 1)]
    Name,
    #[regex(r#""([^"\\\n]|\\(?s:.))*"?|'([^'\\\n]|\\(?s:.))*'?"#)]
    Text,
    #[regex(r"//[^\n]*|/\*([^*]|\*+[^*/])*\**/?", allow_greedy = true)]
    Comment,
    #[token("/")]
    Slash,
    #[token("`")]
    Backtick,
    #[token("{")]
    Open,
    #[token("}")]
    Close,
    #[token(".")]
    Dot,
    #[token("...")]
    Spread,
    /// What no regular expression can follow, the `<` of a closing tag included.
    #[regex(r"[)\]<]|\+\+|--")]
    Ending,
}

/// What ends the text of a template.
#[derive(Logos, PartialEq)]
#[logos(skip r"[^`\\$]+|\\(?s:.)?|\$")]
enum Template {
    #[token("`")]
    End,
    #[token("${")]
    Hole,
}

/// A regular expression after its first slash.
#[derive(Logos)]
enum Pattern {
    #[regex(r"([^/\\\[\n]|\\.|\[([^\]\\\n]|\\.)*\])+/[a-z]*")]
    Rest,
}

/// TypeScript's own words. Each can also be a name, so it counts only before another word or a bracket.
const TYPE_KEYWORDS: &str = "abstract as declare enum implements infer interface is keyof namespace override private \
                             protected public readonly satisfies type";
const TYPES: &str = "any bigint boolean never number object string symbol unknown";

/// Calls `paint` with each part of `code` that has a colour, and its class, in order.
pub fn colour(code: &str, has_types: bool, mut paint: impl FnMut(Range<usize>, &'static str)) {
    use Token::*;
    let mut lexer = Token::lexer(code);
    let mut previous = None;
    // For each open brace, whether it is a template's.
    let mut braces = Vec::new();
    while let Some(token) = lexer.next() {
        let (mut token, Range { start, end }, rest) = (token.ok(), lexer.span(), lexer.remainder());
        if previous == Some(Dot) && matches!(token, Some(Keyword | This | Constant)) && is_word(lexer.slice())
        {
            token = Some(Name);
        }
        match token {
            Some(Comment) => paint(start..end, "c"),
            Some(Keyword | This) => paint(start..end, "k"),
            Some(Constant) => paint(start..end, "n"),
            Some(Text) => paint(start..end, "s"),
            Some(Name) if rest.starts_with('(') => paint(start..end, "f"),
            Some(Name)
                if lexer.slice() == "from" && rest.trim_start_matches(' ').starts_with(['"', '\'']) =>
            {
                paint(start..end, "k")
            }
            Some(Name) if has_types && previous != Some(Dot) => {
                let is_among = |words: &str| words.split(' ').any(|word| word == lexer.slice());
                let starts_type = |c: char| c.is_alphabetic() || "_{[(".contains(c);
                if is_among(TYPE_KEYWORDS)
                    && rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(starts_type))
                {
                    paint(start..end, "k")
                } else if is_among(TYPES) && !rest.starts_with([':', '.']) {
                    paint(start..end, "f")
                }
            }
            Some(Slash) if matches!(previous, None | Some(Keyword | Open | Spread)) => {
                let mut pattern = Pattern::lexer(rest);
                if let Some(Ok(Pattern::Rest)) = pattern.next() {
                    lexer.bump(pattern.span().end);
                    paint(lexer.span(), "s");
                    token = Some(Text);
                }
            }
            Some(Open) => braces.push(false),
            Some(Backtick | Close) if token == Some(Backtick) || braces.pop() == Some(true) => {
                let from = if token == Some(Backtick) { start } else { end };
                let mut template = Template::lexer(rest);
                let is_hole = template.next() == Some(Ok(Template::Hole));
                let mark = template.span();
                lexer.bump(mark.end);
                paint(from..end + if is_hole { mark.start } else { mark.end }, "s");
                braces.extend(is_hole.then_some(true));
                token = Some(if is_hole { Open } else { Text });
            }
            _ => {}
        }
        if token != Some(Comment) {
            previous = token;
        }
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
}

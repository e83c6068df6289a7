//! What must be known of JavaScript before it runs: whether it is a module, and what it imports.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{SourceType, Span};

/// Far deeper than any engine goes. It bounds the stack that the parser needs.
const MAX_NESTING: isize = 20_000;

/// The outline of a piece of code. Ranges are bytes of it.
#[derive(Clone, Default)]
pub struct Outline {
    pub is_module: bool,
    /// The string literals that it imports, with their quotes, in order.
    pub imports: Vec<Range<usize>>,
    /// Where it calls `import()` with anything but a string literal.
    pub computed_import: Option<usize>,
    /// Where it reads `import.meta`.
    pub import_meta: Option<usize>,
    pub comments: Vec<Range<usize>>,
    /// The first syntax error.
    pub error: Option<(usize, String)>,
}

/// The outline of code that may be a module. Most programs plainly are not, and are not parsed.
pub fn module_outline(code: &str) -> Outline {
    if ["import", "export", "await"].iter().any(|word| code.contains(word)) {
        outline(code)
    } else {
        Outline::default()
    }
}

pub fn outline(code: &str) -> Outline {
    let mut depth = 0;
    let too_deep = code.bytes().position(|byte| {
        depth += isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte));
        depth > MAX_NESTING
    });
    if let Some(at) = too_deep {
        return Outline { error: Some((at, "brackets are nested too deeply".into())), ..Outline::default() };
    }
    // The parser recurses without a limit, so it gets a stack that fits the worst that this much code can do.
    let thread = std::thread::Builder::new().stack_size((code.len() * 4096).clamp(1 << 20, 1 << 30));
    std::thread::scope(|scope| thread.spawn_scoped(scope, || parse(code)).ok()?.join().ok()).unwrap_or_else(
        || Outline { error: Some((0, "there is no memory to parse this".into())), ..Outline::default() },
    )
}

fn parse(code: &str) -> Outline {
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parse_as = |kind| Parser::new(&allocator, code, kind).with_options(options).parse();
    // As in Node, a script is tried first.
    let script = parse_as(SourceType::script());
    let is_module = !script.diagnostics.is_empty() || script.module_record.has_module_syntax;
    let parsed = if is_module { parse_as(SourceType::mjs()) } else { script };

    let range = |span: Span| span.start as usize..span.end as usize;
    let record = &parsed.module_record;
    let dynamic = record.dynamic_imports.iter().map(|import| range(import.module_request));
    let (mut imports, computed): (Vec<_>, Vec<_>) =
        dynamic.partition(|literal| is_literal(&code[literal.clone()]));
    imports.extend(record.requested_modules.values().flatten().map(|request| range(request.span)));
    imports.sort_by_key(|literal| literal.start);
    let error = parsed.diagnostics.iter().next().map(|error| {
        let at = error.labels.iter().next().map_or(0, |label| label.offset() as usize);
        (at, error.message.to_string())
    });
    Outline {
        is_module,
        imports,
        computed_import: computed.first().map(|argument| argument.start),
        import_meta: record.import_metas.first().map(|span| span.start as usize),
        comments: parsed.program.comments.iter().map(|comment| range(comment.span)).collect(),
        error,
    }
}

fn is_literal(argument: &str) -> bool {
    ['"', '\'', '`'].into_iter().any(|quote| {
        let inside = argument.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
        inside.is_some_and(|inside| !inside.contains(quote) && !inside.contains("${"))
    })
}

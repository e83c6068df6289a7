//! TypeScript to JavaScript. Its types are `tsc`'s to check.

use std::path::{Path, PathBuf};

use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_semantic::SemanticBuilder;
use oxc_transformer::{TransformOptions, Transformer};

use super::Language;
use super::syntax::{first_error, with_tree};

/// The JavaScript, the source's line for each of its lines, and what the source imports.
type Stripped = (String, Vec<u32>, Vec<(String, bool)>);

/// As from `tsc`, the result is strict.
pub fn strip(code: &str) -> Result<Stripped, (usize, String)> {
    with_tree(code, Language::TypeScript, |allocator, mut parsed| {
        first_error(&parsed.diagnostics).map_or(Ok(()), Err)?;
        let requested = parsed.module_record.requested_modules.iter();
        let mut specifiers: Vec<_> = requested
            .map(|(specifier, places)| (specifier.to_string(), places.iter().all(|place| place.is_type)))
            .collect();
        specifiers.sort();

        let program = &mut parsed.program;
        let scoping = SemanticBuilder::new().with_enum_eval(true).build(program).semantic.into_scoping();
        let transformer = Transformer::new(allocator, Path::new("lesson.ts"), &TransformOptions::default());
        first_error(&transformer.build_with_scoping(scoping, program).diagnostics).map_or(Ok(()), Err)?;

        let (source_map_path, comments) = (Some(PathBuf::new()), CommentOptions::disabled());
        let options = CodegenOptions { source_map_path, comments, ..CodegenOptions::default() };
        let printed = Codegen::new().with_options(options).build(program);
        let mut lines: Vec<u32> = Vec::new();
        for token in printed.map.iter().flat_map(|map| map.get_tokens()) {
            if lines.len() <= token.get_dst_line() as usize {
                lines.resize(token.get_dst_line() as usize, lines.last().copied().unwrap_or(1));
                lines.push(token.get_src_line() + 1);
            }
        }
        let code =
            printed.code.strip_prefix("#!").map_or_else(|| printed.code.clone(), |rest| format!("//{rest}"));
        Ok((format!("\"use strict\";{code}"), lines, specifiers))
    })?
}

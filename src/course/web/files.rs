//! Finds the files of the course that a web program names. An address may stand in HTML, in CSS or in a string that
//! becomes either, so it is told by its ending. One that leads nowhere is an error only if the page loads it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::compile::Asset;
use crate::course::Code;
use crate::course::imports::Resolver;
use crate::diagnostic::{Diagnostic, Source};

const ENDINGS: &str = "png|jpe?g|gif|webp|avif|svg|ico|mp3|wav|ogg|m4a|mp4|webm|vtt|woff2?|ttf|otf|css|js|json|txt|csv|tsv|xml|html";

/// An address after a quote, a bracket, `=` or a comma.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"(?i)["'`(=,]\s*([^"'`()<>=,:?#\n]+?\.(?:{ENDINGS}))\b"#)).unwrap()
});

pub fn named_in<'a>(
    texts: impl Iterator<Item = &'a Code>,
    page: &Path,
    resolver: &mut Resolver,
) -> Result<BTreeMap<String, Arc<Asset>>, Diagnostic> {
    let mut files = BTreeMap::new();
    let mut waiting: Vec<_> = texts.map(|code| (code.clone(), page.to_owned())).collect();
    while let Some((code, from)) = waiting.pop() {
        for found in ADDRESS.captures_iter(&code.text).filter_map(|found| found.get(1)) {
            let address = percent_decode_str(found.as_str()).decode_utf8_lossy();
            let Some(span) = code.origin_of(found.start()).filter(|_| !address.starts_with('/')) else {
                continue;
            };
            let Some((file, path)) = resolver.find_file(&address, &from) else { continue };
            if files.contains_key(&path)
                || resolver.modules.iter().any(|module| module.path == path && path.ends_with("js"))
            {
                continue;
            }
            let mut bytes = resolver.reader.read_bytes(&file).map_err(|problem| span.error(problem))?;
            let mime = mime_guess::from_path(&file).first_or_octet_stream();
            let is_text =
                mime.type_() == "text" || ["json", "svg", "javascript"].contains(&mime.subtype().as_str());
            if let Some(text) = str::from_utf8(&bytes).ok().filter(|_| is_text) {
                // Git may change line endings, and the lock must not.
                let code = Code::of_file(&Source::new(resolver.reader.project.display(&file), text));
                bytes = text.replace("\r\n", "\n").into();
                // A style sheet's addresses start from its own folder, and a script's from the page's.
                waiting.extend((mime.subtype() == "css").then(|| (code.clone(), file.clone())));
                waiting.extend(
                    (mime.subtype() == "javascript" || mime.subtype() == "json")
                        .then(|| (code, page.to_owned())),
                );
            }
            files.insert(path, Arc::new(Asset::new(mime.essence_str(), &bytes)));
        }
    }
    Ok(files)
}

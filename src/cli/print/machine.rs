//! Reports for other programs. Whatever a lesson says stays text in each.

use std::collections::BTreeMap;

use quick_xml::escape::escape;
use serde_json::json;

use super::human::harmless;
use super::{Report, render};
use crate::diagnostic::Diagnostic;

pub fn json(report: &Report) -> String {
    let entry = |error: &Diagnostic| {
        json!({
            "severity": "error",
            "file": file(&error.span.source.path),
            "line": error.span.line(),
            "message": error.message,
            "hint": error.hint,
            "rendered": render(error, false),
        })
    };
    format!(
        "{:#}\n",
        json!({ "summary": report.summary, "diagnostics": report.diagnostics.iter().map(entry).collect::<Vec<_>>() })
    )
}

/// A test for each file that holds, and one for each error.
pub fn junit(report: &Report) -> String {
    let text = |text: &str| escape(harmless(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned();
    let mut by_file: BTreeMap<_, Vec<_>> = report.files.iter().map(|path| (path, Vec::new())).collect();
    for error in &report.diagnostics {
        by_file.entry(&error.span.source.path).or_default().push(error);
    }
    let mut cases = Vec::new();
    for (path, errors) in by_file {
        let path = text(&file(path));
        if errors.is_empty() {
            cases.push(format!(r#"    <testcase classname="{path}" name="{path}" file="{path}"/>"#));
        }
        for error in errors {
            let (line, message, detail) =
                (error.span.line(), text(&error.message), text(&render(error, false)));
            let failure = format!(r#"<failure message="{message}">{detail}</failure>"#);
            cases.push(format!(r#"    <testcase classname="{path}" name="{path}:{line}" file="{path}" line="{line}">{failure}</testcase>"#));
        }
    }
    let counts =
        format!(r#"name="tickbook" tests="{}" failures="{}""#, cases.len(), report.diagnostics.len());
    let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    format!(
        "{declaration}\n<testsuites {counts}>\n  <testsuite {counts}>\n{}\n  </testsuite>\n</testsuites>\n",
        cases.join("\n")
    )
}

/// One workflow command for each error, each on one line.
pub fn github(report: &Report) -> String {
    // The runner also obeys `##[command]` anywhere in a line.
    let data = |text: &str| {
        text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A").replace("##[", "## [")
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let command = |error: &Diagnostic| {
        let (path, line) = (property(&file(&error.span.source.path)), error.span.line());
        format!(
            "::error file={path},line={line},title=tickbook::{}\n",
            data(render(error, false).trim_start_matches("error: "))
        )
    };
    report.diagnostics.iter().map(command).collect()
}

fn file(path: &std::path::Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

//! Reports for other programs. Whatever a lesson says stays text in each.

use std::collections::{BTreeMap, HashMap};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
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
    let text = |text: &str| harmless(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let mut by_file: BTreeMap<_, Vec<_>> = report.files.iter().map(|path| (path, Vec::new())).collect();
    for error in &report.diagnostics {
        by_file.entry(&error.span.source.path).or_default().push(error);
    }
    let mut suite = TestSuite::new("tickbook");
    for (path, errors) in by_file {
        let path = text(&file(path));
        let case = |name: &str, status| {
            let mut case = TestCase::new(name, status);
            case.set_classname(&path).extra.insert("file".into(), path.as_str().into());
            case
        };
        if errors.is_empty() {
            suite.add_test_case(case(&path, TestCaseStatus::success()));
        }
        // Readers of a report merge the tests that have one name.
        let mut errors_on_line = HashMap::new();
        for error in errors {
            let line = error.span.line();
            let name = match errors_on_line.entry(line).and_modify(|count| *count += 1).or_insert(1) {
                1 => format!("{path}:{line}"),
                count => format!("{path}:{line} ({count})"),
            };
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(text(&error.message)).set_description(text(&render(error, false)));
            let mut case = case(&name, status);
            case.extra.insert("line".into(), line.to_string().into());
            suite.add_test_case(case);
        }
    }
    quick_junit::Report::new("tickbook").add_test_suite(suite).to_string().expect("a string takes any report")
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
    crate::course::with_slashes(path).to_string_lossy().into()
}

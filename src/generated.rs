//! Writes the types that Rust and TypeScript share to `site/generated.ts`, and fails if that file was out of date.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::render::{ContentsRow, Move, PageData, Version};
use crate::run::{BrowserReply, BrowserRequest, NodeRequest, Outcome, TestResult};

const HEADER: &str =
    "// Generated from the Rust types by `cargo test generated`. Change those, and not this file.\n";

/// Each declaration by its name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), declaration);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn generated_types_are_current() {
    let mut declarations = Declarations::default();
    declarations.visit::<NodeRequest>();
    declarations.visit::<BrowserRequest>();
    declarations.visit::<BrowserReply>();
    declarations.visit::<crate::relay::News>();
    declarations.visit::<crate::relay::RoomRequest>();
    declarations.visit::<Outcome>();
    declarations.visit::<TestResult>();
    declarations.visit::<PageData>();
    declarations.visit::<ContentsRow>();
    declarations.visit::<Move>();
    declarations.visit::<Version>();
    let wanted = declarations.0.into_values().fold(HEADER.to_owned(), |all, one| all + &one);
    let wanted: String = wanted.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/site/generated.ts");
    if std::fs::read_to_string(file).ok().as_ref() != Some(&wanted) {
        std::fs::write(file, wanted).unwrap();
        panic!("site/generated.ts was out of date, and has been written anew");
    }
}

//! Listings that follow each other as tabs.

use super::info::Info;
use super::{Listing, Node};
use crate::diagnostic::Span;

/// The name in `tab="npm"`, or in VitePress's `sh [npm]`.
pub fn name(info: &str, span: &Span) -> Option<String> {
    let bracketed = || Some(info.trim_end().strip_suffix(']')?.split_once(" [")?.1);
    let name = match info.to_lowercase().contains("tab") {
        true => Info::parse(info, span).0.text("tab").or_else(bracketed).map(str::to_owned),
        false => bracketed().map(str::to_owned),
    };
    name.filter(|name| !name.trim().is_empty())
}

/// Adds a tab to those just above it. A name that they have already starts another set.
pub fn add(nodes: &mut Vec<Node>, name: String, listing: Listing) {
    match nodes.last_mut() {
        Some(Node::Tabs(tabs)) if tabs.iter().all(|(other, _)| *other != name) => tabs.push((name, listing)),
        _ => nodes.push(Node::Tabs(vec![(name, listing)])),
    }
}

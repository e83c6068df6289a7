//! What a piece of code uses. The runtime installs only that, and the witness watches only that.

use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentExpression, CallExpression, Expression, StaticMemberExpression};
use oxc_syntax::identifier::is_identifier_part;
use serde::Serialize;
use ts_rs::TS;

use super::reads::{Hooks, Reads};
use super::rewrite::Rewrites;
use super::syntax::Text;

const ONLY_NODE_SEES: &str = "what only Node's console can see";
const DIALOGS: [&str; 3] = ["alert", "prompt", "confirm"];
const LEGACY: &str = "a legacy property of `RegExp` or of functions";

/// What the tree of one piece of code shows.
#[derive(Default, Serialize, TS)]
pub struct Features {
    /// The variables and properties that it names, each with a space before and after it. A regular expression
    /// counts as `RegExp`, an async function as `async`, and a call such as `map.keys()` as `iterator()`
    /// unless a loop uses it up on the spot.
    names: String,
    /// What it does that engines do differently, and that leaves no trace while it runs.
    doubts: Vec<&'static str>,
    rewrites: Rewrites,
    /// What it reads, if that is all that it does.
    #[serde(skip)]
    pub reads: Option<Reads>,
    /// The same for each comparator that it gives to a sort.
    #[serde(skip)]
    pub comparators: Vec<Option<Reads>>,
    #[serde(skip)]
    pub(super) hooks: Hooks,
    /// Whether it uses `alert`, `prompt` or `confirm` without declaring it.
    #[serde(skip)]
    pub has_dialogs: bool,
}

impl Features {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.split_ascii_whitespace()
    }

    pub fn has_doubts(&self) -> bool {
        !self.doubts.is_empty()
    }
}

/// Gathers features from the nodes of a tree.
#[derive(Default)]
pub(super) struct Survey<'a> {
    features: Features,
    names: Vec<&'a str>,
    strings: Vec<&'a str>,
    /// The dialogs that it uses, and those that it declares a name for.
    dialogs: [Vec<&'a str>; 2],
    replaces_console_method: bool,
    /// How often it names a sorting method. One that it does not call at once may get any comparator.
    sorts: usize,
    /// How many calls make an iterator that it could go on to print.
    iterators: isize,
}

impl<'a> Survey<'a> {
    pub fn note(&mut self, node: AstKind<'a>, text: &Text) {
        self.features.hooks.note(node);
        self.features.rewrites.note(node, text);
        match node {
            AstKind::IdentifierReference(it) => {
                self.names.push(it.name.as_str());
                self.dialogs[0].extend(DIALOGS.into_iter().find(|name| it.name == *name));
            }
            AstKind::BindingIdentifier(it) => {
                self.dialogs[1].extend(DIALOGS.into_iter().find(|name| it.name == *name))
            }
            AstKind::IdentifierName(it) => self.names.push(it.name.as_str()),
            AstKind::StringLiteral(it) => self.strings.push(it.value.as_str()),
            AstKind::TemplateElement(it) => self.strings.push(it.value.raw.as_str()),
            AstKind::RegExpLiteral(_) => self.names.push("RegExp"),
            AstKind::Function(it) if it.r#async => self.names.push("async"),
            AstKind::ArrowFunctionExpression(it) if it.r#async => self.names.push("async"),
            AstKind::ComputedMemberExpression(it) if it.object.is_specific_id("RegExp") => self.doubt(LEGACY),
            AstKind::StaticMemberExpression(it) => self.member(it),
            AstKind::CallExpression(it) => self.call(it),
            AstKind::AssignmentExpression(it) => self.assignment(it),
            AstKind::ForOfStatement(it) => self.use_up(&it.right),
            AstKind::SpreadElement(it) => self.use_up(&it.argument),
            _ => {}
        }
    }

    pub fn finish(mut self, reads: Option<Reads>) -> Features {
        // A string can name a property, and where code is evaluated it can hold any names.
        let evaluates = self.has_any(&["eval", "Function"]);
        for string in std::mem::take(&mut self.strings) {
            if evaluates || string.chars().all(is_identifier_part) {
                self.names.extend(string.split(|c| !is_identifier_part(c)));
            }
        }
        if self.replaces_console_method
            && self.has_any(&["assert", "count", "group", "groupCollapsed", "table"])
        {
            self.doubt("a console whose methods are replaced");
        }
        if self.sorts > self.features.comparators.len() {
            self.features.comparators.push(None);
        }
        self.names.extend((self.iterators > 0).then_some("iterator()"));
        self.names.sort_unstable();
        self.names.dedup();
        let [used, declared] = &self.dialogs;
        let has_dialogs = used.iter().any(|name| !declared.contains(name));
        Features { names: format!(" {} ", self.names.join(" ")), reads, has_dialogs, ..self.features }
    }

    fn member(&mut self, it: &StaticMemberExpression) {
        let is_of = |name| it.object.is_specific_id(name);
        match it.property.name.as_str() {
            "sort" | "toSorted" => self.sorts += 1,
            "stackTraceLimit" => self.doubt(ONLY_NODE_SEES),
            "caller" | "arguments" => self.doubt(LEGACY),
            "prototype" | "escape" => {}
            _ if is_of("RegExp") => self.doubt(LEGACY),
            "revocable" if is_of("Proxy") => self.doubt("a revoked proxy"),
            "unscopables" if is_of("Symbol") => self.doubt("the properties that an engine adds"),
            _ => {}
        }
    }

    fn call(&mut self, it: &CallExpression) {
        self.iterators += isize::from(makes_iterator(it));
        let argument = |index: usize| it.arguments.get(index)?.as_expression();
        match it.callee.get_member_expr().and_then(|member| member.static_property_name()) {
            Some("sort" | "toSorted") => self.features.comparators.push(match argument(0) {
                Some(comparator) => Reads::of_comparator(comparator),
                None => it.arguments.is_empty().then(Reads::default),
            }),
            Some("from") => argument(0).into_iter().for_each(|source| self.use_up(source)),
            Some("setPrototypeOf") if argument(1).is_some_and(Expression::is_null) => {
                self.doubt(ONLY_NODE_SEES)
            }
            _ if it.callee.is_specific_id("structuredClone") && it.arguments.len() > 1 => {
                self.doubt("a transfer by `structuredClone`")
            }
            _ => {}
        }
    }

    fn assignment(&mut self, it: &AssignmentExpression) {
        let Some(target) = it.left.as_member_expression() else { return };
        match target.static_property_name() {
            Some("__proto__") if it.right.is_null() => self.doubt(ONLY_NODE_SEES),
            Some("log" | "warn") => self.replaces_console_method |= target.object().is_specific_id("console"),
            _ => {}
        }
    }

    fn use_up(&mut self, source: &Expression) {
        self.iterators -=
            isize::from(matches!(source, Expression::CallExpression(call) if makes_iterator(call)));
    }

    fn has_any(&self, names: &[&str]) -> bool {
        self.names.iter().any(|name| names.contains(name))
    }

    fn doubt(&mut self, reason: &'static str) {
        self.features.doubts.push(reason);
    }
}

fn makes_iterator(call: &CallExpression) -> bool {
    let is_maker = match &call.callee {
        Expression::StaticMemberExpression(it) => {
            matches!(it.property.name.as_str(), "keys" | "values" | "entries")
        }
        Expression::ComputedMemberExpression(it) => {
            it.expression.is_specific_member_access("Symbol", "iterator")
        }
        _ => false,
    };
    is_maker && call.arguments.is_empty()
}

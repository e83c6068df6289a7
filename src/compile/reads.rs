//! Tells whether code only reads. No engine can copy its heap, so only such code can share a run with other code.
//!
//! The answer errs on the side of "no". `body.length` only reads; `body.pop()` and `points(rosa)` may do anything.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    CallExpression, Expression, MethodDefinitionKind, PropertyKey, PropertyKind, Statement, UnaryOperator,
};
use oxc_ast_visit::Visit;

/// Built-ins that change nothing and take no callback. The list also has the globals that own some of them.
#[rustfmt::skip]
const READERS: &[&str] = &[
    "reference", "String", "Number", "Boolean", "Math", "abs", "ceil", "floor", "hypot", "max", "min", "pow", "round",
    "sign", "sqrt", "trunc", "at", "endsWith", "get", "has", "includes", "indexOf", "join", "lastIndexOf",
    "localeCompare", "padEnd", "padStart", "repeat", "slice", "split", "startsWith", "toFixed", "toLowerCase",
    "toString", "toUpperCase", "trim",
];

/// Methods that the language calls by itself.
const CONVERSIONS: [&str; 3] = ["toString", "valueOf", "toJSON"];

/// With any of these, a program can put its own code behind any operation.
const HOOK_MAKERS: [&str; 5] = ["Symbol", "Proxy", "defineProperty", "defineProperties", "__defineGetter__"];

/// All that a piece of code does, when it writes nothing and calls only `READERS`.
#[derive(Default)]
pub struct Reads {
    /// The properties that it reads, and the built-ins that it calls.
    names: Vec<String>,
    /// Whether it reads a property whose name it computes.
    has_computed_key: bool,
}

/// The ways in which reading from a program may run the program's own code.
#[derive(Default)]
pub struct Hooks {
    getters: Vec<String>,
    /// The `READERS` that it gives a meaning of its own.
    overrides: Vec<String>,
    /// Whether it has a hook that runs without being named, such as `valueOf` or a proxy.
    has_implicit: bool,
}

impl Reads {
    pub(super) fn of_body(statements: &[Statement]) -> Option<Self> {
        let mut reader = Reader(Some(Self::default()));
        statements.iter().for_each(|statement| reader.visit_statement(statement));
        reader.0
    }

    /// For a call of a sort's comparator, if that is written in place.
    pub(super) fn of_comparator(function: &Expression) -> Option<Self> {
        let mut reader = Reader(Some(Self::default()));
        match function {
            Expression::FunctionExpression(it) => {
                reader.visit_formal_parameters(&it.params);
                reader.visit_function_body(it.body.as_ref()?);
            }
            Expression::ArrowFunctionExpression(it) => {
                reader.visit_formal_parameters(&it.params);
                reader.visit_arrow_function_body(&it.body);
            }
            _ => return None,
        }
        reader.0
    }
}

/// Holds what was read so far, until it meets anything else.
struct Reader(Option<Reads>);

impl<'a> Visit<'a> for Reader {
    fn enter_node(&mut self, node: AstKind<'a>) {
        use AstKind::*;
        let Some(reads) = &mut self.0 else { return };
        match node {
            StaticMemberExpression(it) => reads.names.push(it.property.name.as_str().into()),
            ComputedMemberExpression(it) => reads.has_computed_key |= !it.expression.is_number_literal(),
            CallExpression(it) if let Some(names) = called_readers(it) => reads.names.extend(names),
            UnaryExpression(it) if it.operator != UnaryOperator::Delete => {}
            BindingProperty(it) if let Some(name) = it.key.static_name() => reads.names.push(name.into()),
            // Declarations are refused, so these come only from a comparator's parameters.
            FormalParameters(_) | FormalParameter(_) | BindingIdentifier(_) | ArrayPattern(_)
            | ObjectPattern(_) => {}
            FunctionBody(_) | BlockStatement(_) | IfStatement(_) | ReturnStatement(_) => {}
            IdentifierReference(_)
            | IdentifierName(_)
            | BooleanLiteral(_)
            | NullLiteral(_)
            | StringLiteral(_) => {}
            NumericLiteral(_) | BigIntLiteral(_) | TemplateLiteral(_) | TemplateElement(_) => {}
            ArrayExpression(_) | ObjectExpression(_) | ObjectProperty(_) | ParenthesizedExpression(_) => {}
            BinaryExpression(_) | LogicalExpression(_) | ConditionalExpression(_) | ChainExpression(_) => {}
            _ => self.0 = None,
        }
    }
}

/// The names that must have their built-in meaning for this call to only read.
fn called_readers(call: &CallExpression) -> Option<Vec<String>> {
    let (name, owner) = match &call.callee {
        Expression::Identifier(it) => (it.name.as_str(), None),
        Expression::StaticMemberExpression(it) => {
            (it.property.name.as_str(), it.object.is_specific_id("Math").then_some("Math"))
        }
        _ => return None,
    };
    READERS.contains(&name).then(|| [name].into_iter().chain(owner).map(str::to_owned).collect())
}

impl Hooks {
    pub(super) fn note(&mut self, node: AstKind) {
        match node {
            AstKind::MethodDefinition(it) if it.kind == MethodDefinitionKind::Get => {
                match it.key.static_name() {
                    Some(name) => self.getters.push(name.into()),
                    None => self.has_implicit |= it.computed,
                }
            }
            AstKind::MethodDefinition(it) => self.define_key(&it.key),
            AstKind::PropertyDefinition(it) => self.define_key(&it.key),
            // Such a getter is enumerable, so passing its object to `reference` calls it.
            AstKind::ObjectProperty(it) if it.kind == PropertyKind::Get => self.has_implicit = true,
            AstKind::ObjectProperty(it) if !it.value.is_literal() => self.define_key(&it.key),
            AstKind::BindingIdentifier(it) => self.define(it.name.as_str()),
            AstKind::AssignmentExpression(it) => {
                self.define(it.left.get_identifier_name().unwrap_or_default());
            }
            AstKind::IdentifierReference(it) => self.has_implicit |= HOOK_MAKERS.contains(&it.name.as_str()),
            AstKind::IdentifierName(it) => self.has_implicit |= HOOK_MAKERS.contains(&it.name.as_str()),
            _ => {}
        }
    }

    pub(super) fn may_run_for(&self, reads: &Reads) -> bool {
        let is_hooked = |name| self.getters.contains(name) || self.overrides.contains(name);
        self.has_implicit
            || reads.has_computed_key && !self.getters.is_empty()
            || reads.names.iter().any(is_hooked)
    }

    fn define_key(&mut self, key: &PropertyKey) {
        self.define(&key.static_name().unwrap_or_default());
    }

    fn define(&mut self, name: &str) {
        self.has_implicit |= CONVERSIONS.contains(&name);
        self.overrides.extend(READERS.contains(&name).then(|| name.to_owned()));
    }
}

#[cfg(test)]
mod tests {
    use crate::compile::{Artifact, Syntax};

    fn only_reads(program: &str, expression: &str) -> bool {
        let probe = Syntax::of(&format!("return [({expression})]"));
        Artifact::generated(program.into()).is_unchanged_by(probe.features.reads.as_ref())
    }

    #[test]
    fn properties_operators_and_plain_built_ins_only_read() {
        let program = "class Game { get over() {} move() {} } const at = 1, game = new Game();";
        for expression in
            ["game.body[0].x * 2", "Math.round(reference('a.b', { n: game.n }).c)", "`${a?.b}`.trim()"]
        {
            assert!(only_reads(program, expression), "{expression}");
        }
    }

    #[test]
    fn anything_that_could_run_the_programs_code_or_write_does_not() {
        for (program, expression) in [
            ("", "body.pop()"),
            ("", "n++"),
            ("", "a.b = 1"),
            ("", "delete a.b"),
            ("", "points(rosa)"),
            ("", "[...iterator]"),
            ("", "iterator.some(Boolean)"),
            ("", "Math.random()"),
            ("", "await later"),
            ("class A { get next() {} }", "a.next"),
            ("class A { get next() {} }", "a[key]"),
            ("class Cache { get(key) {} }", "cache.get(1)"),
            ("const cache = { has: remember }", "cache.has(1)"),
            ("Array.prototype.at = spy", "list.at(0)"),
            ("function max() {}", "max(1)"),
            ("const Math = own", "Math.abs(1)"),
            ("const a = { valueOf() {} }", "a + 1"),
            ("const a = { get b() {} }", "reference('a.b', a)"),
            ("const a = new Proxy({}, traps)", "a.b"),
            ("Object.defineProperty(a, 'b', getter)", "a.b"),
        ] {
            assert!(!only_reads(program, expression), "{expression} after {program}");
        }
    }
}

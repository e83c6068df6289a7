//! The files of npm packages. Each becomes a *unit*: a function that `site/runtime/packages.ts` calls when the file is
//! first needed. So a program pays only for the files that it uses, and a page can load files that import each other.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, IdentifierReference, Statement};
use oxc_ast_visit::Visit;
use oxc_parser::ParserReturn;
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::{GetSpan, Span};
use oxc_syntax::module_record::{ExportExportName, ExportImportName, ExportLocalName, ImportImportName};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::Language;
use super::splice::Splices;
use super::syntax::{first_error, with_tree};

/// What the unit's function calls the runtime's tools, and the value of an `export default`.
const TOOLS: &str = "$tb";
const DEFAULT: &str = "$tbDefault";

/// What one import of a package leads to. An engine gets the code of a unit only when it asks for it.
#[derive(Serialize, TS)]
pub struct Package {
    /// The variables and properties that its units name, as in `Features`.
    pub names: String,
    /// Every unit that it may load, by id.
    #[serde(skip)]
    pub units: BTreeMap<String, Arc<Unit>>,
    /// A hash of their files.
    pub digest: String,
}

/// One version of an npm package.
#[derive(Default)]
pub struct Owner {
    pub name: String,
    pub version: String,
    /// The text of its licence file, which is published with its code.
    pub licence: String,
    /// Whether it says that loading one of its files does nothing but define exports.
    pub is_pure: bool,
    /// Whether it lists what may be imported. If not, Node needs the whole name of a file in it.
    pub has_exports: bool,
}

/// One file of a package.
#[derive(Default)]
pub struct Unit {
    pub owner: Arc<Owner>,
    /// `function (tools) {…}` for a module, and `function (exports, require, module) {…}` for CommonJS.
    pub code: String,
    /// The ids of the units that it may load.
    pub needs: Vec<String>,
    /// The names that it exports, apart from those that come from its `stars`. None for CommonJS.
    pub exports: Option<Vec<String>>,
    /// The ids in its `export * from` declarations.
    pub stars: Vec<String>,
    pub names: HashSet<String>,
    /// A hash of its file.
    pub digest: u128,
}

/// Gives the id of the unit that a specifier leads to, given whether it is in a `require`.
type Resolve<'r> = &'r mut dyn FnMut(&str, bool) -> Option<String>;

impl Hash for Package {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl Unit {
    /// An import that cannot be resolved fails only if it is run, since packages often try for Node's own modules.
    pub fn compile(text: &str, is_json: bool, owner: Arc<Owner>, resolve: Resolve) -> Result<Self, String> {
        let unit = Self { owner, digest: xxhash_rust::xxh3::xxh3_128(text.as_bytes()), ..Self::default() };
        if is_json {
            let code =
                format!("function(exports,require,module){{module.exports=JSON.parse({})}}", json!(text));
            return Ok(Self { code, ..unit });
        }
        let compiled = with_tree(text, Language::JavaScript, |_, parsed| {
            first_error(&parsed.diagnostics).map_or(Ok(()), Err)?;
            let is_module = parsed.module_record.has_module_syntax;
            let scoping =
                is_module.then(|| SemanticBuilder::new().build(&parsed.program).semantic.into_scoping());
            let (splices, imported, names) = Default::default();
            let mut wrapper = Wrapper { unit, resolve, splices, scoping, imported, names };
            let head = match is_module {
                true => format!("function({TOOLS}){{\"use strict\";{}", wrapper.link(&parsed)),
                false => "function(exports,require,module){".into(),
            };
            wrapper.visit_program(&parsed.program);
            let Wrapper { unit, mut splices, names, .. } = wrapper;
            let comments = parsed.program.comments.iter().filter(|comment| !comment.is_legal());
            for span in
                comments.map(|comment| comment.span).chain(parsed.program.hashbang.iter().map(|it| it.span))
            {
                splices.replace(span, " ");
            }
            let names = names.into_iter().map(str::to_owned).collect();
            Ok(Self { code: format!("{head}{}\n}}", splices.apply(text)), names, ..unit })
        });
        compiled.flatten().map_err(|(_, message)| message)
    }

    /// Completes it with the names that each of its `stars` gives it, where those are known without running it.
    pub fn spread(&mut self, stars: &[(String, Option<Vec<String>>)]) {
        let forward = |(id, names): &(String, Option<Vec<String>>)| {
            let pairs = names.as_ref().map(|names| Vec::from_iter(names.iter().map(|name| [name, name])));
            format!("{TOOLS}.forward({},{});", json!(id), json!(pairs))
        };
        let forwards: String = stars.iter().map(forward).collect();
        if self.exports.is_some() {
            self.code = self.code.replacen("/*stars*/", &forwards, 1);
        }
    }
}

struct Wrapper<'a, 'r> {
    unit: Unit,
    resolve: Resolve<'r>,
    splices: Splices,
    /// None for CommonJS.
    scoping: Option<Scoping>,
    /// The expression that stands for each imported name, so that it follows the exporter's variable.
    imported: HashMap<&'a str, String>,
    names: HashSet<&'a str>,
}

impl<'a> Wrapper<'a, '_> {
    /// Takes out a module's imports and exports, and gives the statements that stand for them.
    fn link(&mut self, parsed: &ParserReturn<'a>) -> String {
        let record = &parsed.module_record;
        let (mut loads, mut forwards, mut variables) = (String::new(), String::new(), HashMap::new());
        for statement in &parsed.program.body {
            let source = match statement {
                Statement::ImportDeclaration(it) => Some((&it.source, true)),
                Statement::ExportFromDeclaration(it) => Some((&it.source, !self.unit.owner.is_pure)),
                Statement::ExportAllDeclaration(it) => Some((&it.source, !self.unit.owner.is_pure)),
                _ => None,
            };
            if let Some((source, _)) = source.filter(|(_, is_loaded)| *is_loaded) {
                let variable = format!("{TOOLS}{}", statement.span().start);
                loads +=
                    &format!("var {variable}={TOOLS}.import({});", json!(self.need(&source.value, false)));
                variables.entry(source.value.as_str()).or_insert(variable);
            }
            self.undeclare(statement);
        }
        for entry in &record.import_entries {
            let variable = &variables[entry.module_request.name.as_str()];
            let expression = match &entry.import_name {
                ImportImportName::Name(name) => format!("{variable}[{}]", json!(name.name.as_str())),
                ImportImportName::Default(_) => format!("{variable}.default"),
                ImportImportName::NamespaceObject => variable.clone(),
            };
            self.imported.insert(entry.local_name.name.as_str(), expression);
        }

        let (mut exports, mut getters) = (Vec::new(), String::new());
        for entry in record.local_export_entries.iter().chain(&record.indirect_export_entries) {
            let name = if let ExportExportName::Name(it) = &entry.export_name {
                it.name.as_str()
            } else {
                "default"
            };
            exports.push(name.to_owned());
            let Some(request) = &entry.module_request else {
                let local = if let ExportLocalName::Name(local) = &entry.local_name {
                    local.name.as_str()
                } else {
                    DEFAULT
                };
                getters +=
                    &format!("[{}]:()=>{},", json!(name), self.imported.get(local).map_or(local, |it| it));
                continue;
            };
            // For `import a from "b"; export { a }`, the parser gives the name `a` in the place of `default`.
            let default = record.import_entries.iter().find(|import| {
                matches!((&import.import_name, &entry.import_name), (ImportImportName::Default(span), ExportImportName::Name(name)) if *span == name.span)
            });
            let taken = match &entry.import_name {
                ExportImportName::Name(_) if default.is_some() => Some("default"),
                ExportImportName::Name(taken) => Some(taken.name.as_str()),
                _ => None,
            };
            let id = self.need(&request.name, false);
            forwards += &format!("{TOOLS}.forward({},{});", json!(id), json!([(name, taken)]));
        }
        for request in record.star_export_entries.iter().filter_map(|entry| entry.module_request.as_ref()) {
            let id = self.need(&request.name, false);
            self.unit.stars.push(id);
        }
        self.unit.exports = Some(exports);
        format!("{TOOLS}.export({{{getters}}});{forwards}/*stars*/{loads}")
    }

    /// Leaves of an import or export only what it declares.
    fn undeclare(&mut self, statement: &Statement) {
        let whole = statement.span();
        match statement {
            Statement::ExportDeclaration(it) => {
                self.splices.replace(Span::new(whole.start, it.declaration.span().start), ";")
            }
            Statement::ExportDefaultDeclaration(it) => {
                use oxc_ast::ast::ExportDefaultDeclarationKind::{ClassDeclaration, FunctionDeclaration};
                let is_named = matches!(&it.declaration, FunctionDeclaration(it) if it.id.is_some())
                    || matches!(&it.declaration, ClassDeclaration(it) if it.id.is_some());
                let (inner, before) = (it.declaration.span(), format!(";var {DEFAULT}="));
                self.splices
                    .replace(Span::new(whole.start, inner.start), if is_named { ";" } else { &before });
                self.splices.replace(Span::new(inner.end, whole.end), ";");
            }
            _ if statement.is_module_declaration() => self.splices.replace(whole, ";"),
            _ => {}
        }
    }

    /// The id of the unit that a specifier leads to, or else the specifier.
    fn need(&mut self, specifier: &str, is_require: bool) -> String {
        let id = (self.resolve)(specifier, is_require);
        self.unit.needs.extend(id.clone());
        id.unwrap_or_else(|| specifier.into())
    }

    /// The expression for a name, if it refers to an import.
    fn import_behind(&self, name: &IdentifierReference) -> Option<String> {
        let (expression, scoping) = (self.imported.get(name.name.as_str())?, self.scoping.as_ref()?);
        let symbol = scoping.get_reference(name.reference_id()).symbol_id()?;
        scoping.symbol_flags(symbol).is_import().then(|| expression.clone())
    }
}

impl<'a> Visit<'a> for Wrapper<'a, '_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::IdentifierName(it) => _ = self.names.insert(it.name.as_str()),
            AstKind::IdentifierReference(it) => {
                self.names.insert(it.name.as_str());
                self.import_behind(it)
                    .into_iter()
                    .for_each(|expression| self.splices.replace(it.span, expression));
            }
            AstKind::ObjectProperty(it)
                if it.shorthand
                    && let Expression::Identifier(name) = &it.value =>
            {
                let field = self.import_behind(name).map(|expression| format!("{}:{expression}", name.name));
                field.into_iter().for_each(|field| self.splices.replace(it.span, field));
            }
            AstKind::CallExpression(it)
                if self.scoping.is_none()
                    && let Some(source) = it.common_js_require() =>
            {
                let id = self.need(&source.value, true);
                self.splices.replace(source.span, json!(id).to_string());
            }
            AstKind::ImportExpression(it)
                if self.scoping.is_some()
                    && let Expression::StringLiteral(source) = &it.source =>
            {
                let id = json!(self.need(&source.value, false));
                self.splices.replace(it.span, format!("Promise.resolve({id}).then({TOOLS}.import)"));
            }
            AstKind::ImportMeta(it) => self.splices.replace(it.span, format!("{TOOLS}.meta")),
            _ => {}
        }
    }
}

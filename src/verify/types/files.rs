//! Makes the files that `tsc` reads, one for each block.
//!
//! A part of a chain stands below the code of the parts before it, so that what they narrowed still holds. One that
//! declares a name again cannot. It starts a new scope, which imports the names of the scopes before it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Tsc, typed_program};
use crate::compile::{Declared, declarations};
use crate::course::{Lesson, Program, Project, relative};
use crate::verify::lock;

/// A scope has no more parts than this, since each part's file repeats those before it.
const MAX_PARTS: usize = 32;

/// A file for `tsc`. It stands among the course's own files as far as imports can tell.
pub struct File {
    /// From the project's root. Its name is a hash of its text.
    pub path: PathBuf,
    pub text: String,
    /// The files that it imports names from.
    pub needs: Vec<Arc<File>>,
}

/// One block to check.
pub struct Typing<'a> {
    /// Its key in the lock.
    pub key: String,
    pub file: Arc<File>,
    /// The lines of the file that stand before the program.
    pub offset: usize,
    pub program: &'a Program,
}

/// Some parts of a chain that share their names.
#[derive(Clone, Default)]
struct Scope {
    parts: Vec<Arc<str>>,
    names: Vec<Declared>,
    /// The block with which the scope before it ends.
    outer: Option<usize>,
}

/// Each TypeScript block of a lesson, with its index.
pub fn of_lesson<'a>(lesson: &'a Lesson, tsc: &Tsc, project: &Project) -> Vec<(usize, Typing<'a>)> {
    let predecessors: HashSet<_> = lesson.blocks.iter().filter_map(|block| block.program.after).collect();
    let (mut exporters, mut typings) = (HashMap::<usize, (Arc<File>, Scope)>::new(), Vec::new());
    for (index, block) in lesson.blocks.iter().enumerate() {
        let typed = typed_program(block);
        let program = typed.unwrap_or(&block.program);
        if typed.is_none() && !predecessors.contains(&index) {
            continue;
        }
        let (code, folder) =
            (&*program.artifact.entry.source.text, PathBuf::from(relative(&program.folder, &project.root)));
        let own = declarations(code, program.form().language);
        let outwards = |from: Option<usize>| {
            let exporter = |index: Option<usize>| exporters.get(&index?);
            std::iter::successors(exporter(from), move |(_, scope)| exporter(scope.outer))
        };
        let can_join = |before: &usize| {
            let (above, scope) = (&lesson.blocks[*before].program, &exporters[before].1);
            let mut taken = outwards(program.after).flat_map(|(_, scope)| &scope.names);
            (&above.language, &above.folder) == (&program.language, &program.folder)
                && scope.parts.len() < MAX_PARTS
                && !code.contains("export default")
                && !taken.any(|taken| own.iter().any(|own| own.name == taken.name))
        };
        let mut scope = match program.after.filter(can_join) {
            Some(before) => exporters[&before].1.clone(),
            None => Scope { outer: program.after, ..Scope::default() },
        };
        let above = String::from_iter(scope.parts.iter().map(|part| format!(";{part}\n;\n")));
        scope.parts.push(code.into());
        scope.names.extend(own);

        let mut visible = BTreeMap::new();
        for (file, outer) in outwards(scope.outer) {
            outer.names.iter().for_each(|name| _ = visible.entry(&name.name).or_insert((name, file)));
        }
        visible.retain(|name, _| {
            scope.parts.iter().any(|part| part.contains(*name))
                && !scope.names.iter().any(|own| own.name == **name)
        });
        let import = |(Declared { name, is_variable, .. }, file): &(&Declared, &Arc<File>)| {
            let from = serde_json::json!(format!("./{}", relative(&file.path, &folder)));
            match *is_variable && program.language == "ts" {
                true => format!("import {{ {name}$ }} from {from}; declare let {name}: typeof {name}$;\n"),
                false => format!("import {{ {name}$ as {name} }} from {from};\n"),
            }
        };
        let above = String::from_iter(visible.values().map(import)) + &above;
        let text = format!("{above}{code}\n");
        let needs: Vec<_> = visible.values().map(|(_, file)| Arc::clone(file)).collect();
        let file = |text: String| {
            let path = folder.join(lock::key(&text)).with_extension(&program.language);
            Arc::new(File { path, text, needs: needs.clone() })
        };
        if typed.is_some() {
            let imported: Vec<_> =
                program.artifact.modules.iter().map(|it| (&it.path, &it.source.text)).collect();
            let sources = program.artifact.all_modules().map(|module| &*module.source.text);
            let key =
                lock::key(&(&text, &program.untyped, imported, &tsc.settings, tsc.dependencies_of(sources)));
            let offset = above.matches('\n').count();
            typings.push((index, Typing { key, file: file(text.clone()), offset, program }));
        }
        if predecessors.contains(&index) {
            let exports: String =
                scope.names.iter().map(|Declared { name, .. }| format!("{name} as {name}$, ")).collect();
            exporters.insert(index, (file(format!("{text}export {{ {exports}}};\n")), scope));
        }
    }
    typings
}

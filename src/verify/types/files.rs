//! Makes the files that `tsc` reads. Each block is a module, which imports the names of the programs before it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Tsc, typed_program};
use crate::compile::{Declared, declarations};
use crate::course::{Lesson, Program, Project, relative};
use crate::verify::lock;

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
    pub program: &'a Program,
}

/// Each TypeScript block of a lesson, with its index.
pub fn of_lesson<'a>(lesson: &'a Lesson, tsc: &Tsc, project: &Project) -> Vec<(usize, Typing<'a>)> {
    let predecessors: HashSet<_> = lesson.blocks.iter().filter_map(|block| block.program.after).collect();
    let (mut exporters, mut typings) = (HashMap::<usize, (Arc<File>, Vec<Declared>)>::new(), Vec::new());
    for (index, block) in lesson.blocks.iter().enumerate() {
        let typed = typed_program(block);
        let program = typed.unwrap_or(&block.program);
        if typed.is_none() && !predecessors.contains(&index) {
            continue;
        }
        let (text, folder) =
            (&program.artifact.entry.source.text, PathBuf::from(relative(&program.folder, &project.root)));
        let own = declarations(text, program.form().language);
        let mut visible = BTreeMap::new();
        for before in std::iter::successors(program.after, |&before| lesson.blocks[before].program.after) {
            let (file, names) = &exporters[&before];
            names.iter().for_each(|name| _ = visible.entry(&name.name).or_insert((name, file)));
        }
        visible.retain(|name, _| text.contains(*name) && !own.iter().any(|own| own.name == **name));

        // Imports are hoisted, so they go at the end, where they move no line.
        let import = |(Declared { name, is_variable, .. }, file): &(&Declared, &Arc<File>)| {
            let from = serde_json::json!(format!("./{}", relative(&file.path, &folder)));
            match *is_variable && program.language == "ts" {
                true => format!("import {{ {name}$ }} from {from}; declare let {name}: typeof {name}$;\n"),
                false => format!("import {{ {name}$ as {name} }} from {from};\n"),
            }
        };
        let text = format!("{text}\n{}", String::from_iter(visible.values().map(import)));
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
            typings.push((index, Typing { key, file: file(text.clone()), program }));
        }
        if predecessors.contains(&index) {
            let exports: String =
                own.iter().map(|Declared { name, .. }| format!("{name} as {name}$, ")).collect();
            exporters.insert(index, (file(format!("{text}export {{ {exports}}};\n")), own));
        }
    }
    typings
}

//! Compiles the page of a web program: the `scripts` in its HTML, and the `files` that it names.

mod files;
mod scripts;

use std::path::Path;
use std::sync::Arc;

use super::Code;
use super::imports::Resolver;
use super::project::relative;
use crate::compile::claims::Claim;
use crate::compile::{Artifact, Compiled, Form, HTML, Module, Script, WebPage};
use crate::diagnostic::Diagnostic;

/// What a web program is compiled from, besides its script.
#[derive(Clone, Default)]
pub struct PageParts {
    /// Each is None if the program has no such part.
    pub html: Option<Code>,
    pub css: Option<Code>,
    pub has_script: bool,
    pub actions: Option<Arc<Module>>,
}

impl PageParts {
    /// Stands for a program that could not be compiled, whose parts are still shown.
    pub(super) fn uncompiled(&self) -> Arc<Artifact> {
        Arc::new(Artifact { page: Some(Arc::new(self.bare())), ..(*Artifact::empty()).clone() })
    }

    fn bare(&self) -> WebPage {
        let [html, css] = [&self.html, &self.css].map(|code| code.clone().unwrap_or_default());
        let (scripts, home, files) = Default::default();
        WebPage { html, css, scripts, actions: self.actions.clone(), home, files }
    }

    /// Gives the page, and the claims in its scripts. `entry` is its script part, which counts as `file`.
    pub(super) fn compile(
        &self,
        entry: &Compiled,
        has_claims: bool,
        file: &Path,
        resolver: &mut Resolver,
    ) -> Result<(WebPage, Vec<Claim>), Diagnostic> {
        let (mut page, mut claims) = (self.bare(), Vec::new());
        for (index, (text, code)) in scripts::find(&page.html).into_iter().enumerate() {
            let form = Form { claims_from: has_claims.then_some(0), script: index + 1, ..Form::default() };
            let mut compiled = Compiled::new(code, form);
            let paths = resolver.resolve(&compiled, file)?;
            claims.append(&mut compiled.claims);
            page.scripts.push(Script { text, module: Module::new(HTML.into(), compiled, paths) });
        }
        let imported: Vec<_> = resolver.modules.iter().map(|module| module.source.clone()).collect();
        let texts = [&page.html, &page.css, &entry.source].into_iter().chain(&imported);
        page.files = files::named_in(texts, file, resolver)?;
        Ok((WebPage { home: relative(file, resolver.base), ..page }, claims))
    }
}

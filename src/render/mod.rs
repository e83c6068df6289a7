//! A course and its verdicts in, a site out. No JavaScript runs here.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use crate::course::{Course, Project};
use crate::diagnostic::Diagnostic;
use crate::verify::Verdicts;

/// The templates of a site.
pub struct Theme;

impl Theme {
    pub fn load(_: &Project) -> Result<Self, Diagnostic> {
        Ok(Self)
    }
}

/// What stands at an address.
pub enum Content {
    Bytes(Cow<'static, [u8]>),
    File(PathBuf),
}

/// The files of a site. It has no pages yet.
pub struct Site(Arc<Course>);

impl Site {
    pub fn new(course: Arc<Course>, _: Arc<Theme>, _: Verdicts) -> Self {
        Self(course)
    }

    pub fn addresses(&self) -> Vec<String> {
        self.0.files.keys().cloned().collect()
    }

    pub fn get(&self, address: &str) -> Option<Result<Content, Diagnostic>> {
        self.0.files.get(address).map(|file| Ok(Content::File(file.clone())))
    }

    pub fn collisions(&self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

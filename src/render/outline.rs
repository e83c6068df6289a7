//! Which pages a site has: its folders, their lessons in order, and each in every language of its folder.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crate::course::{Lesson, NOT_FOUND};

/// The shape of a site. Lessons are indexes into `Course::lessons`.
pub struct Outline {
    /// By path, which is empty for DIR and otherwise ends in `/`.
    folders: BTreeMap<Arc<str>, Folder>,
    /// By the address of the original, then by language.
    translations: HashMap<String, BTreeMap<String, usize>>,
    lessons: Vec<Arc<Lesson>>,
    /// The author's own `404.md`.
    pub not_found: Option<usize>,
}

/// A folder with lessons in it or below it.
#[derive(Default)]
pub struct Folder {
    pub introduction: Option<usize>,
    /// Originals only.
    pub lessons: Vec<usize>,
    /// In the order in which the introduction links to them, and the rest by name.
    pub children: Vec<Arc<str>>,
    /// Those that something in it or below it is translated into.
    languages: BTreeSet<String>,
}

/// A lesson or an index, for readers of one language.
#[derive(Clone)]
pub struct Page {
    pub folder: Arc<str>,
    /// Its place among the folder's lessons. None for the folder's index.
    pub position: Option<usize>,
    /// None for the language of the originals.
    pub language: Option<String>,
}

impl Outline {
    pub fn new(lessons: &[Arc<Lesson>]) -> Self {
        let folders = BTreeMap::from([("".into(), Folder::default())]);
        let mut outline =
            Self { folders, translations: HashMap::new(), lessons: lessons.to_vec(), not_found: None };
        for (index, lesson) in lessons.iter().enumerate() {
            let place = &lesson.place;
            let path = parent(&place.address).unwrap_or_default();
            let folder = outline.open(path);
            match &place.translation {
                Some(translation) if translation.original == NOT_FOUND => {}
                Some(translation) => {
                    let known = outline.translations.entry(translation.original.clone()).or_default();
                    known.insert(translation.language.clone(), index);
                    for path in std::iter::successors(Some(path), |path| parent(path)) {
                        outline.open(path).languages.insert(translation.language.clone());
                    }
                }
                None if place.address == NOT_FOUND => outline.not_found = Some(index),
                None if place.is_index => folder.introduction = Some(index),
                None => folder.lessons.push(index),
            }
        }
        for folder in outline.folders.values_mut() {
            let links = folder.introduction.map_or(&[][..], |index| &lessons[index].links);
            folder.children.sort_by_cached_key(|child| {
                links.iter().position(|link| link.address.starts_with(&**child)).unwrap_or(usize::MAX)
            });
        }
        outline
    }

    /// The folder at `path`, made with those around it if it is new.
    fn open(&mut self, path: &str) -> &mut Folder {
        if let Some(around) = parent(path).filter(|_| !self.folders.contains_key(path)) {
            self.open(around).children.push(path.into());
        }
        self.folders.entry(path.into()).or_default()
    }

    pub fn folder(&self, path: &str) -> &Folder {
        &self.folders[path]
    }

    /// The languages that a folder's pages come in, the originals' first.
    pub fn languages(&self, path: &str) -> impl Iterator<Item = Option<&str>> {
        [None].into_iter().chain(self.folder(path).languages.iter().map(|language| Some(&**language)))
    }

    pub fn pages(&self) -> impl Iterator<Item = Page> {
        let in_folder =
            move |path| self.languages(path).flat_map(move |language| self.pages_in(path, language));
        self.folders.keys().map(|path| &**path).flat_map(in_folder)
    }

    /// Each page once, for a reader of this language.
    pub fn pages_for(&self, language: Option<&str>) -> impl Iterator<Item = Page> {
        self.folders.keys().flat_map(move |path| self.pages_in(path, language))
    }

    /// A folder's index, then its lessons.
    pub fn pages_in(&self, path: &str, language: Option<&str>) -> impl Iterator<Item = Page> {
        let positions = [None].into_iter().chain((0..self.folder(path).lessons.len()).map(Some));
        let index = self.index(path, language);
        positions.map(move |position| Page { position, ..index.clone() })
    }

    /// A folder's index, in this language if the folder has it.
    pub fn index(&self, path: &str, language: Option<&str>) -> Page {
        let language = language.filter(|&language| self.folder(path).languages.contains(language));
        Page { folder: path.into(), position: None, language: language.map(str::to_owned) }
    }

    /// The index that lists a page.
    pub fn above(&self, page: &Page) -> Option<Page> {
        let path = if page.position.is_some() { &page.folder } else { parent(&page.folder)? };
        Some(self.index(path, page.language.as_deref()))
    }

    /// The untranslated lesson behind a page. An index may have none.
    pub fn original(&self, page: &Page) -> Option<usize> {
        let folder = self.folder(&page.folder);
        page.position.map_or(folder.introduction, |position| Some(folder.lessons[position]))
    }

    /// The lesson that a page shows: its translation, or else the original.
    pub fn shown(&self, page: &Page) -> Option<usize> {
        let original = self.original(page)?;
        let translated =
            || self.translations.get(&self.lessons[original].place.address)?.get(page.language.as_ref()?);
        Some(*translated().unwrap_or(&original))
    }

    /// Whether a page shows the original for want of a translation.
    pub fn falls_back(&self, page: &Page) -> bool {
        page.language.is_some()
            && self.original(page).is_some_and(|original| self.shown(page) == Some(original))
    }

    /// Whether a page only sends its reader on to the original. The pages next to a translation are whole, so that
    /// a reader who leaves it is told why the language changes. Copying the others would multiply the site's size.
    pub fn forwards(&self, page: &Page) -> bool {
        let Some(position) = page.position else { return false };
        let count = self.folder(&page.folder).lessons.len();
        let mut near = position.saturating_sub(1)..count.min(position + 2);
        near.all(|position| self.falls_back(&Page { position: Some(position), ..page.clone() }))
    }

    pub fn address(&self, page: &Page) -> String {
        let original = self.original(page).map(|original| self.lessons[original].place.address.clone());
        let original = original.unwrap_or_else(|| format!("{}index.html", page.folder));
        match &page.language {
            Some(language) => {
                format!("{}.{language}.html", original.strip_suffix(".html").unwrap_or(&original))
            }
            None => original,
        }
    }
}

/// The folder that holds a file or a folder. DIR has none.
fn parent(path: &str) -> Option<&str> {
    let name_end = path.trim_end_matches('/');
    (!path.is_empty()).then(|| &path[..name_end.rfind('/').map_or(0, |slash| slash + 1)])
}

//! Which pages a site has: its folders, their lessons in order, and each in every language of its folder.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::order::Item;
use crate::course::{Course, Lesson, NOT_FOUND};

/// The shape of a site. Lessons are indexes into `Course::lessons`.
#[derive(Default)]
pub struct Outline {
    /// By path, which is empty for DIR and otherwise ends in `/`.
    folders: BTreeMap<Arc<str>, Folder>,
    /// By the address of the original, then by language.
    translations: HashMap<String, BTreeMap<String, usize>>,
    pub(super) lessons: Vec<Arc<Lesson>>,
    /// What summaries call the lessons.
    pub(super) titles: HashMap<usize, String>,
    /// The folders that are read from start to end. The others are their chapters, or only hold courses.
    courses: BTreeSet<Arc<str>>,
    /// The pages before and after each that is in an order, as originals.
    neighbours: HashMap<Page, [Option<Page>; 2]>,
    /// The index of each folder whose lessons belong to one around it, with the first of them.
    pub vacated: BTreeMap<String, usize>,
    /// The author's own `404.md`.
    pub not_found: Option<usize>,
}

/// A folder with lessons in it or below it.
#[derive(Default)]
pub struct Folder {
    pub introduction: Option<usize>,
    /// Originals only. Some may have their files in folders below it.
    pub lessons: Vec<usize>,
    /// How many of them are in an order. The others come last.
    pub listed: usize,
    pub items: Vec<Item>,
    /// The first lesson in it or below it, by name.
    pub(super) first: usize,
    /// In the order of its `items`.
    pub children: Vec<Arc<str>>,
    /// Those that something in it or below it is translated into.
    languages: BTreeSet<String>,
}

/// A lesson or an index, for readers of one language.
#[derive(Clone, Eq, Hash, PartialEq)]
pub struct Page {
    pub folder: Arc<str>,
    /// Its place among the folder's lessons. None for the folder's index.
    pub position: Option<usize>,
    /// None for the language of the originals.
    pub language: Option<String>,
}

impl Outline {
    pub fn new(course: &Course) -> Self {
        let mut outline = Self {
            folders: BTreeMap::from([("".into(), Folder::default())]),
            lessons: course.lessons.clone(),
            ..Self::default()
        };
        let homes = Homes::new(course);
        for (index, lesson) in course.lessons.iter().enumerate() {
            outline.add(index, lesson, homes.of(lesson));
        }
        course.summaries.iter().for_each(|summary| outline.list_by_summary(summary));
        let paths: Vec<_> = outline.folders.keys().cloned().collect();
        let is_one_course = homes.summarised.contains("") || !outline.folder("").lessons.is_empty();
        for path in paths {
            let has_summary = homes.summarised.contains(&*path);
            if !has_summary {
                outline.list_by_name(&path);
            }
            if has_summary || if is_one_course { path.is_empty() } else { parent(&path) == Some("") } {
                outline.courses.insert(path);
            }
        }
        for order in outline.courses().map(|course| outline.reading_order(course)).collect::<Vec<_>>() {
            let around = |at: usize| [at.wrapping_sub(1), at + 1].map(|other| order.get(other).cloned());
            outline.neighbours.extend(order.iter().enumerate().map(|(at, page)| (page.clone(), around(at))));
        }
        outline
    }

    /// Adds a lesson to the folder at `home`.
    fn add(&mut self, index: usize, lesson: &Lesson, home: &str) {
        let place = &lesson.place;
        let own = folder_of(lesson);
        let folder = self.open(home, index);
        match &place.translation {
            Some(translation) if translation.original == NOT_FOUND => {}
            Some(translation) => {
                let known = self.translations.entry(translation.original.clone()).or_default();
                known.insert(translation.language.clone(), index);
                for path in ancestors(home) {
                    self.open(path, index).languages.insert(translation.language.clone());
                }
            }
            None if place.address == NOT_FOUND => self.not_found = Some(index),
            None if place.is_index && own == home => folder.introduction = Some(index),
            None => {
                folder.lessons.push(index);
                for path in ancestors(own).take_while(|path| *path != home) {
                    self.vacated.entry(format!("{path}index.html")).or_insert(index);
                }
            }
        }
    }

    /// The folder at `path`. If it is new, it is made with those around it, and has this `first` lesson.
    pub(super) fn open(&mut self, path: &str, first: usize) -> &mut Folder {
        if let Some(around) = parent(path).filter(|_| !self.folders.contains_key(path)) {
            self.open(around, first).children.push(path.into());
        }
        self.folders.entry(path.into()).or_insert_with(|| Folder { first, ..Folder::default() })
    }

    pub fn courses(&self) -> impl Iterator<Item = &str> {
        self.courses.iter().map(|path| &**path)
    }

    pub fn is_course(&self, path: &str) -> bool {
        self.courses.contains(path)
    }

    /// The course that a folder is, or is a chapter of.
    pub fn course_of<'a>(&self, path: &'a str) -> Option<&'a str> {
        ancestors(path).find(|path| self.is_course(path))
    }

    /// The pages that Back and Next lead to.
    pub fn neighbours(&self, page: &Page) -> [Option<Page>; 2] {
        let found =
            self.neighbours.get(&Page { language: None, ..page.clone() }).cloned().unwrap_or_default();
        found.map(|other| Some(self.translated(&other?, page.language.as_deref())))
    }

    /// A page in this language, if its folder has it.
    pub fn translated(&self, page: &Page, language: Option<&str>) -> Page {
        Page { position: page.position, ..self.index(&page.folder, language) }
    }

    pub fn has_folder(&self, path: &str) -> bool {
        self.folders.contains_key(path)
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
            Some(language) => in_language(&original, language),
            None => original,
        }
    }

    /// What names a page in stored progress, alike in every language.
    pub fn key(&self, page: &Page) -> String {
        self.address(&Page { language: None, ..page.clone() })
    }

    /// The address of a file that belongs to a page, such as `index.es.print.html`.
    pub fn beside(&self, page: &Page, ending: &str) -> String {
        format!("{}{ending}", self.address(page).trim_end_matches("html"))
    }
}

/// Finds the folder that a lesson belongs to, which may be one around that of its file.
struct Homes<'a> {
    summarised: HashSet<&'a str>,
    /// For each folder, how many lessons it has. A folder of lessons in it counts as two.
    sizes: HashMap<&'a str, usize>,
}

impl<'a> Homes<'a> {
    fn new(course: &'a Course) -> Self {
        let mut sizes = HashMap::new();
        for lesson in course.lessons.iter().filter(|lesson| lesson.place.translation.is_none()) {
            for (level, path) in ancestors(folder_of(lesson)).enumerate() {
                *sizes.entry(path).or_default() += if level == 0 { 1 } else { 2 };
            }
        }
        Self { summarised: course.summaries.iter().map(|summary| &*summary.folder).collect(), sizes }
    }

    fn of(&self, lesson: &'a Lesson) -> &'a str {
        let own = folder_of(lesson);
        let summarised = ancestors(own).find(|path| self.summarised.contains(path));
        summarised.or_else(|| parent(own).filter(|_| self.sizes.get(own) == Some(&1))).unwrap_or(own)
    }
}

/// Tells the pages that introduce their folder from those that are lessons of the folder around it.
pub fn introductions<'a>(course: &'a Course) -> impl Fn(&'a Lesson) -> bool {
    let homes = Homes::new(course);
    move |lesson| lesson.place.is_index && homes.of(lesson) == folder_of(lesson)
}

/// The address of a page's translation.
pub fn in_language(original: &str, language: &str) -> String {
    format!("{}.{language}.html", original.strip_suffix(".html").unwrap_or(original))
}

pub fn folder_of(lesson: &Lesson) -> &str {
    parent(&lesson.place.address).unwrap_or_default()
}

/// A folder, and then each around it.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| parent(path))
}

/// The folder that holds a file or a folder. DIR has none.
fn parent(path: &str) -> Option<&str> {
    let name_end = path.trim_end_matches('/');
    (!path.is_empty()).then(|| &path[..name_end.rfind('/').map_or(0, |slash| slash + 1)])
}

//! Whole pages: what their templates are given.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;
use tera::{Context, context};
use ts_rs::TS;

use super::badge::Badges;
use super::body::Body;
use super::data::Data;
use super::html::script_json;
use super::outline::Page;
use super::text::Text;
use super::{Site, search, theme};
use crate::course::{Lesson, url};
use crate::diagnostic::Diagnostic;

/// Another page, as a template sees it.
#[derive(Serialize)]
struct Link<'a> {
    url: String,
    title: Cow<'a, str>,
    /// Names it in stored progress, alike in every language.
    key: String,
    /// Its place in its folder, from 1.
    number: Option<usize>,
    description: Option<&'a str>,
    draft: bool,
}

pub fn render(site: &Site, page: &Page) -> Result<String, Diagnostic> {
    let view = View { site, page, root: "../".repeat(page.folder.matches('/').count()) };
    let mut context = view.frame();
    context.extend(view.content(site.outline.shown(page), site.outline.original(page))?);
    context.extend(page.position.map_or_else(|| view.contents(), |position| view.neighbours(position)));
    site.theme.render(if page.position.is_some() { "lesson.html" } else { "index.html" }, &context)
}

/// A page that sends its reader on to the untranslated lesson.
pub fn forward(site: &Site, page: &Page) -> Result<String, Diagnostic> {
    let original = site.outline.address(&Page { language: None, ..page.clone() });
    let name = url(original.rsplit('/').next().unwrap_or_default());
    let language = site.language(page.language.as_deref());
    let context = context! { language, url => &name, title => &site.title(page), canonical => &site.absolute(&original) };
    site.theme.render("forward.html", &context)
}

/// A host shows this page at any depth, so it has its styles inside it and no relative link.
pub fn not_found(site: &Site) -> Result<String, Diagnostic> {
    let page = &site.outline.index("", None);
    let view = View { site, page, root: site.course.project.settings.top() };
    let own = site.outline.not_found;
    let mut context = view.frame();
    context.extend(view.content(own, own)?);
    let styles = theme::assets(|_| true)
        .find(|(name, _)| *name == "page.css")
        .map(|(_, bytes)| String::from_utf8_lossy(bytes));
    context.insert(
        "styles",
        &format!("{}{}", styles.unwrap_or_default(), site.theme.styles).replace("</", "<\\/"),
    );
    context
        .insert("title", own.map_or(site.text(page).get("not_found"), |own| &site.course.lessons[own].title));
    site.theme.render("404.html", &context)
}

pub fn sitemap(site: &Site) -> Result<String, Diagnostic> {
    let pages = site.outline.pages().filter(|page| !site.outline.falls_back(page));
    let urls: Vec<_> = pages.filter_map(|page| site.absolute(&site.outline.address(&page))).collect();
    site.theme.render("sitemap.xml", &context! { urls })
}

impl Site {
    pub(super) fn lesson(&self, page: &Page) -> Option<&Lesson> {
        Some(&self.course.lessons[self.outline.shown(page)?])
    }

    /// An index with no introduction goes by its folder's name, or by the site's.
    pub(super) fn title<'a>(&'a self, page: &Page) -> Cow<'a, str> {
        match (self.lesson(page), page.folder.trim_end_matches('/').rsplit('/').next()) {
            (Some(lesson), _) => (&lesson.title).into(),
            (None, Some(name)) if !name.is_empty() => name.to_owned().into(),
            _ => {
                self.course.project.settings.title.as_deref().unwrap_or(self.text(page).get("lessons")).into()
            }
        }
    }

    fn language<'a>(&'a self, tag: Option<&'a str>) -> &'a str {
        tag.or(self.course.project.settings.language.as_deref()).unwrap_or("en")
    }

    fn text(&self, page: &Page) -> &Text {
        self.theme.texts.get(self.language(page.language.as_deref()))
    }

    /// The full URL of an address, if the settings say where the site is.
    fn absolute(&self, address: &str) -> Option<String> {
        let settings = &self.course.project.settings;
        settings.base_url.is_some().then(|| settings.top() + &url(address))
    }
}

/// The site as one page sees it.
struct View<'a> {
    site: &'a Site,
    page: &'a Page,
    /// The way from the page to the top of the site.
    root: String,
}

impl<'a> View<'a> {
    /// What every page has around its content.
    fn frame(&self) -> Context {
        let Self { site, page, root } = self;
        let (outline, settings) = (&site.outline, &site.course.project.settings);
        let falls_back = outline.falls_back(page);
        let language = page.language.as_deref();
        let source = Page { language: page.language.clone().filter(|_| !falls_back), ..(*page).clone() };
        let version = |tag: Option<&str>| {
            let other = Page { language: tag.map(str::to_owned), ..(*page).clone() };
            let absolute = site.absolute(&outline.address(&other)).filter(|_| !outline.falls_back(&other));
            // A page that forwards would lead straight back here.
            let other = if outline.forwards(&other) { outline.index(&page.folder, tag) } else { other };
            let (address, code) = (outline.address(&other), site.language(tag));
            let (name, url) = (site.theme.texts.name(code), format!("{root}{}", url(&address)));
            json!({ "code": code, "name": name, "url": url, "absolute": absolute, "current": tag == language })
        };
        let home = outline.index("", language);
        let mut context = context! {
            root,
            falls_back,
            page => &self.link(page),
            title => &site.title(page),
            home => &self.link(&home),
            site_title => &settings.title.as_deref().map_or_else(|| site.title(&home), Into::into),
            above => &outline.above(page).map(|above| self.link(&above)),
            language => site.language(language),
            content_language => site.language(source.language.as_deref()),
            languages => &outline.languages(&page.folder).map(version).collect::<Vec<_>>(),
            canonical => &site.absolute(&outline.address(&source)),
            version => &site.theme.version,
            has_styles => &!site.theme.styles.is_empty(),
            script_text => &site.text(page).for_script,
        };
        context.insert_value("text", site.text(page).for_templates.clone());
        context
    }

    /// What comes from the page's Markdown file, if it has one.
    fn content(&self, shown: Option<usize>, original: Option<usize>) -> Result<Context, Diagnostic> {
        let Self { site, page, .. } = self;
        let (lessons, settings) = (&site.course.lessons, &site.course.project.settings);
        let lesson = shown.map(|shown| &*lessons[shown]);
        let (mut steps, mut data) = (Vec::new(), Data::default());
        if let (Some(shown), Some(original)) = (shown, original) {
            let verdicts = site.verdicts.get(shown).and_then(Option::as_deref);
            let mut body =
                Body::new(&site.theme, &lessons[shown], verdicts, Badges { text: site.text(page), settings });
            steps = body.steps(&lessons[original], &self.link(page).url)?;
            data = body.data;
        }
        let data = PageData {
            lesson: lesson.map_or("", |lesson| &lesson.place.address),
            key: self.link(page).key,
            entries: search::addresses(page.language.as_deref()),
            max_output: settings.limits.output_mb * 1024.0 * 1024.0,
            relay: settings.relay.as_deref(),
            programs: data,
        };
        let image = lesson.and_then(|lesson| lesson.front.extra.get("image")?.as_str());
        let description =
            |lesson: &Lesson| lesson.front.description.clone().unwrap_or_else(|| search::summary(lesson));
        Ok(context! {
            steps,
            data => &script_json(&data),
            front => &lesson.map(|lesson| &lesson.front),
            anchor => &lesson.and_then(|lesson| lesson.anchor.as_ref()),
            description => &lesson.map(description),
            image => &image.and_then(|image| if image.contains("://") { Some(image.into()) } else { site.absolute(image) }),
            edit_url => &settings.edit_url.as_ref().zip(lesson).map(|(base, lesson)| edit_url(base, &lesson.place.path)),
        })
    }

    /// Where a lesson stands in its course.
    fn neighbours(&self, position: usize) -> Context {
        let count = self.site.outline.folder(&self.page.folder).lessons.len();
        let link = |position: usize| self.link(&Page { position: Some(position), ..self.page.clone() });
        let numbers = [("number", &*(position + 1).to_string()), ("count", &*count.to_string())];
        context! {
            count,
            position => &self.site.text(self.page).say("lesson_of", &numbers),
            previous => &position.checked_sub(1).map(link),
            next => &(position + 1 < count).then(|| link(position + 1)),
        }
    }

    /// What an index lists: its folder's lessons by unit, and the folders in it.
    fn contents(&self) -> Context {
        let Self { site, page, .. } = self;
        let language = page.language.as_deref();
        let lessons: Vec<_> = site.outline.pages_in(&page.folder, language).skip(1).collect();
        let unit = |page: &Page| site.course.lessons[site.outline.original(page)?].front.unit.as_ref();
        let group = |pages: &[Page]| {
            let translated = pages.iter().filter(|page| !site.outline.falls_back(page));
            let name = translated
                .filter_map(|page| site.lesson(page)?.front.unit.as_ref())
                .next()
                .or(unit(&pages[0]));
            json!({ "name": name, "lessons": pages.iter().map(|page| self.link(page)).collect::<Vec<_>>() })
        };
        let course = |path: &Arc<str>| {
            let index = site.outline.index(path, language);
            let summary = site.lesson(&index).map(search::summary);
            json!({ "link": self.link(&index), "folder": path, "summary": summary, "lessons": site.outline.folder(path).lessons.len() })
        };
        context! {
            folder => &page.folder,
            first => &lessons.first().map(|first| self.link(first)),
            units => &lessons.chunk_by(|a, b| unit(a) == unit(b)).map(group).collect::<Vec<_>>(),
            courses => &site.outline.folder(&page.folder).children.iter().map(course).collect::<Vec<_>>(),
        }
    }

    fn link(&self, page: &Page) -> Link<'a> {
        let outline = &self.site.outline;
        let front = self.site.lesson(page).map(|lesson| &lesson.front);
        Link {
            url: format!("{}{}", self.root, url(&outline.address(page))),
            title: self.site.title(page),
            key: outline.address(&Page { language: None, ..page.clone() }),
            number: page.position.map(|position| position + 1),
            description: front.and_then(|front| front.description.as_deref()),
            draft: front.is_some_and(|front| front.draft),
        }
    }
}

/// All that the page's script reads.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PageData<'a> {
    /// The address of the lesson that is shown, which its drafts are kept under.
    lesson: &'a str,
    key: String,
    entries: Vec<String>,
    max_output: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    relay: Option<&'a str>,
    #[serde(flatten)]
    programs: Data<'a>,
}

/// `base` with the lesson's path in the place of `{path}`, or else at its end.
fn edit_url(base: &str, path: &str) -> String {
    match base.contains("{path}") {
        true => base.replace("{path}", &url(path)),
        false => format!("{}/{}", base.trim_end_matches('/'), url(path)),
    }
}

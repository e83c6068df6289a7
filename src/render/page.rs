//! Whole pages: what their templates are given.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;
use tera::{Context, context};
use ts_rs::TS;

use super::badge::Badges;
use super::body::{Body, StepView, title_with_code};
use super::data::Data;
use super::html::script_json;
use super::outline::Page;
use super::text::{Text, direction};
use super::{Generated, Site, contents, moves, print, search, theme};
use crate::course::{Lesson, url, way};
use crate::diagnostic::Diagnostic;

/// Another page, as a template sees it.
#[derive(Serialize)]
pub struct Link<'a> {
    pub url: String,
    title: Cow<'a, str>,
    /// The title as HTML, if it has code in it.
    label: Option<String>,
    /// Names it in stored progress, alike in every language.
    key: String,
    /// Its place in its folder, from 1. An index has none, nor has a lesson that a summary leaves out.
    number: Option<usize>,
    description: Option<&'a str>,
    draft: bool,
}

/// What a page's Markdown becomes.
pub struct Written {
    pub steps: Vec<StepView>,
    /// The title as HTML, if a `#` heading gives it.
    pub heading: Option<String>,
    /// JSON.
    data: String,
}

pub fn render(site: &Site, page: &Page) -> Result<String, Diagnostic> {
    let view = View::of(site, page);
    let mut context = view.frame();
    context.extend(view.content(site.outline.shown(page), &*site.written(page)?));
    context.extend(view.neighbours());
    if page.position.is_none() {
        context.extend(view.index());
    }
    site.theme.render(if page.position.is_some() { "lesson.html" } else { "index.html" }, &context)
}

/// The page at `address`, which sends its reader on to `target`.
pub fn forward(
    site: &Site,
    address: &str,
    language: Option<&str>,
    target: &str,
) -> Result<String, Diagnostic> {
    let title = match site.generated.get(target) {
        Some(Generated::Page(page, _)) => site.title(page),
        _ => target.into(),
    };
    let (language, url) = (site.language(language), url(&way(address, target)));
    site.theme.render("forward.html", &context! { language, url, title, canonical => &site.absolute(target) })
}

/// A host shows this page at any depth, so it has its styles inside it and no relative link.
pub fn not_found(site: &Site) -> Result<String, Diagnostic> {
    let page = &site.outline.index("", None);
    let view = View { site, page, root: site.course.project.settings.top() };
    let own = site.outline.not_found;
    let mut context = view.frame();
    context.extend(view.content(own, &view.write(own, own)?));
    context.insert("course", &None::<Link>);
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
            (Some(lesson), _) => {
                let listed =
                    || self.outline.titles.get(&self.outline.original(page)?).filter(|_| !lesson.has_title);
                listed().unwrap_or(&lesson.title).into()
            }
            (None, Some(name)) if !name.is_empty() => name.to_owned().into(),
            _ => {
                self.course.project.settings.title.as_deref().unwrap_or(self.text(page).get("lessons")).into()
            }
        }
    }

    fn language<'a>(&'a self, tag: Option<&'a str>) -> &'a str {
        tag.or(self.course.project.settings.language.as_deref()).unwrap_or("en")
    }

    /// The language of a page's text, which is not that of its interface if it has no translation.
    pub(super) fn content_language<'a>(&'a self, page: &'a Page) -> &'a str {
        self.language(page.language.as_deref().filter(|_| !self.outline.falls_back(page)))
    }

    /// Writes a page's content, once.
    pub(super) fn written(&self, page: &Page) -> Result<Arc<Written>, Diagnostic> {
        let write = || {
            View::of(self, page).write(self.outline.shown(page), self.outline.original(page)).map(Arc::new)
        };
        match self.generated.get(&self.outline.address(page)) {
            Some(Generated::Page(_, kept)) => kept.get_or_init(write).clone(),
            _ => write(),
        }
    }

    pub(super) fn text(&self, page: &Page) -> &Text {
        self.theme.texts.get(self.language(page.language.as_deref()))
    }

    /// The full URL of an address, if the settings say where the site is.
    fn absolute(&self, address: &str) -> Option<String> {
        let settings = &self.course.project.settings;
        settings.base_url.is_some().then(|| settings.top() + &url(address))
    }
}

/// The site as one page sees it.
pub struct View<'a> {
    pub site: &'a Site,
    pub page: &'a Page,
    /// The way from the page to the top of the site.
    pub root: String,
}

impl<'a> View<'a> {
    pub fn of(site: &'a Site, page: &'a Page) -> Self {
        Self { site, page, root: "../".repeat(site.outline.address(page).matches('/').count()) }
    }

    /// What every page has around its content.
    pub fn frame(&self) -> Context {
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
        let course = self.course();
        let moves_url = match site.generated.get(moves::ADDRESS) {
            Some(Generated::Moves(script)) => Some(format!("{root}{}?{}", moves::ADDRESS, script.version)),
            _ => None,
        };
        let mut context = context! {
            root,
            moves_url,
            course => &course.as_ref().map(|course| self.link(course)),
            print_url => &course.map(|course| format!("{root}{}", url(&outline.beside(&course, print::ENDING)))),
            direction => direction(site.language(language)),
            content_direction => direction(site.content_language(page)),
            falls_back,
            page => &self.link(page),
            title => &site.title(page),
            home => &self.link(&home),
            site_title => &settings.title.as_deref().map_or_else(|| site.title(&home), Into::into),
            above => &outline.above(page).map(|above| self.link(&above)),
            language => site.language(language),
            content_language => site.content_language(page),
            languages => &outline.languages(&page.folder).map(version).collect::<Vec<_>>(),
            canonical => &site.absolute(&outline.address(&source)),
            version => &site.theme.version,
            has_styles => &!site.theme.styles.is_empty(),
            script_text => &site.text(page).for_script,
        };
        context.insert_value("text", site.text(page).for_templates.clone());
        context
    }

    /// The index of the page's course.
    fn course(&self) -> Option<Page> {
        let outline = &self.site.outline;
        Some(outline.index(outline.course_of(&self.page.folder)?, self.page.language.as_deref()))
    }

    /// Writes the page's Markdown file, if it has one.
    pub fn write(&self, shown: Option<usize>, original: Option<usize>) -> Result<Written, Diagnostic> {
        let Self { site, page, .. } = self;
        let (lessons, settings) = (&site.course.lessons, &site.course.project.settings);
        let lesson = shown.map(|shown| &*lessons[shown]);
        let (mut steps, mut heading, mut data) = (Vec::new(), None, Data::default());
        if let (Some(shown), Some(original)) = (shown, original) {
            let verdicts = site.verdicts.get(shown).and_then(Option::as_deref);
            let mut body =
                Body::new(&site.theme, &lessons[shown], verdicts, Badges { text: site.text(page), settings });
            body.data.answerables = self.answerables(&lessons[shown]);
            (heading, steps) = body.steps(&lessons[original], &self.link(page).url)?;
            data = body.data;
        }
        let next = site.outline.neighbours(page)[1].take();
        let data = PageData {
            lesson: lesson.map_or("", |lesson| &lesson.place.address),
            key: self.link(page).key,
            entries: search::addresses(page.language.as_deref()),
            contents: self.course().map(|course| url(&site.outline.beside(&course, contents::ENDING))),
            next: next.map(|next| (url(&site.outline.address(&next)), site.title(&next).into())),
            max_output: settings.limits.output_mb * 1024.0 * 1024.0,
            relay: settings.relay.as_deref(),
            programs: data,
        };
        Ok(Written { steps, heading, data: script_json(&data) })
    }

    /// What comes from that file.
    pub fn content(&self, shown: Option<usize>, Written { steps, heading, data }: &Written) -> Context {
        let site = self.site;
        let (lesson, settings) =
            (shown.map(|shown| &*site.course.lessons[shown]), &site.course.project.settings);
        let image = lesson.and_then(|lesson| lesson.front.extra.get("image")?.as_str());
        let description =
            |lesson: &Lesson| lesson.front.description.clone().unwrap_or_else(|| search::summary(lesson));
        context! {
            steps,
            heading,
            data,
            has_figures => &steps.iter().any(StepView::has_figures),
            view => &[shown, site.outline.original(self.page)].iter().flatten().find_map(|&lesson| site.course.lessons[lesson].front.view).unwrap_or(settings.view),
            front => &lesson.map(|lesson| &lesson.front),
            anchor => &lesson.and_then(|lesson| lesson.anchor.as_ref()),
            description => &lesson.map(description),
            image => &image.and_then(|image| if image.contains("://") { Some(image.into()) } else { site.absolute(image) }),
            edit_url => &settings.edit_url.as_ref().zip(lesson).map(|(base, lesson)| edit_url(base, &lesson.place.path)),
        }
    }

    /// Where the page stands in its course.
    fn neighbours(&self) -> Context {
        let Self { site, page, .. } = self;
        let count = site.outline.folder(&page.folder).listed;
        let number = self.link(page).number.map(|number| number.to_string());
        let position = number.map(|number| {
            site.text(page).say("lesson_of", &[("number", &number), ("count", &count.to_string())])
        });
        let [previous, next] = site.outline.neighbours(page).map(|other| Some(self.link(&other?)));
        context! { count, position, previous, next, is_lesson => &page.position.is_some(), is_folder => &site.lesson(page).is_some_and(|lesson| lesson.place.is_index) }
    }

    pub fn link(&self, page: &Page) -> Link<'a> {
        let outline = &self.site.outline;
        let front = self.site.lesson(page).map(|lesson| &lesson.front);
        Link {
            url: format!("{}{}", self.root, url(&outline.address(page))),
            title: self.site.title(page),
            label: self.site.lesson(page).and_then(title_with_code),
            key: outline.key(page),
            number: page
                .position
                .filter(|&position| position < outline.folder(&page.folder).listed)
                .map(|position| position + 1),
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
    /// The script with the contents of its course, from the top of the site.
    contents: Option<String>,
    /// The URL from there and the title of the page after it.
    next: Option<(String, String)>,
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

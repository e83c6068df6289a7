//! A whole course as one page, for printing. It is made of the HTML of the course's own pages.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use lol_html::html_content::{Attribute, Element};
use lol_html::{RewriteStrSettings, element, rewrite_str};
use memchr::memmem;
use rayon::prelude::*;
use regex::{Captures, Regex};
use serde::Serialize;
use serde_json::json;
use tera::{Value, context};
use xxhash_rust::xxh3::xxh3_64;

use super::body::StepView;
use super::html::escape;
use super::outline::Page;
use super::page::View;
use super::text::direction;
use super::{Site, contents};
use crate::course::{normalize, url, with_urls_in};
use crate::diagnostic::Diagnostic;

/// The page stands beside the course's index.
pub const ENDING: &str = "print.html";

/// The few parts of a page that change in the whole: scripts, folds, and start tags with an id or a URL. Parsing all
/// of every page would slow each build. Comments and SVG are matched so as to be passed over.
static CHANGING: LazyLock<Regex> = LazyLock::new(|| {
    let names = "id|for|name|aria-labelledby|aria-describedby|href|src|srcset|poster|data|style";
    let (whole, rest) =
        (r"<script\s?.*?</script>|<svg[\s>].*?</svg>|<!--.*?-->", r#"(?:"[^"]*"|'[^']*'|[^"'>])*"#);
    let tags = format!(r"</details>|<details{rest}>|<[a-z]{rest}\s(?:{names})\s*={rest}>");
    Regex::new(&format!("(?is){CODE}|{whole}|{tags}")).unwrap()
});

/// Opens a program's code, which is most of a page and has nothing that changes.
const CODE: &str = r#"<pre class="code numbered" tabindex="0">"#;

/// The start tag of a fold that moves to the end.
static SOLUTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"class="([^"]* )?(solution|hides-solution|answer)[ "]"#).unwrap());

/// One page of the course.
#[derive(Serialize)]
struct Chapter {
    id: String,
    /// That of its `#` heading.
    anchor: Option<String>,
    title: String,
    heading: Option<String>,
    language: String,
    direction: &'static str,
    /// The template takes a `Value` without copying it.
    html: Value,
    solutions: Vec<String>,
}

pub fn render(site: &Site, course: &Page) -> Result<Vec<u8>, Diagnostic> {
    let outline = &site.outline;
    let order = outline.reading_order(&course.folder);
    let order = order.iter().map(|page| outline.translated(page, course.language.as_deref()));
    let pages: Vec<_> = [course.clone()].into_iter().chain(order.filter(|page| page != course)).collect();
    let addresses =
        |(number, page)| [outline.address(page), outline.key(page)].map(|address| (url(&address), number));
    let numbers: HashMap<_, _> = pages.iter().enumerate().flat_map(addresses).collect();

    let view = View::of(site, course);
    let chapter = |(number, page): (usize, &Page)| {
        let body = site.written(page)?;
        let mover = Mover { view: &view, numbers: &numbers, number, url: url(&outline.address(page)) };
        let (html, solutions) = mover.steps(&body.steps, &site.title(page));
        let heading = body.heading.as_ref().map(|heading| mover.rewrite(heading).0);
        let language = site.content_language(page);
        let anchor = site.lesson(page).and_then(|lesson| lesson.anchor.clone());
        Ok(Chapter {
            id: number.to_string(),
            anchor,
            title: site.title(page).into(),
            heading,
            language: language.into(),
            direction: direction(language),
            html: Value::safe_string(&html),
            solutions,
        })
    };
    let mut chapters: Vec<Chapter> =
        pages.par_iter().with_max_len(1).enumerate().map(chapter).collect::<Result<_, Diagnostic>>()?;
    let mut printed = HashSet::new();
    for chapter in &mut chapters {
        drop_printed_imports(&mut chapter.html, &mut printed);
    }
    let row = |row: contents::ContentsRow| json!({ "depth": row.depth, "title": row.title, "id": row.url.and_then(|url| numbers.get(&url)).map(usize::to_string) });
    let rows: Vec<_> =
        contents::rows(site, course, 0).into_iter().filter(|row| !row.title.is_empty()).map(row).collect();
    let has_solutions = chapters.iter().any(|chapter| !chapter.solutions.is_empty());
    let size = chapters.iter().filter_map(|chapter| chapter.html.as_str()).map(str::len).sum();

    let mut context = view.frame();
    context.extend(view.content(None, &view.write(None, None)?));
    context.extend(
        context! { chapters, rows, has_solutions, above => &view.link(course), course => &None::<()> },
    );
    site.theme.render_long("print.html", &context, size)
}

/// Moves one page's HTML into the whole: its ids get its number, and its URLs start from there.
struct Mover<'a> {
    view: &'a View<'a>,
    /// Of each page in the whole, by its URL from the top of the site.
    numbers: &'a HashMap<String, usize>,
    number: usize,
    url: String,
}

impl Mover<'_> {
    /// The steps, and the solutions that were taken out of them.
    fn steps(&self, steps: &[StepView], title: &str) -> (String, Vec<String>) {
        let mut whole = String::new();
        for (index, step) in steps.iter().enumerate() {
            let class = if index == 0 && step.title == title { " class=\"unseen\"" } else { "" };
            let heading = step.heading.as_ref().zip(step.anchor.as_ref());
            let heading =
                heading.map(|(html, anchor)| format!("<h2 id=\"{}\"{class}>{html}</h2>", escape(anchor)));
            whole.extend([&*step.lead, &heading.unwrap_or_default(), &step.prose, &step.work]);
        }
        self.rewrite(&whole)
    }

    fn rewrite(&self, page: &str) -> (String, Vec<String>) {
        let (mut html, mut solutions) = (String::with_capacity(page.len()), Vec::new());
        // For each open fold, where it starts in `html` if it is a solution. One inside hints moves with them.
        let (mut folds, mut done) = (Vec::new(), 0);
        while let Some(found) = CHANGING.find_at(page, done) {
            html += &page[done..found.start()];
            done = found.end();
            let part = found.as_str();
            if part == CODE {
                done += memmem::find(&page.as_bytes()[done..], b"</pre>").unwrap_or(0);
                html += &page[found.start()..done];
                continue;
            }
            let is = |start: &str| part.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
            if is("<details") {
                let moves = SOLUTION.is_match(part) && folds.iter().all(Option::is_none);
                folds.push(moves.then_some(html.len()));
            }
            if is("<svg") || is("</") {
                html += part;
            } else if !is("<script") && !is("<!") {
                html += &self.start_tag(part);
            }
            if is("</details")
                && let Some(Some(start)) = folds.pop()
            {
                let (solution, number) =
                    (html.split_off(start), format!("{}.{}", self.number, solutions.len() + 1));
                html += &self.cross_link(&number, "task", "solution");
                solutions.push(self.cross_link(&number, "solution", "task") + &solution);
            }
        }
        (html + &page[done..], solutions)
    }

    /// The link between a task and its solution, as it stands `here`.
    fn cross_link(&self, number: &str, here: &str, there: &str) -> String {
        let label = escape(&self.view.site.text(self.view.page).say("solution", &[("number", number)]));
        format!(
            "<p class=\"moved\" id=\"page.{here}.{number}\"><a href=\"#page.{there}.{number}\">{label}</a></p>"
        )
    }

    fn start_tag(&self, tag: &str) -> String {
        let handler = element!("*", |element| Ok(self.element(element)?));
        let settings = RewriteStrSettings::new().with_strict(false).append_element_content_handler(handler);
        rewrite_str(tag, settings).expect("it has no limit, and the handler does not fail")
    }

    fn element(&self, element: &mut Element) -> Result<(), lol_html::errors::AttributeNameError> {
        let tag = element.tag_name();
        let own = |id: &str| format!("{}.{id}", self.number);
        let change = |attribute: &Attribute| {
            let (name, value) = (attribute.name(), attribute.value());
            let changed = match &*name {
                "id" | "for" | "name" => own(&value),
                "aria-labelledby" | "aria-describedby" => {
                    value.split(' ').map(own).collect::<Vec<_>>().join(" ")
                }
                _ => with_urls_in(&tag, &name, &value, |url| self.url(url, tag == "a")),
            };
            (changed != value).then_some((name, changed))
        };
        for (name, value) in element.attributes().iter().filter_map(change).collect::<Vec<_>>() {
            element.set_attribute(&name, &value)?;
        }
        if tag == "details" {
            element.set_attribute("open", "")?;
        }
        Ok(())
    }

    /// Where a URL of the page leads from the whole. A link to one of its pages stays in it.
    fn url(&self, written: &str, is_link: bool) -> Option<String> {
        let (path, rest) = written.split_at(written.find(['?', '#']).unwrap_or(written.len()));
        if path.starts_with('/') || path.contains(':') || path.is_empty() && !is_link {
            return None;
        }
        let joined = normalize(&Path::new(&self.url).with_file_name("").join(path));
        let target =
            if path.is_empty() { self.url.clone() } else { joined.to_string_lossy().replace('\\', "/") };
        Some(match (self.numbers.get(&target).filter(|_| is_link), rest.split_once('#')) {
            (Some(number), Some((_, anchor))) if !matches!(anchor, "" | "top") => {
                format!("#{number}.{anchor}")
            }
            (Some(number), _) => format!("#{number}"),
            (None, _) => format!("{}{target}{rest}", self.view.root),
        })
    }
}

/// A file that many lessons import is printed only with the first of them.
fn drop_printed_imports(html: &mut Value, printed: &mut HashSet<u64>) {
    static FOLD: LazyLock<Regex> = LazyLock::new(|| {
        let summary = r#"<details class="fold" open=""><summary>[^<]*<small>[^<]*</small></summary>"#;
        Regex::new(&format!(r#"{summary}<div class="pane" data-file="[^"]*\.[^>]*><pre[^>]*><code>[^<]*</code></pre></div></details>"#)).unwrap()
    });
    let once = |found: &Captures| {
        if printed.insert(xxh3_64(found[0].as_bytes())) { found[0].to_owned() } else { String::new() }
    };
    if let Cow::Owned(shorter) = FOLD.replace_all(html.as_str().unwrap_or_default(), once) {
        *html = Value::safe_string(&shorter);
    }
}

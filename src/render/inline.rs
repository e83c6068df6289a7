//! What GitHub finds in plain text: bare URLs, e-mail addresses and `:emoji:`.

use std::sync::LazyLock;

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd, TextMergeStream};
use regex::{Captures, Regex};

static SHORTCODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u:\B):([-+_a-z0-9]+):(?-u:\B)").unwrap());

/// Raw elements whose text is left alone.
static LITERAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^<(/?)(?:a|code|kbd|samp|tt|pre)(?:\s[^>]*)?>$").unwrap());

/// The punctuation of Chinese and Japanese, which has no space after it to end a URL.
const WIDE_PUNCTUATION: &str = "。、，：；！？（）「」『』【】《》";

pub fn enrich<'a>(events: Vec<Event<'a>>) -> Vec<Event<'a>> {
    let mut made = Vec::with_capacity(events.len());
    let (mut links, mut literals) = (0, 0_usize);
    for event in TextMergeStream::new(events.into_iter()) {
        match &event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => links += 1,
            Event::End(TagEnd::Link | TagEnd::Image) => links -= 1,
            Event::InlineHtml(html) if let Some(found) = LITERAL.captures(html) => {
                literals = if found[1].is_empty() { literals + 1 } else { literals.saturating_sub(1) }
            }
            Event::Text(text) if literals == 0 && (text.contains([':', '@']) || text.contains("www.")) => {
                for part in text.split_inclusive(|c: char| !c.is_ascii() && WIDE_PUNCTUATION.contains(c)) {
                    if links == 0 { push_linked(part, &mut made) } else { made.push(with_emoji(part)) }
                }
                continue;
            }
            _ => {}
        }
        made.push(event);
    }
    made
}

fn push_linked(text: &str, events: &mut Vec<Event>) {
    let searched = text.trim_end_matches(|c| WIDE_PUNCTUATION.contains(c));
    let mut done = 0;
    for link in LinkFinder::new().url_must_have_scheme(!text.contains("www.")).links(searched) {
        // Words may run straight into an address, in a language without spaces.
        let written = link.as_str().trim_start_matches(|c: char| !c.is_ascii());
        let start = link.end() - written.len();
        let (link_type, written, scheme) = match link.kind() {
            LinkKind::Email => {
                (LinkType::Email, written.split(|c: char| !c.is_ascii()).next().unwrap_or(written), "")
            }
            _ if written.starts_with("www.") => (LinkType::Autolink, written, "http://"),
            _ if written.starts_with("http://") || written.starts_with("https://") => {
                (LinkType::Autolink, written, "")
            }
            _ => continue,
        };
        // `lodash@4.17` is a package.
        let is_address = |(name, host): (&str, &str)| !name.is_empty() && host.ends_with(char::is_alphabetic);
        if link_type == LinkType::Email && !written.split_once('@').is_some_and(is_address) {
            continue;
        }
        let tag = Tag::Link {
            link_type,
            dest_url: format!("{scheme}{written}").into(),
            title: "".into(),
            id: "".into(),
        };
        events.extend([
            with_emoji(&text[done..start]),
            Event::Start(tag),
            Event::Text(written.to_owned().into()),
            Event::End(TagEnd::Link),
        ]);
        done = start + written.len();
    }
    events.push(with_emoji(&text[done..]));
}

fn with_emoji(text: &str) -> Event<'static> {
    let emoji = |found: &Captures| {
        emojis::get_by_shortcode(&found[1]).map_or(&found[0], |emoji| emoji.as_str()).to_owned()
    };
    Event::Text(SHORTCODE.replace_all(text, emoji).into_owned().into())
}

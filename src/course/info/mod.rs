//! What follows the backticks: a language, a role and attributes.

mod role;
mod words;

use std::ops::RangeInclusive;
use std::str::FromStr;

pub use role::Role;
use role::{ROLES, Row, name_of};
use words::{attribute, marks, split};

use super::Conditions;
use super::defaults::DefaultRole;
use super::settings::{MAX_AMOUNT, Settings};
use crate::compile::Language;
use crate::diagnostic::{Diagnostic, Span};

const NOT_WITH_DOM: [&str; 6] = ["predict", "blanks", "order", "continue", "name", "becomes"];

const JAVASCRIPT: [&str; 3] = ["js", "javascript", "mjs"];
const TYPESCRIPT: [&str; 3] = ["ts", "typescript", "mts"];
/// Languages on which a role is a slip, rather than a word meant for another tool.
const ALMOST_JAVASCRIPT: [&str; 7] = ["js", "javascript", "mjs", "jsx", "node", "typescript", "ecmascript"];

/// A block's info string.
#[derive(Debug)]
pub struct Info {
    /// In lower case, and `js` or `ts` for every name of those two.
    pub language: String,
    pub role: Role,
    pub marks: Vec<RangeInclusive<usize>>,
    attributes: Vec<(String, Option<String>)>,
    span: Span,
}

impl Info {
    /// Reads an info string as a project without settings would.
    pub fn parse(text: &str, span: &Span) -> (Self, Option<Diagnostic>) {
        Self::parse_with(text, span, &Settings::default(), None)
    }

    /// Reads an info string as well as it can. A slip is reported, and then read as what was meant.
    pub fn parse_with(
        text: &str,
        span: &Span,
        settings: &Settings,
        default: Option<DefaultRole>,
    ) -> (Self, Option<Diagnostic>) {
        let (words, unclosed) = split(text);
        let (braces, words): (Vec<_>, Vec<_>) = words.into_iter().partition(|word| word.starts_with('{'));
        let mut attributes: Vec<_> = words.into_iter().map(attribute).collect();
        let language = if attributes.is_empty() { String::new() } else { attributes.remove(0).0 };
        let language = [JAVASCRIPT, TYPESCRIPT]
            .iter()
            .find(|names| names.contains(&&*language))
            .map_or(language, |names| names[0].into());
        let marks: Option<Vec<_>> = braces.iter().map(|braces| marks(braces)).collect();
        let mut info =
            Self { language, role: Role::Listing, marks: Vec::new(), attributes, span: span.clone() };
        info.marks = marks.iter().flatten().flatten().cloned().collect();

        let slip = info.find_role(settings).or_else(|| info.find_role_in_other_spelling(text));
        let slip = slip.or_else(|| info.take_default_role(default));
        let problem = match info.role {
            _ if slip.is_some() => slip,
            Role::Listing => None,
            _ if unclosed => Some(span.error("a quote or brace in these attributes is not closed")),
            _ if marks.is_none() => {
                Some(span.error("these line marks cannot be read").hint("write them as `{3,5-7}`"))
            }
            _ => info.check_attributes().err(),
        };
        (info, problem)
    }

    /// The block's conditions, on top of those that it inherits.
    pub fn conditions(&self, inherited: &Conditions) -> Result<Conditions, Diagnostic> {
        Ok(Conditions {
            throws: self.has("throws"),
            varies: self.has("varies") || inherited.varies,
            seed: self.number("seed", 0..=u32::MAX)?.or(inherited.seed),
            timeout: self.number("timeout", 0.01..=MAX_AMOUNT)?.or(inherited.timeout),
            input: inherited.input.clone(),
        })
    }

    /// Whether it starts a web program.
    pub fn is_web(&self) -> bool {
        matches!(self.role, Role::Run | Role::Exercise) && (self.language == "html" || self.has("dom"))
    }

    /// Its role as it is written in its language, such as `css part`.
    pub fn name(&self) -> String {
        self.row().map_or_else(String::new, name_of)
    }

    fn row(&self) -> Option<&'static Row> {
        let mut rows = ROLES.iter().filter(|(role, ..)| *role == self.role);
        rows.clone().find(|(_, language, ..)| is_slip(&self.language, language)).or_else(|| rows.next())
    }

    /// Which of the languages that become JavaScript it is in.
    pub fn dialect(&self) -> Language {
        if self.language == "ts" { Language::TypeScript } else { Language::JavaScript }
    }

    pub fn has(&self, name: &str) -> bool {
        self.attributes.iter().any(|(key, _)| key == name)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name)?.1.as_deref()
    }

    /// The words of an attribute such as `use="a b"`.
    pub fn words(&self, name: &str) -> impl Iterator<Item = &str> {
        self.text(name).unwrap_or_default().split_whitespace()
    }

    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, Diagnostic>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let Some(text) = self.text(name) else { return Ok(None) };
        let number = text.parse().ok().filter(|number| range.contains(number));
        let (least, most) = (range.start(), range.end());
        let message = || format!("`{name}` must be a number from {least} to {most}, not `{text}`");
        number.map(Some).ok_or_else(|| self.span.error(message()))
    }

    fn find_role(&mut self, settings: &Settings) -> Option<Diagnostic> {
        let language = self.language.clone();
        let words: Vec<&str> = self.attributes.iter().map(|(key, _)| &**key).collect();
        let bare: Vec<&str> =
            self.attributes.iter().filter(|(_, value)| value.is_none()).map(|a| &*a.0).collect();
        let exact = |(_, home, word, _): &&Row| match *home {
            "" => language == *word,
            "*" => bare.contains(word) && settings.runner(&language).is_some(),
            _ => {
                let is_home = language == *home || *home == "js" && language == "ts";
                is_home && (bare.contains(word) || *word == "parity" && words.contains(word))
            }
        };
        if let Some((role, ..)) = ROLES.iter().find(exact) {
            self.role = *role;
            return None;
        }
        let almost = ALMOST_JAVASCRIPT.iter().any(|name| is_slip(&language, name));
        let near = |(_, home, word, _): &&Row| {
            let among = if *word == "parity" { &words } else { &bare };
            let slipped = among.iter().any(|written| is_slip(written, word));
            match *home {
                "" if *word == "input" => is_slip(&language, word),
                "*" => slipped && settings.runner(&language).is_some(),
                "ts" => language == *home && slipped,
                "" => {
                    is_slip(&language, word)
                        || matches!(&*language, "js" | "text" | "txt") && bare.contains(word)
                }
                "js" => {
                    almost && slipped && settings.runner(&language).is_none()
                        || language == *word
                        || language == format!("js{word}")
                }
                _ => is_slip(&language, home) && slipped,
            }
        };
        let Some((role, ..)) = ROLES.iter().find(near) else {
            return self.refuse_role_on_other_language(&bare);
        };
        Some(self.take_for(*role))
    }

    /// Finds the role in `js {run}`, `js:run`, `js run=true` or `js runnable`, as other tools would have it.
    fn find_role_in_other_spelling(&mut self, text: &str) -> Option<Diagnostic> {
        let plain = text.replace(['{', '}', ':'], " ").replace("=true", "").replace("runnable", "run");
        let role =
            (self.role == Role::Listing && plain != text).then(|| Self::parse(&plain, &self.span).0.role)?;
        (role != Role::Listing).then(|| self.take_for(role))
    }

    fn take_for(&mut self, role: Role) -> Diagnostic {
        self.role = role;
        let written = self.span.text().trim_start_matches(['`', '~']).trim();
        let meant = match role {
            Role::Command => format!("{} run", self.language),
            _ if self.language == "ts" => self.name().replace("js ", "ts "),
            _ => self.name(),
        };
        self.span
            .error(format!("`{written}` is not a kind of block"))
            .hint(format!("did you mean `{meant}`?"))
    }

    /// Gives a `js` or `ts` block that names no role the default one. Its words for other tools are dropped.
    fn take_default_role(&mut self, default: Option<DefaultRole>) -> Option<Diagnostic> {
        let role = match (default, &*self.language) {
            _ if self.role != Role::Listing || self.has("listing") => return None,
            (Some(DefaultRole::Run), "js" | "ts") => Role::Run,
            (Some(DefaultRole::Check), "ts") => Role::Check,
            _ => return None,
        };
        if let Some((slip, _)) = self.attributes.iter().find(|(key, _)| is_slip(key, "listing")) {
            return Some(self.span.error(format!("`{slip}` is not a role")).hint("did you mean `listing`?"));
        }
        let allowed = ROLES.iter().find(|(known, ..)| *known == role)?.3;
        let is_ours =
            |key: &str| allowed.split(['=', '?', ' ']).any(|name| !name.is_empty() && is_slip(key, name));
        self.attributes.retain(|(key, _)| is_ours(key));
        self.role = role;
        None
    }

    /// A role says that something is checked, so it cannot be passed over like a word for another tool.
    fn refuse_role_on_other_language(&self, words: &[&str]) -> Option<Diagnostic> {
        let mut roles = ROLES
            .iter()
            .filter(|(role, ..)| !matches!(role, Role::Check | Role::Input | Role::Part | Role::Actions));
        let (role, _, word, _) = roles.find(|(_, _, word, _)| words.contains(word))?;
        let (language, listing) =
            (&self.language, format!("take `{word}` away to show this as a listing that is not checked"));
        Some(match role {
            Role::Run => self
                .span
                .error(format!("there is no runner for `{language}` blocks"))
                .hint(format!("add `[runners.{language}]` to tickbook.toml, or {listing}")),
            _ => self
                .span
                .error(format!("a `{language}` block cannot have the role `{word}`"))
                .hint(format!("write `{}`, or {listing}", role.name())),
        })
    }

    fn check_attributes(&self) -> Result<(), Diagnostic> {
        let Some((_, _, word, allowed)) = self.row() else {
            return Ok(());
        };
        let names = || allowed.split_whitespace().map(|name| name.trim_end_matches(['=', '?']));
        for (index, (key, value)) in self.attributes.iter().enumerate() {
            let ends_in = |sign| allowed.split_whitespace().any(|name| name.strip_suffix(sign) == Some(key));
            let takes_value = ends_in('=') || ends_in('?') && value.is_some();
            let error = |message: String| Err(self.span.error(message));
            if key != word && !names().any(|name| name == key) {
                let known = names().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
                let hint =
                    if known.is_empty() { "it takes none".into() } else { format!("it takes {known}") };
                let message = format!("`{key}` is not an attribute of `{}`", self.name());
                return Err(self.span.error(message).hint(hint).suggest(key, names()));
            } else if self.attributes[..index].iter().any(|(earlier, _)| earlier == key) {
                return error(format!("`{key}` is given twice"));
            } else if takes_value && value.as_deref().is_none_or(str::is_empty) {
                return error(format!("`{key}` needs a value, as in `{key}=…`"));
            } else if !takes_value && value.is_some() {
                return error(format!("`{key}` takes no value"));
            } else if self.has("dom") && NOT_WITH_DOM.contains(&&**key) {
                return error(format!("a web program cannot have `{key}`"));
            }
        }
        Ok(())
    }
}

fn is_slip(written: &str, meant: &str) -> bool {
    strsim::osa_distance(written, meant) <= 1 + meant.len() / 8
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::diagnostic::Source;

    fn parse(text: &str) -> (Info, Option<String>) {
        let (info, problem) = Info::parse(text, &Source::new("a.md", text).span(0..text.len()));
        (
            info,
            problem.map(|problem| format!("{} {}", problem.message, problem.hint.as_deref().unwrap_or(""))),
        )
    }

    #[test]
    fn attributes_read_the_same_however_they_are_typed() {
        for text in [
            r#"js run title="a, b.js" {3,5-7} seed=7"#,
            r#"JavaScript,run,title='a, b.js',{3, 5-7},seed=7"#,
            "MJS{3,5-7}\tRun  seed = 7, title=“a, b.js”",
        ] {
            let (info, problem) = parse(text);
            assert_eq!(problem, None, "{text}");
            assert_eq!(
                (info.role, info.text("title"), info.text("seed")),
                (Role::Run, Some("a, b.js"), Some("7"))
            );
            assert_eq!(info.marks, [3..=3, 5..=7]);
        }
    }

    #[test]
    fn a_slip_names_what_was_meant() {
        for (text, meant) in [
            ("js rnu", "`js run`"),
            ("ouput", "`output`"),
            ("text output", "`output`"),
            ("ts rnu", "`ts run`"),
            ("python rnu", "`python run`"),
            ("jsx run", "`js run`"),
            ("run", "`js run`"),
            ("js {run}", "`js run`"),
            ("{js run}", "`js run`"),
            ("js:run", "`js run`"),
            ("js run=true", "`js run`"),
            ("js runnable", "`js run`"),
            ("js excercise", "`js exercise`"),
            ("js partiy=snake", "`js parity`"),
            ("diff tyr", "`diff try`"),
            ("js run titel=a", "`title`"),
        ] {
            assert!(
                parse(text).1.is_some_and(|problem| problem.ends_with(&format!("did you mean {meant}?"))),
                "{text}"
            );
        }
    }

    #[test]
    fn words_for_other_tools_leave_a_listing_alone() {
        for text in [
            "",
            "rust,no_run,editable",
            "js showLineNumbers",
            "{r echo=F}",
            "js:run.js",
            "js title=\"run",
            "diff",
        ] {
            let (info, problem) = parse(text);
            assert_eq!((info.role, problem), (Role::Listing, None), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_info_string_panics(text in r#"(js|diff|run|try|seed|parity|[ ,="'{}“”0-9é-]){0,12}"#) {
            let _ = parse(&text).0.number("seed", 0..=9);
        }
    }
}

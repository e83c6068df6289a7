//! The pages that `build` writes, and what a theme changes in them.

use crate::sandbox::{Sandbox, block, repository};

fn built(sandbox: Sandbox) -> Sandbox {
    sandbox.run(&["build"]).passes();
    sandbox
}

#[track_caller]
fn assert_has(sandbox: &Sandbox, address: &str, parts: &[&str]) {
    let page = sandbox.read(&format!("dist/{address}"));
    for part in parts {
        assert!(page.contains(part), "no `{part}` in {address}:\n{page}");
    }
}

#[test]
fn every_folder_above_a_lesson_has_an_index_that_lists_it() {
    let sandbox = Sandbox::new()
        .with("lessons/games/snake/2-b.md", "---\nunit: Rules\ndescription: Second\n---\n# B\n")
        .with("lessons/games/snake/10-¿c #1.md", "---\nunit: Rules\n---\n# C\n")
        .with("lessons/games/snake/README.md", "# Snake\n\nEat and grow.\n");
    let site = built(sandbox);
    assert_has(&site, "index.html", &["<h1>Lessons</h1>", "href=\"games/index.html\""]);
    assert_has(&site, "games/index.html", &["<strong>Snake</strong>", "Eat and grow.", "2 lessons"]);
    assert_has(&site, "games/snake/index.html", &["<h2>Rules</h2>", "<small>Second</small>"]);
    let next = "rel=\"next\" href=\"../../games/snake/10-%C2%BFc%20%231.html\"";
    assert_has(&site, "games/snake/2-b.html", &["Lesson 1/2", next, "../../tickbook/page.js"]);
}

#[test]
fn a_page_does_not_grow_with_its_course() {
    let size = |lessons: usize| {
        let add = |sandbox: Sandbox, number| sandbox.with(&format!("lessons/{number}.md"), "# A\n");
        built((10..10 + lessons).fold(Sandbox::new(), add)).read("dist/11.html").len()
    };
    assert_eq!(size(10), size(80));
}

#[test]
fn a_badge_credits_the_reference_only_for_the_lines_that_depend_on_it() {
    let lesson = block("js run", "console.log('Points');\nconsole.log(300);")
        + &block("output", "Points\n300")
        + &block(
            "js reference",
            "console.log('Points');\nconsole.log(reference('snake-vs.points', { fruits: 0, place: 1 }));",
        )
        + &block("js run", "console.log(1);");
    let badges = ["and line 2 also against the Rust reference", "Output checked<"];
    assert_has(&built(Sandbox::lesson(lesson)), "a.html", &badges);
}

#[test]
fn titles_and_descriptions_stay_text() {
    let site =
        built(Sandbox::lesson("---\ntitle: '<i>{{ x }}'\ndescription: '\"><i>'\n---\n## `<i>`\n\n## Two\n"));
    assert_has(&site, "a.html", &["<h1>&lt;i&gt;{{ x }}</h1>", "content=\"&quot;&gt;&lt;i&gt;\""]);
    for address in ["a.html", "index.html", "tickbook/entries.js"] {
        assert!(!site.read(&format!("dist/{address}")).contains("<i>"), "{address}");
    }
}

#[test]
fn a_footnote_stands_in_the_step_that_first_mentions_it() {
    let site = built(Sandbox::lesson("## One\n\nA[^x]\n\n## Two\n\nB[^y][^x]\n\n[^y]: Why.\n[^x]: Ex.\n"));
    let page = site.read("dist/a.html");
    let (one, two) = page.split_once("data-step=\"two\"").unwrap();
    assert!(one.contains("<li id=\"note.1\" value=\"1\"><p>Ex.") && !two.contains("Ex."));
    assert!(two.contains("<li id=\"note.2\" value=\"2\"><p>Why."));
}

#[test]
fn a_program_inside_other_markup_does_not_split_its_step() {
    let lesson = format!("Prose.\n\n<details>\n\n{}</details>\n", block("js run", "console.log(1);"));
    assert!(!built(Sandbox::lesson(lesson)).read("dist/a.html").contains("class=\"work\""));
}

#[test]
fn settings_add_a_sitemap_social_tags_and_an_edit_link() {
    let settings =
        "base_url = \"https://example.org/learn\"\nedit_url = \"https://example.org/edit/{path}?plain\"\n";
    let sandbox = Sandbox::lesson("---\nimage: static/a.png\n---\n# A\n\nThe *first* words.\n\nMore.\n")
        .with("lessons/a.es.md", "# A\n")
        .with("lessons/b.md", "# B\n")
        .with("lessons/tickbook.toml", settings);
    let site = built(sandbox);
    let tags = [
        "<meta name=\"description\" content=\"The first words.\">",
        "<meta property=\"og:image\" content=\"https://example.org/learn/static/a.png\">",
        "hreflang=\"es\" href=\"https://example.org/learn/a.es.html\"",
        "href=\"https://example.org/edit/a.md?plain\"",
    ];
    assert_has(&site, "a.html", &tags);
    assert_has(
        &site,
        "b.es.html",
        &["<html lang=\"es\"", "rel=\"canonical\" href=\"https://example.org/learn/b.html\""],
    );
    assert_has(&site, "404.html", &["href=\"https://example.org/learn/index.html\""]);
    assert_has(&site, "sitemap.xml", &["<loc>https://example.org/learn/a.es.html</loc>"]);
    assert!(!site.read("dist/sitemap.xml").contains("b.es.html"));
}

#[test]
fn a_language_tag_may_be_in_capitals() {
    let site = built(Sandbox::lesson("# A\n").with("lessons/tickbook.toml", "language = 'ES-MX'"));
    assert_has(&site, "a.html", &["<html lang=\"es-MX\"", "Lección 1/1"]);
}

#[test]
fn an_own_404_page_is_not_a_lesson_and_its_links_hold_at_any_depth() {
    let site = built(Sandbox::lesson("# A\n").with("lessons/404.md", "# Lost\n\nTry [the map](a.md#a).\n"));
    assert_has(&site, "404.html", &["<h1>Lost</h1>", "Try <a href=\"/a.html#a\">"]);
    assert_has(&site, "a.html", &["Lesson 1/1"]);
    let site = built(site.with("lessons/tickbook.toml", "base_url = 'https://example.org/learn'"));
    assert_has(&site, "404.html", &["Try <a href=\"https://example.org/learn/a.html#a\">"]);
}

#[test]
fn a_file_at_a_generated_address_is_an_error() {
    let sandbox = Sandbox::lesson("[Script](tickbook/page.js)\n").with("lessons/tickbook/page.js", "");
    sandbox.run(&["build"]).fails_with("which the site makes itself");
    let sandbox =
        Sandbox::lesson("# A\n").with("lessons/a.es.md", "# A\n").with("lessons/index.es.md", "# Hola\n");
    sandbox.run(&["build"]).fails_with("`index.es.html`, which the site makes itself");
}

#[test]
fn a_theme_extends_templates_adds_styles_and_changes_words() {
    let lesson = "{% extends \"builtin/lesson.html\" %}\n\
                  {% block footer %}<p>By {{ front.author or \"the team\" }}</p>{{ super() }}{% endblock %}";
    let sandbox = Sandbox::lesson("---\nauthor: A & B\n---\n# A\n")
        .with("lessons/a.fr.md", "# A\n")
        .with("lessons/theme/lesson.html", lesson)
        .with("lessons/theme/head.html", "<meta name=\"mine\">")
        .with("lessons/theme/colours.css", ":root { --accent: red }")
        .with("lessons/theme/en.toml", "[page]\nnext = \"On\"\n[script]\nsame = \"Yes\"\n")
        .with("lessons/theme/fr.toml", "[page]\nlanguage = \"Français\"\nback = \"Retour\"\n");
    let site = built(sandbox);
    let parts = [
        "<p>By A &amp; B</p>",
        "<meta name=\"mine\">",
        "tickbook/theme.css",
        ">On<",
        "\"same\":\"Yes\"",
        "Français",
    ];
    assert_has(&site, "a.html", &parts);
    assert_has(&site, "a.fr.html", &["By the team", "Retour", ">On<"]);
    assert_has(&site, "tickbook/theme.css", &["--accent: red"]);
}

#[test]
fn a_mistake_in_a_theme_is_reported_where_it_stands() {
    for (file, text, message) in [
        ("footer.html", "\n{% if %}", "footer.html:2"),
        ("footer.html", "\n\n{{ no_such_value }}", "footer.html:3"),
        ("lesson.html", "{% extends \"gone.html\" %}", "gone.html"),
        ("es.toml", "[page]\nrunn = \"Ya\"", "did you mean `run`?"),
    ] {
        let sandbox = Sandbox::lesson("# A\n").with(&format!("lessons/theme/{file}"), text);
        sandbox.run(&["build"]).exits(1).says(message);
    }
}

#[test]
fn spanish_has_every_phrase_with_the_same_gaps() {
    let gaps = regex::Regex::new(r"\{\w+\}").unwrap();
    let outline = |language: &str| {
        let text = std::fs::read_to_string(repository(&format!("templates/text/{language}.toml"))).unwrap();
        let phrase = |(key, phrase): (&str, &str)| {
            (key.to_owned(), gaps.find_iter(phrase).map(|gap| gap.as_str()).collect())
        };
        text.lines().filter_map(|line| line.split_once(" = ")).map(phrase).collect::<Vec<(String, String)>>()
    };
    assert_eq!(outline("es"), outline("en"));
}

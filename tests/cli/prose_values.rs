//! A value in prose is checked wherever it stands, and `update` rewrites it only if it has read all of it.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::sandbox::{Sandbox, block};

/// Places for a value and its comment, which stand for the `@`. Each is one line, or has the `@` in its last.
const PLACES: [&str; 12] = [
    "@",
    "It is @, they say.",
    "It is (@).",
    "It is **@** now.",
    "> - so it is @",
    "### Now it is @",
    "| a |\n|---|\n| it is @ |",
    "![it is @](https://example.org/a.png)",
    "<p>it is @</p>",
    "<table><tr><td>7<td>@</table>",
    "> <div>\n> it is @</div>",
    "So it is <b>@</b>.",
];

#[test]
fn a_comment_is_checked_and_its_value_rewritten_in_any_place() {
    for comment in ["<!--= 1993 -->", "<!-- = 1993 -->", "<!--=1993-->"] {
        let lesson =
            |value| PLACES.map(|place| place.replace('@', &format!("{value}{comment}"))).join("\n\n");
        let sandbox = Sandbox::lesson(lesson("42"));
        sandbox.check().exits(1).says(&format!("Found {} errors", PLACES.len()));
        sandbox.run(&["update"]).passes();
        assert_eq!(sandbox.read("lessons/a.md"), lesson("1993"));
    }
}

#[test]
fn a_comment_that_cannot_be_checked_is_an_error() {
    for text in [
        "---\ntitle: Level 4<!--= 5 -->\n---",
        "[a](#top \"4<!--= 5 -->\")",
        "<img alt=\"4<!--= 5 -->\">",
        "<textarea>4<!--= 5 --></textarea>",
        "```text title=\"a\"\n```\n4<!--= 5 ->",
        "So 4<!—= 5 —>",
        "| a |\n|---|\n| 4<!--= 0 || 5 --> |",
    ] {
        Sandbox::lesson(text).check().fails_with("this value cannot be checked");
    }
    Sandbox::lesson("So 1<!--= 1 -->,993").check().fails_with("in the middle of a number");
    let examples =
        "`4<!--= 5 -->` 4\\<!--= 5 -->\n\n    4<!--= 5 -->\n\n| a |\n|---|\n| 5<!--= 0 \\|\\| 5 --> |";
    Sandbox::lesson(examples).check().passes().says("1 prose value");
}

#[test]
fn a_value_in_a_steps_heading_follows_that_steps_program() {
    let program = |n| block("js run", &format!("const n = {n};"));
    Sandbox::lesson(format!("## A\n{}## Now 2<!--= n -->\n{}", program(1), program(2))).check().passes();
}

#[test]
fn the_end_of_a_value_does_not_pass_for_all_of_it() {
    let fives = [
        "-$5",
        "&minus;5",
        "\\-5",
        "-**5**",
        "7 005",
        "3/5",
        "1:05",
        "2024-01-05",
        "v1.5",
        "0,5",
        "2<sup>5</sup>",
        "<b>1</b>5",
    ];
    let others =
        ["non-empty<!--= 'empty' -->", "-Infinity<!--= 1 / 0 -->", "9007199254740993<!--= 2 ** 53 -->"];
    let lines: Vec<_> =
        fives.iter().map(|five| format!("{five}<!--= 5 -->")).chain(others.map(String::from)).collect();
    let sandbox = Sandbox::lesson(lines.iter().map(|line| format!("So {line}\n\n")).collect::<String>());
    sandbox.check().exits(1).says(&format!("Found {} errors", lines.len()));
}

#[test]
fn ordinary_true_sentences_pass() {
    let text = "So 'Rosa<!--= 'Rosa' -->', 1 993<!--= 1993 -->, -$5<!--= -5 -->, $5.50<!--= 5.5 -->, 5 €<!--= 5 -->, 75%<!--= '75%' -->, \
                in New\nYork<!--= 'New York' --> on 2024-01-05<!--= '2024-01-05' --> a 20×15<!--= 15 --> grid, \
                in 2024 300<!--= 300 -->, level 2 **300**<!--= 300 -->, **level 3**<!--= 3 -->, x=5<!--= 5 -->, \
                **3**<!--= 3 -->/**5**<!--= 5 -->, 3<!--= 3 -->-5<!--= 5 -->, 长度是3<!--= 3 -->, 5<!--= 5 --><!--= 2 + 3 -->, \
                <code>[ 1, 2 ]</code><!--= [1, 2] -->, 1,993<!--= (1993).toLocaleString() -->, 1e21<!--= 1e21 -->.";
    Sandbox::lesson(text).check().passes().says("23 prose values");
}

#[test]
fn a_value_that_is_not_read_whole_is_left_alone_with_a_way_to_mark_it() {
    for text in [
        "So 1/2<!--= 0.5 -->",
        "So 1 993<!--= 1994 -->",
        "In New York<!--= 'Boston' -->",
        "In Paris<!--= 'New York' -->",
        "On 2024-01-05<!--= '2024-01-06' -->",
        "So 2 + 3<!--= 6 -->",
    ] {
        let sandbox = Sandbox::lesson(text);
        sandbox.run(&["update"]).fails_with("put the whole value in backticks");
        assert_eq!(sandbox.read("lessons/a.md"), text);
    }
    Sandbox::lesson("<p>3/5<!--= 5 -->").check().fails_with("put the whole value in `<code>`");
}

#[test]
fn a_new_value_in_html_stays_text() {
    let lesson =
        |cell, inline| format!("<p>{cell}<!--= '<a b>' -->\n\nSo <code>{inline}</code><!--= '*a*' -->");
    let sandbox = Sandbox::lesson(lesson("x", "x"));
    sandbox.run(&["update"]).passes();
    assert_eq!(sandbox.read("lessons/a.md"), lesson("<code>&#60;a b&#62;</code>", "&#42;a&#42;"));
    sandbox.check().passes();
}

/// Ways to write a value: the text and a true expression for it, given a number from 1,001 to 9,999.
const WAYS: [fn(usize) -> (String, String); 25] = [
    |n| (format!("{n}"), format!("{n}")),
    |n| (grouped(n, ","), format!("{n}")),
    |n| (grouped(n, " "), format!("{n}")),
    |n| (grouped(n, "&nbsp;"), format!("{n}")),
    |n| (grouped(n, "'"), format!("{n}")),
    |n| (grouped(n, "_"), format!("{n}")),
    |n| (format!("-{n}"), format!("-{n}")),
    |n| (format!("-${}", grouped(n, ",")), format!("-{n}")),
    |n| (format!("{n}.5"), format!("{n}.5")),
    |n| (format!("{n},5"), format!("{n}.5")),
    |n| (format!("{n}/2"), format!("{n} / 2")),
    |n| (format!("{n} + 2"), format!("{n} + 2")),
    |n| (format!("{n}-2"), format!("{n} - 2")),
    |n| (format!("{n} million"), format!("{n}e6")),
    |n| (format!("{n}<sup>2</sup>"), format!("{n} ** 2")),
    |n| (format!("0x{n:x}"), format!("{n}")),
    |n| (format!("{}:{:02}", n / 60, n % 60), format!("{n}")),
    |n| (format!("{n}-01-{:02}", n % 28 + 1), format!("'{n}-01-{:02}'", n % 28 + 1)),
    |n| (format!("{}/1/{n}", n % 28 + 1), format!("'{n}-01-{:02}'", n % 28 + 1)),
    |n| (format!("January {}, {n}", n % 28 + 1), format!("'{n}-01-{:02}'", n % 28 + 1)),
    |n| (format!("{} May", n % 28 + 1), format!("'{} May'", n % 28 + 1)),
    |n| (pick(n, "Rosa Ana Zoë").into(), format!("'{}'", pick(n, "Rosa Ana Zoë"))),
    |n| (pick(n, "true false null").into(), pick(n, "true false null").into()),
    |n| (city(n), format!("'{}'", city(n))),
    |n| {
        (
            pick(n, "well-known half-full don't").into(),
            format!("\"{}\"", pick(n, "well-known half-full don't")),
        )
    },
];

fn grouped(n: usize, separator: &str) -> String {
    format!("{}{separator}{:03}", n / 1000, n % 1000)
}

fn pick(n: usize, words: &str) -> &str {
    words.split(' ').cycle().nth(n % 3).unwrap()
}

fn city(n: usize) -> String {
    pick(n, "New_York Boston San_José").replace('_', " ")
}

/// The same cases on every run: a place, a way to write, and two numbers.
fn cases() -> Vec<(&'static str, usize, usize, usize)> {
    let case = (select(&PLACES[..]), 0..WAYS.len(), 1001..10_000usize, 1001..10_000usize);
    prop::collection::vec(case, 600).new_tree(&mut TestRunner::deterministic()).unwrap().current()
}

fn paragraph(place: &str, text: &str, expression: &str) -> String {
    place.replace('@', &format!("{text}<!--= {expression} -->"))
}

#[test]
fn update_changes_nothing_in_a_true_lesson() {
    let true_case = |&(place, way, n, _): &(&str, usize, usize, usize)| {
        let (text, expression) = WAYS[way](n);
        paragraph(place, &text, &expression)
    };
    let mut paragraphs: Vec<_> = cases().iter().map(true_case).collect();
    let notations = [
        ("50%", "0.5"),
        ("minus 5", "-5"),
        ("1.993", "1993"),
        ("1,993", "1.993"),
        ("five", "5"),
        ("True", "true"),
    ];
    paragraphs
        .extend(PLACES.iter().flat_map(|place| notations.map(|(text, value)| paragraph(place, text, value))));
    let sandbox = Sandbox::lesson(paragraphs.join("\n\n"));
    sandbox.run(&["update"]).exits(1).says(&format!("{} prose values", paragraphs.len()));
    assert_eq!(sandbox.read("lessons/a.md").split("\n\n").collect::<Vec<_>>(), paragraphs);
}

#[test]
fn a_stale_value_is_rewritten_whole_or_stays_an_error() {
    let cases: Vec<_> =
        cases().into_iter().filter(|&(_, way, old, new)| WAYS[way](old) != WAYS[way](new)).collect();
    let written = |&(place, way, _, new): &(&str, usize, usize, usize), n| {
        paragraph(place, &WAYS[way](n).0, &WAYS[way](new).1)
    };
    let sandbox =
        Sandbox::lesson(cases.iter().map(|case| written(case, case.2)).collect::<Vec<_>>().join("\n\n"));
    sandbox.run(&["update"]).exits(1);
    let mut kept = 0;
    for (case, now) in cases.iter().zip(sandbox.read("lessons/a.md").split("\n\n")) {
        // A word that gives way to several is put in a code span.
        let now = now.replace('`', "").replace("<code>", "").replace("</code>", "");
        if now == written(case, case.2) {
            kept += 1;
        } else {
            assert_eq!(now, written(case, case.3), "it was {}", written(case, case.2));
        }
    }
    assert!(0 < kept && kept < cases.len());
    sandbox.check().exits(1).says(&format!("Found {kept} errors"));
}

//! Formulas and diagrams.

use crate::sandbox::{Sandbox, block};

fn page(lesson: &str) -> String {
    let site = Sandbox::lesson(lesson);
    site.run(&["build"]).passes();
    site.read("dist/a.html")
}

#[test]
fn formulas_are_found_where_github_finds_them() {
    let formulas = format!(
        "$a_1$ and ($b*c*d$), $`e`$, $5,$f$ 面积$g$是\n\n$$\nh\n$$\n\n$$i$$\n\n{}",
        block("math", "j < k")
    );
    let html = page(&formulas);
    let found = regex::Regex::new("<math alttext=\"([^\"]*)\"").unwrap();
    let found: Vec<_> = found.captures_iter(&html).map(|tex| tex[1].to_owned()).collect();
    assert_eq!(found, ["a_1", "b*c*d", "e", "f", "g", "h", "i", "j &lt; k"]);
    assert_eq!(html.matches("display=\"block\"").count(), 3);

    let html = page(
        "$5 or $10\n\n$5-*$10*, US$3 or CA$4\n\n\\$x$\n\n$5 and `a$ b`\n\n<code>$y$</code>\n\n$HOME/$PATH\n",
    );
    for text in [
        "$5 or $10",
        "$5-<em>$10</em>, US$3 or CA$4",
        "<p>$x$",
        "$5 and <code>a$ b</code>",
        "<code>$y$</code>",
        "$HOME/$PATH",
    ] {
        assert!(html.contains(text), "no `{text}` in {html}");
    }
}

#[test]
fn words_between_dollar_signs_stay_text() {
    let lines = [
        "In dollars ($) and tax ($).",
        "It is $5 (all prices in US$).",
        "Rated $$ or $$$.",
        "値段は$5、単位は$です。",
    ];
    let html = page(&lines.join("\n\n"));
    assert!(lines.iter().all(|line| html.contains(line)) && !html.contains("<math"), "{html}");
}

#[test]
fn the_lines_of_a_formula_are_not_read_as_markdown() {
    let formula = "$$\na\n+ b\n=\n1. c\n$$\n";
    let quoted = String::from_iter(formula.lines().map(|line| format!("> {line}\n")));
    for lesson in [formula.into(), quoted, formula.replace('\n', "\r\n")] {
        assert!(page(&lesson).contains("alttext=\"a + b = 1. c\""), "{lesson}");
    }
}

#[test]
fn each_code_group_is_a_set_of_tabs() {
    let group = |a, b| format!(":::code-group\n{}{}:::\n\n", block(a, "x"), block(b, "y"));
    let sets = |lesson: &str| page(lesson).matches("class=\"card tabbed\"").count();
    assert_eq!(sets(&(group("sh [a]", "sh [b]") + &group("sh [c]", "sh [d]"))), 2);
}

#[test]
fn an_equation_has_a_number_only_by_its_tag_and_can_be_boxed() {
    let html = page(&block(
        "math",
        r"\begin{equation}\begin{split} a &= \boxed{\textcolor{red}{b}} \end{split} \tag{7.2}\end{equation}",
    ));
    let math = html.split_once("<math").unwrap().1.split_once('>').unwrap().1;
    assert!(math.contains("7.2") && math.contains("border:1px solid") && !math.contains("(1)"), "{math}");
}

#[test]
fn a_mistake_in_a_figure_is_an_error_on_its_line() {
    for (lesson, line) in [
        ("\n\nSo $\\frac{1}$.".into(), 3),
        ("$$\na +\n\\nosuch\n$$".into(), 3),
        (block("math", "a\n{b"), 3),
        (block("mermaid", "%% a note\nflowchat LR\nA --> B"), 3),
        (block("mermaid", "flowchart LR\nA --> B\nB -->"), 4),
        (block("mermaid", "flowchart LR\nA --> B\nB[Open --> C"), 4),
        (block("mermaid", "flowchart LR\nA --> B\nB -> C"), 4),
        (block("mermaid", "flowchart LR\nA --> B\nnot a statement"), 4),
        (block("mermaid", "flowchart LR\nsubgraph one\nA --> B"), 3),
        (block("mermaid", "sequenceDiagram\nA->>B: Hi\nA says hello"), 4),
        (block("mermaid", "classDiagram\nclass A {\n+x"), 3),
        (block("mermaid", "pie\n\"A\" : many"), 3),
        (block("mermaid", "pie\n\"A\" : -3"), 3),
        (block("mermaid", "classDiagram\nA <|- B"), 3),
        (block("mermaid", "classDiagram\nclass A\nnote for A \"lost\""), 4),
        (block("mermaid", "gantt\nLong : a, 2024-01-01, 2024-01-31"), 3),
        (block("mermaid", "gantt\nA : a, 2024-01-01, 3d\nB : after c, 1d"), 4),
        (block("mermaid", "gantt\ndateFormat DD-MM-YYYY"), 3),
        (block("mermaid", "timeline\n2004 : One\n: Two"), 4),
        (block("mermaid", "sequenceDiagram\nNote over A: first\nloop L\nA->>B: Hi\nend"), 3),
        (block("mermaid", "sequenceDiagram\nautonumber 10 5"), 3),
        (block("mermaid", "kanban\nTodo"), 2),
        ("$50% + 3$".into(), 1),
    ] {
        for saved in [lesson.clone(), lesson.replace('\n', "\r\n")] {
            Sandbox::lesson(saved).check().fails_with("cannot be read").says(&format!("a.md:{line}"));
        }
    }
}

#[test]
fn diagrams_as_people_write_them_are_drawn_with_their_words() {
    let diagrams = [
        "---\ntitle: T\n---\ngraph TD;\n  A[\"a (b\"] -->|it's| B((c)) & C>d]; B -. e f .-> D[(g)]\n  subgraph S [The s]\n direction LR\n E\n end\n  A -- two words --> E:::x\n  classDef x fill:#f9f\n  click A \"https://example.org\"",
        "sequenceDiagram\n  participant A\n  A->>+Undeclared: Hi\n  alt ok\n  Undeclared-->>-A: Yes\n  else no\n  A-xUndeclared: Lost\n A-)Undeclared: Later\n end",
        "erDiagram\n  A ||--o{ B : has\n  B {\n string name\n }",
        "stateDiagram-v2\n  [*] --> A\n  state A {\n [*] --> B\n }",
        "classDiagram\n  Animal <|-- Duck\n  class Box~T~ {\n +make()$\n }",
        "gantt\n  dateFormat YYYY-MM-DD\n  section S\n  Task :a, 2024-01-01, 3d",
        "gitGraph\n  commit\n  branch b\n  commit",
        "mindmap\n  root((R))\n    A",
        "flowchart LR\n  accTitle: A title\n  accDescr {\n Two\n lines\n }\n  A --> B",
    ];
    let html = page(&diagrams.map(|diagram| block("mermaid", diagram)).concat());
    assert_eq!(html.matches("<svg role=\"img\" aria-label=\"Diagram: ").count(), diagrams.len());
    for words in [
        "A (1) – B (0..*): has",
        "string name",
        "Animal ← Duck",
        "Box&lt;T&gt;",
        "+make() «static»",
        "A → Undeclared: Hi",
        "Lost",
        "Later",
        "Diagram: A title. Two lines\"",
    ] {
        assert!(html.contains(words), "no `{words}`");
    }
}

#[test]
fn a_diagram_is_the_same_from_the_cache_and_is_drawn_again_when_it_changes() {
    let site = Sandbox::lesson(block("mermaid", "graph LR\nA --> B & C --> Old"));
    let built = || {
        site.run(&["build"]).passes();
        site.read("dist/a.html")
    };
    assert_eq!(built(), built());
    site.edit("lessons/a.md", "Old", "New");
    assert!(built().contains("C → New"));
}

#[test]
fn a_figure_carries_no_markup_of_its_authors_and_no_id_twice() {
    let diagram = block(
        "mermaid",
        "flowchart LR\nA[\"<img src=x onerror=run()>\"] --> B\nclick A \"javascript:run()\"\nstyle B fill:url(//example.org/a),stroke:red\" onload=\"run()\"",
    );
    let html = page(&format!("$\\text{{<img src=x>}}$\n\n{diagram}## Again\n\n{diagram}"));
    for part in ["<img", "javascript:", " onload=\"", "//example.org"] {
        assert!(!html.contains(part), "`{part}` in {html}");
    }
    let ids: Vec<_> =
        regex::Regex::new(" id=\"figure[^\"]*").unwrap().find_iter(&html).map(|id| id.as_str()).collect();
    assert!(ids.len() > 1 && ids.iter().collect::<std::collections::HashSet<_>>().len() == ids.len());
}

//! `build` deletes only what an earlier build wrote.

use std::fs;

use crate::sandbox::{Run, Sandbox, block, files};

#[test]
fn a_failed_check_leaves_the_previous_site_untouched() {
    let sandbox = Sandbox::lesson("# Old");
    sandbox.run(&["build"]).passes();
    let before = files(&sandbox.path("dist"));
    sandbox.write("lessons/a.md", format!("# New\n{}", block("js run", "null.x")));
    sandbox.run(&["build"]).exits(1);
    assert!(files(&sandbox.path("dist")) == before);
}

#[test]
fn a_folder_that_overlaps_the_sources_or_is_not_ours_is_refused() {
    let sandbox = Sandbox::lesson("# A").with("notes/mine.txt", "mine");
    let before = files(&sandbox.path(""));
    sandbox.run(&["build", "--out", "."]).exits(2).says("holds the sources");
    sandbox.run(&["build", "--out", "lessons"]).exits(2).says("holds the sources");
    sandbox.run(&["build", "--out", "notes/../lessons/new/site"]).exits(2).says("inside the sources");
    sandbox.run(&["build", "--out", "new/../lessons/site"]).exits(2);
    sandbox.run(&["build", "--out", "notes"]).exits(2).says("holds `mine.txt`");
    sandbox.run(&["build", "--out", "notes/mine.txt"]).exits(2).says("is a file");
    assert!(files(&sandbox.path("")) == before);
}

#[test]
fn removed_pages_go_and_other_files_stay() {
    let sandbox = Sandbox::lesson("# A")
        .with("lessons/old/b.md", "# B")
        .with("dist/CNAME", "x")
        .with("dist/.git/HEAD", "y");
    sandbox.run(&["build"]).passes();
    assert!(sandbox.path("dist/old/b.html").exists());
    sandbox.write("dist/added.html", "later");
    fs::remove_dir_all(sandbox.path("lessons/old")).unwrap();
    sandbox.run(&["build"]).passes();
    assert!(!sandbox.path("dist/old").exists());
    assert_eq!(
        ["CNAME", ".git/HEAD", "added.html"].map(|name| sandbox.read(&format!("dist/{name}"))),
        ["x", "y", "later"]
    );

    sandbox.write("lessons/added.md", "# Clash");
    sandbox.run(&["build"]).exits(2).says("did not write");
    assert_eq!(sandbox.read("dist/added.html"), "later");
}

#[test]
fn a_list_that_leads_out_of_the_folder_deletes_nothing() {
    let sandbox = Sandbox::lesson("# A").with("dist/.tickbook-files", r#"["../lessons/a.md"]"#);
    sandbox.run(&["build"]).exits(2).says("is damaged");
    assert!(sandbox.path("lessons/a.md").exists());
}

#[cfg(unix)]
#[test]
fn links_in_the_folder_are_not_written_through() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::lesson("# A").with("lessons/sub/b.md", "# B").with("mine/b.html", "mine");
    sandbox.run(&["build"]).passes();
    fs::remove_file(sandbox.path("dist/a.html")).unwrap();
    symlink("../mine/b.html", sandbox.path("dist/a.html")).unwrap();
    sandbox.run(&["build"]).passes();
    fs::remove_dir_all(sandbox.path("dist/sub")).unwrap();
    symlink("../mine", sandbox.path("dist/sub")).unwrap();
    sandbox.run(&["build"]).exits(2).says("is a symlink");
    assert_eq!(sandbox.read("mine/b.html"), "mine");
}

#[test]
fn an_interrupted_build_is_mended_by_the_next() {
    let sandbox =
        (0..60).fold(Sandbox::new(), |sandbox, n| sandbox.with(&format!("lessons/{n}.md"), format!("# {n}")));
    let mut build = sandbox.command(&["build"]).stderr(std::process::Stdio::null()).spawn().unwrap();
    while fs::read_dir(sandbox.path("dist")).map_or(0, Iterator::count) < 3
        && build.try_wait().unwrap().is_none()
    {}
    build.kill().unwrap();
    build.wait().unwrap();
    sandbox.write("dist/1.html", "half a pa");
    (30..60).for_each(|n| fs::remove_file(sandbox.path(&format!("lessons/{n}.md"))).unwrap());
    sandbox.run(&["build"]).passes();
    sandbox.run(&["build", "--out", "clean"]).passes();
    assert!(files(&sandbox.path("dist")) == files(&sandbox.path("clean")));
}

#[test]
fn only_pages_linked_files_and_static_are_published() {
    let sandbox = Sandbox::lesson("![a](shown.png) [b](../up.txt)")
        .with("up.txt", "")
        .with("lessons/draft.md", "---\ndraft: true\n---\n");
    for name in ["shown.png", "secret.txt", ".env", "static/.well-known/x"] {
        sandbox.write(&format!("lessons/{name}"), "");
    }
    sandbox.run(&["build"]).passes();
    let has = |name: &str| sandbox.path("dist").join(name).exists();
    assert_eq!(["shown.png", "static/.well-known/x", "_files/up.txt"].map(has), [true; 3]);
    assert_eq!(["secret.txt", ".env", "a.md", "draft.html"].map(has), [false; 4]);
}

#[test]
fn two_builds_are_the_same_bytes_wherever_and_however_they_run() {
    let extra = block("js run varies", "console.log(Math.random(), new Date())")
        + &block("js run", "console.log((1e4).toLocaleString())");
    let [here, there] =
        [(); 2].map(|()| Sandbox::copy_of("tests/fixtures/example").with("lessons/more/03.md", &extra));
    fs::rename(there.path("lessons"), there.path("course")).unwrap();
    here.run(&["build", "--jobs", "1"]).passes();
    let mut elsewhere = there.command(&["build", there.path("course").to_str().unwrap(), "--jobs", "7"]);
    Run::of(elsewhere.env("TZ", "Pacific/Chatham").env("LC_ALL", "de_DE.UTF-8")).passes();
    assert!(files(&here.path("dist")) == files(&there.path("dist")));
    here.run(&["build", "--out", "cached"]).passes();
    assert!(files(&here.path("dist")) == files(&here.path("cached")));
}

#[test]
fn what_a_file_manager_leaves_is_neither_in_the_way_nor_published() {
    let sandbox = Sandbox::lesson("# A").with("lessons/static/a.txt", "");
    for name in [".DS_Store", "Thumbs.db", "desktop.ini"] {
        sandbox.write(&format!("dist/{name}"), "");
        sandbox.write(&format!("lessons/static/{name}"), "");
    }
    sandbox.run(&["build"]).passes();
    assert_eq!(fs::read_dir(sandbox.path("dist/static")).unwrap().count(), 1);
}

#[test]
fn a_page_that_another_program_has_open_is_replaced() {
    let sandbox = Sandbox::lesson("# Old");
    sandbox.run(&["build"]).passes();
    let _open = fs::File::open(sandbox.path("dist/a.html")).unwrap();
    sandbox.write("lessons/a.md", "# Newer");
    sandbox.run(&["build"]).passes();
    assert!(sandbox.read("dist/a.html").contains("Newer"));
}

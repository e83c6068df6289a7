//! Full disks, kills and other runs leave no file damaged.

use std::fs;
use std::process::Stdio;

#[cfg(unix)]
use crate::sandbox::{Run, TICKBOOK};
use crate::sandbox::{Sandbox, files};

/// Runs the binary where no file can grow past 64 blocks, which is 64 KB at most.
#[cfg(unix)]
fn with_a_small_disk(sandbox: &Sandbox, command: &str, when_full: &str) -> Run {
    let script =
        format!("trap '{when_full}' XFSZ; ulimit -c 0; ulimit -f 64; exec \"$0\" {command} --no-cache");
    let mut shell = std::process::Command::new("sh");
    Run::of(
        shell.args(["-c", &script, TICKBOOK]).current_dir(sandbox.path("")).env("TMPDIR", sandbox.path("..")),
    )
}

#[test]
fn first_builds_at_once_all_succeed() {
    let sandbox = (0..30).fold(Sandbox::new(), |sandbox, n| sandbox.with(&format!("lessons/{n}.md"), "# A"));
    let builds = [(); 4].map(|()| sandbox.command(&["build"]).stderr(Stdio::piped()).spawn().unwrap());
    for build in builds.map(|build| build.wait_with_output().unwrap()) {
        assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    }
    sandbox.run(&["build", "--out", "alone"]).passes();
    assert!(files(&sandbox.path("dist")) == files(&sandbox.path("alone")));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_page_whole() {
    let sandbox = Sandbox::new().with("lessons/unit/a.md", "# Old");
    sandbox.run(&["build"]).passes();
    let old = sandbox.read("dist/unit/a.html");
    sandbox.write("lessons/unit/a.md", format!("<!-- {} -->", "long ".repeat(20_000)));
    with_a_small_disk(&sandbox, "build", "").exits(2).says("cannot write `").says("a.html");
    assert_eq!(sandbox.read("dist/unit/a.html"), old);

    // By default the system kills a process at this limit, in the middle of its write.
    with_a_small_disk(&sandbox, "build", ":").exits(-1);
    assert_eq!(sandbox.read("dist/unit/a.html"), old);
    sandbox.run(&["build"]).passes();
    sandbox.run(&["build", "--out", "clean"]).passes();
    assert!(files(&sandbox.path("dist")) == files(&sandbox.path("clean")));
}

#[test]
fn an_output_folder_that_cannot_be_made_is_named() {
    let sandbox = Sandbox::lesson("# A").with("notes.txt", "");
    sandbox.run(&["build", "--out", "notes.txt/site"]).exits(2).says("cannot write in `notes.txt/site`");
}

#[cfg(unix)]
#[test]
fn an_update_that_fails_or_is_killed_leaves_the_lessons_as_they_were() {
    let sandbox = Sandbox::lesson("`a`<!--= 'a'.repeat(100_000) -->");
    let before = files(&sandbox.path("lessons"));
    with_a_small_disk(&sandbox, "update", "").exits(2).says("cannot update `lessons/a.md`");
    with_a_small_disk(&sandbox, "update", ":").exits(-1);
    assert!(files(&sandbox.path("lessons")) == before);
}

#[test]
fn update_writes_into_the_same_file_whether_it_grows_or_shrinks() {
    let sandbox = Sandbox::lesson("");
    fs::hard_link(sandbox.path("lessons/a.md"), sandbox.path("twin.md")).unwrap();
    for (old, new) in [("1", "1000"), ("1000", "1")] {
        sandbox.write("lessons/a.md", format!("{old}<!--= {new} -->"));
        sandbox.run(&["update"]).passes();
        assert_eq!(sandbox.read("twin.md"), format!("{new}<!--= {new} -->"));
    }
}

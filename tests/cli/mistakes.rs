//! The whole message for each mistake that authors often make. `SNAPSHOTS=overwrite cargo test mistakes` records them.

use snapbox::{Data, assert_data_eq};

use crate::sandbox::{Sandbox, files, repository};

#[test]
fn each_says_what_is_wrong_where_and_what_to_do() {
    let folder = repository("tests/fixtures/mistakes");
    let lessons: Vec<_> = files(&folder).into_iter().filter(|(name, _)| name.ends_with(".md")).collect();
    assert!(lessons.len() >= 20);
    for (name, text) in lessons {
        let sandbox = Sandbox::lesson(text).with("lessons/intro.md", "# Intro").without_node();
        let stderr = sandbox.check().exits(1).stderr;
        let (message, _summary) = stderr.split_once("Found 1 error").unwrap();
        assert_data_eq!(message, Data::read_from(&folder.join(name).with_extension("txt"), None).raw());
    }
}

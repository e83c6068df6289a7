//! The live preview follows the files, however they are saved.

use std::fs;
use std::net::TcpListener;

use crate::sandbox::{Sandbox, block, eventually, files};
use crate::server::Server;

const CLEAR: &str = r#""count":0"#;

fn serve(sandbox: &Sandbox) -> Server {
    Server::start(sandbox, &["serve", "--port", "0"])
}

#[test]
fn every_way_of_saving_is_seen() {
    for flags in [&[][..], &["--poll"]] {
        let sandbox = Sandbox::lesson("first-text");
        let server = Server::start(&sandbox, &[&["serve", "--port", "0"], flags].concat());
        server.shows("/a.html", "first-text");

        sandbox.write("lessons/.a.md.tmp", "renamed-over");
        fs::rename(sandbox.path("lessons/.a.md.tmp"), sandbox.path("lessons/a.md")).unwrap();
        server.shows("/a.html", "renamed-over");
        fs::remove_file(sandbox.path("lessons/a.md")).unwrap();
        sandbox.write("lessons/a.md", "made-again!!");
        server.shows("/a.html", "made-again");
        (0..200).for_each(|n| sandbox.write("lessons/a.md", format!("burst-{n}")));
        server.shows("/a.html", "burst-199");

        sandbox.write("lessons/new/deep/b.md", "---\ndraft: true\n---\nin-a-new-folder");
        server.shows("/new/deep/b.html", "in-a-new-folder");
        fs::rename(sandbox.path("lessons/new"), sandbox.path("lessons/old")).unwrap();
        server.shows("/old/deep/b.html", "in-a-new-folder");
        eventually("its old address has no page", || server.get("/new/deep/b.html").0 != 200);
        sandbox.write("lessons/old/deep/b.md", "after-the-move");
        server.shows("/old/deep/b.html", "after-the-move");

        // What `git checkout` does to a folder that the other branch lacks, and back.
        fs::remove_dir_all(sandbox.path("lessons")).unwrap();
        eventually("the lesson has gone", || server.get("/a.html").0 == 404);
        sandbox.write("lessons/a.md", "other-branch");
        server.shows("/a.html", "other-branch");
        sandbox.write("lessons/a.md", "still-watched");
        server.shows("/a.html", "still-watched");
    }
}

#[test]
fn the_text_comes_before_its_verdict_and_errors_clear_themselves() {
    let sandbox = Sandbox::lesson("# A");
    let server = serve(&sandbox);
    sandbox.write("lessons/a.md", block("js run timeout=600", "for (;;) {}") + "not-held-back");
    server.shows("/a.html", "not-held-back");
    sandbox
        .write("lessons/a.md", block("js run", "console.log(1)") + &block("output", "2") + "still-previews");
    server.tells("+ 1");
    server.shows("/a.html", "still-previews");
    sandbox.edit("lessons/a.md", "\n2\n", "\n1\n");
    server.tells(CLEAR);
}

#[test]
fn all_that_the_build_read_is_watched() {
    let lesson = block("js run", "import { n } from '../lib/n.js';\nconsole.log('n=' + n);")
        + &block("text file=../notes/x.txt", "old");
    let sandbox = Sandbox::lesson(lesson).with("notes/x.txt", "old");
    let server = serve(&sandbox);
    server.tells("does not exist");
    sandbox.write("lib/n.js", "export const n = 1;");
    server.shows("/a.html", "n=1");
    sandbox.write("lib/n.js", "export const n = 2;");
    server.shows("/a.html", "n=2");
    sandbox.write("notes/x.txt", "new");
    server.tells("no longer matches");

    sandbox.write("lessons/tickbook.toml", "title = 'Renamed site'");
    server.shows("/", "Renamed site");
    sandbox.write("lessons/tickbook.toml", "title = ");
    server.tells("tickbook.toml");
    server.shows("/", "Renamed site");
    sandbox.write("lessons/theme/lesson.html", "own-template");
    server.shows("/a.html", "own-template");
}

#[test]
fn a_reference_starts_anew_when_its_sources_change() {
    let answering = |n| {
        format!(
            "require('readline').createInterface({{ input: process.stdin }}).on('line', () => console.log('{{\"ok\":{n}}}'))"
        )
    };
    let sandbox = Sandbox::lesson("1<!--= reference('own.n') -->").with("own/main.cjs", answering(2)).with(
        "lessons/tickbook.toml",
        "references.own = { command = ['node', '../own/main.cjs'], watch = ['../own'] }",
    );
    let server = serve(&sandbox);
    server.tells("is 2");
    sandbox.write("own/main.cjs", answering(3));
    server.tells("is 3");
}

#[test]
fn nothing_outside_the_site_is_served_and_no_foreign_host_is_answered() {
    let sandbox = Sandbox::lesson("# A")
        .with("lessons/secret.txt", "secret")
        .with("secret.txt", "secret")
        .with("lessons/sub/b.md", "");
    let server = serve(&sandbox);
    for path in [
        "/secret.txt",
        "/../secret.txt",
        "/%2e%2e/secret.txt",
        "/a.md",
        "/static/../../secret.txt",
        "//etc/passwd",
    ] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert_eq!(server.get("/sub").0, 307);
    let status = |host| server.get_as("/a.html", host).0;
    assert_eq!(["localhost:1", "[::1]:1", "app.localhost"].map(status), [200; 3]);
    assert_eq!(
        ["evil.example", "127.0.0.1.evil.example", "localhost.evil.example", ""].map(status),
        [403; 4]
    );
}

#[test]
fn a_server_on_every_interface_names_the_addresses_that_others_open() {
    let sandbox = Sandbox::lesson("# A");
    let server = Server::start(&sandbox, &["serve", "--host", "0.0.0.0", "--port", "0"]);
    let port = server.authority.strip_prefix("127.0.0.1:").unwrap().to_owned();
    assert_eq!(server.get("/a.html").0, 200);
    let interfaces = if_addrs::get_if_addrs().unwrap().into_iter();
    let expected: Vec<_> = interfaces
        .filter(|interface| interface.is_oper_up() && interface.ip().is_ipv4() && !interface.is_loopback())
        .map(|interface| format!("Others open http://{}:{port}/ ({})", interface.ip(), interface.name))
        .collect();
    assert_eq!(server.stop(), expected);
}

#[test]
fn a_busy_default_port_is_passed_over_and_a_chosen_one_is_not() {
    let sandbox = Sandbox::lesson("# A");
    let (first, second) = (Server::start(&sandbox, &["serve"]), Server::start(&sandbox, &["serve"]));
    assert_ne!(first.authority, second.authority);
    assert_eq!((first.get("/").0, second.get("/").0), (200, 200));
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    sandbox
        .run(&["serve", "--port", &taken.local_addr().unwrap().port().to_string()])
        .exits(2)
        .says("cannot listen");
}

#[test]
fn after_500_random_changes_it_serves_what_a_clean_build_writes() {
    let sandbox = Sandbox::new()
        .with("lessons/index.md", "# Course")
        .with("lessons/n.js", "export const n = 0;")
        .without_node();
    let server = serve(&sandbox);
    let mut rng = kit::Rng::new(5);
    let mut below = |limit| rng.below(limit);
    let mut ever = Vec::new();
    for change in 0..500 {
        let [name, other] = [(); 2].map(|()| format!("{}/{}", ["a", "b"][below(2)], below(8)));
        let file = |name: &str| sandbox.path(&format!("lessons/{name}.md"));
        let program = block("js run", &format!("import {{ n }} from '../n.js';\nconsole.log(n + {change});"));
        // Renaming or deleting what is not there changes nothing.
        match below(10) {
            0 | 1 => drop(fs::remove_file(file(&name))),
            2 | 3 => drop(fs::rename(file(&name), file(&other))),
            4 => sandbox.write("lessons/n.js", format!("export const n = {change};")),
            5 if change % 5 == 0 => drop(fs::remove_dir_all(sandbox.path("lessons/b"))),
            _ => sandbox
                .write(&format!("lessons/{name}.md"), format!("# Title {change}\n\n## Step\n\n{program}")),
        }
        ever.push(format!("{name}.html"));
        std::thread::sleep(std::time::Duration::from_millis(below(8) as u64));
    }
    sandbox.run(&["build", "--no-cache"]).passes();
    for (address, bytes) in
        files(&sandbox.path("dist")).into_iter().filter(|(address, _)| address != ".tickbook-files")
    {
        eventually(&format!("{address} is as built"), || {
            server.get(&format!("/{address}")) == (200, bytes.clone())
        });
    }
    for address in ever.iter().filter(|address| !sandbox.path("dist").join(address).exists()) {
        // The address of a renamed lesson leads on to it.
        eventually(&format!("{address} is gone"), || {
            [404, 307].contains(&server.get(&format!("/{address}")).0)
        });
    }
}

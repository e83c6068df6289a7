//! A long computation may go to Node. Its verdict and its site are the same either way.

use crate::sandbox::{Sandbox, block, files};

const LONG: &str = "let sum = 0; for (let i = 0; i < 100_000; i++) sum += i % 7;";

fn long(code: &str, output: &str) -> String {
    block("js run", &format!("{LONG}\n{code}")) + &block("output", output)
}

fn site(sandbox: Sandbox) -> Vec<(String, Vec<u8>)> {
    sandbox.run(&["build"]).passes();
    files(&sandbox.path("dist"))
}

#[test]
fn the_site_is_the_same_with_and_without_node() {
    let lesson =
        long("console.log(sum, new Map([[1, { a: [sum] }]]))", "299995 Map(1) { 1 => { a: [ 299995 ] } }")
            + "It is 299995<!--= sum -->.\n\n"
            + &long(
                "console.log(Math.sin(sum).toFixed(3), [3, 1, 2].sort((a, b) => a - b))",
                "-0.923 [ 1, 2, 3 ]",
            )
            + &long("const down = (n) => n && 1 + down(n - 1); console.log(down(3000))", "3000")
            + &long("setTimeout(() => console.log('late'), 5); console.log('early')", "early\nlate");
    assert!(site(Sandbox::lesson(&lesson)) == site(Sandbox::lesson(&lesson).without_node()));
}

#[test]
fn what_the_standard_leaves_open_is_seen_in_a_long_run_too() {
    for (code, output) in [
        ("console.log(Math.sin(sum).toFixed(16).length, Math.sin(1))", "19 0.8414709848078965"),
        ("console.log(sum.toLocaleString())", "299,995"),
        ("try { null.x } catch (error) { console.log(error.message.includes('null')) }", "true"),
    ] {
        Sandbox::lesson(long(code, output)).check().passes().says("1 decided by Node");
        Sandbox::lesson(long(code, output)).without_node().check().fails_with("Node is not installed");
    }
}

#[test]
fn the_embedded_engines_decide_what_this_node_lacks() {
    let older = "const vm = require('node:vm'), { createContext } = vm;
        vm.createContext = (...given) => {
          const context = createContext(...given);
          vm.runInContext('delete Array.prototype.findLast', context);
          require('node:fs').writeFileSync(__dirname + '/used', '');
          return context;
        };";
    let sandbox = Sandbox::lesson(long("console.log([1, 2].findLast(Boolean))", "2")).with_node_that(older);
    sandbox.check().passes();
    assert!(sandbox.path("../bin/used").exists());
}

#[test]
fn a_wrong_output_fails_either_way() {
    let lesson = long("console.log(sum)", "1");
    Sandbox::lesson(&lesson).check().fails_with("+ 299995");
    Sandbox::lesson(&lesson).without_node().check().fails_with("+ 299995");
}

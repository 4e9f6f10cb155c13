//! `new.sh --listen`, with a client in the place of the browser.

use crate::sandbox::{Finished, Sandbox};
use itertools::Itertools;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

struct Listener {
    child: Child,
    stdout: BufReader<ChildStdout>,
    port: String,
}

impl Listener {
    fn start(sandbox: &Sandbox) -> Listener {
        let mut command = sandbox.command(&["new", "--listen", "--port", "0"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        Listener { child, stdout, port: line.matches(char::is_numeric).collect() }
    }

    /// Tells whether it was taken.
    fn send(&self, headers: &str, body: &str) -> bool {
        let mut stream = TcpStream::connect(format!("127.0.0.1:{}", self.port)).unwrap();
        stream.write_all(format!("POST / HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        BufReader::new(stream).read_line(&mut answer).unwrap();
        answer.starts_with("HTTP/1.1 200")
    }

    fn post(&self, origin: &str, body: impl ToString) -> bool {
        let body = body.to_string();
        self.send(&format!("Origin: {origin}\r\nContent-Length: {}", body.len()), &body)
    }

    fn output(&mut self) -> String {
        let mut output = String::new();
        self.stdout.read_to_string(&mut output).unwrap();
        assert!(self.child.wait().unwrap().success(), "{output}");
        output
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

const EXTENSION: &str = "chrome-extension://abc";

fn task(url: &str, batch_size: usize) -> Value {
    json!({
        "name": "A \"task\"\u{1b}[2J", "url": url, "timeLimit": 2500, "memoryLimit": 256,
        "tests": [{ "input": "1 1\n#\n", "output": "#\n" }, { "input": "1 1\n.\n", "output": ".\n" }],
        "input": { "type": "stdin" }, "batch": { "id": "one", "size": batch_size },
    })
}

#[test]
fn a_contest_becomes_crates_and_nothing_is_overwritten() {
    let sandbox = Sandbox::with_libraries();
    sandbox.run(&["new", "club1-b"]).expect(0, &[]);
    sandbox.write("crates/club1-b/src/main.rs", "// mine");
    let mut tasks = ["a.jp/club1_a", "a.jp/club1_b", "other.jp/club1_a", "a.jp/club1_a?lang=en"]
        .map(|url| task(&format!("https://{url}"), 4));
    tasks[2]["interactive"] = json!(true);
    tasks[2]["input"] = json!({ "type": "file", "fileName": "in.txt" });
    tasks[2]["memoryLimit"] = Value::Null;
    let mut listener = Listener::start(&sandbox);
    assert!(tasks.iter().all(|task| listener.post(EXTENSION, task)));

    let output = listener.output();
    for phrase in [
        "club1-a: \"A \\\"task\\\"\\u{1b}[2J\", 2 sample(s), 2.5 s, 256 MiB\n[2 of 4] club1-b: ",
        "has got the samples, the URL and the limits",
        "other-club1-a: ",
        "it is interactive",
        "it uses named files",
        "[4 of 4] club1-a: is there already",
    ] {
        assert!(output.contains(phrase), "no {phrase:?} in:\n{output}");
    }
    assert_eq!(sandbox.read("crates/club1-b/src/main.rs"), "// mine");
    for name in ["club1-a", "club1-b"] {
        assert_eq!(sandbox.read(&format!("judge-samples/{name}/sample-2.in")), "1 1\n.\n");
        let manifest = sandbox.read(&format!("crates/{name}/Cargo.toml"));
        assert!(manifest.contains("time_limit = 2.5\nmemory_limit = 256\n"));
    }
    assert!(sandbox.read("crates/other-club1-a/Cargo.toml").contains("memory_limit = 1024\n"));
    let phrases = ["not run (interactive)", "interactive, so the solution was not run"];
    sandbox.write("crates/other-club1-a/src/main.rs", "fn main() {}");
    sandbox.run(&["bundle", "other-club1-a"]).expect(0, &phrases);
    sandbox.run(&["stress", "other-club1-a"]).expect(2, &["is interactive"]);
}

#[test]
fn what_is_no_task_is_turned_away_and_a_task_s_text_stays_text() {
    let sandbox = Sandbox::with_libraries();
    let mut listener = Listener::start(&sandbox);
    let busy = ["new", "--listen", "--port", &listener.port];
    Finished::of(&mut sandbox.command(&busy)).expect(2, &["cannot listen on port", "--port"]);
    let _idle = TcpStream::connect(format!("127.0.0.1:{}", listener.port)).unwrap();

    let task = task("https://a.jp/\"\n[lib]\\\u{202e}/../PROBLEM/maze7", 1);
    for origin in ["https://a.jp", "null", "http://my-extension:80"] {
        assert!(!listener.post(origin, &task), "{origin}");
    }
    assert!(!listener.post(EXTENSION, "{\"name\":") && !listener.post(EXTENSION, "{}"));
    assert!(!listener.send(&format!("Content-Length: {}", (64 << 20) + 1), ""));
    assert!(listener.post("moz-extension://abc", &task));
    assert!(listener.output().contains("maze7: "));

    let file = sandbox.run(&["bundle", "--stdout", "maze7"]).expect(0, &[]).stdout;
    assert!(file.starts_with("// maze7: https://a.jp/%22%0A[lib]%5C%E2%80%AE/../PROBLEM/maze7\n"));
}

/// One click. Each task's sample is its title. Returns the names, with a `*` for an old crate.
fn click(sandbox: &Sandbox, url: &str, titles: &[&str]) -> String {
    let mut listener = Listener::start(sandbox);
    for title in titles {
        let mut task = task(&format!("https://{url}"), titles.len());
        task["name"] = json!(title);
        task["tests"] = json!([{ "input": title, "output": "" }]);
        assert!(listener.post(EXTENSION, task));
    }
    let output = listener.output();
    let lines = output.lines().filter_map(|line| line.split_once("] ")?.1.split_once(": "));
    let mark = |rest: &str| if rest.starts_with("is there already") { "*" } else { "" };
    lines.map(|(name, rest)| format!("{name}{}", mark(rest))).join(" ")
}

#[test]
fn a_task_is_known_by_its_url_and_its_title() {
    let sandbox = Sandbox::with_libraries();
    let contest =
        || click(&sandbox, "codeforces.com/contest/7/problems", &["A. a", "B1. b", "B2. b"]);
    assert_eq!(contest(), "cf7-a cf7-b1 cf7-b2");
    for folder in ["crates/cf7-b1", "judge-samples/cf7-b1"] {
        std::fs::remove_dir_all(sandbox.path(folder)).unwrap();
    }
    assert_eq!(contest(), "cf7-a* cf7-b1 cf7-b2*");
    for (url, title, name) in [
        ("codeforces.com/problemset/problem/7/A?locale=ru", "A. Один", "cf7-a*"),
        ("mirror.codeforces.com/contest/7/problem/B2#submit", "B2. b", "cf7-b2*"),
        ("codeforces.com/group/X/contest/8/problems", "A. a", "cf8-a"),
        ("codeforces.com/group/X/contest/8/problem/A", "A. a", "cf8-a*"),
        ("luogu.com.cn/problem/P1001?contestId=7", "P1001 A+B", "p1001"),
        ("luogu.com.cn/problem/P1001", "P1001 A+B", "p1001*"),
        ("a.jp/round1", "A. One", "round1-a"),
        ("a.jp/round1", "B. Two", "round1-b"),
        ("a.jp/2021/final/A", "A: One", "final-a"),
        ("a.jp/2022/final/A", "A: Two", "a-final-a"),
        ("a.jp/round2", "One", "round2"),
        ("a.jp/round2", "Two", "a-round2"),
        ("a.jp/round2?tab=statement", "Two", "a-round2*"),
    ] {
        assert_eq!(click(&sandbox, url, &[title]), name);
    }
}

#[test]
fn a_crate_without_a_title_keeps_its_name_and_an_edited_manifest_stays() {
    let sandbox = Sandbox::with_libraries();
    sandbox.run(&["new", "codeforces-7", "codeforces-8-a", "cf9-a"]).expect(0, &[]);
    sandbox.set_homepage("codeforces-7", "https://codeforces.com/contest/7/problems");
    sandbox.sample("codeforces-7", "B. Two", "");
    sandbox.set_homepage("codeforces-8-a", "https://codeforces.com/contest/8/problem/A");
    sandbox.sample("codeforces-8-a", "", "");
    let contest = click(&sandbox, "codeforces.com/contest/7/problems", &["A. One", "B. Two"]);
    assert_eq!(contest, "cf7-a codeforces-7*");
    assert_eq!(
        click(&sandbox, "codeforces.com/problemset/problem/8/A", &["A. a"]),
        "codeforces-8-a*"
    );

    let edited = sandbox.read("crates/cf9-a/Cargo.toml").replace("# tolerance", "tolerance");
    sandbox.write("crates/cf9-a/Cargo.toml", &edited);
    let mut listener = Listener::start(&sandbox);
    assert!(listener.post(EXTENSION, task("https://codeforces.com/contest/9/problem/A", 1)));
    assert!(listener.output().contains("\n    time_limit = 2.5\n"));
    assert_eq!(sandbox.read("crates/cf9-a/Cargo.toml"), edited);
    assert_eq!(sandbox.read("judge-samples/cf9-a/sample-1.out"), "#\n");
}

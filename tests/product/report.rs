//! The report's page, in a real browser. These need `chromium`, or the browser that `CHROMIUM` names:
//! `scripts/test --test product -- --ignored`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value as Json, json};

use crate::command::run_in;
use crate::long_runs::puzzles;

/// Reports on the files, opens the page, and gives what `script` returns there.
fn in_browser(folder: &Path, files: &str, script: &str) -> Json {
    let made = run_in(folder, &format!("report {files} --out page.html"), "");
    assert_eq!(made.status, if made.err.contains("disagreement") { 4 } else { 0 }, "{made:?}");
    let probe = format!(
        "<script>
        const all = (selector) => [...document.querySelectorAll(selector)];
        const texts = (selector) => all(selector).map((node) => node.textContent);
        const inked = (id) => new Set(byId(id).getContext('2d').getImageData(0, 0, 1080, 800).data).has(178);
        const found = (() => {{ try {{ {script} }} catch (error) {{ return String(error); }} }})();
        document.documentElement.textContent = 'found:' + encodeURIComponent(JSON.stringify(found));
        </script></body>"
    );
    let page = folder.join("page.html");
    fs::write(&page, fs::read_to_string(&page).unwrap().replace("</body>", &probe)).unwrap();
    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    browser.args(["--disable-component-update", "--disable-sync", "--disable-quic", "--dump-dom"]);
    // As root, Chromium starts only without its sandbox.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&page.metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    let output = browser
        .arg(format!("--user-data-dir={}", folder.join("profile").display()))
        .arg(&page)
        .output();
    let dom = String::from_utf8(output.expect("Chromium is installed").stdout).unwrap();
    let found = dom.split_once("found:").expect("the page ran").1.split('<').next().unwrap();
    let mut parts = found.split('%');
    let first = parts.next().unwrap().bytes();
    let decoded = |part: &str| {
        [u8::from_str_radix(&part[..2], 16).unwrap()]
            .into_iter()
            .chain(part[2..].bytes())
            .collect::<Vec<_>>()
    };
    serde_json::from_slice(&first.chain(parts.flat_map(decoded)).collect::<Vec<_>>()).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn disagreements_come_first_and_a_title_stays_text() {
    let (folder, title) = (puzzles(4), "</script><img src=x onerror=alert(1)><!--");
    let folder = folder.path();
    let text = fs::read_to_string(folder.join("in.txt")).unwrap();
    fs::write(folder.join("in.txt"), text.replace("p3", title)).unwrap();
    run_in(folder, "solve in.txt --out search.jsonl", "");
    let milp = run_in(folder, "solve in.txt --engine milp --format jsonl", "").out;
    let wrong = milp.replace("\"infeasible\"", "\"solved\",\"solution\":{\"n\":[[1,3,4],[6,5,2]]}");
    fs::write(folder.join("milp.jsonl"), wrong).unwrap();
    let script = "all('#disagreements td button')[0].click();
        const picture = texts('#shown svg text').join('');
        all('#formulations th button')[0].click();
        return [texts('h2')[0], texts('#disagreements td'), picture, all('img').length,
            texts('#formulations td:first-child'), inked('cactus')];";
    let conflict = "search and milp assignment differ on whether there is a solution";
    assert_eq!(
        in_browser(folder, "search.jsonl milp.jsonl", script),
        json!([
            "Disagreements",
            [title, "hidato", conflict],
            "134652",
            0,
            ["milp assignment", "search"],
            true
        ])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_hundred_thousand_records_can_be_searched_sorted_and_opened() {
    let folder = puzzles(100_000);
    run_in(folder.path(), "solve in.txt --out all.jsonl", "");
    let script = "all('#instances th button')[0].click();
        all('#instances th button')[0].click();
        const last = texts('#instances td')[0];
        byId('find').value = 'infeasible';
        byId('find').dispatchEvent(new Event('input'));
        all('#instances td button')[0].click();
        return [last, texts('#shown h2')[0], byId('puzzle').open, all('*').length < 2000];";
    assert_eq!(
        in_browser(folder.path(), "all.jsonl", script),
        json!(["p99999", "p3 (hidato)", true, true])
    );
}

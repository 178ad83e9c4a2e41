//! Every example in the docs runs, and every link in them leads somewhere.
//!
//! A block that is marked `file=NAME` is saved under that name, a `gw` block must be a valid model,
//! and the commands of a `console` block must print what the block shows, times and node counts apart.
//! With `GRIDWRIGHT_BLESS=1`, the pages are rewritten with what the commands print.

use std::fs;
use std::path::{Path, PathBuf};

use crate::command::{ROOT, run_in};

/// The words of a line, without the figures that vary from run to run.
fn steady(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    let is_unit = |at: usize| {
        words.get(at).is_some_and(|word| ["µs", "ms", "s"].contains(&word.trim_end_matches(')')))
    };
    let counts_nodes = |at: usize| {
        words.get(at).is_some_and(|word| word.starts_with("node") && word.ends_with(','))
    };
    let varies = |at: usize| {
        is_unit(at)
            || is_unit(at + 1)
            || at > 0 && is_unit(at - 1)
            || counts_nodes(at)
            || counts_nodes(at + 1)
    };
    match line.split_once(",\"stats\"") {
        Some((facts, _)) => facts.to_owned(),
        None if words.contains(&"nodes") => words.join(" "),
        None if (0..words.len()).any(is_unit) => {
            (0..words.len()).filter(|&at| !varies(at)).map(|at| words[at]).collect()
        }
        None => line.to_owned(),
    }
}

/// The block with the true output under each command.
fn replay(block: &str, folder: &Path) -> String {
    let replayed = |command: &str| {
        let arguments = command.strip_prefix("$ gridwright ").expect("only gridwright is run");
        let run = run_in(folder, &arguments.replace("examples/", &format!("{ROOT}/examples/")), "");
        format!("{command}\n{}{}", run.out, run.err).replace(&format!("{ROOT}/"), "")
    };
    block.lines().filter(|line| line.starts_with("$ ")).map(replayed).collect()
}

fn check(page: &Path) -> usize {
    let (text, folder) = (fs::read_to_string(page).unwrap(), tempfile::tempdir().unwrap());
    let (mut parts, mut examples): (Vec<_>, _) =
        (text.split("\n```").map(String::from).collect(), 0);
    for part in parts.iter_mut().skip(1).step_by(2) {
        let (label, block) = part.split_once('\n').unwrap_or((part, ""));
        if let Some((_, name)) = label.split_once("file=") {
            fs::write(folder.path().join(name), format!("{block}\n")).unwrap();
        } else if label == "gw" {
            gridwright::Model::parse(&page.display().to_string(), block)
                .unwrap_or_else(|error| panic!("{error:#}"));
        } else if label == "console" {
            let actual = replay(block, folder.path());
            if actual.lines().map(steady).ne(block.lines().map(steady)) {
                assert!(
                    std::env::var_os("GRIDWRIGHT_BLESS").is_some(),
                    "{} should show:\n{actual}",
                    page.display()
                );
                *part = format!("console\n{}", actual.trim_end());
            }
            examples += 1;
        }
    }
    if parts.join("\n```") != text {
        fs::write(page, parts.join("\n```")).unwrap();
    }
    examples
}

/// The README, and the pages of `docs` at any depth.
fn pages() -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(format!("{ROOT}/docs")).into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([PathBuf::from(format!("{ROOT}/README.md"))])
}

/// A page without its fenced blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("\n```").step_by(2).collect()
}

/// The anchor that GitHub gives a line, if it is a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    let kept = title.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
    Some(kept.replace(' ', "-"))
}

#[test]
fn the_examples_print_what_the_docs_show() {
    let examples: usize = pages().map(|page| check(&page)).sum();
    assert!(examples >= 10, "only {examples} examples ran");
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let mut links = 0;
    for page in pages() {
        let text = prose(&page);
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, section) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_section = || prose(&path).lines().filter_map(anchor).any(|it| it == section);
            let resolves = path.exists() && (section.is_empty() || has_section());
            assert!(resolves, "{} links to {target}, which is not there", page.display());
            links += 1;
        }
    }
    assert!(links >= 100, "only {links} links were found");
}

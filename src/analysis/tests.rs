use itertools::Itertools;

use super::Analysis;
use crate::error::Source;
use crate::language;
use crate::puzzles::BuiltIn;

const HEAD: &str = "given clue: grid of int\nfind n: cells -> 1..9\n";

/// The analysis of a text without its `|`, and the offset of that.
fn at(marked: &str) -> (Analysis, usize) {
    (Analysis::new(&marked.replace('|', "")), marked.find('|').unwrap())
}

fn signatures(tail: &str) -> Vec<String> {
    let (analysis, offset) = at(&format!("{HEAD}{tail}"));
    analysis.symbol(offset).map(|symbol| symbol.signatures).unwrap_or_default()
}

fn offered(tail: &str) -> Vec<String> {
    let (analysis, offset) = at(&format!("{HEAD}{tail}"));
    analysis.completions(offset).into_iter().map(|symbol| symbol.name).collect()
}

fn renamed(text: &str, offset: usize, name: &str) -> Result<String, String> {
    let ranges = Analysis::new(text).rename(offset, name).map_err(|error| error.to_string())?;
    let mut text = text.to_owned();
    ranges.into_iter().rev().for_each(|bytes| text.replace_range(bytes, name));
    Ok(text)
}

fn renaming(marked: &str, name: &str) -> Result<String, String> {
    renamed(&marked.replace('|', ""), marked.find('|').unwrap(), name)
}

#[test]
fn every_mistake_and_every_warning_has_its_bytes() {
    let faults = |text: &str| {
        let all = Analysis::new(text).diagnostics;
        all.into_iter().map(|it| (text[it.bytes].to_owned(), it.is_warning)).collect_vec()
    };
    let [a, b] = ["größe", "b"].map(|name| (name.to_owned(), false));
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}rule \"😀\": größe{end}\u{200b}rule \u{200b}b{end}");
        assert_eq!(faults(&text), [a.clone(), b.clone()], "{end:?}");
    }
    let slips = "find x: {\"a\"}\nlet f(y) = x = \"b\"\nrule f(1) or x = \"c\" or 1 / 2 = 1 / 3";
    let slips = faults(slips).into_iter().sorted().collect_vec();
    assert_eq!(slips, ["\"b\"", "\"c\"", "1 / 2", "1 / 3"].map(|it| (it.to_owned(), true)));
    assert_eq!(faults(""), [(String::new(), false)]);
}

#[test]
fn a_name_has_its_type_and_a_function_one_for_each_kind_of_call() {
    assert_eq!(signatures("rule n|[c] > 0 for c in clue"), ["find n: map from cells to numbers"]);
    assert_eq!(signatures("rule n[|c] > 0 for c in clue"), ["c: cell"]);
    let calls = "\nrule twice(1) = 2 and twice(east) = west";
    let both = ["let twice(x: number): number", "let twice(x: cell): cell"];
    assert_eq!(signatures(&format!("let |twice(x) = x + x{calls}")), both);
    assert_eq!(signatures(&format!("let twice(x) = x + |x{calls}")), ["x: number", "x: cell"]);
    assert_eq!(signatures("let |unused(x) = x"), ["let unused(x)"]);
    assert_eq!(signatures("let r = round(|sqrt(2))"), ["sqrt(square: fraction): fraction"]);
    assert_eq!(signatures("let a = |top\nlet top = 1"), ["top: set of cells"]);
    assert_eq!(signatures("let top = 1\nlet a = |top"), ["let top: number"]);
    assert!(signatures("rule true # |n").is_empty());
}

#[test]
fn a_half_typed_statement_still_has_its_scopes_and_types() {
    for tail in [
        "rule sum(n[|c] + for c in cells",
        "rule n[|c = for c in cells",
        "rule nonsense(1) and \"a\" + 1 > n[|c] for c in cells",
        "rule (\nfind m: \nrule m[|c] = (if for c in cells",
        "action go(c in cells) when |c",
        "show {|c: wrong + for c in cells",
    ] {
        assert_eq!(signatures(tail), ["c: cell"], "{tail}");
    }
}

#[test]
fn completion_offers_what_is_in_scope() {
    assert_eq!(offered("rule n[|] for c in cells\nlet late = 1")[..4], ["c", "n", "clue", "sum"]);
    assert_eq!(offered("rule all(true for a in cells, b in |")[..2], ["a", "n"]);
    assert_eq!(offered("rule all(true for a in cells) and cl|")[..2], ["n", "clue"]);
    assert_eq!(offered("let f(x) = max(x, |)")[..2], ["x", "n"]);
    assert_eq!(offered("rule c.| for c in cells"), ["row", "column"]);
    assert_eq!(offered("given t: table of a, b\nlet f(r) = r.|\nrule f(first(t))"), ["a", "b"]);
    let has = |tail, word: &str| offered(tail).contains(&word.to_owned());
    assert!(has("show n as |", "chain") && !has("show n as |", "gantt"));
    assert!(has("ru|", "rule") && !has("ru|", "runs") && has("given g: gr|", "grid"));
    assert!(has("rule \"#\": |", "clue"));
    for tail in ["rule true # cl|", "rule \"cl|", "find m|: 1..2"] {
        assert!(offered(tail).is_empty(), "{tail}");
    }
}

#[test]
fn renaming_heeds_scopes() {
    let text = "find |x: 1..9\nlet f(x) = x\nrule x > sum(x for x in 1..x) # x";
    let wanted = "find y: 1..9\nlet f(x) = x\nrule y > sum(x for x in 1..y) # x";
    assert_eq!(renaming(text, "y").unwrap(), wanted);
    let text = "given |g: grid of int\ngenerate g[g] = 1 for g in cells\nshow g";
    let wanted = "given h: grid of int\ngenerate h[g] = 1 for g in cells\nshow h";
    assert_eq!(renaming(text, "h").unwrap(), wanted);
}

#[test]
fn a_renaming_that_would_change_the_meaning_is_refused() {
    let text = "find |x, y: 1..9\nrule x > k for k in 1..2\nfind r: real";
    for (text, name, why) in [
        (text, "for", "is a keyword"),
        (text, "rule", "is a keyword"),
        (text, "sum", "is a built-in word"),
        (text, "a b", "is not a name"),
        (text, " a", "is not a name"),
        (text, "", "is not a name"),
        (text, "y", "`y` is already defined"),
        (text, "k", "would hide the other"),
        (text, "real", "would make a mistake"),
        ("find x: 1..9\nrule x > k for |k in 1..2", "x", "would hide the other"),
        ("find |x: 1..9\nrule x >", "y", "has a mistake"),
        ("rule |sum([1]) > 0", "y", "that the model defines"),
        ("param |adjacency = \"hex\"", "y", "how grids are read"),
        ("param |y = \"hex\"", "adjacency", "how grids are read"),
    ] {
        let refusal = renaming(text, name).unwrap_err();
        assert!(refusal.contains(why), "{name}: {refusal}");
    }
}

/// The new name is as long as the old, so the two programs are equal even in their spans.
#[test]
fn renaming_any_name_of_a_built_in_model_leaves_its_program_as_it_was() {
    let program = |text: &str| {
        let mut program = language::compile(Source::new("model", text)).unwrap();
        program.source = Source::new("model", "");
        format!("{program:?}")
    };
    let mut count = 0;
    for BuiltIn { text, name: model, .. } in BuiltIn::all() {
        let (analysis, before) = (Analysis::new(text), program(text));
        for bytes in analysis.survey().definitions.values().map(|it| it.bytes.clone()) {
            let old = &text[bytes.clone()];
            if old != "adjacency" {
                let new = "_".repeat(old.len());
                let after = renamed(text, bytes.start, &new).unwrap();
                let [before, after] = [&before, &program(&after)].map(|it| it.replace(&new, old));
                assert!(before == after, "{model}: {old}");
                count += 1;
            }
        }
    }
    assert!(count > 500, "{count}");
}

#[test]
fn a_damaged_model_gives_only_ranges_of_its_text() {
    let (mut random, mut found) = (fastrand::Rng::with_seed(1), 0);
    let scraps =
        ["", "", "(", "{", "]", ",", ":", ".", " for ", "\n", "\r", "\"", "😀", "\u{feff}"];
    for model in BuiltIn::all().flat_map(|model| [model; 12]) {
        let mut text = model.text.to_owned();
        let start = text.floor_char_boundary(random.usize(text.len() / 3..text.len()));
        let most = [1, 8, 40, text.len()][random.usize(..4)];
        let end = text.ceil_char_boundary(start + random.usize(..=most));
        text.replace_range(start..end, random.choice(scraps).unwrap());
        let analysis = Analysis::new(&text);
        assert!(analysis.diagnostics().iter().all(|it| text.get(it.bytes.clone()).is_some()));
        assert!(analysis.completions(start).iter().map(|it| &it.name).all_unique(), "{text}");
        for offset in (0..text.len() + 9).step_by(7) {
            let Some(definition) = analysis.definition(offset) else { continue };
            let spelling = |bytes: std::ops::Range<usize>| text[bytes].replace('\u{feff}', "");
            let (name, mentions) = (spelling(definition), analysis.mentions(offset));
            assert!(mentions.into_iter().all(|it| spelling(it) == name), "{text}");
            found += 1;
        }
    }
    assert!(found > 2000, "{found}");
}

#[test]
fn a_model_past_a_limit_gets_an_error_and_the_rest_of_it_is_still_known() {
    let calls = (0..300).map(|k| format!("let f{}(a) = f{k}(a) + f{k}([a])\n", k + 1)).join("");
    for (tail, cause) in [
        (format!("rule {}", "(".repeat(100_000)), "nested more than 50 deep"),
        (format!("rule {}1", "1 + ".repeat(100_000)), "more than 200 steps deep"),
        (format!("let f0(a) = 1\n{calls}rule f300(1)"), "limit"),
        (format!("rule all([{}])", "wrong, ".repeat(20_000)), "there is no `wrong`"),
        ("rule (\n".repeat(100_000), "expected a value"),
    ] {
        let text = format!("{HEAD}{tail}");
        let analysis = Analysis::new(&text);
        assert!(analysis.diagnostics()[0].error.message().contains(cause), "{cause}");
        assert_eq!(analysis.symbol(6).unwrap().name, "clue");
        assert!(!analysis.completions(text.len()).is_empty());
    }
    let huge = Analysis::new(&HEAD.repeat(30_000));
    assert!(huge.diagnostics()[0].error.message().contains("more than 1 MiB"));
}

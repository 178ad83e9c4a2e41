//! Several models of one problem, held against each other.

use gridwright::{Comparison, Model, Options, Verdict};

use crate::command::run_in;

fn compare(one: &str, other: &str, options: &Options) -> Comparison {
    let [one, other] =
        [("a", one), ("b", other)].map(|(name, text)| Model::parse(name, text).unwrap());
    one.compare_with(&[other], &one.instance("").unwrap(), options, &[])
}

#[test]
fn models_disagree_on_what_only_one_of_them_allows() {
    let (plain, unique) = (Options::default(), Options::default().unique(true));
    let odd = "find x: 1..3\nrule \"odd\": x % 2 = 1";
    for (one, other, options, reason) in [
        (odd, "find y: 1..3\nrule y > 3", &plain, "a has a solution, but b has none"),
        (
            "find x: 1..5\nmaximize x",
            "find y: 1..4\nmaximize y",
            &plain,
            "a reaches 5, but the optimum of b is 4",
        ),
        (
            odd,
            "find x: 1..3\nrule x = 2",
            &plain,
            "a refuses an answer of b: the rule \"odd\" is broken",
        ),
        (odd, "find x: 1..3\nrule x = 3", &unique, "a has several solutions, but b has only one"),
        (
            "find x: 2..2",
            "find x, y: 1..3\nrule \"up\": y > x\nrule \"gap\": y != x + 1",
            &plain,
            "b refuses an answer of a: the rule \"gap\" is broken",
        ),
    ] {
        let comparison = compare(one, other, options);
        assert_eq!(comparison.verdict(), Verdict::Disagree);
        assert!(comparison.reason().unwrap().contains(reason), "{comparison}");
    }
}

#[test]
fn other_unknowns_are_no_disagreement() {
    let unique = Options::default().unique(true);
    for other in [
        "find x: 1..3\nfind y: 0..1\nrule x > 2\nminimize x",
        "find x: subset of 1..3\nrule size(x) = 1",
    ] {
        let comparison = compare("find x: 3..3", other, &unique);
        assert_eq!(
            (comparison.verdict(), comparison.runs().len()),
            (Verdict::Agree, 4),
            "{comparison}"
        );
    }
}

#[test]
fn each_run_names_its_model_and_a_setting_that_one_lacks_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let king = "given clue: grid of positive\nfind n: cells -> 1..size(cells)
rule n[c] = clue[c] for c in clue\nrule sequence(n, steps(\"king\"))";
    std::fs::write(folder.path().join("king.gw"), king).unwrap();
    let command = "compare - --model hidato --model king.gw --format jsonl";
    let run = run_in(folder.path(), command, "1 .\n3 4\n\nadjacency: rook\n1 .\n4 3");
    assert_eq!(run.column("verdict"), serde_json::json!(["agree", "error"]));
    assert_eq!(run.records()[0]["runs"][2]["model"], "king.gw");
    assert_eq!(run_in(folder.path(), "solve - --model hidato --model king.gw", "1").status, 2);
}

//! Pieces, partitions, runs and forests, by counts that are known from elsewhere.

use gridwright::{Model, Options};

use crate::command::blank_grid;
use crate::language::assert_counts;

/// The solutions under search alone, for counts that MILP would take a solve each to reach.
fn count(rules: &str, height: usize, width: usize) -> u64 {
    let text = format!("given g: grid of int\n{}", rules.replace("; ", "\n"));
    let model = Model::parse("m.gw", &text).unwrap_or_else(|error| panic!("{error:#}"));
    let grid = model.instance(&format!("{height}x{width}\n{}", blank_grid(height, width, &[])));
    let record = model.solve(&grid.unwrap(), &Options::default().solutions(u64::MAX));
    record.count().unwrap_or_else(|| panic!("{rules}: {record:?}"))
}

#[test]
fn each_partition_counts_once() {
    assert_eq!(count("find p: partition of cells", 3, 3), 1434);
    assert_eq!(count("find p: partition of cells - {(2, 2)}", 3, 3), 256 - 8);
    assert_eq!(count("find p: partition of cells; rule size(r) = 3 for r in p", 3, 3), 10);
    assert_eq!(count("find p: partition of cells; rule size(r) = 4 for r in p", 4, 4), 117);
    assert_eq!(count("find p: partition of cells; rule size(p) = 2", 3, 3), 53);
    assert_eq!(count("find p: partition of cells into windows(1, 2) + windows(2, 1)", 4, 4), 36);
    // A set that is empty, in two pieces or partly outside is never a part.
    let odd = "[{}, {(1, 1), (1, 3)}, {(1, 2)}, {(1, 3), (1, 4)}, {(1, 1), (1, 2)}, cells]";
    assert_eq!(count(&format!("find p: partition of cells into {odd}"), 1, 3), 1);
}

#[test]
fn a_piece_has_one_size_however_it_is_asked() {
    for size in ["size(piece(c, n))", "size(piece(c, n)) + 0", "size(piece(c, n) & cells)"] {
        for most in [9, 40] {
            let rules = format!("find n: cells -> 1..{most}; rule {size} = n[c] for c in cells");
            assert_eq!(count(&rules, 3, 3), 445, "{rules}");
        }
    }
    let pentominoes = "find s: subset of cells; rule connected(s) and size(s) = 5 and (2, 2) in s";
    let alone = "find s: subset of cells; rule size(piece((2, 2), s)) = 5 and size(s) = 5";
    assert_eq!(count(alone, 4, 4), count(pentominoes, 4, 4));
}

#[test]
fn a_grid_has_its_known_forests_and_trees() {
    assert_eq!(
        count("find t: subset of links; rule acyclic(t) and connected(cells, t)", 3, 3),
        192
    );
    assert_eq!(count("find t: subset of links; rule acyclic(t)", 2, 4), 836);
    assert_eq!(count("find t: subset of links; rule not acyclic(t)", 2, 4), 1024 - 836);
}

#[test]
fn runs_have_a_place_for_each_way_to_share_the_slack() {
    let line = "runs(c in s for c in cells)";
    for (rule, expected) in [
        (format!("{line} = [2, 1, 3]"), 35),
        (format!("not {line} != [2, 1, 3]"), 35),
        (format!("{line} = []"), 1),
        (format!("{line} = [12]"), 1),
        (format!("{line} = [6, 6]"), 0),
        (format!("{line} = [0]"), 0),
        (format!("all(r = 1 for r in {line})"), 377),
    ] {
        assert_eq!(
            count(&format!("find s: subset of cells; rule {rule}"), 1, 12),
            expected,
            "{rule}"
        );
    }
}

#[test]
fn products_and_positions_agree_under_every_engine() {
    let cases = [
        ("find x: 1..3 -> 0..6; rule product(x) = 12 and x[1] < x[2]", 7),
        ("find x: 1..2 -> -2..2; rule product(x) = 2", 4),
        ("find x: 1..2 -> 1..6; rule product(x) = 7 or product(x) = 25", 1),
        ("find s: subset of 1..6; rule product(s) = 1", 2),
        ("find i: 0..4; rule sum([5, 6, 7][1..i]) = 18", 2),
        ("find s: subset of 0..3; rule [5, 6, 5][s] = [5]", 4),
    ];
    assert_counts("", &cases);
}

/// Each filter is answered from an index, and the judge has none.
#[test]
fn an_index_gives_what_its_filter_would() {
    for (test, each) in [
        ("c in l", "2 + (c.row in 2..3) + (c.column in 2..3)"),
        ("first(l) = c", "(c.row < 4) + (c.column < 4)"),
        ("first(l) in {d for d in cells if d < c}", "size([l for l in links if first(l) < c])"),
        (
            "{d for d in l} & {c, (1, 1)} != {} and last(l) != c",
            "(c.row < 4) + (c.column < 4) + 2 * (c > (1, 1)) - (c in beside((1, 1)))",
        ),
    ] {
        let rules = format!(
            "find s: subset of links; rule s = links; rule size([l for l in s if {test}]) = {each} for c in cells"
        );
        assert_eq!(count(&rules, 4, 4), 1, "{test}");
    }
}

#[test]
fn grids_that_overlap_have_no_boxes() {
    let model = Model::parse("m.gw", "given g: grid of int\nrule size(boxes) = width").unwrap();
    let solve = |rows: &[&str]| {
        let text: String = rows.iter().map(|row| row.replace("", " ") + "\n").collect();
        model.solve(&model.instance(&text).unwrap(), &Options::default()).reason()
    };
    let two_grids = ["1...##", "....##", "......", "......", "##....", "##...."];
    assert!(solve(&two_grids).unwrap().contains("only a square grid has boxes"));
    assert_eq!(solve(&["1....#", "......", "......", "......", "......", "......"]), None);
}

//! `show`: what a model declares is what is drawn, in text and in print.

use std::fs;

use itertools::Itertools;

use crate::command::{ROOT, Run, run, run_in, run_model};
use crate::draw::{draw_with, elements, number, runs, svg_with, words};

/// What stands between the heading and the summary.
fn body(run: &Run) -> String {
    run.out
        .lines()
        .filter_map(|line| line.strip_prefix("  ").or(line.is_empty().then_some("")))
        .join("\n")
}

fn text(model: &str, input: &str) -> String {
    let solved = run_model(model, "solve -", input);
    assert_eq!(solved.status, 0, "{solved:?}");
    body(&solved)
}

/// Each built-in grid model whose rules are in its file, with its text and its sample.
fn built_ins() -> Vec<(String, String, String)> {
    let files = fs::read_dir(format!("{ROOT}/models")).unwrap().map(|file| file.unwrap().path());
    let built_in = |path: std::path::PathBuf| {
        let name = path.file_stem()?.to_str()?.to_owned();
        let sample = if name == "hidato" {
            "hidato/honeycomb".to_owned()
        } else {
            format!("library/{name}")
        };
        let sample = fs::read_to_string(format!("{ROOT}/examples/{sample}.txt")).ok()?;
        let model = fs::read_to_string(path).unwrap();
        let shapes = [": grid of", ": square of", ": margin of", ": corners of", ": points of"];
        let has_rules = model.contains("\nfind ") || model.contains("\nstate ");
        // Real unknowns are for MILP alone, which is slow to prove an answer unique.
        let has_rules = has_rules && !model.contains("-> real");
        (has_rules && shapes.iter().any(|shape| model.contains(shape)))
            .then_some((name, model, sample))
    };
    files.sorted().filter_map(built_in).collect()
}

/// The model with another name for each `given`, `let`, `find`, `helper` and `state`, and the sample
/// with the new names in its `name:` lines.
fn renamed(model: &str, sample: &str) -> (String, String) {
    let is_letter = |character: char| character.is_alphanumeric() || character == '_';
    let declared = model.lines().filter_map(|line| {
        let (keyword, rest) = line.split_once(' ')?;
        let names = rest.split([':', '=', '(']).next()?.split(',').map(str::trim);
        ["given", "let", "find", "helper", "state"].contains(&keyword).then_some(names)
    });
    let names = declared.flatten().collect_vec();
    let new = |name: &str| Some(format!("v{}", names.iter().position(|known| *known == name)?));
    let (mut copy, mut is_quoted) = (String::new(), false);
    for line in model.lines().filter(|line| !line.starts_with('#')) {
        for (_, token) in &line.chars().chunk_by(|&character| is_letter(character)) {
            let token = String::from_iter(token);
            let is_name = !is_quoted
                && !copy.ends_with(" as ")
                && (!copy.ends_with('.') || copy.ends_with(".."));
            copy += &new(&token).filter(|_| is_name).unwrap_or(token.clone());
            is_quoted ^= token.matches('"').count() % 2 == 1;
        }
        copy.push('\n');
    }
    let line =
        |line: &str| match line.split_once(':').and_then(|(name, rest)| Some((new(name)?, rest))) {
            Some((name, rest)) => format!("{name}:{rest}\n"),
            None => format!("{line}\n"),
        };
    (copy, sample.lines().map(line).collect())
}

#[test]
fn a_copy_of_a_built_in_model_draws_the_same_whatever_its_names() {
    let built_ins = built_ins();
    assert!(built_ins.len() >= 60);
    for (name, model, sample) in built_ins {
        assert!(model.contains("\nshow "), "{name}");
        // The tuned planners read forms of their own, and have their own words for a plan.
        let is_tuned = ["sokoban", "stones", "crucible"].contains(&&*name);
        let sample = match &*name {
            "stones" => "0 6 2\n4 5 7\n3 7 4\n\n. 7 .\n2 . 4\n".to_owned(),
            "sokoban" => " #####\n##@$.#\n######\n".to_owned(),
            _ => sample,
        };
        let (copy, typed) = renamed(&model, &sample);
        let flags = format!("--no-captions --show {}", if is_tuned { "puzzles" } else { "both" });
        let (drawn, file) = draw_with(&copy, &format!("- --model m.gw {flags}"), "a.svg", &typed);
        assert!(drawn.status == 0 && !drawn.err.contains("lacks"), "{name}: {}", drawn.err);
        let original = svg_with("", &format!("- --model {name} {flags}"), &sample);
        assert!(original.as_bytes() == file, "{name}");
        if model.contains("\nfind ") {
            assert_eq!(
                body(&run(&format!("solve --model {name} -"), &sample)),
                text(&copy, &typed),
                "{name}"
            );
        }
    }
}

#[test]
fn no_rule_is_too_thin_to_print_and_no_figure_too_small() {
    for name in ["killer", "kakuro", "slitherlink", "sudoku"] {
        let sample = fs::read_to_string(format!("{ROOT}/examples/library/{name}.txt")).unwrap();
        let sample = sample.split("[Solution]").next().unwrap();
        let picture =
            svg_with("", &format!("- --model {name} --paper a4"), &[sample; 12].join("\n"));
        let least = |tag, attribute| {
            let sizes = elements(&picture, tag, |node| {
                node.has_attribute(attribute).then(|| number(node, attribute))
            });
            sizes.into_iter().reduce(f64::min).unwrap()
        };
        assert!(
            least("path", "stroke-width") >= 0.4 && least("text", "font-size") >= 6.0,
            "{name}"
        );
    }
}

const SMALL: &str = "given clue: grid of int\nfind n: cells -> 1..2\nfind s: subset of cells\nfind line: subset of links
rule n[c] = 1 + (c.row = 2) for c in cells\nrule s = {(1, 1), (2, 2)} and line = {link((1, 2), (2, 2))}\n";

#[test]
fn show_changes_no_solution() {
    let solution =
        |model: &str| run_model(model, "solve --format jsonl -", "7 .\n. 2\n").column("solution");
    assert_eq!(
        solution(SMALL),
        solution(&format!("{SMALL}show s as stars, clue[(9, 9)], 1..1000000000000"))
    );
}

#[test]
fn a_style_that_does_not_fit_is_a_located_error() {
    for (show, place, cause) in [
        (
            "n, line as shading",
            "7:9",
            "the style `shading` draws cells, or a map from them, but this is a set of links",
        ),
        ("s as starz", "7:11", "did you mean `stars`?"),
        ("s as", "7:10", "expected a style"),
        ("nothing", "7:6", "there is no `nothing`"),
    ] {
        let refused = run_model(&format!("{SMALL}show {show}"), "solve -", ". .\n. .\n");
        assert!(
            refused.status == 2
                && refused.err.contains(&format!("m.gw:{place}"))
                && refused.err.contains(cause),
            "{refused:?}"
        );
    }
}

#[test]
fn no_clue_is_hidden_by_whatever_shares_its_cell() {
    for style in [
        "shading", "walls", "stars", "circles", "stones", "dots", "ships", "tents", "crates",
        "pills",
    ] {
        let model = format!("{SMALL}show clue, n, s as {style}, line");
        let (sketch, picture) = (
            text(&model, "77 88\n99 66\n"),
            svg_with(&model, "- --model m.gw --show answers", "77 88\n99 66\n"),
        );
        for clue in ["77", "88", "99", "66"] {
            assert!(
                sketch.contains(clue) && words(&picture).concat().contains(clue),
                "{style}\n{sketch}"
            );
        }
    }
}

#[test]
fn every_style_draws_every_value_that_it_accepts() {
    let help = gridwright::Model::parse("m.gw", "show 1 as what").unwrap_err().to_string();
    let styles =
        help.split_once("the styles are ").unwrap().1.trim_end_matches(')').replace(" and", ",");
    let values = [
        "clue",
        "n",
        "s",
        "line",
        "{}",
        "[]",
        "rows",
        "borders",
        "(1, 1)",
        "(-5, 99)",
        "corner((3, 3))",
        "[2, 1]",
        "[0]",
        "[(1, 1), (2, 2)]",
        "[[(1, 1)], []]",
        "{link((1, 1), (3, 2))}",
        "{link(1, 2)}",
        "{(9223372036854775807, 1)}",
        "\"<\" for c in links",
        "\"e\" for c in cells",
        "east for c in cells",
        "7 for e in links",
        "[1, 2] for c in {(0, 1), (3, 3)}",
        "c in s for c in cells",
        "ray(c, east) for c in cells",
        "\"o\" for c in rows",
        "clue[(9, 9)]",
    ];
    let mut drawn = 0;
    for style in styles.split(", ") {
        let shown = values.map(|value| format!("show {value} as {style}\n"));
        let fitting = shown
            .iter()
            .filter(|show| gridwright::Model::parse("m.gw", &format!("{SMALL}{show}")).is_ok());
        let model = format!("{SMALL}{}", fitting.inspect(|_| drawn += 1).join(""));
        assert!(!text(&model, "7 .\n. 2\n").is_empty() || style == "table", "{style}");
        svg_with(&model, "- --model m.gw", "7 .\n. 2\n");
    }
    assert!(drawn > 250, "{drawn}");
}

#[test]
fn what_has_no_place_on_the_board_is_written() {
    let model = format!(
        "{SMALL}show {{(9, 9)}}, size(s), clue[(9, 9)]\nshow \"Odd\": k % 2 = 1 for k in 1..3"
    );
    assert_eq!(
        text(&model, ". .\n. .\n"),
        "size(s) = 2\nclue[(9, 9)] = no value\nOdd: {1, 3}"
            .replace("size", "{(9, 9)} = {(9, 9)}\nsize")
    );
}

#[test]
fn a_map_to_truth_values_prints_as_its_true_keys() {
    assert_eq!(
        text("given k: int\nfind x: 1..4 -> bool\nrule x[i] = (i > k) for i in 1..4", "2"),
        "x = {3, 4}"
    );
}

#[test]
fn a_conflict_marks_the_clue_that_is_meant() {
    let checked = run("check --model kakuro -", "0 4 6\n0 . .\n0 . .\n\n0 0 0\n3 . .\n19 . .\n");
    assert!(
        checked.out.contains("\\>19<") && checked.out.contains("\"across\": 19 at (3, 1)"),
        "{}",
        checked.out
    );
    assert_eq!(checked.out.matches(['[', '>']).count(), 1);
}

#[test]
fn the_borders_of_rooms_show_on_shading() {
    let model =
        "given room: grid of word\nfind s: subset of cells\nrule s = cells\nshow room as boxes, s";
    assert_eq!(text(model, "a b\na b\n"), "┌───┬───┐\n│███│███│\n│   │   │\n│███│███│\n└───┴───┘");
    let picture = svg_with(model, "- --model m.gw --show answers", "a b\na b\n");
    assert_eq!(
        elements(&picture, "path", |node| node
            .attribute("fill")
            .filter(|fill| *fill != "none")
            .map(String::from)),
        ["#aaaaaa"]
    );
}

#[test]
fn a_tour_names_its_towns_by_the_labels_of_its_matrix() {
    let matrix = ",Oslo,Bern,Riga\nOslo,0,2,3\nBern,2,0,4\nRiga,3,4,0\n";
    assert_eq!(body(&run("solve --model tsp -", matrix)), "Oslo ─ Bern ─ Riga ─ Oslo");
    let picture = words(&svg_with("", "- --model tsp", matrix));
    assert!(picture.contains(&"Bern 2".to_owned()) && picture.contains(&"Bern".to_owned()));
}

#[test]
fn the_report_draws_each_answer_by_its_model() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, model) = (folder.path(), format!("{SMALL}show clue, s as lamps"));
    fs::write(folder.join("m.gw"), &model).unwrap();
    run_in(folder, "solve --model m.gw - --out own.jsonl", "77 .\n. .\n");
    run_in(folder, "solve --model sliding - --out plan.jsonl", "1 2\n0 3\n\n1 2\n3 0\n");
    let pictures = |results: &str| {
        run_in(folder, &format!("report {results} --out page.html"), "");
        let page = fs::read_to_string(folder.join("page.html")).unwrap();
        let details = page.split_once("text/plain\">").unwrap().1.lines().next().unwrap();
        serde_json::from_str::<serde_json::Value>(details).unwrap()[1].clone()
    };
    let own = pictures("own.jsonl");
    let lamps = own["answers"][0]["svg"].as_str().unwrap();
    assert_eq!(
        (words(lamps), elements(lamps, "circle", |_| Some(())).len()),
        (vec!["77".to_owned()], 2)
    );

    let plan = pictures("plan.jsonl");
    assert!(plan["answers"][0]["text"].as_str().unwrap().contains("slide 3 left"), "{plan}");
    assert!(words(plan["puzzle"]["svg"].as_str().unwrap()).contains(&"Target".to_owned()));

    // Another model might put a wrong picture on the answer.
    fs::write(folder.join("m.gw"), model.replace("lamps", "stars")).unwrap();
    assert_eq!(pictures("own.jsonl"), serde_json::json!({"puzzle": null, "answers": []}));
}

#[test]
fn a_given_that_is_not_shown_earns_a_warning() {
    let warnings =
        |show| run_model(&format!("{SMALL}show {show}"), "draw --out a.svg -", "7 .\n. .\n").err;
    assert!(warnings("n").contains("warning: the puzzle lacks `clue`"));
    assert!(!warnings("n, keys(clue)").contains("warning"));
}

#[test]
fn clues_stand_in_margins_on_edges_and_at_corners() {
    let pictures = [
        (
            "given runs: margin of list of int\nfind s: subset of cells\nrule s = {(1, 1), (1, 3)}\nshow runs, s",
            "top: 1, 0, 1\nleft: 1 1, 0\n",
            "      1 0 1\n    ┌───────┐\n1 1 │ █ . █ │\n  0 │ . . . │\n    └───────┘",
        ),
        (
            "given clue: square of 1..2\ngiven sign: links of {\"<\", \"v\"}\nfind x: 1..1\nshow clue, sign",
            "1 < .\n    v\n.   .\n",
            "┌───────┐\n│ 1 < · │\n│     v │\n│ ·   · │\n└───────┘",
        ),
        (
            "given n: corners of 0..4\nfind s: subset of {link(corner((1, 1)), corner((2, 2)))}\nrule size(s) = 1\nshow n as circles, s",
            "1 . .\n. . 0\n",
            "1   ·   ·\n  ╲\n·   ·   0",
        ),
        (
            "given n, op: grid of (int, {\"*\"})\ngiven cage: grid of word\nfind x: 1..1\nshow cage as boxes, n as totals, op as totals",
            ". 6*\n. .\n\na a\nb b\n",
            "┌6×─────┐\n│ .   . │\n├───────┤\n│ .   . │\n└───────┘",
        ),
        (
            "given n: grid of int\nfind b: {link((1, 1), (1, 3))} -> 2..2\nshow n as circles, b",
            "2 . 2\n. . .\n",
            "(2)═════(2)\n\n ·   ·   ·",
        ),
        (
            "given g: grid of int\nfind x: 1..1\nshow g, 7 for k in {(1, 3)} as notes, {(0, 1)}",
            "1 2\n3 4\n",
            "┌─────┐\n│ 1 2 │ 7\n│ 3 4 │\n└─────┘\n{(0, 1)} = {(0, 1)}",
        ),
        (
            "given way: grid of {\"o\", \">\"}\nfind s: subset of cells\nrule s = {(1, 1), (1, 2)}\nshow way as thermometers, s",
            "o > >\no > >\n",
            "●━━━━━━─╴\n\n○───────╴",
        ),
    ];
    for (model, input, picture) in pictures {
        assert_eq!(text(model, input), picture);
    }
}

#[test]
fn an_arrow_a_ship_and_a_triangle_point_the_way_that_is_meant() {
    for (style, word, way) in [
        ("arrows", "n", (0.0, -1.0)),
        ("arrows", "e", (1.0, 0.0)),
        ("ships", "<", (1.0, 0.0)),
        ("ships", "v", (0.0, -1.0)),
        ("triangles", "sw", (-1.0, 1.0)),
    ] {
        let model = format!(
            "given g: grid of int\nfind x: 1..1\nshow \"{word}\" for c in {{(1, 1)}} as {style}"
        );
        let picture = svg_with(&model, "- --model m.gw --show answers", ". .\n. .\n");
        let middle = |run: &[(f64, f64)]| {
            let mean = |along: fn(&(f64, f64)) -> f64| {
                run.iter().map(along).sum::<f64>() / run.len() as f64
            };
            (mean(|at| at.0), mean(|at| at.1))
        };
        // The filled part is an arrow's head, the square stern of a ship's end, or the triangle.
        let filled = middle(&runs(&picture, |node| node.attribute("fill") != Some("none"))[0]);
        let outline = runs(&picture, |node| node.has_attribute("stroke"))
            .into_iter()
            .find(|run| run.len() == 4)
            .unwrap();
        let cell = middle(&[outline[0], middle(&outline)]);
        let side = |by: f64| if by.abs() < 0.1 { 0.0 } else { by.signum() };
        assert_eq!((side(filled.0 - cell.0), side(filled.1 - cell.1)), way, "{style} {word}");
    }
}

#[test]
fn a_border_within_a_room_is_drawn_like_one_between_rooms() {
    let model = "given room: grid of word\nfind x: 1..1\n\
        show room as boxes, sides((1, 1)) & sides((1, 2)) as boxes";
    assert_eq!(text(model, "a a\na a\n").lines().next(), Some("┌───┬───┐"));

    let picture = svg_with(model, "- --model m.gw --show puzzles", "a a\na a\n");
    let pen = |node: roxmltree::Node<'_, '_>| {
        Some(format!("{} {}", node.attribute("stroke")?, node.attribute("stroke-width")?))
    };
    let pens = elements(&picture, "path", pen);
    assert_eq!(pens.len(), pens.iter().unique().count() + 1, "{pens:?}");
}

//! `draw`, tested by reading its pictures back.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use roxmltree::{Document, Node};
use serde_json::{Value as Json, json};

use crate::command::{ROOT, Run, blank_grid, run, run_in};

type Point = (f64, f64);

const TRAIL: &str = "#cccccc";
const TINY: &str = "1 . .\n8 # 4\n. 6 .\n";

/// Draws into a folder of its own, in which `model` is the file `m.gw`.
pub fn draw_with(model: &str, arguments: &str, out: &str, input: &str) -> (Run, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.gw"), model).unwrap();
    let run = run_in(folder.path(), &format!("draw {arguments} --out {out}"), input);
    (run, fs::read(folder.path().join(out)).unwrap_or_default())
}

pub fn svg_with(model: &str, arguments: &str, input: &str) -> String {
    let (run, file) = draw_with(model, arguments, "out.svg", input);
    assert_eq!(run.status, 0, "{}", run.err);
    String::from_utf8(file).unwrap()
}

fn svg(arguments: &str, input: &str) -> String {
    svg_with("", &format!("- {arguments}"), input)
}

fn example(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/examples/{name}.txt")).unwrap()
}

/// A sample's answer as it is drawn, and as `solve` gives it.
fn answer(model: &str) -> (String, Json) {
    let input = example(&format!("library/{model}"));
    let solved = run(&format!("solve - --model {model} --format jsonl"), &input);
    (
        svg(&format!("--model {model} --show answers"), &input),
        solved.records()[0]["solution"].clone(),
    )
}

struct Text {
    text: String,
    at: Point,
    is_bold: bool,
    is_white: bool,
}

pub fn number(node: Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

pub fn elements<T>(svg: &str, tag: &str, read: impl Fn(Node<'_, '_>) -> Option<T>) -> Vec<T> {
    let document = Document::parse(svg).unwrap();
    document.descendants().filter(|node| node.has_tag_name(tag)).filter_map(read).collect()
}

/// Each text, at the middle of its digits.
fn texts(svg: &str) -> Vec<Text> {
    elements(svg, "text", |node| {
        Some(Text {
            text: node.text()?.to_owned(),
            at: (number(node, "x"), number(node, "y") - 0.357 * number(node, "font-size")),
            is_bold: node.has_attribute("font-weight"),
            is_white: node.attribute("fill") == Some("#ffffff"),
        })
    })
}

pub fn words(svg: &str) -> Vec<String> {
    texts(svg).into_iter().map(|text| text.text).collect()
}

fn numbers(svg: &str) -> Vec<Text> {
    texts(svg).into_iter().filter(|one| one.text.parse::<i64>().is_ok()).collect()
}

/// The runs of points in the paths that are chosen.
pub fn runs(svg: &str, is_chosen: impl Fn(Node<'_, '_>) -> bool) -> Vec<Vec<Point>> {
    let point =
        |pair: &str| pair.split(' ').map(|one| one.parse().unwrap()).collect_tuple().unwrap();
    let run = |run: &str| run.trim_end_matches('Z').split('L').map(point).collect();
    let path = |node: Node<'_, '_>| {
        is_chosen(node).then(|| node.attribute("d").unwrap().split('M').skip(1).map(run).collect())
    };
    elements::<Vec<_>>(svg, "path", path).concat()
}

fn painted(svg: &str, how: &str, colour: &str) -> Vec<Vec<Point>> {
    runs(svg, |node| node.attribute(how) == Some(colour))
}

fn rings(svg: &str) -> Vec<Point> {
    elements(svg, "circle", |node| {
        node.has_attribute("stroke").then(|| (number(node, "cx"), number(node, "cy")))
    })
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The numbers that stand at these points.
fn under(svg: &str, points: &[Point]) -> Vec<i64> {
    let numbers = numbers(svg);
    let at = |&point: &Point| numbers.iter().find(|one| distance(one.at, point) < 0.1);
    points.iter().map(|point| at(point).unwrap().text.parse().unwrap()).collect()
}

fn pages(svg: &str) -> Vec<String> {
    elements(svg, "g", |page| Some(svg[page.range()].to_owned()))
}

#[test]
fn a_puzzle_shows_its_clues_and_its_hole_but_no_answer() {
    let picture = svg("--show puzzles", TINY);
    assert_eq!(words(&picture), ["easy", "1", "8", "4", "6"]);
    assert_eq!(under(&picture, &rings(&picture)), [1, 8]);
    assert!(painted(&picture, "stroke", TRAIL).is_empty());

    let (hole, clues) = (&painted(&picture, "fill", "#444444")[0], numbers(&picture));
    let middle = (hole[0].0.midpoint(hole[2].0), hole[0].1.midpoint(hole[2].1));
    assert!(distance(middle, (clues[3].at.0, clues[1].at.1)) < 0.1);
}

#[test]
fn the_path_of_an_answer_goes_through_its_numbers_in_order() {
    for (name, last) in [("monday", 36), ("knight", 25), ("numbrix", 36), ("honeycomb", 37)] {
        let input = example(&format!("hidato/{name}"));
        let picture = svg("--show answers", &input);
        let path = &painted(&picture, "stroke", TRAIL)[0];
        assert_eq!(under(&picture, path), (1..=last).collect_vec(), "{name}");
        assert_eq!(under(&picture, &rings(&picture)).into_iter().sorted().collect_vec(), [1, last]);

        let bold = numbers(&picture).into_iter().filter(|one| one.is_bold).map(|one| one.text);
        let clues = input.split_whitespace().filter(|mark| mark.parse::<u8>().is_ok());
        assert!(bold.eq(clues), "{name}");
    }
}

#[test]
fn hexagons_are_regular() {
    let picture = svg("--show answers", &example("hidato/honeycomb"));
    let lengths =
        |run: &Vec<Point>| run.iter().tuple_windows().map(|(&a, &b)| distance(a, b)).collect_vec();
    let steps = lengths(&painted(&picture, "stroke", TRAIL)[0]);
    let sides = painted(&picture, "stroke", "#000000").iter().flat_map(lengths).collect_vec();
    assert!(steps.iter().all(|step| (step - steps[0]).abs() < 0.03));
    assert!(
        sides.len() > 100 && sides.iter().all(|side| (side * 3f64.sqrt() - steps[0]).abs() < 0.05)
    );
}

#[test]
fn titles_stay_text_whatever_they_contain() {
    let title = r#"</text><script>alert("x")</script> & ]]> <!-- \) 数独 é"#;
    let input = [title, "a\u{0}\u{1b}b\u{202e}\u{ffff}"].map(|id| json!({"id": id, "text": TINY}));
    let picture =
        svg("--show puzzles --paper a4 --per-page 1 --title <b>&amp;", &input.iter().join("\n"));
    for due in [&format!("1. {title}"), "2. a��b��", "<b>&amp;"] {
        assert!(words(&picture).iter().any(|word| word == due), "{due}");
    }
    assert!(elements(&picture, "script", |_| Some(())).is_empty());
}

#[test]
fn an_id_that_was_made_up_is_not_a_title() {
    let picture = svg("--show puzzles", &format!("{TINY}\ntitle: Cup#2\n{TINY}"));
    let captions = words(&picture).into_iter().filter(|word| word.len() > 1).collect_vec();
    assert_eq!(captions, ["Puzzle 1", "easy", "2. Cup#2", "easy"]);
}

#[test]
fn an_svg_carries_a_glyph_for_each_of_its_characters() {
    let picture = svg("", &format!("title: Żółć Ωμέγα Жук\n{TINY}"));
    let encoded = picture.split("base64,").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    let fonts = encoded.map(|font| BASE64_STANDARD.decode(font).unwrap()).collect_vec();
    for Text { text, is_bold, .. } in texts(&picture) {
        let face = ttf_parser::Face::parse(&fonts[usize::from(is_bold)], 0).unwrap();
        assert!(text.chars().all(|character| face.glyph_index(character).is_some()), "{text}");
    }
}

#[test]
fn a_pdf_has_its_paper_and_its_fonts_and_never_varies() {
    let input = format!("title: 数\n{}", [TINY; 7].join("\n"));
    for (paper, size) in [("", "595.27"), ("--paper Letter", "612 792]")] {
        let draw = |jobs| draw_with("", &format!("- {paper} --jobs {jobs}"), "out.PDF", &input);
        let (run, file) = draw(1);
        assert!(run.err.contains("lacks some characters (数)"), "{}", run.err);
        assert!(run.err.ends_with("7 puzzles on 3 pages\n") && file == draw(3).1);

        let text = String::from_utf8_lossy(&file);
        assert_eq!(text.matches(&format!("/MediaBox [0 0 {size}")).count(), 3);
        let starts = memchr::memmem::find_iter(&file, b">>\nstream\n");
        let streams =
            starts.map(|at| miniz_oxide::inflate::decompress_to_vec_zlib(&file[at + 10..]));
        let streams = streams.map(Result::unwrap).collect_vec();
        let fonts = streams.iter().filter(|stream| ttf_parser::Face::parse(stream, 0).is_ok());
        assert_eq!((fonts.count(), text.matches("/FontFile2").count()), (2, 2));
        assert!(streams.iter().any(|stream| String::from_utf8_lossy(stream).contains("<6570>")));
    }
}

#[test]
fn puzzles_of_any_size_keep_within_the_margins_and_off_one_another() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut grid = |_| blank_grid(random.usize(2..16), random.usize(2..16), &["1"]);
    let input = (0..40)
        .map(|count| format!("title: {}\n{}", "wide ".repeat(count + 1), grid(count)))
        .join("\n");
    for flags in ["", "--per-page 1", "--per-page 7", "--per-page 30"] {
        let mut drawn = 0;
        for page in pages(&svg(&format!("--show puzzles --paper letter {flags}"), &input)) {
            let outlines = runs(&page, |_| true).into_iter().filter(|run| run.len() == 4);
            let boxes = outlines.map(|run| (run[0], run[2])).collect_vec();
            for (at, &(a, b)) in boxes.iter().enumerate() {
                assert!(a.0 > 45.0 && a.1 > 45.0 && b.0 < 612.0 - 45.0 && b.1 < 792.0 - 45.0);
                assert!(boxes[..at].iter().all(|&(_, earlier)| earlier.0 < a.0 || earlier.1 < a.1));
            }
            let covers =
                |(x, y): Point| boxes.iter().any(|(a, b)| a.0 < x && x < b.0 && a.1 < y && y < b.1);
            assert!(texts(&page).iter().all(|one| !one.text.contains("wide") || !covers(one.at)));
            drawn += boxes.len();
        }
        assert_eq!(drawn, 40, "{flags}");
    }
}

#[test]
fn each_page_can_be_a_file() {
    let (folder, input) = (tempfile::tempdir().unwrap(), [TINY; 2].join("\n"));
    run_in(folder.path(), "draw - --per-page 1 --out p{page}.svg", &input);
    let read = |page| fs::read_to_string(folder.path().join(format!("p{page}.svg"))).unwrap();
    assert_eq!([1, 2, 3, 4].map(|page| numbers(&read(page)).len()), [4, 4, 8, 8]);
}

#[test]
fn entries_are_the_solution_in_reading_order() {
    for (model, name) in [("sudoku", "n"), ("suguru", "n"), ("binairo", "bit")] {
        let (picture, solution) = answer(model);
        let rows = solution[name].as_array().unwrap().iter();
        let due = rows.flat_map(|row| row.as_array().unwrap()).map(Json::to_string);
        assert!(numbers(&picture).into_iter().map(|one| one.text).eq(due), "{model}");
    }
}

#[test]
fn sets_are_shading_or_signs_or_lines() {
    let size = |set: &Json| set.as_array().unwrap().len();
    let (picture, solution) = answer("hitori");
    let shaded = numbers(&picture).into_iter().positions(|one| one.is_white);
    assert_eq!(
        shaded.map(|at| json!([at / 6 + 1, at % 6 + 1])).collect::<Json>(),
        solution["shaded"]
    );

    let (picture, solution) = answer("akari");
    assert_eq!(rings(&picture).len(), size(&solution["lamps"]));
    assert!(numbers(&picture).iter().all(|wall| wall.is_white));

    let (picture, solution) = answer("starbattle");
    assert_eq!(painted(&picture, "fill", "#000000").len(), size(&solution["starred"]));

    for (model, name) in
        [("slitherlink", "fence"), ("masyu", "line"), ("numberlink", "line"), ("tsp", "tour")]
    {
        let (picture, solution) = answer(model);
        let links = runs(&picture, |node| node.has_attribute("stroke-linecap"));
        assert_eq!(links.len(), size(&solution[name]), "{model}");
    }

    let (picture, solution) = answer("knapsack");
    let bold = texts(&picture).into_iter().filter(|one| one.is_bold).map(|one| one.text);
    let packed =
        solution["bag"].as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap());
    assert!(bold.skip(4).step_by(3).eq(packed));
}

#[test]
fn a_users_model_gets_boxes_cages_and_totals_by_its_words() {
    let model = fs::read_to_string(format!("{ROOT}/models/killer.gw")).unwrap();
    let rules = model.split("\nshow ").next().unwrap();
    let model = rules.replace("total", "amount").replace("cage", "pen");
    let input = ". 3 . 7\n. . . .\n. . . .\n. . . .\n\nA A B B\nC C C C\nD E E D\nF F F F\n";
    let picture = svg_with(&model, "- --model m.gw --show puzzles", input);
    assert_eq!(runs(&picture, |node| node.has_attribute("stroke-dasharray")).len(), 7);
    assert_eq!(runs(&picture, |node| node.has_attribute("stroke-linecap")).len(), 4);
    // The cage in two pieces is labelled, and a total moves to its cage's first cell.
    assert_eq!(words(&picture), ["3", "7", "D", "D"]);
    assert_eq!(texts(&picture)[0].at.0, texts(&picture)[2].at.0);
}

#[test]
fn kakuro_has_down_below_its_diagonal_and_across_above() {
    let picture =
        svg("--model kakuro --show puzzles", "0 0 0\n0 3 .\n0 . 0\n\n0 0 0\n0 9 .\n0 . 0\n");
    let [_grade, down, across] = &texts(&picture)[..] else { panic!("{:?}", words(&picture)) };
    assert_eq!([&down.text, &across.text], ["3", "9"]);
    assert!(down.at.0 < across.at.0 && down.at.1 > across.at.1);
}

#[test]
fn values_with_no_picture_are_written_out() {
    let model = "find x: 1..9\nfind s: subset of 1..3\nrule x * 3 = 12 and size(s) = 0\n";
    assert_eq!(words(&svg_with(model, "--model m.gw", "")), ["m.gw", "x = 4", "s = {}"]);
}

#[test]
fn a_lone_walker_has_a_route() {
    let model = "given toll: grid of digit\nstate at: cells = first(cells)\n\
        action go(c in beside(at)) then at = c cost toll[c]\ngoal at = last(cells)\n";
    let picture = svg_with(model, "- --model m.gw --show answers", "199\n239\n945\n");
    let route = &painted(&picture, "stroke", TRAIL)[0];
    assert_eq!((route.len(), under(&picture, &route[..4])), (5, vec![1, 2, 3, 4]));
    assert!(words(&picture).contains(&"cost 14".to_owned()));
}

#[test]
fn a_walk_and_the_push_that_follows_share_a_frame() {
    let model = r##"given map: grid of char
let marked(signs) = {c for c in cells if map[c] in signs}
let floor = cells - marked({"#"})
state man: floor = first(marked({"@"}))
state rocks: subset of floor = marked({"$"})
action walk(d in compass) when man + d in floor - rocks then man = man + d
action push(d in compass) when man + d in rocks and man + 2 * d in floor - rocks
  then man = man + d, rocks = rocks - {man + d} + {man + 2 * d}
goal rocks = marked({"."})
"##;
    let level = "########\n#@ $ .##\n####$###\n####.###\n########\n";
    let picture = svg_with(model, "- --model m.gw --show answers", level);
    assert_eq!(words(&picture), ["cost 4", "start", "moves 1–3", "move 4"]);
    // Two crates in each frame, which are pale until they reach a goal.
    assert_eq!(painted(&picture, "fill", "#e6e6e6").len(), 3);
}

#[test]
fn each_move_of_tiles_has_a_frame() {
    let picture = svg("--model sliding --show answers", "1 2\n0 3\n\n1 2\n3 0\n");
    assert_eq!(
        words(&picture),
        ["cost 1", "1", "2", "3", "start", "1", "2", "3", "1. slide 3 left"]
    );
}

#[test]
fn a_long_plan_goes_on_over_pages_and_loses_no_step() {
    let model = "given g: grid of int\nstate n: cells -> 0..99 = g\n\
        action up then n[(1, 1)] = n[(1, 1)] + 1\ngoal n[(1, 1)] = 99\n";
    let picture = svg_with(model, "- --model m.gw --show answers --paper a4", "0 0\n0 0\n");
    let steps = words(&picture).into_iter().filter(|word| word.ends_with("up"));
    assert!(steps.eq((1..=99).map(|step| format!("{step}. up"))));
    assert!(pages(&picture).len() > 1 && words(&picture).contains(&"continued".to_owned()));
}

#[test]
fn a_plan_with_no_board_is_a_table() {
    let model = "state n: 1..9 = 2\naction double then n = 2 * n\ngoal n = 8\n";
    let table = words(&svg_with(model, "--model m.gw", ""))[2..].join(" ");
    assert_eq!(table, "step action n 0 start 2 1 double 4 2 double 8");
}

#[test]
fn an_answer_that_is_not_the_answer_says_so() {
    let empty = blank_grid(12, 12, &["1"]);
    for (flags, input, status, caveat) in [
        ("", "1 . .\n. . .\n", 0, "one of several solutions"),
        ("", "1 . 2\n. . .\n", 0, "no solution"),
        ("--time-limit 1e-9", &empty, 3, "not solved within the limits"),
    ] {
        let (run, file) = draw_with("", &format!("- {flags}"), "out.svg", input);
        assert!(run.status == status && run.err.contains(&format!("stdin#1: {caveat}")), "{run:?}");
        assert!(words(&String::from_utf8(file).unwrap()).contains(&caveat.to_owned()));
    }
}

#[test]
fn an_unreadable_puzzle_is_told_and_the_others_are_drawn() {
    let (run, file) = draw_with("", "-", "out.svg", &format!("{TINY}\n1 l7\n. .\n\n{TINY}"));
    assert!(run.status == 2 && run.err.contains("stdin:5:3"), "{run:?}");
    let captions = words(&String::from_utf8(file).unwrap());
    assert_eq!(captions.iter().filter_map(|word| word.strip_prefix("Puzzle ")).join(""), "1313");
}

#[test]
fn a_mistake_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.svg");
    fs::write(&old, "kept").unwrap();
    for (arguments, cause) in [
        ("- --out old.png", "must end in .svg or .pdf"),
        ("- --out nowhere/old.svg", "there is no folder nowhere"),
        ("missing.txt --out old.svg", "nothing was written"),
        ("- --per-page 0 --out old.svg", "--per-page"),
    ] {
        let run = run_in(folder.path(), &format!("draw {arguments}"), "");
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
    assert_eq!(fs::read_to_string(old).unwrap(), "kept");
}

#[test]
fn tron_has_its_paths_drawn_and_resilience_its_answer_in_words() {
    let tron = svg("--model tron --show answers", "7 3\n#######\n#1  #2#\n#######");
    assert_eq!(painted(&tron, "stroke", TRAIL).len(), 1);
    assert!(!words(&tron).concat().contains("paths"));
    let resilience = words(&svg("--model resilience --show answers", "4/10")).join(" ");
    assert!(resilience.contains("d = 12") && !resilience.contains("factors"), "{resilience}");
}

#[test]
fn a_grid_of_over_a_million_squares_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refused = run_in(folder.path(), "draw - --out big.svg", &blank_grid(1001, 1000, &["1"]));
    assert!(refused.status == 2 && refused.err.contains("limit for a drawing"), "{refused:?}");
}

//! Exported files, read back by solvers that know nothing of the run that wrote them.

#![allow(unsafe_code, reason = "only the C interface of HiGHS reads files")]

#[path = "../../src/solve/crosscheck/families.rs"]
mod families;

use std::ffi::CString;
use std::process::Command;

use gridwright::{FileFormat, Model, Options};

use crate::command::{run, run_in};

const STAIRS: &str = "state at: 0..5 = 0
action climb(k in 1..3) when at + k != 3 then at = at + k cost k * k
goal at = 5";

/// The optimum of the program in `text`, or `None` if it is infeasible.
fn optimum(text: &str, extension: &str) -> Option<i64> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model").with_extension(extension);
    std::fs::write(&path, text).unwrap();
    let path = CString::new(path.to_str().unwrap()).unwrap();
    let mut model = highs::Model::new(highs::ColProblem::default());
    // SAFETY: the model is live, and the path is a C string.
    let status = unsafe { highs_sys::Highs_readModel(model.as_mut_ptr(), path.as_ptr()) };
    assert_ne!(status, highs_sys::STATUS_ERROR, "{text}");
    model.set_option("threads", 1);
    model.set_option("mip_rel_gap", 0.0);
    let solved = model.solve();
    assert!(matches!(
        solved.status(),
        highs::HighsModelStatus::Optimal | highs::HighsModelStatus::Infeasible
    ));
    (solved.status() == highs::HighsModelStatus::Optimal)
        .then(|| solved.objective_value().round() as i64)
}

/// The same by GLPK and by CBC.
fn optima_elsewhere(text: &str, extension: &str) -> [Option<i64>; 2] {
    let (folder, file) = (tempfile::tempdir().unwrap(), format!("model.{extension}"));
    std::fs::write(folder.path().join(&file), text).unwrap();
    let answer = |solver: &str, arguments: &[&str]| {
        let said =
            Command::new(solver).args(arguments).current_dir(&folder).output().expect(solver);
        let written = std::fs::read_to_string(folder.path().join(solver));
        written.unwrap_or_else(|_| panic!("{}\n{text}", String::from_utf8_lossy(&said.stdout)))
    };
    let last_number =
        |line: &str| line.rsplit(' ').next()?.parse().ok().map(|n: f64| n.round() as i64);
    let format = if extension == "lp" { "--lp" } else { "--freemps" };
    let glpk = answer("glpsol", &[format, &file, "--write", "glpsol"]);
    let cbc = answer("cbc", &[&file, "solve", "solution", "cbc"]);
    [
        glpk.lines().find(|line| line.starts_with("s ") && glpk.contains("OPTIMAL")),
        cbc.lines().next().filter(|line| line.starts_with("Optimal")),
    ]
    .map(|line| line.and_then(last_number))
}

/// An MPS file minimises, and says so if the model does not.
fn sign(file: &str) -> i64 {
    if file.contains("* The model maximises.") { -1 } else { 1 }
}

#[test]
#[ignore = "needs GLPK and CBC"]
fn three_solvers_find_the_optimum_of_random_exports() {
    let (options, mut solved) = (Options::default(), 0);
    for seed in 0.. {
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        let (rules, objective) =
            families::FAMILIES[seed % families::FAMILIES.len()].1(&mut rng, 20);
        // Some files have no row, and some no term in their objective.
        let rules: String = rules
            .split_inclusive('\n')
            .filter(|line| seed % 23 > 0 || line.starts_with("find"))
            .collect();
        let objective = if seed % 29 > 0 { &objective } else { "0" };
        let (sense, sign) = [("minimize", 1), ("maximize", -1)][rng.usize(..2)];
        let text = format!("{rules}{sense} {objective} + ({})", rng.i64(-20..20));
        let model = Model::parse("random.gw", &text).unwrap();
        let instance = model.instance("").unwrap();
        let best = model.solve(&instance, &options).objective();
        for (format, extension, sign) in [(FileFormat::Lp, "lp", 1), (FileFormat::Mps, "mps", sign)]
        {
            let file = model.export(&instance, &options, format).unwrap();
            let ([glpk, cbc], expected) =
                (optima_elsewhere(&file, extension), best.map(|best| sign * best));
            assert_eq!([optimum(&file, extension), glpk, cbc], [expected; 3], "{text}\n{file}");
        }
        solved += usize::from(best.is_some());
        if solved == 200 {
            break;
        }
    }
}

#[test]
fn a_file_has_nothing_that_readers_differ_over() {
    let folder = tempfile::tempdir().unwrap();
    let export = |model: &str, format: &str| {
        std::fs::write(folder.path().join("m.gw"), model).unwrap();
        run_in(folder.path(), &format!("export --model m.gw --to {format}"), "")
    };
    let model = "find constant: 0..5\nmaximize 2 * constant + 10";
    let (lp, mps) = (export(model, "lp").out, export(model, "mps").out);
    assert!(
        lp.contains("+2 constant +10 constant#2\n") && lp.contains("1 <= constant#2 <= 1"),
        "{lp}"
    );
    assert!(!mps.contains("OBJSENSE") && !mps.contains("RHS objective"), "{mps}");
    assert_eq!((optimum(&lp, "lp"), optimum(&mps, "mps"), sign(&mps)), (Some(20), Some(-20), -1));
    let refused = export("find x, y: 0..1000000\nrule x < y or x > y + 5", "lp");
    assert!(refused.status == 2 && refused.err.contains("big-M of 1000001"), "{refused:?}");
}

#[test]
fn an_exported_file_has_the_same_optimum() {
    let folder = tempfile::tempdir().unwrap();
    let own = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        format!("--model {}", path.display())
    };
    for flags in [
        "--model knapsack examples/library/knapsack.txt".to_owned(),
        "--model tsp examples/library/tsp.txt".to_owned(),
        "--model tsp examples/library/tsp.txt --formulation mtz".to_owned(),
        "--model longest-path examples/library/longest-path.txt".to_owned(),
        own(
            "names.gw",
            "find e, end, inf, größe: -3..3\nrule \"1: + max\": e + end <= inf - größe\nmaximize 2 * e + end - 10",
        ),
        own("graph.gw", STAIRS),
        own("unrolled.gw", STAIRS) + " --horizon 4",
        own("there.gw", &STAIRS.replace("at = 5", "at = 0")),
        own("never.gw", &STAIRS.replace("at = 5", "at = 3")),
        own("constant.gw", "minimize 5"),
        own("none.gw", "find x: 1..3\nrule x > 3\nminimize x"),
    ] {
        let expected =
            run(&format!("solve --format jsonl {flags}"), "").records()[0]["objective"].as_i64();
        for format in ["lp", "mps"] {
            let exported = run(&format!("export --to {format} {flags}"), "");
            assert_eq!(
                (exported.status, optimum(&exported.out, format)),
                (0, expected.map(|best| sign(&exported.out) * best)),
                "{flags} {format}"
            );
        }
    }
}

#[test]
fn names_lead_back_to_the_model_and_a_compact_form_says_so() {
    let hidato = run("export - --to lp", "1 . .\n. . .\n. . 9").out;
    assert!(hidato.contains("n.2_2.is.5") && hidato.contains("one_chain.next:"), "{hidato}");
    let tour = run("export --model tsp examples/library/tsp.txt --to mps", "");
    assert!(
        tour.out.contains("compact form")
            && tour.err.contains("compact form")
            && tour.out.contains("tour.1.2")
    );
    let several = run("export - --to lp", "1 . 3\n\n3 . 1");
    assert!(several.status == 2 && several.err.contains("--index"));
}

#[test]
fn whatever_a_user_writes_stays_within_a_name_or_a_comment() {
    let folder = tempfile::tempdir().unwrap();
    let (long, far) = ("x".repeat(600), "(-9000000000000000000, -9000000000000000001)");
    let name = &long[..99];
    let keywords =
        "RHS, ROWS, NAME, MARKER, ENDATA, RANGES, BOUNDS, OBJSENSE, COLUMNS, minimise, st, E1";
    let model = format!(
        r#"given items: table of name, value
find bag: subset of items
find s: subset of {{"", "t", "t.", "End", "a: \ b"}}
find {name}a, {name}b, {keywords}: 0..1
find deep: {{{far}}} -> {{link({far}, (0, 0))}} -> {{{far}}} -> {{{far}}} -> {{"{long}1", "{long}2", "{long}3"}}
rule "End \ x: >= 9 * größe {ESCAPE}[2J": size(bag) + size(s) + {name}a + {name}b <= 4
rule "{long}": sum([{keywords}]) >= 3 + (w = "") for w in {{"", "\", "{long}"}}
rule "": all(deep[a][b][a][a] != "{long}1" for a in deep, b in deep[a])
maximize sum(i.value for i in bag) + size(s) + {name}b - 2 * sum([{keywords}])"#,
        ESCAPE = '\x1b'
    );
    std::fs::write(folder.path().join("m\\\x1b[2J:é.gw"), model).unwrap();
    let id = format!("a\nEnd\r\nENDATA\u{2028}\u{85}\u{202e}\x1b[2J\\* {long}\nEnd");
    let text = format!("\\End 5\n1e5:<=ü 7\n{long} 3\n");
    let line = serde_json::json!({ "id": id, "text": text });
    std::fs::write(folder.path().join("in.jsonl"), format!("{line}\n")).unwrap();

    let run = |verb| run_in(folder.path(), &format!("{verb} in.jsonl --model m\\\x1b[2J:é.gw"), "");
    assert_eq!(run("solve --format jsonl").column("objective"), serde_json::json!([8]));
    for (format, verb, comment) in [("lp", "export --to lp", '\\'), ("mps", "export --to mps", '*')]
    {
        let file = run(verb).out;
        let (heading, body) = file.split_once('\n').unwrap();
        let body = body.split_once("NAME ").map_or(body, |(_, after_notes)| after_notes);
        assert!(heading.starts_with(comment) && heading.len() < 255, "{heading}");
        assert!(heading.chars().all(|c| c == ' ' || c.is_ascii_graphic()), "{heading}");
        let is_plain = |c: char| c.is_ascii_alphanumeric() || " \n_.#:+-<='".contains(c);
        assert!(body.chars().all(is_plain), "{body}");
        assert!(body.split_whitespace().all(|word| word.len() < 150), "{body}");
        assert_eq!(optimum(&file, format), Some(8 * sign(&file)), "{file}");
    }
}

//! The built-in models on their samples.

use gridwright::{Model, Options, Solution, Verdict};

use crate::command::{ROOT, run};

#[test]
fn each_model_has_a_sample_with_one_solution_or_a_plan_by_both_engines() {
    let listing = run("models", "").out;
    let names: Vec<_> =
        listing.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert_eq!(names.len(), std::fs::read_dir(format!("{ROOT}/models")).unwrap().count());
    for name in names.into_iter().filter(|name| !["hidato", "tron"].contains(name)) {
        let model = Model::built_in(name).unwrap();
        // MILP takes many seconds over the samples of these.
        let smaller = match name {
            "fillomino" => Some("1 .\n. 3"),
            "kurotto" => Some("2 . .\n. . 0"),
            "marginsudoku" => Some("top: 6 7 8 9\nbottom: 9 8 7 6\nleft: 6 8 7 9\nright: 9 7 8 6"),
            _ => None,
        };
        let samples = model.instances(format!("{ROOT}/examples/library/{name}.txt"));
        for instance in smaller.map_or(samples.collect(), |text| vec![model.instance(text)]) {
            let comparison =
                model.compare(&instance.unwrap(), &Options::default().unique(true), &[]);
            let milp = comparison.runs().last().unwrap();
            let is_settled =
                milp.unique().or(milp.solution().and_then(Solution::plan).map(|_| true));
            assert_eq!((comparison.verdict(), is_settled), (Verdict::Agree, Some(true)), "{name}");
        }
    }
}

/// A key is fixed text, so it notices a change that fools both engines and the judge alike.
#[test]
fn each_sample_has_a_key_that_matches() {
    let without_keys =
        "atsp crucible diet facility hidato-flow jobshop resilience sliding stones tron";
    for file in std::fs::read_dir(format!("{ROOT}/examples/library")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if !without_keys.split(' ').any(|other| other == name) {
            let run = run(
                &format!("check --model {name} examples/library/{name}.txt --format jsonl"),
                "",
            );
            let is_right = run.records().iter().all(|record| record["key"] == "matches");
            assert!(is_right && run.status == 0, "{run:?}");
        }
    }
}

#[test]
fn a_model_is_known_by_its_other_names() {
    for (other, own) in
        [("Light Up", "akari"), ("towers", "skyscrapers"), ("Star-Battle", "starbattle")]
    {
        assert_eq!(Model::built_in(other).unwrap().name(), own);
    }
    let numbrix = Model::built_in("Numbrix").unwrap().instance("1 .\n4 .").unwrap();
    assert_eq!(numbrix.param("adjacency").unwrap(), "rook");
}

#[test]
fn models_prints_the_file() {
    assert_eq!(
        run("models hidato", "").out,
        std::fs::read_to_string(format!("{ROOT}/models/hidato.gw")).unwrap()
    );
}

#[test]
fn an_instance_belongs_to_the_model_that_read_it() {
    let instance = Model::built_in("knapsack").unwrap().instance("5\na 1 1").unwrap();
    let record = Model::built_in("hidato").unwrap().solve(&instance, &Options::default());
    assert!(record.reason().unwrap().contains("other `given`s"));
}

#[test]
fn the_textmate_grammar_is_json() {
    let text =
        std::fs::read_to_string(format!("{ROOT}/editors/gridwright.tmLanguage.json")).unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["fileTypes"][0], "gw");
}

#[test]
fn a_kakuro_run_without_a_clue_has_no_repeats() {
    let said = run("solve --model kakuro -", "# 3\\ 4\\\n\\5 . .\n# . .\n");
    assert!(said.out.contains("infeasible"), "{}", said.out);
}

#[test]
fn a_cell_in_no_room_is_a_mistake_in_the_puzzle() {
    for name in ["norinori", "lits"] {
        let said = run(&format!("solve --model {name} - --format jsonl"), "a a a\nb . b\nb b b\n");
        assert!(said.out.contains("every cell needs a room"), "{}", said.out);
    }
}

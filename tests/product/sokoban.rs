//! Sokoban: its files, its three routes, and `sokoban label`.

use gridwright::{Formulation, Model, Options, Status, Verdict};
use serde_json::json;

use crate::command::{ROOT, Run, run};

const ROOM: &str = "######\n#    #\n#+$  #\n#    #\n######\n";

/// Far too many states to list, and too hard to search in a small memory.
const WAREHOUSE: &str = "############\n#@         #\n# $ $ $ $  #\n#  $ $ $ $ #\n# #######  #\n#     .....#\n#       ...#\n############\n";

fn solve(text: &str) -> Run {
    run("solve --model sokoban --format jsonl -", text)
}

fn slc(prologue: &str, levels: &[(&str, &str)]) -> String {
    let level = |(id, text): &(&str, &str)| {
        let rows: String = text.lines().map(|row| format!("<L>{row}</L>\n")).collect();
        format!("<Level Id=\"{id}\">\n{rows}</Level>\n")
    };
    let levels: String = levels.iter().map(level).collect();
    format!("<?xml version=\"1.0\"?>{prologue}\n<SokobanLevels>\n{levels}</SokobanLevels>\n")
}

#[test]
fn the_tuned_search_the_general_planner_and_milp_agree_on_random_levels() {
    let (mut random, mut solvable) = (fastrand::Rng::with_seed(5), 0);
    let tuned = Model::built_in("sokoban").unwrap();
    let general = Model::load(format!("{ROOT}/models/sokoban.gw")).unwrap();
    for metric in ["moves", "pushes"].into_iter().cycle().take(120) {
        let mut signs = *b"@.#         ";
        random.shuffle(&mut signs);
        let mut board = signs.to_vec();
        for at in [5, 6].into_iter().filter(|&at| signs[at] == b' ').skip(random.usize(..2)) {
            let goal = (0..12).filter(|&at| board[at] == b' ').collect::<Vec<_>>();
            let goal = random.choice(goal).filter(|_| board.contains(&b'$'));
            goal.into_iter().for_each(|goal| board[goal] = b'.');
            board[at] = if board[at] == b'.' { b'*' } else { b'$' };
        }
        if !board.contains(&b'$') {
            board.iter_mut().filter(|sign| **sign == b'.').for_each(|sign| *sign = b'*');
        }
        let rows = board.chunks(4).map(|row| format!("#{}#\n", str::from_utf8(row).unwrap()));
        let text = format!("######\n{}######\n", rows.collect::<String>());
        let [tuned, general] =
            [&tuned, &general].map(|model| model.clone().set("metric", metric).unwrap());
        let options = Options::default();
        let both = tuned.compare(&tuned.instance(&text).unwrap(), &options, &[Formulation::Graph]);
        let (ours, third) =
            (&both.runs()[0], general.solve(&general.instance(&text).unwrap(), &options));
        assert_eq!(both.verdict(), Verdict::Agree, "by {metric} from\n{text}");
        assert_eq!(
            (ours.status(), ours.objective()),
            (third.status(), third.objective()),
            "{text}"
        );
        solvable += usize::from(ours.status() == Status::Optimal && ours.objective() > Some(0));
    }
    assert!((20..100).contains(&solvable), "{solvable}");
}

#[test]
fn each_engine_writes_its_plan_as_lurd() {
    for flags in ["", "--engine milp", "--engine milp --formulation unrolled"] {
        let run = run(
            &format!("solve --model sokoban --format jsonl {flags} -"),
            "######\n#@ $.#\n######",
        );
        let plan =
            json!([{"action": "walk", "args": [[0, 1]]}, {"action": "push", "args": [[0, 1]]}]);
        assert_eq!(run.column("solution"), json!([{"plan": plan, "lurd": "rR"}]), "{flags}");
    }
}

#[test]
fn a_level_that_is_plainly_dead_says_why() {
    for (level, reason) in [
        ("#########|#.$@#.#$#|#########", "the goal at (2, 6) is walled off from the player"),
        ("#####|#. $#|#@  #|#####", "the box at (2, 4) cannot be pushed to any goal"),
        ("########|#. $$ .#|#@     #|########", "the box at (2, 4) is frozen off the goals"),
        (
            "########|#. $ $ #|#      #|#@ .   #|########",
            "the boxes cannot each be pushed to a goal of their own",
        ),
    ] {
        let record = &solve(level).records()[0];
        assert_eq!((&record["status"], &record["reason"]), (&json!("infeasible"), &json!(reason)));
    }
}

#[test]
fn the_metric_is_moves_or_pushes_and_a_file_may_set_it() {
    let both = solve(&format!("{ROOM}\nmetric: pushes\n{ROOM}\n; metric = Moves\n{ROOM}"));
    assert_eq!(both.column("objective"), json!([5, 1, 5]));
    for name in ["metrc", "; Metirc", "metrics"] {
        let misspelt = solve(&format!("{name}: pushes\n{ROOM}"));
        assert!(misspelt.status == 2 && misspelt.out.contains("did you mean `metric`?"), "{name}");
    }
    for command in ["solve --model sokoban", "solve --model sokoban --engine milp", "sokoban label"]
    {
        let run = run(&format!("{command} --set metric=move -"), ROOM);
        assert!(run.status == 2 && run.err.contains("one of moves, pushes"), "{run:?}");
    }
}

#[test]
fn every_notation_gives_the_same_level() {
    for text in [
        ROOM.replace(' ', "-"),
        ROOM.replace(' ', "_").replace('\n', " \t\r\n"),
        ROOM.replace(' ', "\u{a0}").replace('+', "P").replace('$', "b"),
        ROOM.replace("\n#", "\n\t#").replacen('#', "\t#", 1),
        ROOM.replace("#\n", "# ; a remark\n"),
        "6#|#4-#|#+$2-#|\n#2(2-)#|6#|".to_owned(),
        format!("## 1\n{ROOM}"),
        format!("```\n{ROOM}```\n"),
        format!("##########\n\n# Set one #\n****\n\n#1\n{ROOM}-----\n"),
        format!("{ROOM}Comment:\n\n#####\n#@$.#\n#####\nComment-End:\n"),
        slc("", &[("a", ROOM)]),
        slc("", &[("a", ROOM)]).replace('\n', ""),
        slc("", &[("a", &ROOM.replace('+', "&#43;").replace('$', "<![CDATA[$]]><!-- . -->"))]),
    ] {
        assert_eq!(solve(&text).column("text"), json!([ROOM]), "{text}");
    }
    let apart = "#####\n#@$.#\n#####\n-\n * *\n";
    assert_eq!(solve(apart).column("text"), json!([apart]));
}

#[test]
fn a_title_may_stand_above_its_level_or_below() {
    for layout in [
        "; one\nL\n; two\nL",
        "; one\nL; two\nL",
        "; A set\n; Author: me\n;\n; one\n\nL\n; two\n\nL",
        "one\nLSolution\nurrdl\n\ntwo\nL",
        "L; one\n\nL; two\n",
        "Title: A set\n\n;1\nLAuthor: me\nTitle: one\n\n;2\nLTitle: two\n",
        "Title: A set\n\nLTitle: one\n\nLTitle: two\n",
        "LTitle: one\nLTitle: two\n",
        "L\nTitle: one\n\nL\nTitle: two\n",
        "title: one\nLtitle: two\nL",
        "Title: one\n\nL\nTitle: two\n\nL",
        "LTitle: one\nComment:\n\nLTitle: two\nComment:\nhard\nComment-End:\n",
    ] {
        assert_eq!(
            solve(&layout.replace('L', ROOM)).column("id"),
            json!(["one", "two"]),
            "{layout}"
        );
    }
    assert_eq!(solve(&slc("", &[("A &amp; B", ROOM)])).column("id"), json!(["A & B"]));
}

#[test]
fn a_mistake_is_located_and_spoils_only_its_own_level() {
    for (level, reason) in [
        ("#####\n# $.#\n#####", "7:1: this level has no player"),
        ("######\n#@$.+#\n######", "8:5: this is a second player"),
        ("######\n#@$$.#\n######", "7:1: this level has 2 boxes but 1 goal"),
        ("## ##\n#@$.#\n#####", "7:3: this level is not enclosed"),
        ("#####\n#@$.\n#####", "8:4: this level is not enclosed"),
        ("@$.", "7:1: this level is not enclosed"),
        ("#####\n#@$o#\n#####", "8:4: `o` is not a Sokoban sign"),
        ("######\n#@$. #\n#oops#\n######", "9:2: `o` is not a Sokoban sign"),
        ("######\n#@\t$.#\n######", "8:3: a tab does not say"),
        ("#######\n#@$  .# my note\n#######", "8:9: `m` is not a Sokoban sign"),
        ("#######\n#pb  .# my note\n#######", "8:9: `m` is not a Sokoban sign"),
        ("#####\nlook: #@$.#\n#####", "8:1: `l` is not a Sokoban sign"),
        ("##### top\n#@$.# middle\n##### bottom", "8:7: `m` is not a Sokoban sign"),
        ("XXXXX\nX@$.X\nXXXXX", "8:1: `X` is not a Sokoban sign"),
        ("5#|#@$.#|5# easy one", "7:13: `e` is not a Sokoban sign"),
        ("5#|#@2($.#|5#", "7:7: this `(` is never closed"),
        ("999(999#|)#@$.#", "7:10: this comes to more than"),
        ("300(300#|)#@$.#", "7:1: this level has more than 65000 squares"),
    ] {
        let run = solve(&format!("{ROOM}\n{level}\n\n{ROOM}"));
        assert_eq!((run.status, run.column("objective")), (2, json!([5, null, 5])), "{level}");
        let found = run.column("reason")[1].as_str().unwrap().to_owned();
        assert!(found.starts_with(&format!("stdin:{reason}")), "{found}");
    }
}

#[test]
fn an_slc_file_fetches_nothing_and_expands_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (rows, types) = (folder.path().join("row.txt"), folder.path().join("levels.dtd"));
    std::fs::write(&rows, "#+$  #").unwrap();
    std::fs::write(&types, "<!ENTITY row \"#+$  #\">").unwrap();
    let nested: String = (1..12)
        .map(|n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(10)))
        .collect();
    for declarations in [
        format!("SYSTEM \"{}\"", types.display()),
        format!("[<!ENTITY row SYSTEM \"{}\">]", rows.display()),
        "[<!ENTITY row \"#+$  #\">]".to_owned(),
        format!("[<!ENTITY e0 \"#\">{nested}<!ENTITY row \"&e11;\">]"),
    ] {
        let levels = [("a", &*ROOM.replace("#+$  #", "&row;")), ("&row;", ROOM), ("c", ROOM)];
        let run = solve(&slc(&format!("<!DOCTYPE SokobanLevels {declarations}>"), &levels));
        assert_eq!(run.column("objective"), json!([null, null, 5]), "{run:?}");
        assert!(run.out.contains("stdin:6:4: the entity `&row;` is not expanded"), "{run:?}");
    }
}

#[test]
fn broken_xml_keeps_the_levels_before_it() {
    let whole = slc("", &[("a", ROOM), ("b", ROOM)]);
    let second = whole.find("<Level Id=\"b").unwrap();
    for (rest, reason) in [
        ("<Level>\n<L>####", "11:1: the file ends before this element is closed"),
        ("<Level></L>", "10:8: the XML cannot be read"),
        ("<L>###</L>", "10:1: this row is in no `<Level>`"),
        ("<Level/></SokobanLevels>", "10:1: this level has no player"),
        ("&more;</SokobanLevels>", "10:1: the entity `&more;` is not expanded"),
    ] {
        let run = solve(&format!("{}{rest}", &whole[..second]));
        assert_eq!(run.column("objective"), json!([5, null]), "{rest}");
        assert!(run.out.contains(&format!("stdin:{reason}")), "{run:?}");
    }
}

#[test]
fn labels_are_instances_that_solve_to_their_distance() {
    for metric in ["moves", "pushes"] {
        let labels = run(&format!("sokoban label --set metric={metric} -"), ROOM);
        assert_eq!((labels.status, labels.records().len()), (0, 132));
        assert_eq!(solve(&labels.out).column("objective"), labels.column("distance"));
    }
}

#[test]
fn a_sample_depends_only_on_its_seed_and_its_level() {
    for flags in ["--sample 5", "--sample 5 --walk 20"] {
        let states = |more: &str, input: &str| {
            run(&format!("sokoban label {flags} {more} -"), input).column("text")
        };
        let alone = states("--seed 7 --jobs 1", ROOM);
        let after = states("--seed 7 --jobs 2", &format!("#######\n#@ $ .#\n#######\n\n{ROOM}"));
        assert_eq!(alone.as_array().unwrap()[..], after.as_array().unwrap()[5..]);
        assert_ne!(alone, states("--seed 8", ROOM));
    }
}

#[test]
fn a_limit_is_unknown_and_the_other_levels_are_still_labelled() {
    let solved = run("solve --model sokoban --format jsonl --memory-limit 1 -", WAREHOUSE);
    assert_eq!((solved.status, solved.column("status")), (3, json!(["unknown"])));
    let listed =
        run("sokoban label --sample 1 --memory-limit 1 -", &format!("{WAREHOUSE}\n{ROOM}"));
    assert_eq!((listed.status, listed.column("index")), (3, json!([1, 2])));
    assert_eq!(listed.column("status")[0], "unknown");
    let walked = run("sokoban label --sample 1 --walk 1 --memory-limit 1 -", WAREHOUSE);
    let label = &walked.records()[0];
    assert_eq!(
        (walked.status, &label["status"], &label["best"]),
        (3, &json!("unknown"), &json!(null))
    );
    assert!(label["text"].is_string());
    let misread = run("sokoban label --sample 1 -", &format!("####\n#$.#\n####\n\n{ROOM}"));
    assert_eq!((misread.status, misread.column("index")), (2, json!([1, 2])));
}

#[test]
fn no_title_passes_on_an_escape_code_from_the_labeller() {
    let title = "\u{1b}[2J\u{9b}2J\u{7}";
    let levels = [ROOM, WAREHOUSE, "####\n#$.#\n####\n"]
        .map(|level| json!({"id": title, "text": level}).to_string());
    let done = run("sokoban label --sample 1 --memory-limit 1 -", &levels.join("\n"));
    assert_eq!(done.column("id"), json!([title, title, title]));
    let said = [done.out, done.err].concat();
    assert!(said.replace('\n', "").chars().all(|c| !c.is_control()), "{said:?}");
}

//! The library's interface, which every later release keeps. No line of its list is ever changed.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use gridwright::{Audit, Drawing, FileFormat, Hint, Pages, Puzzles, Request, Stopped};
use gridwright::{
    Comparison, Engine, Error, Formulation, Instance, Interrupt, Model, Options, Record, Solution,
    Status, Step, StoppedBy, Verdict,
};
use serde::Serialize;
use serde_json::json;

use crate::command::{ROOT, run};

/// A change that would break a user's program does not compile here.
const _: fn() = || {
    type Rows = Vec<Vec<Option<i64>>>;
    type Cells = Vec<(i64, i64)>;
    fn is_shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn is_word<T: Copy + Debug + Display + Eq + Hash>(_: &[T]) {}
    fn is_result<T: Display + Serialize>() {}
    fn is_error<T: std::error::Error + Eq>() {}
    fn is_stream(_: impl Iterator<Item = Result<Instance, Error>> + Send + 'static) {}

    is_shared::<(gridwright::Analysis, gridwright::Diagnostic, gridwright::Symbol)>();

    is_shared::<(Model, Options, Instance, Record, Solution, Comparison, Interrupt, Error)>();
    is_word(&[Engine::Search, Engine::Milp]);
    is_word(&[Status::Solved, Status::Optimal, Status::Infeasible, Status::Unknown, Status::Error]);
    is_word(&[Verdict::Agree, Verdict::Disagree, Verdict::Inconclusive, Verdict::Error]);
    is_word(&[Formulation::Assignment, Formulation::Cuts, Formulation::Flow, Formulation::Mtz]);
    is_word(&[Formulation::Graph, Formulation::Unrolled]);
    is_word(&[StoppedBy::Time, StoppedBy::Memory, StoppedBy::Interrupt]);
    is_word(&[StoppedBy::Solver, StoppedBy::Mistake, StoppedBy::Fault]);
    is_result::<Step>();
    is_result::<Record>();
    is_result::<Comparison>();
    is_error::<Error>();

    let _: fn(&str) -> Result<Model, Error> = Model::built_in;
    let _: fn(&str, &str) -> Result<Model, Error> = Model::parse;
    let _: fn(Model, &str, &str) -> Result<Model, Error> = Model::set;
    let _: fn(Model, &str) -> Model = Model::hole;
    let _: fn(&Model, &str) -> Result<Instance, Error> = Model::instance;
    let _: fn(&Model, &Instance, &Options) -> Record = Model::solve;
    let _: fn(&Model, &Instance, &Options, &[Formulation]) -> Comparison = Model::compare;
    is_stream(Model::load("rules.gw").unwrap().instances("puzzles"));

    let _: fn(&Model, &Instance, &Options) -> Audit = Model::audit;
    let _: fn(&Model, &Request, &Options) -> Result<Puzzles, Stopped> = Model::generate;
    let _: fn(&Model, &Instance, Option<&str>, &Options) -> Result<Hint, Stopped> = Model::hint;
    let _: fn(&Model, &[Instance], &Pages, &Options) -> Result<Drawing, Stopped> = Model::draw;
    let _: fn(&Model, &Instance, &Options, FileFormat) -> Result<String, Stopped> = Model::export;

    let _: fn(Options, Engine) -> Options = Options::engine;
    let _: fn(Options, Formulation) -> Options = Options::formulation;
    let _: fn(Options, bool) -> Options = Options::unique;
    let _: fn(Options, u64) -> Options = Options::solutions;
    let _: fn(Options, usize) -> Options = Options::horizon;
    let _: fn(Options, Option<usize>) -> Options = Options::memory_limit_bytes;
    let _: fn(Options, Option<Duration>) -> Options = Options::time_limit;
    let _: fn(Options, &Interrupt) -> Options = Options::interrupt;
    let _: fn(&Interrupt) = Interrupt::trigger;
    let _: fn(&Interrupt) -> bool = Interrupt::is_triggered;

    let _: [fn(&Instance) -> &str; 2] = [Instance::id, Instance::text];
    let _: fn(&Instance, &str) -> Option<String> = Instance::param;

    let _: fn(&Record) -> &str = Record::id;
    let _: fn(&Record) -> Engine = Record::engine;
    let _: fn(&Record) -> Option<StoppedBy> = Record::stopped_by;
    let _: fn(&Record) -> Status = Record::status;
    let _: [fn(&Record) -> Option<String>; 2] = [Record::reason, Record::objective_digits];
    let _: fn(&Record) -> Option<&Solution> = Record::solution;
    let _: [fn(&Record) -> Option<i64>; 2] = [Record::objective, Record::bound];
    let _: [fn(&Record) -> Option<bool>; 2] = [Record::unique, Record::complete];
    let _: fn(&Record) -> Option<u64> = Record::count;
    let _: fn(&Record) -> Duration = Record::time;
    let _: fn(&Record) -> u64 = Record::nodes;
    let _: fn(&Record) -> Option<&str> = Record::formulation;
    let _: [fn(&Record) -> Option<usize>; 2] = [Record::rows, Record::columns];
    let _: fn(&Record) -> Option<f64> = Record::lp_bound;

    let _: fn(&Solution, &str) -> Option<i64> = Solution::number;
    let _: fn(&Solution, &str) -> Option<Rows> = Solution::grid;
    let _: fn(&Solution, &str) -> Option<Cells> = Solution::cells;
    let _: fn(&Solution) -> Option<&[Step]> = Solution::plan;
    let _: fn(&Step) -> &str = Step::action;

    let _: fn(&Comparison) -> Verdict = Comparison::verdict;
    let _: fn(&Comparison) -> Option<String> = Comparison::reason;
    let _: fn(&Comparison) -> &[Record] = Comparison::runs;
};

#[test]
fn a_record_prints_as_on_the_command_line() {
    let (model, file) = (Model::built_in("akari").unwrap(), "examples/library/akari.txt");
    let instance = model.instances(format!("{ROOT}/{file}")).next().unwrap().unwrap();
    let printed = model.solve(&instance, &Options::default()).to_string();
    let expected = run(&format!("solve --model akari {file}"), "").out;
    assert!(printed.lines().count() > 3 && printed.lines().skip(1).eq(expected.lines().skip(1)));

    let other = Model::built_in("knapsack").unwrap().solve(&instance, &Options::default());
    assert!(other.to_string().contains("other `given`s"), "{other}");
}

#[test]
fn a_model_that_borrows_a_built_in_name_is_still_the_users_own() {
    let model = Model::parse("sokoban", "find x: 1..1\nfind y: 2..2").unwrap();
    let record = model.solve(&model.instance("").unwrap(), &Options::default());
    assert!(record.to_string().ends_with("\n  x = 1\n  y = 2"), "{record}");
}

#[test]
fn the_figures_of_a_milp_are_those_of_its_json() {
    let model = Model::built_in("tsp").unwrap();
    let instance = model.instances(format!("{ROOT}/examples/library/tsp.txt")).next().unwrap();
    let comparison = model.compare(&instance.unwrap(), &Options::default(), &[Formulation::Mtz]);
    let [search, milp] = comparison.runs() else { panic!("{comparison}") };
    let stats = &serde_json::to_value(milp).unwrap()["stats"];
    assert_eq!(
        json!([milp.formulation(), milp.rows(), milp.columns(), milp.lp_bound().unwrap()]),
        json!(["mtz", stats["rows"], stats["columns"], stats["lp_bound"]])
    );
    assert_eq!((search.formulation(), search.rows()), (None, None));
}

#[test]
fn what_stopped_a_solve_is_a_field() {
    let model = Model::load(format!("{ROOT}/models/hidato.gw")).unwrap();
    let (instance, interrupt) = (model.instance("1 . .\n. . .").unwrap(), Interrupt::default());
    interrupt.trigger();
    for (options, word) in [
        (Options::default(), json!(null)),
        (Options::default().time_limit(Some(Duration::ZERO)), json!("time")),
        (Options::default().memory_limit_bytes(Some(1)), json!("memory")),
        (Options::default().interrupt(&interrupt), json!("interrupt")),
    ] {
        let record = serde_json::to_value(model.solve(&instance, &options)).unwrap();
        assert_eq!(record["stopped_by"], word);
    }
}

#[test]
fn a_setting_is_never_passed_over() {
    let model = Model::parse("m", "param most = 3\nfind x: 1..most\nmaximize x").unwrap();
    let (early, model) = (model.instance("").unwrap(), model.set("most", "5").unwrap());
    let solve = |instance| model.solve(&instance, &Options::default());
    assert_eq!(solve(early).stopped_by(), Some(StoppedBy::Mistake));
    assert_eq!(solve(model.instance("").unwrap()).objective(), Some(5));
}

#[test]
fn cells_and_truth_values_are_read_without_json() {
    let text =
        "given g: grid of int\nfind s: subset of cells\nfind b: bool\nrule b\nrule s = keys(g)";
    let model = Model::parse("m", text).unwrap();
    let record = model.solve(&model.instance(". 1\n1 .").unwrap(), &Options::default());
    let solution = record.solution().unwrap();
    assert_eq!((solution.cells("s"), solution.number("b")), (Some(vec![(1, 2), (2, 1)]), Some(1)));
    assert_eq!((solution.cells("b"), solution.number("s")), (None, None));
}

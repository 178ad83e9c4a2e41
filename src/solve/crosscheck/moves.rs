//! Random small models of moves. The judge alone finds their states, by trying every step after every
//! plan, and the planner and both formulations must then give the least cost.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::expressions::{Kind, Writer};
use super::scene::Scene;
use super::setting;
use crate::budget::Budget;
use crate::grid::Cell;
use crate::instance::Value;
use crate::language::replay;
use crate::milp::Formulation;
use crate::record::{Engine, Halt, Record, Status, Step};
use crate::solve::{Model, Options};

const ACTIONS: usize = 3;
const HORIZON: usize = 3;
const ENOUGH_STATES: u64 = 24;

/// HiGHS needs minutes for a rare unrolled model. What it says at the limit must still be true.
const PATIENCE: Duration = Duration::from_secs(3);

/// The scene's unknowns as states.
fn states(scene: &Scene) -> String {
    let mut starts = scene.unknowns.iter().map(|(_, kind, values)| match kind {
        Kind::Int | Kind::Cell => values[values.len() / 2].to_string(),
        Kind::Truth => "false".to_owned(),
        Kind::Word => "\"b\"".to_owned(),
        Kind::Grid | Kind::Loads => "1".to_owned(),
        Kind::Array => "[0, 2, 1]".to_owned(),
        _ => "{}".to_owned(),
    });
    let line = |line: &str| match line.strip_prefix("find") {
        Some(rest) => format!("state{rest} = {}\n", starts.next().unwrap()),
        None => format!("{line}\n"),
    };
    scene.header.lines().map(line).collect::<String>() + "let moved = u0\n"
}

/// Each has one parameter, `p`: a number from 0 to 3, or a cell.
fn action(number: usize, rng: &mut Rng, scene: &Scene) -> String {
    let (mut dice, is_cell) = (rng.fork(), rng.bool());
    let (set, within, kind) = if is_cell {
        (Kind::Cells, "cells", Kind::Cell)
    } else {
        (Kind::Ints, "(0..3)", Kind::Int)
    };
    let set = if dice.bool() { within.to_owned() } else { Writer::new(rng, scene).write(set, 1) };
    let mut writer =
        Writer::new(rng, scene).knowing("moved", scene.unknowns[0].1).knowing("p", kind);
    let when =
        if dice.bool() { format!("when {}", writer.write(Kind::Truth, 2)) } else { String::new() };
    let write = |_| {
        let (name, own, _) = &scene.unknowns[dice.usize(..scene.unknowns.len())];
        let mut some = |kind| writer.write(kind, 1);
        match (own, dice.u8(..4)) {
            (Kind::Grid, 0) => {
                format!("{name}[c] = {} for c in {} & cells", some(Kind::Int), some(Kind::Cells))
            }
            (Kind::Grid, 1 | 2) => format!("{name}[{}] = {}", some(Kind::Cell), some(Kind::Int)),
            (Kind::Array, 0) => format!("{name} = {}", some(Kind::List)),
            (Kind::Array, 1 | 2) => {
                format!("{name}[{}] = {} % 3", some(Kind::Int), some(Kind::Int))
            }
            (Kind::Nested, 1..) => {
                format!("{name}[{}] = {} & (1..2)", some(Kind::Int), some(Kind::Ints))
            }
            (Kind::Int, 1..) => format!("{name} = {name} + {}", some(Kind::Int)),
            (Kind::Cells, 1..) => format!("{name} = {name} + {{{}}}", some(Kind::Cell)),
            (Kind::Ints, 1..) => format!("{name} = {name} + {{{}}}", some(Kind::Int)),
            (&own, _) => format!("{name} = {}", some(own)),
        }
    };
    let writes = (0..1 + number % 2).map(write).join(", ");
    let cost = [
        "".to_owned(),
        format!("cost 1 + {} % 3", writer.write(Kind::Int, 1)),
        format!("cost {}", writer.write(Kind::Truth, 1)),
    ];
    format!(
        "action a{number}(p in {set} & {within}) {when} then {writes} {}\n",
        cost[dice.usize(..5) / 2]
    )
}

/// The states that can be reached, each with a plan that leads there; and every move between them.
struct Reached {
    plans: Vec<Vec<Step>>,
    moves: Vec<(usize, usize, i64)>,
}

fn reached(rules: &str, scene: &Scene) -> Reached {
    let model = parse(&format!("{rules}goal true"));
    let instance = model.instance(&scene.instance).unwrap();
    let end = |steps: &[Step]| {
        replay(&model.program, &instance, steps, Budget::UNLIMITED)
            .unwrap()
            .ok()
            .map(|(mut plan, cost)| (plan.states.pop(), cost))
    };
    let (mut numbers, mut plans, mut moves) =
        (BTreeMap::from([(end(&[]).unwrap().0, 0)]), vec![Vec::new()], Vec::new());
    let args = (0..4).map(Value::Int).chain(Cell::rectangle(3, 4).map(Value::Pair)).collect_vec();
    for from in 0.. {
        let Some(plan) = plans.get(from).cloned() else { break };
        let (_, before) = end(&plan).unwrap();
        for (action, arg) in iproduct!(0..ACTIONS, &args) {
            let step = Step { action: format!("a{action}").into(), args: vec![arg.clone()] };
            let longer = [&plan[..], &[step]].concat();
            let Some((state, after)) = end(&longer) else { continue };
            let to = *numbers.entry(state).or_insert_with(|| {
                plans.push(longer);
                plans.len() - 1
            });
            moves.push((from, to, after - before));
        }
    }
    Reached { plans, moves }
}

impl Reached {
    /// The least cost of a plan of at most so many moves.
    fn least(&self, is_goal: &[bool], most: usize) -> Option<i64> {
        let mut costs = BTreeMap::from([(0, 0)]);
        for _ in 0..most {
            let onward = self
                .moves
                .iter()
                .filter_map(|&(from, to, cost)| Some((to, costs.get(&from)? + cost)));
            costs = onward.chain(costs.clone()).into_grouping_map().min().into_iter().collect();
        }
        costs.into_iter().filter(|&(state, _)| is_goal[state]).map(|(_, cost)| cost).min()
    }
}

fn parse(text: &str) -> Model {
    Model::parse("random.gw", text).unwrap_or_else(|error| panic!("{error:#}\n{text}"))
}

/// The rules and the goal. Most random statements do nothing, so each is the best of several: the action
/// that reaches most states, and the goal that is furthest away.
fn random(rng: &mut Rng, scene: &Scene) -> (String, String) {
    let planned = |text: &str| {
        let model = parse(text);
        model.solve(&model.instance(&scene.instance).unwrap(), &Options::default())
    };
    let reach = |rules: &String| {
        let record = planned(&format!("{rules}goal false"));
        record.mistake().is_none().then_some(record.nodes().min(ENOUGH_STATES))
    };
    let rules = (0..ACTIONS).fold(states(scene), |rules, number| {
        (0..8).map(|_| rules.clone() + &action(number, rng, scene)).max_by_key(reach).unwrap()
    });
    let goal = (0..rng.usize(1..4)).fold(String::new(), |goal, _| {
        let tries = 0..rng.usize(1..12);
        let rule = |_| if rng.bool() { scene.pin(rng) } else { Writer::new(rng, scene).rule() };
        let goals =
            tries.map(rule).map(|rule| format!("{goal}{}\n", rule.replacen("rule", "goal", 1)));
        goals
            .max_by_key(|goal| {
                planned(&format!("{rules}{goal}")).solution()?.plan().map(|plan| plan.len())
            })
            .unwrap()
    });
    (rules, goal)
}

/// How many moves the planner's plan has. `None` if there is none, or the model has a mistake.
fn crosscheck(seed: u64) -> Option<usize> {
    let mut rng = Rng::with_seed(seed);
    let scene = Scene::random(&mut rng, true);
    let (rules, goal) = random(&mut rng, &scene);
    let (reached, text) = (reached(&rules, &scene), format!("{rules}{goal}"));
    let model = parse(&text);
    let instance = model.instance(&scene.instance).unwrap();
    let is_goal = reached
        .plans
        .iter()
        .map(|plan| replay(&model.program, &instance, plan, Budget::UNLIMITED).unwrap().is_ok())
        .collect_vec();
    let context = format!("seed {seed}\n{text}\nwith\n{}", instance.text());
    let solve = |options: Options| -> Option<Record> {
        Some(model.solve(&instance, &options)).filter(|record| record.mistake().is_none())
    };
    let search = Options::default().time_limit(None);
    let milp = search.clone().engine(Engine::Milp);
    let records = [solve(milp.clone().formulation(Formulation::Graph))?, solve(search)?];
    let least = reached.least(&is_goal, is_goal.len());
    for record in &records {
        let status = if least.is_some() { Status::Optimal } else { Status::Infeasible };
        assert_eq!(
            (record.status, record.objective),
            (status, least),
            "{:?} {context}",
            record.reason()
        );
    }
    if let Some(unrolled) = solve(milp.horizon(HORIZON).time_limit(Some(PATIENCE))) {
        let context = format!("{:?} {context}", unrolled.reason());
        if !matches!(unrolled.halt, Some(Halt::Limit(_))) {
            assert_eq!(unrolled.objective, reached.least(&is_goal, HORIZON), "{context}");
        }
        assert!(least.is_none() || unrolled.bound <= least, "{context}");
        let is_right = unrolled.status == Status::Optimal && unrolled.objective == least;
        assert!(is_right || unrolled.status == Status::Unknown, "{context}");
    }
    Some(records[1].solution()?.plan()?.len())
}

#[test]
fn the_judge_the_planner_and_milp_agree_on_random_models_of_moves() {
    let (first, count) = (setting("GRIDWRIGHT_SEED", 1), setting("GRIDWRIGHT_MODELS", 400) / 8);
    let lengths = (first..first + count).filter_map(crosscheck).counts();
    println!("{count} models of moves, by length of plan: {lengths:?}");
    assert!(count < 50 || (0..=3).all(|length| lengths.contains_key(&length)));
}

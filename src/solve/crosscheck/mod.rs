//! Random small models, solved three ways.
//!
//! Brute force through the judge uses nothing of the grounder's, so it catches a grounder that allows
//! too little, which would fool both engines alike. Search and every MILP formulation must give its
//! solution set and its optimum. `GRIDWRIGHT_MODELS` sets how many models, and `GRIDWRIGHT_SEED` the
//! first seed.

mod calls;
mod engines;
mod expressions;
mod families;
mod linear;
mod moves;
mod scene;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use num::BigInt;

use crate::budget::Budget;
use crate::engine::{BackEnd, Search};
use crate::flat::Progress;
use crate::instance::{Instance, Value};
use crate::language::{ground, judge, words};
use crate::milp::{Formulation, Milp};
use crate::record::{Halt, MilpStats};
use crate::solve::Model;
use calls::CALLS;
use expressions::{Kind, Writer};
use scene::Scene;

/// Rules are added until this few solutions are left, since MILP solves once for each.
const FEW: usize = 4;

/// Larger models would take most of the time, and reach nothing new.
const MOST_CONSTRAINTS: usize = 400;

type Answer = Vec<Value>;

/// What the random models so far have come to.
#[derive(Default)]
struct Census {
    /// The forms of words that no model has a rule about.
    unused: BTreeSet<&'static str>,
    offered: usize,
    /// Those that the grounder refused. It rightly refuses some, such as a plain read of a blank.
    refused: usize,
}

struct Case {
    text: String,
    model: Model,
    instance: Instance,
    /// Every answer that the judge accepts, with its objective.
    solutions: Vec<(Answer, Option<Value>)>,
}

impl Case {
    /// `None` if the model is too large, or the grounder refuses it.
    fn new(
        text: String,
        scene: &Scene,
        candidates: &[Answer],
        census: &mut Census,
    ) -> Option<Self> {
        census.offered += 1;
        let model =
            Model::parse("random.gw", &text).unwrap_or_else(|error| panic!("{error:#}\n{text}"));
        let instance = model.instance(&scene.instance).unwrap();
        let (flat, _) = match ground(&model.program, &instance, Budget::UNLIMITED) {
            Err(Halt::Mistake(_)) => {
                census.refused += 1;
                return None;
            }
            grounded => grounded.unwrap(),
        };
        if flat.constraints.len() > MOST_CONSTRAINTS {
            return None;
        }
        let accepted = |answer: &Answer| {
            Some((
                answer.clone(),
                judge(&model.program, &instance, answer, Budget::UNLIMITED).unwrap().ok()?,
            ))
        };
        let solutions = candidates.iter().filter_map(accepted).collect();
        Some(Self { text, model, instance, solutions })
    }

    fn with(&self, statement: &str, scene: &Scene, census: &mut Census) -> Option<Self> {
        let candidates = self.solutions.iter().map(|(answer, _)| answer.clone()).collect_vec();
        Self::new(format!("{}{statement}\n", self.text), scene, &candidates, census)
    }

    /// It tries to have a rule about a form of a word that is still unused, or else about any.
    fn random(seed: u64, census: &mut Census) -> Self {
        let mut rng = Rng::with_seed(seed);
        let scene = Scene::random(&mut rng, false).with_helpers(seed.is_multiple_of(4));
        let mut case = Self::new(scene.header.clone(), &scene, &scene.answers(), census)
            .expect("a header is valid");
        for attempt in 0..100 {
            if attempt > 2 && case.solutions.len() <= FEW {
                break;
            }
            let form = rng.choice(census.unused.iter().copied().collect_vec());
            let calls = CALLS.iter().filter(|call| form.is_none_or(|it| it == call.signature));
            let call = rng.choice(calls.collect_vec()).filter(|_| attempt < 12 && attempt % 2 == 0);
            let rule = if let Some(call) = call {
                let Some(rule) = Writer::new(&mut rng, &scene).rule_about(call) else { continue };
                rule
            } else if attempt < 20 {
                Writer::new(&mut rng, &scene).rule()
            } else {
                scene.pin(&mut rng)
            };
            if !scene.unknowns.iter().any(|(name, ..)| rule.contains(name)) && rng.u8(..8) > 0 {
                continue;
            }
            let Some(tighter) = case.with(&rule, &scene, census) else { continue };
            // A rule that rules out everything or nothing is a weak test, so only a few are kept.
            let is_telling = (1..case.solutions.len()).contains(&tighter.solutions.len());
            if is_telling || rng.u8(..16) == 0 {
                case = tighter;
                call.map(|call| census.unused.remove(call.signature));
            }
        }
        let sense = ["minimize", "maximize"][rng.usize(..2)];
        let kind = if seed.is_multiple_of(5) { Kind::Fraction } else { Kind::Int };
        let objective = format!("{sense} {}", Writer::new(&mut rng, &scene).write(kind, 3));
        (rng.u8(..3) == 0).then(|| case.with(&objective, &scene, census)).flatten().unwrap_or(case)
    }

    /// False if the back end refuses the model, with a located error.
    fn holds_for(&self, back_end: &mut dyn BackEnd, route: &str) -> bool {
        let context = format!("{route} on\n{}\nwith\n{}", self.text, self.instance.text());
        let (mut flat, unknowns) =
            ground(&self.model.program, &self.instance, Budget::UNLIMITED).unwrap();
        if let Some(objective) = &flat.objective {
            let (mut progress, sign) = (Progress::default(), objective.sense.sign());
            match back_end.optimise(&flat, &mut progress) {
                Err(Halt::Mistake(_)) => return false,
                ending => assert_eq!(ending, Ok(()), "{context}"),
            }
            let best = progress.best.map(|values| {
                let cost = BigInt::from(objective.cost.value(&values)).into();
                (unknowns.decode(&values), Some(Value::from(objective.at(&cost))))
            });
            let least = self
                .solutions
                .iter()
                .filter_map(|(_, value)| value.clone())
                .min_by_key(|value| value.fraction() * BigInt::from(sign));
            assert_eq!(best.as_ref().and_then(|best| best.1.clone()), least, "{context}");
            assert!(best.is_none_or(|best| self.solutions.contains(&best)), "{context}");
        }
        flat.objective = None;
        let mut found = Vec::new();
        let ending = back_end.enumerate(&flat, &mut |values| {
            found.push(unknowns.decode(values));
            if found.len() > self.solutions.len() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if matches!(ending, Err(Halt::Mistake(_))) {
            return false;
        }
        assert!(found.iter().all(|it| self.solutions.iter().any(|own| own.0 == *it)), "{context}");
        let shown = |it: &Answer| self.model.program.without_helpers(it.clone()).iter().join(" ");
        let expected =
            self.solutions.iter().map(|(answer, _)| shown(answer)).sorted().dedup().collect_vec();
        assert_eq!(
            (ending, found.iter().map(shown).sorted().collect_vec()),
            (Ok(()), expected),
            "{context}"
        );
        true
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

#[test]
fn brute_force_search_and_milp_agree_on_random_models() {
    let (first, count) = (setting("GRIDWRIGHT_SEED", 1), setting("GRIDWRIGHT_MODELS", 400));
    let (budget, mut runs, mut refusals) = (Budget::UNLIMITED, 0, 0);
    let mut unreached: BTreeSet<_> = expressions::OPERATORS.split(' ').collect();
    let unused = words().map(|word| word.signature).collect();
    let mut census = Census { unused, ..Census::default() };
    let mut formulations = BTreeSet::new();
    for seed in first..first + count {
        let case = Case::random(seed, &mut census);
        let rules = &case.text[case.text.find(" u0: ").unwrap_or(0)..];
        unreached.retain(|word| !rules.contains(&word.replace('_', " ")));
        let mut took = vec![
            case.holds_for(&mut Search { budget, nodes: &mut 0 }, &format!("seed {seed}, search")),
        ];
        for formulation in Formulation::all_for(&case.model.subjects()) {
            let (stats, label) = (
                &mut MilpStats::default(),
                Formulation::label(formulation, &case.model.subjects()),
            );
            let mut milp = Milp { formulation, budget, stats, nodes: &mut 0 };
            took.push(case.holds_for(&mut milp, &format!("seed {seed}, milp {label}")));
            formulations.insert(label);
        }
        runs += took.len();
        refusals += took.iter().filter(|took| !**took).count();
    }
    let Census { unused, offered, refused } = census;
    println!("the grounder refused {refused} of {offered} drafts");
    println!("{count} models, {runs} runs, {refusals} refusals");
    assert!(refusals * 50 <= runs, "{refusals} of {runs} runs were refused");
    if count >= 400 {
        assert!(refused * 50 <= offered, "the grounder refused {refused} of {offered} drafts");
        assert!(unused.is_empty(), "no model has a rule about {unused:?}");
        assert!(unreached.is_empty(), "no model used {unreached:?}");
        assert!(
            ["assignment", "cuts", "flow", "mtz"].iter().all(|&name| formulations.contains(name))
        );
    }
}

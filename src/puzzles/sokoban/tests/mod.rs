//! The search, the labels and the audit, each against [`brute`] force on random levels.

mod brute;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use fastrand::Rng;
use itertools::Itertools;

use super::check::audit;
use super::*;
use crate::input::{Lines, Reading};
use crate::instance::{Id, Layout, Setting};

fn instance(text: &str, metric: &str) -> Instance {
    let [written] = &(read::NOTATION.read)(&mut Lines::of(text.to_owned()))[..] else { panic!() };
    let reading = Reading { notation: Some(read::NOTATION), ..Reading::new(Layout::default()) };
    let metric = Setting {
        name: "metric".into(),
        value: Value::word(metric),
        is_default: false,
        is_tacit: false,
    };
    reading.instance(Id::default(), written.givens.clone().unwrap(), vec![metric])
}

type Distances = HashMap<String, Option<u32>>;

fn each_level(seed: u64, count: usize, mut test: impl FnMut(&str, &str, &Distances, &mut Rng)) {
    let mut random = Rng::with_seed(seed);
    for metric in Metric::NAMES.into_iter().cycle().take(count) {
        let text = brute::random_level(&mut random);
        test(&text, metric, &brute::distances(&text, metric), &mut random);
    }
}

fn labels(text: &str, metric: &str, choice: Choice) -> Vec<Label> {
    let labels = Labels::of(&instance(text, metric), choice, |_| Budget::UNLIMITED).unwrap();
    labels.iter().map(Result::unwrap).collect()
}

#[test]
fn the_search_finds_the_true_distance_from_any_state() {
    let mut seen = [0, 0];
    each_level(1, 200, |_, metric, distances, random| {
        let (dead, alive): (Vec<_>, _) = distances.iter().sorted().partition(|(_, d)| d.is_none());
        let states = [dead, alive].map(|states| random.choose_multiple(states, 20));
        for (text, &distance) in states.concat() {
            let effort = &mut Effort::default();
            let found = match plan(&instance(text, metric), Budget::UNLIMITED, effort).unwrap() {
                Planned::Cheapest { steps, cost } => {
                    let lurd = lurd::write(&moves(&steps));
                    let end = lurd.chars().fold(text.clone(), |text, letter| {
                        brute::play(&text, letter).filter(|(made, _)| *made == letter).unwrap().1
                    });
                    assert!(!end.contains('$'), "{lurd} from\n{text}");
                    assert_eq!(
                        cost,
                        lurd.chars().map(|c| i64::from(brute::cost(c, metric))).sum::<i64>()
                    );
                    assert!(effort.bound <= Some(cost), "by {metric} from\n{text}");
                    Some(cost as u32)
                }
                Planned::Impossible(_) => None,
            };
            assert_eq!(found, distance, "by {metric} from\n{text}");
            seen[usize::from(found.is_some())] += 1;
        }
    });
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
}

#[test]
fn every_state_is_labelled_once_and_truly() {
    let mut subtle = 0;
    each_level(2, 100, |start, metric, distances, _| {
        let labels = labels(start, metric, Choice::Every);
        assert_eq!((labels.len(), &*labels[0].text), (distances.len(), start));
        let labels: HashMap<_, _> = labels.iter().map(|label| (&label.text, label)).collect();
        for (text, &distance) in distances {
            let (label, best) = (labels[text], labels[text].best.as_deref().unwrap());
            let status = if distance.is_some() { Status::Solvable } else { Status::Dead };
            assert_eq!((label.status, label.distance), (status, distance), "{text}");
            assert_eq!(best, best_moves(text, metric, distances), "by {metric} from\n{text}");
            let (signs, width) = (text.as_bytes(), text.find('\n').unwrap() + 1);
            let is_walled =
                |at: usize, step: usize| [at - step, at + step].iter().any(|&at| signs[at] == b'#');
            let corner =
                text.match_indices('$').any(|(at, _)| is_walled(at, 1) && is_walled(at, width));
            assert_eq!(label.corner, corner, "{text}");
            subtle += usize::from(distance.is_none() && !corner);
        }
    });
    assert!(subtle > 1000, "{subtle}");
}

/// The first letters of the shortest strings of moves that lower the distance and waste nothing.
fn best_moves(text: &str, metric: &str, distances: &Distances) -> String {
    let Some(distance @ 1..) = distances[text] else { return String::new() };
    let mut walks = vec![(None, text.to_owned())];
    loop {
        let onward =
            walks.iter().cartesian_product("lurd".chars()).filter_map(|((first, text), way)| {
                let (letter, next) = brute::play(text, way)?;
                let is_direct = distances[&next]? + brute::cost(letter, metric) == distance;
                is_direct.then(|| (first.or(Some(letter)), next))
            });
        walks = onward.unique().collect();
        let nearer = walks.iter().filter(|(_, end)| distances[end] < Some(distance));
        let best: String = nearer.filter_map(|&(first, _)| first).dedup().collect();
        if !best.is_empty() {
            return best;
        }
    }
}

#[test]
fn samples_and_walks_give_the_same_labels_as_the_whole_list() {
    each_level(3, 100, |start, metric, _, random| {
        let (every, seed) = (labels(start, metric, Choice::Every), random.u64(..));
        let sample = labels(start, metric, Choice::Sample { count: 10, seed });
        let walks = labels(start, metric, Choice::Walks { count: 10, seed, moves: 12 });
        assert_eq!(sample.len(), every.len().min(10));
        for some in [sample, walks] {
            assert!(!some.is_empty() && some.iter().map(|label| &label.text).all_unique());
            assert!(some.iter().all(|label| every.contains(label)), "by {metric} from\n{start}");
        }
    });
}

#[test]
fn a_sample_favours_no_state() {
    let level = "#######\n#@ $ .#\n#######\n";
    let drawn =
        (0..1400).flat_map(|seed| labels(level, "moves", Choice::Sample { count: 3, seed }));
    let counts = drawn.map(|label| label.text).counts();
    assert!(
        counts.len() == 9 && counts.values().all(|count| (400..540).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn the_audit_agrees_with_playing_move_by_move() {
    let mut endings = Vec::new();
    each_level(4, 200, |start, metric, distances, random| {
        // Mostly good moves, so that many games go a long way.
        let (mut text, mut key, mut played) = (start.to_owned(), String::new(), 0);
        let (mut wasted, mut dead_after) = (0, distances[start].is_none().then_some(0));
        while played == key.len() && text.contains('$') && random.u8(..20) > 0 {
            let best = best_moves(&text, metric, distances);
            let legal = "lurd".chars().filter(|&way| brute::play(&text, way).is_some()).collect();
            let ways = match random.u8(..30) {
                0 => "lurd".to_owned(),
                1..12 => legal,
                _ => {
                    if best.is_empty() {
                        legal
                    } else {
                        best
                    }
                }
            };
            key.push(random.choice(ways.chars().collect_vec()).unwrap_or('u'));
            let Some((letter, next)) = brute::play(&text, key.chars().last().unwrap()) else {
                break;
            };
            played += 1;
            match distances[&text].zip(distances[&next]) {
                Some((before, after)) => wasted += after + brute::cost(letter, metric) - before,
                None => dead_after = dead_after.or(Some(played)),
            }
            text = next;
        }
        let audit = audit(&instance(start, metric), &key, Budget::UNLIMITED).unwrap();
        let (legal, wasted) = (played == key.len(), distances[start].map(|_| wasted as usize));
        assert_eq!(
            (audit.legal, audit.solves, audit.moves, audit.wasted, audit.dead_after),
            (legal, legal && !text.contains('$'), played, wasted, dead_after),
            "{key} by {metric} from\n{start}"
        );
        endings.push((audit.legal, audit.solves, dead_after.map(|fatal| fatal > 0)));
    });
    assert_eq!(endings.iter().unique().count(), 7);
}

const ROOM: &str = "######\n#    #\n#+$  #\n#    #\n######\n";

#[test]
fn an_audit_reads_as_a_sentence_and_as_json() {
    let level = instance(ROOM, "moves");
    let audited = |key| audit(&level, key, Budget::UNLIMITED);
    for (key, sentence) in [
        ("u2r\ndL", "it solves the level in 5 moves, 1 push, and wastes 0 moves"),
        ("2(U,D)URRDL", "it solves the level in 9 moves, 1 push, and wastes 4 moves"),
        (
            "",
            "it is legal, but leaves the level unsolved, and wastes 0 moves; the level can still be solved",
        ),
        (
            "RRR",
            "it is illegal: move 3, from (3, 4), pushes a box into a wall, and wastes 2 moves; then the level is dead after move 2",
        ),
    ] {
        assert_eq!(audited(key).unwrap().to_string(), sentence);
    }
    assert_eq!(
        serde_json::to_string(&audited("urD").unwrap()).unwrap(),
        r#"{"legal":true,"solves":false,"moves":3,"pushes":1,"wasted":0,"dead_after":3,"metric":"moves"}"#
    );
    for (key, cause) in [
        ("ur\nrxL", "line 2: `x` is not a move"),
        ("ur2", "line 1: this number repeats nothing"),
        ("2(ur", "line 1: this `(` is never closed"),
        ("u)", "line 1: this `)` closes no `(`"),
        ("0u", "line 1: a run cannot have length 0"),
        ("9999(9999(99999999999999999999999(ud)))", "line 1: this comes to more than"),
    ] {
        assert!(audited(key).unwrap_err().to_string().starts_with(cause), "{key}");
    }
}

#[test]
fn a_limit_never_makes_a_state_dead() {
    let level = instance(ROOM, "moves");
    for (time, bytes) in [(Some(Duration::ZERO), usize::MAX), (None, 1000)] {
        let budget = Budget::new(Instant::now(), time, bytes, None);
        assert!(matches!(plan(&level, budget, &mut Effort::default()), Err(Halt::Limit(_))));
        assert!(matches!(Labels::of(&level, Choice::Every, |_| budget), Err(Halt::Limit(_))));
        let audit = audit(&level, "urD", budget).unwrap();
        assert!(audit.legal && audit.unknown.is_some());
        assert_eq!((audit.wasted, audit.dead_after), (None, None));
    }
}

#[test]
fn a_long_plan_counts_against_the_memory_limit() {
    let level =
        instance(&format!("{0}\n#@{1}$.#\n{0}\n", "#".repeat(1005), " ".repeat(1000)), "moves");
    let within = |bytes| {
        plan(&level, Budget::new(Instant::now(), None, bytes, None), &mut Effort::default())
    };
    assert!(matches!(within(100_000), Err(Halt::Limit(_))));
    assert!(matches!(within(1_000_000), Ok(Planned::Cheapest { cost: 1001, .. })));
}

#[test]
fn a_solution_below_a_level_is_its_key() {
    for (notes, key) in [
        ("Title: a\n\nSolution\nur\nrdL\n\nSolution 2\ndrruL\n", Some("ur\nrdL")),
        ("Solution (5 moves):\nu2rdL\nLevel 2\n", Some("u2rdL")),
        ("\n[Solution]\nurxdL\n", Some("urxdL")),
        ("Solution: urrdL\n", Some("urrdL")),
        ("Solution: not yet found\n", None),
        ("Comment:\nSolution\nurrdL\nComment-End:\n", None),
    ] {
        let mut lines = Lines::of(format!("{ROOM}{notes}{ROOM}"));
        let mut next = || {
            let key = (read::NOTATION.read)(&mut lines).remove(0).key;
            key.iter()
                .map(|line| line.text.trim().to_owned())
                .reduce(|key, line| key + "\n" + &line)
        };
        assert_eq!((next().as_deref(), next()), (key, None), "{notes}");
    }
}

//! Resilience by both engines, against a sieve.

use fastrand::Rng;
use gridwright::{Engine, Interrupt, Model, Options, Record, Status, Verdict};
use itertools::Itertools;
use serde_json::json;

use crate::command::run;

/// φ(d) for each d up to the bound.
fn totients(bound: usize) -> Vec<usize> {
    let mut totients = (0..=bound).collect_vec();
    for prime in 2..=bound {
        if totients[prime] == prime {
            (prime..=bound).step_by(prime).for_each(|d| totients[d] -= totients[d] / prime);
        }
    }
    totients
}

fn solve(threshold: &str, options: &Options) -> Record {
    let model = Model::built_in("resilience").unwrap();
    model.solve(&model.instance(threshold).unwrap(), options)
}

#[test]
fn the_record_lows_are_those_of_a_sieve() {
    let (totients, mut lowest, mut lows) = (totients(2_000_000), (2, 1), Vec::new());
    for (d, &totient) in totients.iter().enumerate().skip(2) {
        if totient * lowest.1 < lowest.0 * (d - 1) {
            lowest = (totient, d - 1);
            lows.push((d.to_string(), format!("{totient}/{}", d - 1)));
        }
    }
    let (denominators, shares): (Vec<_>, Vec<_>) = lows.into_iter().unzip();
    let run = run("resilience lows 2e6 --format jsonl", "");
    assert_eq!((run.column("d"), run.column("resilience")), (json!(denominators), json!(shares)));
}

#[test]
fn both_engines_match_a_sieve_on_ties_and_near_ties() {
    let (totients, mut rng) = (totients(40_000), Rng::with_seed(1));
    for round in 0..400 {
        // R of a smooth number is often a record, and so a tie with the answer's predecessor.
        let d = (0..rng.usize(1..=4)).map(|_| rng.usize(2..=13)).product::<usize>();
        let (a, b) = (totients[d] * 1_000_000 + rng.usize(..3) - 1, (d - 1) * 1_000_000);
        let least = (2..totients.len()).find(|&d| totients[d] * b < a * (d - 1)).unwrap();
        let engine = if round % 10 == 0 { Engine::Milp } else { Engine::Search };
        let record = solve(&format!("{a}/{b}"), &Options::default().engine(engine));
        assert_eq!(record.objective(), Some(least as i64), "{a}/{b} by {engine:?}");
    }
}

#[test]
fn a_tie_with_one_record_low_is_answered_by_the_next() {
    let lows = run("resilience lows 1e60 --format jsonl", "").records();
    let model = Model::built_in("resilience").unwrap();
    for (at, (low, next)) in lows.iter().tuple_windows().enumerate() {
        let tie = model.instance(low["resilience"].as_str().unwrap()).unwrap();
        let record = model.solve(&tie, &Options::default());
        assert_eq!(record.objective_digits().as_deref(), next["d"].as_str());
        if at % 150 == 0 && at < 500 {
            assert_eq!(model.compare(&tie, &Options::default(), &[]).verdict(), Verdict::Agree);
        }
    }
    assert!(lows.len() > 2000);
}

#[test]
fn the_objective_is_a_string_of_digits_at_any_size() {
    let thresholds = "15499/94744\n1/20\n0\n";
    let records = run("solve - --model resilience --format jsonl", thresholds).records();
    assert_eq!(records[0]["objective"], "892371480");
    assert_eq!(records[0]["solution"]["factors"][0], json!([2, 3]));
    let digits = records[1]["objective"].as_str().unwrap();
    assert_eq!(digits.parse::<num::BigUint>().unwrap().bits(), 107_808);
    assert_eq!(records[2]["status"], "infeasible");
    for format in ["text", "csv"] {
        let out = run(&format!("solve - --model resilience --format {format}"), thresholds).out;
        assert!(out.contains(digits), "{format}");
    }
}

#[test]
fn thresholds_are_read_exactly_however_they_are_written() {
    for text in [
        "2/5",
        " 2 / 5 ",
        "-2/-5",
        "1/2.5",
        "0.4",
        ".40",
        "0,4",
        "+4e-1",
        "40 %",
        "\"2/5\",,",
        "threshold\n2/5",
        "Threshold = 0.4 // R(6)",
        "# a tie\n2⁄5",
    ] {
        assert_eq!(solve(text, &Options::default()).objective(), Some(12), "{text}");
    }
    let above = "0.4000000000000000000000000000000000000001";
    assert_eq!(solve(above, &Options::default()).objective(), Some(6));
    for text in ["0", "-0.0", "0/7", "−1/2", "1/-2"] {
        assert_eq!(solve(text, &Options::default()).status(), Status::Infeasible, "{text}");
    }
}

#[test]
fn mistakes_are_located() {
    let model = Model::built_in("resilience").unwrap();
    for (text, message) in [
        ("1/0", "divides by 0"),
        ("1/2/3", "not a fraction or a decimal"),
        ("15,499/94,744", "not a fraction or a decimal"),
        ("1 1/2", "not a fraction or a decimal"),
        ("4,11", "not a fraction or a decimal"),
        (".", "not a fraction or a decimal"),
        ("1e999999999", "limited to 100000 digits"),
        ("0.039999", "the least threshold is 1/25"),
        ("1e-9999", "the least threshold is 1/25"),
    ] {
        let error = model.instance(&format!("\n {text}")).unwrap_err().to_string();
        assert!(error.contains(":2:2: ") && error.contains(message), "{error}");
    }
}

#[test]
fn a_limit_is_unknown() {
    let interrupt = Interrupt::default();
    interrupt.trigger();
    for options in [
        Options::default().memory_limit_bytes(Some(100_000)),
        Options::default().interrupt(&interrupt),
        Options::default().engine(Engine::Milp),
    ] {
        assert_eq!(solve("1/20", &options).status(), Status::Unknown);
    }
}

#[test]
fn the_resilience_of_a_given_denominator() {
    let totients = totients(600);
    let shares = (2..=600).map(|d| format!("{}/{}", totients[d], d - 1)).collect_vec();
    let of = |numbers: &str| run(&format!("resilience of {numbers} --format jsonl"), "");
    assert_eq!(of(&(2..=600).join(" ")).column("resilience"), json!(shares));
    let (p, q) = (4_294_967_279_u128, 4_294_967_291_u128);
    assert_eq!(
        of(&format!("{} {} 66049 1e30", p * q * 1009, q * q)).column("factors"),
        json!([[[1009, 1], [p, 1], [q, 1]], [[q, 2]], [[257, 2]], [[2, 30], [5, 30]]])
    );
    assert!(of(&(p * q * q).to_string()).err.contains("too hard to factor"));
    for wrong in ["1", "0", "2.5", "twelve"] {
        assert!(of(wrong).err.contains("a whole number from 2"), "{wrong}");
    }
}

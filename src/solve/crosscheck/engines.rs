//! MILP against search, on the [`FAMILIES`] that are beyond brute force.
//!
//! Each model is asked for an optimum, uniqueness or a count. Every other one is denied the exact branch
//! and bound, which would finish most of them, so that the proof by two runs of HiGHS is tried as hard.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;

use super::families::FAMILIES;
use super::setting;
use crate::milp::SKIPS_EXACT;
use crate::record::{Engine, StoppedBy, Verdict};
use crate::solve::compare::weigh;
use crate::solve::{Model, Options};

/// With coefficients up to this, MILP is to finish almost every proof.
const USUAL: i64 = 100_000;
const SCALES: [i64; 10] = [20, 1000, 1000, 10_000, 10_000, USUAL, USUAL, USUAL, 1 << 20, 1 << 30];

#[test]
fn milp_makes_no_claim_that_search_refutes() {
    let (first, count) = (setting("GRIDWRIGHT_SEED", 1), setting("GRIDWRIGHT_MODELS", 400));
    let (mut endings, mut usual, mut imprecise) = (BTreeMap::<_, u64>::new(), 0, 0);
    for seed in first..first + count {
        let mut rng = Rng::with_seed(seed);
        let (name, family) = FAMILIES[seed as usize % FAMILIES.len()];
        let scale = SCALES[rng.usize(..SCALES.len())];
        let (mut text, objective) = family(&mut rng, scale);
        if let Some(sense) = ["maximize", "maximize", "minimize"].get(rng.usize(..5)) {
            text += &format!("{sense} {objective}");
        }
        let model = Model::parse("random.gw", &text).unwrap_or_else(|error| panic!("{error:#}"));
        let (instance, options) = (model.instance("").unwrap(), Options::default());
        let options = match rng.u8(..4) {
            0 => options,
            1 => options.solutions(4),
            _ => options.unique(true),
        };
        let options = options.time_limit(Some(Duration::from_secs(2)));
        SKIPS_EXACT.set(seed % 2 == 0);
        let runs =
            Engine::ALL.map(|engine| model.solve(&instance, &options.clone().engine(engine)));
        let ending = match runs.each_ref().map(|run| run.stopped_by()) {
            [None, None] => "both finished".to_owned(),
            [_, Some(cause)] => format!("MILP stopped by {cause}"),
            [Some(cause), _] => format!("search stopped by {cause}"),
        };
        *endings.entry((scale > USUAL, name, ending)).or_default() += 1;
        if scale <= USUAL {
            let is_imprecise =
                matches!(runs[1].stopped_by(), Some(StoppedBy::Solver | StoppedBy::Mistake));
            (usual, imprecise) = (usual + 1, imprecise + u64::from(is_imprecise));
        }
        let comparison = weigh(runs.into(), model.program.sense());
        let conflict = comparison.conflict.as_deref().unwrap_or_default();
        assert_ne!(comparison.verdict, Verdict::Disagree, "seed {seed}: {conflict}\n{text}");
    }
    for ((is_large, name, ending), models) in &endings {
        println!("{models:6} {name}{}: {ending}", if *is_large { ", above 10^5" } else { "" });
    }
    let finished: u64 =
        endings.iter().filter(|(key, _)| key.2 == "both finished").map(|(_, n)| n).sum();
    assert!(finished * 10 >= count * 8, "only {finished} of {count} could be compared in full");
    assert!(imprecise * 100 <= usual, "{imprecise} of {usual} were left open for precision");
}

//! Numberlink's short cut by taut solutions, held to the plain model on random drafts.

use fastrand::Rng;
use gridwright::{Model, Options};
use itertools::Itertools;

/// Random walks with their ends labelled. A cell that none takes is a hole or a blank.
fn draft(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (height, width) = (rng.usize(3..=5), rng.usize(3..=5));
    let mut free = (0..height * width).collect_vec();
    let (mut marks, spare) = (vec!['.'; free.len()], if rng.u8(..4) == 0 { '.' } else { '#' });
    let touch =
        |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width) == 1;
    let mut labels = 'A'..='Z';
    while !free.is_empty() {
        let start = free.swap_remove(rng.usize(..free.len()));
        let mut end = start;
        for _ in 0..rng.usize(3..12) {
            let onward = free.iter().copied().filter(|&next| touch(end, next)).collect_vec();
            end = rng.choice(onward).unwrap_or(end);
            free.retain(|&cell| cell != end);
        }
        let mark = if end == start { spare } else { labels.next().unwrap() };
        (marks[start], marks[end]) = (mark, mark);
    }
    marks.chunks(width).map(|row| row.iter().join(" ")).join("\n")
}

#[test]
fn the_short_cut_counts_as_the_plain_model_does() {
    let plain = Model::parse("plain.gw", include_str!("../../models/numberlink.gw")).unwrap();
    let models = [Model::built_in("numberlink").unwrap(), plain];
    let counts = (0..120).map(|seed| {
        let (text, fill) = (draft(seed), if seed % 3 == 0 { "false" } else { "true" });
        let [tuned, plain] = models.clone().map(|model| {
            let model = model.set("fill", fill).unwrap();
            model.solve(&model.instance(&text).unwrap(), &Options::default().solutions(4))
        });
        assert_eq!((tuned.status(), tuned.count()), (plain.status(), plain.count()), "{text}");
        if plain.unique() == Some(true) {
            assert_eq!(tuned.solution(), plain.solution(), "{text}");
        }
        plain.count().unwrap().min(2)
    });
    let counts = counts.counts();
    assert!((0..=2).all(|count| counts.get(&count) >= Some(&3)), "{counts:?}");
}

/// Its one solution has hairpins, so the two rules alone would lose it.
#[test]
fn a_solution_that_is_not_taut_is_found() {
    let model = Model::built_in("numberlink").unwrap();
    let instance = model.instance("A . .\nA . .").unwrap();
    assert_eq!(model.solve(&instance, &Options::default().unique(true)).unique(), Some(true));
}

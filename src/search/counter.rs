//! One counter for facts that many conditions count.
//!
//! A rule such as "the region's size lies between its two numbers" asks about one count under a
//! hundred guards. Each would get a totalizer of its own, and learn nothing from the others. So after
//! the first few, they share a unary counter that works in both directions, and each is one clause.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::fact::Fact;
use super::formula::Formula;

/// A count that is asked about this often gets a counter.
const FEWEST_USES: usize = 5;

/// A counter takes the square of this many clauses.
const MOST_FACTS: usize = 200;

/// For each ascending list of facts, how often it was asked about, and then its counter.
#[derive(Default)]
pub(super) struct Counters(FxHashMap<Vec<Fact>, (usize, Vec<Fact>)>);

/// The fact that at most `most` of these hold, if they have a counter by now. They are open and
/// ascending, and more than `most`.
pub(super) fn at_most(formula: &mut Formula, facts: &[Fact], most: usize) -> Option<Fact> {
    if facts.len() > MOST_FACTS {
        return None;
    }
    // The facts and their opposites share one.
    let opposites = facts.iter().map(|&fact| !fact).sorted().collect_vec();
    let is_opposite = *opposites < *facts;
    let counted = if is_opposite { opposites } else { facts.to_vec() };
    let (uses, mut at_least) = formula.counters.0.remove(&counted).unwrap_or_default();
    if uses + 1 == FEWEST_USES {
        at_least = count(formula, &counted);
    }
    let fact = match is_opposite {
        true => at_least.get(facts.len() - most).copied(),
        false => at_least.get(most + 1).map(|&more| !more),
    };
    formula.counters.0.insert(counted, (uses + 1, at_least));
    fact
}

/// For each number from 0 to one more than there are facts, the fact that at least so many hold.
fn count(formula: &mut Formula, facts: &[Fact]) -> Vec<Fact> {
    if let [only] = facts {
        return vec![Fact::TRUE, *only, Fact::FALSE];
    }
    let (left, right) = facts.split_at(facts.len() / 2);
    let (left, right) = (count(formula, left), count(formula, right));
    let flags = facts.iter().map(|_| formula.flag());
    let both = [Fact::TRUE].into_iter().chain(flags).chain([Fact::FALSE]).collect_vec();
    for (a, b) in (0..left.len() - 1).cartesian_product(0..right.len() - 1) {
        formula.clause([!left[a], !right[b], both[a + b]]);
        formula.clause([left[a + 1], right[b + 1], !both[a + b + 1]]);
    }
    both.iter().tuple_windows().for_each(|(&fewer, &more)| formula.clause([fewer, !more]));
    both
}

//! Random models that are too large for brute force, of the kinds on which floating point goes wrong.

use fastrand::Rng;
use itertools::Itertools;

/// Writes the rules of a model, with no coefficient above `scale`. Gives them with an expression that
/// could be their objective.
pub type Family = fn(&mut Rng, i64) -> (String, String);

pub const FAMILIES: [(&str, Family); 5] = [
    ("near-equal weights", knapsack),
    ("wide domains", wide),
    ("either or", disjunctions),
    ("remainders", remainders),
    ("negated globals", negated_globals),
];

fn near(rng: &mut Rng, scale: i64) -> i64 {
    scale - rng.i64(0..10)
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// The sum over `x1`, `x2` and so on.
fn weighted(weights: &[i64]) -> String {
    weights.iter().zip(1..).map(|(weight, at)| format!("({weight}) * x{at}")).join(" + ")
}

fn dot(weights: &[i64], values: &[i64]) -> i64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

fn knapsack(rng: &mut Rng, scale: i64) -> (String, String) {
    let (items, most) = (rng.usize(6..12), pick(rng, &[1, 1, 1, 2]));
    let bag = (0..items).map(|_| rng.i64(0..=most)).collect_vec();
    let mut text =
        format!("find {}: 0..{most}\n", (1..=items).map(|at| format!("x{at}")).join(", "));
    let mut weights = Vec::new();
    for _ in 0..pick(rng, &[1, 1, 2]) {
        weights = (0..items).map(|_| near(rng, scale)).collect();
        let (relation, capacity) = (pick(rng, &["<=", "<=", "="]), dot(&weights, &bag));
        text += &format!("rule {} {relation} {}\n", weighted(&weights), capacity + rng.i64(-3..=3));
    }
    let values = weights.iter().map(|weight| weight - rng.i64(0..8) * rng.i64(0..2)).collect_vec();
    (text, weighted(&values))
}

/// An equation and a narrow band, through or beside a chosen point.
fn wide(rng: &mut Rng, scale: i64) -> (String, String) {
    let widest = pick(rng, &[10, 50, 500]) * scale.min(10_000);
    let domains = [(-widest, widest), (-rng.i64(5..150), 150), (0, pick(rng, &[3, 30, 300]))];
    let point = domains.map(|(least, most)| rng.i64(least..=most));
    let mut weights = || [(); 3].map(|()| near(rng, scale) * pick(rng, &[1, -1]));
    let [equation, band, cost] = [weights(), weights(), weights()];
    let (goal, middle) = (dot(&equation, &point) + rng.i64(0..4) / 3, dot(&band, &point));
    let (width, band) = (pick(rng, &[0, 10, scale, 4 * scale]), weighted(&band));
    let find = |((least, most), at)| format!("find x{at}: ({least})..{most}\n");
    let text = format!(
        "{}rule {} = {goal}\nrule {band} >= {} and {band} <= {}\n",
        domains.into_iter().zip(1..).map(find).join(""),
        weighted(&equation),
        middle - width,
        middle + width,
    );
    (text, weighted(&cost))
}

/// Jobs on one machine, with almost no time to spare. Each pair needs a big-M. A job starts at any time,
/// or else at a multiple of its own period.
fn disjunctions(rng: &mut Rng, scale: i64) -> (String, String) {
    let (count, is_free) = (rng.usize(2..5), scale <= 1000 || rng.u8(..8) == 0);
    let count = if is_free && scale > 1000 { 2 } else { count };
    let job = |_| (if is_free { 1 } else { near(rng, scale) }, near(rng, scale) * rng.i64(1..4));
    let jobs = (0..count).map(job).zip(1..).collect_vec();
    let end = jobs.iter().map(|((period, length), _)| period + length).sum::<i64>() - rng.i64(0..5);
    let mut text = String::new();
    for &((period, length), i) in &jobs {
        text += &format!("find x{i}: 0..{}\n", (end - length) / period);
        for ((earlier, its_length), j) in &jobs[..i - 1] {
            let [own, other] = [format!("{period} * x{i}"), format!("{earlier} * x{j}")];
            text +=
                &format!("rule {own} + {length} <= {other} or {other} + {its_length} <= {own}\n");
        }
    }
    (text, weighted(&jobs.iter().map(|_| rng.i64(1..10)).collect_vec()))
}

fn remainders(rng: &mut Rng, _: i64) -> (String, String) {
    const RULES: &str = "(? + ? - ?) % # in s | ? % # not in s | a[? % 4] < ? | ? / # = ? % # \
        | (if ? % # in s then a[? % 3] else 0) = 0 | [?, ?, ?][? % 3] >= max(?, ?) % # \
        | (# * ? - ?) / -# != abs(?) | ([?, ?] < [?, #]) = (? % # = 0) | (# * ? + # * ?) % # = 1";
    let mut text = "find a: 1..3 -> (-4)..2\nfind s: subset of 1..3\n".to_owned();
    for at in 1..=3 {
        let least = rng.i64(-8..5);
        text += &format!("find x{at}: ({least})..{}\n", least + rng.i64(2..12));
    }
    let terms = ["x1", "x2", "x3", "a[1]", "a[2]", "a[3]"];
    (text + &rules(rng, RULES, &terms), fill(rng, "# * ? - ? % # + ? / #", &terms))
}

fn negated_globals(rng: &mut Rng, _: i64) -> (String, String) {
    const HEADER: &str = "find a: 1..4 -> 1..5\n\
        find e: subset of {link(i, j) for i in 1..4, j in 1..4 if i < j}\n";
    const RULES: &str = "not distinct(a) | not distinct([?, ?, ? + 1]) | not loop(e) | not path(e, 1) \
        | loop(e) != distinct(a) | path(e, 1, 4) or ? > ? + # | path(e, 2) implies not distinct([?, #]) \
        | size(e) = ? | sum(a) = # + # + ? | loop(e) | ? < ?";
    let terms = ["a[1]", "a[2]", "a[3]", "a[4]", "size(e)"];
    let objective = fill(rng, "# * ? - # * ? + sum(i * j for (i, j) in e)", &terms);
    (HEADER.to_owned() + &rules(rng, RULES, &terms), objective)
}

fn rules(rng: &mut Rng, templates: &str, terms: &[&str]) -> String {
    let templates = templates.split(" | ").collect_vec();
    let chosen = (0..rng.usize(2..5)).map(|_| pick(rng, &templates)).collect_vec();
    chosen.into_iter().map(|rule| format!("rule {}\n", fill(rng, rule, terms))).collect()
}

/// Each `?` becomes one of the terms, and each `#` a small number.
fn fill(rng: &mut Rng, template: &str, terms: &[&str]) -> String {
    let part = |sign| match sign {
        '?' => pick(rng, terms).to_owned(),
        '#' => rng.i64(2..8).to_string(),
        other => String::from(other),
    };
    template.chars().map(part).collect()
}

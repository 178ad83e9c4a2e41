//! Templates for the built-in words, from their signatures.

use std::sync::LazyLock;

use itertools::Itertools;

use super::expressions::{Kind, letter_of};
use crate::language::{Word, words};

/// One form of a word, with a kind for each of its arguments.
pub(super) struct Call {
    pub(super) signature: &'static str,
    pub(super) kind: Kind,
    pub(super) template: String,
}

/// The sorts that each kind can stand for, in the singular. A result has the first kind that fits.
const SORTS: [(Kind, &str); 20] = [
    (Kind::Truth, "truth"),
    (Kind::Int, "number"),
    (Kind::Fraction, "fraction"),
    (Kind::Cell, "cell"),
    (Kind::Corner, "corner"),
    (Kind::Truths, "list of truth"),
    (Kind::List, "list of number, collection of number"),
    (Kind::Line, "list of cell, collection of cell"),
    (Kind::Ints, "set of number, list of number, collection of number"),
    (Kind::Cells, "set of cell, list of cell, collection of cell"),
    (Kind::Corners, "set of corner"),
    (Kind::Links, "set of link between cell"),
    (Kind::Roads, "set of link between number"),
    (Kind::Fence, "set of link between corner"),
    (Kind::Arcs, "set of arc between cell"),
    (Kind::Blocks, "list of set of cell"),
    (Kind::Grid, "map from cell to number, map from cell to anything, list of number"),
    (Kind::Array, "map from number to anything, list of number"),
    (Kind::Nested, "map from number to anything"),
    (Kind::Loads, "map from link between cell to number"),
];

/// Parameters for which nearly any random argument is a mistake, each with some that are not.
const ARGUMENTS: [(&str, &[&str]); 11] = [
    ("g", &["g"]),
    ("name", &["\"king\"", "\"hex\""]),
    ("h", &["1", "1 + $T"]),
    ("starts", &["[$I, $I, $I]"]),
    ("lengths", &["[2, $I, 1]", "$L"]),
    ("places", &["0", "$T + 0"]),
    ("square", &["k + 4.5"]),
    ("w", &["2"]),
    ("d", &["east", "(if $T then south else west)"]),
    ("k", &["(0, 2)", "(1 + $T, 0)"]),
    ("steps", &["steps(\"king\")", "{east, south, (1, -1)}", "compass - $Z"]),
];

pub(super) static CALLS: LazyLock<Vec<Call>> = LazyLock::new(|| {
    let calls = words().cartesian_product(["cell", "number", "corner"]);
    calls
        .flat_map(|(word, same)| calls_of(word, same))
        .unique_by(|it| it.template.clone())
        .collect()
});

/// The kinds for a sort, where `T` is `same`.
fn kinds(sort: &str, same: &str) -> Vec<Kind> {
    let singular = |word| match str::trim_end_matches(word, 's') {
        "T" => same,
        "step" => "cell",
        word => word,
    };
    let sort = sort.split(' ').map(singular).join(" ");
    SORTS.iter().filter(|it| it.1.split(", ").contains(&&*sort)).map(|it| it.0).collect()
}

fn calls_of(word: &Word, same: &str) -> Vec<Call> {
    let arguments = |(name, sort): (&str, &str)| match ARGUMENTS.iter().find(|it| it.0 == name) {
        Some((_, texts)) => texts.iter().map(|&text| text.to_owned()).collect_vec(),
        None => kinds(sort, same).into_iter().map(|it| format!("${}", letter_of(it))).collect(),
    };
    let call = |arguments: Vec<String>| {
        let brackets = (!word.is_value()).then(|| format!("({})", arguments.join(", ")));
        let text = word.name().to_owned() + &brackets.unwrap_or_default();
        let text = if word.name() == "sqrt" { format!("round({text}, 1)") } else { text };
        // A link, or a set of truths, has no kind of its own.
        let (kind, template) = match kinds(word.result(), same).first() {
            Some(&kind) => (kind, text),
            None => (Kind::Int, format!("size({text})")),
        };
        Call { signature: word.signature, kind, template }
    };
    word.parameters().map(arguments).multi_cartesian_product().map(call).collect()
}

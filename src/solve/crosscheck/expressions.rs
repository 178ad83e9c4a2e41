//! Random well-typed expressions, from templates: a table of them for the operators, and
//! [`calls`](super::calls) for the built-in words.
//!
//! In a template, `$I` is a random expression of the kind with that letter. `@I` names a new binder
//! of that kind, the same one each time it stands in the template.

use fastrand::Rng;

use super::calls::{CALLS, Call};
use super::scene::Scene;

/// What the models of a test run must have used between them, beside every word. `_` is a space.
pub(super) const OPERATORS: &str = "_+_ _-_ _*_ _/_ _%_ _&_ .. _=_ _!=_ _<_ _<=_ _>_ _>=_ _in_ not_in _and_ _or_ \
    not_ _implies_ (if minimize maximize .weight .row twice( near(";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Truth,
    Int,
    Fraction,
    Cell,
    Word,
    Ints,
    List,
    Cells,
    Links,
    /// Links between the numbers 1 to 4.
    Roads,
    Rows,
    Row,
    /// A map from cells to numbers.
    Grid,
    /// A map from numbers to numbers.
    Array,
    /// A map from numbers to sets of them.
    Nested,
    Truths,
    Corner,
    Corners,
    /// Links between corners.
    Fence,
    /// A list of cells.
    Line,
    /// A list of sets of cells.
    Blocks,
    /// A map from links between cells to numbers.
    Loads,
    /// Pairs of cells.
    Arcs,
}

/// Each kind's letter, its leaves and its operators. ` | ` parts two templates.
const TEMPLATES: [(Kind, char, &str, &str); 23] = [
    (
        Kind::Truth,
        'T',
        "true | false",
        "$I = $I | $I != $I | $I < $I | $I <= $I | $I > $I | $I >= $I | $I = $I | $I in $S | $I not in $S | $I in $L \
         | $I in $I..$I | $C in $Z | $C = $C | $C < $C | $W = $W | $W > $W | $S = $S | $S < $S | $Z != $Z | $L = $L \
         | $L <= $L | $G = $G | $A != $A | $A < $A | link($C, $C) in $K | link($I, $I) in $O | $R in $B | $T = $T \
         | $T and $T | $T or $T | $T implies $T | not $T | (if $T then $T else $T) | near($I, $I) | $U[$I] \
         | any($T for @I in $S) | all($T for @C in $Z) | all($T for @I in $L if $T) | distinct([$S, $S]) \
         | $X = $X | $X < $X | $X >= $I | $X in $S | $X in {0.5, $X} | distinct([$X, $X, $I]) \
         | all(size(v) < 3 or $C in v for v in $Y) | ($C, $C) in $D | ($I % 3, $W, $T) < (1, $W, $T) | {1: $I, 2: 1} = {i: $I for i in 1..2} \
         | $Z in $Y | $Y = $Y | $P in $Q | $C in $E",
    ),
    (
        Kind::Int,
        'I',
        "0 | 1 | 2 | 3 | -1 | k | width | 150",
        "$I + $I | $I - $I | $I * $I | 2 * $I | $I / $I | $I % $I | $I / -2 | $I % 3 | -$I | twice($I) \
         | (if $T then $I else $I) | $T + 0 | size($K) | size($O) | size($B) | size($F) | size($Y) \
         | $G[$C] | $A[$I] | $L[$I] | $C.row | $R.weight + 0 | sum(@R.weight for @R in $B) | sum($T for @C in $Z) \
         | sum(a * b for (a, b) in $O) | {i: i * i % 5 for i in -2..4}[$I] | {(i, \"a\", 1): $I for i in 1..2}[$I, $W, 1] \
         | sum(a - c for (a, b, c) in [($I % 3, $W, 1), (2, $W, $T)])",
    ),
    (
        Kind::Fraction,
        'X',
        "0.5 * $I | $I / 3.0 | $I - 1.25 | 2.0 | -0.5",
        "$X + $X | $X - $I | $X * $X | $X / $X | -$X | abs($X) | min($X, $X) | max([$I, $X]) | [0.5, $X][$I] \
         | (if $T then $X else $I) | sum($X for @I in $S) | max([$X for @C in $Z] + [0.5]) | round($X, 1)",
    ),
    (
        Kind::Cell,
        'C',
        "(1, 1) | (1, 2) | (2, 1) | last(cells) | east",
        "$C + $C | $C - south | $I * east + $C | ($I % 3, 1) | (if $T then $C else $C) | first(first($K))",
    ),
    (
        Kind::Word,
        'W',
        "\"a\" | \"b\"",
        "(if $T then $W else $W) | [$W, \"c\"][$I] | (if $R.name = \"a\" then \"c\" else $W)",
    ),
    (
        Kind::Ints,
        'S',
        "1..3 | {0, 2} | {1} - {1}",
        "$S + $S | $S - $S | $S & $S | {$I, $I} | $I % 4..2 | {$I for @I in $S if $T} | (if $T then $S else $S) | $N[$I]",
    ),
    (
        Kind::List,
        'L',
        "[1, 2, 2] | [3]",
        "[$I, $I] | [$I, $I, $I] | $L + $L | $G[$Z] | $A[$S] | $A[$L] | $L[$S] | $L[$L] | [$I for @I in $S] | [$I for @C in $Z if $T] | (if $T then $L else $L)",
    ),
    (
        Kind::Cells,
        'Z',
        "cells | keys(g) | area(g) | rows[1] | last(columns) | compass",
        "$Z + $Z | $Z - $Z | $Z & $Z | cells - $Z | {$C, $C} | {@C for @C in $Z if $T} \
         | (if $T then $Z else $Z) | $E & cells | $Y[$I] | {c for l in $K, c in l}",
    ),
    (
        Kind::Links,
        'K',
        "links",
        "links - $K | $K + {link($C, $C)} | {link(c, d) for (c, d) in links if c in $Z and d in $Z}",
    ),
    (
        Kind::Roads,
        'O',
        "clique()",
        "clique() - $O | $O + {link($I % 5, 1)} | {l for l in $O if first(l) != $I}",
    ),
    (Kind::Rows, 'B', "items", "items - $B | {@R for @R in $B if $T}"),
    (Kind::Row, 'R', "first(items) | last(items)", "first($B) | last($B)"),
    (Kind::Grid, 'G', "g", "(if $T then $G else $G)"),
    (Kind::Array, 'A', "", ""),
    (Kind::Nested, 'N', "", ""),
    (
        Kind::Truths,
        'U',
        "[$T, $T] | [c in $Z for c in cells] | [i in $S for i in 0..4] | [l in $K for l in links]",
        "[$T, $T, $T] | [$T for @C in $Z] | $U + $U",
    ),
    (Kind::Corner, 'P', "corner((2, 2)) | corner((1, 2))", "(if $T then $P else $P)"),
    (Kind::Corners, 'Q', "{corner(c) for c in $Z}", "$Q + {$P}"),
    (Kind::Fence, 'F', "{l for c in $Z, l in sides(c)}", "$F - $F"),
    (Kind::Line, 'E', "[$C, $C]", "[$C, $C, $C] | $E + $E"),
    (Kind::Blocks, 'Y', "rows | [$Z, $Z]", "[$Z] + $Y | (if $T then $Y else $Y)"),
    (Kind::Loads, 'M', "", ""),
    (
        Kind::Arcs,
        'D',
        "{(a, b) for (a, b) in $K} | {(a, b) for a in $Z & cells, b in $Z & cells if a != b}",
        "$D + {(b, a) for (a, b) in $D} | $D + {($C, $C)} | $D - $D | {(a, b) for (a, b) in $D if $T}",
    ),
];

/// Rules that reach the back ends as whole globals.
const WHOLE: &str = "distinct($G) | distinct($A) | connected($Z) | connected(cells - $Z) | $T implies connected($Z) \
    | loop($K) | loop($O) | path($K, (1, 1)) | path($K, (1, 1), last(cells)) | path($O, 2) | path($O, 1, 3) \
    | circuit($D) | circuit({(a, b) for (a, b) in $O if a + 1 = b} + {(b, a) for (a, b) in $O if a + 1 != b or $T}) \
    | disjoint([$I, $I, $I], [2, 1, 3]) | disjoint($A, [i % 3 for i in $A]) | disjoint($G, [1 for c in $G]) \
    | disjoint([$I for i in $S], [2 for i in $S]) | $T implies loop($O) | sequence($G, steps(\"king\")) | sequence($G, steps(\"hex\")) | sequence($G, {east, south, (1, -1)})";

pub(super) struct Writer<'a> {
    rng: &'a mut Rng,
    /// The unknowns, then the binders in scope.
    names: Vec<(String, Kind)>,
}

pub(super) fn letter_of(kind: Kind) -> char {
    TEMPLATES.iter().find(|entry| entry.0 == kind).expect("each kind has a letter").1
}

fn kind_of(letter: char) -> Kind {
    TEMPLATES.iter().find(|entry| entry.1 == letter).expect("each letter has a kind").0
}

impl<'a> Writer<'a> {
    pub(super) fn new(rng: &'a mut Rng, scene: &Scene) -> Self {
        Self {
            rng,
            names: scene.unknowns.iter().map(|(name, kind, _)| (name.clone(), *kind)).collect(),
        }
    }

    pub(super) fn knowing(mut self, name: &str, kind: Kind) -> Self {
        self.names.push((name.to_owned(), kind));
        self
    }

    pub(super) fn rule(&mut self) -> String {
        let (templates, depth) = match self.rng.u8(..8) {
            0 | 1 => (WHOLE, 1),
            2 => ("$T for @I in $S | $T for @C in $Z if $T", 3),
            _ => ("$T", self.rng.usize(2..5)),
        };
        format!("rule {}", self.fill(templates, depth))
    }

    /// A rule about this call, which stands by itself, negated, implied or counted.
    pub(super) fn rule_about(&mut self, call: &Call) -> Option<String> {
        let (own, text) = (letter_of(call.kind), &call.template);
        let mut conditions = match call.kind {
            Kind::Truth => text.clone(),
            _ => format!("{text} = ${own} | {text} != ${own} | ${own} < {text}"),
        };
        match call.kind {
            Kind::Int => conditions += &format!(" | {text} = 2 | {text} = 4 | {text} <= 1"),
            Kind::List => conditions += &format!(" | {text} = [2] | {text} = [1, 1] | {text} = []"),
            Kind::Cells | Kind::Line => {
                let sizes = ["= 2", "< 3", "> 1", "= $I", "- 1 <= 1", "+ 1 = 3"]
                    .map(|it| format!("size({text}) {it}"));
                conditions += &format!(" | {} | $C in {text}", sizes.join(" | "));
                conditions += &format!(" | all(v.row = 1 or v not in $Z for v in {text})");
            }
            _ => {}
        }
        let condition = self.is_possible(text).then(|| self.fill(&conditions, 1))?;
        let place = self.fill("? | ? | not ? | $T implies ? | ? or $T | ? + $T = 1", 2);
        Some(format!("rule {}", place.replace('?', &format!("({condition})"))))
    }

    pub(super) fn write(&mut self, kind: Kind, depth: usize) -> String {
        let (.., leaves, others) =
            TEMPLATES.iter().find(|entry| entry.0 == kind).expect("each kind has templates");
        let named: Vec<_> =
            self.names.iter().filter(|name| name.1 == kind).map(|name| name.0.clone()).collect();
        if depth > 0 && !others.is_empty() && self.rng.u8(..4) > u8::from(kind != Kind::Truth) {
            let calls = CALLS.iter().filter(|call| call.kind == kind && self.rng.bool());
            let templates = calls.fold(others.to_string(), |all, it| all + " | " + &it.template);
            format!("({})", self.fill(&templates, depth))
        } else if !named.is_empty() && (leaves.is_empty() || self.rng.u8(..4) > 0) {
            named[self.rng.usize(..named.len())].clone()
        } else {
            format!("({})", self.fill(leaves, 1))
        }
    }

    /// A kind with no leaves needs an unknown.
    fn is_possible(&self, template: &str) -> bool {
        let kinds = template.split('$').skip(1).map(|rest| kind_of(rest.as_bytes()[0].into()));
        let has_leaves = |kind| TEMPLATES.iter().any(|it| it.0 == kind && !it.2.is_empty());
        kinds.into_iter().all(|kind| has_leaves(kind) || self.names.iter().any(|it| it.1 == kind))
    }

    fn fill(&mut self, templates: &str, depth: usize) -> String {
        let templates: Vec<_> = templates.split(" | ").filter(|it| self.is_possible(it)).collect();
        let template = templates[self.rng.usize(..templates.len())];
        let outer = self.names.len();
        let binder = template
            .split_once('@')
            .map(|(_, rest)| (format!("v{outer}"), kind_of(rest.as_bytes()[0].into())));
        let (mut text, mut signs) = (String::new(), template.chars());
        while let Some(sign) = signs.next() {
            if !matches!(sign, '$' | '@') {
                text.push(sign);
                continue;
            }
            let kind = kind_of(signs.next().expect("a letter follows"));
            // A binder is in scope everywhere but in its own set.
            self.names.extend(binder.clone().filter(|_| !text.ends_with(&format!("v{outer} in "))));
            text += &if sign == '@' { format!("v{outer}") } else { self.write(kind, depth - 1) };
            self.names.truncate(outer);
        }
        text
    }
}

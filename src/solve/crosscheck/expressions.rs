//! Random well-typed expressions, from a table of templates.
//!
//! In a template, `$I` is a random expression of the kind with that letter. `@I` names a new binder
//! of that kind, the same one each time it stands in the template.

use fastrand::Rng;

use super::scene::Scene;

/// What the models of a test run must have used between them. `_` is a space.
pub(super) const VOCABULARY: &str = "_+_ _-_ _*_ _/_ _%_ _&_ .. _=_ _!=_ _<_ _<=_ _>_ _>=_ _in_ not_in _and_ _or_ \
    not_ _implies_ (if sum( size( any( all( min( max( abs( first( last( keys( area( link( rows columns regions( \
    windows( beside( around( ray( compass steps( borders sides( links distinct( sequence( path( loop( connected( \
    minimize maximize .weight .row twice( near(";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Truth,
    Int,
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
}

/// Each kind's letter, its leaves and its other templates. ` | ` parts two templates.
const TEMPLATES: [(Kind, char, &str, &str); 14] = [
    (
        Kind::Truth,
        'T',
        "true | false",
        "$I = $I | $I != $I | $I < $I | $I <= $I | $I > $I | $I >= $I | $I = $I | $I in $S | $I not in $S | $I in $L \
         | $I in $I..$I | $C in $Z | $C = $C | $C < $C | $W = $W | $W > $W | $S = $S | $S < $S | $Z != $Z | $L = $L \
         | $L <= $L | $G = $G | $A != $A | $A < $A | link($C, $C) in $K | link($I, $I) in $O | $R in $B | $T = $T \
         | $T and $T | $T or $T | $T implies $T | not $T | (if $T then $T else $T) | near($I, $I) | [$T, $T][$I] \
         | any($T for @I in $S) | all($T for @C in $Z) | all($T for @I in $L if $T) | any([$T, $T]) | all([$T, $T]) \
         | distinct($L) | distinct($G) | distinct($A) | distinct([$C, $C, $C]) | distinct([$S, $S]) | connected($Z) \
         | loop($K) | loop($O) | path($K, $C) | path($K, $C, $C) | path($O, $I) | path($O, $I, $I) \
         | sequence($G, steps(\"king\")) | sequence($G, compass) | sequence($G, {east, south, (1, -1)})",
    ),
    (
        Kind::Int,
        'I',
        "0 | 1 | 2 | 3 | -1 | k | width | 150",
        "$I + $I | $I - $I | $I * $I | 2 * $I | $I / $I | $I % $I | $I / -2 | $I % 3 | -$I | abs($I) | twice($I) \
         | (if $T then $I else $I) | $T + 0 | sum($L) | sum($S) | sum($G) | size($S) | size($L) | size($Z) | size($K) \
         | size($O) | size($B) | min($L) | max($L) | min($S) | max($I, $I) | first($L) | last($L) | last($S) \
         | $G[$C] | $A[$I] | $L[$I] | $C.row | $R.weight + 0 | sum(@R.weight for @R in $B) | sum($T for @C in $Z) \
         | sum(a * b for (a, b) in $O) | size(borders & sides($C))",
    ),
    (
        Kind::Cell,
        'C',
        "(1, 1) | (1, 2) | (2, 1) | last(cells) | east",
        "$C + $C | $C - south | $I * east + $C | ($I % 3, 1) | first($Z) | max($Z) | (if $T then $C else $C) | first(first($K))",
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
        "$S + $S | $S - $S | $S & $S | {$I, $I} | $I % 4..2 | {$I for @I in $S if $T} | (if $T then $S else $S) | $N[$I] | keys($A)",
    ),
    (
        Kind::List,
        'L',
        "[1, 2, 2] | [3]",
        "[$I, $I] | [$I, $I, $I] | $L + $L | $G[$Z] | $A[$S] | $A[$L] | [$I for @I in $S] | [$I for @C in $Z if $T] | (if $T then $L else $L)",
    ),
    (
        Kind::Cells,
        'Z',
        "cells | keys(g) | area(g) | rows[1] | last(columns) | compass",
        "$Z + $Z | $Z - $Z | $Z & $Z | cells - $Z | beside($C) | around($C) | {$C, $C} | {@C for @C in $Z if $T} \
         | (if $T then $Z else $Z) | ray($C, east) & cells | regions(g)[$I] | windows(1, 2)[$I] | {c for l in $K, c in l}",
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
];

/// Rules that reach the back ends as whole globals.
const WHOLE: &str = "distinct($G) | distinct($A) | connected($Z) | connected(cells - $Z) | $T implies connected($Z) \
    | loop($K) | loop($O) | path($K, (1, 1)) | path($K, (1, 1), last(cells)) | path($O, 2) | path($O, 1, 3) \
    | $T implies loop($O) | sequence($G, steps(\"king\")) | sequence($G, steps(\"hex\")) | sequence($G, {east, south, (1, -1)})";

pub(super) struct Writer<'a> {
    rng: &'a mut Rng,
    /// The unknowns, then the binders in scope.
    names: Vec<(String, Kind)>,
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

    pub(super) fn write(&mut self, kind: Kind, depth: usize) -> String {
        let (.., leaves, others) =
            TEMPLATES.iter().find(|entry| entry.0 == kind).expect("each kind has templates");
        let named: Vec<_> =
            self.names.iter().filter(|name| name.1 == kind).map(|name| name.0.clone()).collect();
        if depth > 0 && !others.is_empty() && self.rng.u8(..4) > u8::from(kind != Kind::Truth) {
            format!("({})", self.fill(others, depth))
        } else if !named.is_empty() && (leaves.is_empty() || self.rng.u8(..4) > 0) {
            named[self.rng.usize(..named.len())].clone()
        } else {
            format!("({})", self.fill(leaves, 1))
        }
    }

    fn fill(&mut self, templates: &str, depth: usize) -> String {
        // Two kinds have no leaves, and so need an unknown.
        let has = |kind| self.names.iter().any(|name| name.1 == kind);
        let is_possible = |template: &&str| {
            (!template.contains("$A") || has(Kind::Array))
                && (!template.contains("$N") || has(Kind::Nested))
        };
        let templates: Vec<_> = templates.split(" | ").filter(is_possible).collect();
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

//! The types of puzzle that have both a built-in model and an address.

use super::codes::Code::{self, Digits, Gaps, Hex, Packed, Small};
use super::codes::UNTOLD;
use super::rooms::Plan;
use super::sections::Section::{self, *};
use super::sections::Words;

pub(super) struct Type {
    pub(super) model: &'static str,
    /// What an address calls it. The first name is the one that is written.
    pub(super) names: &'static [&'static str],
    pub(super) sections: &'static [Section],
    /// The value that the rules of this type give to a `param`.
    pub(super) param: Option<(&'static str, &'static str)>,
}

const fn of(
    model: &'static str,
    names: &'static [&'static str],
    sections: &'static [Section],
) -> Type {
    Type { model, names, sections, param: None }
}

const THIRDS: Code = Packed(3, 3);
const TWO_SIDES: &[&str] = &["top", "left"];
const ALL_SIDES: &[&str] = &["top", "bottom", "left", "right"];

const WALLS: Words = &[(UNTOLD, "#")];
/// An untold number says nothing.
const IDLE: Words = &[(UNTOLD, "")];
const STONES: Words = &[(1, "w"), (2, "b")];
const LETTERS: Words =
    &[(1, "A"), (2, "B"), (3, "C"), (4, "D"), (5, "E"), (6, "F"), (7, "G"), (8, "H"), (9, "I")];
const SHIPS: Words = &[(0, "~"), (1, "^"), (2, "v"), (3, "<"), (4, ">"), (5, "m"), (6, "o")];

const NUMBERS: Section = Cells("clue", Hex, &[]);
const PLAIN: Plan = Plan::of("room");
const NUMBERED: Plan = Plan { totals: Some("total"), ..PLAIN };
const ROOMS: Section = Rooms(PLAIN);
const NUMBERED_ROOMS: Section = Rooms(NUMBERED);
const REGIONS: Section = Rooms(Plan::of("region"));
const CIRCLES: Section = NumbersOr("clue", "circle", "o");
const COUNTS: Section = Sides("count", TWO_SIDES, Hex, IDLE);

#[rustfmt::skip]
pub(super) const TYPES: &[Type] = &[
    of("akari", &["akari", "lightup", "bijutsukan"], &[Cells("clue", Small, WALLS)]),
    of("aqre", &["aqre"], &[NUMBERED_ROOMS]),
    of("araf", &["araf"], &[NUMBERS]),
    of("battleships", &["battleship"], &[COUNTS, Cells("hint", Hex, SHIPS), Fleet("fleet")]),
    of("cave", &["cave", "bag", "corral"], &[NUMBERS]),
    of("countryroad", &["country"], &[NUMBERED_ROOMS]),
    of("creek", &["creek"], &[Corners("clue")]),
    of("doppelblock", &["doppelblock"], &[Sides("total", TWO_SIDES, Hex, &[])]),
    of("easyabc", &["easyasabc"],
        &[Count("letters"), Sides("seen", ALL_SIDES, Hex, LETTERS), OptionalCells("clue", LETTERS)]),
    of("fillomino", &["fillomino"], &[NUMBERS]),
    of("galaxies", &["tentaisho"], &[Points("dot", &[(1, "o"), (2, "o")])]),
    of("hashi", &["hashi", "hashikake", "bridges"], &[Cells("island", Hex, &[])]),
    of("heyawake", &["heyawake", "heyawacky"], &[Rooms(Plan { inner: Some("border"), ..NUMBERED })]),
    of("hitori", &["hitori"], &[Cells("n", Digits(36), &[])]),
    of("kakurasu", &["box"], &[Sides("total", TWO_SIDES, Digits(32), &[])]),
    of("kakuro", &["kakuro"], &[Totals("down", "across")]),
    of("kuromasu", &["kurodoko"], &[CIRCLES]),
    of("kurotto", &["kurotto"], &[CIRCLES]),
    of("lits", &["lits"], &[Rooms(Plan { inner: Some("border"), ..PLAIN })]),
    of("magnets", &["magnets"], &[Poles("count"), Rooms(Plan::of("plate"))]),
    of("masyu", &["masyu", "mashu", "pearl"], &[Cells("pearl", THIRDS, STONES)]),
    of("nonogram", &["nonogram"], &[Runs("clue")]),
    of("norinori", &["norinori"], &[ROOMS]),
    Type { param: Some(("fill", "false")), ..of("numberlink", &["numlin", "numberlink"], &[Labels("label")]) },
    Type { param: Some(("fill", "true")), ..of("numberlink", &["arukone"], &[Labels("label")]) },
    of("nurikabe", &["nurikabe"], &[NumbersOr("clue", "open", "?")]),
    of("nurimisaki", &["nurimisaki"], &[CIRCLES]),
    of("ripple", &["ripple", "hakyukoka"], &[ROOMS, NUMBERS]),
    of("shakashaka", &["shakashaka"], &[Cells("clue", Small, WALLS)]),
    of("shikaku", &["shikaku"], &[NUMBERS]),
    of("shimaguni", &["shimaguni"], &[NUMBERED_ROOMS]),
    of("simpleloop", &["simpleloop"], &[Cells("wall", Packed(5, 2), &[(1, "#")])]),
    of("skyscrapers", &["skyscrapers", "building", "skyscraper"], &[
        Fixed("tallest", |width| width), Fixed("diagonals", |_| 0),
        Sides("seen", ALL_SIDES, Hex, &[]), OptionalCells("clue", &[]),
    ]),
    of("slant", &["gokigen"], &[Corners("clue")]),
    of("slitherlink", &["slither", "slitherlink"], &[Cells("clue", Small, IDLE)]),
    of("snake", &["snake"], &[Cells("end", THIRDS, &[(2, "o")]), COUNTS]),
    of("starbattle", &["starbattle"], &[Param("stars"), REGIONS]),
    of("sudoku", &["sudoku"], &[NUMBERS]),
    of("suguru", &["suguru"], &[REGIONS, NUMBERS]),
    of("tatamibari", &["tatamibari"], &[Cells("sign", Hex, &[(1, "|"), (2, "-"), (3, "+")])]),
    of("tents", &["tents"], &[COUNTS, Cells("tree", Gaps, &[(1, "T")])]),
    of("yajilin", &["yajilin", "yajirin"], &[Arrows("count", "way")]),
    of("yinyang", &["yinyang"], &[Cells("stone", THIRDS, STONES)]),
];

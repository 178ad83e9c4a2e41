//! The table of built-in models, and the other names by which people know them.

use itertools::Itertools;

use super::{Hooks, crucible, hidato, numberlink, resilience, sokoban, stones, tron};
use crate::error::Error;

pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
    /// A file of instances.
    pub(crate) sample: &'static str,
    pub(crate) hooks: Hooks,
}

macro_rules! built_in {
    ($name:literal) => {
        built_in!($name, Hooks::NOTHING)
    };
    ($name:literal, $hooks:expr) => {
        built_in!($name, $hooks, concat!("library/", $name))
    };
    ($name:literal, $hooks:expr, $sample:expr) => {
        BuiltIn {
            name: $name,
            text: include_str!(concat!("../../models/", $name, ".gw")),
            sample: include_str!(concat!("../../examples/", $sample, ".txt")),
            hooks: $hooks,
        }
    };
}

/// Each under its heading.
pub(crate) const GROUPS: &[(&str, &[BuiltIn])] = &[
    (
        "Numbers along a path",
        &[built_in!("hidato", hidato::HOOKS, "hidato/monday"), built_in!("numbersnake")],
    ),
    (
        "Sudoku and Latin squares",
        &[
            built_in!("sudoku"),
            built_in!("killer"),
            built_in!("jigsaw"),
            built_in!("samurai"),
            built_in!("marginsudoku"),
            built_in!("variant-sudoku"),
            built_in!("consecutive"),
            built_in!("doppelblock"),
            built_in!("easyabc"),
            built_in!("futoshiki"),
            built_in!("kenken"),
            built_in!("mathrax"),
            built_in!("renban"),
            built_in!("skyscrapers"),
            built_in!("str8ts"),
        ],
    ),
    (
        "Other puzzles to fill in",
        &[
            built_in!("binairo"),
            built_in!("kakuro"),
            built_in!("magnets"),
            built_in!("ripple"),
            built_in!("suguru"),
            built_in!("tenner"),
        ],
    ),
    (
        "Shading",
        &[
            built_in!("aqre"),
            built_in!("cave"),
            built_in!("creek"),
            built_in!("heyawake"),
            built_in!("hitori"),
            built_in!("kakurasu"),
            built_in!("kuromasu"),
            built_in!("kurotto"),
            built_in!("lits"),
            built_in!("mosaic"),
            built_in!("nonogram"),
            built_in!("norinori"),
            built_in!("nurikabe"),
            built_in!("nurimisaki"),
            built_in!("shimaguni"),
            built_in!("snake"),
            built_in!("thermometers"),
            built_in!("yinyang"),
        ],
    ),
    (
        "Things to place",
        &[
            built_in!("akari"),
            built_in!("battleships"),
            built_in!("minesweeper"),
            built_in!("pills"),
            built_in!("shakashaka"),
            built_in!("starbattle"),
            built_in!("tents"),
        ],
    ),
    (
        "Loops and lines",
        &[
            built_in!("countryroad"),
            built_in!("hashi"),
            built_in!("masyu"),
            built_in!("numberlink", numberlink::HOOKS),
            built_in!("shingoki"),
            built_in!("simpleloop"),
            built_in!("slant"),
            built_in!("slitherlink"),
            built_in!("yajilin"),
        ],
    ),
    (
        "Regions",
        &[
            built_in!("araf"),
            built_in!("dominosa"),
            built_in!("fillomino"),
            built_in!("galaxies"),
            built_in!("shikaku"),
            built_in!("tatamibari"),
        ],
    ),
    (
        "Optimisation",
        &[
            built_in!("knapsack"),
            built_in!("diet"),
            built_in!("hidato-flow"),
            built_in!("longest-path"),
            built_in!("tsp"),
            built_in!("atsp"),
            built_in!("jobshop"),
            built_in!("facility"),
            built_in!("resilience", resilience::HOOKS),
        ],
    ),
    (
        "Moves and games",
        &[
            built_in!("sliding"),
            built_in!("sokoban", sokoban::HOOKS),
            built_in!("crucible", crucible::HOOKS),
            built_in!("stones", stones::HOOKS),
            built_in!("tron", tron::HOOKS),
        ],
    ),
];

/// A `param`, and its value.
type Setting = (&'static str, &'static str);

/// A name, the model that it stands for, and any setting that it implies.
const OTHER_NAMES: &[(&str, &str, Option<Setting>)] = &[
    ("Numbrix", "hidato", Some(("adjacency", "rook"))),
    ("Hidoku", "hidato", None),
    ("Light Up", "akari", None),
    ("Towers", "skyscrapers", None),
    ("Bridges", "hashi", None),
    ("Hashiwokakero", "hashi", None),
    ("Takuzu", "binairo", None),
    ("Picross", "nonogram", None),
    ("Griddlers", "nonogram", None),
    ("Calcudoku", "kenken", None),
    ("Mathdoku", "kenken", None),
    ("Killer Sudoku", "killer", None),
    ("Jigsaw Sudoku", "jigsaw", None),
    ("Tectonic", "suguru", None),
    ("Cross Sums", "kakuro", None),
    ("Loopy", "slitherlink", None),
    ("Fences", "slitherlink", None),
    ("Pearl", "masyu", None),
    ("Arukone", "numberlink", None),
    ("Unequal", "futoshiki", None),
    ("Tentai Show", "galaxies", None),
    ("Gokigen", "slant", None),
    ("Kurodoko", "kuromasu", None),
    ("Corral", "cave", None),
    ("Fill-a-Pix", "mosaic", None),
    ("Bimaru", "battleships", None),
    ("Ripple Effect", "ripple", None),
    ("Easy as ABC", "easyabc", None),
    ("Tenner Grid", "tenner", None),
];

/// A name without its case, spaces and hyphens.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).map(|c| c.to_ascii_lowercase())
}

impl BuiltIn {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> + Clone {
        GROUPS.iter().flat_map(|(_, models)| *models)
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self, Error> {
        Self::known_as(name).map(|(built_in, _)| built_in)
    }

    /// The model of this name or of another usual one, with the setting that the name implies.
    pub(crate) fn known_as(name: &str) -> Result<(&'static Self, Option<Setting>), Error> {
        let other = OTHER_NAMES.iter().find(|(other, ..)| letters(other).eq(letters(name)));
        let (own, setting) = other.map_or((name, None), |&(_, own, setting)| (own, setting));
        let built_in = Self::all().find(|built_in| letters(built_in.name).eq(letters(own)));
        built_in.map(|built_in| (built_in, setting)).ok_or_else(|| {
            let names = Self::all().map(|it| it.name).chain(OTHER_NAMES.iter().map(|it| it.0));
            Error::new(format!("there is no built-in model `{name}`"))
                .help("`gridwright models` lists them")
                .suggest(name, names)
        })
    }

    pub(crate) fn other_names(&self) -> impl Iterator<Item = &'static str> {
        OTHER_NAMES.iter().filter(|(_, own, _)| *own == self.name).map(|(other, ..)| *other)
    }

    /// The first sentence of the comment that opens its file.
    pub(crate) fn summary(&self) -> String {
        let rules = self.text.lines().map_while(|line| line.strip_prefix("# ")).join(" ");
        let is_end = |(at, _): &(usize, &str)| !rules[..*at].ends_with('.');
        rules
            .match_indices(". ")
            .find(is_end)
            .map_or(rules.clone(), |(at, _)| rules[..=at].to_owned())
    }
}

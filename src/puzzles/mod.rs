//! The built-in models, and the tuned solvers that some of them have.

mod hidato;

use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::error::Error;
use crate::record::{Halt, Instance, Value};

pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
    pub(crate) tuned: Option<Tuned>,
}

/// A puzzle's own search, which has its own checker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuned {
    /// Offers every checked solution, and counts its nodes.
    pub(crate) search: fn(&Instance, Budget<'_>, &mut u64, &mut dyn Answers) -> Result<(), Halt>,
    /// Says why there is no solution, where a short argument shows it.
    pub(crate) refute: fn(&Instance) -> Option<String>,
}

/// Takes checked solutions, and says whether to look for another.
pub(crate) trait Answers {
    /// `answer` builds the value of each `find`. It is not called for a solution that is only counted.
    fn accept(&mut self, answer: &dyn Fn() -> Vec<Value>) -> ControlFlow<()>;
}

macro_rules! built_in {
    ($name:literal) => {
        built_in!($name, None)
    };
    ($name:literal, $tuned:expr) => {
        BuiltIn {
            name: $name,
            text: include_str!(concat!("../../models/", $name, ".gw")),
            tuned: $tuned,
        }
    };
}

pub(crate) const BUILT_INS: &[BuiltIn] = &[
    built_in!("hidato", Some(hidato::TUNED)),
    built_in!("sudoku"),
    built_in!("killer"),
    built_in!("suguru"),
    built_in!("binairo"),
    built_in!("kakuro"),
    built_in!("hitori"),
    built_in!("akari"),
    built_in!("starbattle"),
    built_in!("nurikabe"),
    built_in!("slitherlink"),
    built_in!("masyu"),
    built_in!("numberlink"),
    built_in!("knapsack"),
    built_in!("tsp"),
    built_in!("longest-path"),
];

impl BuiltIn {
    pub(crate) fn named(name: &str) -> Result<&'static Self, Error> {
        BUILT_INS.iter().find(|built_in| built_in.name == name).ok_or_else(|| {
            Error::new(format!("there is no built-in model `{name}`"))
                .help("`gridwright models` lists them")
                .suggest(name, BUILT_INS.iter().map(|built_in| built_in.name))
        })
    }

    /// The comment that opens its file.
    pub(crate) fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or("").trim_start_matches("# ")
    }
}

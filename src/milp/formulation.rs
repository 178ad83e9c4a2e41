//! The ways to write each global as rows.

use itertools::Itertools;

use crate::error::Error;
use crate::flat::Global;

/// A way to write a global constraint as rows of a MILP.
///
/// It applies to each global that has it. The others keep their default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Formulation {
    /// A binary for each place and value.
    Assignment,
    /// Degree rows, with subtour and connectivity cuts added between solves.
    Cuts,
    /// One commodity that flows from a root to every point.
    Flow,
    /// The order variables of Miller, Tucker and Zemlin.
    Mtz,
}

impl Formulation {
    pub(crate) const ALL: [Self; 4] = [Self::Assignment, Self::Cuts, Self::Flow, Self::Mtz];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Assignment => "assignment",
            Self::Cuts => "cuts",
            Self::Flow => "flow",
            Self::Mtz => "mtz",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, Error> {
        let names = Self::ALL.map(Self::name);
        Self::ALL.into_iter().find(|formulation| formulation.name() == name).ok_or_else(|| {
            Error::new(format!("there is no formulation `{name}`"))
                .help(format!("choose from {}", names.join(", ")))
                .suggest(name, names)
        })
    }

    /// The default first.
    fn of(global: Global) -> &'static [Self] {
        match global {
            Global::Distinct => &[Self::Assignment],
            Global::Sequence => &[Self::Assignment, Self::Flow, Self::Mtz],
            Global::Path | Global::Loop => &[Self::Cuts, Self::Flow, Self::Mtz],
            Global::Connected => &[Self::Cuts, Self::Flow],
        }
    }

    /// The one that `global` gets when `wanted` is asked for.
    pub(super) fn chosen(wanted: Option<Self>, global: Global) -> Self {
        let own = Self::of(global);
        wanted.filter(|wanted| own.contains(wanted)).unwrap_or(own[0])
    }

    /// What each global gets. Two requests with the same choices give the same MILP.
    pub(crate) fn choices(wanted: Option<Self>, globals: &[Global]) -> Vec<Self> {
        globals.iter().map(|&global| Self::chosen(wanted, global)).collect()
    }

    pub(crate) fn needs_cuts(wanted: Option<Self>, globals: &[Global]) -> bool {
        Self::choices(wanted, globals).contains(&Self::Cuts)
    }

    /// One request for each different MILP that a model with these globals has.
    pub(crate) fn all_for(globals: &[Global]) -> Vec<Option<Self>> {
        let is_offered =
            |formulation: &Self| globals.iter().any(|&g| Self::of(g)[1..].contains(formulation));
        [None].into_iter().chain(Self::ALL.into_iter().filter(is_offered).map(Some)).collect()
    }

    /// What to call the MILP that a model with these globals gets when `wanted` is asked for.
    pub(crate) fn label(wanted: Option<Self>, globals: &[Global]) -> String {
        let used = |global: &Global| Self::chosen(wanted, *global);
        match wanted.filter(|wanted| globals.iter().map(used).contains(wanted)) {
            Some(wanted) => wanted.name().to_owned(),
            None if globals.is_empty() => "linear".to_owned(),
            None => globals.iter().map(|global| used(global).name()).sorted().dedup().join("+"),
        }
    }
}

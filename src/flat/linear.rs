//! Sums of variables with whole coefficients.

use super::Var;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Atom {
    Var(Var),
    /// 1 if the variable has this value, else 0.
    Is(Var, i64),
}

impl Atom {
    pub(crate) fn var(self) -> Var {
        match self {
            Self::Var(var) | Self::Is(var, _) => var,
        }
    }

    pub(crate) fn value(self, values: &[i64]) -> i64 {
        match self {
            Self::Var(var) => values[var.index()],
            Self::Is(var, value) => (values[var.index()] == value).into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    /// Ascending, with each atom once and no factor zero.
    pub(crate) terms: Vec<(Atom, i64)>,
    pub(crate) constant: i64,
}

impl Linear {
    pub(crate) fn constant(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub(crate) fn atom(atom: Atom) -> Self {
        Self { terms: vec![(atom, 1)], constant: 0 }
    }

    /// The sum of each part times its factor, unless a coefficient overflows.
    pub(crate) fn combine<'a>(parts: impl IntoIterator<Item = (&'a Self, i64)>) -> Option<Self> {
        let (mut terms, mut constant) = (Vec::new(), 0_i128);
        for (part, factor) in parts {
            let scaled = |value: i64| i128::from(value) * i128::from(factor);
            terms.extend(part.terms.iter().map(|&(atom, value)| (atom, scaled(value))));
            constant = constant.checked_add(scaled(part.constant))?;
        }
        terms.sort_unstable_by_key(|&(atom, _)| atom);
        let mut gathered = Vec::with_capacity(terms.len());
        for like in terms.chunk_by(|a, b| a.0 == b.0) {
            let factor = like.iter().try_fold(0_i128, |sum, term| sum.checked_add(term.1))?;
            if factor != 0 {
                gathered.push((like[0].0, i64::try_from(factor).ok()?));
            }
        }
        gathered.shrink_to_fit();
        Some(Self { terms: gathered, constant: constant.try_into().ok()? })
    }

    /// The least and greatest value, given each atom's.
    pub(crate) fn bounds(&self, of: impl Fn(Atom) -> (i64, i64)) -> (i128, i128) {
        let start = (self.constant.into(), self.constant.into());
        self.terms.iter().fold(start, |(least, most): (i128, i128), &(atom, factor)| {
            let (low, high) = of(atom);
            let [a, b] = [low, high].map(|end| i128::from(end) * i128::from(factor));
            (least.saturating_add(a.min(b)), most.saturating_add(a.max(b)))
        })
    }

    pub(crate) fn value(&self, values: &[i64]) -> i128 {
        self.bounds(|atom| (atom.value(values), atom.value(values))).0
    }
}

//! The rules and the known values that force a step.
//!
//! With the step denied, they are a conflict. Rules are offered nearest first, a few and then twice as
//! many, so that the conflict is a local one, and then each is left out that can be.

use itertools::Itertools;

use super::conflict::{Rules, sift};
use super::inquiry::{Inquiry, Reply};
use crate::budget::Budget;
use crate::flat::{Flat, Lit, Switch};
use crate::record::Halt;

/// Rules, and what is known already.
type Premises = (Vec<Switch>, Vec<Lit>);

/// The conflicts that may go into showing that one reason is not needed.
const PATIENCE: u64 = 2000;

pub(crate) struct Reasons<'a> {
    /// The rules that cannot be assumed, which are named together or not at all.
    whole: Vec<Switch>,
    assumed: Vec<Switch>,
    /// Without the `whole` rules, and then with them if there are any.
    inquiries: Vec<Inquiry<'a>>,
}

impl<'a> Reasons<'a> {
    pub(crate) fn new(
        flat: &Flat,
        switches: Vec<Switch>,
        budget: Budget<'a>,
    ) -> Result<Self, Halt> {
        let rules = Rules { flat, switches, budget };
        let (whole, assumed) = rules.by_kind();
        let inquiry = |fixed: &[Switch]| Inquiry::new(&rules.with_only(fixed, &assumed)?, budget);
        let inquiries = [&[][..], &whole]
            .into_iter()
            .dedup_by(|a, b| a.len() == b.len())
            .map(inquiry)
            .try_collect()?;
        Ok(Self { whole, assumed, inquiries })
    }

    /// Rules, and some of `known`, from which `step` follows. `known` is in order of preference, and
    /// `distance` says how far from the step a rule is. `None` if it does not follow at all.
    pub(crate) fn behind(
        &mut self,
        step: Lit,
        known: &[Lit],
        distance: impl Fn(&Switch) -> u64,
    ) -> Result<Option<Premises>, Halt> {
        self.assumed.sort_by_cached_key(|switch| (distance(switch), switch.origin));
        let switches = self.assumed.iter().map(|switch| switch.is_on).collect_vec();
        let counts = std::iter::successors(Some(1), |count| Some(2 * count))
            .take_while(|&it| it < switches.len());
        for (count, at) in counts.chain([switches.len()]).cartesian_product(0..self.inquiries.len())
        {
            let is_last = count == switches.len() && at + 1 == self.inquiries.len();
            let inquiry = &mut self.inquiries[at];
            // Those of `open` that the proof has used, farthest first.
            let mut core = |fixed: &[Lit], open: &[Lit], patience| {
                let assumed =
                    [!step].iter().chain(fixed).chain(open.iter().rev()).copied().collect_vec();
                let Reply::Core(core) = inquiry.ask(&assumed, patience)? else { return Ok(None) };
                Ok::<_, Halt>(Some(
                    open.iter().copied().filter(|lit| core.contains(lit)).collect_vec(),
                ))
            };
            let [rules, values] =
                [&switches[..count], known].map(|lits| lits.iter().rev().copied().collect_vec());
            let Some(mut rules) = core(known, &rules, if is_last { u64::MAX } else { PATIENCE })?
            else {
                continue;
            };
            sift(&mut rules, |kept| core(known, kept, PATIENCE))?;
            let mut values = core(&rules, &values, PATIENCE)?.unwrap_or(values);
            sift(&mut values, |kept| core(&rules, kept, PATIENCE))?;
            let named = self.assumed.iter().filter(|switch| rules.contains(&switch.is_on));
            let named = named.chain(self.whole.iter().filter(|_| at > 0)).copied();
            return Ok(Some((named.sorted_by_key(|switch| switch.origin).collect(), values)));
        }
        Ok(None)
    }
}

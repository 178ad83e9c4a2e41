//! Which of a model's rules cannot all hold.
//!
//! Each rule has a [`Switch`]. The solver is asked for a solution while it assumes that they are on,
//! and when it finds none it names a *core*: the assumptions that its proof used. A core may still
//! have rules to spare, so each is left out in turn. Where the rest still conflict, their core takes
//! over; where they do not, the rule is needed.
//!
//! A whole global cannot be assumed, so it is in every core until it is left out. There may be
//! hundreds, so the rules are left out in runs that double with each success.

use super::cadical::Cadical;
use super::pumpkin::Pumpkin;
use super::solver::Solver;
use super::translate;
use crate::budget::Budget;
use crate::flat::{Constraint, Domain, Flat, Lit, Switch};
use crate::record::Halt;

/// Shrinks `conflict`, whose rules cannot all hold, until every one is needed. After a limit it is
/// still a conflict.
pub(crate) fn minimise_conflict(
    flat: &Flat,
    conflict: &mut Vec<Switch>,
    budget: Budget<'_>,
) -> Result<(), Halt> {
    let rules = Rules { flat, switches: conflict.clone(), budget };
    let solved = || Halt::Fault("the rules of an infeasible model do not conflict".to_owned());
    *conflict = rules.core(&[], conflict)?.ok_or_else(solved)?;
    let (mut needed, mut run) = (0, 1);
    while needed < conflict.len() {
        run = run.min(conflict.len() - needed);
        match rules.core(&conflict[..needed], &conflict[needed + run..])? {
            Some(core) => {
                conflict.splice(needed.., core);
                run *= 2;
            }
            None if run == 1 => needed += 1,
            None => run /= 2,
        }
    }
    Ok(())
}

struct Rules<'a> {
    flat: &'a Flat,
    switches: Vec<Switch>,
    budget: Budget<'a>,
}

impl Rules<'_> {
    /// Enough of `assumed` to conflict with `fixed`, or `None` if all of both can hold.
    fn core(&self, fixed: &[Switch], assumed: &[Switch]) -> Result<Option<Vec<Switch>>, Halt> {
        let flat = self.with_only(fixed, assumed);
        let (mut formula, numbers) = translate(&flat, self.budget)?;
        let facts: Vec<_> = assumed.iter().map(|switch| numbers.fact(switch.is_on)).collect();
        let Some(mut solver) = Cadical::new(&formula) else {
            // Pumpkin is asked for no core, and the runs do all the work.
            facts.iter().for_each(|&fact| formula.clause([fact]));
            return Ok(Pumpkin::new(formula).solve()?.is_none().then(|| assumed.to_vec()));
        };
        if solver.solve_assuming(&facts)?.is_some() {
            return Ok(None);
        }
        let mut has_whole = vec![false; flat.origins.len()];
        for (constraint, origin) in &flat.constraints {
            has_whole[*origin] |= is_whole(constraint);
        }
        let core = assumed.iter().zip(facts);
        let core = core.filter(|&(switch, fact)| has_whole[switch.origin] || solver.blames(fact));
        Ok(Some(core.map(|(switch, _)| *switch).collect()))
    }

    /// The model with `fixed` switched on, `assumed` left open, and all other rules off.
    fn with_only(&self, fixed: &[Switch], assumed: &[Switch]) -> Flat {
        let (mut flat, mut is_kept) = (self.flat.clone(), vec![false; self.flat.origins.len()]);
        for (switches, least, most) in [(&*self.switches, 0, 0), (fixed, 1, 1), (assumed, 0, 1)] {
            for switch in switches {
                flat.domains[switch.is_on.var.index()] = Domain::range(least, most);
                is_kept[switch.origin] = most == 1;
            }
        }
        let Flat { constraints, domains, .. } = &mut flat;
        constraints.retain_mut(|(constraint, origin)| match constraint {
            // A sum with no condition has better encodings.
            Constraint::Linear { when, .. } => match domains[when.var.index()].fixed() {
                Some(value) => {
                    let when = std::mem::replace(when, Lit::TRUE);
                    (value == when.value) == when.is_equal
                }
                None => true,
            },
            _ => is_kept[*origin] || !is_whole(constraint),
        });
        flat
    }
}

fn is_whole(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Distinct(_) | Constraint::Sequence(_) | Constraint::Trail(_))
}

//! A flat model whose rules can be switched off, one binding at a time.
//!
//! A switch is one more guard. So a requirement lapses with it, and a definition, which other rules
//! may share, does not. A global that goes to the back ends whole has no place for a guard: it is
//! switched off by leaving it out, and is known by its origin.

use super::{Grounded, Grounder, Stop, Unknowns};
use crate::budget::Budget;
use crate::flat::{Flat, Lit, Switch};
use crate::instance::Instance;
use crate::language::Program;
use crate::record::Halt;

pub(crate) fn ground_with_switches(
    program: &Program,
    instance: &Instance,
    budget: Budget<'_>,
) -> Result<(Flat, Unknowns, Vec<Switch>), Halt> {
    program.refuse_reals()?;
    let mut grounder = Grounder::new(program, instance, budget);
    grounder.switches = Some(Vec::new());
    match grounder.constraint_model() {
        Ok(()) => {}
        // The `find` or the objective that has no value is itself the conflict.
        Err(Stop::Absent) => {
            grounder.switched(|grounder| grounder.require([])).map_err(Stop::into_halt)?;
        }
        Err(stop) => return Err(stop.into_halt()),
    }
    let switches = grounder.switches.take().unwrap_or_default();
    grounder.finish().map(|(flat, unknowns)| (flat, unknowns, switches))
}

impl Grounder<'_> {
    /// Runs `post` under a new switch for the current origin, if switches are wanted.
    pub(super) fn switched<T>(
        &mut self,
        post: impl FnOnce(&mut Self) -> Grounded<T>,
    ) -> Grounded<T> {
        if self.switches.is_none() {
            return post(self);
        }
        let (is_on, origin) = (self.new_lit()?, self.flat.origins.len() - 1);
        self.switches.get_or_insert_default().push(Switch { is_on, origin });
        self.guards.push(is_on);
        let posted = post(self);
        self.guards.pop();
        posted
    }

    /// The guard that a rule has when it has no other.
    pub(super) fn switch(&self) -> Lit {
        self.switches.iter().flatten().next_back().map_or(Lit::TRUE, |switch| switch.is_on)
    }
}

//! The domains of unknowns and states, and the types of their values.

use super::{Checked, Checker, Type};
use crate::flat::Global;
use crate::language::program::Domain;
use crate::language::syntax::tree::{self, Expr};

impl<'a> Checker<'a> {
    /// The whole domain of a `find` or a `helper`.
    pub(super) fn unknown_domain(&mut self, domain: &'a tree::Domain) -> Checked<(Domain, Type)> {
        let tree::Domain::Partition(cells, family) = domain else { return self.domain(domain) };
        let part = Type::set(Type::Pair);
        let cells = self.set(cells).and_then(|cells| self.fit(cells, &part))?;
        let family = match family {
            Some(family) => {
                let family = self.set(family)?;
                Some(Box::new(self.fit(family, &Type::set(part.clone()))?))
            }
            None => {
                self.uses(Global::Connected);
                None
            }
        };
        Ok((Domain::Partition(cells, family), Type::list(part)))
    }

    pub(super) fn domain(&mut self, domain: &'a tree::Domain) -> Checked<(Domain, Type)> {
        Ok(match domain {
            tree::Domain::Member(set) => {
                if let Some(real) = self.real_domain(set)? {
                    return Ok((real, Type::Real));
                }
                let set = self.set(set)?;
                let member = set.kind.member();
                (Domain::Member(set), member)
            }
            tree::Domain::Subset(set) => {
                let set = self.set(set)?;
                let member = set.kind.member();
                (Domain::Subset(set), Type::set(member))
            }
            tree::Domain::Map(keys, values) => {
                let (keys, (values, value)) = (self.set(keys)?, self.domain(values)?);
                let kind = Type::map(keys.kind.member(), value, None);
                (Domain::Map(keys, Box::new(values)), kind)
            }
            tree::Domain::Partition(cells, _) => {
                let cause = "a partition can only be the whole domain of a `find` or a `helper`";
                return Err(self.error(cells.span, cause));
            }
        })
    }

    fn set(&mut self, expr: &'a Expr) -> Checked {
        let set = self.expression(expr).and_then(|term| self.as_set(term))?;
        self.before_any_move(&set, "a domain").map(|()| set)
    }
}

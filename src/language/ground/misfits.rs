//! A grid word that has no value. The fault may be the instance's, and then the error points there.

use super::{Grounder, Stop};
use crate::error::Error;
use crate::language::board::{GridWord, Whole};

impl Grounder<'_> {
    pub(super) fn misfit(&self, word: GridWord, cause: String) -> Stop {
        let instance = self.board.instance;
        let given = match word {
            GridWord::Regions(given) => given,
            GridWord::Whole(Whole::Boxes) => {
                instance.givens().iter().position(|it| it.board().is_some())
            }
            _ => None,
        };
        match given.filter(|_| !self.is_guarded()) {
            Some(given) => Stop::Missing(instance.blame(given, None, Error::new(cause))),
            None => self.missing(|| cause),
        }
    }
}

//! Counting checked solutions, and what the count proves.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::instance::{Instance, Value};
use crate::language::Program;
use crate::record::{Count, Halt, Record, Solution, Status};

/// Takes checked solutions, and says whether to look for another.
pub(crate) trait Answers {
    /// `answer` builds the value of each `find`. It is not called for a solution that is only counted.
    fn accept(&mut self, answer: &dyn Fn() -> Vec<Value>) -> ControlFlow<()>;
}

pub(crate) struct Tally {
    asks_unique: bool,
    asks_count: Option<u64>,
    found: u64,
    first: Option<Vec<Value>>,
    second: Option<Vec<Value>>,
    /// The best answer of an optimisation. It counts as found only once it is proved optimal.
    pub(super) best: Option<Vec<Value>>,
    is_repeated: bool,
}

impl Tally {
    pub(crate) fn new(asks_unique: bool, asks_count: Option<u64>) -> Self {
        Self {
            asks_unique,
            asks_count,
            found: 0,
            first: None,
            second: None,
            best: None,
            is_repeated: false,
        }
    }

    /// Finding this many settles every question. One more than is counted shows if that is all.
    pub(super) fn wanted(&self) -> u64 {
        self.asks_count.map_or(1 + u64::from(self.asks_unique), |most| most.saturating_add(1))
    }

    /// Writes into the record what is proved. `ending` is how the enumeration ended.
    pub(crate) fn conclude(
        self,
        ending: Result<(), Halt>,
        program: &Program,
        instance: &Instance,
        record: &mut Record,
    ) -> Result<(), Halt> {
        let is_optimal = record.status == Status::Optimal;
        let is_settled_otherwise = matches!(record.status, Status::Unbounded | Status::Relaxed);
        if self.is_repeated {
            return Err(Halt::Fault("the engine gave the same solution twice".to_owned()));
        }
        let has_seen_all = ending.is_ok() && self.wanted() > 1 && self.found <= 1;
        if is_optimal && has_seen_all && self.first != self.best {
            return Err(Halt::Fault("the engine could not find its own optimum again".to_owned()));
        }
        let found = self.found.max(is_optimal.into());
        let is_complete = ending.is_ok() && found < self.wanted();
        record.status = match found {
            _ if is_settled_otherwise => record.status,
            0 if is_complete => Status::Infeasible,
            0 => Status::Unknown,
            _ if is_optimal => Status::Optimal,
            _ => Status::Solved,
        };
        let is_settled = found > 1 || found == 1 && is_complete;
        record.unique = is_settled.then_some(found == 1);
        record.count = self.asks_count.filter(|_| !is_settled_otherwise).map(|most| Count {
            found: found.min(most),
            complete: is_complete,
            is_cut_short: found > most,
        });
        let board = instance.board_size();
        let solution =
            |values: Vec<_>| Solution { values: program.present(&values), board, plan: None };
        let mut answers = [self.best, self.first, self.second].into_iter().flatten().dedup();
        record.solution = answers.next().map(solution);
        record.rival = answers.next().map(solution);
        ending
    }
}

impl Answers for Tally {
    fn accept(&mut self, answer: &dyn Fn() -> Vec<Value>) -> ControlFlow<()> {
        self.found += 1;
        match self.found {
            1 => self.first = Some(answer()),
            // "Not unique" rests on this one, so it is seen to differ.
            2 => {
                self.second = Some(answer());
                self.is_repeated = self.first == self.second;
            }
            _ => {}
        }
        if self.found < self.wanted() && !self.is_repeated {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

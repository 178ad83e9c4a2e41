//! One instance's MILP, as a file for another solver.

use std::time::Instant;

use super::{Model, Options};
use crate::budget::Budget;
use crate::engine::plans::{self, Form};
use crate::error::Error;
use crate::instance::Instance;
use crate::language::{self, Machine, Unrolled};
use crate::milp::{File, FileFormat, Formulation};
use crate::record::{Halt, Stopped};
use crate::words::counted;

impl Model {
    /// The instance's MILP as the text of a file, under the formulation that the options name.
    ///
    /// # Errors
    /// If MILP cannot take the model, or a limit is reached first.
    pub fn export(
        &self,
        instance: &Instance,
        options: &Options,
        format: FileFormat,
    ) -> Result<String, Stopped> {
        self.admit(instance)?;
        if self.is_native() {
            let cause =
                format!("{} is not written as a model, so it has none to export", self.name);
            return Err(Error::new(cause).into());
        }
        let budget = options.budget(Instant::now());
        self.require(instance, budget)?;
        let (file, label, note) = match self.has_moves() {
            true => self.file_of_moves(instance, options, budget)?,
            false => self.file_of_constraints(instance, options, budget)?,
        };
        let heading = format!("{}, model {}, formulation {label}", instance.id(), self.name);
        Ok(file
            .write(format, &Vec::from_iter([heading].into_iter().chain(note)))
            .map_err(Halt::from)?)
    }

    fn file_of_constraints(
        &self,
        instance: &Instance,
        options: &Options,
        budget: Budget<'_>,
    ) -> Result<Labelled, Halt> {
        let (formulation, is_as_written) = (options.formulation, !options.narrows);
        let (flat, unknowns) =
            language::ground_for_milp(&self.program, instance, is_as_written, budget)?;
        let note = Formulation::needs_cuts(formulation, &self.subjects()).then(|| {
            "Cuts need a solver in the loop, so this is the compact form, flow.".to_owned()
        });
        let file = File::of_flat(&flat, &unknowns.labels(), formulation, budget)?;
        Ok((file, Formulation::label(formulation, &self.subjects()), note))
    }

    fn file_of_moves(
        &self,
        instance: &Instance,
        options: &Options,
        budget: Budget<'_>,
    ) -> Result<Labelled, Halt> {
        let mut machine = Machine::new(&self.program, instance, budget)?;
        let wanted = options.formulation.or(self.hooks.formulation);
        match (plans::form(&mut machine, wanted, options.horizon, budget)?, options.horizon) {
            (Form::Graph(graph), _) => {
                let note =
                    "State 0 is the start. Moves after which no goal can be reached are left out.";
                Ok((File::of_graph(&graph, budget)?, "graph".to_owned(), Some(note.to_owned())))
            }
            (Form::Unrolled, Some(horizon)) => {
                let Unrolled { flat, unknowns, .. } =
                    language::unroll(&self.program, instance, horizon.get(), budget)?;
                let note =
                    format!("These are the plans of at most {}.", counted(horizon.get(), "move"));
                Ok((
                    File::of_flat(&flat, &unknowns.labels(), None, budget)?,
                    "unrolled".to_owned(),
                    Some(note),
                ))
            }
            (Form::Unrolled, None) => {
                let cause = "this is written with one layer a move, so it needs a number of moves";
                Err(Error::new(cause).help("give one with --horizon").into())
            }
        }
    }
}

/// A file, the name of its formulation, and what its reader should know.
type Labelled = (File, String, Option<String>);

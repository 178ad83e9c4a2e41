//! A model that is ready to read instances.

use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Source};
use crate::input::{self, Reader, Reading, Sources};
use crate::language::{self, Program};
use crate::milp::Subject;
use crate::puzzles::{BuiltIn, Own};
use crate::record::Instance;

/// A puzzle's rules, parsed and checked. It is cheap to clone, and may be shared between threads.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) name: Arc<str>,
    pub(super) program: Arc<Program>,
    pub(super) own: Own,
    pub(crate) reading: Reading,
}

impl Model {
    /// One of the models that `gridwright models` lists, with its tuned search if it has one.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let built_in = BuiltIn::named(name)?;
        let model = Self::parse(&format!("{name}.gw"), built_in.text)?;
        let reading = Reading { notation: built_in.own.notation, ..model.reading };
        Ok(Self { name: name.into(), own: built_in.own, reading, ..model })
    }

    /// The model in a file.
    ///
    /// # Errors
    /// If the file cannot be read, or has a mistake in it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let text = input::read_model(path.as_ref()).map_err(|error| error.in_file(&name))?;
        Self::parse(&name, &text)
    }

    /// The model in `text`. Errors and records call it `name`.
    ///
    /// # Errors
    /// At the first mistake in its syntax, names or types.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let program = language::compile(Source::new(name, text))?;
        let reading = Reading::new(program.layout.clone());
        Ok(Self { name: name.into(), program: Arc::new(program), own: Own::NOTHING, reading })
    }

    /// Sets a `param` for the instances that are read from now on, as `--set` does.
    ///
    /// # Errors
    /// If there is no such `param`, or it cannot have that value.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, Error> {
        self.program.layout.set(&mut self.reading.settings, name, value)?;
        Ok(self)
    }

    /// Declares that `mark` is a hole in the grids that are read from now on, as `--hole` does.
    #[must_use]
    pub fn hole(mut self, mark: &str) -> Self {
        self.reading.hole = Some(mark.to_owned());
        self
    }

    /// The one instance in `text`. A model with no `given` takes `""`.
    ///
    /// # Errors
    /// If the text does not fit the model's `given`s, or holds more than one instance.
    pub fn instance(&self, text: &str) -> Result<Instance, Error> {
        let mut reader = Reader::of(text.to_owned(), self.reading.settings.clone());
        let mut next = || reader.next(&self.reading, "text", &self.name);
        match (next(), next()) {
            (Some(Err(unreadable)), _) | (_, Some(Err(unreadable))) => Err(unreadable.error),
            (Some(Ok(instance)), None) => Ok(instance),
            _ => Err(Error::new("the text goes on after its first instance")),
        }
    }

    /// The instances in a file or a folder, in order, read as they are asked for. One that cannot be
    /// read is an error in its place, and the rest still follow.
    pub fn instances<P: AsRef<Path>>(
        &self,
        path: P,
    ) -> impl Iterator<Item = Result<Instance, Error>> + use<P> {
        let reading = self.reading.clone();
        Sources::new(&[path.as_ref().to_owned()], reading.clone())
            .map(move |entry| entry.read(&reading).map_err(|unreadable| unreadable.error))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.program.has_moves()
    }

    /// What it has formulations for.
    pub(crate) fn subjects(&self) -> Vec<Subject> {
        match self.has_moves() {
            true => vec![Subject::Moves],
            false => self
                .program
                .globals
                .iter()
                .chain(self.own.globals)
                .copied()
                .map(Subject::Global)
                .collect(),
        }
    }

    pub(crate) fn needs_input(&self) -> bool {
        !self.program.layout.givens.is_empty()
    }
}

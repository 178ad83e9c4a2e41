//! A model that is ready to read instances.

use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use crate::budget::Budget;
use crate::error::{Error, Source};
use crate::figure::Illustrator;
use crate::input::{self, Keys, Reader, Reading, Sources};
use crate::instance::{Id, Instance, Value};
use crate::language::{self, Program};
use crate::milp::{Formulation, Subject};
use crate::puzzles::{BuiltIn, Hooks, Solver};
use crate::record::{Digest, Halt};

/// A puzzle's rules, parsed and checked. It is cheap to clone, and may be shared between threads.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) name: Arc<str>,
    pub(crate) program: Arc<Program>,
    /// Of its text, unless it is built in.
    pub(super) hash: Option<Arc<str>>,
    pub(crate) hooks: Hooks,
    pub(crate) reading: Reading,
}

impl Model {
    /// One of the models that `gridwright models` lists, with its tuned search if it has one. Its other
    /// usual names will do too, and case, spaces and hyphens do not matter.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let (built_in, setting) = BuiltIn::known_as(name)?;
        let (asked, name) = (name, built_in.name);
        let mut program = language::compile(Source::new(&format!("{name}.gw"), built_in.text))?;
        // No built-in model had a switch when runs were first stored.
        for param in &mut program.layout.params {
            param.is_newer = matches!(param.default, Value::Truth(_));
        }
        for (name, choices) in built_in.hooks.choices {
            let params = program.layout.params.iter_mut().filter(|param| &*param.name == *name);
            params.for_each(|param| param.choices = choices.to_vec());
        }
        let (hooks, reading) = (built_in.hooks, Reading::new(program.layout.clone()));
        let names = [name, asked].map(str::to_owned).into();
        let reading = Reading { notation: hooks.notation, names, ..reading };
        let model =
            Self { name: name.into(), program: Arc::new(program), hash: None, hooks, reading };
        setting.into_iter().try_fold(model, |model, (param, value)| model.set(param, value))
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
    /// At the first mistake in its syntax, names or types, with the [others](Error::others).
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let program = language::compile(Source::new(name, text))?;
        let reading =
            Reading { names: vec![name.to_owned()], ..Reading::new(program.layout.clone()) };
        let (name, program) = (name.into(), Arc::new(program));
        let mut digest = Digest::default();
        text.lines().for_each(|line| digest.feed(line));
        Ok(Self {
            name,
            program,
            hash: Some(digest.finish().into()),
            hooks: Hooks::NOTHING,
            reading,
        })
    }

    /// Sets a `param`, as `--set` does. A setting can change how a text is read, so the new model
    /// solves only the instances that are read from now on.
    ///
    /// # Errors
    /// If there is no such `param`, or it cannot have that value.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, Error> {
        self.program.layout.set(&mut self.reading.settings, name, value)?;
        let values = self.reading.settings.iter().map(|setting| &setting.value).collect_vec();
        self.reading.fingerprint =
            FxBuildHasher.hash_one((self.program.layout.fingerprint(), values));
        Ok(self)
    }

    /// Declares that `mark` is a hole in the grids that are read from now on, as `--hole` does.
    #[must_use]
    pub fn hole(mut self, mark: &str) -> Self {
        self.reading.hole = Some(mark.to_owned());
        self
    }

    /// Declares that `mark` is a blank in the grids that are read from now on, as `--blank` does.
    #[must_use]
    pub fn blank(mut self, mark: &str) -> Self {
        self.reading.blank = Some(mark.to_owned());
        self
    }

    /// The instance that has these values: a map or a struct with a field for each `given`, written as
    /// in the JSON of a solution. A grid is a list of rows, with `null` for a blank and `"#"` for a hole.
    ///
    /// ```
    /// let hidato = gridwright::Model::built_in("hidato")?;
    /// let rows = [[Some(1), None], [None, Some(4)]];
    /// let puzzle = hidato.instance_of(&std::collections::HashMap::from([("clue", rows)]))?;
    /// assert_eq!(puzzle.text(), "1 .\n. 4\n");
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the values do not fit the model's `given`s.
    pub fn instance_of(&self, data: &impl Serialize) -> Result<Instance, Error> {
        let data = serde_json::to_value(data).map_err(|error| Error::new(error.to_string()))?;
        let (id, reading) = (self.id_at(1), &self.reading);
        let instance = reading.of_data(id, &data, reading.settings.clone(), "data")?;
        reading.admit(instance).map_err(|unreadable| unreadable.error)
    }

    /// The one instance in `text`. A model with no `given` takes `""`.
    ///
    /// # Errors
    /// If the text does not fit the model's `given`s, or holds more than one instance.
    pub fn instance(&self, text: &str) -> Result<Instance, Error> {
        self.reading.admit(self.as_typed(text)?).map_err(|unreadable| unreadable.error)
    }

    /// The one instance in `text`, whose numbers may be outside their ranges.
    pub(crate) fn as_typed(&self, text: &str) -> Result<Instance, Error> {
        let settings = self.reading.settings.clone();
        if let Some(instance) = self.reading.quickly(text, &settings, || self.id_at(1), "text") {
            return Ok(instance);
        }
        let mut reader = Reader::of(text.to_owned(), settings);
        let mut next = || reader.next(&self.reading, "text", &self.name);
        match (next(), next()) {
            (Some(Err(unreadable)), _) | (_, Some(Err(unreadable))) => Err(unreadable.error),
            (Some(Ok(instance)), None) => Ok(instance),
            _ => Err(Error::new("the text goes on after its first instance")),
        }
    }

    /// For an instance that comes from no file, and has no title.
    pub(crate) fn id_at(&self, place: u64) -> Id {
        Id::untitled(format!("{}#{place}", self.name))
    }

    /// The instances in a file or a folder, in order, read as they are asked for. One that cannot be
    /// read is an error in its place, and the rest still follow. The path `-` is standard input.
    pub fn instances<P: AsRef<Path>>(
        &self,
        path: P,
    ) -> impl Iterator<Item = Result<Instance, Error>> + use<P> {
        self.read(Sources::new(&[path.as_ref().to_owned()], self.reading.clone()))
    }

    /// As [`instances`](Self::instances), from the contents of a file. Ids and errors call it `name`, and
    /// no file is opened.
    pub fn instances_in(
        &self,
        name: &str,
        contents: Vec<u8>,
    ) -> impl Iterator<Item = Result<Instance, Error>> + use<> {
        self.read(Sources::of(name, contents, self.reading.clone()))
    }

    fn read(&self, sources: Sources) -> impl Iterator<Item = Result<Instance, Error>> + use<> {
        let reading = self.reading.clone();
        sources.map(move |entry| entry.read(&reading).map_err(|unreadable| unreadable.error))
    }

    /// Has the instances that are read from now on keep their keys for [`audit`](Self::audit): a
    /// `[Solution]` section, or the `key` field of a JSON line.
    #[must_use]
    pub fn read_keys(mut self) -> Self {
        self.reading.keys = Keys::Attached;
        self
    }

    /// The model that reads a `Request::mask` for this one. A mask is one plain grid,
    /// whatever the `given`s are.
    #[must_use]
    pub fn mask_reader(&self) -> Self {
        let plain = || Self::built_in("hidato").expect("it is built in");
        if self.hooks.generates { self.clone() } else { plain() }
    }

    /// An error unless this model has read the instance, or one that reads alike.
    pub(crate) fn admit(&self, instance: &Instance) -> Result<(), Error> {
        if instance.0.layout != self.reading.fingerprint {
            let cause = "this instance was read by a model with other `given`s or `param`s";
            return Err(Error::new(cause).help("read it again with this model"));
        }
        Ok(())
    }

    /// Refuses an instance that breaks a `require`.
    pub(crate) fn require(&self, instance: &Instance, budget: Budget<'_>) -> Result<(), Halt> {
        // The file of a native model refuses everything, for the sake of those who copy it.
        if self.is_native() {
            return Ok(());
        }
        let unmet = language::unmet_requirement(&self.program, instance, budget)?;
        unmet.map_or(Ok(()), |error| Err(error.into()))
    }

    /// The name of a built-in model, or the one that it was loaded or parsed under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text of its file.
    pub fn text(&self) -> &str {
        &self.program.source.text
    }

    /// One formulation for each different MILP that it has, the default first. A model with no global
    /// and no moves has none to choose from.
    pub fn formulations(&self) -> Vec<Formulation> {
        let subjects = self.subjects();
        let named = |wanted| Formulation::choices(wanted, &subjects).first().copied();
        Formulation::all_for(&subjects).into_iter().filter_map(|it| it.or(named(it))).collect()
    }

    /// Something in a user's rules that is allowed, but most likely a slip.
    pub fn doubt(&self) -> Option<Error> {
        let program = self.hash.as_ref().map(|_| &self.program)?;
        language::doubts(program).next()
    }

    pub(crate) fn hash(&self) -> Option<&str> {
        self.hash.as_deref()
    }

    /// The instance's address at puzz.link, which [`instance`](Self::instance) reads too.
    ///
    /// # Errors
    /// If the site has no type with this model's rules, or an address cannot hold all of the instance.
    pub fn address(&self, instance: &Instance) -> Result<String, Error> {
        if instance.0.layout != self.reading.fingerprint {
            return Err(Error::new("this instance was read by a model with other `given`s"));
        }
        self.reading.address(instance)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.hash.is_none()
    }

    /// All that its answers depend on, but not where its file is.
    pub(crate) fn identity(&self) -> String {
        let Reading { settings, hole, blank, .. } = &self.reading;
        let settings = settings.iter().filter(|own| !own.is_tacit);
        let settings = settings.map(|own| format!("{}={}", own.name, own.value)).join("\n");
        let rules = self.hash.as_ref().unwrap_or(&self.name);
        [rules, &*settings, hole.as_deref().unwrap_or("")]
            .into_iter()
            .chain(blank.as_deref())
            .join("\0")
    }

    /// Whether its rules are in Rust, and not in the language.
    pub(crate) fn is_native(&self) -> bool {
        matches!(self.hooks.solver, Solver::Native(_))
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
                .chain(self.hooks.globals)
                .copied()
                .map(Subject::Global)
                .collect(),
        }
    }

    pub(crate) fn illustrator(&self) -> Arc<dyn Illustrator> {
        self.program.clone()
    }

    pub(crate) fn needs_input(&self) -> bool {
        !self.program.layout.givens.is_empty()
    }
}

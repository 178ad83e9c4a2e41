//! The flags that subcommands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args};

use super::output::OutputFlags;
use super::say;
use crate::batch::files;
use crate::error::Error;
use crate::input::{self, Entry, Sources};
use crate::instance::{Id, Instance};
use crate::milp::Formulation;
use crate::puzzles::BuiltIn;
use crate::solve::{Model, Options};

pub(super) type Entries = Box<dyn Iterator<Item = Entry> + Send>;

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub(super) struct ModelFlags {
    /// A built-in model (see `gridwright models`) or a .gw file [default: the one that the input names, or hidato]
    #[arg(long, value_name = "NAME|FILE", action = ArgAction::Set)]
    model: Vec<PathBuf>,

    /// Set one of the model's params, such as adjacency=hex. May repeat
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,

    /// The mark that means a hole, where a grid has two kinds of blank
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    hole: Option<String>,

    /// A mark that means a blank, such as -1 or x
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    blank: Option<String>,
}

impl ModelFlags {
    /// These inputs, and the files of the models.
    pub(super) fn with_files<'a>(
        &'a self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Vec<PathBuf> {
        inputs.into_iter().chain(self.model.iter().filter(|path| path.is_file())).cloned().collect()
    }

    pub(super) fn load(&self, inputs: &[PathBuf]) -> Result<Model, Error> {
        self.load_all(inputs).map(|mut models| models.remove(0))
    }

    /// Only `compare` takes more than one. Each `--set` goes to those that have its param.
    pub(super) fn load_all(&self, inputs: &[PathBuf]) -> Result<Vec<Model>, Error> {
        let usual = self.model.is_empty().then(|| usual_model(inputs));
        let mut models: Vec<_> = self
            .model
            .iter()
            .chain(&usual)
            .map(|path| self.load_one(path))
            .collect::<Result<_, _>>()?;
        for (name, value) in &self.set {
            let has_it = |model: &Model| model.program.layout.has_param(name);
            let is_unknown = !models.iter().any(has_it);
            for model in models.iter_mut().filter(|model| is_unknown || has_it(model)) {
                *model = model.clone().set(name, value)?;
            }
        }
        Ok(models)
    }

    fn load_one(&self, path: &Path) -> Result<Model, Error> {
        let name = path.to_string_lossy();
        let is_bare = !name.contains(['.', '/', '\\']);
        let model = match Model::built_in(&name) {
            Err(_) if !is_bare || path.is_file() => Model::load(path),
            built_in => built_in,
        }?;
        model.doubt().iter().for_each(|doubt| say(format_args!("warning: {doubt}")));
        let model = self.hole.iter().fold(model, |model, mark| model.hole(mark));
        Ok(self.blank.iter().fold(model, |model, mark| model.blank(mark)))
    }
}

/// The built-in model that every input names, or else Hidato.
fn usual_model(inputs: &[PathBuf]) -> PathBuf {
    let named = inputs.first().and_then(|path| input::named_model(path));
    let is_common = |name: &String| {
        inputs[1..].iter().all(|path| input::named_model(path).as_ref() == Some(name))
    };
    named
        .filter(|name| BuiltIn::named(name).is_ok() && is_common(name))
        .map_or("hidato".into(), PathBuf::from)
}

/// A pipe can be read only once. A path that leads nowhere gives the same error each time.
pub(super) fn can_read_twice(paths: &[PathBuf]) -> bool {
    paths
        .iter()
        .all(|path| path.as_os_str() != "-" && (path.is_file() || path.is_dir() || !path.exists()))
}

/// The instances at these paths. A model with no `given` needs none, and has one instance.
pub(super) fn entries(model: &Model, paths: &[PathBuf]) -> Result<Entries, Error> {
    let is_model = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "gw");
    if let Some(path) = paths.iter().find(is_model).map(|path| Path::display(path)) {
        return Err(Error::new(format!("{path} is a model, not an instance"))
            .help(format!("write --model {path}")));
    }
    if !paths.is_empty() {
        return Ok(Box::new(Sources::new(paths, model.reading.clone())));
    } else if model.needs_input() {
        let error = Error::new(format!("the model {} needs an input", model.name()));
        return Err(error.help("name a file or a folder, or `-` for standard input"));
    }
    let id = Path::new(model.name()).file_name().unwrap_or_default().display().to_string();
    let only = model.reading.instance(Id::titled(id), Vec::new(), model.reading.settings.clone());
    Ok(Box::new(std::iter::once(Entry::Read(Ok(only)))))
}

/// The instance with this `index`, from 1. Without one, the input must hold no other.
pub(super) fn only_instance(
    model: &Model,
    paths: &[PathBuf],
    index: Option<NonZeroUsize>,
) -> Result<Instance, Error> {
    let (mut entries, nth) = (entries(model, paths)?, index.map_or(1, NonZeroUsize::get));
    let entry = entries
        .nth(nth - 1)
        .ok_or_else(|| Error::new(format!("the input has no instance {nth}")))?;
    let instance = entry.read(&model.reading).map_err(|unreadable| unreadable.error)?;
    if index.is_none() && entries.next().is_some() {
        return Err(
            Error::new("the input holds more than one instance").help("choose one with --index N")
        );
    }
    Ok(instance)
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitFlags {
    /// Wall time for each instance and engine; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,

    /// Memory for each instance and engine; 0 is no limit
    #[arg(long, value_name = "MIB", default_value = "2048")]
    memory_limit: usize,

    /// The most moves of a plan by MILP, which then takes the formulation `unrolled`
    #[arg(long, value_name = "MOVES")]
    horizon: Option<NonZeroUsize>,
}

impl LimitFlags {
    pub(super) fn options(&self) -> Options {
        let bytes = self.memory_limit.checked_mul(1 << 20).filter(|&bytes| bytes > 0);
        Options::default()
            .time_limit(Some(self.time_limit).filter(|limit| !limit.is_zero()))
            .memory_limit_bytes(bytes)
            .horizon(self.horizon.map_or(0, NonZeroUsize::get))
    }
}

#[derive(Args)]
pub(super) struct NarrowFlag {
    /// With `off`, MILP narrows no domain, and each linear rule is one row as it is written
    #[arg(long, default_value = "on", value_parser = ["on", "off"])]
    narrow: String,
}

impl NarrowFlag {
    pub(super) fn is_on(&self) -> bool {
        self.narrow == "on"
    }
}

/// What `solve` and `compare` have in common.
#[derive(Args)]
pub(super) struct BatchFlags {
    /// Files, folders, or `-` for standard input. A file may hold many instances
    #[arg(value_name = "INPUT")]
    pub(super) inputs: Vec<PathBuf>,

    /// Also look for a second solution
    #[arg(long)]
    unique: bool,

    /// Count the solutions, up to N
    #[arg(long, value_name = "N|all", value_parser = count)]
    solutions: Option<u64>,

    /// How many instances to solve at once [default: every core]
    #[arg(long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    pub(super) model: ModelFlags,

    #[command(flatten)]
    limits: LimitFlags,

    #[command(flatten)]
    pub(super) output: OutputFlags,
}

impl BatchFlags {
    /// Loads the model, and says which of the flags mean nothing for it. `keys` will be read too.
    pub(super) fn load(&self, keys: Option<&PathBuf>) -> Result<Model, Error> {
        self.load_all(keys).map(|mut models| models.remove(0))
    }

    pub(super) fn load_all(&self, keys: Option<&PathBuf>) -> Result<Vec<Model>, Error> {
        let models = self.model.load_all(&self.inputs)?;
        let model = &models[0];
        self.protect(keys)?;
        if model.has_moves() && (self.unique || self.solutions.is_some()) {
            say("note: --unique and --solutions have no effect on a model of moves");
        } else if model.is_native() && (self.unique || self.solutions.is_some()) {
            say(format_args!("note: --unique and --solutions have no effect on {}", model.name()));
        } else if !model.has_moves() && self.limits.horizon.is_some() {
            say("note: --horizon has no effect without a model of moves");
        }
        Ok(models)
    }

    /// Refuses to write the results over an input, the model's file, or the keys.
    fn protect(&self, keys: Option<&PathBuf>) -> Result<(), Error> {
        let read = self.model.with_files(self.inputs.iter().chain(keys));
        self.output.file().map_or(Ok(()), |out| files::apart_from(out, &read))
    }

    pub(super) fn has_horizon(&self) -> bool {
        self.limits.horizon.is_some()
    }

    pub(super) fn options(&self) -> Options {
        self.limits.options().unique(self.unique).solutions(self.solutions.unwrap_or(0))
    }
}

pub(super) fn note_if_unused(formulation: Formulation, model: &Model) {
    let name = formulation.name();
    if Formulation::label(Some(formulation), &model.subjects()) != name {
        say(format_args!("note: no part of this model has the formulation `{name}`"));
    }
}

pub(super) fn formulation() -> impl TypedValueParser<Value = Formulation> {
    PossibleValuesParser::new(Formulation::ALL.map(Formulation::name))
        .try_map(|name| Formulation::named(&name))
}

pub(super) fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| *seconds >= 0.0)
        .ok_or("it must be a number of seconds, 0 or more")?;
    let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    // A limit too small to hold must not turn into none.
    Ok(limit.max(Duration::from_nanos((seconds > 0.0).into())))
}

fn count(text: &str) -> Result<u64, &'static str> {
    match (text, text.parse()) {
        ("all", _) => Ok(u64::MAX),
        (_, Ok(most @ 1..)) => Ok(most),
        _ => Err("it must be `all`, or a whole number from 1"),
    }
}

//! `gridwright solve`

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::flags::{self, BatchFlags, NarrowFlag};
use super::{Exit, say, stream};
use crate::error::Error;
use crate::milp::Formulation;
use crate::record::Engine;
use crate::solve::Options;

#[derive(Args)]
pub(super) struct Solve {
    /// Exact search, or a mixed-integer program solved by HiGHS [default: search, where it applies]
    #[arg(long, value_parser = engine())]
    engine: Option<Engine>,

    /// How MILP writes the moves, or each global that has this formulation
    #[arg(long, value_name = "NAME", value_parser = flags::formulation())]
    formulation: Option<Formulation>,

    #[command(flatten)]
    narrow: NarrowFlag,

    /// Solve only the linear relaxation, exactly and with --narrow off
    #[arg(long, conflicts_with_all = ["unique", "solutions"])]
    relax: bool,

    /// Give each linear rule's slack and dual. A model that is no pure LP is relaxed for it
    #[arg(long)]
    duals: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let Self { engine, formulation, narrow, relax, duals, batch } = self;
        let model = batch.load(None)?;
        if engine == Some(Engine::Search) && (relax || duals) {
            return Err(Error::new("--relax and --duals need MILP").help("leave out --engine"));
        }
        let options = batch.options().narrow(narrow.is_on()).relax(relax).duals(duals);
        let options = engine.into_iter().fold(options, Options::engine);
        let engine = model.engine(&options);
        if engine == Engine::Search && !narrow.is_on() {
            say("note: --narrow has no effect without --engine milp");
        }
        match formulation {
            Some(_) if engine == Engine::Search => {
                say("note: --formulation has no effect without --engine milp")
            }
            Some(formulation) => flags::note_if_unused(formulation, &model),
            _ if engine == Engine::Search && model.has_moves() && batch.has_horizon() => {
                say("note: --horizon has no effect without --engine milp")
            }
            _ => {}
        }
        let options = formulation.into_iter().fold(options, Options::formulation);
        let task = format!("solve {} {}", engine.name(), formulation.map_or("", Formulation::name));
        stream::run(&task, &batch, model, options, move |model, options, read| match read {
            Ok(instance) => model.solve(&instance, options),
            Err(failure) => model.failure(failure, engine),
        })
    }
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    let named = |name: String| {
        Engine::ALL.into_iter().find(|engine| engine.name() == name).unwrap_or_default()
    };
    PossibleValuesParser::new(Engine::ALL.map(Engine::name)).map(named)
}

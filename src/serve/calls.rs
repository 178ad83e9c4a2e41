//! What the page may ask. A name in a call is only ever a label, or that of a built-in model.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::json;

use super::stream::Line;
use crate::edit::{Edit, Request, Worksheet};
use crate::error::Error;
use crate::grid::Symmetry;
use crate::instance::Instance;
use crate::milp::FileFormat;
use crate::record::{Grade, Stopped};
use crate::render::Pages;
use crate::render::picture::FileKind;
use crate::solve::Model;

/// For what is asked after every edit, and for what is asked by a button.
const SHORT: Duration = Duration::from_secs(10);
const LONG: Duration = Duration::from_secs(60);

/// Of one file.
const MOST_PUZZLES: usize = 200;

/// The rows or the columns of a new puzzle.
const LONGEST_SIDE: usize = 100;

#[derive(Deserialize)]
pub(super) struct Call {
    /// The model's.
    name: String,
    /// The model's text, unless it is built in.
    source: Option<String>,
    /// The puzzle's.
    #[serde(default)]
    text: String,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    /// The `text` and its `view` after any edit, and then a `view` for each stage of the audit.
    Check {
        edit: Option<Edit>,
    },
    /// The `text` of a blank board.
    Blank,
    Hint {
        written: Vec<usize>,
    },
    /// Each `run`, and then the `verdict`.
    Compare {
        narrow: bool,
    },
    /// The `text` of a new puzzle.
    Generate(Order),
    /// The `bytes` of a file in Base64, and its `warnings`.
    Download {
        kind: Download,
    },
    /// For each puzzle of a file, the `name` of its model, and its `id` and `text` or its `error`.
    Open {
        file: String,
        bytes: String,
    },
    /// The `listing` of each built-in model, or only of the named one, with a sample.
    Gallery {
        all: bool,
    },
}

#[derive(Deserialize)]
struct Order {
    rows: usize,
    columns: usize,
    keep: Keep,
    difficulty: Option<Grade>,
    symmetry: Symmetry,
    seed: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Keep {
    Nothing,
    Shape,
    Clues,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Download {
    Pdf,
    Svg,
    Lp,
}

impl Call {
    pub(super) fn answer(&self, line: &Line) -> Result<(), Stopped> {
        let contents = match &self.question {
            Question::Open { bytes, .. } => {
                BASE64_STANDARD.decode(bytes).map_err(|why| Error::new(why.to_string()))?
            }
            _ => Vec::new(),
        };
        // A file may name another model, but a changed copy of the one that it names is kept.
        let (name, model) = match (Model::named_in(&contents), &self.source) {
            (Some(named), _) if named.name() != self.name => (named.name().to_owned(), named),
            (_, Some(source)) => {
                (self.name.clone(), Model::parse(&format!("{}.gw", self.name), source)?)
            }
            (named, None) => {
                (self.name.clone(), named.map_or_else(|| Model::built_in(&self.name), Ok)?)
            }
        };
        let sheet = || model.worksheet(&self.text);
        match &self.question {
            Question::Check { edit } => {
                let sheet = edit.iter().try_fold(sheet()?, |sheet, edit| sheet.edit(edit))?;
                line.send(json!({"text": sheet.text(), "view": sheet.view()}));
                line.solve(SHORT, |options| {
                    sheet.check(&options, |view| line.send(json!({"view": view})))
                })?;
            }
            Question::Blank => line.send(json!({"text": model.blank_worksheet()?.text()})),
            Question::Hint { written } => {
                let sheet = sheet()?;
                let view = line.solve(SHORT, |options| sheet.hint(written, &options))??;
                line.send(json!({"view": view}));
            }
            Question::Compare { narrow } => {
                let instance = sheet()?.instance()?;
                let comparison = line.solve(LONG, |options| {
                    let options = options.unique(true).narrow(*narrow);
                    model.compare_all(&instance, &options, |run| line.send(json!({"run": run})))
                })?;
                let verdict = comparison.verdict().to_string();
                line.send(json!({"verdict": verdict, "reason": comparison.reason()}));
            }
            Question::Generate(order) => generate(&model, sheet(), order, line)?,
            Question::Download { kind } => download(&model, sheet()?.instance()?, *kind, line)?,
            Question::Open { file, .. } => open(&name, &model, file, contents, line)?,
            Question::Gallery { all } => {
                for listing in Model::listings().filter(|it| *all || it.name == model.name()) {
                    let model = Model::built_in(listing.name)?;
                    for sample in model.instances_in(listing.name, listing.sample.into()).take(1) {
                        let sheet = model.worksheet_of(&sample?)?;
                        line.send(
                            json!({"listing": listing, "text": sheet.text(), "view": sheet.view()}),
                        );
                    }
                }
            }
        }
        Ok(())
    }
}

fn generate(
    model: &Model,
    sheet: Result<Worksheet, Error>,
    order: &Order,
    line: &Line,
) -> Result<(), Stopped> {
    let set = sheet.as_ref().map_or_else(|_| model.clone(), Worksheet::model);
    let draft = || set.instance(sheet?.text());
    let request = Request::default().seed(order.seed).symmetry(order.symmetry);
    let request = match order.keep {
        Keep::Nothing if order.rows.max(order.columns) > LONGEST_SIDE => {
            return Err(Error::new(format!(
                "a new puzzle has at most {LONGEST_SIDE} rows and columns"
            ))
            .into());
        }
        Keep::Nothing => request.size(order.rows, order.columns),
        Keep::Shape => request.mask(draft()?),
        Keep::Clues => request.draft(draft()?),
    };
    let request = order.difficulty.into_iter().fold(request, Request::difficulty);
    if let Some(made) =
        line.solve(LONG, |options| set.generate(&request, &options)?.next().transpose())??
    {
        line.send(json!({"text": model.worksheet_of(made.puzzle())?.text()}));
    }
    Ok(())
}

fn download(model: &Model, instance: Instance, kind: Download, line: &Line) -> Result<(), Stopped> {
    let (bytes, warnings) = line.solve(LONG, |options| -> Result<_, Stopped> {
        let pages = Pages::new(match kind {
            Download::Pdf => FileKind::Pdf,
            Download::Svg => FileKind::Svg,
            Download::Lp => {
                return Ok((model.export(&instance, &options, FileFormat::Lp)?.into(), Vec::new()));
            }
        });
        let drawing = model.draw(&[instance], &pages, &options)?;
        Ok((drawing.bytes().to_vec(), drawing.warnings().to_vec()))
    })??;
    line.send(json!({"bytes": BASE64_STANDARD.encode(bytes), "warnings": warnings}));
    Ok(())
}

fn open(name: &str, first: &Model, file: &str, bytes: Vec<u8>, line: &Line) -> Result<(), Error> {
    // A text of one puzzle keeps its notes.
    let text = str::from_utf8(&bytes).ok().map(|text| text.replace("\r\n", "\n"));
    let typed = text.and_then(|text| first.worksheet(&text).ok());
    for (count, (model, read)) in first.issue_in(file, bytes).enumerate() {
        if count == MOST_PUZZLES {
            return Err(Error::new(format!(
                "only the first {MOST_PUZZLES} puzzles of a file are opened"
            )));
        }
        let sheet_of = |it: &Instance| match &typed {
            Some(typed) => typed.with_instance(it),
            None => model.worksheet_of(it),
        };
        let name = if model.name() == first.name() { name } else { model.name() };
        line.send(match read.and_then(|it| Ok((sheet_of(&it)?, it))) {
            Ok((sheet, it)) => json!({"name": name, "id": it.id(), "text": sheet.text()}),
            Err(error) => json!({"name": name, "error": error}),
        });
    }
    Ok(())
}

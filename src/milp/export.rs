//! A program as an LP or MPS file, for any other solver to read.
//!
//! It uses only what every reader takes in the same way. They differ over a constant in the objective,
//! so that is a column fixed at 1. They differ over `OBJSENSE`, so an MPS file always minimises.

use std::fmt::{self, Write};

use super::formulation::Formulation;
use super::lowering::Lowering;
use super::names;
use super::program::{Col, Meaning, Program, Row};
use super::states::StateGraph;
use crate::budget::{Budget, Limit, Meter};
use crate::flat::{Flat, Label, Sense};
use crate::instance::fraction;
use crate::record::Halt;

/// Some readers take a line in pieces of 255 characters, and would read the second as a new line.
const LONGEST_NOTE: usize = 250;

/// The kind of file that a MILP is exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileFormat {
    /// The LP format of CPLEX.
    Lp,
    /// Free MPS.
    Mps,
}

/// A program with a name for each column and row.
pub(crate) struct File {
    program: Program,
    sense: Sense,
    columns: Vec<String>,
    rows: Vec<String>,
}

impl File {
    /// The whole model in one program. Where the formulation is `cuts`, which needs a solver in the
    /// loop, `flow` is written in its place.
    pub(crate) fn of_flat(
        flat: &Flat,
        labels: &[Label<'_>],
        formulation: Option<Formulation>,
        budget: Budget<'_>,
    ) -> Result<Self, Halt> {
        let mut lowering = Lowering::new(flat, formulation, true, budget)?;
        // Every unknown is in the file, even one that is fixed or free, so that a solution can be read.
        if !lowering.program.is_contradictory {
            for &var in &flat.decisions {
                if !lowering.has_binaries(var) && lowering.value(var).terms.is_empty() {
                    lowering.integer(var);
                }
            }
        }
        let sense = flat.objective.as_ref().map_or(Sense::Minimize, |objective| objective.sense);
        if let Some(objective) = &flat.objective {
            let scale = fraction::nearest(&(&objective.scale * &lowering.fractions.cost_scale));
            let cost = &mut lowering.program.cost;
            cost.terms.iter_mut().for_each(|term| term.1 /= scale);
            cost.constant /= scale;
        }
        let constant = std::mem::take(&mut lowering.program.cost.constant);
        if constant != 0.0 {
            let one = Meaning::Helper("constant", [None, None]);
            let one = lowering.program.column(one, 1.0, 1.0, false);
            lowering.program.cost.terms.push((one, constant));
        }
        let names = names::of_flat(&mut lowering.program, flat, labels)?;
        Ok(Self::new(lowering.program, sense, names))
    }

    pub(crate) fn of_graph(graph: &StateGraph, budget: Budget<'_>) -> Result<Self, Limit> {
        let mut program = graph.program(budget)?;
        let names = names::of_states(&mut program)?;
        Ok(Self::new(program, Sense::Minimize, names))
    }

    fn new(mut program: Program, sense: Sense, [mut columns, mut rows]: [Vec<String>; 2]) -> Self {
        // Some readers take no file without a column and a row.
        if columns.is_empty() {
            program.column(Meaning::Helper("nothing", [None, None]), 0.0, 0.0, true);
            columns.push("nothing".to_owned());
        }
        if rows.is_empty() {
            let terms = Vec::new();
            program.rows.push(Row { origin: 0, family: "", terms, is_equation: false, limit: 0.0 });
            rows.push("always".to_owned());
        }
        // A column exists only by its entries, so one with none gets a cost of 0.
        program.cost = program.cost.tidy();
        let mut is_used = vec![false; columns.len()];
        let sums = program.rows.iter().map(|row| &row.terms).chain([&program.cost.terms]);
        sums.flatten().for_each(|(col, _)| is_used[col.0] = true);
        let unused = (0..columns.len()).filter(|&col| !is_used[col]);
        program.cost.terms.extend(unused.map(|col| (Col(col), 0.0)));
        Self { program, sense, columns, rows }
    }

    /// The file's text, under `notes` as comments.
    pub(crate) fn write(&self, format: FileFormat, notes: &[String]) -> Result<String, Limit> {
        let mut out = Text { text: String::new(), meter: self.program.meter.clone() };
        let comment = if format == FileFormat::Lp { '\\' } else { '*' };
        let written = notes.iter().try_for_each(|note| writeln!(out, "{comment} {}", inert(note)));
        let written = written.and_then(|()| match format {
            FileFormat::Lp => self.lp(&mut out),
            FileFormat::Mps => self.mps(&mut out),
        });
        out.meter.status()?;
        written.expect("only the meter refuses text");
        Ok(out.text)
    }

    fn lp(&self, out: &mut Text) -> fmt::Result {
        writeln!(out, "{}", if self.sense == Sense::Minimize { "Minimize" } else { "Maximize" })?;
        let objective = &self.program.cost * self.sense.sign() as f64;
        self.lp_terms(out, "objective", &objective.terms)?;
        writeln!(out, "\nSubject To")?;
        for (row, name) in self.program.rows.iter().zip(&self.rows) {
            self.lp_terms(out, name, &row.terms)?;
            writeln!(out, " {} {}", if row.is_equation { "=" } else { "<=" }, row.limit)?;
        }
        writeln!(out, "Bounds")?;
        let columns = self.program.columns.iter().zip(&self.columns);
        columns.clone().try_for_each(|(column, name)| {
            let sign = if column.max.is_finite() { "" } else { "+" };
            writeln!(out, " {} <= {name} <= {sign}{}", column.min, column.max)
        })?;
        writeln!(out, "Generals")?;
        columns
            .filter(|(column, _)| column.is_integer)
            .try_for_each(|(_, name)| writeln!(out, " {name}"))?;
        writeln!(out, "End")
    }

    fn lp_terms(&self, out: &mut Text, name: &str, terms: &[(Col, f64)]) -> fmt::Result {
        write!(out, " {name}:")?;
        // The format has no empty sum, and some readers take no long lines.
        let terms = if terms.is_empty() { &[(Col(0), 0.0)] } else { terms };
        for (at, (col, factor)) in terms.iter().enumerate() {
            let fold = if at > 0 && at % 4 == 0 { "\n  " } else { "" };
            write!(out, "{fold} {:+} {}", factor + 0.0, self.columns[col.0])?;
        }
        Ok(())
    }

    fn mps(&self, out: &mut Text) -> fmt::Result {
        if self.sense == Sense::Maximize {
            writeln!(out, "* The model maximises. This file minimises the negated objective.")?;
        }
        // Without the last word, CBC takes short names for fields in fixed places.
        writeln!(out, "NAME gridwright FREE")?;
        writeln!(out, "ROWS\n N  objective")?;
        let rows = self.program.rows.iter().zip(&self.rows);
        rows.clone().try_for_each(|(row, name)| {
            writeln!(out, " {}  {name}", if row.is_equation { 'E' } else { 'L' })
        })?;
        self.mps_columns(out)?;
        writeln!(out, "RHS")?;
        rows.filter(|(row, _)| row.limit != 0.0)
            .try_for_each(|(row, name)| writeln!(out, "    RHS {name} {}", row.limit))?;
        writeln!(out, "BOUNDS")?;
        for (column, name) in self.program.columns.iter().zip(&self.columns) {
            for (end, finite, infinite) in [(column.min, "LO", "MI"), (column.max, "UP", "PL")] {
                match end.is_finite() {
                    true => writeln!(out, " {finite} BOUND {name} {end}")?,
                    false => writeln!(out, " {infinite} BOUND {name}")?,
                }
            }
        }
        writeln!(out, "ENDATA")
    }

    fn mps_columns(&self, out: &mut Text) -> fmt::Result {
        let bytes = 2 * size_of::<(&str, f64)>() * (self.program.entries + self.columns.len());
        out.meter.hold(bytes).or(Err(fmt::Error))?;
        let mut entries = vec![Vec::new(); self.columns.len()];
        let rows =
            self.program.rows.iter().zip(&self.rows).map(|(row, name)| (name.as_str(), &row.terms));
        for (name, terms) in [("objective", &self.program.cost.terms)].into_iter().chain(rows) {
            out.meter.work(terms.len()).or(Err(fmt::Error))?;
            terms.iter().for_each(|&(col, factor)| entries[col.0].push((name, factor)));
        }
        writeln!(out, "COLUMNS")?;
        let mut in_integers = false;
        for ((column, name), entries) in
            self.program.columns.iter().zip(&self.columns).zip(&entries)
        {
            if std::mem::replace(&mut in_integers, column.is_integer) != column.is_integer {
                writeln!(
                    out,
                    "    MARKER 'MARKER' '{}'",
                    if in_integers { "INTORG" } else { "INTEND" }
                )?;
            }
            entries
                .iter()
                .try_for_each(|(row, factor)| writeln!(out, "    {name} {row} {factor}"))?;
        }
        if in_integers { writeln!(out, "    MARKER 'MARKER' 'INTEND'") } else { Ok(()) }
    }
}

/// A user's text as one short line of plain ASCII, which every reader passes over as a comment.
fn inert(note: &str) -> String {
    let plain = |c: char| if c == ' ' || c.is_ascii_graphic() && c != '\\' { c } else { '?' };
    note.chars().take(LONGEST_NOTE).map(plain).collect()
}

/// A text that takes no more once the budget is spent.
struct Text {
    text: String,
    meter: Meter,
}

impl Write for Text {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.meter.hold(more.len()).or(Err(fmt::Error))?;
        self.text.write_str(more)
    }
}

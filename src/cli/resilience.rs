//! `gridwright resilience`

use std::io::{self, BufWriter, Write};

use clap::Subcommand;
use num::BigUint;
use serde::Serialize;

use super::{Exit, unless_closed};
use crate::error::Error;
use crate::puzzles::resilience::{Denominator, Factors, record_lows, whole_number};
use crate::record::abridged;
use crate::render::Format;

#[derive(Subcommand)]
pub(super) enum Resilience {
    /// Give R(d), the share of the proper fractions over d that cannot be cancelled
    Of {
        /// Whole numbers from 2
        #[arg(value_name = "D", required = true, value_parser = whole_number)]
        denominators: Vec<BigUint>,

        /// How to write the table
        #[arg(long, default_value = "text")]
        format: Format,
    },
    /// List each d whose R(d) is below that of all smaller numbers
    Lows {
        /// The largest d, like 1000 or 1e30
        #[arg(value_parser = whole_number)]
        bound: BigUint,

        /// How to write the table
        #[arg(long, default_value = "text")]
        format: Format,
    },
}

/// A line of JSON, with the fields of a solution.
#[derive(Serialize)]
struct Fields {
    d: String,
    factors: Vec<(u64, u32)>,
    resilience: String,
    decimal: String,
}

impl Resilience {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let written = match self {
            Self::Of { denominators, format } => {
                let rows = denominators.iter().map(factored).collect::<Result<Vec<_>, _>>()?;
                table(rows, &denominators.into_iter().max().unwrap_or_default(), format)
            }
            Self::Lows { bound, format } => {
                let lows = record_lows().map(Denominator::new);
                table(lows.take_while(|low| low.d <= bound), &bound, format)
            }
        };
        written.or_else(unless_closed).map(|()| Exit::Fine)
    }
}

fn factored(d: &BigUint) -> Result<Denominator, Error> {
    Factors::of(d.clone()).map(Denominator::new).ok_or_else(|| {
        Error::new(format!("{} is too hard to factor", abridged(&d.to_string())))
            .help("its prime factors above two million may come to 64 bits at most")
    })
}

/// Writes each row as it comes, for a table may be very long.
fn table(
    rows: impl IntoIterator<Item = Denominator>,
    largest: &BigUint,
    format: Format,
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let width = largest.to_string().len();
    // Padding has its limits, and such a line would wrap anyway.
    let width = if width > 200 { 1 } else { width };
    let line = |[d, resilience, decimal, factors]: [&str; 4]| match format {
        Format::Csv => format!("{d},{resilience},{decimal},{factors}"),
        _ => format!(
            "{d:>width$}  {resilience:>0$}  {decimal:14}  {factors}",
            (2 * width + 1).max(4)
        ),
    };
    match format {
        Format::Text => writeln!(out, "{}", line(["d", "R(d)", "decimal", "factors"]))?,
        Format::Csv => writeln!(out, "{}", line(["d", "resilience", "decimal", "factors"]))?,
        Format::Jsonl => {}
    }
    for row in rows {
        let (d, resilience, decimal) = (row.d.to_string(), row.fraction(), row.decimal());
        if format == Format::Jsonl {
            let fields = Fields { d, factors: row.factors.powers().collect(), resilience, decimal };
            serde_json::to_writer(&mut out, &fields)?;
            writeln!(out)?;
        } else {
            writeln!(out, "{}", line([&d, &resilience, &decimal, &row.factors.to_string()]))?;
        }
    }
    out.flush()
}

//! TSPLIB files, which may stand where a model has a `matrix` of numbers.
//!
//! A file is lines like `DIMENSION: 52`, then sections of numbers, then perhaps `EOF`. It gives the
//! whole matrix of distances, and the towns' places for drawing. Whatever else could change the problem,
//! such as fixed edges, is an error.

mod distances;

use itertools::Itertools;

use self::distances::{LAYOUTS, METRICS, Point};
use crate::error::{Error, exceeded};
use crate::grid::{Chart, Grid, Square};
use crate::input::lines::limits::{LOOKAHEAD, MOST_SQUARES};
use crate::input::lines::{Line, Lines};
use crate::input::typed::fields::Field;
use crate::input::typed::marks::number;
use crate::instance::{Entries, Shape, Value};
use crate::words::{counted, listed, quoted};

const MOST_TOWNS: usize = MOST_SQUARES.isqrt();
/// Within this, a distance is right to far less than a unit.
const FARTHEST: f64 = 1e12;

const KEYWORDS: [&str; 11] = [
    "NAME",
    "COMMENT",
    "TYPE",
    "DIMENSION",
    "EDGE_WEIGHT_TYPE",
    "EDGE_WEIGHT_FORMAT",
    "NODE_COORD_TYPE",
    "DISPLAY_DATA_TYPE",
    "NODE_COORD_SECTION",
    "EDGE_WEIGHT_SECTION",
    "DISPLAY_DATA_SECTION",
];

/// A keyword, and the words after it up to the next one.
struct Part<'a> {
    keyword: Field<'a>,
    /// The rest of its own line.
    value: Field<'a>,
    below: &'a [Line],
}

/// The word in capitals that opens the line, and what follows it.
fn keyword(line: &Line) -> Option<[Field<'_>; 2]> {
    let text = line.text.trim();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '_');
    let word = &text[..text.len() - rest.len()];
    let is_whole = word.len() > 2 && !rest.starts_with(char::is_alphanumeric);
    is_whole.then(|| {
        [word, rest.trim_start_matches([' ', '\t', ':'])].map(|extent| Field { line, extent })
    })
}

fn word(line: &Line) -> Option<&str> {
    keyword(line).map(|[word, _]| word.extent)
}

/// A lone `NAME:` may be the title of a plain matrix, so one of the longer keywords must follow.
pub(crate) fn is_next(lines: &mut Lines, shape: &Shape) -> bool {
    let fits = matches!(shape, Shape::Matrix(entries)
        if entries.are_numbers() && !matches!(entries, Entries::Positive | Entries::Digit));
    fits && lines.peek(0).and_then(word).is_some_and(|word| KEYWORDS.contains(&word)) && {
        let written = lines.window(LOOKAHEAD).iter().filter(|line| !line.is_blank());
        written.map_while(word).any(|word| KEYWORDS[4..].contains(&word))
    }
}

/// How many lines the next file has. With no `EOF`, it ends where another starts.
pub(crate) fn end(lines: &mut Lines) -> usize {
    let (mut count, mut has_section) = (0, false);
    while let Some(word) = lines.peek(count).map(word) {
        match word {
            Some("EOF") => return count + 1,
            Some("NAME") if has_section => break,
            word => has_section |= word.is_some_and(|word| word.ends_with("_SECTION")),
        }
        count += 1;
    }
    count
}

/// The matrix and its name. The first line has a keyword.
pub(crate) fn read(lines: &[Line]) -> Result<(Grid<Value>, Option<String>), Error> {
    lines.iter().try_for_each(Line::refuse_zero)?;
    let file = File::new(lines)?;
    file.choice("TYPE", &[("TSP", ()), ("ATSP", ())]).transpose()?;
    let size = file.towns()?;
    let metric = file
        .choice("EDGE_WEIGHT_TYPE", &METRICS)
        .ok_or_else(|| file.lacks("EDGE_WEIGHT_TYPE"))??;
    file.refuse_others()?;
    let places = |keyword| file.part(keyword).map(|part| part.points(size)).transpose();
    let (own, shown) = (places("NODE_COORD_SECTION")?, places("DISPLAY_DATA_SECTION")?);
    let distances = match (metric, file.part("EDGE_WEIGHT_SECTION")) {
        (Some(_), Some(Part { keyword, .. })) => {
            return Err(
                keyword.blame(Error::new("these distances need `EDGE_WEIGHT_TYPE: EXPLICIT`"))
            );
        }
        (Some(metric), None) => {
            let towns = own.as_ref().ok_or_else(|| file.lacks("NODE_COORD_SECTION"))?;
            let pairs = towns.iter().enumerate().cartesian_product(towns.iter().enumerate());
            pairs.map(|((i, &a), (j, &b))| if i == j { 0 } else { metric(a, b) as i64 }).collect()
        }
        (None, section) => {
            let layout = file
                .choice("EDGE_WEIGHT_FORMAT", &LAYOUTS)
                .ok_or_else(|| file.lacks("EDGE_WEIGHT_FORMAT"))??;
            section.ok_or_else(|| file.lacks("EDGE_WEIGHT_SECTION"))?.weights(size, layout)?
        }
    };
    let is_globe =
        file.part("EDGE_WEIGHT_TYPE").is_some_and(|part| part.value.extent.starts_with("GEO"));
    let towns = shown.or(own.map(|own| if is_globe { distances::flattened(&own) } else { own }));
    let chart = Chart { text: file.plain(), towns: distances::scaled(&towns.unwrap_or_default()) };
    let squares = distances.into_iter().map(Value::Int).map(Square::Filled).collect();
    let name = file.part("NAME").map(|part| part.value.text().to_owned());
    Ok((Grid::new(size, squares).with_chart(chart), name.filter(|name| !name.is_empty())))
}

struct File<'a> {
    parts: Vec<Part<'a>>,
    last: &'a Line,
}

impl<'a> File<'a> {
    fn new(lines: &'a [Line]) -> Result<Self, Error> {
        let part = |lines: &'a [Line]| {
            keyword(&lines[0]).map(|[keyword, value]| Part { keyword, value, below: &lines[1..] })
        };
        let parts = lines.chunk_by(|_, next| keyword(next).is_none()).filter_map(part);
        let parts =
            parts.filter(|part| !["COMMENT", "EOF"].contains(&part.keyword.extent)).collect_vec();
        if let Some(twice) =
            parts.iter().map(|part| part.keyword).duplicates_by(|it| it.extent).next()
        {
            return Err(
                twice.blame(Error::new(format!("this file has {} twice", quoted(twice.extent))))
            );
        }
        Ok(Self { parts, last: lines.iter().rfind(|line| !line.is_blank()).unwrap_or(&lines[0]) })
    }

    fn part(&self, keyword: &str) -> Option<&Part<'a>> {
        self.parts.iter().find(|part| part.keyword.extent == keyword)
    }

    fn lacks(&self, keyword: &str) -> Error {
        self.last.blame(Error::new(format!("this TSPLIB file ends here, with no `{keyword}`")))
    }

    /// What the table has for the first word after a keyword, if the file has the keyword.
    fn choice<T: Copy>(&self, keyword: &str, table: &[(&str, T)]) -> Option<Result<T, Error>> {
        let value = self.part(keyword)?.value;
        let word = value.extent.split_whitespace().next().unwrap_or_default();
        Some(table.iter().find(|(name, _)| *name == word).map(|entry| entry.1).ok_or_else(|| {
            let error = Error::new(format!("the {keyword} {} cannot be read", quoted(word)));
            value.blame(
                error.help(format!("it can be {}", listed(table.iter().map(|it| it.0), "or"))),
            )
        }))
    }

    fn towns(&self) -> Result<usize, Error> {
        let value = self.part("DIMENSION").ok_or_else(|| self.lacks("DIMENSION"))?.value;
        match value.text().parse() {
            Ok(size @ 1..=MOST_TOWNS) => Ok(size),
            Ok(1..) => Err(value.blame(exceeded("this file", MOST_TOWNS, "towns"))),
            _ => Err(value.blame(Error::new("`DIMENSION` must be the number of towns"))),
        }
    }

    /// Refuses any other keyword, and words that belong to no section.
    fn refuse_others(&self) -> Result<(), Error> {
        for Part { keyword, below, .. } in &self.parts {
            let stray = below.iter().find(|line| !line.is_blank());
            if !KEYWORDS.contains(&keyword.extent) {
                let error = Error::new(format!(
                    "a TSPLIB file with {} cannot be read",
                    quoted(keyword.extent)
                ));
                return Err(keyword.blame(error.suggest(keyword.extent, KEYWORDS)));
            } else if let Some(line) = stray.filter(|_| !keyword.extent.ends_with("_SECTION")) {
                return Err(line.blame(Error::new("this is in no section of the TSPLIB file")));
            }
        }
        Ok(())
    }

    /// With no name, comments or spare spaces.
    fn plain(&self) -> String {
        let parts = self.parts.iter().filter(|part| part.keyword.extent != "NAME");
        let parts =
            parts.sorted_by_key(|part| KEYWORDS.iter().position(|it| *it == part.keyword.extent));
        let lines = parts.flat_map(|part| [part.keyword.line].into_iter().chain(part.below));
        let lines = lines
            .filter(|line| !line.is_blank())
            .map(|line| line.text.split_whitespace().join(" "));
        lines.chain(["EOF\n".to_owned()]).join("\n")
    }
}

impl<'a> Part<'a> {
    /// Its words, line by line.
    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Field<'a>>> {
        let below = self.below.iter().map(|line| Field { line, extent: &line.text });
        let rows =
            [self.value].into_iter().chain(below).filter(|row| !row.extent.trim().is_empty());
        rows.map(|row| row.extent.split_whitespace().map(move |extent| Field { extent, ..row }))
    }

    fn cut_short(&self, wanted: String, found: usize) -> Error {
        let last = self.below.iter().rfind(|line| !line.is_blank()).unwrap_or(self.keyword.line);
        let cause =
            format!("`{}` needs {wanted}, but ends here after {found}", self.keyword.extent);
        last.blame(Error::new(cause).help("the file may have been cut short"))
    }

    fn left_over(&self, wanted: String, field: Field<'_>) -> Error {
        let cause = format!("`{}` has {wanted}, so this is left over", self.keyword.extent);
        field.blame(Error::new(cause).help("check `DIMENSION` and the other lines at the top"))
    }

    /// Each line has a town's number and its two coordinates.
    fn points(&self, size: usize) -> Result<Vec<Point>, Error> {
        let mut points = vec![None; size];
        for (at, row) in self.rows().enumerate() {
            let fields = row.take(4).collect_vec();
            let [town, x, y] = fields[..] else {
                let error = Error::new("a town has its number and two coordinates");
                return Err(fields
                    .get(3)
                    .map_or(fields[0].line.blame(error.clone()), |it| it.blame(error)));
            };
            if at == size {
                return Err(self.left_over(counted(size, "town"), town));
            }
            let place =
                town.extent.parse::<usize>().ok().and_then(|it| points.get_mut(it.checked_sub(1)?));
            let Some(place @ None) = place else {
                let cause = format!("the towns must be numbered from 1 to {size}, each once");
                return Err(town.blame(Error::new(cause)));
            };
            *place = Some([coordinate(x)?, coordinate(y)?]);
        }
        let points = points.into_iter().flatten().collect_vec();
        if points.len() < size {
            Err(self.cut_short(counted(size, "town"), points.len()))
        } else {
            Ok(points)
        }
    }

    fn weights(&self, size: usize, is_written: distances::Layout) -> Result<Vec<i64>, Error> {
        let cells = (0..size).cartesian_product(0..size).filter(|(i, j)| is_written(i, j));
        let wanted = || counted(cells.clone().count(), "number");
        let (mut weights, mut fields) = (vec![0; size * size], self.rows().flatten());
        for (found, (i, j)) in cells.clone().enumerate() {
            let field = fields.next().ok_or_else(|| self.cut_short(wanted(), found))?;
            let refusal = || Error::new(format!("{} is not a whole number", quoted(field.extent)));
            weights[i * size + j] = number(field.extent).ok_or_else(|| field.blame(refusal()))?;
            if !is_written(&j, &i) {
                weights[j * size + i] = weights[i * size + j];
            }
        }
        fields.next().map_or(Ok(weights), |field| Err(self.left_over(wanted(), field)))
    }
}

fn coordinate(field: Field<'_>) -> Result<f64, Error> {
    field.extent.parse().ok().filter(|value: &f64| value.abs() <= FARTHEST).ok_or_else(|| {
        field
            .blame(Error::new(format!("{} is not a coordinate within 10^12", quoted(field.extent))))
    })
}

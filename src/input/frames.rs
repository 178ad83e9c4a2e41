//! The [`data`](super::data) of a data frame: rows with labels, as pandas' `to_json(orient="split")`
//! writes them. The shape of the `given` decides what the labels mean.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::Value as Json;

use super::data::Field;
use super::typed::matrix::is_infinite;
use crate::error::Error;
use crate::grid::{Grid, Labels, Square};
use crate::instance::{LONGEST_TITLE, Value};
use crate::words::counted;

struct Frame<'a> {
    data: &'a Json,
    /// Each is empty, or has one label for each row or column.
    index: &'a [Json],
    columns: &'a [Json],
    /// What a table calls the column of the `index`.
    index_name: Option<&'a str>,
}

impl Field<'_> {
    /// A plain list of rows is a frame with no labels.
    fn frame<'j>(&self, json: &'j Json) -> Result<Frame<'j>, Error> {
        let Some(data) = json.get("data") else {
            return Ok(Frame { data: json, index: &[], columns: &[], index_name: None });
        };
        let labels = |name| json.get(name).map_or(Ok(&[][..]), |it| self.list("labels", it));
        let (index, columns) = (labels("index")?, labels("columns")?);
        let rows = self.list("a list of rows", data)?;
        if !index.is_empty() && index.len() != rows.len() {
            return Err(self.refuse(&counted(rows.len(), "row label"), &json["index"]));
        }
        for row in rows.iter().filter(|_| !columns.is_empty()) {
            if self.list("a list for each row", row)?.len() != columns.len() {
                return Err(self.refuse("one entry for each label of a column", row));
            }
        }
        Ok(Frame { data, index, columns, index_name: json["index_name"].as_str() })
    }

    /// The rows of a grid. Labels on its columns are most likely its first row, taken for a heading.
    pub(super) fn unlabelled<'j>(&self, json: &'j Json) -> Result<&'j Json, Error> {
        let Frame { data, columns, .. } = self.frame(json)?;
        if are_positions(columns) || columns.iter().zip(1..).all(|(label, at)| *label == at) {
            return Ok(data);
        }
        let error = self.refuse("columns with no labels", &json["columns"]);
        Err(error.help("if those are its first row, read it with no header, or else drop them"))
    }

    /// The rows of a table, each as an object if the columns have names.
    pub(super) fn records<'j>(&self, json: &'j Json) -> Result<Cow<'j, Json>, Error> {
        let Frame { data, index, columns, index_name } = self.frame(json)?;
        if are_positions(columns) {
            return Ok(Cow::Borrowed(data));
        }
        let names = self.distinct(columns)?;
        let record = |(at, row): (usize, &Json)| {
            let own = index_name.map(str::to_owned).zip(index.get(at).cloned());
            let fields = names.iter().cloned().zip(row.as_array().into_iter().flatten().cloned());
            own.into_iter().chain(fields).collect::<Json>()
        };
        Ok(Cow::Owned(self.list("a list of rows", data)?.iter().enumerate().map(record).collect()))
    }

    /// As in a typed matrix, the same labels on both edges put the columns in the order of the rows.
    pub(super) fn matrix(&self, json: &Json) -> Result<Grid<Value>, Error> {
        let Frame { data, index, mut columns, .. } = self.frame(json)?;
        let mut grid = self.rows(data, Self::entry)?;
        let (side, top) = (self.labels(index)?, self.labels(columns)?);
        if side != top && side.iter().all_unique() && side.iter().sorted().eq(top.iter().sorted()) {
            let order = side.iter().filter_map(|it| top.iter().position(|own| own == it));
            let order = order.collect_vec();
            let squares = grid.rows().flat_map(|row| order.iter().map(|&at| row[at].clone()));
            (grid, columns) = (Grid::new(order.len(), squares.collect()), index);
        }
        let kept = |labels| self.labels(if are_positions(labels) { &[] } else { labels });
        Ok(grid.with_labels(Labels { side: kept(index)?, top: kept(columns)? }))
    }

    /// A matrix has no holes, so their marks are blanks too, as is an infinite distance.
    fn entry(&self, json: &Json) -> Result<Square<Value>, Error> {
        if json.as_str().is_some_and(is_infinite) {
            return Ok(Square::Blank);
        }
        self.square(json).map(|square| if square.is_hole() { Square::Blank } else { square })
    }

    fn labels(&self, labels: &[Json]) -> Result<Vec<String>, Error> {
        let is_fit =
            |it: &String| (1..=LONGEST_TITLE).contains(&it.len()) && !it.contains(char::is_control);
        let label = |json| {
            text(json).filter(is_fit).ok_or_else(|| self.refuse("a short name as a label", json))
        };
        labels.iter().map(label).collect()
    }

    fn distinct(&self, labels: &[Json]) -> Result<Vec<String>, Error> {
        let names = self.labels(labels)?;
        match names.iter().duplicates().next() {
            Some(name) => Err(Error::new(format!("`{}` has two columns `{name}`", self.name))),
            None => Ok(names),
        }
    }
}

fn text(label: &Json) -> Option<String> {
    label.as_str().map(str::to_owned).or_else(|| Some(label.as_number()?.to_string()))
}

/// Whether they count from 0, as those of a frame that was given none do.
fn are_positions(labels: &[Json]) -> bool {
    labels.iter().enumerate().all(|(at, label)| text(label) == Some(at.to_string()))
}

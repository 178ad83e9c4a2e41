//! The values of a model's unknowns.

use std::sync::Arc;

use super::{Plan, Step};
use crate::grid::Cell;
use crate::instance::{Map, Value, fraction};

/// A value for each `find` of a model, or a plan.
///
/// The methods read the common kinds. For links, table rows or any other value, serialize the solution. It
/// is the `solution` field of `--format jsonl`:
///
/// ```
/// use gridwright::{Model, Options};
///
/// let model = Model::parse("odd", "find s: subset of 1..3\nrule size(s) = 2 and not (2 in s)")?;
/// let record = model.solve(&model.instance("")?, &Options::default());
/// assert_eq!(serde_json::to_string(&record.solution())?, r#"{"s":[1,3]}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    pub(crate) plan: Option<Arc<Plan>>,
    /// In the model's order. Beside a plan, what its puzzle has to add.
    pub(crate) values: Vec<(Arc<str>, Value)>,
    /// The height and width of the instance's first grid.
    pub(crate) board: Option<(usize, usize)>,
}

/// A map over cells, seen as a rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    map: &'a Map,
    pub(crate) height: usize,
    pub(crate) width: usize,
}

impl Solution {
    /// The value of the unknown `name`, if it is one whole number. A truth value is 1 or 0.
    pub fn number(&self, name: &str) -> Option<i64> {
        number(self.get(name)?)
    }

    /// The double that is nearest to the value of the unknown `name`, if that is one number of any kind.
    pub fn number_f64(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            Value::Fraction(number) => Some(fraction::nearest(number)),
            whole => number(whole).map(|whole| whole as f64),
        }
    }

    /// The value of the unknown `name`, if it gives numbers to cells. It is a list of rows, with
    /// `None` where there is no number.
    pub fn grid(&self, name: &str) -> Option<Vec<Vec<Option<i64>>>> {
        let rows = self.as_rows(self.get(name)?)?;
        let entry = |value: Option<&Value>| value.map_or(Some(None), |v| number(v).map(Some));
        rows.iter().map(|row| row.map(entry).collect()).collect()
    }

    /// The value of the unknown `name`, if it is a set of cells. Each is `(row, column)`, from 1, and
    /// they come in reading order.
    pub fn cells(&self, name: &str) -> Option<Vec<(i64, i64)>> {
        let Value::Set(members) = self.get(name)? else { return None };
        let cell = |member: &Value| match member {
            Value::Pair(cell) => Some((cell.row, cell.column)),
            _ => None,
        };
        members.iter().map(cell).collect()
    }

    /// The steps, if the model is one of moves.
    pub fn plan(&self) -> Option<&[Step]> {
        Some(&self.plan.as_ref()?.steps)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(known, _)| &**known == name).map(|(_, value)| value)
    }

    /// Sees `value` as a rectangle, if it is a map over cells of the board. A model with no board
    /// has rectangles only where its keys fill one.
    pub(crate) fn as_rows<'a>(&self, value: &'a Value) -> Option<Rows<'a>> {
        let Value::Map(map) = value else { return None };
        let Some(Value::Pair(last)) = map.keys.last() else { return None };
        let filled = || {
            let size = (usize::try_from(last.row).ok()?, usize::try_from(last.column).ok()?);
            (size.0.checked_mul(size.1)? == map.keys.len()).then_some(size)
        };
        let (height, width) = self.board.or_else(filled)?;
        let fits = map.keys.iter().all(|key| key.cell().is_within(height, width));
        fits.then_some(Rows { map, height, width })
    }
}

fn number(value: &Value) -> Option<i64> {
    match value {
        Value::Int(number) => Some(*number),
        Value::Truth(truth) => Some((*truth).into()),
        _ => None,
    }
}

impl<'a> Rows<'a> {
    pub(crate) fn iter(
        self,
    ) -> impl Iterator<Item = impl Iterator<Item = Option<&'a Value>> + Clone> {
        let Map { keys, values } = self.map;
        (1..=self.height as i64).map(move |row| {
            let mut next = keys.partition_point(|key| key.cell().row < row);
            (1..=self.width as i64).map(move |column| {
                let here = keys.get(next)?.cell() == Cell::new(row, column);
                next += usize::from(here);
                here.then(|| &values[next - 1])
            })
        })
    }
}

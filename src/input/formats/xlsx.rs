//! Excel's `.xlsx` workbooks. The cells are taken one by one, since a range leaves out the empty ones.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, FillPattern, Reader, SheetType, SheetVisible, Style, Xlsx};

use super::sheet::{self, Cell, Load, Look, Place, Sheet, damaged};
use crate::error::Error;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Error> {
    let (mut workbook, mut load) =
        (Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, Load::default());
    let listed = workbook.sheets_metadata().to_vec().into_iter();
    listed
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
        .map(|sheet| {
            Ok(Sheet { cells: cells(&mut workbook, &sheet.name, &mut load)?, name: sheet.name })
        })
        .collect()
}

fn cells(
    workbook: &mut Workbook<'_>,
    name: &str,
    load: &mut Load,
) -> Result<BTreeMap<Place, Cell>, Error> {
    let mut cells = BTreeMap::<Place, Cell>::new();
    // A formula that was never calculated has no value. Its own text stands in, since it is no blank.
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(formula) = reader.next_formula().map_err(damaged)? {
        load.add(0, formula.get_value().len())?;
        if !formula.get_value().is_empty() {
            cells.entry(formula.get_position()).or_default().text =
                format!("={}", formula.get_value());
        }
    }
    drop(reader);
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some((read, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let cell = cells.entry(read.get_position()).or_default();
        cell.look = reader.styles().get(style).map(look).unwrap_or_default();
        match Data::from(read.get_value().clone()) {
            Data::Empty => {}
            value => cell.text = sheet::text(&value),
        }
        load.add(1, cell.text.len())?;
    }
    Ok(cells)
}

fn look(style: &Style) -> Look {
    let fill = style.fill.as_ref().filter(|fill| fill.pattern == FillPattern::Solid);
    let colour = fill.and_then(|fill| fill.get_color());
    Look {
        has_left_border: style.borders.as_ref().is_some_and(|sides| sides.left.is_visible()),
        has_right_border: style.borders.as_ref().is_some_and(|sides| sides.right.is_visible()),
        is_black: colour
            .is_some_and(|colour| sheet::is_black([colour.red, colour.green, colour.blue])),
    }
}

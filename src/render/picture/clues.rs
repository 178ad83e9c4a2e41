//! A puzzle as it is set. Each `given` is drawn by the part that it plays in the model.
//!
//! The grids that have the board's size are laid over one another, as regions, totals and clues.
//! Only one of them can have the middle of the cells, so any further grid stands apart.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::board::Board;
use super::font::Weight;
use super::lattice::Cells;
use super::scene::{Align, Grey, Scene, Style, point};
use super::signs::Sign;
use super::{Look, lists, warehouse};
use crate::grid::{Adjacency, Cell, Grid};
use crate::instance::{Entries, Given, Instance, Shape, Value};
use crate::language::Answer;

pub(super) struct Clues {
    pub(super) board: Option<Board>,
    /// The name of the grid that has the middle of the board's cells.
    name: String,
    /// The other grids, and the tables.
    apart: Vec<Scene>,
    pub(super) is_warehouse: bool,
}

impl Clues {
    pub(super) fn of(instance: &Instance, look: &Look) -> Self {
        let is_hex = instance.adjacency() == Some(Adjacency::Hex);
        let (mut laid, mut apart) = (Vec::new(), Vec::new());
        for (index, given) in instance.givens().iter().enumerate() {
            match given {
                Given::Grid(grid) if Some(size(grid)) == instance.board().map(size) => {
                    laid.push((index, grid));
                }
                Given::Grid(grid) => apart.push(alone(index, grid, is_hex, look)),
                Given::Value(Value::Set(rows)) => apart.push(lists::rows(rows, &[])),
                Given::Clues { .. } | Given::Value(_) => {}
            }
        }
        let mut clues = Self { board: None, name: String::new(), apart, is_warehouse: false };
        let Some(first) = instance.board() else { return clues };
        if let Some(board) = warehouse::floor(first) {
            clues.apart.extend(laid[1..].iter().map(|&(at, grid)| alone(at, grid, false, look)));
            return Self { board: Some(board), is_warehouse: true, ..clues };
        }

        let mut board = outline(first, is_hex, look);
        board.regions = look.features.boxes(instance).iter().map(cells_of).collect();
        runs(&mut board, &mut laid, look);
        regions(&mut board, &mut laid, look);
        if let Some((&(index, grid), others)) = laid.split_first() {
            fill(&mut board, index, grid, look);
            clues.name.clone_from(&look.givens[index].name);
            clues.apart.extend(others.iter().map(|&(at, grid)| alone(at, grid, is_hex, look)));
        }
        Self { board: Some(board), ..clues }
    }

    /// The board, with whatever stands on it at the start of a plan.
    pub(super) fn at_the_start(mut self, instance: &Instance) -> Self {
        if let (true, Some(board), Some(map)) =
            (self.is_warehouse, &mut self.board, instance.board())
        {
            warehouse::stock(board, map);
        }
        self
    }

    pub(super) fn scene(self, look: &Look) -> Scene {
        let board = self.board.map(|board| match look.features.answer {
            Answer::Tour => matrix(board),
            _ if self.apart.is_empty() => board.scene(),
            _ => lists::named(&self.name, board.scene()),
        });
        Scene::row(board.into_iter().chain(self.apart), 1.0)
    }
}

type Laid<'a> = Vec<(usize, &'a Grid<Value>)>;

fn size(grid: &Grid<Value>) -> (usize, usize) {
    (grid.height(), grid.width())
}

fn cells_of(set: &Value) -> Cells {
    set.members().iter().map(Value::cell).collect()
}

fn alone(index: usize, grid: &Grid<Value>, is_hex: bool, look: &Look) -> Scene {
    let mut board = Board::new(grid.cells().map(|(cell, _)| cell).collect(), is_hex);
    fill(&mut board, index, grid, look);
    lists::named(&look.givens[index].name, board.scene())
}

/// Where clues are walls, so is every hole. Elsewhere the holes at the edge shape the outline.
fn outline(grid: &Grid<Value>, is_hex: bool, look: &Look) -> Board {
    let whole = Cell::rectangle(grid.height(), grid.width());
    let (holes, mut cells): (Cells, Cells) = whole.partition(|&cell| grid.get(cell).is_hole());
    let walls = if look.features.walls.is_empty() || is_hex { Cells::new() } else { holes };
    cells.extend(&walls);
    let mut board = Board::new(cells, is_hex);
    board.shade(walls, Grey::DARK);
    board.is_dotted = look.features.answer == Answer::Fence && !is_hex;
    board
}

/// Takes the grids that are called `down` and `across`, which share the cells that head their runs.
fn runs(board: &mut Board, laid: &mut Laid<'_>, look: &Look) {
    let find = |name| laid.iter().copied().find(|&(index, _)| look.givens[index].name == name);
    let (Some(down), Some(across)) = (find("down"), find("across")) else { return };
    if ![down.0, across.0].iter().any(|index| look.features.walls.contains(index)) {
        return;
    }
    laid.retain(|&(index, _)| index != down.0 && index != across.0);
    board.shades.values_mut().for_each(|grey| *grey = Grey::LIGHT);
    for (half, (_, grid)) in [down, across].into_iter().enumerate() {
        board.shade(grid.filled().map(|(cell, _)| cell), Grey::LIGHT);
        for (cell, total) in grid.filled().filter(|(_, total)| **total != Value::Int(0)) {
            board.splits.entry(cell).or_default()[half] = total.to_string();
        }
    }
}

/// Takes the grids of labels, and the totals that go with them. The labels of a line's ends are left.
fn regions(board: &mut Board, laid: &mut Laid<'_>, look: &Look) {
    let features = &look.features;
    let marks_regions = |(index, grid): &mut (usize, &Grid<Value>)| {
        let has_blanks = grid.filled().count() < grid.cells().count();
        features.labels.contains(index) && !(features.answer == Answer::Line && has_blanks)
    };
    let mut regions = Vec::new();
    for (_, grid) in laid.extract_if(.., marks_regions) {
        let groups = grid.filled().map(|(cell, label)| (label, cell)).into_group_map();
        let mut own = Vec::new();
        for (label, cells) in groups.into_iter().sorted() {
            let region: Cells = cells.iter().copied().collect();
            // Lines alone cannot show that two pieces are one region.
            if board.lattice.flood(vec![cells[0]], |cell| region.contains(&cell)) != region {
                cells.iter().for_each(|&cell| board.note(cell, &label.to_string()));
            }
            own.push(region);
        }
        regions.clone_from(&own);
        if board.regions.is_empty() { &mut board.regions } else { &mut board.cages }.extend(own);
    }
    if regions.is_empty() || features.answer != Answer::Entries {
        return;
    }
    for (_, grid) in laid.extract_if(.., |(index, _)| features.totals.contains(index)) {
        let mut totals: BTreeMap<_, _> = grid.filled().collect();
        // A region's only total goes to its first cell.
        for region in &regions {
            let filled = region.iter().filter(|cell| totals.contains_key(cell));
            if let (Ok(cell), Some(&first)) = (filled.exactly_one(), region.first()) {
                let total = totals[cell];
                totals.remove(cell);
                totals.insert(first, total);
            }
        }
        totals.into_iter().for_each(|(cell, total)| board.note(cell, &total.to_string()));
    }
}

/// Puts a grid's values in the middle of their cells.
fn fill(board: &mut Board, index: usize, grid: &Grid<Value>, look: &Look) {
    let shape = &look.givens[index].shape;
    let has_pearls = matches!(shape, Shape::Grid(Entries::OneOf(words))
        if words.iter().all(|word| Sign::pearl(word).is_some()));
    let is_map = *shape == Shape::Grid(Entries::Char);
    let last = grid.cells().count() as i64;
    let is_sparse = (grid.filled().count() as i64) < last;
    if look.features.answer == Answer::Chain {
        board.widest = (last - 1).to_string();
    }
    for (cell, value) in grid.filled() {
        let text = value.to_string();
        match &*text {
            word if has_pearls => board.signs.extend(Sign::pearl(word).map(|pearl| (cell, pearl))),
            "#" if is_map => board.shade([cell], Grey::DARK),
            " " | "." if is_map => {}
            "0" if look.has_gap() => board.shade([cell], Grey::DARK),
            _ => _ = board.entries.insert(cell, (text, Weight::Bold)),
        }
        let is_end = match look.features.answer {
            Answer::Chain => [1, last].map(Value::Int).contains(value),
            Answer::Line => is_sparse && !has_pearls,
            _ => false,
        };
        board.sign(is_end.then_some(cell), Sign::Ring);
        board.shade(look.features.walls.contains(&index).then_some(cell), Grey::DARK);
    }
}

/// A grid whose rows and columns are numbered.
fn matrix(board: Board) -> Scene {
    let (last, margin) = (board.cells.last().copied(), point(0.7, 0.7));
    let (lattice, mut scene) = (board.lattice, Scene::default());
    scene.place(board.scene(), margin, 1.0);
    let style = Style::new(0.36, Weight::Regular, Align::Centre);
    let Some(Cell { row: rows, column: columns }) = last else { return scene };
    for row in 1..=rows {
        let y = margin.y + lattice.centre(Cell::new(row, 1)).y;
        scene.text(&row.to_string(), point(0.3, y), style);
    }
    for column in 1..=columns {
        let x = margin.x + lattice.centre(Cell::new(1, column)).x;
        scene.text(&column.to_string(), point(x, 0.3), style);
    }
    scene
}

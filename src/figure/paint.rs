//! Putting layers on a board.
//!
//! Nothing is ever painted over. A value that its style has no sign for is written out, two clues at
//! one place are written side by side, and a clue that an answer would cover moves to the small print.

use std::collections::btree_map;

use itertools::Itertools;

use super::{Board, Cells, Entry, Fill, Layer, Marker, Outline, Place, Ruling, Sign, Slot, Style};
use crate::grid::Cell;
use crate::instance::Value;

/// A board that is being filled, with what must wait until all its clues are there.
pub(super) struct Painter<'a> {
    pub(super) board: Board,
    marker: Marker<'a>,
    /// The cells with a total, and the groups that a total may belong to.
    totals: Cells,
    rooms: Vec<Cells>,
    /// For the cells of a group in several pieces, its label.
    labels: Vec<(Cell, Value)>,
}

impl<'a> Painter<'a> {
    /// Fills the board, and hands back the layers that do not lie on it.
    pub(super) fn paint<'l>(
        board: Board,
        layers: &[&'l Layer],
        marker: Marker<'a>,
    ) -> (Board, Vec<&'l Layer>) {
        let (totals, rooms, labels) = Default::default();
        let mut painter = Self { board, marker, totals, rooms, labels };
        let (mut clues, mut answers): (Vec<_>, Vec<_>) =
            layers.iter().copied().partition(|layer| layer.is_clue);
        clues.retain(|layer| painter.add(layer).is_none());
        painter.head_rooms();
        answers.retain(|layer| painter.add(layer).is_none());
        painter.make_room_for_signs();
        painter.cut_to_player();
        (painter.board, [clues, answers].concat())
    }

    fn add(&mut self, layer: &Layer) -> Option<()> {
        let board = &mut self.board;
        match layer.style {
            Style::Fence if !board.is_hex => board.ruling = Ruling::Dots,
            Style::Bridges => board.ruling = Ruling::None,
            Style::Numbers | Style::Chain => board.awaits_entries |= !layer.is_clue,
            Style::Walls | Style::Down | Style::Across if !board.is_hex => {
                let all = Cell::rectangle(board.shape.height(), board.shape.width());
                let holes = all.filter(|&cell| !board.has(cell)).collect_vec();
                board.fills.extend(holes.into_iter().map(|hole| (hole, Fill::Wall)));
                board.reshape(|_, _| true);
            }
            _ => {}
        }
        let Some(value) = &layer.value else { return Some(()) };
        match layer.style {
            Style::Boxes if super::strokes::are_borders(value) => self.borders(value),
            Style::Boxes => self.outline(Outline::Box, value, layer.is_clue),
            Style::Cages => self.outline(Outline::Cage, value, layer.is_clue),
            Style::Pills => self.outline(Outline::Pill, value, layer.is_clue),
            Style::Line | Style::Fence | Style::Bridges => self.lines(value, layer.is_clue),
            Style::Thermometers => self.thermometers(value),
            Style::Arrows if super::strokes::are_walks(value) => self.arrows(value),
            Style::Ships if !matches!(value, Value::Map(_)) => self.ships(value),
            Style::Chain => self.each(layer, value).map(|()| self.chain(value, layer.is_clue)),
            _ => self.each(layer, value),
        }
    }

    /// Draws a value that is made of places, each perhaps with a value of its own.
    fn each(&mut self, layer: &Layer, value: &Value) -> Option<()> {
        let (keys, values) = match value {
            Value::Map(map) => (&*map.keys, &*map.values),
            Value::Set(members) | Value::List(members) => (&**members, &[][..]),
            single => (std::slice::from_ref(single), &[][..]),
        };
        let places: Vec<_> = keys.iter().map(|key| self.board.place(key)).collect::<Option<_>>()?;
        let is_fill = matches!(
            layer.style,
            Style::Walls | Style::Shading | Style::Down | Style::Across | Style::Tiles
        );
        if is_fill && places.iter().any(|&place| self.board.cell_at(place).is_none()) {
            return None;
        }
        let values = if only_mark_places(layer.style, values) { &[] } else { values };
        for (at, (key, place)) in keys.iter().zip(places).enumerate() {
            let value = match (layer.style, values.get(at)) {
                (Style::Stones | Style::Numbers, value) => value,
                (_, Some(Value::Truth(false))) => continue,
                (_, value) => value.filter(|value| **value != Value::Truth(true)),
            };
            let slot = self.put(layer, place, value);
            if let Some(mark) = (self.marker)(layer, key) {
                self.board.marks.insert((place, slot), mark);
            }
        }
        Some(())
    }

    fn put(&mut self, layer: &Layer, place: Place, value: Option<&Value>) -> Slot {
        let (style, is_zero) = (layer.style, value == Some(&Value::Int(0)));
        let (slot, fill) = match style {
            Style::Notes | Style::Totals if self.board.cell_at(place).is_some() => {
                (Slot::Note, None)
            }
            Style::Down => (Slot::Down, Some(Fill::Wall)),
            Style::Across => (Slot::Across, Some(Fill::Wall)),
            Style::Walls => (Slot::Middle, Some(Fill::Wall)),
            Style::Tiles if is_zero => (Slot::Middle, Some(Fill::Wall)),
            Style::Shading => (Slot::Middle, Some(Fill::Shade)),
            _ => (Slot::Middle, None),
        };
        if let (Some(cell), Some(fill)) = (place.cell(), fill) {
            self.board.fills.entry(cell).or_insert(fill);
        }
        self.totals.extend(place.cell().filter(|_| style == Style::Totals));

        let meaning = value.and_then(|value| Sign::meaning(style, value));
        let plain = match (style, value) {
            (Style::Stones, Some(_)) => Some(Sign::Stone(super::Colour::White)),
            (Style::Dots, Some(_)) => None,
            _ => Sign::plain(style),
        };
        self.board.signs.extend(meaning.or(plain).map(|sign| (place, sign)));
        let is_nothing = match style {
            Style::Down | Style::Across | Style::Tiles => is_zero,
            Style::Triangles => value == Some(&Value::word("none")),
            _ => false,
        };
        if let Some(value) = value.filter(|_| meaning.is_none() && !is_nothing) {
            // A margin has no small print, so a note there is only lighter than the clues.
            let is_clue = layer.is_clue && (style != Style::Notes || slot == Slot::Note);
            self.write(place, slot, Entry { value: value.clone(), is_clue });
        }
        slot
    }

    pub(super) fn write(&mut self, place: Place, slot: Slot, new: Entry) {
        if matches!(&new.value, Value::Word(word) if matches!(&**word, "." | " " | "")) {
            return;
        }
        let is_in_cell = slot == Slot::Middle && self.board.cell_at(place).is_some();
        self.board.is_filled_in |= is_in_cell && !new.is_clue;
        let old = match self.board.entries.entry((place, slot)) {
            btree_map::Entry::Vacant(vacant) => {
                vacant.insert(new);
                return;
            }
            btree_map::Entry::Occupied(old) => old.into_mut(),
        };
        let is_answer_on_clue = old.is_clue && !new.is_clue;
        let is_same = || old.value == new.value || old.value.to_string() == new.value.to_string();
        if is_answer_on_clue && is_same() {
            return;
        }
        if is_answer_on_clue && is_in_cell {
            let clue = std::mem::replace(old, new);
            return self.write(place, Slot::Note, clue);
        }
        // A number and an operation make one clue, like `12×`.
        let after = match &*new.value.to_string() {
            "+" => "+".to_owned(),
            "-" => "−".to_owned(),
            "*" | "x" | "×" => "×".to_owned(),
            "/" | "÷" => "÷".to_owned(),
            other => format!(" {other}"),
        };
        old.value = Value::word(&format!("{}{after}", old.value));
    }

    /// Takes sets of cells, links as pairs of cells, one set of cells, or a map from cells to labels.
    fn outline(&mut self, outline: Outline, value: &Value, is_clue: bool) -> Option<()> {
        let groups: Vec<(Option<&Value>, Vec<&Value>)> = match value {
            Value::Map(map) if matches!(map.keys.first(), Some(Value::Pair(_))) => {
                let groups = map.iter().map(|(cell, label)| (label, cell)).into_group_map();
                groups.into_iter().sorted().map(|(label, cells)| (Some(label), cells)).collect()
            }
            Value::Map(_) => return value.as_map().keys.is_empty().then_some(()),
            _ if matches!(value.members(), [Value::Pair(_), ..]) => {
                vec![(None, value.members().iter().collect())]
            }
            _ => value.members().iter().map(|own| (None, own.members().iter().collect())).collect(),
        };
        let cells = |(label, cells): (_, Vec<&Value>)| {
            let cells = cells.into_iter().map(|cell| self.board.place(cell)?.cell());
            Some((label, cells.collect::<Option<Cells>>()?))
        };
        let groups: Vec<_> = groups.into_iter().map(cells).collect::<Option<_>>()?;
        let mut spare_labels = (1..).map(|count| Value::word(&format!("#{count}")));
        for (label, cells) in groups.iter().filter(|_| is_clue) {
            // Lines alone cannot show that two pieces are one group.
            let piece =
                |&first| super::piece(first, self.board.is_hex, |cell| cells.contains(&cell));
            if cells.first().is_some_and(|first| piece(first) != *cells) {
                let label = label.cloned().or_else(|| spare_labels.next())?;
                self.labels.extend(cells.iter().map(|&cell| (cell, label.clone())));
            }
        }
        let groups = groups.into_iter().map(|(_, cells)| cells).collect_vec();
        let has_cages = self.board.groups.iter().any(|(own, _)| *own == Outline::Cage);
        if outline == Outline::Cage || !has_cages {
            self.rooms.clone_from(&groups);
        }
        self.board.groups.extend(groups.into_iter().map(|cells| (outline, cells)));
        Some(())
    }

    /// Moves each room's only total to its first cell, and then labels the rooms that are in pieces.
    fn head_rooms(&mut self) {
        let Board { entries, marks, .. } = &mut self.board;
        for room in &self.rooms {
            if let (Ok(&from), Some(&to)) =
                (room.intersection(&self.totals).exactly_one(), room.first())
                && let [from, to] = [from, to].map(|cell| (Place::from(cell), Slot::Note))
                && !entries.contains_key(&to)
                && let Some(total) = entries.remove(&from)
            {
                entries.insert(to, total);
                let mark = marks.remove(&from);
                marks.extend(mark.map(|mark| (to, mark)));
            }
        }
        for (cell, value) in std::mem::take(&mut self.labels) {
            self.write(cell.into(), Slot::Note, Entry { value, is_clue: true });
        }
    }

    fn make_room_for_signs(&mut self) {
        let covering = self.board.signs.iter().filter(|(_, sign)| !sign.leaves_room());
        let covered =
            covering.map(|&(place, _)| place).filter(|&at| self.board.cell_at(at).is_some());
        for place in covered.collect_vec() {
            if let Some(entry) = self.board.entries.remove(&(place, Slot::Middle)) {
                self.write(place, Slot::Note, entry);
            }
        }
    }

    /// Leaves out the empty floor that walls shut off from a player.
    fn cut_to_player(&mut self) {
        let board = &mut self.board;
        let players = board.signs.iter().filter(|(_, sign)| *sign == Sign::Player);
        let Ok(player) = players.filter_map(|(place, _)| place.cell()).exactly_one() else {
            return;
        };
        let is_wall = |cell| board.fills.get(&cell) == Some(&Fill::Wall);
        let mut kept = super::piece(player, board.is_hex, |cell| board.has(cell) && !is_wall(cell));
        kept.extend(board.taken().filter_map(Place::cell).chain(board.fills.keys().copied()));
        board.reshape(|board, cell| board.has(cell) && kept.contains(&cell));
    }
}

/// Whether the values of a map are no more than the mark that was typed for its style, like `#` for
/// every wall or `T` for every tree.
fn only_mark_places(style: Style, values: &[Value]) -> bool {
    let Some(Value::Word(word)) = values.first() else { return false };
    let is_mark = match style {
        Style::Walls | Style::Shading => matches!(&**word, "#" | "x"),
        Style::Circles => &**word == "o",
        Style::Dots | Style::Stones => false,
        _ => Sign::plain(style).is_some(),
    };
    is_mark && values.iter().all_equal()
}

//! Every state that a level can reach, with its distance to the goal.
//!
//! Nothing is pruned, so the atlas owes nothing to the search's bounds. One sweep forward finds the
//! states, and one backward from the solved ones gives the distances. What it never meets is dead.
//!
//! Each arrangement of the boxes has a row with an entry for each floor square that the player could
//! stand on. So a walk stays within its row, and only a push needs the hash table.

use std::collections::VecDeque;

use super::super::level::{Direction, Level, Metric, Position, Square, shift};
use super::super::table::Table;
use crate::budget::{Budget, Limit, Pacer};

const UNREACHED: u32 = u32::MAX;
const DEAD: u32 = u32::MAX - 1;

/// An index into the rows, laid end to end.
type Entry = u32;

pub(super) struct Atlas {
    floor: Vec<Square>,
    /// For each floor square of the board, its place in `floor`.
    columns: Vec<u32>,
    arrangements: Table,
    /// For each [`Entry`]: a distance, [`DEAD`] or [`UNREACHED`].
    distances: Vec<u32>,
    /// The reachable entries, in order of their moves from the start.
    states: Vec<Entry>,
}

impl Atlas {
    pub(super) fn of(level: &Level, metric: Metric, budget: Budget<'_>) -> Result<Self, Limit> {
        let floor: Vec<_> = level.squares().filter(|&square| level.is_floor(square)).collect();
        let column = |square| floor.partition_point(|&earlier| earlier < square) as u32;
        let (columns, arrangements) =
            (level.squares().map(column).collect(), Table::new(level.start.boxes.len()));
        let mut atlas =
            Self { floor, columns, arrangements, distances: Vec::new(), states: Vec::new() };
        let pacer = Pacer::new(budget);
        atlas.explore(level, &pacer)?;
        atlas.measure(level, metric, &pacer)?;
        Ok(atlas)
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.arrangements.bytes() + size_of_val(&*self.distances) + size_of_val(&*self.states)
    }

    /// One of the states, and its distance unless it is dead. The start is number 0.
    pub(super) fn state(&self, number: usize) -> (Position, Option<u32>) {
        let (row, player) = self.split(self.states[number]);
        let position = Position { player, boxes: self.arrangements.get(row).to_vec() };
        (position, self.at(self.states[number]))
    }

    /// The distance of a reachable position, unless it is dead.
    pub(super) fn distance(&self, position: &Position) -> Option<u32> {
        let entry =
            self.arrangements.find(&position.boxes).map(|row| self.entry(row, position.player));
        let is_reached = |&entry: &Entry| self.distances[entry as usize] != UNREACHED;
        self.at(entry.filter(is_reached).expect("the atlas has every reachable state"))
    }

    fn at(&self, entry: Entry) -> Option<u32> {
        Some(self.distances[entry as usize]).filter(|&distance| distance < DEAD)
    }

    fn entry(&self, row: u32, player: Square) -> Entry {
        row * self.floor.len() as u32 + self.columns[usize::from(player)]
    }

    fn split(&self, entry: Entry) -> (u32, Square) {
        let width = self.floor.len() as u32;
        (entry / width, self.floor[(entry % width) as usize])
    }

    /// The row of an arrangement, which is added if it is new.
    fn row(&mut self, boxes: &[Square], pacer: &Pacer<'_>) -> Result<u32, Limit> {
        let (row, is_new) = self.arrangements.add(boxes)?;
        if is_new {
            let length = self.distances.len() + self.floor.len();
            Entry::try_from(length).map_err(|_| Limit::Memory)?;
            self.distances.resize(length, UNREACHED);
            pacer.spend(self.floor.len())?;
        }
        Ok(row)
    }

    fn reach(&mut self, row: u32, player: Square) {
        let entry = self.entry(row, player);
        if self.distances[entry as usize] == UNREACHED {
            self.distances[entry as usize] = DEAD;
            self.states.push(entry);
        }
    }

    fn explore(&mut self, level: &Level, pacer: &Pacer<'_>) -> Result<(), Limit> {
        let first = self.row(&level.start.boxes, pacer)?;
        self.reach(first, level.start.player);
        let (mut done, mut moved) = (0, level.start.boxes.clone());
        while let Some(&entry) = self.states.get(done) {
            pacer.spend(Direction::ALL.len() * (1 + moved.len()))?;
            pacer.budget.afford(self.bytes())?;
            let (row, player) = self.split(entry);
            for direction in Direction::ALL {
                let (boxes, ahead) = (self.arrangements.get(row), level.next(player, direction));
                let beyond = level.next(ahead, direction);
                match boxes.iter().position(|&square| square == ahead) {
                    None if level.is_floor(ahead) => self.reach(row, ahead),
                    Some(index) if level.is_floor(beyond) && !boxes.contains(&beyond) => {
                        moved.copy_from_slice(boxes);
                        shift(&mut moved, index, beyond);
                        let row = self.row(&moved, pacer)?;
                        self.reach(row, ahead);
                    }
                    _ => {}
                }
            }
            done += 1;
        }
        Ok(())
    }

    /// Breadth first, with free moves put at the front of the queue.
    fn measure(&mut self, level: &Level, metric: Metric, pacer: &Pacer<'_>) -> Result<(), Limit> {
        let solved = self.arrangements.find(&level.goals).filter(|_| level.is_solved(&level.goals));
        let Some(solved) = solved else { return Ok(()) };
        let mut queue: VecDeque<_> =
            self.floor.iter().map(|&end| (self.entry(solved, end), 0)).collect();
        let mut moved = level.goals.clone();
        while let Some((entry, distance)) = queue.pop_front() {
            if self.distances[entry as usize] != DEAD {
                continue;
            }
            self.distances[entry as usize] = distance;
            pacer.spend(Direction::ALL.len() * (1 + moved.len()))?;
            pacer.budget.afford(self.bytes() + queue.capacity() * size_of::<(Entry, u32)>())?;
            let (row, player) = self.split(entry);
            let boxes = self.arrangements.get(row);
            for direction in Direction::ALL {
                let behind = level.next(player, direction.opposite());
                if !level.is_floor(behind) || boxes.contains(&behind) {
                    continue;
                }
                match metric {
                    Metric::Moves => queue.push_back((self.entry(row, behind), distance + 1)),
                    Metric::Pushes => queue.push_front((self.entry(row, behind), distance)),
                }
                if let Ok(index) = boxes.binary_search(&level.next(player, direction)) {
                    moved.copy_from_slice(boxes);
                    shift(&mut moved, index, player);
                    let before = self.arrangements.find(&moved);
                    queue.extend(before.map(|row| (self.entry(row, behind), distance + 1)));
                }
            }
        }
        Ok(())
    }
}

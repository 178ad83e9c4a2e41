//! How far the player must walk to each square, while the boxes stay where they are.
//!
//! One number a square says both whether it is free and how far it is. A blocked square has the least
//! number and an unseen one the greatest, so the search takes minima and has no branch to mispredict.

use super::level::{Direction, Level, Square};

const BLOCKED: u16 = 0;
const UNSEEN: u16 = u16::MAX;

pub(super) struct Walk<'a> {
    level: &'a Level,
    /// The marks of the board with no boxes on it.
    bare: Vec<u16>,
    /// [`BLOCKED`], [`UNSEEN`], or the distance plus one.
    marks: Vec<u16>,
    queue: Vec<Square>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let mark = |square| if level.is_floor(square) { UNSEEN } else { BLOCKED };
        let bare: Vec<_> = level.squares().map(mark).collect();
        Self { level, marks: bare.clone(), queue: vec![0; bare.len()], bare }
    }

    pub(super) fn spread(&mut self, from: Square, boxes: &[Square]) {
        let (marks, queue) = (&mut self.marks[..], &mut self.queue[..]);
        marks.copy_from_slice(&self.bare);
        boxes.iter().for_each(|&square| marks[usize::from(square)] = BLOCKED);
        (marks[usize::from(from)], queue[0]) = (1, from);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let square = queue[head];
            let further = marks[usize::from(square)] + 1;
            for direction in Direction::ALL {
                let next = self.level.next(square, direction);
                let mark = &mut marks[usize::from(next)];
                queue[tail] = next;
                tail += usize::from(*mark == UNSEEN);
                *mark = further.min(*mark);
            }
            head += 1;
        }
    }

    /// Neither a wall nor a box.
    pub(super) fn is_free(&self, square: Square) -> bool {
        self.marks[usize::from(square)] != BLOCKED
    }

    pub(super) fn distance(&self, to: Square) -> Option<u32> {
        match self.marks[usize::from(to)] {
            BLOCKED | UNSEEN => None,
            mark => Some(u32::from(mark) - 1),
        }
    }

    /// The steps that lead from `square` towards where the walk was spread from.
    pub(super) fn homeward(&self, square: Square) -> impl Iterator<Item = Direction> {
        let nearer = self.distance(square).and_then(|distance| distance.checked_sub(1));
        Direction::ALL.into_iter().filter(move |&direction| {
            nearer.is_some() && self.distance(self.level.next(square, direction)) == nearer
        })
    }
}

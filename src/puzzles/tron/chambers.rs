//! Chambers: the blocks of a region's block-cut tree.
//!
//! A cut cell is one whose loss splits the region. A path that goes through it can never come back,
//! so a path visits one chain of chambers. Within a chamber it alternates between the colours of a
//! checkerboard, so it can use hardly more of one colour than there is of the other.

/// The most moves within a chamber that has these many cells of the colour that its entry is not,
/// and of the colour that it is: for a path that ends on the first colour, and on the second.
pub(super) fn parity_bounds([unlike, like]: [i32; 2]) -> [i32; 2] {
    [2 * (unlike - 1).min(like) + 1, 2 * unlike.min(like)]
}

/// What is added up over each chamber, from the farthest chambers inwards.
pub(super) trait Survey {
    /// The sum over some cells of one chamber, and the chambers beyond them.
    type Part: Copy;

    fn cell(&mut self, cell: usize) -> Self::Part;

    /// Adds the part of a neighbouring cell of the same chamber.
    fn join(&mut self, part: &mut Self::Part, neighbour: Self::Part);

    /// Takes a whole chamber, which lies beyond the cell `entry` and does not include it.
    fn close(&mut self, entry: usize, part: &mut Self::Part, chamber: Self::Part);
}

const WALL: u16 = u16::MAX;
const UNSEEN: u16 = 0;

/// Hopcroft and Tarjan's depth-first walk, with its tables kept from one region to the next.
pub(super) struct Walk<Part> {
    /// For each cell, with a spare row above and below.
    depths: Vec<u16>,
    stack: Vec<Visit<Part>>,
}

#[derive(Clone, Copy)]
struct Visit<Part> {
    place: u16,
    /// The least depth that is next to this cell or to one found from it.
    low: u16,
    part: Part,
}

impl<Part: Copy> Walk<Part> {
    pub(super) fn new() -> Self {
        Self { depths: Vec::new(), stack: Vec::new() }
    }

    /// Starts a region of cells below `size`. The function returned adds a cell to it.
    pub(super) fn region(&mut self, size: usize, stride: usize) -> impl FnMut(usize) {
        self.depths.clear();
        self.depths.resize(size + 2 * stride, WALL);
        let depths = &mut self.depths[stride..];
        |cell| depths[cell] = UNSEEN
    }

    /// Surveys all of the region that can be reached from `head`, and gives the head's part.
    #[inline(always)]
    pub(super) fn survey(
        &mut self,
        head: usize,
        stride: usize,
        survey: &mut impl Survey<Part = Part>,
    ) -> Part {
        let (depths, stack) = (&mut self.depths[..], &mut self.stack);
        let mut visit = Visit { place: (head + stride) as u16, low: 1, part: survey.cell(head) };
        depths[head + stride] = 1;
        loop {
            let place = usize::from(visit.place);
            let around = [place + 1, place - 1, place + stride, place - stride];
            let seen = around.map(|next| depths[next]);
            if let Some(side) = seen.iter().position(|&depth| depth == UNSEEN) {
                let next = around[side];
                stack.push(visit);
                depths[next] = stack.len() as u16 + 1;
                visit = Visit { place: next as u16, low: WALL, part: survey.cell(next - stride) };
                continue;
            }
            let low = seen.into_iter().fold(visit.low, u16::min);
            let Some(mut parent) = stack.pop() else { return visit.part };
            if usize::from(low) > stack.len() {
                survey.close(usize::from(parent.place) - stride, &mut parent.part, visit.part);
            } else {
                parent.low = parent.low.min(low);
                survey.join(&mut parent.part, visit.part);
            }
            visit = parent;
        }
    }
}

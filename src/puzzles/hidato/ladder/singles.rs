//! The rungs that look at one number or one cell.

use super::marks::{Marks, Place, Snag};
use super::{Deduced, Deduction, Why};

/// A number with one mark left goes there.
pub(super) fn only_cell(marks: &Marks<'_>) -> Deduced {
    let mut deductions = Vec::new();
    for number in marks.missing() {
        marks.pacer.spend(1)?;
        if let &[cell] = marks.cells(number) {
            deductions.push(Deduction::writing(Why::OnlyCell, vec![Place { number, cell }]));
        }
    }
    Ok(deductions)
}

/// A cell with one mark left takes that number.
pub(super) fn only_number(marks: &Marks<'_>) -> Deduced {
    let mut deductions = Vec::new();
    for (cell, pencilled) in marks.pencilled()?.into_iter().enumerate() {
        match pencilled.count {
            0 if marks.is_empty(cell) => return Err(Snag::Vacant { cell }.into()),
            1 => {
                let place = Place { number: pencilled.least, cell };
                deductions.push(Deduction::writing(Why::OnlyNumber, vec![place]));
            }
            _ => {}
        }
    }
    Ok(deductions)
}

/// A number needs one neighbour to come from, and a different one to go on to.
pub(super) fn dead_end(marks: &Marks<'_>) -> Deduced {
    let graph = marks.graph;
    // For each cell, the latest number that its predecessor or its successor can be there for.
    let mut serves = vec![0; graph.size()];
    let mut strikes = Vec::new();
    for number in marks.missing().filter(|&number| number != 1 && number != marks.last()) {
        marks.spend_on(number)?;
        let either = marks.cells(number - 1).iter().chain(marks.cells(number + 1));
        either.for_each(|&cell| serves[cell] = number);
        let ways = |cell| graph.beside(cell).filter(|&next| serves[next] == number).count();
        strikes.extend(marks.places(number).filter(|place| ways(place.cell) < 2));
    }
    strikes.sort_by_key(|place| place.cell);
    let by_cell = strikes.chunk_by(|one, other| one.cell == other.cell);
    Ok(by_cell.map(|strikes| Deduction::striking(Why::DeadEnd, strikes.to_vec())).collect())
}

//! The rungs that look at a whole gap.
//!
//! A *route* gives each number of a gap one of its marks, each beside the last and no cell twice. It
//! must also take in the gap's *own* cells, those that no other gap can reach.

use super::marks::{Gap, Marks, Pencilled, Place, Snag};
use super::{Deduced, Deduction, Stop, Why};
use crate::budget::Limit;

/// Nobody goes through the routes of a longer gap, and their count is exponential in its length.
const LONGEST: usize = 10;

struct Routes<'a> {
    marks: &'a Marks<'a>,
    gap: Gap,
    /// Each own cell, with the greatest number that it can take.
    own: Vec<Place>,
}

/// The gaps that are short enough to think through.
fn short_gaps<'a>(
    marks: &'a Marks<'a>,
    pencilled: &[Pencilled],
) -> impl Iterator<Item = Routes<'a>> {
    let routes = move |gap: Gap| {
        let is_own = |place: &Place| {
            let Pencilled { least, most, .. } = pencilled[place.cell];
            least >= gap.start && most == place.number
        };
        let own = gap.clone().flat_map(|number| marks.places(number)).filter(is_own).collect();
        Routes { marks, gap, own }
    };
    marks.gaps().into_iter().filter(|gap| gap.len() <= LONGEST).map(routes)
}

impl Routes<'_> {
    /// Up to `most` routes, each as its cells, that keep out of `avoided`.
    fn find(&self, most: usize, avoided: Option<usize>) -> Result<Vec<Vec<usize>>, Limit> {
        let mut found = Vec::new();
        self.extend(&mut Vec::new(), most, avoided, &mut found)?;
        Ok(found)
    }

    fn extend(
        &self,
        route: &mut Vec<usize>,
        most: usize,
        avoided: Option<usize>,
        found: &mut Vec<Vec<usize>>,
    ) -> Result<(), Limit> {
        let number = self.gap.start + route.len();
        if self.own.iter().any(|own| own.number < number && !route.contains(&own.cell)) {
            return Ok(());
        } else if number == self.gap.end {
            found.push(route.clone());
            return Ok(());
        }
        self.marks.spend_on(number)?;
        for &cell in self.marks.cells(number) {
            let follows = route.last().is_none_or(|&last| self.marks.graph.touch(last, cell));
            if found.len() < most && follows && avoided != Some(cell) && !route.contains(&cell) {
                route.push(cell);
                self.extend(route, most, avoided, found)?;
                route.pop();
            }
        }
        Ok(())
    }

    fn own_cells(&self) -> Vec<usize> {
        self.own.iter().map(|own| own.cell).collect()
    }

    /// The cells that are on every route, besides the gap's own.
    fn unavoidable(&self) -> Result<Vec<usize>, Stop> {
        let mut cells = self.find(1, None)?.pop().ok_or(Snag::Blocked(self.gap.clone()))?;
        cells.retain(|&cell| self.own.iter().all(|own| own.cell != cell));
        let mut proved = 0;
        while let Some(&cell) = cells.get(proved) {
            match self.find(1, Some(cell))?.pop() {
                Some(other) => cells.retain(|cell| other.contains(cell)),
                None => proved += 1,
            }
        }
        Ok(cells)
    }

    /// The marks that lie on no walk to `cell`, and on no walk from it.
    fn astray(&self, cell: usize) -> Result<Vec<Place>, Limit> {
        let mut near = Vec::new();
        let mut walk = |numbers: &mut dyn Iterator<Item = usize>| {
            let mut before = near.len()..near.len();
            for number in numbers {
                for place in self.marks.places(number) {
                    let touches = |last: &Place| self.marks.graph.touch(last.cell, place.cell);
                    if place.cell == cell || near[before.clone()].iter().any(touches) {
                        near.push(place);
                    }
                }
                before = before.end..near.len();
            }
        };
        walk(&mut self.gap.clone());
        walk(&mut self.gap.clone().rev());
        self.marks.pacer.spend(near.len().pow(2))?;
        let places = self.gap.clone().flat_map(|number| self.marks.places(number));
        Ok(places.filter(|place| !near.contains(place)).collect())
    }
}

/// A gap with one route takes it.
pub(super) fn only_route(marks: &Marks<'_>) -> Deduced {
    let mut deductions = Vec::new();
    for routes in short_gaps(marks, &marks.pencilled()?) {
        match &routes.find(2, None)?[..] {
            [] => return Err(Snag::Blocked(routes.gap).into()),
            [route] => {
                let places = routes.gap.clone().zip(route);
                let places = places.map(|(number, &cell)| Place { number, cell }).collect();
                let why = Why::OnlyRoute { own: routes.own_cells(), gap: routes.gap };
                deductions.push(Deduction::writing(why, places));
            }
            _ => {}
        }
    }
    Ok(deductions)
}

/// A gap must use its own cells, so it cannot stray far from them. And no other gap can have a cell
/// that all of its routes use.
pub(super) fn must_use(marks: &Marks<'_>) -> Deduced {
    let (pencilled, mut deductions) = (marks.pencilled()?, Vec::new());
    for routes in short_gaps(marks, &pencilled) {
        let gap = &routes.gap;
        for cell in routes.unavoidable()? {
            let numbers = pencilled[cell].least..=pencilled[cell].most;
            numbers.clone().try_for_each(|number| marks.spend_on(number))?;
            let rivals = numbers
                .filter(|number| !gap.contains(number) && marks.cells(*number).contains(&cell));
            let strikes = rivals.map(|number| Place { number, cell }).collect();
            deductions.push(Deduction::striking(Why::Unavoidable { gap: gap.clone() }, strikes));
        }
        for cell in routes.own_cells() {
            let why = Why::OwnCell { gap: gap.clone(), cell };
            deductions.push(Deduction::striking(why, routes.astray(cell)?));
        }
    }
    deductions.retain(|deduction| !deduction.strikes.is_empty());
    Ok(deductions)
}

//! Rows that are too many to write out, and so are added only once a point breaks them.

use super::formulation::Formulation;
use super::program::Program;

pub(super) trait Separator {
    /// Adds rows that cut off a point whose integer columns are whole, if it is not a solution.
    fn separate(&self, point: &[f64], program: &mut Program);

    /// Adds rows that a point of the relaxation breaks, and no others.
    fn separate_fractional(&self, _point: &[f64], _program: &mut Program) {}

    /// Tries to turn a point that it has cut off into one that it accepts. Other rows may break.
    fn mend(&self, _point: &mut [f64], _program: &mut Program) {}
}

/// Each with its origin.
type Separators<'a> = Vec<(Box<dyn Separator + 'a>, usize)>;

/// Every separator of a model.
#[derive(Default)]
pub(super) struct Cuts<'a> {
    needed: Separators<'a>,
    /// These say what the program already says by flows or orders.
    implied: Separators<'a>,
}

impl<'a> Cuts<'a> {
    pub(super) fn add(
        &mut self,
        separator: impl Separator + 'a,
        formulation: Formulation,
        origin: usize,
    ) {
        let is_needed = formulation == Formulation::Cuts;
        if is_needed { &mut self.needed } else { &mut self.implied }
            .push((Box::new(separator), origin));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.needed.is_empty()
    }

    /// Adds the cuts that the point breaks. False if it breaks none, and no limit can have hidden one.
    pub(super) fn separate(&self, point: &[f64], program: &mut Program) -> bool {
        each(&self.needed, program, |separator, program| separator.separate(point, program))
    }

    /// The same for a point of the relaxation.
    pub(super) fn separate_fractional(&self, point: &[f64], program: &mut Program) -> bool {
        each(&self.needed, program, |it, program| it.separate_fractional(point, program))
    }

    /// The same for a program that has lost its flows and orders.
    pub(super) fn separate_all(&self, point: &[f64], program: &mut Program) -> bool {
        self.separate(point, program)
            | each(&self.implied, program, |separator, program| separator.separate(point, program))
    }

    /// A solution that is made from a point that was cut off, if one comes of it.
    pub(super) fn mended(&self, mut point: Vec<f64>, program: &mut Program) -> Option<Vec<f64>> {
        self.needed.iter().for_each(|(separator, _)| separator.mend(&mut point, program));
        let fits = program.rows.iter().all(|row| row.holds(&point));
        (fits && !self.separate(&point, program)).then_some(point)
    }
}

fn each(
    separators: &Separators<'_>,
    program: &mut Program,
    add: impl Fn(&dyn Separator, &mut Program),
) -> bool {
    let before = (program.rows.len(), program.is_contradictory);
    for (separator, origin) in separators {
        program.origin = *origin;
        add(&**separator, program);
    }
    before != (program.rows.len(), program.is_contradictory) || program.meter.is_spent()
}

//! Rows that are too many to write out, and so are added only once a point breaks them.

use super::program::Program;

pub(super) trait Separator {
    /// Adds rows that cut off a point whose integer columns are whole, if it is not a solution.
    fn separate(&self, point: &[f64], program: &mut Program);

    /// Adds rows that a point of the relaxation breaks, and no others.
    fn separate_fractional(&self, _point: &[f64], _program: &mut Program) {}

    /// Tries to turn a point that it has cut off into one that it accepts. Other rows may break.
    fn mend(&self, _point: &mut [f64], _program: &mut Program) {}
}

/// Every separator of a model, each with its origin.
#[derive(Default)]
pub(super) struct Cuts<'a>(Vec<(Box<dyn Separator + 'a>, usize)>);

impl<'a> Cuts<'a> {
    pub(super) fn add(&mut self, separator: impl Separator + 'a, origin: usize) {
        self.0.push((Box::new(separator), origin));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the cuts that the point breaks. False if it breaks none, and no limit can have hidden one.
    pub(super) fn separate(&self, point: &[f64], program: &mut Program) -> bool {
        self.each(program, |separator, program| separator.separate(point, program))
    }

    /// The same for a point of the relaxation.
    pub(super) fn separate_fractional(&self, point: &[f64], program: &mut Program) -> bool {
        self.each(program, |separator, program| separator.separate_fractional(point, program))
    }

    /// A solution that is made from a point that was cut off, if one comes of it.
    pub(super) fn mended(&self, mut point: Vec<f64>, program: &mut Program) -> Option<Vec<f64>> {
        self.0.iter().for_each(|(separator, _)| separator.mend(&mut point, program));
        let fits = program.rows.iter().all(|row| row.holds(&point));
        (fits && !self.separate(&point, program)).then_some(point)
    }

    fn each(&self, program: &mut Program, add: impl Fn(&dyn Separator, &mut Program)) -> bool {
        let before = (program.rows.len(), program.is_contradictory);
        for (separator, origin) in &self.0 {
            program.origin = *origin;
            add(&**separator, program);
        }
        before != (program.rows.len(), program.is_contradictory) || program.meter.is_spent()
    }
}

//! The odds of a win, from one hidden layer whose weights `tune.rs` fits to self-play.
//!
//! Each unit looks at the position from both sides, and gives the difference. So the odds of the two
//! players are exact opposites, and a position with no lead is even.

use std::sync::LazyLock;

const LEADS: usize = 28;
const SETTING: usize = 14;
pub(super) const UNITS: usize = 24;
pub(super) const ROWS: usize = LEADS + SETTING + 1;

pub(super) static TUNED: LazyLock<Network> = LazyLock::new(|| {
    let mut numbers = include_str!("network.txt").split_whitespace();
    let mut weight =
        || numbers.next().and_then(|text| text.parse().ok()).expect("the file is whole");
    Network([(); ROWS].map(|()| [(); UNITS].map(|()| weight())))
});

pub(super) struct Inputs {
    /// These change their sign when the players change places.
    pub(super) leads: [f32; LEADS],
    /// These stay the same.
    pub(super) setting: [f32; SETTING],
}

/// A row of weights for each input, and a last one for the output.
pub(super) struct Network(pub(super) [[f32; UNITS]; ROWS]);

impl Network {
    /// The log-odds that player 1 wins, a draw being half a win.
    pub(super) fn odds(&self, inputs: &Inputs) -> f32 {
        let [ours, theirs] = self.views(inputs);
        (0..UNITS).map(|unit| (ours[unit] - theirs[unit]) * self.0[ROWS - 1][unit]).sum()
    }

    /// The hidden layer, as each player sees the position.
    pub(super) fn views(&self, inputs: &Inputs) -> [[f32; UNITS]; 2] {
        let leads = weighted(&inputs.leads, &self.0[..LEADS]);
        let setting = weighted(&inputs.setting, &self.0[LEADS..]);
        [1.0, -1.0]
            .map(|sign| std::array::from_fn(|unit| (setting[unit] + sign * leads[unit]).max(0.0)))
    }
}

fn weighted(inputs: &[f32], rows: &[[f32; UNITS]]) -> [f32; UNITS] {
    let mut sums = [0.0; UNITS];
    for (input, row) in inputs.iter().zip(rows) {
        sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
    }
    sums
}

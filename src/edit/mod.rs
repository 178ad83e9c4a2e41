//! What an editor does with puzzles beyond solving them: audit, grade, mark keys and generate.

mod audit;
mod generate;
mod key;

pub(crate) use generate::Series;
pub use generate::{Puzzles, Request};

//! What an editor does with puzzles beyond solving them. None of it needs code for any one type.
//!
//! | Files | Do |
//! |---|---|
//! | [`audit`], [`variants`], [`key`] | find what is at fault or to spare, and mark a key |
//! | [`steps`], [`hint`] | solve as a person would, for a grade, an explanation or a hint |
//! | [`generate`] | make new puzzles |
//! | [`worksheet`] | change a puzzle by hand, and say after each change what is known of it |
//! | [`clues`], [`flattened`] | change one clue at a time, and carry an answer between the variants |

mod audit;
mod clues;
mod flattened;
mod generate;
mod hint;
mod key;
mod steps;
mod variants;
mod worksheet;

pub(crate) use generate::Series;
pub use generate::{Puzzles, Request};
pub use worksheet::{Edit, Worksheet};
pub(crate) use worksheet::{Field, Knowledge, Partial, Setting, Size};

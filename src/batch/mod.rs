//! Many instances: a [`pool`] of threads that keeps their order, the [`survey`] that tells one run from
//! another, a file of [`results`] that survives a crash, and the [`merge`] of such files. Other
//! [`files`] are written in one piece. The library's own [`Batch`] is a [`queue`] before the pool.

pub(crate) mod files;
mod merge;
mod pool;
mod queue;
pub(crate) mod results;
mod survey;

pub(crate) use merge::Merged;
pub(crate) use pool::{Ended, Sink, run};
pub use queue::Batch;
pub(crate) use survey::survey;

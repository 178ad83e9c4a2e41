//! The binary and the library, driven from outside.

mod batches;
mod command;
mod crucible;
mod docs;
mod export;
mod hidato;
mod language;
mod layers;
mod library;
mod mistakes;
mod moves;
mod resilience;
mod stones;

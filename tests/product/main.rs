//! The binary and the library, driven from outside.

mod audit;
mod batches;
mod command;
mod conflicts;
mod crucible;
mod docs;
mod draw;
mod export;
mod generate;
mod hidato;
mod keys;
mod language;
mod layers;
mod library;
mod mistakes;
mod moves;
mod sokoban;
mod sheet;
mod resilience;
mod stones;

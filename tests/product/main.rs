//! The binary and the library, driven from outside.

mod audit;
mod batches;
mod budgets;
mod command;
mod conflicts;
mod crucible;
mod docs;
mod draw;
mod export;
mod fixtures;
mod generate;
mod hidato;
mod keys;
mod language;
mod layers;
mod library;
mod long_runs;
mod mistakes;
mod moves;
mod report;
mod resilience;
mod sheet;
mod sokoban;
mod stones;
mod tron;

//! The binary and the library, driven from outside.

mod batches;
mod command;
mod docs;
mod export;
mod hidato;
mod language;
mod layers;
mod library;
mod mistakes;
mod moves;
mod tron;

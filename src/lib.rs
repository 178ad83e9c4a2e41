mod budget;
mod error;
mod grid;
mod input;
mod record;

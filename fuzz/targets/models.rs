//! The model language: its parser and its type check.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwright::fuzzing::model(bytes));

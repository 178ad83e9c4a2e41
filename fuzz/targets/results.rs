//! Results files: merged, made into a page, and resumed.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwright::fuzzing::results(bytes));

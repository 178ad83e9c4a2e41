//! `.xlsx` and `.ods` files. Random bytes are never an archive, so they go inside one.
//!
//! The first byte chooses the kind of workbook and the model, and the rest is the XML of the rows.
#![no_main]

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use gridwright::{Model, fuzzing};
use zip::write::{SimpleFileOptions, ZipWriter};

static MODELS: LazyLock<[Model; 3]> =
    LazyLock::new(|| ["hidato", "knapsack", "tsp"].map(|name| Model::built_in(name).unwrap()));

/// The parts of each kind. The rows go in the place of `ROWS`.
const XLSX: &[(&str, &str)] = &[
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="a" Target="xl/workbook.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="a" Target="worksheets/a.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#,
    ),
    ("xl/workbook.xml", r#"<workbook><sheets><sheet name="a" r:id="a"/></sheets></workbook>"#),
    ("xl/worksheets/a.xml", "<worksheet><sheetData>ROWS</sheetData></worksheet>"),
];
const ODS: &[(&str, &str)] = &[
    ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    ("META-INF/manifest.xml", "<manifest:manifest/>"),
    ("content.xml", r#"<table:table table:name="a">ROWS</table:table>"#),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, rows)) = bytes.split_first() else { return };
    let (choice, rows) = (usize::from(choice), String::from_utf8_lossy(rows));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [XLSX, ODS][choice % 2] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.replace("ROWS", &rows).as_bytes()).unwrap();
    }
    fuzzing::instances(&MODELS[choice % MODELS.len()], archive.finish().unwrap().get_ref());
});

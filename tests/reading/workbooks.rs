//! `.xlsx` and `.ods` files, built here from the least XML that makes one.

use std::io::{Cursor, Write};

use itertools::Itertools;
use zip::write::SimpleFileOptions;

use crate::{briefs, model, read_file};

/// A sheet's name, and its rows parted by `/`. A cell is `_` if nothing is in it, `o` if it is only
/// ruled, and `@` if it is only black. One that ends in `|` is ruled and written.
type Sheet<'a> = (&'a str, &'a str);

/// Its text, and 0, 1 or 2 for a plain, ruled or black style.
fn cell(typed: &str) -> (&str, usize) {
    match typed {
        "_" => ("", 0),
        "o" => ("", 1),
        "@" => ("", 2),
        _ => typed.strip_suffix('|').map_or((typed, 0), |text| (text, 1)),
    }
}

fn archive(parts: Vec<(String, String)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xlsx(sheets: &[Sheet<'_>]) -> Vec<u8> {
    let c = |row: usize, (typed, column): (&str, char)| {
        let (text, style) = cell(typed);
        let start = format!(r#"<c r="{column}{row}" s="{style}""#);
        match (text.parse::<f64>(), text.strip_prefix('=')) {
            _ if typed == "_" => String::new(),
            _ if text.is_empty() => format!("{start}/>"),
            (Ok(_), _) => format!("{start}><v>{text}</v></c>"),
            (_, Some(formula)) => format!("{start}><f>{formula}</f><v/></c>"),
            _ => format!(r#"{start} t="inlineStr"><is><t>{text}</t></is></c>"#),
        }
    };
    let row = |(row, at): (&str, usize)| {
        format!(r#"<row r="{at}">{}</row>"#, row.split(' ').zip('A'..).map(|it| c(at, it)).join(""))
    };
    let relation = |id: &str, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let (mut parts, mut listed, mut relations) = (Vec::new(), String::new(), String::new());
    for (name, rows) in sheets {
        let rows = rows.split('/').zip(1..).map(row).join("");
        let path = format!("worksheets/{name}.xml");
        parts.push((
            format!("xl/{path}"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
        let state = if *name == "Hidden" { "hidden" } else { "visible" };
        listed += &format!(r#"<sheet name="{name}" state="{state}" r:id="{name}"/>"#);
        relations += &relation(name, "worksheet", &path);
    }
    let styles = r#"<styleSheet><fills><fill><patternFill patternType="none"/></fill>
        <fill><patternFill patternType="solid"><fgColor rgb="FF000000"/></patternFill></fill></fills>
        <borders><border><left/></border><border><left style="thin"/><right style="thin"/></border></borders>
        <cellXfs><xf fillId="0" borderId="0"/><xf fillId="0" borderId="1"/><xf fillId="1" borderId="0"/></cellXfs>
        </styleSheet>"#;
    let root = relation("root", "officeDocument", "xl/workbook.xml");
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{relations}</Relationships>"),
        ),
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{listed}</sheets></workbook>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    archive(parts)
}

fn ods(sheets: &[Sheet<'_>]) -> Vec<u8> {
    let run = |(count, typed): (usize, &str)| {
        let (text, style) = cell(typed);
        let start = format!(
            r#"<table:table-cell table:style-name="s{style}" table:number-columns-repeated="{count}""#
        );
        match text.parse::<f64>() {
            _ if text.is_empty() => format!("{start}/>"),
            Ok(_) => format!(r#"{start} office:value-type="float" office:value="{text}"/>"#),
            _ => format!(
                r#"{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
            ),
        }
    };
    let row = |(count, row): (usize, &str)| {
        rows(count, &row.split(' ').dedup_with_count().map(run).join(""))
    };
    let table = |(name, rows): &Sheet<'_>| {
        table(name, &rows.split('/').dedup_with_count().map(row).join(""))
    };
    document(&sheets.iter().map(table).join(""))
}

fn rows(count: usize, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>"#)
}

fn table(name: &str, rows: &str) -> String {
    format!(r#"<table:table table:name="{name}" table:style-name="{name}">{rows}</table:table>"#)
}

fn document(tables: &str) -> Vec<u8> {
    let content = format!(
        r##"<office:document-content><office:automatic-styles>
        <style:style style:name="s1"><style:table-cell-properties fo:border="1pt solid #000000"/></style:style>
        <style:style style:name="s2"><style:table-cell-properties fo:background-color="#000000"/></style:style>
        <style:style style:name="Hidden"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>
        </office:document-content>"##
    );
    archive(vec![
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), content),
    ])
}

#[track_caller]
fn assert_sheet(name: &str, rows: &str, expected: &[&str]) {
    for bytes in [xlsx(&[("One", rows)]), ods(&[("One", rows)])] {
        let read = read_file(&model(name), "book", bytes);
        assert_eq!(briefs(&model(name), &read), expected, "{read:?}");
    }
}

#[test]
fn a_ruled_grid_keeps_its_blank_edges_wherever_it_stands() {
    let framed = ". . . ./. 1 2 ./. . . .";
    assert_sheet("hidato", "o o o o/o 1| 2| o/o o o o", &[framed]);
    assert_sheet("hidato", "Monday/_/_/_ o o o o/_ o 1| 2| o/_ o o o o", &[framed]);
    assert_sheet("slitherlink", "_/_ _ o o o o/_ _ o 1| 2| o/_ _ o o o o", &[framed]);
    assert_sheet("hidato", "1| o @/o o 5|", &["1 . #/. . 5"]);
    assert_sheet("hidato", "1| o o/o o o/_/o o o/o o 1|", &["1 . ./. . .", ". . ./. . 1"]);
}

#[test]
fn a_sheet_with_no_ruling_reads_as_its_csv() {
    assert_sheet("hidato", "_/_ 1 _/_ _ 9", &[". . ./. 1 ./. . 9"]);
    let items = "capacity 10/_/name weight value/a,b 5 9";
    assert_sheet("knapsack", items, &["10//name, weight, value/\"a,b\", 5, 9"]);
    assert_sheet("tsp", "_/12/29 19", &[". . ./12 . ./29 19 ."]);
}

#[test]
fn each_visible_sheet_is_read_and_named() {
    let sheets = [("Mon", "1 . 3"), ("Hidden", "2 1 ."), ("Spare", "_"), ("Tue", "1 . ./. z 6")];
    for bytes in [xlsx(&sheets), ods(&sheets)] {
        let read = read_file(&model("hidato"), "week", bytes);
        assert_eq!(briefs(&model("hidato"), &read), ["1 . 3", "error"]);
        assert_eq!(read[0].as_ref().unwrap().id(), "week[Mon]#1");
        assert!(read[1].as_ref().unwrap_err().to_string().contains("week[Tue]:2:3: `z`"));
    }
}

#[test]
fn what_cannot_be_a_puzzle_is_one_error() {
    let many = r#"<table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>"#;
    let long = format!(
        r#"<table:table-cell table:number-columns-repeated="9000" office:value-type="string"><text:p>{}</text:p></table:table-cell>"#,
        "a".repeat(9000)
    );
    for (bytes, cause) in [
        (xlsx(&[("One", "1 =A1+1 3/. . .")]), "`=A1+1` is not a number"),
        (xlsx(&[("One", "_")]), "nothing is written"),
        (archive(vec![("word/document.xml".into(), String::new())]), "no .xlsx or .ods workbook"),
        (document(&table("One", &rows(1_000_000, many))), "more than 4000000 cells"),
        (document(&table("One", &rows(1, &long))), "more than 32 MiB of text"),
        (archive(vec![("padding".into(), " ".repeat(129 << 20))]), "more than 128 MiB"),
    ] {
        let read = read_file(&model("hidato"), "book", bytes);
        assert!(matches!(&read[..], [Err(error)] if error.to_string().contains(cause)), "{read:?}");
    }
}

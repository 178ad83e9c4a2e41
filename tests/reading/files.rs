//! Encodings, JSON Lines, folders, and long input.

use std::fs;

use crate::{briefs, model, read_file};

#[test]
fn every_encoding_and_line_end_gives_the_same() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = "Café\n1 . .\n. . 6\n\n6 . .\n. . 1\n".replace('\n', end);
        let marked = format!("\u{feff}{text}");
        let encodings: [Vec<u8>; 6] = [
            text.clone().into(),
            marked.clone().into(),
            text.chars().map(|c| c as u8).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in encodings {
            let read = read_file(&model("hidato"), "a.txt", bytes);
            assert_eq!(briefs(&model("hidato"), &read), ["1 . ./. . 6", "6 . ./. . 1"]);
            assert_eq!(read[0].as_ref().unwrap().id(), "Café");
        }
    }
}

#[test]
fn a_binary_file_is_one_error_but_a_stray_zero_spoils_one_instance() {
    let read =
        |bytes: &[u8]| briefs(&model("hidato"), &read_file(&model("hidato"), "a.txt", bytes));
    assert_eq!(read(b"PK\x03\x04\x14\0\n\n\xff\n\n\xfe"), ["error"]);
    assert_eq!(read(b"1 . 3\n\n1 \0 3\n\n3 . 1"), ["1 . 3", "error", "3 . 1"]);
}

#[test]
fn each_json_line_stands_alone() {
    let lines = [
        r#"{"id": 7, "text": "1 . 3", "set": {"adjacency": "rook"}, "source": "me"}"#,
        "// a comment",
        r#"{"text": "1 . 3",}"#,
        r#"{"id": "no text"}"#,
        r#"{"text": "1 . 3", "set": {"colour": "red"}}"#,
        r#"{"text": "1 . 3\n\n3 . 1"}"#,
        r#"{"text": "1 . 3\n. z ."}"#,
        r#"{"text": "Monday\n3,,1"}"#,
    ];
    for name in ["a.jsonl", "a.txt"] {
        let read = read_file(&model("hidato"), name, lines.join("\n"));
        assert_eq!(
            briefs(&model("hidato"), &read),
            ["rook/1 . 3", "error", "error", "error", "error", "error", "3 . 1"]
        );
        assert_eq!([0, 6].map(|at| read[at].as_ref().unwrap().id()), ["7", "Monday"]);
        assert!(read[5].as_ref().unwrap_err().to_string().contains(":7, text:2:3: `z`"));
    }
}

#[test]
fn a_folder_is_read_in_order_of_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    let files =
        [("c.txt", "3 . 1"), ("b/a.csv", ",2,"), ("a.txt", ""), (".x", "?"), ("README", "?")];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let read: Vec<_> = model("hidato").instances(folder.path()).collect();
    assert_eq!(briefs(&model("hidato"), &read), ["error", ". 2 .", "3 . 1"]);
}

#[test]
fn a_level_may_have_several_empty_rows_together() {
    let sokoban = model("sokoban");
    let clean = "#####\n#@$.#\n#####\n-\n-\n###\n";
    for text in ["5#|#@$.#|5#|||3#", clean, &format!("{clean}-\n-\n")] {
        assert_eq!(sokoban.instance(text).unwrap().text(), clean);
    }
}

/// In quadratic time, each of these would take minutes.
#[test]
fn long_input_is_read_in_linear_time() {
    const MANY: usize = 30_000;
    let texts = [
        format!("{}\n{}", "1 ".repeat(MANY), "# a note\n".repeat(MANY)),
        format!("{}1 . 3", "\t\n".repeat(MANY)),
        format!("{}1 . 3", "A title\n".repeat(MANY / 10)),
        format!("{}\n1 . 3", "[".repeat(MANY)),
        format!("{}: 1\n1 . 3", "a".repeat(MANY)),
        "2 2\n".repeat(MANY / 10),
        "1 . 3\n".repeat(MANY),
    ];
    for text in texts {
        assert!(!read_file(&model("hidato"), "long.txt", text).is_empty());
    }
}

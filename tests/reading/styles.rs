//! Random grids, and every style of writing one.

use fastrand::Rng;
use itertools::Itertools;

/// Clues, `.` for a blank and `#` for a hole.
pub struct Puzzle(Vec<Vec<String>>);

impl Puzzle {
    /// Up to 6 by 6, with distinct clues that may or may not include the largest.
    pub fn random(rng: &mut Rng) -> Self {
        let (height, width) = (rng.usize(1..=6), rng.usize(1..=6));
        let holes = rng.choice([0.0, 0.2]).unwrap();
        let mut are_holes = (0..height * width).map(|_| rng.f64() < holes).collect_vec();
        are_holes[rng.usize(..height * width)] = false;
        let mut numbers = (1..=are_holes.iter().filter(|hole| !**hole).count()).collect_vec();
        rng.shuffle(&mut numbers);
        let (share, always) = (rng.f64(), numbers[0]);
        let mark = |is_hole: &bool| match (!is_hole).then(|| numbers.pop().unwrap()) {
            None => "#".to_owned(),
            Some(number) if number == always || rng.f64() < share => number.to_string(),
            Some(_) => ".".to_owned(),
        };
        Self(are_holes.iter().map(mark).collect_vec().chunks(width).map(<[_]>::to_vec).collect())
    }

    pub fn brief(&self) -> String {
        self.0.iter().map(|row| row.join(" ")).join("/")
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0[0].len())
    }

    /// In a random style, with random marks.
    pub fn typed(&self, rng: &mut Rng) -> String {
        let style = rng.usize(..10);
        let may_be_empty = (2..8).contains(&style) && self.size().1 > 1;
        let blanks = ["", ".", "-", "_", "?", "0", "..", "--", "__"];
        let blank = blanks[rng.usize(usize::from(!may_be_empty)..blanks.len())];
        let hole = rng.choice(["#", "x", "X", "*", "-1", "##", "**"]).unwrap();
        let digits = rng.usize(1..=2);
        let mark = |mark: &String| match mark.as_str() {
            "." => blank.to_owned(),
            "#" => hole.to_owned(),
            clue => format!("{clue:0>digits$}"),
        };
        let rows = self.0.iter().map(|row| row.iter().map(mark).collect_vec()).collect_vec();
        let joined = |between: &str| rows.iter().map(|row| row.join(between)).collect_vec();
        let padded = |between: &str| {
            let row = |row: &Vec<String>| row.iter().map(|mark| format!("{mark:>2}")).join(between);
            rows.iter().map(row).collect_vec()
        };
        let boxed = |bar: &str, stroke: &str, corner: &str| {
            let rule = format!(
                "{}{corner}",
                format!("{corner}{}", stroke.repeat(4)).repeat(self.size().1)
            );
            let rows = padded(&format!(" {bar} ")).into_iter();
            rows.map(|row| format!("{rule}\n{bar} {row} {bar}\n")).join("") + &rule
        };
        match style {
            0 => joined(" ").join("\n"),
            1 => padded(" ").join("\n"),
            2 => joined(",").join("\n"),
            3 => joined("; ").join("\n"),
            4 => joined("\t").join("\n"),
            5 => padded(" | ").iter().map(|row| format!("| {row} |")).join("\n"),
            6 => boxed("|", "-", "+"),
            7 => boxed("│", "─", "┼"),
            8 => format!("[[{}]]", joined(", ").join("],\n [")),
            _ => format!("{{{{{}}}}}", joined(",").join("}, {")),
        }
    }

    pub fn staggered(&self, rng: &mut Rng) -> String {
        let odd = rng.usize(..2);
        let row = |(at, row): (usize, &Vec<String>)| {
            "  ".repeat((at + odd) % 2) + &row.iter().map(|mark| format!("{mark:>4}")).join("")
        };
        self.0.iter().enumerate().map(row).join("\n")
    }
}

/// The text with a few slips of the kinds that trouble a reader.
pub fn mutated(text: &str, rng: &mut Rng) -> String {
    let slips = [
        "",
        "",
        "\n",
        "\n\n",
        " ",
        "   ",
        "\t",
        ",",
        ";",
        "|",
        "[",
        "]",
        "\"",
        "#",
        "x",
        ".",
        "0",
        "2",
        "---",
        "é",
        "─",
        "// ",
        "ab",
        ":",
        "2 2\n",
        "\n3x2\n",
        "\n[Solution]\n",
        "\ntitle: a\n",
        "99999999999999999999",
    ];
    let mut pieces = text.split_inclusive(|_| true).collect_vec();
    for _ in 0..rng.usize(1..=3) {
        let at = rng.usize(..=pieces.len());
        let end = pieces.len().min(at + rng.usize(..3));
        pieces.splice(at..end, rng.choice(slips));
    }
    pieces.concat()
}

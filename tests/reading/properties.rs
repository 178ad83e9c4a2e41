//! What must hold for any grid. Each case comes from its own seed.

use fastrand::Rng;
use gridwright::Model;
use itertools::Itertools;

use crate::styles::{Puzzle, mutated};
use crate::{assert_reads, briefs, hex, model, model_of, read_file};

fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed)
}

#[test]
fn a_rectangle_is_read_as_it_stands_in_every_style() {
    let hidato = model("hidato");
    for mut rng in seeds(4000) {
        let puzzle = Puzzle::random(&mut rng);
        assert_reads(&hidato, &[(&puzzle.typed(&mut rng), &puzzle.brief())]);
    }
}

#[test]
fn headings_and_neighbours_change_nothing() {
    let hidato = model("hidato");
    for mut rng in seeds(300) {
        let puzzles = [(); 4].map(|()| Puzzle::random(&mut rng));
        let section = |puzzle: &Puzzle| {
            let (height, width) = puzzle.size();
            let title =
                rng.choice(["", "Monday\n", "title: 1 2\n", "// a\n", "Week 12\n\n"]).unwrap();
            let size = if rng.bool() { format!("{height}x{width}\n") } else { String::new() };
            let key = rng.choice(["", "\n[Solution]\n1 2\n3 4"]).unwrap();
            format!("{title}{size}{}{key}", puzzle.typed(&mut rng))
        };
        let file = puzzles.iter().map(section).join("\n\n");
        let read = briefs(&hidato, &read_file(&hidato, "a.txt", &file));
        assert_eq!(read, puzzles.each_ref().map(Puzzle::brief), "{file}");
    }
}

/// Texts of every kind of `given`.
fn samples(rng: &mut Rng) -> [String; 9] {
    let mut typed = || Puzzle::random(rng).typed(rng);
    [
        typed(),
        typed(),
        format!("{}\n\n{}", typed(), typed()),
        format!("{}\n\n{}", typed(), typed()),
        Puzzle::random(rng).staggered(rng),
        "3x3mH:A1e7A".to_owned(),
        "241\n305".to_owned(),
        " ###\n#@.#".to_owned(),
        "10\n\nname,weight,value\n\"big tent\",5,9\nrope,1,2".to_owned(),
    ]
}

/// The model for each of the [`samples`].
fn models() -> [Model; 9] {
    let [hidato, hitori, killer, kakuro, knapsack] =
        ["hidato", "hitori", "killer", "kakuro", "knapsack"].map(model);
    let [digits, characters] =
        ["digit", "char"].map(|of| model_of(&format!("given g: grid of {of}")));
    [hidato.clone(), hitori, killer, kakuro, hex(), hidato, digits, characters, knapsack]
}

#[test]
fn the_clean_text_reads_back_as_the_same_instance() {
    let models = models();
    for mut rng in seeds(1000) {
        for (model, sample) in models.iter().zip(samples(&mut rng)) {
            let text = if rng.bool() { mutated(&sample, &mut rng) } else { sample };
            let Ok(instance) = model.instance(&text) else { continue };
            let alike = instance
                .param("adjacency")
                .map(|own| model.clone().set("adjacency", &own).unwrap());
            let again = alike
                .as_ref()
                .unwrap_or(model)
                .instance(instance.text())
                .map(|again| again.text().to_owned());
            assert_eq!(again.as_deref(), Ok(instance.text()), "from {text:?}");
        }
    }
}

#[test]
fn a_mutated_file_gives_instances_or_errors_that_print() {
    let models = models();
    for mut rng in seeds(200) {
        for (model, sample) in models.iter().zip(samples(&mut rng)) {
            let file = (0..5).map(|_| mutated(&sample, &mut rng)).join("\n\n");
            for error in read_file(model, "a.txt", &file).into_iter().filter_map(Result::err) {
                assert!(format!("{error:#}").contains("a.txt"), "{error} from {file:?}");
            }
        }
    }
}

/// JSON lines have a short cut for plain grids.
#[test]
fn a_json_line_is_read_as_its_text_is() {
    let mut rng = Rng::with_seed(0);
    for model in [model("hidato"), model("hitori")] {
        let text = |_| {
            let plain = Puzzle::random(&mut rng).brief().replace('/', "\n");
            if rng.bool() { mutated(&plain, &mut rng) } else { plain }
        };
        let texts = (0..2000).map(text).collect_vec();
        let file = texts.iter().map(|text| serde_json::json!({ "text": text })).join("\n");
        for (text, read) in texts.iter().zip_eq(read_file(&model, "a.jsonl", file)) {
            let [read, expected] =
                [read, model.instance(text)].map(|it| Some(it.ok()?.text().to_owned()));
            assert_eq!(read, expected, "{text:?}");
        }
    }
}

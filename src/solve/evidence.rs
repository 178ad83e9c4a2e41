//! What it takes to repeat a disagreement somewhere else.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Model, Options};
use crate::milp::{FileFormat, Formulation};
use crate::record::Comparison;

/// So much of an id goes into the name of its folder.
const LONGEST_NAME: usize = 40;

impl Model {
    /// Writes the instance, the model, each MILP, every answer and the command into a new folder within
    /// `parent`, and gives that folder.
    pub(crate) fn save_evidence(
        &self,
        comparison: &Comparison,
        options: &Options,
        formulations: &[Option<Formulation>],
        parent: &Path,
    ) -> io::Result<PathBuf> {
        let folder = new_folder(parent, comparison.id())?;
        let save = |name: &str, text: &str| fs::write(folder.join(name), text);
        // A record is valid input, with the instance's id, text and settings.
        let record = serde_json::to_value(&comparison.runs[0])?;
        let fields = ["id", "text", "set"]
            .into_iter()
            .filter_map(|name| Some((name.to_owned(), record.get(name)?.clone())));
        save("instance.jsonl", &format!("{}\n", serde_json::Value::Object(fields.collect())))?;
        save("model.gw", &self.program.source.text)?;
        save("answers.jsonl", &format!("{}\n", serde_json::to_string(comparison)?))?;
        let label = |&formulation: &_| Formulation::label(formulation, &self.subjects());
        for (formulation, instance) in
            formulations.iter().cartesian_product(&comparison.runs[0].instance)
        {
            let options = Options { formulation: *formulation, ..options.clone() };
            let file = self.export(instance, &options, FileFormat::Lp);
            let text =
                file.unwrap_or_else(|halt| format!("\\ This could not be written: {halt}\n"));
            save(&format!("{}.lp", label(formulation)), &text)?;
        }
        let model = if self.is_built_in() { &self.name } else { "model.gw" };
        let input = if self.needs_input() { " instance.jsonl" } else { "" };
        let which = match formulations {
            [None] => String::new(),
            _ if formulations.contains(&None) => " --formulation all".to_owned(),
            _ => format!(
                " --formulation {}",
                formulations.iter().flatten().map(|one| one.name()).join(",")
            ),
        };
        let settings = comparison.runs[0].instance.iter().flat_map(|instance| instance.params());
        let set = settings.filter(|setting| !setting.is_default && !self.needs_input());
        let set = set
            .map(|own| {
                format!(" --set '{}'", format!("{}={}", own.name, own.value).replace('\'', r"'\''"))
            })
            .join("");
        let (version, flags) = (env!("CARGO_PKG_VERSION"), options.as_flags());
        save(
            "repeat.sh",
            &format!(
                "# gridwright {version}\ngridwright compare --model {model}{input}{which}{set} {flags}\n"
            ),
        )?;
        Ok(folder)
    }
}

/// A folder that is named for the id, and did not exist.
fn new_folder(parent: &Path, id: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
    let name: String = id.chars().take(LONGEST_NAME).map(plain).collect();
    let mut attempts = (1..).map(|count| {
        let folder = parent.join(format!("{name}.{count}"));
        fs::create_dir(&folder).map(|()| folder)
    });
    let is_taken = |attempt: &io::Result<_>| {
        attempt.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    };
    attempts.find(|attempt| !is_taken(attempt)).expect("the attempts never end")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::{Solver, Tuned};
    use crate::record::{Status, Verdict};

    /// Hidato, with this in place of its search.
    fn with_search(wrong: impl FnOnce(Tuned) -> Tuned) -> Model {
        let mut model = Model::built_in("hidato").unwrap().set("adjacency", "rook").unwrap();
        let Solver::Search(tuned) = model.hooks.solver else { panic!("Hidato has a tuned search") };
        model.hooks.solver = Solver::Search(wrong(tuned));
        model
    }

    #[test]
    fn a_disagreement_leaves_what_is_needed_to_repeat_it() {
        let blind = with_search(|tuned| Tuned { search: |_, _, _, _| Ok(()), ..tuned });
        let (parent, options) = (tempfile::tempdir().unwrap(), Options::default().unique(true));
        let instance = blind.instance("title: ../up\n1 . .\n. . .\n. . 9").unwrap();
        let formulations = [Some(Formulation::Flow)];
        let comparison = blind.compare_under(&instance, &options, &formulations);
        assert_eq!(comparison.verdict(), Verdict::Disagree);
        let save =
            || blind.save_evidence(&comparison, &options, &formulations, parent.path()).unwrap();
        let folder = save();
        assert_eq!(
            [&folder, &save()],
            [&parent.path().join("___up.1"), &parent.path().join("___up.2")]
        );

        let read = |name| fs::read_to_string(folder.join(name)).unwrap();
        let model = Model::load(folder.join("model.gw")).unwrap();
        let again = model.instances(folder.join("instance.jsonl")).next().unwrap().unwrap();
        assert_eq!(
            (again.text(), again.param("adjacency").unwrap()),
            (instance.text(), "rook".to_owned())
        );
        assert!(read("flow.lp").contains("Subject To"));
        let answers = read("answers.jsonl");
        assert!(
            answers.contains("\"infeasible\"") && answers.contains("\"solution\""),
            "{answers}"
        );
        assert!(read("repeat.sh").ends_with(
            "compare --model hidato instance.jsonl --formulation flow --unique --time-limit 60 --memory-limit 2048\n"
        ));
    }

    #[test]
    fn a_panic_fails_its_own_instance_only() {
        let frail = with_search(|tuned| Tuned {
            search: |instance, _, _, _| {
                if instance.text().contains('3') { panic!("on purpose") } else { Ok(()) }
            },
            ..tuned
        });
        let solve = |text| frail.solve(&frail.instance(text).unwrap(), &Options::default());
        assert!(solve("1 . 3").is_fault());
        assert_eq!(solve("2 . .").status(), Status::Infeasible);
    }
}

//! A folder of `src` uses only those in the rows below it, as `docs/architecture.md` lists them.

use std::fs;

use crate::command::ROOT;

#[test]
fn each_folder_uses_only_those_below_it() {
    let page = fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    let rows: Vec<Vec<&str>> = page
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split(" |").next())
        .map(|cell| {
            cell.split(['`', ',', ' '])
                .filter_map(|name| name.strip_suffix('/').or(name.strip_suffix(".rs")))
                .collect()
        })
        .collect();
    let row_of = |name: &str| rows.iter().position(|row| row.contains(&name));
    let (source, mut uses) = (format!("{ROOT}/src"), 0);
    for entry in walkdir::WalkDir::new(&source)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let first = entry.path().strip_prefix(&source).unwrap().iter().next().unwrap();
        let own = first.to_str().unwrap().trim_end_matches(".rs");
        if matches!(own, "lib" | "main") || entry.file_name() == "tests.rs" {
            continue;
        }
        let row = row_of(own).unwrap_or_else(|| panic!("the table has no row for {own}"));
        let text = fs::read_to_string(entry.path()).unwrap();
        for path in text.split("#[cfg(test)]\nmod tests {").next().unwrap().split("crate::").skip(1)
        {
            let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let is_below = row_of(used).is_some_and(|other| other > row);
            assert!(used == own || is_below, "{} uses `{used}`", entry.path().display());
            uses += 1;
        }
    }
    assert!(uses > 100);
}

#[test]
fn the_folders_of_input_use_only_those_below_them() {
    let page = fs::read_to_string(format!("{ROOT}/src/input/mod.rs")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("//! | [`")?.split('`').next());
    let (order, mut uses) = (rows.collect::<Vec<_>>(), 0);
    let entries = fs::read_dir(format!("{ROOT}/src/input")).unwrap().map(Result::unwrap);
    for folder in entries.filter(|entry| entry.path().is_dir()) {
        let row = order.iter().position(|name| folder.file_name() == *name);
        let row = row.unwrap_or_else(|| panic!("the table has no row for {folder:?}"));
        let files = walkdir::WalkDir::new(folder.path()).into_iter().map(Result::unwrap);
        for file in files.filter(|file| file.file_type().is_file()) {
            let text = fs::read_to_string(file.path()).unwrap();
            let text = text.split("#[cfg(test)]").next().unwrap();
            let code: String = text.lines().filter(|line| !line.starts_with("//")).collect();
            let parent = "super::".repeat(file.depth() + usize::from(file.file_name() != "mod.rs"));
            for path in code.replace(&parent, "crate::input::").split("crate::input::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(order[row..].contains(&used), "{} uses `{used}`", file.path().display());
                uses += 1;
            }
        }
    }
    assert!(uses > 20);
}

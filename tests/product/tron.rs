//! Tron from outside: analysis, the bot's protocol, and the referee.

use gridwright::{Formulation, Model, Options, Verdict};
use serde_json::{Value as Json, json};

use crate::command::{BINARY, ROOT, Run, run};

const CORRIDOR: &str = "7 3\n#######\n#1   2#\n#######\n";

fn solve(flags: &str, map: &str) -> Run {
    run(&format!("solve --model tron - --format jsonl {flags}"), map)
}

fn room(side: usize) -> String {
    let cells = format!("1{}2", ".".repeat(side * side - 2));
    let rows = cells.as_bytes().chunks(side).map(|row| str::from_utf8(row).unwrap());
    format!("{side} {side}\n{}\n", rows.collect::<Vec<_>>().join("\n"))
}

#[test]
fn players_apart_have_their_longest_paths_by_both_engines() {
    let map = "7 2\n.1..#2.\n##..#.#\n";
    for engine in ["search", "milp"] {
        let record = solve(&format!("--engine {engine}"), map).records().remove(0);
        let solution = &record["solution"];
        assert_eq!(
            json!([
                record["status"],
                solution["separated"],
                solution["outcome"],
                solution["move"],
                solution["longest"]
            ]),
            json!(["solved", true, "win", 2, [4, 1]])
        );
        assert_eq!(solution["paths"][0][0], json!([1, 3]));
    }
    let compared = run("compare --model tron - --formulation all --format jsonl", map);
    let runs = compared.records()[0]["runs"].as_array().unwrap().clone();
    let names: Json = runs.iter().map(|run| run["stats"]["formulation"].clone()).collect();
    assert_eq!((compared.status, names), (0, json!([null, "cuts", "flow", "mtz"])));
}

/// By brute force, in a map with a wall all round.
fn longest(map: &mut [u8], stride: usize, from: usize) -> usize {
    let mut most = 0;
    for next in [from - stride, from + 1, from + stride, from - 1] {
        if map[next] == b' ' {
            map[next] = b'#';
            most = most.max(1 + longest(map, stride, next));
            map[next] = b' ';
        }
    }
    most
}

#[test]
fn brute_force_search_and_milp_agree_on_small_regions() {
    let model = Model::built_in("tron").unwrap();
    let formulations = [Formulation::Cuts, Formulation::Flow, Formulation::Mtz];
    for (seed, formulation) in (0..30).zip(formulations.into_iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (wall, rooms) = ("###########\n", "#     #   #\n".repeat(5));
        let mut map = [wall, &rooms, wall].concat().into_bytes();
        map.iter_mut()
            .filter(|mark| **mark == b' ' && random.u8(..4) == 0)
            .for_each(|mark| *mark = b'#');
        let heads =
            [1..6, 7..10].map(|columns| wall.len() * random.usize(1..6) + random.usize(columns));
        (map[heads[0]], map[heads[1]]) = (b'1', b'2');
        let text = format!("11 7\n{}", str::from_utf8(&map).unwrap());
        let lengths = heads.map(|head| longest(&mut map, wall.len(), head));
        let comparison =
            model.compare(&model.instance(&text).unwrap(), &Options::default(), &[formulation]);
        assert_eq!(comparison.verdict(), Verdict::Agree, "{text}{:?}", comparison.reason());
        for run in comparison.runs() {
            assert_eq!(json!(run.solution())["longest"], json!(lengths), "{text}");
        }
    }
}

#[test]
fn milp_does_not_apply_before_the_players_are_apart() {
    let compared = run("compare --model tron - --format jsonl", CORRIDOR);
    assert_eq!(
        compared.records()[0]["runs"][0]["solution"],
        json!({"separated": false, "outcome": "draw", "move": 2})
    );
    assert!(
        compared.status == 2 && compared.err.contains("MILP does not apply before"),
        "{compared:?}"
    );
}

#[test]
fn an_outcome_that_is_not_proved_is_unknown_but_has_a_move() {
    for limit in ["--time-limit 0.1", "--memory-limit 1 --time-limit 2"] {
        let run = solve(limit, &room(20));
        let record = &run.records()[0];
        assert_eq!(
            json!([run.status, record["status"], record["solution"]["outcome"]]),
            json!([3, "unknown", "unknown"])
        );
        assert!([json!(2), json!(3)].contains(&record["solution"]["move"]));
    }
}

#[test]
fn a_game_too_long_to_follow_is_unknown() {
    let lane = format!("86 3\n{:.<86}\n{:#>86}\n{:.<86}\n", 1, ".", 2);
    let record = solve("", &lane).records().remove(0);
    assert_eq!(json!([record["status"], record["solution"]["move"]]), json!(["unknown", 2]));
    assert!(record["reason"].as_str().unwrap().contains("lasts longer"), "{record}");
}

#[test]
fn a_map_may_be_typed_in_several_ways() {
    for map in [
        "\u{feff}7 3\r\n#######\r\n#1   2#\r\n#######",
        "// a note\n\nA corridor\n\n7\t3 \n#######  \n#1...2#\t\n#######\n\n",
    ] {
        assert_eq!(solve("", map).column("text"), json!([CORRIDOR]), "{map}");
    }
    assert_eq!(solve("", "3 2\n1 2\n   \n").column("text"), json!(["3 2\n1 2\n   \n"]));
}

#[test]
fn a_mistake_is_located_and_spoils_only_its_own_map() {
    for (map, message) in [
        ("#1 2#\n#####\n", "stdin:1:1: a map starts with its width and height"),
        ("0 3\n", "stdin:1:1: a map's width and height must be from 1 to 128"),
        ("4 129\n1..2\n", "must be from 1 to 128"),
        ("4 2\n1  2\n###\n", "stdin:3:1: this row has 3 cells, but the map is 4 wide"),
        ("4 2\n1  2#\n####\n", "stdin:2:1: this row has 5 cells"),
        ("4 2\n1  2\n", "stdin:1:1: this map has 1 row, not 2"),
        ("4 1\n1  2\n####\n", "stdin:3:1: the map goes on after its 1 row"),
        ("4 2\n1 x2\n####\n", "stdin:2:3: `x` is not a wall"),
        ("4 2\n1  2\n#1##\n", "stdin:3:2: this map has a `1` already"),
        ("4 1\n1..#\n", "stdin:1:1: this map has no `2`"),
    ] {
        let run = solve("", &format!("{map}{CORRIDOR}"));
        assert_eq!((run.status, run.column("status")), (2, json!(["error", "solved"])), "{map}");
        assert!(run.column("reason")[0].as_str().unwrap().contains(message), "{}", run.out);
    }
}

#[test]
fn the_bot_answers_each_map_and_ends_with_its_input() {
    let maps = ["2 2\n.2\n1#\n", "3 1\n1.2\n", "1 3\n1\n.\n2\n", "3 1\n.12\n"].concat();
    let played = run("tron bot --move-time 0.05", &maps);
    assert_eq!((played.status, &*played.out), (0, "1\n2\n3\n4\n"));
    assert_eq!(run("tron bot", "").status, 0);
    let cut = run("tron bot --strategy voronoi", "3 1\n1.2\n3 2\n1.2\n");
    assert_eq!((cut.status, &*cut.out), (2, "2\n"));
    assert!(cut.err.contains("this map has 1 row, not 2"), "{}", cut.err);
}

/// The games and then the score. A stalled machine makes nobody late, unless the flags say so.
fn referee(programs: [&str; 2], flags: &[&str], map: &str) -> Vec<Json> {
    let grace = ["--grace", "60"].into_iter().filter(|_| !flags.contains(&"--grace"));
    let mut command = assert_cmd::Command::new(BINARY);
    command.current_dir(ROOT).args(["tron", "match", "--format", "jsonl"]).args(programs);
    let output = command.arg("-").args(flags).args(grace).write_stdin(map).assert().success();
    let lines = str::from_utf8(&output.get_output().stdout).unwrap().lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn bot() -> String {
    format!("'{BINARY}' tron bot --move-time 0.002")
}

#[test]
fn a_match_plays_both_seats() {
    let lines = referee([&bot(), &bot()], &[], &format!("7 1\n...1#2.\n{CORRIDOR}"));
    let game = |at: usize| json!([lines[at]["seat"], lines[at]["outcome"], lines[at]["reason"]]);
    assert_eq!(
        [game(0), game(1), game(2)],
        [
            json!([1, "win", "B crashed"]),
            json!([2, "loss", "A crashed"]),
            json!([1, "draw", "both crashed"])
        ]
    );
    assert_eq!(lines[3]["moves"], json!(["44", "22"]));
    assert_eq!(
        json!(["wins", "draws", "losses", "score"].map(|name| &lines[4][name])),
        json!([1, 2, 1, 0.5])
    );
}

#[cfg(unix)]
#[test]
fn random_starts_follow_the_seed() {
    let starts = |seed| -> Vec<String> {
        let lines = referee(["true", "true"], &["--games", "4", "--seed", seed], &room(9));
        lines[..4].iter().map(|game| game["text"].as_str().unwrap().to_owned()).collect()
    };
    let (from_one, from_two) = (starts("1"), starts("2"));
    assert!(from_one[2..] == from_two[..2] && from_one[0] != from_one[2]);
    assert_eq!(from_one[0].find('1'), from_one[1].find('2'));
}

#[cfg(unix)]
#[test]
fn a_program_that_misbehaves_loses_and_hangs_nothing() {
    for (program, kind, reason) in [
        ("true", "missing", "B ended without a move"),
        ("sh -c 'echo 4; kill -9 $$'", "missing", "B ended without a move"),
        ("echo 5", "illegal", "B answered `5`, which is no move"),
        ("cat /dev/zero", "illegal", "which is no move"),
    ] {
        let lines = referee([&bot(), program], &[], "5 2\n....2\n....1\n");
        assert!(lines[0]["reason"].as_str().unwrap().ends_with(reason), "{lines:?}");
        assert_eq!(json!([lines[2]["wins"], lines[2][kind]]), json!([2, [0, 2]]), "{program}");
    }
    // First programs that never answer. Then ones that never read, so that their pipes fill.
    let hasty = ["--move-time", "0.1", "--grace", "0", "--start-up", "0"];
    let lines = referee(["sh -c 'sleep 600; true'", "sleep 600"], &hasty, CORRIDOR);
    assert_eq!(json!([lines[2]["draws"], lines[2]["late"]]), json!([2, [2, 2]]));
    let lane =
        format!("1{0}\n{1}2{0}\n", ".".repeat(127), format!("{}\n", "#".repeat(128)).repeat(126));
    let lines = referee(["yes 2", "yes 2"], &hasty, &format!("128 128\n{lane}"));
    assert!(lines[0]["reason"].as_str().unwrap().contains("was late"), "{lines:?}");
}

/// The players hold a named pipe, which ends once the last of them is gone.
#[cfg(unix)]
#[test]
fn no_player_outlives_a_referee_that_is_killed() {
    use std::io::Read;
    use std::process::Command;

    for signal in ["TERM", "KILL"] {
        let folder = tempfile::tempdir().unwrap();
        let shell = |line: &str| {
            let done = Command::new("sh").current_dir(&folder).args(["-c", line]).status();
            assert!(done.unwrap().success());
        };
        shell("mkfifo pipe");
        std::fs::write(folder.path().join("map.txt"), CORRIDOR).unwrap();
        let player = "sh -c 'exec 3>pipe; echo >&3; sleep 30; echo alive >&3'";
        let arguments = ["tron", "match", player, player, "map.txt", "--move-time", "600"];
        let mut referee =
            Command::new(BINARY).current_dir(&folder).args(arguments).spawn().unwrap();
        let mut pipe = std::fs::File::open(folder.path().join("pipe")).unwrap();
        pipe.read_exact(&mut [0; 2]).unwrap();
        shell(&format!("kill -s {signal} {}", referee.id()));
        referee.wait().unwrap();
        assert_eq!(std::io::read_to_string(pipe).unwrap(), "", "{signal}");
    }
}

#[cfg(unix)]
#[test]
fn no_name_and_no_answer_passes_on_an_escape_code() {
    let (folder, codes) = (tempfile::tempdir().unwrap(), "\u{1b}[2J\u{9b}2J\u{7}");
    let (map, bad) = (format!("{codes}.txt"), format!("{codes}.bad"));
    std::fs::write(folder.path().join(&map), format!("title: {codes}\n{CORRIDOR}")).unwrap();
    std::fs::write(folder.path().join(&bad), format!("3 1\n{codes}\n")).unwrap();
    let (talker, replay) = (format!("echo {codes}"), format!("{codes}/replay.html"));
    for arguments in [
        &[&*talker, &talker, &map, "--grace", "60"][..],
        &[&talker, &talker, &map, "--grace", "60", "--format", "jsonl"],
        &[&talker, &talker, &bad],
        &[&talker, &talker, &map, "--replay", &replay],
        &[codes, &talker, &map],
    ] {
        let mut command = assert_cmd::Command::new(BINARY);
        let done = command.current_dir(&folder).args(["tron", "match"]).args(arguments).output();
        let said = done.map(|done| String::from_utf8([done.stdout, done.stderr].concat()));
        let said = said.unwrap().unwrap();
        assert!(
            said.contains("2J") && said.replace('\n', "").chars().all(|c| !c.is_control()),
            "{said:?}"
        );
    }
}

#[test]
fn the_replay_holds_the_games_and_no_markup_of_theirs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("replay.html");
    let map = format!("title: </script><b>\n{CORRIDOR}");
    let lines = referee([&bot(), &bot()], &["--replay", path.to_str().unwrap()], &map);
    let page = std::fs::read_to_string(path).unwrap();
    let data = page.split("application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
    assert_eq!(serde_json::from_str::<Json>(data).unwrap()["games"], json!(lines[..2]));
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    for (arguments, message) in [
        ("no-such-bot b -", "`no-such-bot` cannot be started"),
        ("a b - --games 3", "an even number"),
        ("a b - --move-time 0", "above 0"),
        ("a b - --replay map.txt", "must end in .html"),
        ("a b - --replay no/such/folder.html", "could not be written"),
        ("a b - --seed 1", "no room for random starts"),
    ] {
        let run = run(&format!("tron match {arguments}"), "3 1\n1#2\n");
        assert!(run.status == 2 && run.err.contains(message), "{run:?}");
    }
}

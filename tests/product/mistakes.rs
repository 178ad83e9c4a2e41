//! The messages for mistakes in a model, and for models past a limit.

use gridwright::{Engine, Model, Options, Status};

/// The first error on the way from the text to an answer.
fn message(model: &str) -> String {
    let solved = Model::parse("m.gw", &model.replace("; ", "\n")).and_then(|parsed| {
        let instance = if model.contains("table of") {
            "hat 3\ncap big"
        } else if model.contains("given") {
            "1 . 3"
        } else {
            ""
        };
        Ok(parsed.solve(&parsed.instance(instance)?, &Options::default().engine(Engine::Milp)))
    });
    match solved {
        Err(error) => error.to_string(),
        Ok(record) => {
            assert_eq!(record.status(), Status::Error, "{model}");
            record.reason().unwrap()
        }
    }
}

#[test]
fn each_mistake_is_located_and_explained() {
    let models = [
        "",
        "fnid x: 1..3",
        "find x 1..3",
        "find x: 1..3; rule x == 1",
        "find x: 1..3; rule x = (1 + 2",
        "find x: 1..3; rule x = 1 and; x = 2",
        "find x: 1..3; rule x = 1 x",
        "find x: 1..3; rule 1 < x < 3",
        "find x: 1..3; rule x = if x > 1 then 2 else 3",
        "find x: 1..3; rule \"open: x = 1",
        "find x: 1..99999999999999999999",
        "find in: 1..3",
        "given g: grid of float",
        "find x: 1..3; find x: 1..4",
        "find total: 1..3; rule totl = 1",
        "given g: grid of int; rule size(colums) = 1",
        "rule y = 1; let y = 1",
        "let f(a) = f(a)",
        "let f(a) = a + 1; rule f(\"a\") = 1",
        "let f(a) = a; rule f(1, 2) = 1",
        "find x: 1..3; rule x",
        "find x: 1..3; rule x = \"a\"",
        "find x, y: 1..3; rule distinct(x, y)",
        "find x: 1..3; rule not [x = i for i in 1..2]",
        "find x: cells",
        "find x: int",
        "find x: (1..3, 1..3) -> bool",
        "find x: 1..3 -> bool; rule x[0]",
        "given g: grid of int; find x: cells -> bool; rule connected(x)",
        "given g: grid of int; rule size(cells - g) = 1",
        "given g: grid of int; rule g((1, 1)) = 1",
        "given g: grid of int; find f: subset of borders; rule size(f & links) = 1",
        "given g: grid of int; rule size(steps(\"bishop\")) = 1",
        "given t: table of name, size; rule first(t).sise = 1",
        "given t: table of name, size; rule sum(i.size for i in t) = 1",
        "find x: 1..3; minimize x; maximize x",
        "given g: grid of int; find n: cells -> 1..3; rule n[c] = g[c] for c in cells",
        "given g: grid of int; find n: cells -> 1..3; rule n[c] != n[c + east] for c in cells",
        "given g: grid of int; rule size(boxes) = 1",
        "given g, h: grid of int",
        "find x: 1..3; rule x = min(i for i in 1..0)",
        "find x: 1..3; rule x = 1 / 0",
        "find x: 1..3; rule x = [1, 2][0]",
        "find x: 1..3; find y: 1..x",
        "find x: 1..3; rule x * 9223372036854775807 > 0",
        "find x, y: 1..100000; rule x * y = 12",
        "find s, t: subset of 1..2; rule size({s, t}) = 1",
        "find s: subset of 1..1000000000",
        "let a = [i..i + 1000000 for i in 1..1000]",
        "find x: 1..3; find y: 1..size([[5, 6][x]])",
        "find x: 1..2; let f(i) = i in {1 / 0}; rule x = 1 implies f(1); rule f(2)",
        "given g: grid of int; find line: subset of links; rule tree(line)",
        "given g: grid of int; rule size(links(c)) = 2 for c in cells",
        "given g: grid of int; find n: cells -> 1..3; rule n[l] = 1 for l in links",
        "given g: grid of int; find n: links -> 0..2; rule n[c] = 1 for c in cells",
        "given g: grid of int; find n: links -> 0..2; rule connected(cells, n)",
        "given g: grid of int; rule size(piece((1, 1), 3)) = 1",
        "given g: grid of int; rule degree(1, links) = 1",
        "given g: grid of int; rule size(around(1)) = 1",
        "given g: grid of int; rule size(facing((1, 2))) = 1",
        "given g: grid of int; find p: 1..2 -> partition of cells",
        "find p: partition of 1..3",
        "state x: 0..3",
        "state x: 0..3 = 0; goal x = 1",
        "state x: 0..3 = 0; action up then x = x + 1",
        "state x: 0..3 = 0; action up x = x + 1; goal x = 1",
        "state x: 0..3 = 0; action up then x + 1; goal x = 1",
        "state x: 0..3 = 0; action up then x = 1; rule x < 3; goal x = 1",
        "state x: 0..3 = 0; action up then x = 1; action up then x = 2; goal x = 1",
        "let y = 1; state x: 0..3 = 0; action up then y = 2; goal x = 1",
        "state x: 0..3 = 0; action up then x = (1, 1); goal x = 1",
        "state s: subset of 1..3 = {}; action add then s[1] = true; goal 1 in s",
        "state x: 0..3 = 0; state y: 0..x = 0; action up then x = 1; goal x = 1",
        "state x: 0..3 = 0; state y: 0..3 = x; action up then x = 1; goal x = 1",
        "state x: 0..3 = 7; action up then x = 1; goal x = 1",
        "given g: grid of int; state m: cells -> 0..3 = g; action up then m = 0; goal true",
        "state m: 1..3 -> 0..3 = [1, 2]; action up then m = 0; goal true",
        "state m: 1..3 -> 0..3 = [1, 2, 5]; action up then m = 0; goal true",
        "state x: 0..3 = 0; action up(k in 1..2) then x = k cost 1 - k; goal x = 3",
        "state x: 0..3 = 0; action up(k in 1..2) then x = 1, x = k; goal x = 3",
        "given g: grid of int; state x: 0..3 = 0; action go(c in cells) then x = x + g[c]; goal x = 3",
        "state m: 1..100000 -> subset of 1..100000 = {}; action up then m = {}; goal true",
    ];
    insta::assert_snapshot!(
        models.map(|model| format!("{model}\n    {}\n", message(model))).concat()
    );
}

#[test]
fn depth_is_limited_before_the_stack_is() {
    let chain: String = (1..400).map(|at| format!("let f{at}(a) = f{}(a) + 1; ", at - 1)).collect();
    let nests: String = (1..400).map(|at| format!("let l{at} = [l{}]; ", at - 1)).collect();
    for model in [
        format!("rule {}true", "(".repeat(100_000)),
        format!("rule {}true", "not ".repeat(100_000)),
        format!("rule {}true", "true implies ".repeat(50_000)),
        format!("rule {}1 = 1", "-".repeat(100_000)),
        format!("rule 1{} = 1", " + 1".repeat(100_000)),
        format!("rule [1]{} = 1", "[1]".repeat(100_000)),
        format!("rule true{}", " for a in {1}".repeat(1000)),
        format!("find x: {}1..2", "1..2 -> ".repeat(1000)),
        format!("let f0(a) = a; {chain}"),
        format!("let l0 = 1; {nests}"),
    ] {
        let message = message(&model);
        assert!(message.starts_with("m.gw:") && message.contains("limit"), "{message}");
    }
}

#[test]
fn a_word_that_can_never_occur_earns_a_warning() {
    let (grid, moves) = (r#"given g: grid of {"w", "b"}"#, r#"state x: {"w", "b"} = "w""#);
    let folder = tempfile::tempdir().unwrap();
    let warning = |model: &str| {
        std::fs::write(folder.path().join("m.gw"), model.replace("; ", "\n")).unwrap();
        let input = if model.starts_with("given") { "-" } else { "" };
        let run =
            crate::command::run_in(folder.path(), &format!("solve --model m.gw {input}"), "w b");
        assert_eq!(run.status, 0, "{model}: {run:?}");
        run.err.lines().find(|line| line.starts_with("warning: m.gw:")).map(String::from)
    };
    for model in [
        format!(r#"{grid}; rule g[c] = "W" for c in g"#),
        format!(r#"{grid}; let is(c) = "W" != g[c]; rule is(c) for c in g"#),
        format!(r#"{grid}; rule g[c] in {{"b", "W"}} for c in g"#),
        r#"let hues = {"w", "b"}; find m: 1..2 -> hues; rule m[1] = "W""#.to_owned(),
        r#"find s: subset of {"w", "b"}; rule "W" in s"#.to_owned(),
        format!(r#"{moves}; action go then x = "W"; goal x = "w""#),
        format!(r#"{moves}; action go then x = "b" cost x = "W"; goal x = "b""#),
    ] {
        let error = warning(&model).unwrap();
        assert!(error.ends_with(r#""W" can never occur here (it can be "w" or "b")"#), "{error}");
        assert_eq!(warning(&model.replace('W', "w")), None, "{model}");
    }
    for model in [
        r#"given g: grid of word; rule g[c] = "W" for c in g"#,
        r#"param p = "w"; find x: {p, "b"}; rule x = "W" or p = "W""#,
        r#"find m: {"W"} -> {"w", "b"}; rule "W" in m and m["W"] < "x""#,
    ] {
        assert_eq!(warning(model), None, "{model}");
    }
}

#[test]
fn an_indented_statement_is_told_to_start_at_the_margin() {
    let error = Model::parse("m.gw", "  find x: 1..2\n  rule x > 1").unwrap_err().to_string();
    assert!(error.starts_with("m.gw:2:3: this `rule`") && error.contains("left margin"), "{error}");
}

#[test]
fn every_mistake_is_reported_once_and_none_that_follows_from_another() {
    let lines = |model: &str| {
        let error = Model::parse("m.gw", &model.replace("; ", "\n")).unwrap_err();
        let all = || std::iter::once(&error).chain(error.others());
        assert_eq!(format!("{error:#}").matches("error: ").count(), all().count());
        assert!(!error.to_string().contains('\n'));
        all().map(|error| error.line().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(
        lines("find x 1..3; rule x = (1; fnid y: 1..2; rule x = 1; rule x == 1"),
        [1, 2, 3, 5]
    );
    assert_eq!(lines("find x: 1..3; rule x = 1 and; x = 2; rule x +"), [2, 4]);
    assert_eq!(lines("find x: 1..3; rule y = 1 for i in 1..2; rule i = 1; rule x"), [2, 3, 4]);
    assert_eq!(lines("let a = b; let c = a + 1; find x: 1..c; rule x = 1; rule 1"), [1, 5]);
    assert_eq!(lines("let links = nope; rule links = 1; rule links = 1 for links in {true}"), [1]);
    assert_eq!(
        lines("let f(a) = a + b; rule f(1) = 1; let g(a) = -a; rule g(\"a\"); rule g(\"a\")"),
        [1, 3]
    );
    assert_eq!(lines("find x: 1..3; find x: bool; rule x"), [2]);
    assert_eq!(lines("given a: 1..nope; given g: grid of 1..a; rule 1"), [1, 3]);
    assert_eq!(lines(&"rule 1; ".repeat(1000)).len(), 50);
}

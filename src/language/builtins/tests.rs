//! Every example has its value, under both evaluators.

use super::{Sort, words};
use crate::Model;
use crate::budget::Budget;
use crate::flat::Constraint;
use crate::language::{ground, judge};

/// Only a `find` can be a map from links, so the examples have one whose value is fixed.
const LOADS: &str = "find n: links -> {1}";

/// The grid `g` that the examples speak of.
pub(super) const GRID: &str = "1 1 2 2\n1 . . 2\n. . . .\n3 3 . .";

fn verdicts(condition: &str) -> [bool; 2] {
    verdicts_on(GRID, condition)
}

/// Whether the condition holds on the grid `g`, for the judge and for the grounder.
pub(super) fn verdicts_on(grid: &str, condition: &str) -> [bool; 2] {
    let text = format!("given g: grid of int\n{LOADS}\nrule {condition}");
    let model = Model::parse("example.gw", &text).unwrap_or_else(|error| panic!("{error:#}"));
    let (program, instance) = (&model.program, &model.instance(grid).unwrap());
    let (flat, unknowns) = ground(program, instance, Budget::UNLIMITED).unwrap();
    let answer = unknowns.decode(&vec![1; flat.domains.len()]);
    let is_false = |(constraint, _): &(Constraint, _)| constraint.size() == 0;
    assert!(flat.constraints.iter().all(is_false), "{condition} is known");
    [
        judge(program, instance, &answer, Budget::UNLIMITED).unwrap().is_ok(),
        flat.constraints.is_empty(),
    ]
}

#[test]
fn every_example_has_its_value_under_both_evaluators() {
    for word in words() {
        assert!(word.each_example().count() > 0, "`{}` has no example", word.signature);
        for (expression, value) in word.each_example() {
            assert!(expression.contains(word.name()), "{expression} shows another word");
            assert_eq!(verdicts(&format!("({expression}) = ({value})")), [true; 2], "{expression}");
            assert_eq!(verdicts(&format!("({expression}) != ({value})")), [false; 2]);
        }
    }
}

#[test]
fn every_signature_can_be_read_and_every_word_has_help() {
    for word in words() {
        let sorts = word.parameters().map(|(_, sort)| sort).chain([word.result()]);
        assert!(sorts.map(Sort::parse).last() != Some(Sort::Anything), "{}", word.signature);
        assert!(word.help.ends_with('.'), "{}", word.signature);
    }
}

#[test]
fn a_derived_word_sees_no_name_of_the_model_and_its_errors_point_at_the_caller() {
    assert_eq!(verdicts("size(corners) = 25 for cells in [1]"), [true; 2]);
    let hidden = "given g: grid of int\nlet cells = 1\nrule size(corners) = 25";
    assert!(Model::parse("m.gw", hidden).is_ok());

    let error = Model::parse("m.gw", "find x: 1..3\nrule x = size(corners)").unwrap_err();
    assert!(error.to_string().starts_with("m.gw:2:15: this describes the first grid"), "{error}");
    let model =
        Model::parse("m.gw", "given g: grid of int\nrule size(facing((2, 2))) = 1").unwrap();
    let refusal = ground(&model.program, &model.instance(GRID).unwrap(), Budget::UNLIMITED);
    assert!(format!("{:?}", refusal.unwrap_err()).contains("m.gw:2:11: "));
}

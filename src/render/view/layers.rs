//! The layers of a puzzle that is unfinished, and of an answer that is known only in part.

use std::sync::Arc;

use itertools::Itertools;

use crate::edit::{Field, Knowledge, Partial, Setting, Worksheet};
use crate::figure::{Layer, Moment, Style};
use crate::grid::Cell;
use crate::instance::Value;

pub(super) fn of_puzzle(sheet: &Worksheet) -> Vec<Layer> {
    sheet.model.illustrator().layers(&sheet.instance, Moment::Puzzle)
}

/// As much of the solution as is settled. A plan has frames of its own.
pub(super) fn of_answer(sheet: &Worksheet, known: &Knowledge) -> Option<Vec<Layer>> {
    let solution = known.audit.record.solution.as_ref().filter(|it| it.plan.is_none())?;
    let mut layers =
        sheet.model.illustrator().layers(&sheet.instance, Moment::Answer(&solution.values));
    if let Some(partial) = &known.partial {
        layers.iter_mut().filter(|layer| !layer.is_clue).for_each(|layer| cut(layer, partial));
    }
    Some(layers)
}

/// The layers, such that every entry of a field is in sight at its own place. A setting is in sight
/// already.
pub(super) fn editable(
    mut layers: Vec<Layer>,
    fields: &[Field],
    settings: &[Setting],
) -> Vec<Layer> {
    // What a `show` works out from the clues may have no value until they are all there.
    let nothing = Some(Value::word("no value"));
    layers.retain(|layer| fields.is_empty() || !layer.is_clue || layer.value != nothing);
    layers.retain(|layer| {
        layer.style != Style::Text || settings.iter().all(|it| *it.name != *layer.name)
    });
    for layer in layers.iter_mut().filter(|layer| layer.style == Style::Totals) {
        layer.style = Style::Notes;
    }
    let is_shown = |field: &&Field| {
        layers.iter().any(|it| it.is_clue && it.is_placed() && it.givens.contains(&field.given))
    };
    let lacking =
        fields.iter().filter(|field| !is_shown(field)).filter_map(Field::layer).collect_vec();
    [layers, lacking].concat()
}

/// Keeps only what lies at the settled keys. A style that reads one key's neighbours gives way to one
/// that does not.
fn cut(layer: &mut Layer, Partial { settled, .. }: &Partial) {
    let kept = |members: &[Value]| -> Arc<[Value]> {
        members.iter().filter(|member| settled.contains(member)).cloned().collect()
    };
    let is_outline = matches!(layer.style, Style::Boxes | Style::Cages | Style::Pills);
    layer.value =
        layer.value.take().filter(|_| !settled.is_empty()).and_then(|value| match &value {
            Value::List(parts) if is_outline && matches!(parts.first(), Some(Value::Set(_))) => {
                layer.style = Style::Line;
                Some(Value::set(settled.iter().filter_map(|link| border(link, parts))))
            }
            Value::Map(_) if is_outline => None,
            Value::Map(map) => {
                let keys = kept(&map.keys);
                Some(Value::map(
                    keys.clone(),
                    keys.iter().filter_map(|key| map.get(key).cloned()).collect(),
                ))
            }
            Value::Set(members) | Value::List(members) if layer.style != Style::Text => {
                Some(Value::Set(kept(members)))
            }
            _ => None,
        });
    layer.style = match layer.style {
        Style::Chain => Style::Numbers,
        Style::Ships => Style::Shading,
        style => style,
    };
}

/// The side between two neighbours, if no part has both.
fn border(link: &Value, parts: &[Value]) -> Option<Value> {
    let Value::Link(ends) = link else { return None };
    let [Value::Pair(near), Value::Pair(far)] = **ends else { return None };
    let end = far.plus(if near.row == far.row { Cell::SOUTH } else { Cell::EAST })?;
    let has_both = |part: &Value| ends.iter().all(|end| part.members().binary_search(end).is_ok());
    (!parts.iter().any(has_both)).then(|| Value::link(Value::Corner(far), Value::Corner(end)))
}

//! Words that can never be what they are compared with.
//!
//! `pearl[c] = "W"` is well typed, and where the grid holds only `"w"` and `"b"` it is always false. It
//! earns a warning wherever the model itself lists the words: in a grid's shape, or in a domain. A list that
//! depends on the instance proves nothing, and nor does a `param`, which can be set to any word.

use itertools::Itertools;

use super::program::{Comparison, Definition, Domain, Node, Op, Program, Term};
use crate::error::Error;
use crate::instance::{Entries, Value};
use crate::words::listed;

/// A domain of more words is not looked through, since each comparison would take that long.
const MOST_WORDS: usize = 1000;

/// Each such word. The model is valid all the same.
pub(super) fn doubtful_words(program: &Program) -> impl Iterator<Item = Error> {
    let (mut terms, mut writes) = (program.outermost_terms(), Vec::new());
    for action in &program.actions {
        terms.push(&action.cost);
        for write in &action.writes {
            writes.push(write);
            terms.extend(write.clauses.iter().map(|clause| clause.term()));
            terms.extend(write.keys.iter().chain([&write.value]));
        }
    }
    let writes = writes.into_iter().map(|write| {
        let state = program.states().nth(write.state).expect("a write names a state");
        (&write.value, program.words_of_domain(&state.domain))
    });
    let sides = Term::all_within(terms).filter_map(|term| match &term.node {
        Node::Apply(Op::Compare(Comparison::Equal | Comparison::NotEqual) | Op::In(_), sides) => {
            Some([(&sides[0], &sides[1]), (&sides[1], &sides[0])])
        }
        _ => None,
    });
    let compared = sides.flatten().map(|(side, other)| (side, program.words_of(other)));
    let strays = writes.chain(compared).filter_map(|(term, known)| {
        let known = known?;
        let mut words = written(term).iter().filter_map(|term| Some((word(term)?, term.span)));
        Some((words.find(|(word, _)| !known.contains(word))?, known))
    });
    strays.unique_by(|((_, span), _)| span.start).map(|((word, span), known)| {
        let error = program.source.error(span, format!("\"{word}\" can never occur here"));
        let known = listed(known.iter().map(|known| format!("\"{known}\"")), "or");
        error.help(format!("it can be {known}"))
    })
}

impl Program {
    /// The words that a term can be or hold, if the model lists them.
    fn words_of<'a>(&'a self, term: &'a Term) -> Option<Vec<&'a str>> {
        match &self.spelt_out(term).node {
            Node::Apply(Op::At, operands) => self.words_of(&operands[0]),
            Node::Defined(index) => match &self.definitions[*index] {
                Definition::Find(find) | Definition::State(find, _) => {
                    self.words_of_domain(&find.domain)
                }
                Definition::Given(given) => match self.layout.givens[*given].entries()? {
                    words @ Entries::OneOf(_) => Some(words.words().collect()),
                    _ => None,
                },
                Definition::Param(_) | Definition::Let(_) => None,
            },
            _ => None,
        }
    }

    fn words_of_domain<'a>(&'a self, domain: &'a Domain) -> Option<Vec<&'a str>> {
        match domain {
            Domain::Partition(..) | Domain::Real(_) => None,
            Domain::Map(_, values) => self.words_of_domain(values),
            Domain::Member(set) | Domain::Subset(set) => {
                let members = written(self.spelt_out(set));
                let is_listed = (1..=MOST_WORDS).contains(&members.len());
                is_listed.then(|| members.iter().map(word).collect())?
            }
        }
    }
}

/// The members of a set or a list that is written out, or else the term itself.
fn written(term: &Term) -> &[Term] {
    match &term.node {
        Node::Apply(Op::Set, list) => written(&list[0]),
        Node::Apply(Op::List, members) => members,
        _ => std::slice::from_ref(term),
    }
}

fn word(term: &Term) -> Option<&str> {
    match &term.node {
        Node::Constant(Value::Word(word)) => Some(word),
        _ => None,
    }
}

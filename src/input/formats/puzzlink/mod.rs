//! Addresses of puzz.link and the other players built on pzprjs, like `https://puzz.link/p?slither/4/4/g37b8107c`.
//!
//! After the `?` stand the type, the width, the height and a body. The table of [`types`] lists the
//! [`sections`] of each body, and both reading and writing follow it.

mod codes;
mod kakuro;
mod rooms;
mod sections;
mod types;

use codes::Body;
use sections::Section;
use types::{TYPES, Type};

use crate::input::formats::clues::{Clues, Flaw};
use crate::instance::{Instance, Layout};
use crate::words::quoted;

/// The part of an address after its `?`.
#[derive(Clone, Copy)]
pub(crate) struct Address<'a>(&'a str);

impl<'a> Address<'a> {
    pub(crate) fn find(text: &'a str) -> Option<Self> {
        let (page, query) = text.split_once('?')?;
        let is_player = ["/p", "/p.html"].iter().any(|name| page.ends_with(name));
        (is_player && !text.contains(char::is_whitespace)).then(|| {
            Self(query.rsplit_once('&').map_or(query, |(_, rest)| rest).trim_end_matches('/'))
        })
    }

    /// Its type, and what follows the name of that.
    fn split(self) -> Result<(&'static Type, &'a str), Flaw> {
        let (name, rest) = self.0.split_once('/').unwrap_or((self.0, ""));
        let name = name.trim_end_matches("_edit").trim_end_matches("_play");
        let own = TYPES.iter().find(|known| known.names.contains(&name));
        Ok((
            own.ok_or_else(|| {
                format!("no built-in model has the rules of its type, {}", quoted(name))
            })?,
            rest,
        ))
    }

    pub(crate) fn model(self) -> Option<&'static str> {
        self.split().ok().map(|(own, _)| own.model)
    }

    /// The error also has the text that was still to be read.
    pub(crate) fn read(self) -> Result<Clues, (Flaw, &'a str)> {
        let (own, rest) = self.split().map_err(|flaw| (flaw, self.0))?;
        let mut body = Body(rest);
        read(own, &mut body).map_err(|flaw| (flaw, body.0))
    }
}

fn read(own: &Type, body: &mut Body<'_>) -> Result<Clues, Flaw> {
    // A letter before the size changes the rules, but for the one that shades a Yajilin's clues.
    if !(own.model == "yajilin" && body.skip("b/")) && body.0.starts_with(char::is_alphabetic) {
        return Err("it is for a variant of the rules".to_owned());
    }
    let (width, height) = (body.field()?, body.field()?);
    let inner = Clues::new(height, width)?;
    let mut clues = Clues::new(inner.height + border(own), inner.width + border(own))?;
    clues.params.extend(own.param.map(|(name, value)| (name, value.to_owned())));
    own.sections.iter().try_for_each(|section| section.read(body, &mut clues))?;
    // An address that was copied from a page may have some of the page's punctuation after it.
    match body.0.is_empty() || body.0.starts_with(['.', ',', ')', ']', '%', '#']) {
        true => Ok(clues),
        false => {
            Err("it has more in it than a grid of its size, or clues that this model lacks"
                .to_owned())
        }
    }
}

fn border(own: &Type) -> usize {
    own.sections.iter().copied().map(Section::border).sum()
}

/// The address of an instance of the model that `is_model` knows by its name.
pub(crate) fn write(
    instance: &Instance,
    layout: &Layout,
    is_model: impl Fn(&str) -> bool,
) -> Result<String, Flaw> {
    let suits = |own: &&Type| {
        own.param.is_none_or(|(name, value)| instance.param(name).as_deref() == Some(value))
    };
    let own = TYPES.iter().filter(|own| is_model(own.model)).find(suits);
    let own = own.ok_or("puzz.link has no type with the rules of its model")?;
    let mut clues = Clues::of(instance, layout)?;
    for section in own.sections {
        if let Section::Param(name) = *section {
            clues.params.extend(instance.param(name).map(|value| (name, value)));
        }
    }
    let body = own
        .sections
        .iter()
        .map(|section| section.write(&mut clues))
        .collect::<Result<String, _>>()?;
    if let Some(given) = clues.left_over() {
        return Err(format!("an address has no place for some of `{given}`"));
    }
    let (width, height) = (clues.width - border(own), clues.height - border(own));
    Ok(format!("https://puzz.link/p?{}/{width}/{height}/{body}", own.names[0]))
}

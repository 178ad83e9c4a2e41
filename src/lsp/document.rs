//! An open document, and the answers about it in the protocol's terms.

use std::cell::OnceCell;
use std::ops::Range;

use itertools::Itertools;
use lsp_server::ErrorCode;
use serde_json::{Value as Json, json};

use super::positions::Positions;
use super::{Refusal, field};
use crate::analysis::{Analysis, Diagnostic, Symbol, SymbolKind};
use crate::error::Error;

type Answer = Result<Json, Refusal>;

pub(super) struct Document {
    uri: String,
    version: Option<i64>,
    text: String,
    analysis: OnceCell<Analysis>,
    positions: OnceCell<Positions>,
}

impl Document {
    pub(super) fn new(uri: &str, version: Option<i64>, text: String) -> Self {
        let (analysis, positions) = Default::default();
        Self { uri: uri.to_owned(), version, text, analysis, positions }
    }

    pub(super) fn diagnostics(&self) -> Json {
        let diagnostic = |it: &Diagnostic| {
            json!({
                "range": self.positions().range(&it.bytes),
                "severity": if it.is_warning { 2 } else { 1 },
                "source": "gridwright",
                "message": sentence(&it.error),
            })
        };
        let all = self.analysis().diagnostics().iter().map(diagnostic).collect_vec();
        json!({ "uri": self.uri, "version": self.version, "diagnostics": all })
    }

    pub(super) fn hover(&self, params: &Json) -> Answer {
        let symbol = self.analysis().symbol(self.cursor(params)?);
        Ok(symbol.map(|symbol| json!({ "contents": markdown(&symbol) })).into())
    }

    pub(super) fn completion(&self, params: &Json) -> Answer {
        let item = |(rank, symbol): (usize, &Symbol)| {
            let kind = match symbol.kind {
                SymbolKind::Function => 3,
                SymbolKind::Choice => 5,
                SymbolKind::Value => 6,
                SymbolKind::Keyword => 14,
            };
            let mut item =
                json!({ "label": symbol.name, "kind": kind, "sortText": format!("{rank:05}") });
            if let Some(signature) = symbol.signatures.first() {
                item["detail"] = json!(signature);
            }
            if !symbol.help.is_empty() {
                item["documentation"] = markdown(symbol);
            }
            item
        };
        Ok(self.analysis().completions(self.cursor(params)?).iter().enumerate().map(item).collect())
    }

    pub(super) fn definition(&self, params: &Json) -> Answer {
        Ok(self.analysis().definition(self.cursor(params)?).map(|it| self.location(it)).into())
    }

    pub(super) fn references(&self, params: &Json) -> Answer {
        let (analysis, cursor) = (self.analysis(), self.cursor(params)?);
        let has_definition: bool = field(params, "/context/includeDeclaration")?;
        let unwanted = analysis.definition(cursor).filter(|_| !has_definition);
        let wanted =
            analysis.mentions(cursor).into_iter().filter(|it| Some(it) != unwanted.as_ref());
        Ok(wanted.map(|bytes| self.location(bytes)).collect())
    }

    pub(super) fn rename(&self, params: &Json) -> Answer {
        let name: String = field(params, "/newName")?;
        let ranges = self.analysis().rename(self.cursor(params)?, &name);
        let ranges = ranges.map_err(|error| (ErrorCode::RequestFailed, sentence(&error)))?;
        let edit = |bytes| json!({ "range": self.positions().range(bytes), "newText": name });
        Ok(json!({ "changes": { &self.uri: ranges.iter().map(edit).collect_vec() } }))
    }

    fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::new(&self.text))
    }

    fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::new(&self.text))
    }

    fn cursor(&self, params: &Json) -> Result<usize, Refusal> {
        Ok(self.positions().offset(&self.text, field(params, "/position")?))
    }

    fn location(&self, bytes: Range<usize>) -> Json {
        json!({ "uri": self.uri, "range": self.positions().range(&bytes) })
    }
}

/// On one line, since many editors show no more beside the text.
fn sentence(error: &Error) -> String {
    let hint = error.hint().map(|hint| format!(" ({hint})"));
    format!("{}{}", error.message(), hint.unwrap_or_default())
}

fn markdown(symbol: &Symbol) -> Json {
    let code = |text: &String| format!("```gridwright\n{text}\n```");
    let value = match &symbol.help[..] {
        [] => code(&symbol.signatures.join("\n")),
        help => symbol.signatures.iter().map(code).interleave(help.iter().cloned()).join("\n\n"),
    };
    json!({ "kind": "markdown", "value": value })
}

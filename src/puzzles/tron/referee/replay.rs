//! Games as JSON, and as a page that plays them and needs no other file.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{CommandLine, Game};

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = |player: usize| -> String {
            self.turns.iter().map(|turn| turn[player].number().to_string()).collect()
        };
        json!({
            "id": self.start.map,
            "seed": self.start.seed,
            "seat": self.start.seat,
            "text": self.start.position.to_string(),
            "moves": [moves(0), moves(1)],
            "outcome": self.outcome().name(),
            "reason": self.reason(),
        })
        .serialize(serializer)
    }
}

pub(crate) fn page(programs: &[CommandLine; 2], games: &[Game]) -> String {
    let data = json!({ "programs": programs.each_ref().map(ToString::to_string), "games": games });
    // Without a `<`, no name can end the script that it stands in.
    include_str!("replay.html").replace("MATCH_DATA", &data.to_string().replace('<', "\\u003c"))
}

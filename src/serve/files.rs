//! The files of the page, which are built into the binary.

macro_rules! page {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("page/", $name))),)*]
    };
}

const PAGE: &[(&str, &[u8])] = page! {
    "index.html" "style.css" "board.css" "icon.svg"
    "board.js" "compare.js" "cursor.js" "dom.js" "editor.js" "files.js" "gallery.js"
    "generate.js" "main.js" "picture.js" "server.js" "session.js" "toolbar.js" "verdict.js" "work.js"
};

/// The typeface of print, and the grammar that editors highlight models with.
const SHARED: &[(&str, &[u8])] = &[
    ("regular.ttf", notosans::REGULAR_TTF),
    ("bold.ttf", notosans::BOLD_TTF),
    ("grammar.json", include_bytes!("../../editors/gridwright.tmLanguage.json")),
];

/// The media type and the contents of the file at this path.
pub(super) fn at(path: &str) -> Option<(&'static str, &'static [u8])> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, bytes) = PAGE.iter().chain(SHARED).find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "json" => "application/json",
        _ => "font/ttf",
    };
    Some((kind, bytes))
}

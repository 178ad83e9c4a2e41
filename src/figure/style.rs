//! The styles that may follow `as` in a `show`.

macro_rules! styles {
    ($($style:ident $name:literal,)*) => {
        /// How a value is drawn. `docs/drawing.md` describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Style {
            $($style,)*
        }

        impl Style {
            /// Each with its name in a model.
            pub(crate) const ALL: &[(&str, Self)] = &[$(($name, Self::$style),)*];
        }
    };
}

styles! {
    Numbers "numbers",
    Chain "chain",
    Tiles "tiles",
    Matrix "matrix",
    Notes "notes",
    Totals "totals",
    Down "down",
    Across "across",

    Walls "walls",
    Shading "shading",
    Circles "circles",
    Dots "dots",
    Stones "stones",
    Signs "signs",
    Arrows "arrows",
    Triangles "triangles",
    Ships "ships",
    Stars "stars",
    Lamps "lamps",
    Mines "mines",
    Tents "tents",
    Trees "trees",
    Crates "crates",
    Goals "goals",
    Player "player",

    Boxes "boxes",
    Cages "cages",
    Pills "pills",

    Line "line",
    Fence "fence",
    Bridges "bridges",
    Thermometers "thermometers",

    Tour "tour",
    Towns "towns",
    Gantt "gantt",
    Table "table",
    Text "text",
}

impl Style {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| *known == name).map(|&(_, style)| style)
    }
}

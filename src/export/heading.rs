//! What every export says of itself.

use crate::report::{Analysis, Part, VERSION};
use crate::settings::keys::{DATA, FILE};
use crate::settings::{Notice, Query};

/// The version, the data and the settings that reproduce some parts of an analysis.
pub struct Provenance {
    data: Query,
    settings: Query,
}

impl Provenance {
    pub fn of(analysis: &Analysis, parts: &[Part]) -> Self {
        let study = analysis.study;
        Self {
            data: Query::default().with([DATA.to(study.fingerprint.clone()), FILE.to(study.source.title())]),
            settings: analysis.reproducing_query(parts),
        }
    }

    /// For a CSV file, where a comma would start a new cell. The user's own text is escaped too.
    pub fn comments<'a>(&self, caveats: impl IntoIterator<Item = &'a Notice>) -> Vec<String> {
        let lines =
            [format!("Eigencurve {VERSION}"), self.data.escaped(), format!("settings: {}", self.settings.escaped())];
        lines.into_iter().chain(caveats.into_iter().map(|caveat| format!("note: {}", caveat.text))).collect()
    }

    /// For people to read.
    pub fn lines(&self) -> [String; 2] {
        let fingerprint = self.data.text(DATA.key).unwrap_or_default();
        [format!("Eigencurve {VERSION}, data={fingerprint}"), format!("settings: {}", self.settings)]
    }
}

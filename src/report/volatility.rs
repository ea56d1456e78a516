//! The volatility of the coming months.

use super::analysis::Note;
use super::{Analysis, Noted, Shared};
use crate::bayes::{Clustering, Horizon, Outlook, Volatility};
use crate::settings::keys::{MONTHS, OVERLAP, SHIFT, TRANSFORM, VOLATILITY};
use crate::settings::{Notice, Outcome};

pub const NEEDS_MONTHS: &str = "Clustered volatility needs a curve every month, and these are further apart";

impl Analysis<'_> {
    pub(super) fn horizon(&self) -> Horizon {
        Horizon { months: self.value(MONTHS), overlap: self.value(OVERLAP), ..self.scale_of_changes() }
    }

    /// For the stages that depend on the transform alone.
    pub(super) fn scale_of_changes(&self) -> Horizon {
        Horizon { transform: self.value(TRANSFORM), shift: self.value(SHIFT), ..Horizon::default() }
    }

    /// `None` if the rows are further apart than a month.
    pub fn clustering(&self) -> Outcome<Shared<Option<Clustering>>> {
        let inputs = (self.curves()?.value.clone(), self.scale_of_changes());
        Ok(self.study.memos.clustering.get(inputs, |(curves, scale)| Ok(Clustering::filter(curves, *scale)))?)
    }

    pub fn outlook(&self) -> Outcome<Noted<Outlook>> {
        let wanted = self.value(VOLATILITY);
        if wanted == Outlook::Constant || self.clustering()?.is_some() {
            return Ok(Noted::plain(wanted));
        }
        let instead = VOLATILITY.to(Outlook::Constant);
        if self.query.has(VOLATILITY.key) {
            let refusal = Notice::new(format!("{NEEDS_MONTHS}.")).about(VOLATILITY.key);
            return Err(refusal.fix("Take volatility as constant", instead));
        }
        let text = format!("{NEEDS_MONTHS}. So volatility is taken as constant, which tends to understate the stress.");
        Ok(Noted { value: Outlook::Constant, notes: vec![Note::gave_way(instead, text)] })
    }

    pub fn volatility(&self) -> Outcome<Shared<Volatility>> {
        self.volatility_under(self.outlook()?.value)
    }

    /// Constant, if there is no clustering to go by.
    pub fn volatility_under(&self, outlook: Outlook) -> Outcome<Shared<Volatility>> {
        let inputs = (self.clustering()?, outlook, self.value(MONTHS));
        Ok(self.study.memos.volatilities[outlook as usize].get(inputs, |(clustering, outlook, months)| {
            Ok(clustering.as_ref().map_or_else(Volatility::constant, |own| own.volatility(*outlook, *months)))
        })?)
    }
}

//! What every result must say of the portfolio that it rests on.

use super::Analysis;
use super::analysis::Note;
use super::messages::offer_with;
use super::portfolio::{GRACE, Valued};
use crate::settings::keys::{BASE, CURRENCY, DV01, PORTFOLIO, QUOTES, TENORS};
use crate::settings::{Notice, Outcome};
use crate::words;

/// A smaller share of the gross DV01 past the last tenor is not worth a note.
const NOTABLE_SHARE: f64 = 0.01;

impl Analysis<'_> {
    pub(super) fn portfolio_notes(&self) -> Outcome<Vec<Notice>> {
        let Some(valued) = self.valued()? else {
            let idle = Notice::new("The base curve is used only to value a portfolio, and none is open.");
            return Ok(self.query.has(BASE.key).then_some(idle).into_iter().collect());
        };
        let Valued { portfolio, ledger, market } = &valued;
        let mut notes = Vec::new();
        if !portfolio.unvalued.is_empty() {
            let named = words::list(portfolio.unvalued.iter().map(|line| format!("{} is {}", line.name, line.why)));
            let count = words::plural(portfolio.unvalued.len(), "line");
            notes.push(Notice::new(format!("{count} cannot be valued, and no result includes them: {named}.")));
        }
        if !ledger.matured.is_empty() {
            let named = words::list(ledger.matured.iter().map(|&line| portfolio.lines[line].title()));
            notes.push(Notice::new(format!("Left out for having matured by {}: {named}.", words::day(market.date))));
        }
        let off = portfolio.lines.len() - ledger.valued.len() - ledger.matured.len();
        if off > 0 {
            notes.push(Notice::new(format!("Switched off: {}.", words::plural(off, "line"))));
        }
        if self.given(QUOTES).or(self.quoted_by()?.quotes).is_none() {
            let text = format!(
                "The data do not say how their yields are quoted, so they are taken as {}.",
                market.quotes.described()
            );
            notes.push(Notice::new(text).about(QUOTES.key));
        }
        if let (Some(own), Some(of_curve)) = (portfolio.currency, self.quoted_by()?.currency.or(self.value(CURRENCY)))
            && own != of_curve
        {
            notes.push(Notice::new(format!("The portfolio is in {own}, but it is valued on a curve in {of_curve}.")));
        }
        if self.query.has(DV01.key) {
            let note = Notice::new("The portfolio's own ladder takes the place of the typed one.");
            notes.push(note.fix("Close the portfolio", PORTFOLIO.cleared()));
        }
        notes.extend(self.reach_note(&valued)?);
        Ok(notes)
    }

    /// The history's currency gives way to the base curve's.
    pub(super) fn base_currency_note(&self) -> Option<Note> {
        let of_base = self.base_currency()?;
        let of_moves = self.study.opening.get(CURRENCY).flatten().or(self.value(CURRENCY))?;
        let text = format!(
            "The base curve is in {of_base}, but the yields whose moves are applied to it are in {of_moves}. Load a \
             history of {of_base} yields."
        );
        (of_base != of_moves).then(|| Note::gave_way(CURRENCY.to(Some(of_base)), text))
    }

    fn reach_note(&self, Valued { ledger, market, .. }: &Valued) -> Outcome<Option<Notice>> {
        let tenors = self.tenors()?;
        let last = tenors[tenors.len() - 1];
        let share = ledger.share_past(last.years() + GRACE, &market.curve());
        let past_the_quotes = match market.extrapolation() {
            Some(extrapolation) if extrapolation.liquid <= last => return Ok(None),
            None if market.years[market.years.len() - 1] <= last.years() => " The zero rate is held flat there too.",
            _ => "",
        };
        let note = Notice::new(format!(
            "{} of the portfolio's gross DV01 lies past {last}, where the curve is taken to move as {last} \
             does.{past_the_quotes}",
            words::percent(share, 0)
        ));
        let more = if self.query.has(TENORS.key) { self.tenors_to_add()? } else { Vec::new() };
        Ok((share >= NOTABLE_SHARE).then(|| if more.is_empty() { note } else { offer_with(note, &more, tenors) }))
    }

    /// `floored` of some scenarios had a discount factor floored.
    pub fn floor_warning(floored: usize) -> Option<Notice> {
        let text = format!(
            "On {}, a discount factor would be negative, and is held just above zero.",
            words::plural(floored, "curve")
        );
        (floored > 0).then(|| Notice::new(text))
    }
}

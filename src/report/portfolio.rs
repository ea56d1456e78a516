//! The portfolio, the curve that it is valued on, and the tenors that it needs.

use super::study::Held;
use super::{Analysis, Shared};
use crate::curve::{Curve, Curves, Panel, Quotes, Tenor, TenorChoice, Weights};
use crate::portfolio::{Extrapolation, Ledger, LineRisks, Market, Portfolio, SAMPLES, Valuation};
use crate::read::{Dataset, Source};
use crate::risk::Exposure;
use crate::settings::keys::{BASE, LIQUID, LLFR, PORTFOLIO, QUOTES, UFR};
use crate::settings::{Notice, Outcome};
use crate::{first_screen, words};

/// Past this share of the gross DV01 under one year, the default tenors take in the bills.
const NOTABLE_IN_BILLS: f64 = 0.1;
/// In years: a new 30-year bond is a little longer than that.
pub(super) const GRACE: f64 = 0.1;

/// A portfolio on one day's curve.
pub struct Valued {
    pub portfolio: Shared<Portfolio>,
    pub ledger: Shared<Ledger>,
    pub market: Market,
}

/// Adds the fixes that open a sample.
pub fn offer_samples(notice: Notice) -> Notice {
    SAMPLES.iter().fold(notice, |notice, sample| notice.fix(sample.name, PORTFOLIO.to(sample.key.into())))
}

fn absent(what: &str, name: &str) -> Notice {
    let name = words::quoted(name);
    Notice::new(format!("These settings were made with a {what} that is not at hand ({name}). Load its file."))
}

impl Analysis<'_> {
    /// `None` when the ladder is typed.
    pub fn portfolio(&self) -> Outcome<Option<Shared<Portfolio>>> {
        let Some(name) = self.given(PORTFOLIO).filter(|_| !first_screen::IS_ALL_THAT_IS_BUILT) else { return Ok(None) };
        if let Some(Held { value, .. }) = self.study.portfolio.as_ref().filter(|held| held.fingerprint == name) {
            return Ok(Some(value.clone()));
        }
        if SAMPLES.iter().all(|sample| sample.key != name) {
            return Err(absent("portfolio", &name).about(PORTFOLIO.key).fix("Go on without it", PORTFOLIO.cleared()));
        }
        Ok(Some(
            self.study.memos.sample_portfolio.get(name, |name| Ok(Portfolio::sample(name).expect("it is listed")))?,
        ))
    }

    pub fn base(&self) -> Outcome<Option<&Dataset>> {
        let Some(name) = self.given(BASE) else { return Ok(None) };
        match self.study.base.as_ref().filter(|held| held.fingerprint == name) {
            Some(held) => Ok(Some(&held.value)),
            None => Err(absent("base curve", &name).about(BASE.key).fix("Use the latest curve", BASE.cleared())),
        }
    }

    /// Of the curve that the portfolio is valued on.
    pub(super) fn quoted_by(&self) -> Outcome<&Source> {
        Ok(self.base()?.map_or(&self.study.source, |base| &base.source))
    }

    pub fn quotes(&self) -> Outcome<Quotes> {
        Ok(self.quotes_of(self.quoted_by()?))
    }

    pub(super) fn quotes_of(&self, source: &Source) -> Quotes {
        let assumed = if source.zero_coupon { Quotes::ZeroContinuous } else { Quotes::ParSemiannual };
        self.given(QUOTES).or(source.quotes).unwrap_or(assumed)
    }

    fn extrapolation(&self) -> Outcome<Option<Extrapolation>> {
        match (self.given(UFR), self.given(LIQUID), self.given(LLFR)) {
            (None, None, None) => Ok(None),
            (Some(ufr), Some(liquid), llfr) => {
                Ok(Some(Extrapolation { ufr, liquid, llfr: llfr.map_or_else(|| Weights::new([(liquid, 1.0)]), Ok)? }))
            }
            (ufr, ..) => {
                let instead = if ufr.is_some() { LIQUID.key.to_text("20Y") } else { UFR.to(3.3) };
                let text = "To extrapolate the curve, give both the ultimate forward rate and the last liquid point.";
                Err(Notice::new(text)
                    .about(instead.key)
                    .fix(format!("Use the euro's {}", instead.value), instead)
                    .fix_all("Do not extrapolate", vec![UFR.cleared(), LIQUID.cleared(), LLFR.cleared()]))
            }
        }
    }

    /// The day on which a portfolio is valued, if there is no base curve.
    fn own_day(&self, portfolio: &Portfolio, curves: &Curves) -> Outcome<Curve> {
        let row = portfolio.as_of.and_then(|date| curves.panel.dates().binary_search(&date).ok());
        match row.filter(|&row| curves.panel.is_complete(row)) {
            Some(row) => Ok(curves.panel.curve(row)),
            None => Ok(curves.latest()?),
        }
    }

    fn valued_on(&self, portfolio: Shared<Portfolio>, curves: &Curves) -> Outcome<Valued> {
        let (panel, date): (&Panel, _) = match self.base()? {
            Some(base) => (&base.panel, base.panel.last_date()),
            None => (self.panel(), self.own_day(&portfolio, curves)?.date),
        };
        // The ledger does not depend on where the curve can be shifted.
        let mut market = Market::new(date, &panel.quoted_on(date), self.quotes()?, &[Tenor::ONE_YEAR])?;
        if let Some(extrapolation) = self.extrapolation()? {
            market = market.extrapolated(extrapolation)?;
        }
        let inputs = (portfolio.clone(), market.clone());
        let ledger = self.study.memos.ledger.get(inputs, |(portfolio, market)| Ledger::new(portfolio, market))?;
        Ok(Valued { portfolio, ledger, market: market.shifted_at(curves.panel.tenors()) })
    }

    /// `None` when the ladder is typed.
    pub fn valued(&self) -> Outcome<Option<Valued>> {
        self.portfolio()?.map(|portfolio| self.valued_on(portfolio, self.curves()?)).transpose()
    }

    /// For what a typed ladder cannot give.
    pub fn needed_portfolio(&self) -> Outcome<Valued> {
        let text = "This needs a portfolio. Load your own positions, or open a sample.";
        self.valued()?.ok_or_else(|| offer_samples(Notice::new(text)))
    }

    /// The tenors to add to those selected, so that the moves reach as far as the portfolio's cash flows.
    pub(super) fn tenors_for_portfolio(&self, portfolio: Shared<Portfolio>) -> Outcome<Vec<Tenor>> {
        let selection = self.selection()?;
        let chosen = selection.curves.panel.tenors();
        let quoted = self.panel().quoted_on(self.own_day(&portfolio, &selection.curves)?.date);
        let Valued { ledger, market, .. } = self.valued_on(portfolio, &selection.curves)?;
        let Some(&(last_flow, _)) = ledger.flows.last() else { return Ok(Vec::new()) };
        let mut needed = Vec::new();
        let mut reach = chosen[chosen.len() - 1];
        for &(tenor, _) in quoted.points() {
            if tenor > reach && tenor.is_whole_years() && reach.years() + GRACE < last_flow {
                needed.push(tenor);
                reach = tenor;
            }
        }
        if 1.0 - ledger.share_past(1.0 - 1e-9, &market.curve()) >= NOTABLE_IN_BILLS {
            let bills = self.select_anew(TenorChoice::Range(self.panel().tenors()[0], Tenor::ONE_YEAR));
            let covered = bills.map_or_default(|bills| bills.panel.tenors().to_vec());
            needed.extend(
                quoted
                    .points()
                    .iter()
                    .map(|&(tenor, _)| tenor)
                    .filter(|bill| *bill < chosen[0] && covered.contains(bill)),
            );
        }
        needed.sort();
        Ok(needed)
    }

    /// What the portfolio, or else the typed ladder, stands to gain or lose.
    pub fn exposure(&self) -> Outcome<Shared<Exposure>> {
        let memos = &self.study.memos;
        Ok(match self.valued()? {
            Some(Valued { ledger, market, .. }) => memos.revalued.get((ledger, market), |(ledger, market)| {
                Ok(Exposure::of_portfolio(Valuation::of_flows(ledger.flows.clone(), market)))
            })?,
            None => memos
                .typed
                .get(self.typed_ladder()?.on(self.tenors()?), |dv01| Ok(Exposure::of_ladder(dv01.clone())))?,
        })
    }

    pub fn line_risks(&self) -> Outcome<Shared<LineRisks>> {
        let Valued { portfolio, ledger, market } = self.needed_portfolio()?;
        let memo = &self.study.memos.line_risks;
        Ok(memo.get((portfolio, ledger, market), |(portfolio, ledger, market)| {
            Ok(LineRisks::new(portfolio, ledger, market))
        })?)
    }
}

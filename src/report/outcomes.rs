//! What the positions would gain or lose, with and without their hedge.

use super::factors::WINDOWS;
use super::study::{Hedged, Replayed};
use super::{Analysis, Shared};
use crate::curve::Weights;
use crate::math::Vector;
use crate::portfolio::Gains;
use crate::risk::{Exposure, Method, SOLVENCY_2015, SOLVENCY_2027, Shock, THOUSAND, VarRecord, basel, face_millions};
use crate::settings::keys::{CONTRACTS, HEDGE, METHOD};
use crate::settings::{Notice, Outcome};
use crate::words;

/// The hedge in whole futures contracts, at the legs that have a contract's DV01.
pub struct Rounded {
    /// NaN at the other legs.
    pub contracts: Vec<f64>,
    pub positions: Vec<f64>,
    /// Over the past changes.
    pub gains: Vec<f64>,
}

impl Hedged {
    fn exposure(&self) -> Exposure {
        match (&self.unhedged.valuation, &self.bonds) {
            (Some(valuation), Some(bonds)) => bonds.added_to(valuation, self.positions.as_slice()),
            _ => Exposure::of_ladder(self.hedger.with_positions(&self.positions)),
        }
    }
}

impl Analysis<'_> {
    fn with_positions(&self, positions: Vector) -> Outcome<Hedged> {
        Ok(Hedged { unhedged: self.exposure()?, bonds: self.par_bonds()?, hedger: self.hedger()?.value, positions })
    }

    fn hedged_by(&self, method: Method) -> Outcome<Shared<Exposure>> {
        let inputs = self.with_positions(self.hedge_by(method)?.positions.clone())?;
        Ok(self.study.memos.hedged[method as usize].get(inputs, |hedged| Ok(hedged.exposure()))?)
    }

    /// The positions with their hedge.
    pub fn hedged(&self) -> Outcome<Shared<Exposure>> {
        self.hedged_by(self.value(METHOD))
    }

    /// The positions with their net DV01 offset at one leg.
    pub fn duration_hedged(&self) -> Outcome<Exposure> {
        Ok(self.with_positions(self.hedger()?.duration_hedge())?.exposure())
    }

    fn replayed(&self, memo: &Replayed, exposure: Shared<Exposure>) -> Outcome<Shared<Gains>> {
        Ok(memo.get((self.changes()?.value, exposure), |(changes, exposure)| Ok(exposure.gains(&changes.values)))?)
    }

    /// What today's positions would gain from each past change, in thousands.
    pub fn past_gains(&self) -> Outcome<Shared<Gains>> {
        self.replayed(&self.study.memos.past_gains, self.exposure()?)
    }

    /// The same with a hedge.
    pub fn past_gains_by(&self, method: Method) -> Outcome<Shared<Gains>> {
        self.replayed(&self.study.memos.past_hedged_gains[method as usize], self.hedged_by(method)?)
    }

    /// Both kinds of VaR of the unhedged positions, walked forward from the end of the first default window.
    pub fn var_record(&self) -> Outcome<VarRecord> {
        let changes = self.changes()?;
        let start = changes.frequency().pick(WINDOWS).min(changes.count() / 2);
        Ok(VarRecord::new(&self.past_gains()?.amounts, start))
    }

    /// The gain under each regulatory shock, in thousands. Basel's wait until a currency is known.
    pub fn shocked(&self, exposure: &Exposure) -> Outcome<Vec<(Shock, f64)>> {
        let tenors = self.tenors()?;
        let latest = self.latest()?;
        let shocks = self.currency().into_iter().flat_map(basel).chain(SOLVENCY_2015).chain(SOLVENCY_2027);
        Ok(shocks.map(|shock| (shock, exposure.gain_under(shock, tenors, &latest))).collect())
    }

    /// The face of the par bond that has each of these DV01s, one for each leg.
    pub fn faces_in_millions(&self, dv01s: &[f64]) -> Outcome<Vec<f64>> {
        let tenors = self.tenors()?;
        let latest = self.latest()?;
        let bonds = self.par_bonds()?;
        let face = |(leg, (&place, &dv01)): (usize, (&usize, &f64))| match &bonds {
            Some(bonds) => bonds.face_millions(leg, dv01),
            None => face_millions(dv01, tenors[place], latest.yields[place]),
        };
        Ok(self.hedger()?.legs.iter().zip(dv01s).enumerate().map(face).collect())
    }

    /// `None` if no leg has a contract's DV01.
    pub fn rounded_hedge(&self) -> Outcome<Option<Rounded>> {
        let Some(sizes) = self.given(CONTRACTS) else { return Ok(None) };
        let legs = self.hedger()?.leg_tenors(self.tenors()?);
        if let Some(stray) = sizes.tenors().into_iter().find(|tenor| !legs.contains(tenor)) {
            let text = format!("A contract is given at {stray}, but the legs are {}.", words::list(&legs));
            let kept = Weights::new(sizes.points().iter().copied().filter(|(tenor, _)| legs.contains(tenor)))?;
            return Err(Notice::new(text).about(HEDGE.key).fix("Drop that contract", CONTRACTS.to(kept)));
        }
        let mut contracts = vec![f64::NAN; legs.len()];
        let mut positions = self.hedge()?.positions().to_vec();
        for (leg, &tenor) in legs.iter().enumerate().filter(|&(_, &tenor)| sizes.at(tenor) > 0.0) {
            let each = sizes.at(tenor) / THOUSAND;
            contracts[leg] = (positions[leg] / each).round() + 0.0;
            positions[leg] = contracts[leg] * each;
        }
        let gains = self.with_positions(positions.clone().into())?.exposure().gains(&self.changes()?.values).amounts;
        Ok(Some(Rounded { contracts, positions, gains }))
    }
}

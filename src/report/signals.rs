//! Butterflies, ranked by how far each is from its mean, and the record of betting on its return.

use super::{Analysis, Shared};
use crate::curve::{Curves, Frequency, Tenor};
use crate::portfolio::Market;
use crate::risk::{Fading, par_carries};
use crate::settings::Outcome;
use crate::settings::keys::FREQ;
use serde::Serialize;

/// In years. On a curve with more tenors than these, butterflies are made of the nearest to each.
const BENCHMARKS: [f64; 10] = [1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 40.0];

/// A belly against two wings, with no exposure to the first two factors of recent yield levels.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ButterflyReport {
    /// Shortest first.
    pub tenors: [Tenor; 3],
    /// Of DV01. The belly's is 1.
    pub weights: [f64; 3],
    /// The spread over its recent mean. Positive is a cheap belly.
    pub bp: f64,
    /// The same in its deviations.
    pub z: f64,
    /// In calendar days. `None` if it shows no pull back to its mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub half_life_days: Option<f64>,
    /// Three months' carry and roll of owning the belly against the wings, in basis points of the belly's DV01.
    pub carry_bp: f64,
}

impl Analysis<'_> {
    /// Furthest from its mean first. The chosen butterfly is among them, unless its wings cannot offset its belly.
    pub fn butterflies(&self) -> Outcome<Vec<ButterflyReport>> {
        let tenors = self.tenors()?;
        let model = self.rich_cheap()?;
        let date = model.dates[model.dates.len() - 1];
        let chosen = self.butterfly().map_or_default(|legs| legs.value);
        let mut places: Vec<usize> = (0..tenors.len()).collect();
        if places.len() > BENCHMARKS.len() {
            let benchmarks = BENCHMARKS.into_iter().filter_map(Tenor::from_years);
            places = benchmarks.map(|tenor| tenor.nearest(tenors)).chain(chosen).collect();
            places.sort();
            places.dedup();
        }
        let legs: Vec<Tenor> = places.iter().map(|&place| tenors[place]).collect();
        let market = Market::new(date, &self.panel().quoted_on(date), self.quotes_of(&self.study.source), &legs)?;
        let carries = par_carries(&legs, &market)?;
        let days_a_row = date.duration_since(model.dates[0]).as_hours() as f64 / 24.0 / (model.dates.len() - 1) as f64;

        let count = places.len();
        let triples = (0..count).flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])));
        let report = |triple: [usize; 3]| {
            let fly = model.butterfly(triple.map(|leg| places[leg]))?;
            Some(ButterflyReport {
                tenors: triple.map(|leg| legs[leg]),
                weights: fly.weights,
                bp: fly.standing.bp,
                z: fly.standing.z,
                half_life_days: fly.half_life().map(|rows| rows * days_a_row),
                carry_bp: triple.iter().zip(fly.weights).map(|(&leg, weight)| weight * carries[leg]).sum(),
            })
        };
        let mut ranked: Vec<ButterflyReport> = triples.filter_map(report).collect();
        ranked.sort_by(|a, b| b.z.abs().total_cmp(&a.z.abs()));
        Ok(ranked)
    }

    pub async fn fading(&self, legs: [usize; 3]) -> Outcome<Shared<Fading>> {
        let walk = async |(curves, frequency, legs): &(Shared<Curves>, Frequency, [usize; 3])| {
            let pause = async |done| self.workers.pause("Walking forward", done).await;
            Ok(Fading::walk(&curves.panel, curves.frequency_for(*frequency), *legs, pause).await)
        };
        self.study.memos.fading.wait((self.curves()?.value.clone(), self.value(FREQ), legs), walk).await
    }
}

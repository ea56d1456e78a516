//! What `eigencurve value` prints.

use super::{Analysis, Header, Report};
use crate::curve::Date;
use crate::math::Vector;
use crate::portfolio::LineRisk;
use crate::risk::{THOUSAND, Tail};
use crate::settings::Outcome;
use serde::Serialize;
use std::collections::BTreeMap;

/// A portfolio's value and risk, revalued in full. Amounts are in its own units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValueReport {
    /// The data, the settings and the notes.
    #[serde(flatten)]
    pub header: Header,
    /// Of the valuation.
    pub date: Date,
    /// Accrued interest is included.
    pub value: f64,
    /// What is lost when every yield rises one basis point.
    pub dv01: f64,
    /// In years. `None` where the net value is under a tenth of the gross.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<f64>,
    /// In years squared, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub convexity: Option<f64>,
    /// What is gained in three months if the curve does not move, less financing.
    pub carry: f64,
    /// Those that are valued.
    pub lines: LinesReport,
    /// The DV01 at each tenor, in thousands per basis point.
    pub ladder: Vec<f64>,
    /// Over the past changes.
    pub historical: Tail,
    /// The gain under each regulatory shock, by name.
    pub scenarios: BTreeMap<&'static str, f64>,
    /// A past move, replayed.
    pub period: PeriodReport,
    /// The curve that follows the pinned moves.
    pub what_if: MoveReport,
    /// The likeliest move that loses the amount given, if one was given and can be lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reverse_stress: Option<MoveReport>,
}

/// One entry for each line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LinesReport {
    /// Its place in the portfolio, from one.
    pub number: Vec<usize>,
    /// Accrued interest is included.
    pub value: Vec<f64>,
    /// For a parallel shift.
    pub dv01: Vec<f64>,
    /// Over three months.
    pub carry: Vec<f64>,
}

/// The gain from a past move, in parts that add up to the total.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PeriodReport {
    /// The date of the first curve.
    pub from: Date,
    /// That of the second.
    pub to: Date,
    /// At each tenor.
    pub shift_bp: Vec<f64>,
    /// From each factor, to first order.
    pub factors: Vec<f64>,
    /// From the rest of the move, to first order.
    pub residual: f64,
    /// What the first order misses.
    pub convexity: f64,
    /// Revalued in full.
    pub total: f64,
}

/// A move of the curve.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MoveReport {
    /// At each tenor.
    pub shift_bp: Vec<f64>,
    /// What it gains, revalued in full.
    pub total: f64,
}

impl Analysis<'_> {
    pub async fn value_report(&self) -> Outcome<ValueReport> {
        let valued = self.needed_portfolio()?;
        let risks = self.line_risks()?;
        let exposure = self.exposure()?;
        let pinned = self.pinned()?;
        let by_line = |measure: fn(&LineRisk) -> f64| risks.lines.iter().map(measure).collect();
        let outcome =
            |shift: Vector| MoveReport { total: THOUSAND * exposure.gain(&shift), shift_bp: shift.data.into() };
        let past_gains: Vec<f64> = self.past_gains()?.amounts.iter().map(|gain| THOUSAND * gain).collect();
        let shocked = self.shocked(&exposure)?.into_iter().map(|(shock, gain)| (shock.key, THOUSAND * gain));
        Ok(ValueReport {
            header: self.header(Report::Value).await?,
            date: valued.market.date,
            value: risks.total.value,
            dv01: risks.total.dv01,
            duration: risks.total.duration(),
            convexity: risks.total.convexity(),
            carry: risks.total.carry,
            lines: LinesReport {
                number: valued.ledger.valued.iter().map(|(index, _)| index + 1).collect(),
                value: by_line(|line| line.value),
                dv01: by_line(|line| line.dv01),
                carry: by_line(|line| line.carry),
            },
            ladder: exposure.dv01.as_slice().into(),
            historical: Tail::of(&past_gains),
            scenarios: shocked.collect(),
            period: self.period_report()?,
            what_if: outcome(pinned.history.shift_bp(&pinned.bp)),
            reverse_stress: self.reverse_stress()?.map(outcome),
        })
    }

    fn period_report(&self) -> Outcome<PeriodReport> {
        let period = self.period()?;
        let split = self.split(period.shift_bp())?;
        let parts = split.on(&*self.exposure()?);
        Ok(PeriodReport {
            from: period.start.date,
            to: period.end.date,
            shift_bp: split.shift.data.into(),
            factors: parts.factors.iter().map(|gain| THOUSAND * gain).collect(),
            residual: THOUSAND * parts.residual,
            convexity: THOUSAND * parts.convexity,
            total: THOUSAND * parts.total,
        })
    }
}

//! Stressed and simulated curves for a capital model: a row a curve, in percent.

use super::csv::Rows;
use crate::bayes::{Floor, Sample, Stresses};
use crate::curve::{Panel, Tenor};
use std::io::{self, Write};

/// A millionth of a basis point. More digits would only make the file longer.
const PRECISION: f64 = 1e8;

pub struct CurveWriter<'a> {
    sample: &'a Sample,
    /// The chosen tenors, and any longer ones that the data have on the latest date.
    tenors: Vec<Tenor>,
    latest: Vec<f64>,
    floor: Floor,
    heading: Vec<String>,
}

impl<'a> CurveWriter<'a> {
    /// `panel` holds all the data.
    pub fn new(panel: &Panel, sample: &'a Sample, floor: Floor, mut heading: Vec<String>) -> Self {
        let mut tenors = sample.tenors.clone();
        let mut latest = sample.latest.yields.clone();
        let last_chosen = tenors[tenors.len() - 1];
        let row = panel.row(panel.dates().partition_point(|&date| date < sample.latest.date));
        for (&tenor, &level) in panel.tenors().iter().zip(row) {
            if tenor > last_chosen && level > sample.horizon.floor().unwrap_or(f64::NEG_INFINITY) {
                tenors.push(tenor);
                latest.push(level);
            }
        }
        let months = sample.horizon.months;
        heading.push(format!("Yields in percent after a {months}-month change to the curve of {}", sample.latest.date));
        if tenors.len() > sample.tenors.len() {
            heading.push(format!("Past {last_chosen} the change is held flat"));
        }
        Self { sample, tenors, latest, floor, heading }
    }

    pub fn stressed(mut self, stresses: &Stresses, out: &mut dyn Write) -> io::Result<()> {
        self.heading.push("The envelope is each tenor's own 1-in-200 move and is not a scenario".into());
        let names = (0..).map(|factor| self.sample.classical.name(factor).to_lowercase());
        let named = [(&stresses.envelope, "envelope".into())].into_iter().chain(stresses.factors.iter().zip(names));
        let mut changes = vec![("latest".into(), vec![0.0])];
        for (stress, name) in named {
            changes.push((format!("{name}_up"), stress.change.clone()));
            changes.push((format!("{name}_down"), stress.change.iter().map(|change| -change).collect()));
        }
        self.write(changes.into_iter(), out)
    }

    pub fn simulated(self, changes: impl Iterator<Item = Vec<f64>>, out: &mut dyn Write) -> io::Result<()> {
        self.write((1..).map(|number: usize| number.to_string()).zip(changes), out)
    }

    fn write(&self, changes: impl Iterator<Item = (String, Vec<f64>)>, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = Rows::under(&self.heading, out)?;
        rows.header(["curve".into()].into_iter().chain(self.tenors.iter().map(Tenor::to_string)))?;
        let floors: Vec<f64> =
            self.tenors.iter().zip(&self.latest).map(|(&tenor, &latest)| self.floor.under(tenor, latest)).collect();
        for (name, change) in changes {
            let moved =
                |tenor: usize| self.sample.horizon.apply(self.latest[tenor], change[tenor.min(change.len() - 1)]);
            let yields = floors.iter().enumerate().map(|(tenor, &floor)| moved(tenor).max(floor));
            rows.row(&name, yields.map(|value| (value * PRECISION).round() / PRECISION))?;
        }
        rows.finish()
    }
}

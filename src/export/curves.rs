//! Stressed and simulated curves for a capital model: a row a curve, in percent.

use super::csv::comments;
use crate::bayes::{Sample, Stresses};
use crate::curve::Tenor;
use crate::report::Analysis;
use crate::words;
use std::io::{self, Write};

/// The latest curve at the chosen tenors, and at any longer ones that the data have on that date.
pub struct CurveWriter<'a> {
    sample: &'a Sample,
    latest: Vec<(Tenor, f64)>,
    heading: Vec<String>,
}

impl<'a> CurveWriter<'a> {
    pub fn new(analysis: &Analysis, sample: &'a Sample, mut heading: Vec<String>) -> Self {
        let (panel, last) = (analysis.panel(), sample.tenors[sample.tenors.len() - 1]);
        let row = panel.row(panel.dates().partition_point(|&date| date < sample.latest.date));
        let floor = sample.horizon.floor().unwrap_or(f64::NEG_INFINITY);
        let longer = panel
            .tenors()
            .iter()
            .copied()
            .zip(row.iter().copied())
            .filter(|&(tenor, level)| tenor > last && level > floor);
        let latest: Vec<(Tenor, f64)> =
            sample.tenors.iter().copied().zip(sample.latest.yields.iter().copied()).chain(longer).collect();
        heading.push(format!(
            "Yields in percent after a {}-month change to the curve of {}",
            sample.horizon.months, sample.latest.date
        ));
        heading.extend((latest.len() > sample.tenors.len()).then(|| format!("Past {last} the change is held flat")));
        Self { sample, latest, heading }
    }

    pub fn stressed(mut self, stresses: &Stresses, out: &mut dyn Write) -> io::Result<()> {
        self.heading.push("The envelope is each tenor's own 1-in-200 move and is not a scenario".into());
        let factors = stresses
            .factors
            .iter()
            .enumerate()
            .map(|(k, stress)| (self.sample.classical.name(k).to_lowercase(), stress));
        let both_ways =
            [("envelope".into(), &stresses.envelope)].into_iter().chain(factors).flat_map(|(name, stress)| {
                [
                    (format!("{name}_up"), stress.change.clone()),
                    (format!("{name}_down"), stress.change.iter().map(|change| -change).collect()),
                ]
            });
        self.write([("latest".into(), vec![0.0])].into_iter().chain(both_ways), out)
    }

    pub fn simulated(self, changes: impl Iterator<Item = Vec<f64>>, out: &mut dyn Write) -> io::Result<()> {
        self.write((1..).map(|number: usize| number.to_string()).zip(changes), out)
    }

    fn write(&self, changes: impl Iterator<Item = (String, Vec<f64>)>, out: &mut dyn Write) -> io::Result<()> {
        comments(&self.heading, out)?;
        writeln!(out, "curve,{}", words::commas(self.latest.iter().map(|point| point.0)))?;
        for (name, change) in changes {
            out.write_all(name.as_bytes())?;
            for (index, (_, level)) in self.latest.iter().enumerate() {
                let moved = self.sample.horizon.apply(*level, change[index.min(change.len() - 1)]);
                write!(out, ",{}", (moved * 1e8).round() / 1e8)?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

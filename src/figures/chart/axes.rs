//! Ranges and ticks. They are set here, not left to plotly, so that they can hold still while a slider moves.

use super::traces::escaped;
use super::{Across, Pane, Places, Shape};
use crate::curve::Date;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// About the width of a character in a tick label, in pixels.
const CHARACTER: f64 = 7.0;

pub type Range = [f64; 2];

fn union(a: Range, b: Range) -> Range {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Covers everything in the panes, and ends on round numbers.
pub fn vertical_range(panes: &[Pane]) -> Range {
    let marks = panes.iter().flat_map(|pane| &pane.marks);
    let zero = marks.clone().any(|mark| mark.shape == Shape::Bars).then_some(&0.0);
    let values = marks.flat_map(|mark| [&mark.y, &mark.low, &mark.high]).chain(panes.iter().map(|pane| &pane.reach));
    let finite = values.flatten().chain(zero).filter(|value| value.is_finite());
    let [low, high] = finite.map(|&value| [value; 2]).reduce(union).unwrap_or_default();
    // What is left of zero after a hedge should not pull the axis below it.
    let [low, high] = [low, high].map(|end| if end.abs() < 1e-9 * (high - low) { 0.0 } else { end });
    if high - low <= 1e-9 * high.abs() {
        return [low - 1.0, high + 1.0];
    }
    let unit = 10f64.powf(((high - low) / 10.0).log10().floor());
    let step = unit * [5.0, 2.0].into_iter().find(|times| times * unit <= (high - low) / 10.0).unwrap_or(1.0);
    let padded = |end: f64, side: f64| if end == 0.0 { 0.0 } else { side * ((side * end / step) + 0.3).ceil() * step };
    // A hair more, or plotly leaves out a grid line at the very edge.
    [padded(low, -1.0) - step / 8.0, padded(high, 1.0) + step / 8.0]
}

/// `held`, widened with room to spare where `needed` has outgrown it: each change of range costs a full redraw.
pub fn widened(held: Range, needed: Range) -> Range {
    let spare = (held[1] - held[0]) / 2.0;
    union(
        held,
        [0, 1].map(
            |end| if union(held, needed)[end] == held[end] { held[end] } else { needed[end] + [-spare, spare][end] },
        ),
    )
}

impl Pane {
    /// The dates that the pane's lines span.
    pub(super) fn dates(&self) -> Option<RangeInclusive<Date>> {
        let mut ends: Vec<Date> = Vec::new();
        for mark in self.marks.iter().filter(|mark| !mark.shape.is_scattered()) {
            if let Places::Dates(dates) = &mark.x {
                ends.extend(dates.first().into_iter().chain(dates.last()));
            }
        }
        Some(*ends.iter().min()?..=*ends.iter().max()?).filter(|span| span.start() < span.end())
    }

    /// The range of an axis of dates or numbers. `None` leaves it to plotly.
    pub(super) fn horizontal_range(&self) -> Option<Value> {
        let mut numbers: Vec<f64> = Vec::new();
        for mark in &self.marks {
            if let Places::Numbers(all) = &mark.x {
                numbers.extend(all);
            }
        }
        match self.across {
            Across::Dates => self.dates().map(|span| json!([span.start().to_string(), span.end().to_string()])),
            Across::Numbers(_) => {
                let [low, high] = numbers.into_iter().map(|x| [x; 2]).reduce(union).filter(|[low, high]| low < high)?;
                Some(json!([low - 0.04 * (high - low), high + 0.04 * (high - low)]))
            }
            _ => None,
        }
    }
}

impl Across {
    /// Where each of the axis's own points stands, and its label.
    pub(super) fn ticks(&self) -> Vec<(f64, String)> {
        match self {
            Self::Maturity(tenors) => tenors.iter().map(|tenor| (tenor.years().sqrt(), tenor.to_string())).collect(),
            Self::Labels(labels) => labels.iter().enumerate().map(|(i, label)| (i as f64, label.clone())).collect(),
            Self::Counts(_, counts) => counts.iter().map(|&count| ((count as f64).ln(), count.to_string())).collect(),
            Self::Dates | Self::Numbers(_) => Vec::new(),
        }
    }

    pub(super) fn title(&self) -> Option<&str> {
        if let Self::Numbers(title) | Self::Counts(title, _) = self { Some(title) } else { None }
    }

    /// The parts of plotly's axis that depend on the kind, at this width in pixels.
    pub(super) fn axis(&self, width: f64) -> Value {
        let mut ticks = self.ticks();
        let (Some(&(first, _)), Some(&(last, _))) = (ticks.first(), ticks.last()) else {
            let kind = if matches!(self, Self::Dates) { "date" } else { "linear" };
            return json!({"type": kind, "nticks": (width / 55.0).max(4.0) as usize, "tickangle": 0, "hoverformat": if kind == "date" { "%-d %b %Y" } else { ".4~g" }});
        };
        let margin = if matches!(self, Self::Labels(_)) { 0.55 } else { 0.04 * (last - first).max(1.0) };
        let pixels_a_unit = width / (last - first + 2.0 * margin);
        // The ends and the benchmark maturities get first claim on the room.
        ticks.sort_by_key(|(x, label)| {
            match ["10Y", "5Y", "2Y", "20Y", "1Y", "30Y", "3M"].iter().position(|known| known == label) {
                _ if *x == first || *x == last => 0,
                Some(rank) => 1 + rank,
                None => {
                    if label.contains('.') {
                        30
                    } else if label.ends_with("5Y") {
                        10
                    } else {
                        20
                    }
                }
            }
        });
        let half_width = |label: &str| {
            CHARACTER * label.lines().map(|line| line.chars().count()).max().unwrap_or(0) as f64 / 2.0 + 2.0
        };
        let mut shown: Vec<(f64, String)> = Vec::new();
        for (x, label) in ticks {
            if shown
                .iter()
                .all(|(other, text)| (x - other).abs() * pixels_a_unit >= half_width(&label) + half_width(text))
            {
                shown.push((x, label));
            }
        }
        shown.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (values, labels): (Vec<f64>, Vec<String>) =
            shown.into_iter().map(|(x, label)| (x, escaped(&label))).unzip();
        json!({"type": "linear", "range": [first - margin, last + margin], "tickvals": values, "ticktext": labels, "tickangle": 0})
    }
}

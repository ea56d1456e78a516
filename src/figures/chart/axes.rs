//! Ranges and ticks. They are set here, not left to plotly, so that they can hold still while a slider moves.

use super::description::Places;
use super::look::escaped;
use super::{Across, Heat, Pane, Shape};
use serde_json::{Value, json};

/// About the width of a character in a tick label, in pixels.
const CHARACTER: f64 = 7.0;

/// The room left at each end of a horizontal axis, as a share of its length.
const END_ROOM: f64 = 0.04;
/// The pixels for each tick that plotly places.
const TICK_SPACING: f64 = 55.0;

pub type Range = [f64; 2];

fn union(a: Range, b: Range) -> Range {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Covers everything in the panes, and ends on round numbers.
pub fn vertical_range(panes: &[Pane]) -> Range {
    if let [Pane { turns: Some(_), reach, .. }] = panes {
        return [reach[0], reach[1]];
    }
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
    [
        if needed[0] < held[0] { needed[0] - spare } else { held[0] },
        if needed[1] > held[1] { needed[1] + spare } else { held[1] },
    ]
}

impl Pane {
    /// The range of an axis of dates or numbers. `None` leaves it to plotly.
    pub(super) fn horizontal_range(&self) -> Option<Value> {
        let mut numbers: Vec<f64> = Vec::new();
        for mark in &self.marks {
            if let Places::Numbers(all) = &mark.x {
                numbers.extend(all);
            }
        }
        match self.across {
            _ if self.turns.is_some() => Some(json!(self.reach)),
            Across::Dates if let Some(Heat { dates, .. }) = &self.heat => {
                Some(json!([dates[0], dates[dates.len() - 1]]))
            }
            Across::Dates => self.dates().map(|span| json!([span.start().to_string(), span.end().to_string()])),
            Across::Numbers(_) => {
                let [low, high] = numbers.into_iter().map(|x| [x; 2]).reduce(union).filter(|[low, high]| low < high)?;
                Some(json!([low - END_ROOM * (high - low), high + END_ROOM * (high - low)]))
            }
            _ => None,
        }
    }
}

/// One of an axis's own points.
pub(super) struct Tick {
    pub place: f64,
    pub label: String,
}

impl Tick {
    /// Lower has first claim on the room: the benchmark maturities, then the fives, and fractions last.
    fn rank(&self) -> usize {
        const BENCHMARKS: [&str; 7] = ["10Y", "5Y", "2Y", "20Y", "1Y", "30Y", "3M"];
        match BENCHMARKS.iter().position(|benchmark| *benchmark == self.label) {
            Some(rank) => rank,
            None if self.label.contains('.') => BENCHMARKS.len() + 2,
            None if self.label.ends_with("5Y") => BENCHMARKS.len(),
            None => BENCHMARKS.len() + 1,
        }
    }

    /// In pixels, with a little to spare.
    fn half_width(&self) -> f64 {
        CHARACTER * self.label.lines().map(|line| line.chars().count()).max().unwrap_or(0) as f64 / 2.0 + 2.0
    }
}

impl Across {
    pub(super) fn ticks(&self) -> Vec<Tick> {
        let tick = |place: f64, label: &dyn ToString| Tick { place, label: label.to_string() };
        match self {
            Self::Maturity(tenors) => tenors.iter().map(|tenor| tick(Self::place_of(*tenor), tenor)).collect(),
            Self::Labels(labels) => labels.iter().enumerate().map(|(place, label)| tick(place as f64, label)).collect(),
            Self::Counts(_, counts) => counts.iter().map(|count| tick((*count as f64).ln(), count)).collect(),
            Self::Dates | Self::Numbers(_) => Vec::new(),
        }
    }

    pub(super) fn title(&self) -> Option<&str> {
        if let Self::Numbers(title) | Self::Counts(title, _) = self { Some(title) } else { None }
    }

    pub(super) fn takes_two_lines(&self) -> bool {
        self.title().is_some() || self.ticks().iter().any(|tick| tick.label.contains('\n'))
    }

    /// The parts of plotly's axis that depend on the kind, at this width in pixels.
    pub(super) fn axis(&self, width: f64) -> Value {
        let mut ticks = self.ticks();
        if ticks.is_empty() {
            let is_dates = matches!(self, Self::Dates);
            return json!({
                "type": if is_dates { "date" } else { "linear" },
                "hoverformat": if is_dates { "%-d %b %Y" } else { ".4~g" },
                "nticks": (width / TICK_SPACING).max(4.0) as usize, "tickangle": 0, "exponentformat": "B",
            });
        }
        let first = ticks[0].place;
        let last = ticks[ticks.len() - 1].place;
        // A bar needs half its own place, and a little more.
        let margin = if matches!(self, Self::Labels(_)) { 0.55 } else { END_ROOM * (last - first).max(1.0) };
        let pixels_a_unit = width / (last - first + 2.0 * margin);
        ticks.sort_by_key(|tick| if tick.place == first || tick.place == last { 0 } else { 1 + tick.rank() });
        let mut shown: Vec<Tick> = Vec::new();
        for tick in ticks {
            let is_clear_of = |other: &Tick| {
                (tick.place - other.place).abs() * pixels_a_unit >= tick.half_width() + other.half_width()
            };
            if shown.iter().all(is_clear_of) {
                shown.push(tick);
            }
        }
        shown.sort_by(|a, b| a.place.total_cmp(&b.place));
        // Unless it is allowed, plotly measures every label for overflow, which takes a third of a redraw.
        json!({
            "type": "linear", "range": [first - margin, last + margin], "tickangle": 0, "ticklabeloverflow": "allow",
            "tickvals": shown.iter().map(|tick| tick.place).collect::<Value>(),
            "ticktext": shown.iter().map(|tick| escaped(&tick.label)).collect::<Value>(),
        })
    }
}

//! A chart, described by what it shows.

use super::{Heat, Ink};
use crate::curve::{Changes, Date, Tenor};
use crate::math::Interval;
use std::ops::RangeInclusive;

/// Rows of panes, from the top.
#[derive(Default)]
pub struct Chart {
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) height: f64,
    pub(super) one_scale: bool,
    pub(super) panes: Vec<Pane>,
}

impl Chart {
    /// Panes side by side, which stack on a narrow screen. The height is of the plotting area, in pixels.
    pub fn row(self, height: f64, panes: impl IntoIterator<Item = Pane>) -> Self {
        self.with(Row { height, one_scale: false, panes: panes.into_iter().collect() })
    }

    pub fn row_on_one_scale(self, height: f64, panes: impl IntoIterator<Item = Pane>) -> Self {
        self.with(Row { height, one_scale: true, panes: panes.into_iter().collect() })
    }

    /// Shades, in every pane over time, the spans in which some of these changes are estimated.
    pub fn marking_estimates(mut self, changes: &Changes) -> Self {
        // Runs that are closer than a pixel or two are drawn as one.
        let apart = 1 + changes.count() / 400;
        let runs = changes.estimates.rows.chunk_by(|earlier, later| later - earlier <= apart);
        let span = |run: &[usize]| changes.dates[run[0].saturating_sub(1)]..=changes.dates[run[run.len() - 1]];
        let spans: Vec<RangeInclusive<Date>> = runs.map(span).collect();
        for pane in self.rows.iter_mut().flat_map(|row| &mut row.panes) {
            let Some(shown) = pane.dates() else { continue };
            let clipped = spans.iter().map(|span| *span.start().max(shown.start())..=*span.end().min(shown.end()));
            pane.estimated = clipped.filter(|span| !span.is_empty()).collect();
        }
        self
    }

    fn with(mut self, row: Row) -> Self {
        self.rows.push(row);
        self
    }
}

/// What a pane's horizontal axis is.
#[derive(Clone)]
pub enum Across {
    /// Spaced by the square root of maturity, which gives the short end room.
    Maturity(Vec<Tenor>),
    /// Evenly spaced.
    Labels(Vec<String>),
    Dates,
    Numbers(&'static str),
    /// On a log scale, with a tick at each.
    Counts(&'static str, Vec<usize>),
}

impl Across {
    /// On an axis of maturities.
    pub fn place_of(tenor: Tenor) -> f64 {
        tenor.years().sqrt()
    }

    pub fn labels(labels: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Labels(labels.into_iter().map(|label| label.to_string()).collect())
    }
}

pub struct Pane {
    pub(super) title: String,
    pub(super) across: Across,
    pub(super) unit: String,
    pub(super) marks: Vec<Mark>,
    /// Values that the vertical axis must reach.
    pub(super) reach: Vec<f64>,
    pub(super) labels_at_ends: bool,
    pub(super) heat: Option<Heat>,
    /// The slider that a drag round the pane's centre turns. Such a pane is square.
    pub(super) turns: Option<&'static str>,
    pub(super) estimated: Vec<RangeInclusive<Date>>,
}

impl Pane {
    pub fn new(title: impl Into<String>, across: Across, unit: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            across,
            unit: unit.into(),
            marks: Vec::new(),
            reach: Vec::new(),
            labels_at_ends: false,
            heat: None,
            turns: None,
            estimated: Vec::new(),
        }
    }

    pub fn heat(title: &str, heat: Heat) -> Self {
        Self { heat: Some(heat), ..Self::new(title, Across::Dates, "Tenor") }
    }

    pub fn marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }

    pub fn reaching(mut self, values: impl IntoIterator<Item = f64>) -> Self {
        self.reach.extend(values);
        self
    }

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

    /// A square from `-reach` to `reach` both ways, in which a drag sets the angle of the slider of this name.
    pub fn turning(self, slider: &'static str, reach: f64) -> Self {
        Self { turns: Some(slider), ..self }.reaching([-reach, reach])
    }

    /// Names each line at its right-hand end, in place of a legend.
    pub fn labelled_at_ends(self) -> Self {
        Self { labels_at_ends: true, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Line,
    Thin,
    /// Many hairlines in one mark, parted by NaN.
    Faint,
    /// Short thick lines, parted likewise.
    Strokes,
    /// A line of small dots.
    Dotted,
    /// A line with a marker at each point.
    Marked,
    Steps,
    Points,
    /// Open circles, which can lie around points.
    Rings,
    Bars,
    /// From `low` up to `y`.
    Band,
}

impl Shape {
    /// Whether its points stand alone, with no one line through them.
    pub(super) fn is_scattered(self) -> bool {
        matches!(self, Self::Points | Self::Rings | Self::Strokes)
    }
}

pub(super) enum Places {
    /// One value for each tenor, label or count of the axis.
    Ticks,
    Numbers(Vec<f64>),
    Dates(Vec<Date>),
}

pub struct Mark {
    pub(super) shape: Shape,
    pub(super) name: String,
    pub(super) in_legend: bool,
    pub(super) ink: Ink,
    pub(super) x: Places,
    pub(super) y: Vec<f64>,
    /// The bottom of a band, or where bars start; or with `high`, the whiskers on bars.
    pub(super) low: Vec<f64>,
    pub(super) high: Vec<f64>,
    /// A colour for each bar.
    pub(super) inks: Vec<Ink>,
}

impl Mark {
    pub fn new(shape: Shape, name: impl Into<String>, ink: Ink, y: impl IntoIterator<Item = f64>) -> Self {
        let name = name.into();
        let y = y.into_iter().collect();
        Self {
            shape,
            name,
            in_legend: true,
            ink,
            x: Places::Ticks,
            y,
            low: Vec::new(),
            high: Vec::new(),
            inks: Vec::new(),
        }
    }

    pub fn band(name: impl Into<String>, ink: Ink, intervals: impl IntoIterator<Item = Interval>) -> Self {
        let (low, high): (Vec<f64>, Vec<f64>) = intervals.into_iter().map(|band| (band.low, band.high)).unzip();
        Self { low, ..Self::new(Shape::Band, name, ink, high) }
    }

    /// Bars that each run from one value to another, and share their places with others of this kind.
    pub fn floating(name: impl Into<String>, ink: Ink, spans: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let (from, to): (Vec<f64>, Vec<f64>) = spans.into_iter().unzip();
        Self { low: from, ..Self::new(Shape::Bars, name, ink, to) }
    }

    pub fn at(self, x: impl IntoIterator<Item = f64>) -> Self {
        Self { x: Places::Numbers(x.into_iter().collect()), ..self }
    }

    pub fn on(self, dates: impl IntoIterator<Item = Date>) -> Self {
        Self { x: Places::Dates(dates.into_iter().collect()), ..self }
    }

    pub fn whiskers(self, intervals: impl IntoIterator<Item = Interval>) -> Self {
        let (low, high) = intervals.into_iter().map(|whisker| (whisker.low, whisker.high)).unzip();
        Self { low, high, ..self }
    }

    pub fn inks(self, inks: impl IntoIterator<Item = Ink>) -> Self {
        Self { inks: inks.into_iter().collect(), ..self }
    }

    /// For a mark that its pane's title already names.
    pub fn unlisted(self) -> Self {
        Self { in_legend: false, ..self }
    }
}

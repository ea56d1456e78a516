//! Marks as plotly traces.

use super::description::Places;
use super::layout::COLOUR_BAR;
use super::look::escaped;
use super::thin::{holes, kept_points};
use super::{Heat, Ink, Look, Mark, Pane, Range, Shape};
use crate::curve::Date;
use plotly::common::{
    ColorScale, ColorScaleElement, DashType, ErrorData, ErrorType, Fill, HoverInfo, Line, LineShape, Marker,
    MarkerSymbol, Mode,
};
use plotly::{Bar, HeatMap, Scatter};
use serde_json::{Value, json};

fn value_of(trace: impl serde::Serialize) -> Value {
    serde_json::to_value(trace).expect("a trace has only string keys")
}

impl Mark {
    pub(super) fn trace(&self, pane: &Pane, width: f64, look: Look) -> Value {
        let kept = match self.shape {
            Shape::Band | Shape::Bars | Shape::Rings | Shape::Faint | Shape::Strokes => (0..self.y.len()).collect(),
            Shape::Points if matches!(self.x, Places::Numbers(_)) => (0..self.y.len()).collect(),
            // Positions drift slowly, and there is a line of them for each leg of each rule.
            Shape::Steps => kept_points(&self.y, look.runs_in(width / 4.0)),
            _ => kept_points(&self.y, look.runs_in(width)),
        };
        let ticks = pane.across.ticks();
        let place = |&point: &usize| match &self.x {
            Places::Ticks => Value::from(ticks[point].place),
            Places::Numbers(numbers) => numbers[point].into(),
            Places::Dates(dates) => dates[point].to_string().into(),
        };
        let (mut x, mut y): (Vec<Value>, Vec<f64>) = kept.iter().map(|point| (place(point), self.y[*point])).unzip();
        if let Places::Dates(dates) = &self.x
            && !self.shape.is_scattered()
            && self.shape != Shape::Band
        {
            // A point with no value lifts the pen.
            for at in holes(dates).into_iter().rev().map(|hole| kept.partition_point(|&point| point < hole)) {
                x.insert(at, Value::Null);
                y.insert(at, f64::NAN);
            }
        }
        let colour = self.ink.hex(look.theme);
        let name = escaped(&self.name);
        let labelled = matches!(self.x, Places::Ticks);
        let hover = format!("{}: %{{y:,.4~r}}<extra>{name}</extra>", if labelled { "%{hovertext}" } else { "%{x}" });
        let mut trace = match self.shape {
            Shape::Bars if self.high.is_empty() && !self.low.is_empty() => {
                let lengths: Vec<f64> = y.iter().zip(&self.low).map(|(to, from)| to - from).collect();
                let bars = self.bars(x, lengths.clone(), look).offset_group("floating");
                let mut trace = value_of(bars.hover_template(hover.replace("{y:", "{customdata:")));
                trace["base"] = self.low.clone().into();
                trace["customdata"] = lengths.into();
                trace
            }
            Shape::Bars => value_of(self.bars(x, y, look).hover_template(hover)),
            Shape::Band => {
                let outline = Scatter::new(
                    [x.clone(), x.into_iter().rev().collect()].concat(),
                    y.into_iter().chain(self.low.iter().rev().copied()).collect(),
                );
                let band = outline.mode(Mode::Lines).line(Line::new().width(0.0).simplify(false)).fill(Fill::ToSelf);
                value_of(band.fill_color(format!("{colour}40")).hover_info(HoverInfo::Skip))
            }
            Shape::Faint => value_of(self.scatter(self.shape, x, y, colour).opacity(0.45).hover_info(HoverInfo::Skip)),
            shape => value_of(self.scatter(shape, x, y, colour).hover_template(hover)),
        };
        if labelled {
            trace["hovertext"] = ticks.iter().map(|tick| escaped(&tick.label)).collect();
        }
        trace["name"] = name.into();
        trace
    }

    fn scatter(&self, shape: Shape, x: Vec<Value>, y: Vec<f64>, colour: &'static str) -> Box<Scatter<Value, f64>> {
        let line = Line::new().color(colour).width(2.0);
        let (mode, line, size) = match shape {
            Shape::Thin => (Mode::Lines, line.width(1.1), 0),
            Shape::Faint => (Mode::Lines, line.width(0.7), 0),
            Shape::Strokes => (Mode::Lines, line.width(3.0), 0),
            Shape::Dotted => (Mode::Lines, line.width(1.5).dash(DashType::Dot), 0),
            Shape::Steps => (Mode::Lines, line.width(1.5).shape(LineShape::Hv), 0),
            Shape::Points => (Mode::Markers, line, if y.len() > 30 { 4 } else { 7 }),
            Shape::Rings => (Mode::Markers, line, 8),
            Shape::Marked if y.len() <= 16 => (Mode::LinesMarkers, line, 5),
            _ => (Mode::Lines, line, 0),
        };
        let symbol = if shape == Shape::Rings { MarkerSymbol::CircleOpen } else { MarkerSymbol::Circle };
        Scatter::new(x, y).mode(mode).line(line).marker(Marker::new().color(colour).size(size).symbol(symbol))
    }

    fn bars(&self, x: Vec<Value>, y: Vec<f64>, look: Look) -> Box<Bar<Value, f64>> {
        let colours: Vec<&str> =
            (0..y.len()).map(|bar| self.inks.get(bar).unwrap_or(&self.ink).hex(look.theme)).collect();
        let bars = Bar::new(x, y).marker(Marker::new().color_array(colours));
        if self.high.is_empty() {
            return bars;
        }
        let reach = |ends: &[f64], side: f64| ends.iter().zip(&self.y).map(|(end, y)| side * (end - y)).collect();
        let whiskers = ErrorData::new(ErrorType::Data)
            .symmetric(false)
            .array(reach(&self.high, 1.0))
            .array_minus(reach(&self.low, -1.0));
        bars.error_y(whiskers.color(Ink::Strong.hex(look.theme)).thickness(2.0).width(0))
    }
}

impl Heat {
    /// Its rows stand at 0, 1, 2 and so on, so that other marks can be drawn over it.
    pub(super) fn trace(&self, look: Look, [bottom, top]: Range) -> Value {
        let stops = [(0.0, "#f3dfa2"), (0.3, "#de9a6b"), (0.6, "#a1558c"), (1.0, "#3b2a78")];
        let map = HeatMap::new(
            self.dates.iter().map(Date::to_string).collect(),
            (0..self.tenors.len()).collect(),
            self.yields.clone(),
        );
        let scale = ColorScale::Vector(stops.map(|(at, colour)| ColorScaleElement(at, colour.into())).into());
        let mut trace = value_of(
            map.color_scale(scale).hover_on_gaps(false).hover_template("%{x}, %{y}: %{z:.2f}%<extra></extra>"),
        );
        trace["colorbar"] = json!({
            "thickness": 10, "len": top - bottom, "y": bottom, "yanchor": "bottom", "ypad": 0,
            "x": 1.0 - COLOUR_BAR / look.width, "xref": "container", "xanchor": "left", "xpad": 6, "outlinewidth": 0,
            "ticksuffix": "%", "tickfont": {"color": look.hex(Ink::Label)},
        });
        trace
    }
}

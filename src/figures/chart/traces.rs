//! Marks as plotly traces.

use super::description::Places;
use super::layout::COLOUR_BAR;
use super::look::escaped;
use super::thin::{holes, kept_points};
use super::{Heat, Ink, Look, Mark, Pane, Range, Shape};
use crate::curve::Date;
use serde_json::{Value, json};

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
        let mut hover =
            format!("{}: %{{y:,.4~r}}<extra>{name}</extra>", if labelled { "%{hovertext}" } else { "%{x}" });
        let mut trace = match self.shape {
            Shape::Bars if self.high.is_empty() && !self.low.is_empty() => {
                let lengths: Vec<f64> = y.iter().zip(&self.low).map(|(to, from)| to - from).collect();
                let mut bars = self.bars(&x, &lengths, look);
                bars["offsetgroup"] = "floating".into();
                bars["base"] = self.low.clone().into();
                bars["customdata"] = lengths.into();
                hover = hover.replace("{y:", "{customdata:");
                bars
            }
            Shape::Bars => self.bars(&x, &y, look),
            Shape::Band => {
                x.extend(x.clone().into_iter().rev());
                y.extend(self.low.iter().rev());
                json!({
                    "type": "scatter", "x": x, "y": y, "mode": "lines", "line": {"width": 0, "simplify": false},
                    "fill": "toself", "fillcolor": format!("{colour}40"),
                })
            }
            _ => self.scatter(&x, &y, colour),
        };
        match self.shape {
            Shape::Band | Shape::Faint => trace["hoverinfo"] = "skip".into(),
            _ => trace["hovertemplate"] = hover.into(),
        }
        if labelled {
            trace["hovertext"] = ticks.iter().map(|tick| escaped(&tick.label)).collect();
        }
        trace["name"] = name.into();
        trace
    }

    fn scatter(&self, x: &[Value], y: &[f64], colour: &str) -> Value {
        let (mode, width, size) = match self.shape {
            Shape::Thin => ("lines", 1.1, 0),
            Shape::Faint => ("lines", 0.7, 0),
            Shape::Strokes => ("lines", 3.0, 0),
            Shape::Dotted | Shape::Steps => ("lines", 1.5, 0),
            Shape::Points => ("markers", 2.0, if y.len() > 30 { 4 } else { 7 }),
            Shape::Rings => ("markers", 2.0, 8),
            Shape::Marked if y.len() <= 16 => ("lines+markers", 2.0, 5),
            _ => ("lines", 2.0, 0),
        };
        let mut trace = json!({
            "type": "scatter", "x": x, "y": y, "mode": mode,
            "line": {"color": colour, "width": width}, "marker": {"color": colour, "size": size},
        });
        match self.shape {
            Shape::Faint => trace["opacity"] = 0.45.into(),
            Shape::Dotted => trace["line"]["dash"] = "dot".into(),
            Shape::Steps => trace["line"]["shape"] = "hv".into(),
            Shape::Rings => trace["marker"]["symbol"] = "circle-open".into(),
            _ => {}
        }
        trace
    }

    fn bars(&self, x: &[Value], y: &[f64], look: Look) -> Value {
        let colours: Value = (0..y.len()).map(|bar| self.inks.get(bar).unwrap_or(&self.ink).hex(look.theme)).collect();
        let mut bars = json!({"type": "bar", "x": x, "y": y, "marker": {"color": colours}});
        if !self.high.is_empty() {
            let reach = |ends: &[f64], side: f64| -> Value {
                ends.iter().zip(&self.y).map(|(end, y)| side * (end - y)).collect()
            };
            bars["error_y"] = json!({
                "type": "data", "symmetric": false,
                "array": reach(&self.high, 1.0), "arrayminus": reach(&self.low, -1.0),
                "color": look.hex(Ink::Strong), "thickness": 2, "width": 0,
            });
        }
        bars
    }
}

impl Heat {
    /// Its rows stand at 0, 1, 2 and so on, so that other marks can be drawn over it.
    pub(super) fn trace(&self, look: Look, [bottom, top]: Range) -> Value {
        let stops = [(0.0, "#f3dfa2"), (0.3, "#de9a6b"), (0.6, "#a1558c"), (1.0, "#3b2a78")];
        let dates: Value = self.dates.iter().map(Date::to_string).collect();
        let rows: Value = (0..self.tenors.len()).collect();
        let mut trace = json!({
            "type": "heatmap", "x": dates, "y": rows, "z": self.yields, "colorscale": stops, "hoverongaps": false,
            "hovertemplate": "%{x}, %{y}: %{z:.2f}%<extra></extra>",
        });
        trace["colorbar"] = json!({
            "thickness": 10, "len": top - bottom, "y": bottom, "yanchor": "bottom", "ypad": 0,
            "x": 1.0 - COLOUR_BAR / look.width, "xref": "container", "xanchor": "left", "xpad": 6, "outlinewidth": 0,
            "ticksuffix": "%", "tickfont": {"color": look.hex(Ink::Label)},
        });
        trace
    }
}

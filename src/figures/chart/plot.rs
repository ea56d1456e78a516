//! A chart as plotly's JSON.

use super::axes::{Range, widened};
use super::layout::{Cell, Layout};
use super::look::escaped;
use super::{Chart, Ink, Look, Shape};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FONT: &str = "'Source Serif 4', Georgia, serif";
const ESTIMATED: &str = "Partly estimated";
/// In pixels: the height of a label at a line's end, the room for each tick, and the width that a large title needs.
const LABEL_HEIGHT: f64 = 14.0;
const TICK_SPACING: f64 = 26.0;
const ROOMY: f64 = 150.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legend {
    pub name: String,
    pub ink: Ink,
    /// The class of its swatch.
    pub swatch: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub data: String,
    pub layout: String,
    pub height: f64,
    pub legend: Vec<Legend>,
    /// Each pane's vertical range, to hold still in the next plot.
    pub ranges: Vec<Range>,
}

/// What plotly puts after "x" and "y" in the names of a pane's axes.
struct AxisIds {
    x: String,
    y: String,
}

impl AxisIds {
    /// Panes on one scale share a vertical axis, which saves plotly a good part of each redraw.
    fn of(cells: &[Cell], index: usize) -> Self {
        let id = |index: usize| if index == 0 { String::new() } else { (index + 1).to_string() };
        Self { x: id(index), y: id(cells[..=index].iter().rposition(|cell| cell.has_axis).unwrap_or(index)) }
    }
}

impl Chart {
    /// An axis in `held` can widen but not narrow.
    pub fn plot(&self, look: Look, held: &[Range]) -> Plot {
        let Layout { mut cells, height } = self.layout(look.width);
        if held.len() == cells.len() {
            cells.iter_mut().zip(held).for_each(|(cell, &held)| cell.range = widened(held, cell.range));
        }
        let mut layout = frame(look, height);
        let mut traces = Vec::new();
        let mut notes = Vec::new();
        let mut shapes = Vec::new();
        let mut legend = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let ids = AxisIds::of(&cells, index);
            layout[format!("xaxis{}", ids.x)] = cell.horizontal_axis(&ids, look);
            if cell.has_axis {
                layout[format!("yaxis{}", ids.y)] = cell.vertical_axis(&ids, look, height);
            }
            if let Some(slider) = cell.pane.turns {
                let radius = cell.height / 2.0;
                layout["meta"] =
                    json!({"turns": slider, "x": cell.left + radius, "y": cell.top + radius, "radius": radius});
            }
            notes.extend(cell.title(&ids, look));
            shapes.extend(cell.shading(&ids, look));
            traces.extend(cell.traces(&ids, look, height, &mut legend));
        }
        if let Some(shape) = shapes.first_mut() {
            shape["showlegend"] = true.into();
            legend.push(Legend { name: ESTIMATED.into(), ink: Ink::Muted, swatch: Shape::Band.swatch().into() });
        }
        layout["shapes"] = shapes.into();
        layout["annotations"] = notes.into();
        let ranges = cells.iter().map(|cell| cell.range).collect();
        Plot { data: Value::from(traces).to_string(), layout: layout.to_string(), height, legend, ranges }
    }
}

impl Cell<'_> {
    /// Adds to `legend` the marks that it does not name yet.
    fn traces(&self, ids: &AxisIds, look: Look, chart_height: f64, legend: &mut Vec<Legend>) -> Vec<Value> {
        let mut traces =
            Vec::from_iter(self.pane.heat.as_ref().map(|heat| heat.trace(look, self.vertical_domain(chart_height))));
        for mark in &self.pane.marks {
            let is_new =
                mark.in_legend && !self.pane.labels_at_ends && legend.iter().all(|entry| entry.name != mark.name);
            if is_new {
                legend.push(Legend { name: mark.name.clone(), ink: mark.ink, swatch: mark.shape.swatch().into() });
            }
            traces.push_mut(mark.trace(self.pane, self.width, look))["showlegend"] = is_new.into();
        }
        if self.pane.labels_at_ends {
            traces.push(self.end_labels(&traces, look));
        }
        for trace in &mut traces {
            trace["xaxis"] = format!("x{}", ids.x).into();
            trace["yaxis"] = format!("y{}", ids.y).into();
        }
        traces
    }

    fn horizontal_axis(&self, ids: &AxisIds, look: Look) -> Value {
        let mut axis = self.pane.across.axis(self.width);
        axis["anchor"] = format!("y{}", ids.y).into();
        axis["domain"] = json!([self.left / look.width, (self.left + self.width) / look.width]);
        axis["title"] = axis_title(self.pane.across.title().unwrap_or_default());
        axis["showgrid"] = false.into();
        axis["zeroline"] = false.into();
        axis["ticks"] = "outside".into();
        axis["ticklen"] = 4.into();
        axis["tickcolor"] = look.hex(Ink::Muted).into();
        if let Some(range) = self.pane.horizontal_range() {
            axis["range"] = range;
        }
        axis
    }

    /// As shares of the chart's height, from the bottom.
    fn vertical_domain(&self, chart_height: f64) -> Range {
        [1.0 - (self.top + self.height) / chart_height, 1.0 - self.top / chart_height]
    }

    fn vertical_axis(&self, ids: &AxisIds, look: Look, chart_height: f64) -> Value {
        let mut axis = json!({
            "anchor": format!("x{}", ids.x),
            "domain": self.vertical_domain(chart_height),
            "gridcolor": look.hex(Ink::Grid), "zerolinecolor": look.hex(Ink::Muted),
            "nticks": (self.height / TICK_SPACING).max(5.0) as usize, "ticklabelstandoff": 4,
            "exponentformat": "B", "minexponent": 3, "title": axis_title(&self.pane.unit),
            "ticklabeloverflow": "allow",
        });
        if let Some(heat) = &self.pane.heat {
            let stride = heat.tenors.len().div_ceil((self.height / LABEL_HEIGHT) as usize);
            axis["tickvals"] = (0..heat.tenors.len()).step_by(stride).collect();
            axis["ticktext"] = heat.tenors.iter().step_by(stride).map(ToString::to_string).collect();
            axis["range"] = json!([-0.5, heat.tenors.len() as f64 - 0.5]);
            axis["showgrid"] = false.into();
            axis["zeroline"] = false.into();
        } else {
            axis["range"] = self.range.as_slice().into();
        }
        axis
    }

    fn shading(&self, ids: &AxisIds, look: Look) -> Vec<Value> {
        let colour = format!("{}30", look.hex(Ink::Muted));
        let rectangles = self.pane.estimated.iter().map(|span| {
            json!({
                "type": "rect", "name": ESTIMATED, "layer": "below", "fillcolor": colour,
                "line": {"color": colour, "width": 1},
                "xref": format!("x{}", ids.x), "x0": span.start().to_string(), "x1": span.end().to_string(),
                "yref": format!("y{} domain", ids.y), "y0": 0, "y1": 1,
            })
        });
        rectangles.collect()
    }

    fn title(&self, ids: &AxisIds, look: Look) -> Option<Value> {
        let size = if self.width < ROOMY { 12 } else { 14 };
        let title = json!({
            "text": escaped(&self.pane.title), "showarrow": false,
            "font": {"size": size, "weight": 600, "color": look.hex(Ink::Strong)},
            "xref": format!("x{} domain", ids.x), "x": 0, "xanchor": "left",
            "yref": format!("y{} domain", ids.y), "y": 1.0 + 4.0 / self.height, "yanchor": "bottom",
        });
        (!self.pane.title.is_empty()).then_some(title)
    }

    /// Each line's name at its end, clear of the others. As a trace, they follow a drag without a new layout.
    fn end_labels(&self, lines: &[Value], look: Look) -> Value {
        let marks = &self.pane.marks;
        let [bottom, top] = self.range;
        let mut heights: Vec<f64> = marks.iter().map(|mark| mark.y.last().copied().unwrap_or(bottom)).collect();
        let mut downwards: Vec<&mut f64> = heights.iter_mut().collect();
        downwards.sort_by(|a, b| b.total_cmp(a));
        let mut ceiling = top;
        for height in downwards {
            *height = height.min(ceiling);
            ceiling = *height - (top - bottom) * LABEL_HEIGHT / self.height;
        }
        let ends: Vec<_> = lines.iter().map(|line| line["x"].as_array().and_then(|places| places.last())).collect();
        let names: Vec<_> = marks.iter().map(|mark| format!("\u{2002}{}", escaped(&mark.name))).collect();
        let colours: Vec<_> = marks.iter().map(|mark| look.hex(mark.ink)).collect();
        json!({
            "type": "scatter", "mode": "text", "x": ends, "y": heights, "text": names, "textposition": "middle right",
            "textfont": {"size": 12, "color": colours}, "cliponaxis": false, "hoverinfo": "skip", "showlegend": false,
        })
    }
}

impl Shape {
    fn swatch(self) -> &'static str {
        match self {
            Self::Line | Self::Thin | Self::Faint | Self::Strokes | Self::Marked | Self::Steps => "line",
            Self::Dotted => "dotted",
            Self::Points => "point",
            Self::Rings => "ring",
            Self::Bars => "bar",
            Self::Band => "band",
        }
    }
}

fn axis_title(text: &str) -> Value {
    json!({"text": escaped(text), "standoff": 6, "font": {"size": 12.5}})
}

fn frame(look: Look, height: f64) -> Value {
    json!({
        "width": look.width, "height": height, "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "font": {"family": FONT, "size": 12, "color": look.hex(Ink::Label)},
        "paper_bgcolor": "#00000000", "plot_bgcolor": "#00000000",
        "showlegend": false, "hovermode": "closest", "bargap": 0.3, "bargroupgap": 0.06,
        "hoverlabel": {
            "bgcolor": look.hex(Ink::Paper), "bordercolor": look.hex(Ink::Muted),
            "font": {"family": FONT, "color": look.hex(Ink::Strong)},
        },
    })
}

//! A chart laid out at a given width, as plotly's JSON.

use super::axes::{Range, vertical_range, widened};
use super::traces::escaped;
use super::{Across, Chart, Ink, Pane, Shape};
use crate::settings::Theme;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FONT: &str = "'Source Serif 4', Georgia, serif";
const ESTIMATED: &str = "Partly estimated";
/// Margins round a plotting area, in pixels.
const AXIS: f64 = 58.0;
const GUTTER: f64 = 14.0;
const END_LABELS: f64 = 78.0;
const NARROW: f64 = 560.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub theme: Theme,
    pub width: f64,
    /// A picture to keep has every point, and its own legend.
    pub for_export: bool,
}

impl Look {
    /// Runs of a long series to each pixel.
    pub(super) fn detail(self) -> f64 {
        if self.for_export { 1e4 } else { 0.5 }
    }
}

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

/// A pane's plotting area in pixels from the top left, and its vertical axis.
struct Cell<'a> {
    pane: &'a Pane,
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    range: Range,
    has_axis: bool,
}

impl Chart {
    /// An axis in `held` can widen but not narrow.
    pub fn plot(&self, look: Look, held: &[Range]) -> Plot {
        let (mut cells, height) = self.arrange(look.width);
        if held.len() == cells.len() {
            cells.iter_mut().zip(held).for_each(|(cell, &held)| cell.range = widened(held, cell.range));
        }
        let (mut data, mut notes, mut legend) = (Vec::new(), Vec::new(), Vec::<Legend>::new());
        let mut layout = frame(look, height);
        let mut shapes = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            // Panes on one scale share a vertical axis, which saves plotly a good part of each redraw.
            let axis_owner = cells[..=index].iter().rposition(|cell| cell.has_axis).unwrap_or(index);
            let ids =
                [index, axis_owner].map(|number| if number == 0 { String::new() } else { (number + 1).to_string() });
            let ([x, y], [x_axis, y_axis]) = (&ids, cell.axes(&ids, look, height));
            layout[format!("xaxis{x}")] = x_axis;
            if cell.has_axis {
                layout[format!("yaxis{y}")] = y_axis;
            }
            notes.extend(cell.annotations(&ids, look));
            shapes.extend(cell.shading(&ids, look));
            let first = data.len();
            data.extend(cell.pane.heat.iter().map(|heat| heat.trace(look)));
            for mark in &cell.pane.marks {
                let listed =
                    mark.in_legend && !cell.pane.labels_at_ends && legend.iter().all(|entry| entry.name != mark.name);
                if listed {
                    legend.push(Legend { name: mark.name.clone(), ink: mark.ink, swatch: mark.shape.swatch().into() });
                }
                data.push_mut(mark.trace(cell.pane, cell.width, look))["showlegend"] = listed.into();
            }
            for trace in &mut data[first..] {
                (trace["xaxis"], trace["yaxis"]) = (format!("x{x}").into(), format!("y{y}").into());
            }
        }
        if let Some(shape) = shapes.first_mut() {
            shape["showlegend"] = true.into();
            legend.push(Legend { name: ESTIMATED.into(), ink: Ink::Muted, swatch: Shape::Band.swatch().into() });
        }
        layout["shapes"] = shapes.into();
        layout["annotations"] = notes.into();
        let ranges = cells.iter().map(|cell| cell.range).collect();
        Plot { data: Value::from(data).to_string(), layout: layout.to_string(), height, legend, ranges }
    }

    /// A picture that stands alone: the title above, and the legend and the lines that reproduce it below.
    pub fn picture(&self, look: Look, title: &str, footer: &[String]) -> Plot {
        let plot = self.plot(look, &[]);
        let mut layout: Value = serde_json::from_str(&plot.layout).expect("the layout was just written");
        let (title, footer) =
            (wrapped(title, 90), footer.iter().flat_map(|line| wrapped(line, 150)).collect::<Vec<_>>());
        let (top, bottom) = (24.0 + 24.0 * title.len() as f64, 64.0 + 15.0 * footer.len() as f64);
        let note = |lines: Vec<String>, y: f64, shift: f64, size: f64, ink: Ink| {
            json!({"text": escaped(&lines.join("\n")), "xref": "paper", "yref": "paper", "x": 0, "y": y, "xanchor": "left", "yanchor": "top",
                "yshift": shift, "align": "left", "showarrow": false, "font": {"size": size, "color": ink.hex(look.theme)}})
        };
        if let Some(notes) = layout["annotations"].as_array_mut() {
            notes.extend([note(title, 1.0, top - 14.0, 19.0, Ink::Strong), note(footer, 0.0, -52.0, 11.0, Ink::Label)]);
        }
        let height = plot.height + top + bottom;
        layout["margin"] = json!({"l": 20, "r": 20, "t": top, "b": bottom});
        (layout["width"], layout["height"], layout["showlegend"]) =
            ((look.width + 40.0).into(), height.into(), true.into());
        layout["legend"] = json!({"orientation": "h", "x": 0, "y": 0, "yanchor": "top"});
        layout["paper_bgcolor"] = Ink::Paper.hex(look.theme).into();
        Plot { layout: layout.to_string(), height, ..plot }
    }

    fn arrange(&self, width: f64) -> (Vec<Cell<'_>>, f64) {
        let (mut cells, mut top) = (Vec::new(), 0.0);
        for row in &self.0 {
            let (count, shared) = (row.panes.len(), vertical_range(&row.panes));
            let over_time = row.panes.iter().all(|pane| matches!(pane.across, Across::Dates));
            let columns = match (width < NARROW, row.one_scale) {
                (true, false) => 1,
                (_, true) if over_time => 1,
                _ if count == 4 => 2,
                _ => count.min(3),
            };
            let height = if width < NARROW { (0.8 * row.height).max(70.0) } else { row.height };
            for line in row.panes.chunks(columns.max(1)) {
                let right = if line.iter().any(|pane| pane.labels_at_ends) { END_LABELS } else { 10.0 };
                let between = if row.one_scale { GUTTER } else { AXIS + GUTTER };
                let each = (width - AXIS - right - between * (columns - 1) as f64) / columns as f64;
                top += if line.iter().any(|pane| !pane.title.is_empty()) { 30.0 } else { 10.0 };
                for (column, pane) in line.iter().enumerate() {
                    let range = if row.one_scale { shared } else { vertical_range(std::slice::from_ref(pane)) };
                    let left = AXIS + column as f64 * (each + between);
                    cells.push(Cell {
                        pane,
                        left,
                        top,
                        width: each,
                        height,
                        range,
                        has_axis: column == 0 || !row.one_scale,
                    });
                }
                let two_lines = |pane: &Pane| {
                    pane.across.title().is_some() || pane.across.ticks().iter().any(|tick| tick.1.contains('\n'))
                };
                top += height + if line.iter().any(two_lines) { 50.0 } else { 32.0 };
            }
        }
        (cells, top)
    }
}

impl Cell<'_> {
    fn axes(&self, [x_id, y_id]: &[String; 2], look: Look, chart_height: f64) -> [Value; 2] {
        let colour = |ink: Ink| ink.hex(look.theme);
        let title = |text: &str| json!({"text": escaped(text), "standoff": 6, "font": {"size": 12.5}});
        let mut x = self.pane.across.axis(self.width);
        let x_style = json!({
            "anchor": format!("y{y_id}"), "domain": [self.left / look.width, (self.left + self.width) / look.width],
            "showgrid": false, "zeroline": false, "ticks": "outside", "ticklen": 4, "tickcolor": colour(Ink::Muted),
            "title": title(self.pane.across.title().unwrap_or_default()),
        });
        x.as_object_mut().into_iter().for_each(|x| x.extend(x_style.as_object().cloned().unwrap_or_default()));
        if let Some(range) = self.pane.horizontal_range() {
            x["range"] = range;
        }
        let mut y = json!({
            "anchor": format!("x{x_id}"), "domain": [1.0 - (self.top + self.height) / chart_height, 1.0 - self.top / chart_height],
            "gridcolor": colour(Ink::Grid), "zerolinecolor": colour(Ink::Muted),
            "nticks": (self.height / 26.0).max(5.0) as usize, "ticklabelstandoff": 4, "exponentformat": "SI", "minexponent": 4,
            "title": title(&self.pane.unit),
        });
        match self.pane.heat {
            Some(_) => (y["type"], y["showgrid"], y["nticks"]) = ("category".into(), false.into(), 16.into()),
            None => y["range"] = self.range.as_slice().into(),
        }
        [x, y]
    }

    fn shading(&self, [x_id, y_id]: &[String; 2], look: Look) -> Vec<Value> {
        let colour = format!("{}30", Ink::Muted.hex(look.theme));
        let rectangles = self.pane.estimated.iter().map(|span| {
            json!({
                "type": "rect", "name": ESTIMATED, "layer": "below", "fillcolor": colour,
                "line": {"color": colour, "width": 1},
                "xref": format!("x{x_id}"), "x0": span.start().to_string(), "x1": span.end().to_string(),
                "yref": format!("y{y_id} domain"), "y0": 0, "y1": 1,
            })
        });
        rectangles.collect()
    }

    fn annotations(&self, [x_id, y_id]: &[String; 2], look: Look) -> Vec<Value> {
        let note = |text: &str, x: f64, y: f64, anchor: &str, font: Value| {
            json!({"text": escaped(text), "xref": format!("x{x_id} domain"), "yref": format!("y{y_id} domain"), "x": x, "y": y,
                "xanchor": "left", "yanchor": anchor, "showarrow": false, "font": font})
        };
        let mut notes = Vec::new();
        if !self.pane.title.is_empty() {
            let font = json!({"size": if self.width < 150.0 { 12 } else { 14 }, "weight": 600, "color": Ink::Strong.hex(look.theme)});
            notes.push(note(&self.pane.title, 0.0, 1.0 + 4.0 / self.height, "bottom", font));
        }
        let height_of = |y: &f64| (y - self.range[0]) / (self.range[1] - self.range[0]);
        let labelled = self.pane.marks.iter().filter(|_| self.pane.labels_at_ends);
        let mut ends: Vec<(f64, &str)> =
            labelled.filter_map(|mark| Some((height_of(mark.y.last()?), mark.name.as_str()))).collect();
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut ceiling = 1.0;
        for (y, name) in ends {
            notes.push(note(name, 1.0, y.min(ceiling), "middle", json!({"size": 12})));
            ceiling = y.min(ceiling) - 14.0 / self.height;
        }
        notes
    }
}

impl Shape {
    fn swatch(self) -> &'static str {
        match self {
            Self::Line | Self::Thin | Self::Dotted | Self::Steps => "line",
            Self::Dashed => "dashed",
            Self::Points => "point",
            Self::Rings => "ring",
            Self::Bars => "bar",
            Self::Band => "band",
        }
    }
}

fn frame(look: Look, height: f64) -> Value {
    let colour = |ink: Ink| ink.hex(look.theme);
    json!({
        "width": look.width, "height": height, "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "font": {"family": FONT, "size": 12, "color": colour(Ink::Label)},
        "paper_bgcolor": "#00000000", "plot_bgcolor": "#00000000",
        "showlegend": false, "hovermode": "closest", "bargap": 0.3, "bargroupgap": 0.06,
        "hoverlabel": {"bgcolor": colour(Ink::Paper), "bordercolor": colour(Ink::Muted), "font": {"family": FONT, "color": colour(Ink::Strong)}},
    })
}

/// Plotly does not wrap text. A word too long for a line, such as a query string, is cut.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        for piece in word.chars().collect::<Vec<_>>().chunks(width) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() <= width) {
                Some(line) => line.extend(piece),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

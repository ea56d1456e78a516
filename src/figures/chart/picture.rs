//! A chart that stands alone, to be saved as SVG or PNG.

use super::look::escaped;
use super::{Chart, Ink, Look, Plot};
use serde_json::{Value, json};

/// In pixels.
const SIDE_MARGIN: f64 = 20.0;

/// A kind of text: its size and line height in pixels, and the characters that fit across the picture.
struct Style {
    size: f64,
    line: f64,
    characters: usize,
    ink: Ink,
}

const TITLE: Style = Style { size: 19.0, line: 24.0, characters: 90, ink: Ink::Strong };
const FOOTER: Style = Style { size: 11.0, line: 15.0, characters: 125, ink: Ink::Label };
/// Under the chart, before the footer.
const LEGEND_HEIGHT: f64 = 52.0;

impl Chart {
    /// With the title above, and the legend and the lines that reproduce it below.
    pub fn picture(&self, look: Look, title: &str, footer: &[String]) -> Plot {
        let plot = self.plot(look, &[]);
        let mut layout: Value = serde_json::from_str(&plot.layout).expect("the layout was just written");
        let title = wrapped(title, TITLE.characters);
        let footer: Vec<String> = footer.iter().flat_map(|line| wrapped(line, FOOTER.characters)).collect();
        let top = TITLE.line * (title.len() + 1) as f64;
        let bottom = LEGEND_HEIGHT + FOOTER.line * (footer.len() + 1) as f64;
        let note = |lines: &[String], style: Style, y: f64, shift: f64| {
            json!({
                "text": escaped(&lines.join("\n")), "font": {"size": style.size, "color": look.hex(style.ink)},
                "xref": "paper", "x": 0, "xanchor": "left", "align": "left",
                "yref": "paper", "y": y, "yanchor": "top", "yshift": shift, "showarrow": false,
            })
        };
        if let Some(notes) = layout["annotations"].as_array_mut() {
            notes.push(note(&title, TITLE, 1.0, top - TITLE.line / 2.0));
            notes.push(note(&footer, FOOTER, 0.0, -LEGEND_HEIGHT));
        }
        let height = plot.height + top + bottom;
        layout["margin"] = json!({"l": SIDE_MARGIN, "r": SIDE_MARGIN, "t": top, "b": bottom});
        layout["width"] = (look.width + 2.0 * SIDE_MARGIN).into();
        layout["height"] = height.into();
        layout["showlegend"] = true.into();
        layout["legend"] = json!({"orientation": "h", "x": 0, "y": 0, "yanchor": "top"});
        layout["paper_bgcolor"] = look.hex(Ink::Paper).into();
        Plot { layout: layout.to_string(), height, ..plot }
    }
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

//! Each figure on the bundled data, as a stored snapshot, so that any change to one shows in review.
//!
//! `INSTA_UPDATE=always cargo test figures` stores them again.

use super::support::{figure, snapshot};
use crate::figures::chart::Look;
use crate::figures::{Figure, Spec, Table};
use crate::settings::{Tab, Theme};
use serde_json::Value;

/// Of a longer table.
const ROWS_KEPT: usize = 14;

fn described(figure: &Figure) -> String {
    let text = &figure.text;
    let mut lines = vec![text.title.clone()];
    lines.extend(text.warnings.iter().map(|warning| format!("warning: {warning}")));
    lines.extend(text.stats.iter().map(|stat| format!("{}: {} ({})", stat.label, stat.value, stat.detail)));
    lines.extend([format!("caption: {}", text.caption), format!("basis: {}", text.basis)]);
    lines.extend(text.buttons.iter().map(|button| format!("button: {}", button.label)));
    lines
        .extend(text.lines.iter().map(|line| format!("line: {} {} {}", line.cells.join(" | "), line.value, line.dv01)));
    if let Some(chart) = &figure.chart {
        let plot = chart.plot(Look { theme: Theme::Light, width: 860.0, for_export: false }, &[]);
        lines.push(format!("alt: {}", chart.alt()));
        lines.extend(plot.ranges.iter().map(|[low, high]| format!("axis: {low:.3} to {high:.3}")));
        lines.extend(serde_json::from_str::<Vec<Value>>(&plot.data).unwrap().iter().map(|trace| {
            let points = trace["y"].as_array().map_or(0, Vec::len);
            format!("trace: {} {} of {points} points", trace["type"], trace["name"])
        }));
    }
    for table in figure.shown.iter().chain(&figure.folded).map(Table::printed) {
        lines.extend([String::new(), table.name, table.labels.join(" | ")]);
        lines.extend(table.rows.iter().take(ROWS_KEPT).map(|row| row.join(" | ")));
    }
    lines.join("\n")
}

#[test]
fn every_figure_is_as_it_was_stored() {
    let study = snapshot();
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        for spec in Spec::all() {
            let needs_positions = spec.tab() == Tab::Portfolio || spec.name == "capital";
            let settings = if needs_positions { "portfolio=desk&loss=10m" } else { "" };
            insta::assert_snapshot!(spec.name, described(&figure(&study, spec.name, settings)));
        }
    });
}

//! The portfolio as it was read, a page at a time, to be edited.

use crate::figures::{Action, Download, EditableLine, Figure, Spec};
use crate::portfolio::{Edit, Field, Line};
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::settings::keys::LINE;
use crate::words;

pub const SPEC: Spec = Spec::new("lines", "The lines", |a| Box::pin(async { build(a) })).panel();

const PAGE: usize = 8;
/// If no amount is larger, they may be in thousands or millions without saying so.
const SMALL_FACE: f64 = 1e5;

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let Some(portfolio) = analysis.portfolio()? else { return Ok(Figure::default()) };
    let count = portfolio.lines.len();
    let first = (analysis.value(LINE) - 1).min(count.saturating_sub(1));
    let last = count.min(first + PAGE);
    // A line that cannot be valued is mended here, so this does not wait for the values.
    let valued = analysis.needed_portfolio().ok().zip(analysis.line_risks().ok());
    let money = analysis.money();
    let line = |index: usize| {
        let risk = valued.as_ref().and_then(|(valued, risks)| {
            Some(risks.lines[valued.ledger.valued.binary_search_by_key(&index, |&(own, _)| own).ok()?])
        });
        let amounts = risk.map_or([f64::NAN; 2], |risk| [risk.value, risk.dv01]);
        let [value, dv01] = amounts.map(|amount| money.beside(1e-9 * portfolio.lines[index].face).of(amount));
        EditableLine { index, cells: Field::ALL.map(|field| shown(field, &portfolio.lines[index])).into(), value, dv01 }
    };
    let title = match count <= PAGE && first == 0 {
        true => format!("Its {}", words::plural(count, "line")),
        false => format!("Lines {} to {} of {}", words::count(first + 1), words::count(last), words::count(count)),
    };
    let how = "Change any cell, or switch a line off. A negative face is short, pays fixed, or is a liability.";
    let mut figure = Figure::new(title, format!("{how} {}", portfolio.notes.join(" ")).trim_end(), String::new());
    figure.text.lines = (first..last).map(line).collect();
    if first > 0 {
        figure = figure.button("Earlier lines", Action::Set(vec![LINE.to(first.saturating_sub(PAGE) + 1)]));
    }
    if last < count {
        figure = figure.button("Later lines", Action::Set(vec![LINE.to(last + 1)]));
    }
    if portfolio.lines.iter().all(|line| line.face.abs() < SMALL_FACE) {
        figure = figure
            .button("The amounts are thousands", Action::Edit(Edit::Scale(1e3)))
            .button("The amounts are millions", Action::Edit(Edit::Scale(1e6)));
    }
    Ok(figure.button("Download the clean positions", Action::Download(Download::Positions)))
}

fn shown(field: Field, line: &Line) -> String {
    if field == Field::Face && line.face.fract() == 0.0 { words::fixed(line.face, 0) } else { field.of(line) }
}

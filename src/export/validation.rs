//! The validation report: one printable HTML file, made of the Bayesian tab's findings and tables.

use super::Provenance;
use crate::figures::{Column, Figure, Form, Spec, Table};
use crate::report::{Analysis, Report};
use crate::settings::keys::*;
use crate::settings::{Key, Outcome, Tab};
use crate::words::escaped;

/// The fixed text. Each part that depends on the data goes in at a marker, in order.
const TEMPLATE: &str = include_str!("validation.html");
const MARKER: &str = "<!-- part -->";
const SETTINGS: [Key; 17] = [
    FROM.key,
    TO.key,
    TENORS.key,
    GAPS.key,
    SUSPECTS.key,
    MONTHS.key,
    FACTORS.key,
    TRANSFORM.key,
    SHIFT.key,
    VOLATILITY.key,
    FLOOR.key,
    OVERLAP.key,
    PRIOR.key,
    VIEWS.key,
    CHAINS.key,
    DRAWS.key,
    SEED.key,
];

pub async fn validation_report(analysis: &Analysis<'_>) -> Outcome<String> {
    // Each figure's later tables are long series.
    let section = async |name: &str, tables: usize| -> Outcome<String> {
        Ok(findings((Spec::named(name)?.build)(analysis).await?, tables))
    };
    let form = Form::new(analysis, Tab::Bayes);
    let caveats = analysis.caveats(Report::Validate).await?;
    let value =
        |key: Key| form.values.text(key).or(Some(key.default).filter(|own| !own.is_empty())).unwrap_or("not set");
    let settings = Table::new("As they were used")
        .text("Setting", SETTINGS.map(|key| key.label))
        .text("Name", SETTINGS.map(|key| key.name))
        .text("Value", SETTINGS.map(value));
    let [version, _] = Provenance::of(analysis, Report::Validate.parts()).lines();
    let parts = [
        section("headline", 1).await?,
        section("source", 1).await?
            + &section("dropped", 1).await.unwrap_or_default()
            + &caveats.iter().map(|caveat| element("p", &caveat.text)).collect::<String>(),
        table(&settings),
        section("stresses", 3).await? + &section("volatility", 1).await?,
        match analysis.portfolio()? {
            Some(portfolio) => {
                element("p", &format!("The portfolio is {}.", portfolio.name)) + &section("capital", 3).await?
            }
            None => element("p", "No portfolio was given."),
        },
        section("validation", 2).await?,
        section("sensitivity", 1).await?,
        section("checks", 1).await? + &section("posterior-variances", 1).await? + &section("traces", 0).await?,
        element("p", &format!("{version}.")) + &element("pre", &form.command_line(Report::Validate)),
    ];
    let parts = parts.iter().map(String::as_str).chain([""]);
    Ok(TEMPLATE.split(MARKER).zip(parts).flat_map(<[&str; 2]>::from).collect())
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escaped(text))
}

/// A caption that explains a chart is left out with it.
fn findings(figure: Figure, tables: usize) -> String {
    let text = &figure.text;
    let mut html = element("h3", &text.title);
    html.extend(text.warnings.iter().map(|warning| format!("<p class=\"warning\">{}</p>\n", escaped(&warning.text))));
    let stats =
        text.stats.iter().map(|stat| element("li", &format!("{}: {} ({})", stat.label, stat.value, stat.detail)));
    html += &format!("<ul>{}</ul>\n", stats.collect::<String>());
    if figure.chart.is_none() || !figure.shown.is_empty() {
        html += &element("p", &text.caption);
    }
    html += &element("p", &text.basis);
    html.extend(figure.into_tables().iter().take(tables).map(table));
    html
}

fn table(table: &Table) -> String {
    let row = |tag: &str, text: &dyn Fn(&Column) -> String| {
        let cell = |column: &Column| {
            let class = if column.cells.are_numbers() { " class=\"number\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escaped(&text(column)))
        };
        format!("<tr>{}</tr>\n", table.columns.iter().map(cell).collect::<String>())
    };
    let head = row("th", &|column| column.label.clone());
    let body: String = (0..table.rows()).map(|index| row("td", &|column| column.cells.shown(index))).collect();
    format!("<div><table>{}<thead>{head}</thead><tbody>{body}</tbody></table></div>\n", element("caption", &table.name))
}

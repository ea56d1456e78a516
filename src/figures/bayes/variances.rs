//! The prior and posterior of each factor's size.

use super::latent::Latent;
use crate::bayes::{Densities, Posterior};
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::{Interval, Summary};
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{MONTHS, OVERLAP, PRIOR};
use crate::words;

pub const SPEC: Spec = Spec::new("posterior-variances", "How large each factor is", |a| Box::pin(build(a)))
    .moved_by(&[MONTHS.key, PRIOR.key, OVERLAP.key])
    .diagnostic()
    .printed_by(Report::Bayes, 1);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let alone = analysis.fitted_without_views().await?.map(|alone| alone.posterior);
    let fixed = analysis.fixed_axes()?;
    let model = analysis.model()?;
    let sample = &latent.sample;
    let posterior = &latent.posterior;
    let densities = Densities::all(sample, &model, posterior);
    let without_views = alone.as_ref().map(|alone| Densities::all(sample, &model, alone));
    let names: Vec<String> = (0..posterior.factors).map(|k| latent.name(k)).chain(["Sigma".into()]).collect();
    let sizes = deviations(posterior);
    let long_run = latent.forecast().long_run_variances();
    let long_run: Vec<[f64; 3]> =
        long_run.iter().map(|own| points(own).map(f64::sqrt)).chain([[f64::NAN; 3]]).collect();
    let [median, low, high] = long_run[0];
    let title = format!(
        "The {} factor's long-run deviation is, with 95% probability, from {} to {}",
        phrases::lower(&names[0]),
        words::amount(low),
        words::amount(high)
    );
    let caption = format!(
        "Standard deviations of the {} scores, and of the noise sigma, in {}. The classical fit is one number. Fixed \
         axes lets the sizes be uncertain, and the latent model the shapes too. Where the prior is flat under a \
         posterior, the data decide. These curves are of the sample's average volatility. Where volatility clusters, \
         the long run is less certain still, and the title and the table allow for that.",
        latent.horizon(),
        latent.unit()
    );
    let panes = densities.iter().enumerate().map(|(k, density)| {
        let ink = if k < posterior.factors { Ink::Factor(k) } else { Ink::Label };
        let curve = |shape: Shape, name: &str, ink: Ink, values: &[f64]| {
            Mark::new(shape, name, ink, values.to_vec()).at(density.grid.clone())
        };
        let peak = density.latent.iter().copied().fold(0.0, f64::max);
        let area = Mark::band("Latent, shaded", ink, density.latent.iter().map(|&high| Interval { low: 0.0, high }))
            .at(density.grid.clone());
        Pane::new(&names[k], Across::Numbers("Standard deviation"), "Density")
            .marks([
                area,
                curve(Shape::Line, "Latent", ink, &density.latent).unlisted(),
                curve(Shape::Dotted, "Prior", Ink::Muted, &density.prior),
            ])
            .marks(density.fixed.iter().map(|fixed| curve(Shape::Thin, "Fixed axes", Ink::Accent, fixed)))
            .marks(without_views.iter().map(|all| {
                Mark::new(Shape::Thin, "Without the views", Ink::Muted, all[k].latent.clone()).at(all[k].grid.clone())
            }))
            .marks([Mark::new(Shape::Dotted, "Classical", Ink::Strong, [0.0, peak]).at([density.classical; 2])])
    });
    let places = words::decimals_for(median) + 1;
    let columns = |table: Table, fit: &str, rows: &[[f64; 3]]| {
        let labels = [fit.into(), format!("{fit} low"), format!("{fit} high")];
        labels
            .into_iter()
            .enumerate()
            .fold(table, |table, (i, label)| table.numbers(label, places, rows.iter().map(|row| row[i])))
    };
    let fixed: Vec<[f64; 3]> =
        fixed.iter().map(|fixed| points(&fixed.variance).map(f64::sqrt)).chain([[f64::NAN; 3]]).collect();
    let table = Table::new("Standard deviations: medians and 95% intervals").text("Factor", &names).numbers(
        "Classical",
        places,
        densities.iter().map(|density| density.classical),
    );
    let table = columns(columns(table, "Fixed axes", &fixed), "Latent", &sizes);
    let table = columns(table, "Long run", &long_run);
    let table = match &alone {
        Some(alone) => columns(table, "Without views", &deviations(alone)),
        None => table,
    };
    Ok(latent.figure(title, caption).chart(Chart::default().row(120.0, panes)).fold(table))
}

fn points(summary: &Summary) -> [f64; 3] {
    [summary.median, summary.low, summary.high]
}

/// Each factor's, then sigma.
fn deviations(posterior: &Posterior) -> Vec<[f64; 3]> {
    posterior
        .variances()
        .iter()
        .map(|variance| points(&variance.summary).map(f64::sqrt))
        .chain([points(&posterior.sigma().summary)])
        .collect()
}

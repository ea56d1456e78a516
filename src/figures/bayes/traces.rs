//! The chains, draw by draw.

use super::latent::Latent;
use crate::bayes::WARM_UP;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table};
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::settings::keys::{CHAINS, DRAWS, SEED};
use crate::words;

pub const SPEC: Spec =
    Spec::new("traces", "The chains", |a| Box::pin(build(a))).diagnostic().moved_by(&[CHAINS.key, DRAWS.key, SEED.key]);

const MOST_CHAINS_SHOWN: usize = 5;
const MOST_DRAWS_SHOWN: usize = 250;

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let posterior = &latent.posterior;
    let convergence = &latent.posterior.convergence;
    let title = match convergence.converged {
        true => format!(
            "{} agree: the largest R-hat is {}, and the smallest ESS is {}",
            if posterior.chains == 1 { "The halves of the chain" } else { "The chains" },
            words::fixed(convergence.max_rhat, 3),
            words::fixed(convergence.min_ess, 0)
        ),
        false => format!("The run has not converged, least of all for {}", convergence.worst.replace('_', " ")),
    };
    let stride = posterior.draws.div_ceil(MOST_DRAWS_SHOWN);
    let caption = format!(
        "{} of {}, from dispersed starts and after {WARM_UP} of warm-up, at {} a draw; one draw in {stride} is shown. \
         Good chains look like one fuzzy band. R-hat compares the spread between chains with that within them, and is \
         1 when they agree. ESS is how many independent draws they are worth. The model's loading matrix W is not \
         shown, because any rotation of it fits the data equally well: its chains would wander and its mean would be \
         zero. The variances and axes of the covariance it implies are the same in every rotation, so those are \
         reported.",
        words::plural(posterior.chains, "chain"),
        words::plural(posterior.draws, "draw"),
        words::plural(convergence.sweeps_a_draw, "sweep")
    );
    let titles = (0..posterior.factors)
        .map(|k| (format!("{} variance", latent.name(k)), "Variance"))
        .chain([("Sigma".into(), "Deviation")]);
    let panes = titles.zip(&posterior.quantities).map(|((title, unit), quantity)| {
        let chains =
            quantity.draws.chunks(posterior.draws).take(MOST_CHAINS_SHOWN).enumerate().map(|(chain, draws)| {
                let ink = [Ink::Accent, Ink::Contrast, Ink::Muted, Ink::Strong, Ink::Warning][chain];
                let line =
                    Mark::new(Shape::Thin, format!("Chain {}", chain + 1), ink, draws.iter().copied().step_by(stride));
                line.at((1..=draws.len()).step_by(stride).map(|draw| draw as f64))
            });
        Pane::new(title, Across::Numbers("Draw"), unit).marks(chains)
    });
    let all = &posterior.quantities;
    let table = Table::new("Diagnostics")
        .text("Quantity", all.iter().map(|quantity| &quantity.name))
        .numbers("Mean", 4, all.iter().map(|quantity| quantity.summary.mean))
        .numbers("Deviation", 4, all.iter().map(|quantity| quantity.summary.sd))
        .numbers("R-hat", 3, all.iter().map(|quantity| quantity.diagnosis.rhat))
        .numbers("ESS", 0, all.iter().map(|quantity| quantity.diagnosis.ess));
    Ok(latent.figure(title, caption).chart(Chart::default().row(100.0, panes)).fold(table))
}

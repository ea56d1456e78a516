//! How the bands' width depends on the block length.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::largest;
use crate::report::{Analysis, STUDY_RESAMPLES};
use crate::settings::Outcome;
use crate::settings::keys::BLOCK;
use crate::words;

pub const SPEC: Spec =
    Spec::new("block-length", "Interval width by block length", |a| Box::pin(build(a))).moved_by(&[BLOCK.key]);

/// Widths from 500 resamples differ by about half this much by chance.
const NOTABLY_WIDER: f64 = 1.1;

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let factors = fit.factors();
    let block = analysis.resampling()?.block;
    let study = analysis.block_study().await?;
    let blocks: Vec<usize> = study.iter().map(|trial| trial.block).collect();
    let widths: Vec<Vec<f64>> =
        (0..factors.len()).map(|k| study.iter().map(|trial| 100.0 * trial.bands[k].share.width()).collect()).collect();
    let chosen = blocks.partition_point(|&other| other < block);
    let widest = chosen + largest(widths[0][chosen..].to_vec());
    let ratio = widths[0][widest] / widths[0][chosen];
    let name = phrases::lower(&factors[0].name);
    let longest = blocks[blocks.len() - 1];
    let title = if longest == block {
        let width = words::fixed(widths[0][chosen], 1);
        format!("At blocks of {block}, the longest tried, the {name} share's interval is {width} points wide")
    } else if ratio > NOTABLY_WIDER {
        let wider = blocks[widest];
        let ratio = words::fixed(ratio, 1);
        format!("Blocks of {wider} make the {name} share's interval {ratio} times as wide as blocks of {block}")
    } else {
        format!("Blocks from {block} to {longest} hardly widen the {name} share's interval")
    };
    let caption = format!(
        "The width of each share's 95% interval, from {STUDY_RESAMPLES} resamples at each block length. A block keeps \
         its changes together. Calm and stormy spells can outlast it, and then it understates the uncertainty: where a \
         line still climbs past the chosen length, believe the wider figure."
    );
    let lines = factors.iter().zip(&widths);
    let lines =
        lines.map(|(factor, widths)| Mark::new(Shape::Marked, &factor.name, Ink::Factor(factor.index), widths.clone()));
    let marked = Mark::new(Shape::Points, "Chosen length", Ink::Strong, widths.iter().map(|width| width[chosen]))
        .at(vec![(block as f64).ln(); factors.len()]);
    let pane = Pane::new("", Across::Counts("Block length, in changes", blocks.clone()), "Width, percentage points")
        .reaching([0.0])
        .marks(lines)
        .marks([marked]);
    let mut table = Table::new("Width of each share's interval, percentage points").counts("Block length", blocks);
    for (factor, widths) in factors.iter().zip(&widths) {
        table = table.numbers(&factor.name, 2, widths.clone());
    }
    Ok(Figure::new(title, caption, phrases::basis(&changes)).chart(Chart::default().row(220.0, [pane])).fold(table))
}

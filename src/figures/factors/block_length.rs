use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::report::{Analysis, STUDY_RESAMPLES};
use crate::{Result, words};

pub const SPEC: Spec =
    Spec::new("block-length", "Interval width by block length", |a| Box::pin(build(a))).moved_by(&["block"]);

async fn build(analysis: &Analysis<'_>) -> Result<Figure> {
    let ((changes, fit, factors), block, study) =
        (analysis.fitted()?, analysis.resampling()?.block, analysis.block_study().await?);
    let blocks: Vec<usize> = study.iter().map(|entry| entry.0).collect();
    let widths: Vec<Vec<f64>> =
        (0..factors).map(|k| study.iter().map(|(_, bands)| 100.0 * bands.shares[k].width()).collect()).collect();
    let chosen = blocks.partition_point(|&other| other < block);
    let widest = chosen + crate::math::largest(widths[0][chosen..].to_vec());
    let (ratio, name) = (widths[0][widest] / widths[0][chosen], phrases::lower(&fit.name(0)));
    let longest = blocks[blocks.len() - 1];
    let title = if longest == block {
        let width = words::fixed(widths[0][chosen], 1);
        format!("At blocks of {block}, the longest tried, the {name} share's interval is {width} points wide")
    } else if ratio > 1.1 {
        let (wider, ratio) = (blocks[widest], words::fixed(ratio, 1));
        format!("Blocks of {wider} make the {name} share's interval {ratio} times as wide as blocks of {block}")
    } else {
        format!("Blocks from {block} to {longest} hardly widen the {name} share's interval")
    };
    let caption = format!(
        "The width of each share's 95% interval, from {STUDY_RESAMPLES} resamples at each block length. A block keeps its \
         changes together. Calm and stormy spells can outlast it, and then it understates the uncertainty: where a line \
         still climbs past the chosen length, believe the wider figure."
    );
    let lines = (0..factors).map(|k| Mark::new(Shape::Dotted, fit.name(k), Ink::Factor(k), widths[k].clone()));
    let marked = Mark::new(Shape::Points, "Chosen length", Ink::Strong, widths.iter().map(|width| width[chosen]))
        .at(vec![(block as f64).ln(); factors]);
    let pane = Pane::new("", Across::Counts("Block length, in changes", blocks.clone()), "Width, percentage points")
        .reaching([0.0])
        .marks(lines)
        .marks([marked]);
    let table = Table::new("Width of each share's interval, percentage points").counts("Block length", blocks);
    let table = (0..factors).fold(table, |table, k| table.numbers(fit.name(k), 2, widths[k].clone()));
    Ok(Figure::new(title, caption, phrases::basis(&changes)).chart(Chart::default().row(220.0, [pane])).fold(table))
}

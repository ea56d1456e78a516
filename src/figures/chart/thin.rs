//! Long series, cut down to what a screen can show.

use crate::curve::Date;

/// The points worth drawing of a long series: its ends, and the lowest and highest in each of `buckets` runs.
pub fn kept_points(values: &[f64], buckets: usize) -> Vec<usize> {
    if values.len() <= 2 * buckets {
        return (0..values.len()).collect();
    }
    let run = values.len().div_ceil(buckets);
    let mut kept = vec![0];
    for start in (0..values.len()).step_by(run) {
        let by_value = |a: &usize, b: &usize| values[*a].total_cmp(&values[*b]);
        let points = start..values.len().min(start + run);
        let low = points.clone().min_by(by_value).unwrap_or(start);
        let high = points.max_by(by_value).unwrap_or(start);
        kept.extend([low.min(high), low.max(high)]);
    }
    kept.push(values.len() - 1);
    kept.dedup();
    kept
}

/// The points that follow a hole in the data wide enough to see, which a line must not bridge.
pub fn holes(dates: &[Date]) -> Vec<usize> {
    let days = |from: usize, to: usize| dates[to].duration_since(dates[from]).as_hours();
    let last = dates.len().saturating_sub(1);
    // Eight times the mean step, and in a long series at least 0.8% of its span.
    (1..=last).filter(|&point| days(point - 1, point) * (last as i64).min(1000) > 8 * days(0, last)).collect()
}

#[test]
fn a_spike_survives() {
    let mut values = vec![0.0; 10_000];
    (values[4321], values[4322]) = (9.0, -9.0);
    let kept = kept_points(&values, 100);
    assert!(kept.len() <= 202 && kept.is_sorted() && kept.contains(&4321) && kept.contains(&4322));
}

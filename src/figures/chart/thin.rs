//! Long series, cut down to what a screen can show.

use crate::curve::Date;

/// The points that are looked at together in the search for holes.
const RUN: usize = 16;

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
    let hours = |from: usize, to: usize| dates[to].duration_since(dates[from]).as_hours();
    let Some(last) = dates.len().checked_sub(1) else { return Vec::new() };
    // Eight times the mean step, and in a long series at least 0.8% of its span.
    let widest = 8 * hours(0, last) / (last as i64).clamp(1, 1000);
    // Few runs of points are wide enough to hold one.
    let runs = (0..last).step_by(RUN).map(|start| (start, last.min(start + RUN)));
    let wide = runs.filter(|&(start, end)| hours(start, end) > widest).flat_map(|(start, end)| start + 1..=end);
    wide.filter(|&point| hours(point - 1, point) > widest).collect()
}

#[test]
fn a_hole_is_found_wherever_it_falls() {
    for hole in 1..3 * RUN {
        let day = |point: usize| point as i64 + if point >= hole { 100 } else { 0 };
        let date = |point| Date::constant(2000, 1, 1) + jiff::Span::new().days(day(point));
        assert_eq!(holes(&(0..5000).map(date).collect::<Vec<_>>()), [hole]);
    }
}

#[test]
fn a_spike_survives() {
    let mut values = vec![0.0; 10_000];
    (values[4321], values[4322]) = (9.0, -9.0);
    let kept = kept_points(&values, 100);
    assert!(kept.len() <= 202 && kept.is_sorted() && kept.contains(&4321) && kept.contains(&4322));
}

//! Other quantities that come by maturity, told by their values.

/// The share of the values that must fit, since a few may be mistakes.
const MOST: f64 = 0.95;
/// Fewer steps than this change sign by chance.
const FEWEST_STEPS: usize = 10;

/// What these series are, if not yields. Each has its maturity in years, and NaN where it has no value.
pub fn lookalike(series: &[(f64, &[f64])], states_a_unit: bool) -> Option<&'static str> {
    let all = |test: &dyn Fn(f64, f64) -> bool| {
        series.iter().all(|&(years, values)| {
            let allowed = (1.0 - MOST) * present(values).count() as f64;
            present(values).filter(|&value| !test(years, value)).nth(allowed as usize).is_none()
        })
    };
    // Yields near 1% pass this only if they fall with maturity, or rise by under 1 bp a year.
    let implies_a_rate = |years: f64, value: f64| (-0.01..0.2).contains(&(-value.ln() / years));
    if series.iter().all(|(_, values)| flickers(values)) {
        Some("changes or returns")
    } else if states_a_unit || series.len() < 2 {
        None
    } else if all(&implies_a_rate) && starts_near_one(series) {
        Some("discount factors")
    } else {
        all(&|_, value| (70.0..130.0).contains(&value)).then_some("prices")
    }
}

fn present(values: &[f64]) -> impl Iterator<Item = f64> + Clone {
    values.iter().copied().filter(|value| !value.is_nan())
}

/// A change has a new sign every other step. Even a yield near zero keeps its sign for a while.
fn flickers(values: &[f64]) -> bool {
    let steps = || present(values).zip(present(values).skip(1));
    let count = steps().count();
    count >= FEWEST_STEPS && 3 * steps().filter(|(before, after)| before * after < 0.0).count() > count
}

/// The shortest discount factor is nearer to 1 than the longest.
fn starts_near_one(series: &[(f64, &[f64])]) -> bool {
    let distance = |found: Option<&(f64, &[f64])>| {
        let values = found.map_or(&[][..], |&(_, values)| values);
        present(values).map(|value| value.ln().abs()).sum::<f64>() / present(values).count() as f64
    };
    let by_years = |(a, _): &&(f64, &[f64]), (b, _): &&(f64, &[f64])| a.total_cmp(b);
    1.5 * distance(series.iter().min_by(by_years)) < distance(series.iter().max_by(by_years))
}

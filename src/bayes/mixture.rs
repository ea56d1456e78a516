//! Mixtures of centred normals that differ in scale.

use super::normal::{density, quantile, tail};

/// Variances that share all but these last bits are pooled at their mean, which leaves few terms however many draws
/// there are. With 64 pools to a doubling, a 1-in-200 point moves by about one part in 100,000.
const FINE: u32 = 46;
/// With 4, by about one in 1,000.
const COARSE: u32 = 50;

#[derive(Clone, Copy, Debug)]
struct Part {
    share: f64,
    variance: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Mixture {
    /// Narrowest first.
    parts: Vec<Part>,
}

impl Mixture {
    /// The variances are positive, and equally likely.
    pub fn fine(variances: &[f64]) -> Self {
        Self::equal(variances, FINE)
    }

    pub fn coarse(variances: &[f64]) -> Self {
        Self::equal(variances, COARSE)
    }

    /// Whose variance is the product of one from each.
    pub fn times(&self, other: &Self) -> Self {
        let products = self.parts.iter().flat_map(|a| {
            other.parts.iter().map(|b| Part { share: a.share * b.share, variance: a.variance * b.variance })
        });
        Self::pooled(&products.collect::<Vec<_>>(), COARSE)
    }

    fn equal(variances: &[f64], dropped_bits: u32) -> Self {
        let share = 1.0 / variances.len() as f64;
        Self::pooled(&variances.iter().map(|&variance| Part { share, variance }).collect::<Vec<_>>(), dropped_bits)
    }

    fn pooled(parts: &[Part], dropped_bits: u32) -> Self {
        let pool = |part: &Part| (part.variance.to_bits() >> dropped_bits) as usize;
        let first = parts.iter().map(pool).min().unwrap_or(0);
        let last = parts.iter().map(pool).max().unwrap_or(0);
        let mut sums = vec![[0.0; 2]; last - first + 1];
        for part in parts {
            let [share, weighted] = &mut sums[pool(part) - first];
            *share += part.share;
            *weighted += part.share * part.variance;
        }
        let filled = sums.into_iter().filter(|&[share, _]| share > 0.0);
        Self { parts: filled.map(|[share, weighted]| Part { share, variance: weighted / share }).collect() }
    }

    /// The point that is exceeded with this small chance.
    pub fn point(&self, chance: f64) -> f64 {
        // The tail is convex, so Newton's method climbs to the root from any point below it. The wider half of the
        // parts alone passes this one often enough.
        let mut narrower = 0.0;
        let median = self.parts.iter().find(|part| {
            narrower += part.share;
            narrower >= 0.5
        });
        let mut point = median.map_or(0.0, |part| part.variance.sqrt()) * quantile(1.0 - 2.0 * chance);
        for _ in 0..200 {
            let mut beyond = 0.0;
            let mut slope = 0.0;
            for part in &self.parts {
                let sd = part.variance.sqrt();
                beyond += part.share * tail(point / sd);
                slope += part.share * density(point / sd) / sd;
            }
            point += (beyond - chance) / slope;
            // The step just taken squares this error.
            if beyond - chance < 1e-3 * chance {
                break;
            }
        }
        point
    }
}

#[test]
fn one_in_200_of_a_mixture_lies_beyond_its_point() {
    for spread in [0.0, 0.01, 1.0, 30.0] {
        let variances: Vec<f64> = (0..5000).map(|i| libm::exp(spread * f64::from(i) / 5000.0)).collect();
        let beyond = |point: f64| variances.iter().map(|variance| tail(point / variance.sqrt())).sum::<f64>() / 5000.0;
        assert!((beyond(Mixture::fine(&variances).point(0.005)) - 0.005).abs() < 1e-6, "{spread}");
        let quadrupled = Mixture::coarse(&variances).times(&Mixture::coarse(&[4.0]));
        assert!((beyond(quadrupled.point(0.005) / 2.0) - 0.005).abs() < 1e-4, "{spread}");
    }
}

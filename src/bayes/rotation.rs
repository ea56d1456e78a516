//! Rotations in a plane, and the distribution of their angle given everything else.

use super::random::Random;

/// Above this concentration, the sine of the angle from the mode is close to normal.
const CONCENTRATED: f64 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Rotation {
    cos: f64,
    sin: f64,
}

impl Rotation {
    const NONE: Self = Self { cos: 1.0, sin: 0.0 };

    pub fn by(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self { cos, sin }
    }

    #[inline]
    pub fn of(self, x: f64, y: f64) -> (f64, f64) {
        (self.cos * x + self.sin * y, self.cos * y - self.sin * x)
    }

    /// Rotates two of a vector's coordinates.
    #[inline]
    pub fn turn(self, vector: &mut [f64], i: usize, j: usize) {
        (vector[i], vector[j]) = self.of(vector[i], vector[j]);
    }

    #[inline]
    fn then(self, other: Self) -> Self {
        Self { cos: self.cos * other.cos - self.sin * other.sin, sin: self.sin * other.cos + self.cos * other.sin }
    }
}

/// The quadratic form x'Ax of a unit vector x in a plane, less its mean over directions: `a cos 2t + b sin 2t` after
/// a rotation by t. As a log density it makes 2t a von Mises variable.
#[derive(Clone, Copy)]
pub(super) struct Tilt {
    a: f64,
    b: f64,
}

impl Tilt {
    /// For the form whose matrix has the weighted sums of xx, xy and yy as entries.
    #[inline]
    pub fn of(terms: impl Iterator<Item = (f64, f64, f64)>) -> Self {
        let (a, b) =
            terms.fold((0.0, 0.0), |(a, b), (weight, x, y)| (a + weight * (x * x - y * y), b + weight * x * y));
        Self { a: a / 2.0, b }
    }

    #[inline]
    pub fn times(self, factor: f64) -> Self {
        Self { a: self.a * factor, b: self.b * factor }
    }

    /// What a rotation adds to the form.
    pub fn gain(self, Rotation { cos, sin }: Rotation) -> f64 {
        2.0 * sin * (self.b * cos - self.a * sin)
    }

    #[inline]
    pub fn concentration(self) -> f64 {
        (self.a * self.a + self.b * self.b).sqrt()
    }

    /// A rotation that leaves the density `exp(gain)` invariant. It needs no trigonometry: with s the sine of the
    /// angle from the mode and k the concentration, s has the density exp(-2k s²) / sqrt(1 - s²).
    #[inline]
    pub fn draw(self, random: &mut Random) -> Rotation {
        let concentration = self.concentration();
        let mode = self.mode(concentration);
        if concentration > CONCENTRATED {
            // A Metropolis step whose proposal is the first term, so that only the second is left to accept on.
            let sin = random.normal() / (2.0 * concentration.sqrt());
            let cos = (1.0 - sin * sin).sqrt();
            return if random.uniform() * cos < mode.cos { mode.then(Rotation { cos, sin }) } else { Rotation::NONE };
        }
        // Rejection from uniform directions, each accepted with a chance of at least 0.24.
        for _ in 0..100 {
            let x = random.normal().abs();
            let y = random.normal();
            let square = x * x + y * y;
            if random.exponential() * square > 2.0 * concentration * y * y {
                return mode.then(Rotation { cos: x / square.sqrt(), sin: y / square.sqrt() });
            }
        }
        Rotation::NONE
    }

    /// The smaller of the two rotations that reach a peak, by the half-angle formula that does not cancel.
    #[inline]
    fn mode(self, concentration: f64) -> Rotation {
        let long = concentration + self.a.abs();
        let (cos, sin) = if self.a >= 0.0 { (long, self.b) } else { (self.b.abs(), long.copysign(self.b)) };
        let shrink = 1.0 / (2.0 * concentration * long).sqrt();
        if concentration > 1e-100 { Rotation { cos: cos * shrink, sin: sin * shrink } } else { Rotation::NONE }
    }
}

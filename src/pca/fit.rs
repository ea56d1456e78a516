//! Principal components of yield changes (Litterman and Scheinkman, 1991).

use super::{Components, MAX_FACTORS, Scaling};
use crate::Result;
use crate::curve::{Changes, Tenor};
use crate::error::in_range;
use crate::math::{Matrix, covariance};

/// Level, slope and curvature.
const USUAL_FACTORS: usize = 3;

/// The factors of some changes.
#[derive(Clone, Debug)]
pub struct Pca {
    tenors: Vec<Tenor>,
    factors: Vec<Factor>,
    pub(crate) covariance: Matrix,
    pub(crate) components: Components,
}

/// One shape in which the curve moves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Factor {
    /// Its place among the factors, from 0 for the largest.
    pub index: usize,
    /// "Level", "Slope" or "Curvature" if its shape earns that, and otherwise like "PC4".
    pub name: String,
    /// Its fraction of the variance.
    pub share: f64,
    /// A unit vector over the tenors.
    pub loadings: Vec<f64>,
    /// How far each tenor moves, in basis points, for a score of one.
    pub moves_bp: Vec<f64>,
}

impl Pca {
    /// Keeps three factors, or as many as the changes allow if that is fewer.
    pub fn fit(changes: &Changes, scaling: Scaling) -> Result<Self> {
        let covariance = covariance(&changes.values);
        let components = Components::from_covariance(covariance.clone(), changes.count(), scaling);
        let fit = Self { tenors: changes.tenors.clone(), factors: Vec::new(), covariance, components };
        fit.with_factors(USUAL_FACTORS.min(fit.most_factors()))
    }

    /// The same fit, keeping from 1 to [`Pca::most_factors`] factors.
    pub fn with_factors(&self, count: usize) -> Result<Self> {
        let count = in_range("The number of factors", count, 1, self.most_factors())?;
        let shares = self.components.shares();
        let moves = self.components.moves(count);
        let factor = |index: usize| Factor {
            index,
            name: self.components.name(index),
            share: shares[index],
            loadings: self.components.loadings(index).to_vec(),
            moves_bp: moves.row(index).iter().copied().collect(),
        };
        Ok(Self { factors: (0..count).map(factor).collect(), ..self.clone() })
    }

    /// At most ten, fewer than the tenors, and no more than the independent ways in which the changes move.
    pub fn most_factors(&self) -> usize {
        self.components.rank().min(self.tenors.len() - 1).min(MAX_FACTORS)
    }

    /// The factors that are kept, largest first.
    pub fn factors(&self) -> &[Factor] {
        &self.factors
    }

    /// Every component's fraction of the variance, kept or not.
    pub fn shares(&self) -> Vec<f64> {
        self.components.shares().data.into()
    }

    /// The tenors that the loadings run over.
    pub fn tenors(&self) -> &[Tenor] {
        &self.tenors
    }

    /// The kept factors' moves: a row a factor, a column a tenor.
    pub(crate) fn moves(&self) -> Matrix {
        self.components.moves(self.factors.len())
    }
}

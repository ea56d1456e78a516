//! The native tests, as one program so that they link once.

mod bayes;
mod cli;
mod headlines;
mod ladder;
mod pca;
mod read;
mod reference;
mod risk;
mod robustness;
mod spoilt;
mod support;

//! The commands and their options.

use crate::figures::Download;
use crate::report::Report;
use crate::settings::{Scope, keys};
use clap::{Args, Parser, Subcommand};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  eigencurve pca                                   the bundled US Treasury snapshot
  eigencurve pca --settings 'resamples=10000&block=63' --json
  eigencurve risk --settings 'dv01=5Y:10,30Y:-10&hedge=2Y,5Y,10Y,30Y'
  eigencurve value --portfolio positions.xlsx      or a sample: desk, annuities
  eigencurve bayes --settings 'tenors=1Y..20Y' --draws-out draws.csv gilts.xlsx
  eigencurve validate --out validation.html        what to hand to a validator
  eigencurve scores > features.csv                 factor scores with no look-ahead
  eigencurve data DGS2.csv DGS10.csv DGS30.csv     merge files, and print what was read";

/// Yield-curve PCA: level, slope and curvature, how sure that split is, hedges and 1-in-200 stresses
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print everything that was read as CSV, or write it as a snapshot
    #[command(after_help = help("data yields.xlsx > clean.csv"))]
    Data {
        #[command(flatten)]
        common: Common,
        /// Write a .parquet snapshot, which opens with the settings given, or a .csv table. - is standard output
        #[arg(long, value_name = "FILE", conflicts_with = "json")]
        out: Option<PathBuf>,
        /// The snapshot's title on the page
        #[arg(long, requires = "out")]
        name: Option<String>,
        /// A sentence on where the snapshot is from
        #[arg(long, requires = "out")]
        description: Option<String>,
    },
    /// The factors, their bootstrap bands, and the hedge
    #[command(after_help = help("pca --settings 'from=2010-01-01&matrix=covariance' yields.csv"))]
    Pca(Common),
    /// The ticket, the walk-forward test, scenarios, and rich and cheap tenors
    #[command(after_help = help("risk --settings 'dv01=5Y:10,30Y:-10&history=window'"))]
    Risk(Common),
    /// A portfolio's value and key-rate DV01s, and its P&L on past, what-if and regulatory moves
    #[command(after_help = help("value --portfolio positions.csv --settings 'period=2021-12-31..2022-12-30'"))]
    Value(Common),
    /// Bayesian latent PCA and the 1-in-200 stresses
    #[command(after_help = help("bayes --settings 'views=10Y:1@150..250bp' --draws-out draws.csv"))]
    Bayes {
        #[command(flatten)]
        common: Common,
        /// Write the draws as CSV: chain, draw, then one column a quantity
        #[arg(long, value_name = "FILE")]
        draws_out: Option<PathBuf>,
        /// Write the stressed curves as CSV
        #[arg(long, value_name = "FILE")]
        stresses_out: Option<PathBuf>,
        /// Write simulated curves as CSV, as many as the setting `paths`
        #[arg(long, value_name = "FILE")]
        curves_out: Option<PathBuf>,
    },
    /// The evidence for those stresses: their walk-forward record, and how much the choices matter
    #[command(after_help = help("validate --portfolio positions.csv --out validation.html"))]
    Validate {
        #[command(flatten)]
        common: Common,
        /// Write the whole validation report, as one printable HTML file
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Each change's factor scores as CSV, from a fit that ends before it
    #[command(after_help = help("scores --settings 'window=504&step=1' yields.csv > features.csv"))]
    Scores(Common),
}

impl Command {
    pub fn common(&self) -> &Common {
        match self {
            Self::Data { common, .. }
            | Self::Pca(common)
            | Self::Risk(common)
            | Self::Value(common)
            | Self::Scores(common)
            | Self::Validate { common, .. }
            | Self::Bayes { common, .. } => common,
        }
    }

    pub fn report(&self) -> Report {
        match self {
            Self::Data { .. } => Report::Data,
            Self::Pca(_) => Report::Pca,
            Self::Risk(_) => Report::Risk,
            Self::Value(_) => Report::Value,
            Self::Bayes { .. } => Report::Bayes,
            Self::Validate { .. } => Report::Validate,
            Self::Scores(_) => Report::Scores,
        }
    }

    /// The results to write besides the report, and where.
    pub fn downloads(&self) -> Vec<(&Path, Download)> {
        let asked = match self {
            Self::Bayes { draws_out, stresses_out, curves_out, .. } => vec![
                (draws_out, Download::Draws),
                (stresses_out, Download::StressedCurves),
                (curves_out, Download::SimulatedCurves),
            ],
            Self::Validate { out, .. } => vec![(out, Download::ValidationReport)],
            _ => Vec::new(),
        };
        asked.into_iter().filter_map(|(path, download)| Some((path.as_deref()?, download))).collect()
    }

    /// Every path that is named for writing.
    pub fn outputs(&self) -> Vec<&Path> {
        match self {
            Self::Data { out: Some(path), .. } => vec![path],
            _ => self.downloads().into_iter().map(|(path, _)| path).collect(),
        }
    }
}

#[derive(Args)]
pub struct Common {
    /// Settings as a query string, or a link copied from the page
    #[arg(long, value_name = "QUERY", default_value = "", hide_default_value = true)]
    pub settings: String,
    /// A table of positions, which takes the place of the DV01 ladder. Repeat it to join several
    #[arg(long, value_name = "FILE")]
    pub portfolio: Vec<PathBuf>,
    /// Yields whose last curve the portfolio is valued on, such as EIOPA's
    #[arg(long, value_name = "FILE")]
    pub base: Vec<PathBuf>,
    /// Print JSON, not tables
    #[arg(long)]
    pub json: bool,
    /// CSV, text, Excel or Parquet files of yields, merged. - is standard input, and none means the bundled snapshot
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl Common {
    /// Every path that is named for reading.
    pub fn inputs(&self) -> Vec<PathBuf> {
        [&self.files[..], &self.portfolio, &self.base].concat()
    }
}

fn help(example: &str) -> String {
    let keys = keys::ALL.iter().filter(|key| key.scope != Scope::Page).map(|key| {
        let values: Vec<String> = (key.options)().into_iter().map(|option| option.value).collect();
        let options = if values.is_empty() { String::new() } else { format!(": {}", values.join(" | ")) };
        let default = if key.default.is_empty() { String::new() } else { format!(" [{}]", key.default) };
        format!("\n  {:<10} {}{options}{default}", key.name, key.label)
    });
    format!("Example:\n  eigencurve {example}\n\nSettings, joined by &:{}", keys.collect::<String>())
}

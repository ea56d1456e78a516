//! The library as its users call it: what cannot be computed is an error, never a panic.

use eigencurve::bayes::{Horizon, Model, Prior, Sample, Sampling};
use eigencurve::curve::{Changes, Curves, DateRange, Frequency, Panel, Tenor, TenorChoice, Weights};
use eigencurve::pca::{Bootstrap, Pca, Scaling};
use eigencurve::report::Study;
use eigencurve::risk::Hedge;
use eigencurve::{Error, read};

fn curves(tenors: &str) -> Curves {
    let dates = DateRange { from: Some("2000-01-01".parse().unwrap()), to: None };
    read::bundled().panel.select(dates, &TenorChoice::List(Tenor::list(tenors).unwrap())).unwrap()
}

fn changes(tenors: &str) -> Changes {
    curves(tenors).changes(Frequency::Daily).unwrap()
}

fn assert_out_of_range<T>(outcome: eigencurve::Result<T>) {
    std::assert_matches!(outcome.err(), Some(Error::OutOfRange { .. }));
}

#[test]
fn counts_out_of_range_are_errors() {
    let changes = changes("2Y,5Y,10Y,30Y");
    let fit = Pca::fit(&changes, Scaling::Correlation).unwrap();
    for factors in [0, 4, usize::MAX] {
        assert_out_of_range(fit.with_factors(factors));
    }
    for block in [0, changes.count(), usize::MAX] {
        assert_out_of_range(Bootstrap::new(&changes, &fit, block));
    }
    for resamples in [0, usize::MAX] {
        assert_out_of_range(Bootstrap::new(&changes, &fit, 21).unwrap().run(resamples, 1));
    }

    let curves = curves("2Y,5Y,10Y,30Y");
    for months in [0, usize::MAX] {
        assert_out_of_range(Sample::new(&curves, Horizon { months, ..Horizon::default() }));
    }
    let sample = Sample::new(&curves, Horizon::default()).unwrap();
    for factors in [0, 4] {
        assert_out_of_range(Model::new(&sample, factors, Prior::Scale, &[]));
    }
    let model = Model::new(&sample, 2, Prior::Scale, &[]).unwrap();
    for (chains, draws) in [(0, 100), (1, 0), (usize::MAX, 100), (2, usize::MAX)] {
        assert_out_of_range(model.sample(Sampling { chains, draws, seed: 1 }));
    }
}

#[test]
fn parts_that_do_not_belong_together_are_errors() {
    let fit = Pca::fit(&changes("2Y,5Y,10Y,30Y"), Scaling::Correlation).unwrap();
    assert!(Bootstrap::new(&changes("2Y,10Y"), &fit, 21).is_err());
    let dv01: Weights = "5Y:1".parse().unwrap();
    let [two, seven] = ["2Y", "7Y"].map(|tenor| tenor.parse().unwrap());
    for legs in [vec![], vec![two, two], vec![seven]] {
        assert!(Hedge::neutralise(&fit, &dv01, &legs).is_err(), "{legs:?}");
    }
    assert!(Panel::new(vec!["2024-01-02".parse().unwrap()], vec![two, seven], vec![4.0]).is_err());
    assert!(Weights::new([(two, f64::NAN)]).is_err());
}

#[test]
fn the_steps_give_what_the_report_gives() {
    let changes = changes("1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y");
    let fit = Pca::fit(&changes, Scaling::Correlation).unwrap();
    let bands = Bootstrap::new(&changes, &fit, 21).unwrap().run(500, 42).unwrap();
    let hedge = Hedge::neutralise(&fit, &"5Y:10".parse().unwrap(), &Tenor::list("2Y,10Y,30Y").unwrap()).unwrap();

    let report = Study::new(read::bundled()).unwrap().pca("dv01=5Y:10").unwrap();
    assert_eq!(report.shares, fit.shares());
    assert_eq!(report.bootstrap.loading_low[1], bands[1].loadings.iter().map(|band| band.low).collect::<Vec<_>>());
    assert_eq!(report.hedge.positions, hedge.positions());
}

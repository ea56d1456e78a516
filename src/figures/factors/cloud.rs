//! Two tenors' changes as a cloud of points, and an axis to turn until it finds their first component.

use crate::curve::BP;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Action, Figure, Spec, Stat, Table};
use crate::math::column;
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::settings::keys::{ANGLE, PAIR};
use crate::words;

pub const SPEC: Spec = Spec::new("cloud", "Find the first component yourself", |a| Box::pin(async { build(a) }))
    .own_controls(&[ANGLE.key, PAIR.key]);

/// More would slow the drag and hide each other.
const MOST_POINTS: usize = 300;
/// In standard deviations of the more volatile tenor.
const REACH: f64 = 3.5;
/// In degrees: an axis this near the best has found it.
const NEAR_ENOUGH: f64 = 1.5;

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let pair = analysis.pair()?.value;
    let [across, up] = [pair[0], pair[1]];
    let covariance = &analysis.fit()?.covariance;
    let [xx, xy, yy] = [(across, across), (across, up), (up, up)].map(|cell| BP * BP * covariance[cell]);
    let share_along = |degrees: f64| {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        (xx * cos * cos + 2.0 * xy * sin * cos + yy * sin * sin) / (xx + yy)
    };
    let angle = analysis.value(ANGLE);
    let best = (libm::atan2(2.0 * xy, xx - yy) / 2.0).to_degrees().rem_euclid(180.0);
    let is_found = ((angle - best + 90.0).rem_euclid(180.0) - 90.0).abs() <= NEAR_ENOUGH;
    let share = words::percent(share_along(angle), 1);
    let title = match is_found {
        true => format!("That is the first component: no axis holds more than its {share} of the variance"),
        false => format!("This axis holds {share} of the variance. Turn it to find the one that holds most"),
    };
    let [first, second] = [across, up].map(|place| changes.tenors[place]);
    let noun = Period::of(&changes).noun;
    let caption = format!(
        "Each point is one {noun}: the {first} yield's change across, and the {second} yield's up. Drag in the square, \
         or use the slider. The axis along which the points spread most is the first principal component, and the one \
         at right angles is the second. That is all PCA does, with one dimension for each tenor. Up to {MOST_POINTS} \
         points are drawn, but the variance is of them all, and is not standardised here."
    );

    let reach = REACH * xx.max(yy).sqrt();
    let points = |place: usize| {
        column(&changes.values, place).iter().step_by(changes.count().div_ceil(MOST_POINTS)).map(|change| BP * change)
    };
    let (sin, cos) = libm::sincos(angle.to_radians());
    let line = |name: &str, shape: Shape, ink: Ink, [x, y]: [f64; 2]| {
        Mark::new(shape, name, ink, [-1.5 * reach * y, 1.5 * reach * y]).at([-1.5 * reach * x, 1.5 * reach * x])
    };
    let cloud = Pane::new(format!("{first} across, {second} up"), Across::Numbers("Change, bp"), "Change, bp")
        .turning(ANGLE.key.name, reach)
        .marks([
            Mark::new(Shape::Points, format!("One {noun}"), Ink::Muted, points(up)).at(points(across)),
            line("At right angles", Shape::Dotted, Ink::Factor(1), [-sin, cos]),
            line("Your axis", Shape::Line, Ink::Factor(0), [cos, sin]),
        ]);
    let angles = || (0..=180).step_by(5).map(f64::from);
    let shares = || angles().map(|degrees| 100.0 * share_along(degrees));
    let by_angle = Pane::new("Variance along the axis", Across::Numbers("Angle, degrees"), "% of the total")
        .reaching([0.0, 100.0])
        .marks([
            Mark::new(Shape::Thin, "At each angle", Ink::Muted, shares()).at(angles()).unlisted(),
            Mark::new(Shape::Points, "Your axis", Ink::Factor(0), [100.0 * share_along(angle)]).at([angle]),
        ]);
    let stat = |label: &str, degrees: f64, factor: usize| {
        let spread = format!("a spread of {} bp", words::amount((share_along(degrees) * (xx + yy)).max(0.0).sqrt()));
        Stat::new(label, words::percent(share_along(degrees), 1), spread).ink(Ink::Factor(factor))
    };
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats([stat("Along your axis", angle, 0), stat("At right angles", angle + 90.0, 1)])
        .chart(Chart::default().row(290.0, [cloud, by_angle]))
        .button("Turn it for me", Action::Set(vec![ANGLE.to(best.round())]))
        .fold(Table::new("Variance along each axis").numbers("Angle, degrees", 0, angles()).numbers(
            "Share, %",
            1,
            shares(),
        )))
}

//! What the page's controls need to know of the data: the defaults as they were fitted, and the choices on offer.

use super::factors::{EVENTS, percent_of_the_way};
use super::portfolio::{PERIODS, is_too_old};
use crate::curve::{Date, Tenor, TenorChoice, Weights};
use crate::pca::{MAX_FACTORS, longest_block};
use crate::portfolio::SAMPLES;
use crate::read::{Column, Unit};
use crate::report::{Analysis, Part, Report};
use crate::risk::{BOOK_LADDER, fitted_legs};
use crate::settings::keys::*;
use crate::settings::{Change, Key, Notice, Outcome, Query, Scope, Setting, Tab};
use crate::{first_screen, words};
use serde::{Deserialize, Serialize};

const LADDERS: [(&str, &str); 5] = [
    ("Textbook example", BOOK_LADDER),
    ("Bullet", "7Y:5"),
    ("Barbell", "3Y:2.5,20Y:2.5"),
    ("Steepener", "3Y:5,20Y:-5"),
    ("Butterfly", "2Y:-2.5,5Y:5,10Y:-2.5"),
];
const LEGS: [&str; 4] = ["2Y,10Y,30Y", "2Y,5Y,10Y,30Y", "2Y,10Y", "10Y"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub data_name: String,
    /// When the data start and end.
    pub data_span: String,
    pub last_date: Date,
    pub fingerprint: String,
    /// The values in force, where they depend on the data.
    pub values: Query,
    /// The most that fits the data.
    pub most: Vec<(Key, usize)>,
    pub presets: Vec<Preset>,
    pub tenors: Vec<Tenor>,
    pub sheets: Vec<String>,
    pub columns: Vec<Column>,
    /// What the files were read with.
    pub answers: Query,
    pub portfolio_name: Option<String>,
    /// The command lines read the clean table.
    pub has_no_files: bool,
    pub notes: Vec<Notice>,
    /// The settings and the files, as the command line takes them.
    pub arguments: String,
}

/// A value that is one click away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    pub label: String,
    pub change: Change,
}

impl Form {
    pub fn new(analysis: &Analysis, tab: Tab) -> Self {
        let study = analysis.study;
        let source = &study.source;
        let parts = Part::of(tab);
        let query = analysis.reproducing_query(parts);
        // Data that were pasted or joined have no files of their own, and the clean table stands in.
        let has_no_files = source.files.is_empty() && !study.needs_no_file();
        let clean_table = [format!("eigencurve-yields-{}.csv", study.fingerprint)];
        let (mut settings, files) = match has_no_files {
            true => (query.within(&[Scope::Analysis]).with([UNIT.to(Unit::Percent)]), &clean_table[..]),
            false if study.needs_no_file() => (query.within(&[Scope::Analysis]), &[][..]),
            false => (query.clone(), &source.files[..]),
        };
        let files: String = files.iter().map(|name| format!(" {}", shell_word(name))).collect();
        let files = attachments(analysis, &mut settings).unwrap_or_default() + &files;
        let reading = [
            source.sheet.clone().map(|sheet| SHEET.to(sheet)),
            source.unit.map(|unit| UNIT.to(unit)),
            source.dates.map(|order| DATES.to(order)),
        ];
        let mut form = Self {
            data_name: source.title(),
            data_span: words::span(study.panel().first_date(), study.panel().last_date()),
            last_date: study.panel().last_date(),
            fingerprint: study.fingerprint.clone(),
            sheets: source.sheets.clone(),
            columns: source.columns.clone(),
            answers: Query::of_choices(source.answers()),
            portfolio_name: analysis.portfolio().ok().flatten().map(|portfolio| portfolio.name.clone()),
            has_no_files,
            notes: analysis.notes(parts),
            arguments: format!("--settings '{settings}'{files}"),
            values: query.clone().with(reading.into_iter().flatten()),
            ..Self::default()
        };
        for &part in parts {
            // A stage that fails leaves its part out: the figures report why.
            form.add(analysis, part).ok();
        }
        form
    }

    pub fn command_line(&self, report: Report) -> String {
        let out = if report == Report::Validate { " --out validation.html" } else { "" };
        format!("eigencurve {}{out} {}", report.command(), self.arguments)
    }

    pub fn most(&self, key: Key) -> Option<usize> {
        self.most.iter().find(|(own, _)| *own == key).map(|&(_, most)| most)
    }

    fn add(&mut self, analysis: &Analysis, part: Part) -> Outcome<()> {
        let tenors = analysis.tenors()?;
        match part {
            Part::Curves => self.add_tenors(tenors, analysis.study.panel().tenors()),
            Part::Changes => self.most.push((BLOCK.key, longest_block(analysis.changes()?.count()))),
            Part::Fit => self.values.set(FACTORS.to(analysis.fit()?.factors().len())),
            Part::Bootstrap => self.values.set(BLOCK.to(analysis.resampling()?.block)),
            Part::Windows => {
                let windows = analysis.windows()?;
                self.values.set(WINDOW.to(windows.length));
                self.values.set(STEP.to(windows.step));
            }
            Part::Picks => {
                self.offer_events(analysis)?;
                self.values.set(PAIR.to(analysis.pair()?.iter().map(|&place| tenors[place]).collect()));
                self.values.set(REBUILD.to(tenors[analysis.picked_tenor(REBUILD)?.value]));
                self.values.set(FLY.to(analysis.butterfly()?.iter().map(|&leg| tenors[leg]).collect()));
            }
            _ if first_screen::IS_ALL_THAT_IS_BUILT => {}
            Part::Portfolio => {
                self.values.set(QUOTES.to(analysis.quotes()?));
                self.values.set(CURRENCY.to(analysis.currency()));
            }
            Part::WhatIf => self.add_moves(analysis)?,
            Part::Hedge => {
                for (label, ladder) in LADDERS {
                    self.offer(label, DV01.to(ladder.parse::<Weights>()?.moved_onto(tenors)));
                }
                self.offer_tenors(HEDGE, &LEGS);
                if analysis.portfolio()?.is_none() {
                    self.values.set(DV01.to(analysis.typed_ladder()?));
                }
                let hedger = analysis.hedger()?;
                self.values.set(HEDGE.to(hedger.leg_tenors(tenors)));
                self.values.set(NEUTRAL.to(hedger.neutral));
            }
            Part::Posterior => {
                self.values.set(FACTORS.to(analysis.latent_factors()?.value));
                self.values.set(DRAWS.to(analysis.sampling()?.draws));
                self.values.set(VOLATILITY.to(analysis.outlook()?.value));
                self.values.set(TESTED.to(tenors[analysis.picked_tenor(TESTED)?.value]));
            }
            Part::Scores => {}
        }
        Ok(())
    }

    fn offer_events(&mut self, analysis: &Analysis) -> Outcome<()> {
        let dates = analysis.curves()?.panel.dates();
        for (label, date) in EVENTS.into_iter().filter(|_| analysis.study.is_of_us_treasuries()) {
            if let Some(percent) = percent_of_the_way(dates, date) {
                self.offer(label, WHEN.to(percent));
            }
        }
        Ok(())
    }

    fn add_moves(&mut self, analysis: &Analysis) -> Outcome<()> {
        self.presets.push(Preset { label: "The last move".into(), change: PERIOD.cleared() });
        for (label, ends) in PERIODS {
            let curves = [analysis.curve_on_or_before(ends[0])?, analysis.curve_on_or_before(ends[1])?];
            if curves
                .iter()
                .zip(ends)
                .all(|(curve, end)| curve.as_ref().is_some_and(|curve| !is_too_old(curve.date, end)))
            {
                self.offer(label, PERIOD.to(ends));
            }
        }
        let pinned = analysis.pinned()?;
        let tenors: Vec<Tenor> = pinned.places.iter().map(|&place| self.tenors[place]).collect();
        self.values.set(PIN.to(Weights::along(&tenors, &pinned.bp)));
        let period = analysis.period()?;
        self.values.set(PERIOD.to([period.start.date, period.end.date]));
        Ok(())
    }

    fn add_tenors(&mut self, chosen: &[Tenor], all: &[Tenor]) {
        self.tenors = chosen.to_vec();
        if !self.values.has(TENORS.key) {
            self.values.set(TENORS.to(TenorChoice::List(chosen.to_vec())));
        }
        self.most.push((FACTORS.key, (chosen.len() - 1).min(MAX_FACTORS)));
        let shortest = all[0];
        let longest = all[all.len() - 1];
        self.presets.push(Preset { label: "Default".into(), change: TENORS.cleared() });
        self.offer(format!("{shortest} to {longest}"), TENORS.to(TenorChoice::Range(shortest, longest)));
    }

    /// Unless fitting it to the data left nothing of it, or made it the same as another.
    fn offer(&mut self, label: impl Into<String>, change: Change) {
        if !change.value.is_empty() && self.presets.iter().all(|preset| preset.change != change) {
            self.presets.push(Preset { label: label.into(), change });
        }
    }

    /// Each list of tenors, moved to those that were chosen.
    fn offer_tenors(&mut self, setting: Setting<Vec<Tenor>>, lists: &[&str]) {
        for wanted in lists.iter().filter_map(|list| setting.read(list)) {
            if wanted.len() <= self.tenors.len() {
                let change = setting.to(fitted_legs(&wanted, &self.tenors));
                self.offer(change.value.replace(',', "/"), change);
            }
        }
    }
}

/// The options that name a portfolio's file and a base curve's. The base curve's sheet is added to `settings`.
fn attachments(analysis: &Analysis, settings: &mut Query) -> Outcome<String> {
    let mut options = String::new();
    if let Some(name) = analysis.given(PORTFOLIO).filter(|name| SAMPLES.iter().all(|sample| sample.key != name)) {
        let file = analysis.portfolio()?.and_then(|portfolio| portfolio.file.clone());
        options += &format!(" --portfolio {}", shell_word(&file.unwrap_or(format!("eigencurve-positions-{name}.csv"))));
    }
    if let Some(base) = analysis.base()? {
        options.extend(base.source.files.iter().map(|file| format!(" --base {}", shell_word(file))));
        settings.set(BASE_SHEET.to(base.source.sheet.clone().unwrap_or_default()));
    }
    Ok(options)
}

/// A file's name as one word of a shell command, which no option can be mistaken for.
fn shell_word(name: &str) -> String {
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into() };
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-/".contains(c));
    if is_plain { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}

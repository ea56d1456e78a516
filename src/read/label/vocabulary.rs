//! The words that labels use. Each list is phrases parted by commas, folded, and matched as whole words.

use super::maturity::period;
use crate::read::Unit;
use crate::read::cell::folded;

/// In the order in which a curve is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Zero,
    Par,
    /// The labels do not say.
    Plain,
    Swap,
    Forward,
    Real,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Zero => "zero-coupon",
            Self::Par => "par",
            Self::Plain => "yields",
            Self::Swap => "swap and money-market",
            Self::Forward => "forward",
            Self::Real => "inflation-linked",
        }
    }

    /// A "real zero-coupon yield" is first of all real.
    pub fn most_telling(kinds: impl Iterator<Item = Self>) -> Self {
        let kinds: Vec<Self> = kinds.collect();
        KINDS.iter().map(|(kind, _)| *kind).find(|kind| kinds.contains(kind)).unwrap_or(Self::Plain)
    }

    pub fn is_nominal_yield(self) -> bool {
        self < Self::Forward
    }
}

/// "sr", "py" and "if" are from the ECB's keys, and "xii" from the Federal Reserve's. `|` starts a label.
const KINDS: [(Kind, &str); 5] = [
    (
        Kind::Real,
        "real,indexed,index linked,inflation linked,inflation protected,linker,linkers,tips,rrb,xii,indexee,reel",
    ),
    (Kind::Forward, "forward,forwards,fwd,fwds,terminzins,ym if,| if"),
    (
        Kind::Zero,
        "zero,zeros,spot,zc,zerocoupon,nullkupon,zinsstrukturkurve,term structure,kassazinssatze,cupon cero,ym sr,| \
        sr,即期",
    ),
    (Kind::Par, "par yield,par yields,par rate,par rates,par curve,| par,par |,ym py,| py"),
    (Kind::Swap, "swap,swaps,irs,ois,libor,euribor,stibor,nibor,sofr,bank bill,bank accepted,interbank"),
];
const NOT_YIELDS: [(&str, &str); 6] = [
    ("it is a flag or a remark", "flag,flags,status,footnote,footnotes"),
    ("it is a spread", "spread,spreads,slope,minus,butterfly,premium,cds,oas,differential"),
    (
        "it measures inflation",
        "cpi,yoy,breakeven,break even,bei,implied inflation,expected inflation,inflation rate,inflation spot,\
        inflation curve",
    ),
    (
        "it is a policy or lending rate",
        "federal funds,fed funds,policy rate,bank rate,cash rate,prime rate,commercial paper,mortgage",
    ),
    ("it is a discount, not a yield", "discount basis,bank discount,discount factor,discount factors,df"),
    (
        "it is not the level of a yield",
        "change,changes,chg,diff,delta,returns,total return,volatility,vol,volume,duration,dv,futures,lag,zscore,\
        std,ma,sma,ema,moving average,rolling",
    ),
];
const UNITS: [(Unit, &str); 3] = [
    (
        Unit::Percent,
        "%,percent,per cent,percentage,pct,pcpa,prozent,pourcent,pourcentage,porcentaje,por ciento,percentuale,\
        procent,prosent",
    ),
    (Unit::Bp, "bp,bps,basis point,basis points,basispunkte,points de base"),
    (Unit::Decimal, "in decimal,in decimals,as decimals,decimal form,decimal |"),
];
const DATE: &str =
    "date,dates,datum,data,fecha,dato,day,time,timestamp,datetime,period,periode,month,year,yyyymm,日付,基準日,日期";
const OTHER_DATE: &str = "maturity,expiry,issue,update,updated,realtime,publication,settlement";
const MATURITY: &str = "maturity,maturities,tenor,tenors,term,ttm,tau,horizon,laufzeit,restlaufzeit,echeance,\
    maturite,plazo,scadenza,lopetid,years,months,期限,标准期限";
const VALUE: &str = "value,values,yield,yields,rate,rates,close,last,price,mid,wert,rendite,valeur,taux,valor,\
    valore,dernier,zuletzt,ultimo,收益率";
const ASIDE: &str = "flag,flags,status,conf,comment,comments,note,notes,remark,remarks,format,freq,frequency,update,\
    updated,stand,decimals,mult,multiplier,kommentar";
const SUMMARY: &str =
    "total,sum,average,avg,mean,median,min,minimum,max,maximum,high,low,count,std,stdev,summe,durchschnitt,moyenne";

/// A text's words, each between spaces. Digits part words, so that "zero10y" has "zero".
pub struct Words {
    spaced: String,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let text = folded(text).replace('%', " % ").replace("non-inflation-indexed", "nominal");
        let words = text.split(|c: char| !c.is_alphabetic() && !"%|".contains(c)).filter(|word| !word.is_empty());
        Self { spaced: words.fold(" | ".to_owned(), |all, word| all + word + " ") + "| " }
    }

    fn has(&self, phrases: &str) -> bool {
        let is_whole = |start: usize, phrase: &str| {
            !phrase.is_ascii()
                || self.spaced[..start].ends_with(' ') && self.spaced[start + phrase.len()..].starts_with(' ')
        };
        let mut present = phrases.split(',').filter(|phrase| self.spaced.contains(phrase));
        present.any(|phrase| self.spaced.match_indices(phrase).any(|(start, phrase)| is_whole(start, phrase)))
    }

    pub fn is_one_of(&self, phrases: &str) -> bool {
        phrases.split(',').any(|phrase| self.letters() == phrase)
    }

    pub fn letters(&self) -> &str {
        self.spaced.trim_matches([' ', '|'])
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        KINDS.iter().filter(|(_, phrases)| self.has(phrases)).map(|(kind, _)| *kind)
    }

    pub fn not_a_yield(&self) -> Option<&'static str> {
        NOT_YIELDS.iter().find(|(_, phrases)| self.has(phrases)).map(|(reason, _)| *reason)
    }

    /// The unit, if just one is named.
    pub fn unit(&self) -> Option<Unit> {
        let mut units = UNITS.iter().filter(|(_, phrases)| self.has(phrases));
        units.next().filter(|_| units.next().is_none()).map(|(unit, _)| *unit)
    }

    /// The period of "Maturity (months)", if just one is named. Shorter words are too often something else.
    pub fn period(&self) -> Option<f64> {
        let is_period = |word: &&str| word.len() > 2 || ["y", "m"].contains(word);
        let mut periods = self.spaced.split(' ').filter(is_period).filter_map(period);
        let first = periods.next()?;
        periods.all(|other| other == first).then_some(first)
    }

    pub fn names_dates(&self) -> bool {
        self.has(DATE) && !self.has(OTHER_DATE)
    }

    pub fn names_maturities(&self) -> bool {
        self.has(MATURITY)
    }

    pub fn names_values(&self) -> bool {
        self.has(VALUE) || self.kinds().next().is_some()
    }

    /// Facts about a series that say nothing of what it measures. A frequency of "P1M" is no maturity.
    pub fn is_aside(&self) -> bool {
        self.has(ASIDE)
    }

    pub fn is_summary(&self) -> bool {
        self.has(SUMMARY)
    }
}

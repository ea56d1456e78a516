//! The words that labels use. Each list is phrases parted by commas, folded, and matched as whole words.

use super::maturity::period;
use crate::curve::Currency;
use crate::read::Unit;
use crate::read::cell::folded;
use std::collections::HashSet;
use std::sync::LazyLock;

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
    Inflation,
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
            Self::Inflation => "implied inflation",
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

/// The first that a label names counts. "sr", "py" and "if" are from the ECB's keys, "zar" from the Bundesbank's, and
/// "xii" from the Federal Reserve's. `|` starts a label.
const KINDS: [(Kind, &str); 6] = [
    (
        Kind::Real,
        "real,inflation indexed,indexed bond,indexed bonds,index linked,inflation linked,inflation protected,linker,\
         linkers,tips,rrb,xii,indexee,reel",
    ),
    (Kind::Inflation, "inflation,breakeven,break even,bei"),
    (Kind::Forward, "forward,forwards,fwd,fwds,terminzins,ym if,| if"),
    (
        Kind::Par,
        "par yield,par yields,par rate,par rates,par curve,| par,par |,ym py,| py,i zar,annual coupon payments",
    ),
    (
        Kind::Zero,
        "zero,zeros,spot,zc,zerocoupon,nullkupon,zinsstrukturkurve,term structure,kassazinssatze,cupon cero,ym sr,| \
         sr,i zst,即期",
    ),
    (Kind::Swap, "swap,swaps,irs,ois,libor,euribor,stibor,nibor,sofr,bank bill,bank accepted,interbank"),
];
/// Quantities that whole tables give by maturity. A stray column of anything else is left out for its unknown words.
const NOT_YIELDS: [(&str, &str); 4] = [
    ("it is a flag or a remark", "flag,flags,status,footnote,footnotes"),
    ("it is a spread", "spread,spreads,slope,minus,butterfly,premium,cds,oas"),
    ("it is a discount, not a yield", "discount basis,bank discount,discount factor,discount factors,df,dtb,irx"),
    (
        "it is a return, a change or a risk, not a yield",
        "change,changes,chg,diff,return,returns,volatility,vol,duration,dv,futures,zscore",
    ),
];
/// Words that any curve's labels may have.
const PLAIN: &str = "government,govt,gov,sovereign,treasury,treasuries,tbill,tbills,note,notes,benchmark,nominal,\
    constant,cmt,market,interest,yld,curve,index,curncy,px,rr,adj,daily,weekly,monthly,annum,per,of,on,at,the,and,in,\
    to,cent,basis,point,points,decimal,coupon,bons,obligations,letras,bonos,obligaciones,anleihen";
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
const YIELD: &str = "yield,yields,rate,rates,bond,bonds,bill,bills,rendite,renditen,taux,收益率";
const VALUE: &str = "value,values,close,last,mid,wert,valeur,valor,valore,dernier,zuletzt,ultimo";
const ASIDE: &str = "flag,flags,status,conf,comment,comments,note,notes,remark,remarks,format,freq,frequency,update,\
    updated,stand,decimals,mult,multiplier,kommentar";
const SUMMARY: &str =
    "total,sum,average,avg,mean,median,min,minimum,max,maximum,high,low,count,std,stdev,summe,durchschnitt,moyenne";

/// Whether a folded word says nothing that could set one curve apart from another of its kind.
pub fn is_understood(word: &str) -> bool {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lists = [PLAIN, YIELD, VALUE, MATURITY].into_iter().chain(KINDS.map(|(_, list)| list));
        // The words of a unit count only if it is one word: the "de" of "points de base" is also a country.
        let units = UNITS.into_iter().flat_map(|(_, list)| list.split(','));
        lists.flat_map(|list| list.split([',', ' '])).chain(units).collect()
    });
    word.len() == 1 || KNOWN.contains(word)
}

/// A text's words, each between spaces. Digits and capitals part words, as in "zero10y" and "DiscountFactor".
pub struct Words {
    spaced: String,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let text = folded(&parted_at_capitals(text)).replace('%', " % ").replace("non-inflation-indexed", "nominal");
        let words = text.split(|c: char| !c.is_alphabetic() && !"%|".contains(c)).filter(|word| !word.is_empty());
        Self { spaced: words.fold(" | ".to_owned(), |all, word| all + word + " ") + "| " }
    }

    pub fn has(&self, phrases: &str) -> bool {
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
        let is_currency = |word: Option<&str>| word.is_some_and(|word| word.parse::<Currency>().is_ok());
        let is_pair = |text: &str| is_currency(text.get(..3)) && is_currency(text.get(3..).map(str::trim_start));
        let has_pair = (self.spaced.match_indices(' ').map(|(space, _)| &self.spaced[space + 1..]))
            .any(|rest| [6, 7].into_iter().any(|end| rest.get(end..=end) == Some(" ") && is_pair(&rest[..end])));
        let named = NOT_YIELDS.iter().find(|(_, phrases)| self.has(phrases)).map(|(reason, _)| *reason);
        named.or(has_pair.then_some("it is of an exchange rate"))
    }

    /// The first that is named by its code. TRY and SAR are also words, and ZAR is in the Bundesbank's keys.
    pub fn currency(&self) -> Option<Currency> {
        self.spaced.split(' ').filter(|word| !["try", "sar", "zar"].contains(word)).find_map(|word| word.parse().ok())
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

    pub fn names_yields(&self) -> bool {
        self.has(YIELD) || self.kinds().next().is_some()
    }

    /// Price sites give a yield as its "Price".
    pub fn names_values(&self) -> bool {
        self.has(VALUE) || self.has("price") || self.names_yields()
    }

    /// Facts about a series that say nothing of what it measures. A frequency of "P1M" is no maturity.
    pub fn is_aside(&self) -> bool {
        self.has(ASIDE)
    }

    pub fn is_summary(&self) -> bool {
        self.has(SUMMARY)
    }
}

fn parted_at_capitals(text: &str) -> String {
    let mut parted = String::with_capacity(text.len());
    let mut small_letters = 0;
    for letter in text.chars() {
        if letter.is_ascii_uppercase() && small_letters > 2 {
            parted.push(' ');
        }
        small_letters = if letter.is_ascii_lowercase() { small_letters + 1 } else { 0 };
        parted.push(letter);
    }
    parted
}

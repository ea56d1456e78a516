//! The words of a table of positions. Each list is phrases parted by commas.

use crate::portfolio::Instrument;
use crate::read::Words;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Kind,
    Maturity,
    /// A maturity that is counted from the start, if there is one.
    Term,
    /// When a cash flow falls. It counts only where there is no maturity.
    Time,
    Start,
    Coupon,
    Frequency,
    Price,
    Face,
    /// A face amount, or a number of bonds.
    Quantity,
    /// Cash that may come in or go out.
    Flow,
    Assets,
    Liabilities,
    Side,
    Name,
    Currency,
    Callable,
    /// Eigencurve's own mark of a line that is switched off.
    Off,
}

/// A whole label, once its units are taken out, must be one of these.
const LABELS: [(Role, &str); 18] = [
    (Role::Kind, "kind,type,instrument,instrument type,product,product type,security type,asset class,asset type"),
    (Role::Maturity, "maturity,maturity date,mat,mat date,mty,end,end date,expiry,termination date,redemption date"),
    (Role::Term, "tenor,term"),
    (
        Role::Time,
        "date,pay date,payment date,cash flow date,time,t,period,year,years,yr,month,months,projection year,\
         calendar year,projection month,policy year",
    ),
    (Role::Start, "start,start date,effective,effective date,forward start"),
    (Role::Coupon, "coupon,cpn,coupon rate,fixed rate,rate,fixed coupon,strike"),
    (Role::Frequency, "frequency,freq,coupon frequency,cpn freq,coupon freq,pay freq,fixed frequency,payments per"),
    (Role::Price, "price,clean price,px,px last,last price,market price,mid price,clean"),
    (
        Role::Face,
        "face,face value,face amount,current face,notional,notional amount,par,par value,par amount,nominal,\
         nominal amount,principal",
    ),
    (Role::Quantity, "quantity,qty,position,size,holding,holdings"),
    (Role::Flow, "amount,cash flow,cash flows,cashflow,cashflows,cf,flow,flows,payment,payments,net,net cash flow"),
    (Role::Assets, "asset,assets,inflow,inflows,income,premium,premiums,receipts"),
    (Role::Liabilities, LIABILITIES),
    (
        Role::Side,
        "side,direction,pay rec,pay receive,rec pay,payer receiver,p r,buy sell,b s,long short,pay or receive",
    ),
    (
        Role::Name,
        "name,description,security,security name,security description,bond,label,id,cusip,isin,ticker,trade id",
    ),
    (Role::Currency, "currency,ccy,crncy"),
    (Role::Callable, "callable,call,call date,next call,next call date,first call date"),
    (Role::Off, "off"),
];
const LIABILITIES: &str =
    "liability,liabilities,outflow,outflows,outgo,benefit,benefits,claims,expenses,annuity,annuities,pension,pensions";
const SCALES: [(f64, &str); 3] =
    [(1e3, "k,thousand,thousands"), (1e6, "m,mm,mn,mln,mio,million,millions"), (1e9, "bn,billion,billions")];
/// Words that qualify a label without changing what it holds.
const QUALIFIERS: &str = "%,pct,in,of,usd,eur,gbp,chf,jpy,cad,aud,expected,projected,total,nds,s";
const CASH_FLOW_WORDS: &str = "cash,flow,flows,cashflow,cashflows,cf,payment,payments";

/// Kinds of line that cannot be valued on one curve with fixed flows, and whether a swap's name may have the words.
const UNVALUED: [(&str, &str); 4] = [
    ("inflation-linked", "linker,linkers,tips,tii,ilb,ukti,index linked,inflation,cpi,rpi"),
    ("callable", "callable,puttable,putable,convertible,perpetual,perp,mbs,sinking,amortising,amortizing"),
    ("an option", "swaption,option,cap,floor"),
    ("a future", "future,futures"),
];
const FLOATING: &str = "floater,floaters,frn,floating,float,variable,sofr,sonia,libor,euribor,estr";
const KINDS: [(Instrument, &str); 3] = [
    (Instrument::Swap, "swap,swaps,irs,ois,payer,receiver"),
    (
        Instrument::Bond,
        "bond,bonds,note,notes,bill,bills,tbill,treasury,ust,gilt,gilts,bund,govt,government,corp,corporate,fixed,\
         strip,strips,zero",
    ),
    (Instrument::Cash, "cash,cashflow,flow,cf,asset,assets,liability,liabilities"),
];

pub fn role(label: &str) -> Option<Role> {
    let words = Words::of(label);
    let is_listed = |word: &str, list: &str| list.split(',').any(|own| own == word);
    let is_qualifier =
        |word: &&str| is_listed(word, QUALIFIERS) || SCALES.iter().any(|(_, list)| is_listed(word, list));
    let mut telling: Vec<&str> = words.letters().split(' ').filter(|word| !is_qualifier(word)).collect();
    let named = |telling: &[&str]| LABELS.iter().find(|(_, list)| is_listed(&telling.join(" "), list));
    if let Some(&(role, _)) = named(&telling).or_else(|| named(&[words.letters()])) {
        return Some(role);
    }
    // "Term (years)", "Liability cash flow"
    telling.retain(|word| !is_listed(word, "year,years,yrs,month,months") && !is_listed(word, CASH_FLOW_WORDS));
    named(&telling).map(|&(role, _)| role)
}

/// What the amounts under a label or a title are counted in.
pub fn scale(text: &str) -> Option<f64> {
    let words = Words::of(text);
    let in_words = SCALES.iter().find(|(_, list)| words.has(list)).map(|&(scale, _)| scale);
    in_words.or(text.contains("000").then_some(1e3))
}

pub fn suffix_scale(suffix: &str) -> Option<f64> {
    SCALES.iter().find(|(_, list)| list.split(',').any(|own| own == suffix)).map(|&(scale, _)| scale)
}

pub fn names_liabilities(words: &Words) -> bool {
    words.has(LIABILITIES)
}

pub fn instrument(words: &Words) -> Option<Instrument> {
    KINDS.iter().find(|(_, list)| words.has(list)).map(|&(kind, _)| kind)
}

/// A swap's name may well say what its floating leg pays.
pub fn unvalued(words: &Words, is_swap: bool) -> Option<&'static str> {
    let named = UNVALUED.iter().find(|(_, list)| words.has(list)).filter(|_| !words.has("non callable,not callable"));
    named.map(|&(why, _)| why).or((!is_swap && words.has(FLOATING)).then_some("floating-rate"))
}

/// Which way a position faces: 1 is long, or receives fixed.
#[derive(Clone, Copy)]
pub struct Side {
    pub sign: f64,
    pub is_of_a_swap: bool,
}

/// Single letters count only in a column of their own.
pub fn side(words: &Words, is_in_own_column: bool) -> Option<Side> {
    let is = |letters: &str| is_in_own_column && words.is_one_of(letters);
    let (sign, is_of_a_swap) = match () {
        _ if words.has("pay fixed,receive float,receive floating,rec float") => (-1.0, true),
        _ if words.has("receive fixed,rec fixed,pay float,pay floating") => (1.0, true),
        _ if words.has("pay,payer,pays") || is("p") => (-1.0, true),
        _ if words.has("rec,receive,receiver,receives,rcv,recv") || is("r") => (1.0, true),
        _ if is("short,sell,sold,s") => (-1.0, false),
        _ if is("long,buy,bought,l,b") => (1.0, false),
        _ => return None,
    };
    Some(Side { sign, is_of_a_swap })
}

//! Maturities in prose and in codes. All text here is folded.

use crate::curve::Tenor;

pub const MONTH: f64 = 1.0 / 12.0;
pub const DAY: f64 = 1.0 / 365.0;

/// Each period in years, with its names. "yt" and "mt" end Refinitiv's codes.
const PERIODS: [(f64, &str); 4] = [
    (
        1.0,
        "y yr yrs year years yt j jahr jahre jahren jahrig jahrige jaar a an ans annee annees ano anos anno anni ar \
        lat лет года год",
    ),
    (
        MONTH,
        "m mo mos mth mths mon month months mt monat monate monaten mois mes meses mese mesi maand maanden man mnd \
        manader maneder",
    ),
    (7.0 * DAY, "w wk wks week weeks woche wochen semaine semaines semana semanas"),
    (DAY, "d day days tag tage jour jours dia dias giorni"),
];
/// These scripts leave no space after the period, so it is matched as a prefix.
const EASTERN_PERIODS: [(f64, &str); 4] =
    [(1.0, "年 년"), (MONTH, "月 个月 個月 ヶ月 か月 カ月 ヵ月 개월"), (7.0 * DAY, "周 週"), (DAY, "天 日")];
const ONES: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty";
const BOUNDS: [&str; 8] = ["over", "above", "under", "below", "than", "uber", ">", "<"];
const RANGE_LINKS: [&str; 11] = ["-", "_", "/", "to", "- to", "bis", "a", "x", "p", "s", "~"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Maturity {
    Clear(Tenor),
    /// A range, a spread or a forward start.
    Several,
    /// Run together with other letters, as in USGG10YR.
    InCode(Tenor),
    None,
}

impl Maturity {
    /// Of a series' labels, the least doubtful counts.
    pub fn doubt(self) -> u8 {
        match self {
            Self::Clear(_) => 0,
            Self::Several => 1,
            Self::InCode(_) => 2,
            Self::None => 3,
        }
    }
}

/// The years in the period that `word` names.
pub fn period(word: &str) -> Option<f64> {
    let western = PERIODS.iter().find(|(_, names)| names.split(' ').any(|name| name == word));
    let eastern = || EASTERN_PERIODS.iter().find(|(_, names)| names.split(' ').any(|name| word.starts_with(name)));
    western.or_else(eastern).map(|(years, _)| *years)
}

fn spelled(word: &str) -> Option<f64> {
    let place = |words: &str| words.split(' ').position(|own| own == word).map(|place| place as f64);
    place(ONES).map(|place| place + 1.0).or_else(|| place(TENS).map(|place| 10.0 * place + 20.0))
}

/// What is left of a word that may be a number or a period.
pub fn without_quantity(word: &str) -> &str {
    let eastern =
        EASTERN_PERIODS.iter().flat_map(|(_, names)| names.split(' ')).find_map(|name| word.strip_prefix(name));
    eastern.unwrap_or(if period(word).is_some() || spelled(word).is_some() { "" } else { word })
}

/// Files round a month to 0.08 or 0.0833 years.
pub fn tenor_of(count: f64, period: f64) -> Option<Tenor> {
    let months = (count * 12.0).round();
    let is_rounded_month = period == 1.0 && months >= 1.0 && (count - months * MONTH).abs() < 0.004;
    Tenor::from_years(if is_rounded_month { months * MONTH } else { count * period })
}

/// The period that maturities written as bare numbers count, if their pattern tells.
pub fn bare_period(counts: &[f64]) -> Option<f64> {
    let longest = counts.iter().copied().fold(0.0, f64::max);
    let has = |count| counts.contains(&count);
    let in_steps_of = |step: f64| counts.iter().all(|count| *count <= 12.0 || count % step == 0.0);
    let looks_monthly = has(24.0) && (in_steps_of(6.0) || has(36.0) && in_steps_of(3.0));
    let are_whole = counts.iter().all(|count| count.fract() == 0.0);
    if longest <= 150.0 && (!are_whole || longest % 12.0 != 0.0 && !looks_monthly) {
        Some(1.0)
    } else if (looks_monthly || has(12.0) && longest > 150.0 && longest % 12.0 == 0.0) && longest <= 1200.0 {
        Some(MONTH)
    } else {
        None
    }
}

/// A number, a word, or the marks between them.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    number: Option<f64>,
}

impl Token<'_> {
    fn is_word(self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }
}

fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let run = |text: &str, belongs: &dyn Fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let mut end = run(text, &is_digit);
        let fraction = text[end..].strip_prefix(['.', ',']).map_or(0, |rest| run(rest, &is_digit));
        if fraction > 0 && (end > 0 || tokens.is_empty()) {
            end += 1 + fraction;
        }
        let mut number = text[..end].replace(',', ".").parse().ok();
        if end == 0 {
            end = run(text, &|c| !is_digit(c) && c.is_alphabetic() == first.is_alphabetic());
            number = spelled(&text[..end]);
            // "twenty five"
            let rest = text[end..].strip_prefix([' ', '-']).unwrap_or_default();
            let ones = &rest[..run(rest, &char::is_alphabetic)];
            if let (Some(tens @ 20.0..), Some(added @ ..10.0)) = (number, spelled(ones)) {
                number = Some(tens + added);
                end += 1 + ones.len();
            }
        }
        tokens.push(Token { text: &text[..end], number });
        text = &text[end..];
    }
    tokens
}

pub fn find(text: &str) -> Maturity {
    let tokens = tokens(text);
    let mut found = Maturity::None;
    let mut next = 0;
    for at in 0..tokens.len() {
        let Some((count, period, mut end)) = quantity(&tokens, at).filter(|_| at >= next) else { continue };
        let in_code = at > 0 && tokens[at - 1].is_word() && tokens[at - 1].text.is_ascii();
        // In a code, a lone "d" or "a" is more often daily or annual than days or années.
        if in_code && ["d", "a", "j"].contains(&tokens[end - 1].text) {
            continue;
        }
        let mut tenor = tenor_of(count, period);
        if period == 1.0
            && !in_code
            && let Some((months, after)) = added_months(&tokens, end)
        {
            (tenor, end) = (Tenor::from_years(count + months * MONTH), after);
        }
        let Some(tenor) = tenor else { continue };
        next = end;
        let is_open_ended = tokens.get(end).is_some_and(|token| token.text.starts_with('+'));
        let follows_another =
            at > 0 && period_at(&tokens, at - 1).is_some() && at > 1 && tokens[at - 2].number.is_some();
        found = match found {
            _ if is_open_ended || follows_another || ends_a_range(&tokens[..at]) => return Maturity::Several,
            Maturity::Clear(other) | Maturity::InCode(other) if other != tenor => return Maturity::Several,
            Maturity::Clear(_) => found,
            _ if in_code => Maturity::InCode(tenor),
            _ => Maturity::Clear(tenor),
        };
    }
    let mut fields = tokens.split(|token| token.text == ",").filter(|_| found == Maturity::None);
    fields.find_map(period_first).map_or(found, Maturity::InCode)
}

fn period_at(tokens: &[Token], at: usize) -> Option<f64> {
    tokens.get(at).filter(|token| token.is_word()).and_then(|token| period(token.text))
}

fn is_gap(token: Option<&Token>) -> bool {
    token.is_some_and(|token| ["", "-", "_", "."].contains(&token.text.trim()))
}

/// A number and its period, and the index after them.
fn quantity(tokens: &[Token], at: usize) -> Option<(f64, f64, usize)> {
    let count = tokens.get(at)?.number?;
    let unit = at + 1 + usize::from(is_gap(tokens.get(at + 1)));
    // The dots of a series key part its fields: the "1.A" in "S1.A" is no year.
    let in_key = tokens.get(at + 1)?.text == "." && tokens.get(unit)?.text.len() == 1;
    Some((count, period_at(tokens, unit).filter(|_| !in_key)?, unit + 1))
}

/// The months of "1Y3M" or "1 year and 3 months".
fn added_months(tokens: &[Token], from: usize) -> Option<(f64, usize)> {
    let gap = tokens[from..].iter().take_while(|token| ["", "and"].contains(&token.text.trim())).count();
    let (months, period, end) = quantity(tokens, from + gap)?;
    (period == MONTH && months < 12.0).then_some((months, end))
}

/// Whether a maturity that follows `before` is the end of "1 to 3 years" or "over 10 years".
fn ends_a_range(before: &[Token]) -> bool {
    let start = before.iter().rposition(|token| token.number.is_some());
    let link: String = before[start.map_or(before.len(), |start| start + 1)..].iter().take(5).map(|t| t.text).collect();
    let stands_alone =
        |start: usize| before[start].number < Some(100.0) && (start == 0 || !before[start - 1].is_word());
    let last = before.iter().rev().map(|token| token.text.trim()).find(|text| !text.is_empty());
    start.is_some_and(stands_alone) && (RANGE_LINKS.contains(&link.trim()) || link == "yto")
        || last.is_some_and(|last| BOUNDS.contains(&last))
}

/// "Y10" or "year_10", at the end of a label or of one of its fields.
fn period_first(tokens: &[Token]) -> Option<Tenor> {
    let (count, rest) = tokens.split_last()?;
    let at = rest.len().checked_sub(1 + usize::from(is_gap(rest.last())))?;
    let is_named = ["y", "m", "mo", "yr", "year", "years", "month", "months"].contains(&rest[at].text);
    let stands_alone = at == 0 || rest[at - 1].number.is_none();
    tenor_of(count.number?, period_at(rest, at).filter(|_| is_named && stands_alone)?)
}

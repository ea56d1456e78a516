//! Numbers as people write them, in a file, a paste or a field.

const CURRENCIES: [char; 4] = ['$', '£', '€', '¥'];
/// These group thousands in every convention that uses them.
const GROUPING: [char; 3] = [' ', '\'', '’'];
/// Longer text is no number, and is not worth copying to find that out.
const LONGEST: usize = 80;

/// What a number carries besides its digits and its sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Percent,
    Bp,
    Currency,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// What a number's spelling says of its writer's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marking {
    /// It has neither a point nor a comma.
    None,
    Certain(DecimalMark),
    /// As in "1,234": this mark comes before the decimals, or else it groups thousands.
    Doubtful(DecimalMark),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// With a doubtful mark taken to come before decimals.
    pub value: f64,
    pub symbol: Option<Symbol>,
    pub marking: Marking,
}

impl Number {
    /// `None` unless all of the text is one finite number.
    pub fn read(text: &str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let text: String = text.chars().map(plain).flat_map(char::to_lowercase).collect();
        let mut rest = text.trim();
        let mut symbol = None;
        let mut signs = Vec::new();
        // Signs, brackets and symbols come in any order: "-$5", "$(5)", "(5%)", "5- €".
        loop {
            if let Some((found, inner)) = without_symbol(rest).filter(|_| symbol.is_none()) {
                symbol = Some(found);
                rest = inner.trim();
            } else if let Some((sign, inner)) = without_sign(rest) {
                signs.push(sign);
                rest = inner.trim();
            } else {
                break;
            }
        }
        let (size, marking) = digits(rest).filter(|_| signs.len() < 2)?;
        Some(Self { value: size * signs.pop().unwrap_or(1.0), symbol, marking })
    }

    /// Its value, to a writer who puts this mark before decimals.
    pub fn with_decimal(self, mark: DecimalMark) -> f64 {
        match self.marking {
            Marking::Doubtful(own) if own != mark => (self.value * 1000.0).round(),
            _ => self.value,
        }
    }
}

/// A number by itself, as in a field. A doubtful mark is read as the page writes it: "1,500" is fifteen hundred.
pub fn typed(text: &str) -> Option<f64> {
    Number::read(text).map(|number| number.with_decimal(DecimalMark::Point))
}

/// Full-width forms as their ASCII twins, and typographic dashes and spaces as plain ones.
pub fn plain(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - ('！' as u32 - '!' as u32)).unwrap_or(c),
        '−' | '‐'..='―' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

fn without_symbol(text: &str) -> Option<(Symbol, &str)> {
    let suffixes = [("%", Symbol::Percent), ("bp", Symbol::Bp), ("bps", Symbol::Bp)];
    let unit = suffixes.iter().find_map(|&(suffix, symbol)| Some((symbol, text.strip_suffix(suffix)?)));
    unit.or_else(|| Some((Symbol::Currency, text.strip_prefix(CURRENCIES).or(text.strip_suffix(CURRENCIES))?)))
}

/// Accountants use brackets or put the minus last, and Japanese tables use a triangle.
fn without_sign(text: &str) -> Option<(f64, &str)> {
    let bracketed = text.strip_circumfix('(', ')');
    match bracketed.or(text.strip_prefix(['-', '▲', '△'])).or(text.strip_suffix('-')) {
        Some(inner) => Some((-1.0, inner)),
        None => Some((1.0, text.strip_prefix('+')?)),
    }
}

/// An unsigned number with any grouping, decimal mark and exponent.
fn digits(text: &str) -> Option<(f64, Marking)> {
    let (mantissa, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let marking = marking(mantissa);
    let (decimal, grouping) = match marking {
        Marking::Certain(DecimalMark::Comma) | Marking::Doubtful(DecimalMark::Comma) => (',', '.'),
        _ => ('.', ','),
    };
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let groups: Vec<&str> = whole.split(|c| c == grouping || GROUPING.contains(&c)).collect();
    let in_threes =
        groups.len() == 1 || starts_a_grouping(groups[0]) && groups[1..].iter().all(|group| group.len() == 3);
    let all_digits = groups.iter().chain([&fraction]).all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let value: f64 = format!("{}.{fraction}{exponent}", groups.concat()).parse().ok()?;
    let marking = match marking {
        Marking::Doubtful(mark) if !exponent.is_empty() => Marking::Certain(mark),
        marking => marking,
    };
    (in_threes && all_digits && value.is_finite()).then_some((value, marking))
}

fn marking(digits: &str) -> Marking {
    let Some(at) = digits.rfind(['.', ',']) else { return Marking::None };
    let (before, rest) = digits.split_at(at);
    let (last_mark, after) = rest.split_at(1);
    let (own, other) = match last_mark {
        "." => (DecimalMark::Point, DecimalMark::Comma),
        _ => (DecimalMark::Comma, DecimalMark::Point),
    };
    if before.contains(last_mark) {
        Marking::Certain(other)
    } else if after.len() == 3 && starts_a_grouping(before) {
        Marking::Doubtful(own)
    } else {
        Marking::Certain(own)
    }
}

fn starts_a_grouping(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_takes_what_people_type_and_what_the_page_shows() {
        for (text, value) in [
            ("1,500", 1500.0),
            ("-2,250", -2250.0),
            ("1.500", 1.5),
            ("1,5", 1.5),
            ("0,125", 0.125),
            ("−1.91", -1.91),
            ("(2.5)", -2.5),
            ("$(1,234.50)", -1234.5),
            ("-£1,234,567", -1_234_567.0),
            ("1.234,5 €", 1234.5),
            ("1'500", 1500.0),
            ("1\u{202f}500,25", 1500.25),
            ("+.5", 0.5),
            ("5.", 5.0),
            ("1E-3", 0.001),
        ] {
            assert_eq!(typed(text), Some(value), "{text}");
        }
        for text in [
            "", "-", ".", "(2.5", "(-2)", "--4", "1,2,3", "12,34.5", "4 25", "1.2.3", "inf", "nan", "5k", "$5%",
            "1e999",
        ] {
            assert_eq!(typed(text), None, "{text}");
        }
    }
}

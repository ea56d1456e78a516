//! What one cell's text says.

pub mod date;
pub mod number;

pub use crate::number::plain;

/// Plain, in lower case, and without the accents of Western European languages.
pub fn folded(text: &str) -> String {
    let unaccented = |c| match c {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        c => c,
    };
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.chars().map(plain).flat_map(char::to_lowercase).filter(|c| !is_accent(c)).map(unaccented).collect()
}

use std::fmt;

/// Settings as the user wrote them, in order. Nothing here is checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query(Vec<(String, String)>);

impl Query {
    /// From a query string, or from a whole link to the page. The last of a repeated key wins.
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let text = if text.contains("://") { text.split_once('#').map_or("", |link| link.1) } else { text };
        let mut query = Self::default();
        for (key, value) in form_urlencoded::parse(text.trim_start_matches(['#', '?']).as_bytes()) {
            query.insert(key.trim(), value.trim());
        }
        query
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs().find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    /// An empty value returns the key to its default.
    pub fn set(&mut self, key: &str, value: &str) {
        if value.is_empty() { self.0.retain(|pair| pair.0 != key) } else { self.insert(key, value) }
    }

    fn insert(&mut self, key: &str, value: &str) {
        match self.0.iter_mut().find(|pair| pair.0 == key) {
            Some(pair) => pair.1 = value.into(),
            None => self.0.push((key.into(), value.into())),
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn keeping(&self, keep: impl Fn(&str) -> bool) -> Self {
        Self(self.0.iter().filter(|pair| keep(&pair.0)).cloned().collect())
    }

    /// With every mark escaped, for where a comma would start a new cell.
    pub fn escaped(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.0).finish()
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // These marks are legal in a fragment, and a ladder is unreadable with them escaped.
        let marks = [("%2C", ","), ("%3A", ":"), ("%3B", ";"), ("%40", "@"), ("%2F", "/")];
        f.write_str(&marks.iter().fold(self.escaped(), |text, (code, mark)| text.replace(code, mark)))
    }
}

//! A task's URL, taken apart. All of it is in lower case.

pub struct Url {
    /// Without the port.
    pub host: String,
    /// The parts of the path, and those of a fragment that is a path too, as in `#problem/A`.
    pub path: Vec<String>,
    /// Such as `id=1000`.
    pub query: Vec<String>,
}

impl Url {
    pub fn parse(url: &str) -> Url {
        let url = url.trim().to_ascii_lowercase();
        let url = url.split_once("://").map_or(url.as_str(), |(_scheme, rest)| rest);
        let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let (host, path) = url.split_once('/').unwrap_or((url, ""));
        let host = host.split(':').next().unwrap_or_default().to_owned();
        let mut path = parts(path, '/');
        if fragment.contains('/') {
            path.extend(parts(fragment.split('?').next().unwrap_or_default(), '/'));
        }
        Url { host, path, query: parts(query, '&') }
    }

    /// True of `m1.codeforces.com` and the site `codeforces.com`.
    pub fn is_on(&self, site: &str) -> bool {
        let site = site.to_ascii_lowercase();
        self.host == site || self.host.ends_with(&format!(".{site}"))
    }
}

/// The URL with nothing in it that a manifest, a comment or a terminal would obey.
pub fn escaped(url: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_graphic() && !b"\"\\".contains(&byte) {
        true => char::from(byte).into(),
        false => format!("%{byte:02X}"),
    };
    url.bytes().map(escape).collect()
}

fn parts(text: &str, separator: char) -> Vec<String> {
    text.split(separator).filter(|part| !part.is_empty()).map(String::from).collect()
}

use std::fmt;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::{Source, Url, portable};
use crate::Invalid;
use crate::name::is_word;

const SEPARATORS: &AsciiSet = &CONTROLS.add(b'%').add(b'&').add(b'?');

/// A Helm chart with the values to render it with, as in `helm:URL/NAME@VERSION?set=crds.enabled=true`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chart {
    pub(crate) location: ChartLocation,
    pub(crate) values: ChartValues,
}

/// Names and versions start with a letter or digit, so helm cannot take one for an option or a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChartLocation {
    Repository {
        url: Url,
        name: String,
        version: String,
    },
    /// `name` is `HOST/PATH`.
    Registry {
        name: String,
        version: String,
    },
    Archive(Url),
    /// A folder or an archive.
    Local(PathBuf),
}

/// What a chart is rendered with.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChartValues {
    /// Each `KEY=VALUE` for helm's `--set`.
    pub set: Vec<String>,
    /// Each file for helm's `--values`.
    pub files: Vec<PathBuf>,
    /// The version for helm's `--kube-version`.
    pub kube_version: Option<String>,
}

impl ChartValues {
    /// Adds these to the values of each chart among `sources`, over which they win.
    pub fn give_to(&self, sources: &mut [Source]) -> Result<(), Invalid> {
        if *self != Self::default() && !sources.iter().any(|source| matches!(source, Source::Chart(_))) {
            return Err(Invalid::new(
                "values are for a source that starts with `helm:` or `oci://`, and there is none",
            ));
        }
        for source in sources {
            let Source::Chart(chart) = source else { continue };
            let Self { set, files, kube_version } = &mut chart.values;
            set.retain(|old| !self.set.iter().any(|new| only_key(new) == only_key(old)));
            set.extend(self.set.iter().cloned());
            files.extend(self.files.iter().cloned());
            *kube_version = self.kube_version.clone().or(kube_version.take());
        }
        Ok(())
    }
}

/// The key of `KEY=VALUE`, or all of a setting that may have several.
fn only_key(setting: &str) -> &str {
    setting.split_once('=').filter(|_| !setting.contains([',', '\\'])).map_or(setting, |(key, _)| key)
}

impl Chart {
    // No message repeats the text, which may hold credentials.
    pub(super) fn parse(text: &str) -> Result<Self, Invalid> {
        let (location, query) = text.split_once('?').unwrap_or((text, ""));
        let mut values = ChartValues::default();
        for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
            match parameter.split_once('=') {
                Some(("set", value)) => values.set.push(decoded(value)?),
                Some(("values", path)) if !path.is_empty() => values.files.push(path_clean::clean(decoded(path)?)),
                Some(("kube-version", version)) => values.kube_version = Some(decoded(version)?),
                _ => return Err(Invalid::new("after its `?`, a chart takes `set=`, `values=` and `kube-version=`")),
            }
        }
        Ok(Self { location: ChartLocation::parse(location)?, values })
    }

    pub(crate) fn at(&self, new: &str) -> Result<Self, Invalid> {
        let mut moved = self.clone();
        if let ChartLocation::Repository { version, .. } | ChartLocation::Registry { version, .. } = &mut moved.location
        {
            *version = checked_version(new)?;
        }
        Ok(moved)
    }

    /// Whether helm takes its version for a range, as it does `1`, `1.2` and `1.x`.
    pub(crate) fn has_range(&self) -> bool {
        let is_range = |version: &str| semver::Version::parse(version.trim_start_matches('v')).is_err();
        self.location.version().is_some_and(is_range)
    }

    /// Whether pinning `loose` may give this chart, with the versions that helm chose written out.
    pub(super) fn is_exact_form_of(&self, loose: &Self) -> bool {
        let mut exact = match self.location.version().filter(|_| loose.has_range()) {
            Some(version) => loose.at(version).expect("it is a chart's version"),
            None => loose.clone(),
        };
        exact.values.kube_version.clone_from(&self.values.kube_version);
        exact == *self
    }

    pub(super) fn map_paths(&self, change: impl Fn(&Path) -> PathBuf) -> Self {
        let mut chart = self.clone();
        chart.values.files.iter_mut().for_each(|path| *path = change(path));
        chart.values.files.dedup();
        if let ChartLocation::Local(path) = &mut chart.location {
            *path = change(path);
        }
        chart
    }
}

impl ChartLocation {
    fn parse(text: &str) -> Result<Self, Invalid> {
        let forms = || {
            Invalid::new(
                "a chart is helm:https://REPOSITORY/NAME@VERSION, oci://REGISTRY/NAME@VERSION, or helm: before the \
                 path or URL of a chart",
            )
        };
        if text.is_empty() {
            return Err(forms());
        }
        if !text.contains("://") {
            return Ok(Self::Local(path_clean::clean(decoded(text)?)));
        }
        if text.ends_with(".tgz") {
            return text.parse().map(Self::Archive);
        }
        let (folder, last) = text.rsplit_once('/').ok_or_else(forms)?;
        let (name, version) = last.split_once(['@', ':']).filter(|(name, _)| is_name(name)).ok_or_else(forms)?;
        let version = checked_version(version)?;
        match folder.strip_prefix("oci://") {
            None => Ok(Self::Repository { url: folder.parse()?, name: name.into(), version }),
            Some(folder) if folder.split(['/', ':']).all(is_name) => {
                Ok(Self::Registry { name: format!("{folder}/{name}"), version })
            }
            Some(_) => Err(Invalid::new("the registry is malformed; give credentials with `helm registry login`")),
        }
    }

    pub fn url(&self) -> Option<&Url> {
        match self {
            Self::Repository { url, .. } | Self::Archive(url) => Some(url),
            Self::Registry { .. } | Self::Local(_) => None,
        }
    }

    fn version(&self) -> Option<&str> {
        match self {
            Self::Repository { version, .. } | Self::Registry { version, .. } => Some(version),
            Self::Archive(_) | Self::Local(_) => None,
        }
    }

    pub(super) fn project(&self) -> Option<String> {
        match self {
            Self::Repository { url, name, .. } => Some(format!("{}/{name}", url.without_credentials())),
            Self::Registry { name, .. } => Some(name.clone()),
            Self::Archive(_) | Self::Local(_) => None,
        }
    }
}

fn is_name(text: &str) -> bool {
    is_word(text, "._-", 253)
}

fn checked_version(text: &str) -> Result<String, Invalid> {
    let exact = is_word(text, ".+_-", 128).then(|| text.into());
    exact.ok_or_else(|| Invalid::new("a chart's version is one release, such as 1.2.0"))
}

fn decoded(text: &str) -> Result<String, Invalid> {
    let text = percent_decode_str(text).decode_utf8().map_err(|_| Invalid::new("write a `%` in a chart as `%25`"))?;
    Ok(text.into_owned())
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            ChartLocation::Repository { url, name, version } => write!(f, "helm:{url}/{name}@{version}"),
            ChartLocation::Registry { name, version } => write!(f, "oci://{name}@{version}"),
            ChartLocation::Archive(url) => write!(f, "helm:{url}"),
            ChartLocation::Local(path) => write!(f, "helm:{}", utf8_percent_encode(&portable(path), SEPARATORS)),
        }?;
        let ChartValues { set, files, kube_version } = &self.values;
        let parameters = (files.iter().map(|path| ("values", portable(path))))
            .chain(set.iter().map(|setting| ("set", setting.clone())))
            .chain(kube_version.iter().map(|version| ("kube-version", version.clone())));
        for (index, (name, value)) in parameters.enumerate() {
            write!(f, "{}{name}={}", if index == 0 { '?' } else { '&' }, utf8_percent_encode(&value, SEPARATORS))?;
        }
        Ok(())
    }
}

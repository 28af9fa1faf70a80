use super::Url;

/// A URL of the form `.../releases/download/TAG/NAME`, as GitHub, Gitea and Forgejo have them.
pub(super) struct ReleaseAsset<'u> {
    url: &'u Url,
    repository: &'u str,
    tag: &'u str,
    name: &'u str,
}

impl<'u> ReleaseAsset<'u> {
    pub fn of(url: &'u Url) -> Option<Self> {
        let (folder, name) = url.path().rsplit_once('/')?;
        let latest = folder.strip_suffix("/releases/latest/download").map(|repository| (repository, "latest"));
        let (repository, tag) = latest.or_else(|| folder.split_once("/releases/download/"))?;
        Some(Self { url, repository, tag, name })
    }

    pub fn project(&self) -> String {
        format!("{}{}", self.url.host(), self.repository)
    }

    /// Many projects repeat the version in the name, as in `operator-1.2.0.yaml`.
    pub fn at(&self, tag: &str) -> Url {
        let name = match (version(self.tag), version(tag)) {
            (Some(old), Some(new)) => self.name.replace(old, new),
            _ => self.name.to_owned(),
        };
        self.url.with_path(&format!("{}/releases/download/{tag}/{name}", self.repository))
    }
}

/// `1.2.0` of `v1.2.0` or `k8s-operator/v1.2.0`.
fn version(tag: &str) -> Option<&str> {
    let (major, _) = tag.split_once('.')?;
    let start = major.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    (start < major.len()).then(|| &tag[start..])
}

//! Where a repository's remotes are.

use crate::{Repository, Result};

impl Repository {
    /// The host of each remote that has one, in lower case. Starts no process.
    pub async fn remote_hosts(&self) -> Result<Vec<String>> {
        self.read(|repo| {
            let (config, remotes) = (repo.config()?, repo.remotes()?);
            let url = |name: &str| config.get_string(&format!("remote.{name}.url")).ok();
            Ok(remotes.iter().flatten().flatten().filter_map(|name| host(&url(name)?)).collect())
        })
        .await
    }
}

/// Of `https://user@host:port/path` or `user@host:path`.
fn host(url: &str) -> Option<String> {
    let (start, rest) = url.split_once(':')?;
    let authority = rest.strip_prefix("//").map_or(Some(start), |rest| rest.split('/').next())?;
    let host = authority.rsplit('@').next()?.split(':').next()?;
    (!host.is_empty()).then(|| host.to_ascii_lowercase())
}

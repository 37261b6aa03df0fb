//! Takes a token from the user's `gh` or `aws` login, whose own files a run never sees.

use rota_api::{Login, Reason, ReasonCode};
use rota_secrets::Secret;
use serde::Deserialize;

use super::Unlent;
use super::program::{Answer, ask};
use crate::engine::Core;
use crate::error::{Error, Result, sentence};

const GITHUB_HOST: &str = "--hostname=github.com";

/// What `aws` says, in lower case, when signing in would help.
const AWS_SIGNED_OUT: &[&str] = &[
    "expired",
    "sso login",
    "aws login",
    "loading sso token",
    "no credentials",
    "unable to locate credentials",
];

pub struct Session {
    pub tokens: Vec<(&'static str, Secret)>,
    /// Variables that are not secret.
    pub settings: Vec<(&'static str, String)>,
    /// Inherited variables that would override or spoil the tokens.
    pub rivals: &'static [&'static str],
}

pub async fn session(core: &Core, connection: &str, login: &Login) -> Result<Session, Unlent> {
    let (session, command) = match login {
        Login::Github => (github(core).await?, "`gh auth login`".into()),
        Login::Aws { profile } => {
            let option = profile.iter().map(|profile| format!(" --profile {profile}")).collect::<String>();
            (
                aws(core, profile.as_deref()).await?,
                format!("`aws sso login{option}` or `aws configure{option}`"),
            )
        }
    };
    session.ok_or_else(|| {
        let message =
            format!("The login of the connection {connection} is missing or has expired: sign in again.");
        let reason = Reason::new(ReasonCode::SignIn, message).hint(format!("Run {command}."));
        Unlent::SignedOut { connection: connection.into(), reason }
    })
}

/// The token that `gh` has saved, valid or not. It needs no network.
pub async fn github_token(core: &Core) -> Result<Option<Secret>> {
    Ok(match ask(core, "gh", &["auth", "token", GITHUB_HOST]).await? {
        Answer::Said(token) => Secret::from_content(&token).ok(),
        Answer::Refused(complaint) if complaint.contains("unknown") => return Err(failed("gh", &complaint)),
        Answer::Refused(_) => None,
    })
}

/// `None` when signed out.
async fn github(core: &Core) -> Result<Option<Session>> {
    let Some(token) = github_token(core).await? else { return Ok(None) };
    // This request uses no quota. Only GitHub's own refusal counts: being offline is not being signed out.
    let trial = ask(core, "gh", &["api", "rate_limit", "--silent", GITHUB_HOST]).await;
    if matches!(trial, Ok(Answer::Refused(complaint)) if complaint.contains("HTTP 401")) {
        return Ok(None);
    }
    let tokens = vec![("GH_TOKEN", token.clone()), ("GITHUB_TOKEN", token)];
    Ok(Some(Session { tokens, settings: Vec::new(), rivals: &[] }))
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct AwsCredentials {
    access_key_id: String,
    secret_access_key: String,
    session_token: Option<String>,
}

/// `None` when signed out.
async fn aws(core: &Core, profile: Option<&str>) -> Result<Option<Session>> {
    let option = profile.map(|profile| format!("--profile={profile}"));
    let configure = async |args: [&str; 2]| {
        ask(core, "aws", &["configure"].into_iter().chain(args).chain(option.as_deref()).collect::<Vec<_>>())
            .await
    };
    let (exported, region) =
        tokio::join!(configure(["export-credentials", "--format=process"]), configure(["get", "region"]));
    let exported = match exported? {
        Answer::Said(exported) => exported,
        Answer::Refused(complaint) => {
            let is_signed_out = AWS_SIGNED_OUT.iter().any(|words| complaint.to_lowercase().contains(words));
            return if is_signed_out { Ok(None) } else { Err(failed("aws", &complaint)) };
        }
    };
    // The parser's own message could quote a key.
    let unreadable = || failed("aws", "its answer holds no credentials");
    let AwsCredentials { access_key_id, secret_access_key, session_token } =
        serde_json::from_slice(&exported).map_err(|_| unreadable())?;
    let values = [Some(access_key_id), Some(secret_access_key), session_token];
    let mut tokens = Vec::new();
    for (name, value) in
        ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"].into_iter().zip(values)
    {
        tokens
            .extend(value.map(Secret::new).transpose().map_err(|_| unreadable())?.map(|value| (name, value)));
    }
    let settings = match region {
        Ok(Answer::Said(region)) if !region.trim_ascii().is_empty() => {
            let region = String::from_utf8_lossy(region.trim_ascii()).into_owned();
            vec![("AWS_REGION", region.clone()), ("AWS_DEFAULT_REGION", region)]
        }
        _ => Vec::new(),
    };
    let rivals = &["AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_SESSION_TOKEN", "AWS_CREDENTIAL_EXPIRATION"];
    Ok(Some(Session { tokens, settings, rivals }))
}

fn failed(program: &str, complaint: &str) -> Error {
    let hint = format!("Check that {program} is up to date and works in a terminal.");
    Error::unavailable(format!("The program {program} gave no token. {}", sentence(complaint)), Some(hint))
}

//! Secrets, and their masking in text, streams and files.

#[cfg(unix)]
mod files;
mod streams;
mod text;

use rota_secrets::{Mask, Secret};

fn mask(secrets: &[&str]) -> Mask {
    Mask::new(&secrets.iter().map(|text| Secret::new(*text).unwrap()).collect::<Vec<_>>())
}

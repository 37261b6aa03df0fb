//! `rota doctor`: checks what Rota depends on.

use rota_api::{Diagnose, Health, Result};
use rota_host::Intent;

use crate::report::Report;
use crate::session::Session;
use crate::view::{indent, word};

pub async fn execute(session: &mut Session) -> Result<Report> {
    let findings = session.connect(Intent::LongCommand).await?.call(Diagnose {}).await?;
    let mut text = String::new();
    for finding in &findings {
        text += &format!("{:<8} {}: {}\n", word(finding.health), finding.subject, finding.detail);
        text.extend(finding.remedy.as_ref().map(|remedy| indent(&format!("       {remedy}"))));
    }
    Ok(Report::new(&findings, text)
        .failed_if(findings.iter().any(|finding| finding.health == Health::Problem)))
}

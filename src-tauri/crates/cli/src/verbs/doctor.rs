//! `rota doctor`: checks what Rota depends on.

use rota_api::{Diagnose, Finding, Health, Result};
use rota_host::Intent;

use crate::report::Report;
use crate::session::Session;
use crate::view::table::table;
use crate::view::word;

pub async fn execute(session: &mut Session) -> Result<Report> {
    let findings = session.connect(Intent::LongCommand).await?.call(Diagnose {}).await?;
    let has_problem = findings.iter().any(|finding| finding.health == Health::Problem);
    Ok(Report::new(&findings, table(["HEALTH", "SUBJECT", "DETAIL"], findings.iter().flat_map(rows)))
        .failed_if(has_problem))
}

/// The remedy goes under the detail.
fn rows(finding: &Finding) -> impl Iterator<Item = [String; 3]> {
    let remedy = finding.remedy.clone().map(|remedy| [" ".into(), " ".into(), remedy]);
    [[word(finding.health), finding.subject.clone(), finding.detail.clone()]].into_iter().chain(remedy)
}

//! The `spending.*` calls.

use std::sync::Arc;

use rota_api::{Forecast, GetForecast, GetSpending, Spending};

use crate::engine::Core;
use crate::error::Result;
use crate::{clock, spending};

pub async fn get(core: &Arc<Core>, request: GetSpending) -> Result<Spending> {
    core.store.read(|db| spending::budget::spending(db, &request.scope, clock::now()))
}

pub async fn forecast(core: &Arc<Core>, request: GetForecast) -> Result<Forecast> {
    spending::forecast::forecast(core, request).await
}
